#!/usr/bin/env bash
# The arena's bots neither loop nor keep failing, whatever the seed. Usage: report_test.sh RECKON_ARENA RECKON
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for seed in 1 2 3 4 5 6; do
    "$1" --bots 17 --seconds 300 --seed $seed --record "$scratch/game.recording" >/dev/null
    report=$("$2" report "$scratch/game.recording" --json | tr -d ' ')
    if [[ $report != *'"loops":[]'* || $report != *'"failures":[]'* ]]; then
        echo "FAILED with seed $seed:" >&2
        "$2" report "$scratch/game.recording" >&2
        exit 1
    fi
done
