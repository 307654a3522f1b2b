#!/usr/bin/env bash
# Holds reckon.h to abi.txt, and the library's symbols to reckon.h: abi_test.sh COMPILER LIBRARY NM
# After an addition to the header, RECKON_UPDATE_ABI=1 writes the list again. It refuses any other change unless
# RECKON_ABI_VERSION has changed too.
set -euo pipefail
export LC_ALL=C

compiler=$1 library=$2 nm=$3
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
header=$here/../../bindings/c/include/reckon.h
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

# list_abi HEADER: a line for each constant, type, struct member and function, with the numbers that a compiler gives.
list_abi() {
    {
        printf '#include "%s"\n#include <stddef.h>\n#include <stdio.h>\nint main(void) {\n' "$1"
        grep -v '^#include' "$1" | "$compiler" -x c -E -P - | tr '\n' ' ' | tr -s ' ' | sed 's/[;{]/&\n/g' | awk '
            { sub(/^ +/, "") }
            /^typedef struct/ { type = $3; printf "printf(\"struct %s: %%zu bytes\\n\", sizeof(%s));\n", type, type; next }
            /^}/ { type = ""; next }
            type != "" {
                sub(/;/, ""); member = $NF; sub(/\[.*/, "", member)
                printf "printf(\"struct %s: at %%zu, %s\\n\", offsetof(%s, %s));\n", type, $0, type, member
                next
            }
            /^RECKON_/ {
                for (i = 1; i <= NF; ++i) if ($i ~ /^RECKON_/) printf "printf(\"%s = %%d\\n\", %s);\n", $i, $i
                next
            }
            /;$/ { printf "puts(\"%s\");\n", $0 }'
        echo 'return 0; }'
    } >"$work/list.c"
    "$compiler" -x c "$work/list.c" -o "$work/list" && "$work/list"
}

warnings=(-fsyntax-only -pedantic-errors -Wall -Wextra -Wpadded -Werror)
echo "#include \"$header\"" >"$work/alone.c"
"$compiler" -x c -std=c99 -Wstrict-prototypes "${warnings[@]}" "$work/alone.c"
"$compiler" -x c++ -std=c++11 "${warnings[@]}" "$work/alone.c"

list_abi "$header" >"$work/abi.txt"
if [[ ${RECKON_UPDATE_ABI:-} == 1 ]]; then
    if grep -vxFf "$work/abi.txt" "$here/abi.txt" >"$work/gone.txt" && ! grep -q RECKON_ABI_VERSION "$work/gone.txt"; then
        fail "This breaks programs that were built already, so it needs a new RECKON_ABI_VERSION:
$(<"$work/gone.txt")"
    fi
    cp "$work/abi.txt" "$here/abi.txt"
fi
diff "$here/abi.txt" "$work/abi.txt" || fail 'reckon.h differs from abi.txt. For an addition, set RECKON_UPDATE_ABI=1.'

diff <(grep -oE 'reckon_[a-z_]+\(' "$work/abi.txt" | tr -d '(' | sort) \
    <("$nm" --dynamic --defined-only --format=posix "$library" | cut -d ' ' -f 1 | sort) ||
    fail "The library must export the header's functions (<), and nothing else (>)."

# The list must notice each sort of break.
for edit in 's/RECKON_TAKEN = 1/RECKON_TAKEN = 2/' 's/float answer;/double answer;/' 's/float answer;/int32_t answer;/' \
    's/uint32_t step;/uint32_t step; uint32_t more;/' 's/behavior, float scale/behavior, double scale/' \
    's/typedef uint64_t reckon_name/typedef uint32_t reckon_name/'; do
    sed "$edit" "$header" >"$work/broken.h"
    list_abi "$work/broken.h" >"$work/broken.txt"
    if cmp -s "$here/abi.txt" "$work/broken.txt"; then
        fail "The list misses the edit $edit"
    fi
done
