#!/usr/bin/env bash
# The arena as a program: its options, exit codes and files. Usage: process_test.sh RECKON_ARENA RECKON
set -euo pipefail

arena=$1
reckon=$2
definition=$(cd "$(dirname "$0")/../../examples/arena" && pwd)/arena.toml
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Usage: says STATUS TEXT ARGUMENT...
says() {
    local status=0 stream=out
    "$arena" "${@:3}" >out 2>err || status=$?
    ((status == 0)) || stream=err
    if [[ $status != "$1" ]] || ! grep -qF -- "$2" $stream; then
        echo "FAILED: reckon-arena ${*:3} should exit with $1 and say '$2'; it exited with $status: $(cat out err)" >&2
        exit 1
    fi
}

says 0 '--definition FILE' --help
says 0 'bots 7, seed 18446744073709551615, seconds 30' --bots 7 --seed 18446744073709551615 --seconds 30

# Neither recording nor reading the same definition from its file changes the game, and the recording replays.
says 0 'decision hash' --seconds 60
hash=$(grep 'decision hash' out)
says 0 "$hash" --seconds 60 --definition "$definition" --record game.recording
"$reckon" diff game.recording "$definition"

says 2 '--bots takes a whole number from 1 to 100000, not "0"' --bots 0
says 2 'not "100001"' --bots 100001
says 2 'not "-1"' --seed=-1
says 2 'not "1.5"' --seconds 1.5
says 2 '--fast' --fast
says 2 'not "65536"' --listen 65536
says 2 '--allow-edits requires --listen' --allow-edits
says 2 '--token' --listen 0 --token secret
says 2 'no.token' --listen 0 --token-file no.token
says 2 '--record needs a file name' --record ''
says 2 'missing.toml' --definition missing.toml
says 2 'nowhere/game.recording' --record nowhere/game.recording

# A run that is refused leaves files alone.
cp game.recording before
printf 'format = 2\n[[behavior]]\nname = "nap"\nwieght = 2\n' >typo.toml
says 2 'typo.toml:4:1:' --definition typo.toml --record game.recording
cmp game.recording before
says 2 'would overwrite the definition' --definition typo.toml --record ./typo.toml

printf 'format = 2\n[[behavior]]\nname = "n\\nap"\n' >nap.toml
says 0 'n?ap (the arena has no action' --definition nap.toml --seconds 1

# An input that the game cannot sense needs a default. The cause is logged once, not at every think.
printf 'format = 2\ninputs.mood = {}\n[[behavior]]\nname = "nap"\nconsiderations = [{ input = "mood", is = true }]\n' >moody.toml
says 2 '"mood"' --definition moody.toml --seconds 1
[[ $(grep -c mood err) == 1 ]]
sed 's/mood = {}/mood = { default = true }/' moody.toml >calm.toml
says 0 '100.0%' --definition calm.toml --seconds 1
