#!/usr/bin/env bash
# The link shares no symbol with a host's own Asio or cereal, and leaves none of theirs for the host to define.
# Usage: symbols_test.sh NM FILE...
set -euo pipefail

for file in "${@:2}"; do
    symbols=$("$1" --extern-only --portability "$file" | grep -E 'asio|cereal' | grep -v ':$')
    shared=$(grep -v reckon <<<"$symbols" || true)
    # A name that one object of the library uses and none defines.
    undefined=$(awk '$2 == "U" { used[$1] } $2 != "U" { defined[$1] }
                     END { for (name in used) if (!(name in defined) && name ~ /^_ZNK?11reckon_asio/) print name }' <<<"$symbols")
    if [[ -n $shared$undefined ]]; then
        printf 'FAILED: %s\nA host may have these too:\n%s\nThese are undefined:\n%s\n' "$file" "$shared" "$undefined" >&2
        exit 1
    fi
done
