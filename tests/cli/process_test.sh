#!/usr/bin/env bash
# What only a real process shows: exit codes, pipes and a full disk. Usage: process_test.sh RECKON
set -euo pipefail

reckon=$1
data=$(dirname "$0")/data
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

expect_exit() {
    local wanted=$1 status=0
    shift
    "$reckon" "$@" 2>"$scratch/errors" || status=$?
    [[ $status == "$wanted" ]] || fail "reckon $* exited with $status, not $wanted: $(cat "$scratch/errors")"
}

expect_error() {
    grep -qF -- "$1" "$scratch/errors" || fail "standard error lacks '$1': $(cat "$scratch/errors")"
}

printf 'format = 1\ninputs.unused = {}\n[[behavior]]\nname = "idle"\n' >"$scratch/unused.toml"
expect_exit 0 check "$scratch/unused.toml" >/dev/null
expect_exit 1 check "$scratch/unused.toml" --strict >/dev/null
expect_exit 2 run "$data/medic.toml" - <<<'{"t": "soon"}'
expect_error '<stdin>:1:'
expect_exit 2 run "$data/medic.toml" - <"$data"
expect_error 'cannot read'

if [[ -c /dev/full ]]; then
    expect_exit 2 run "$data/medic.toml" "$data/ambush.jsonl" >/dev/full
    expect_error 'cannot write to standard output'
fi

# Each answer must come while the pipe is still open. The timeout only keeps a failure from hanging.
mkfifo "$scratch/in" "$scratch/out"
"$reckon" run "$data/medic.toml" - --json <"$scratch/in" >"$scratch/out" &
exec 3>"$scratch/in" 4<"$scratch/out"
for time in 0 100; do
    echo "{\"t\": $time}" >&3
    read -r -t 60 answer <&4 || fail "no answer to the think at $time"
    [[ $answer == "{\"t\": $time, "* ]] || fail "unexpected answer: $answer"
done
exec 3>&-
wait $! || fail "the run through a pipe failed"
