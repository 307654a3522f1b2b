#!/usr/bin/env bash
# Builds the C samples as strict C99 against the shared library, and runs them: samples_test.sh COMPILER LIBRARY
set -euo pipefail

compiler=$1 folder=$(dirname "$2")
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
sample=$root/bindings/c/sample
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

for name in first_bot many_bots; do
    "$compiler" -x c -std=c99 -pedantic-errors -Wall -Wextra -Wconversion -Werror -I "$root/bindings/c/include" \
        "$sample/$name.c" -L "$folder" -lreckon -Wl,-rpath,"$folder" -o $name
done

# The manual shows what it prints.
# shellcheck disable=SC2016 # The backquotes are Markdown's.
diff <(sed -n '/^```text$/,/^```$/p' "$root/docs/c.md" | grep -v '^```') <(./first_bot "$sample/guard.toml")

diff <(printf 'row %s\n' '0 starts patrol' '1 starts attack' '2 starts flee') \
    <(./many_bots "$sample/guard.toml" guards.recording 2>&1 | sort)
test -s guards.recording

if ./first_bot missing.toml 2>error.txt; then
    echo 'first_bot should fail without its definition' >&2
    exit 1
fi
grep -q '^missing.toml: ' error.txt
