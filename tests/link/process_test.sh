#!/usr/bin/env bash
# `reckon attach` against the arena as a second process on loopback. Usage: process_test.sh RECKON_ARENA RECKON
set -euo pipefail

arena=$1
reckon=$2
definition=$(cd "$(dirname "$0")/../../examples/arena" && pwd)/arena.toml
scratch=$(mktemp -d)
server='' client=''
trap 'kill $server $client 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
cd "$scratch"
unset RECKON_TOKEN XDG_STATE_HOME
export HOME=$scratch/home

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

await() {
    for _ in {1..2400}; do
        ! "$@" 2>/dev/null || return 0
        sleep 0.05
    done
    fail "waited two minutes for: $*"
}

serve() {
    rm -f served
    "$arena" --listen 0 "$@" >served &
    server=$!
    await grep -q 'listening on' served
    address=$(grep -o '127.0.0.1:[0-9]*' served)
}

stop() {
    kill "$server"
    wait "$server" || fail "the arena exited with $?"
    server=''
}

# Usage: says STATUS TEXT ARGUMENT...
says() {
    local status=0 stream=out
    "$reckon" attach "$address" --timeout 2m "${@:3}" >out 2>err || status=$?
    ((status == 0)) || stream=err
    if [[ $status != "$1" ]] || ! grep -qF -- "$2" $stream; then
        fail "reckon attach ${*:3} should exit with $1 and say '$2'; it exited with $status: $(cat out err)"
    fi
}

# Returns once thinks have reached the file, which takes five seconds of game time at most.
start_recording() {
    "$reckon" attach "$address" --timeout 2m --record "$1" --for 1h --bot 1 --bot 2 --bot 3 --bot 4 --bot 5 >out 2>err &
    client=$!
    await grep -aqE 'RECS|PACK' "$1.partial"
}

# The real game, read-only and with a token that it makes.
serve --bots 7
says 0 "$address: 7 bots, the host's own definition, read-only"
HOME=$scratch/other says 2 'the server needs a token'
RECKON_TOKEN=stale says 2 'or neither if its host gives none'
HOME=$scratch/other says 0 '7 bots' --token-file "$scratch/home/.local/state/reckon/link-token"
says 2 '--token' --token secret
says 0 '{"bot": 7, "name": "' --json
name=$(sed 's/.*"bot": 2, "name": "\([^"]*\)".*/\1/' out)
says 0 ", bot 2 ($name)" --bot "$name"
grep -q CANDIDATE out || fail "no explanation: $(cat out)"
says 2 'there is no bot 8' --bot 8
says 2 'the server is read-only' --push "$definition"
says 0 '[[behavior]]' --definition
"$reckon" check --strict out
says 2 "--push: it needs a file's name" --push ''
says 2 'absent/x' --push "$definition" --bot 1 --record absent/x
says 2 '--record needs --bot' --record live.recording
says 2 '--for takes a duration' --bot 1 --record live.recording --for 5
says 2 'will not write over a definition' --bot 1 --record "$(cp "$definition" copy.toml && echo copy.toml)"

# A recording is whole when it is interrupted, and when the server goes away.
start_recording live.recording
kill "$client"
wait "$client" || fail "an interrupted recording exited with $?: $(cat err)"
"$reckon" diff live.recording "$definition"
start_recording cut.recording
stop
! wait "$client" || fail 'a recording that was cut short exited with 0'
client=''
grep -q 'the recording ends there' err || fail "$(cat err)"
"$reckon" diff cut.recording "$definition"
says 2 "$address: nobody is listening"

# Real time and a link change no decision.
"$arena" --listen 0 --seconds 1 | grep 'decision hash' >hash.txt
"$arena" --seconds 1 | grep 'decision hash' | cmp - hash.txt

# Push a curve, see the behavior change, revert.
cat >calm.toml <<'TOML'
format = 1
[inputs]
mood = { default = 0.9 }
[[behavior]]
name = "rest"
type = "Wait"
considerations = [{ input = "mood", curve = "linear" }]
[[behavior]]
name = "fidget"
type = "Wait"
weight = 0.5
TOML
sed 's/"linear"/"linear", invert = true/' calm.toml >restless.toml
sed 's/"linear"/"liner"/' calm.toml >typo.toml
printf '\xef\xbb\xbfs3cret\r\n' >token
serve --definition calm.toml --allow-edits --token-file token
says 2 "the server needs another token than this user's own; give"
RECKON_TOKEN=guess says 2 'the token is wrong' --push restless.toml
says 0 'edits allowed' --token-file token
export RECKON_TOKEN=s3cret
says 0 '"active": [{"behavior": "rest"' --bot 1 --json
says 2 'typo.toml:7:' --push typo.toml --json
grep -qF '"ok": false, "errors": [{"file": "typo.toml", "line": 7' out || fail "$(cat out)"
says 2 'there is no bot "Nobody"' --push restless.toml --bot Nobody
says 0 "the host's own definition"
says 0 '"active": [{"behavior": "fidget"' --push restless.toml --bot 1 --json
says 0 'a pushed definition'
says 0 '"active": [{"behavior": "rest"' --revert --bot 1 --json
says 0 "the host's own definition"
sed 's/"fidget"/"pace"/; s/"Wait"/"Walk"/' calm.toml >walking.toml
says 0 'It removes the behavior "fidget".' --push walking.toml
grep -qF 'It has the type "Walk", new to the host' out || fail "$(cat out)"
says 0 '"changes": [{"kind": "removed_behavior", "name": "pace"}]' --revert --json
printf 'format = 2\n[inputs]\nmood = { default = 0.9 }\nfear = {}\n[[behavior]]\nname = "rest"\n' >strict.toml
says 2 'strict.toml:4:1: the input "fear" is new' --push strict.toml
sed 's/mood/moot/' calm.toml >renamed.toml
says 2 '"mood" is gone' --push renamed.toml
# An earlier push does not make the host set it.
sed 's/fear = {}/fear = { default = 0 }/' strict.toml >lenient.toml
says 0 'It has the input "fear", new to the host' --push lenient.toml
says 2 'strict.toml:4:1: the input "fear" had a "default"' --push strict.toml
stop
