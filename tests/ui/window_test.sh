#!/usr/bin/env bash
# The user's part of window_test.cpp: PROGRAM FOLDER, and the X,Y of a bot, a candidate, a handle and its goal.
set -euo pipefail

folder=$2
"$1" "$folder/camp.recording" "$folder/camp.toml" --size 1280x720 &
inspector=$!
trap 'kill "$inspector" 2>/dev/null || true' EXIT

wait_for() {
    for _ in $(seq 300); do
        "$@" >/dev/null && return
        sleep 0.1
    done
    echo "this never came true: $*"
    return 1
}
has_title() { xdotool search --name "^$1"; }
has_tests() { (($(find "$folder/tests" -name '*.snapshot' | wc -l) == $1)); }

wait_for has_title 'camp.recording - camp.toml'
window=$(has_title camp.recording)
xdotool windowfocus --sync "$window"

act() { xdotool "$@" sleep 0.2; }
point() { act mousemove --window "$window" "${1%,*}" "${1#*,}"; }
click() { point "$1" && act mousedown 1 && act mouseup 1; }
confirm() { act key Return && has_tests "$1"; }
save_as_test() { act key ctrl+t && wait_for confirm "$1"; }

click "$3"
click "$4"
point "$5" && act mousedown 1 && point "$6" && act mouseup 1
wait_for has_title '\* camp'
save_as_test 1

act key ctrl+z
wait_for has_title camp
save_as_test 2

act key ctrl+y
wait_for has_title '\* camp'
act key ctrl+s
wait_for has_title camp

act key ctrl+q
wait_for test ! -e "/proc/$inspector"
wait "$inspector"
