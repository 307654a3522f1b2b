#!/usr/bin/env bash
# The arena's bots neither loop nor keep failing, whatever the seed.
# Usage: report_test.sh RECKON_ARENA RECKON [SEEDS SECONDS]
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for seed in $(seq "${3:-6}"); do
    "$1" --bots 17 --seconds "${4:-300}" --seed "$seed" --record "$scratch/game.recording" >/dev/null
    report=$("$2" report "$scratch/game.recording" --json | tr -d ' ')
    if [[ $report != *'"loops":[]'* || $report != *'"failures":[]'* ]]; then
        echo "FAILED with seed $seed:" >&2
        "$2" report "$scratch/game.recording" >&2
        exit 1
    fi
done
