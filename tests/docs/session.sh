#!/usr/bin/env bash
# session.sh SCRATCH PROGRAMS: runs SCRATCH/0.command, 1.command... in SCRATCH/work, and writes N.output and N.status
# beside each. See session.hpp. The commands run in this shell, so its own names begin with session_.
session_scratch=$1
session_port=""
session_status=0

export PATH="$2:$PATH" HOME="$session_scratch/home" LC_ALL=C
unset XDG_STATE_HOME RECKON_TOKEN
mkdir "$HOME" && cd "$session_scratch/work" || exit

session_stop_servers() {
    local job
    for job in $(jobs -p); do
        kill "$job" 2> /dev/null
    done
    wait
}
trap session_stop_servers EXIT

# Starts a server on a free port, waits until it listens or ends, and prints its first line.
session_serve() {
    local log=$2
    eval "${1/--listen 7777/--listen 0}" > "$log" 2>&1
    session_port=""
    until [[ $(< "$log") =~ 127\.0\.0\.1:([0-9]+) ]]; do
        if ! kill -0 $! 2> /dev/null; then
            cat "$log"
            return 2
        fi
        sleep 0.05
    done
    session_port=${BASH_REMATCH[1]}
    head -n 1 "$log"
}

# A port that is not the session's may be somebody else's, so no command may reach one.
session_run() {
    if [[ $1 =~ --listen\ 7777\ ([^\>]*\ )?\&$ ]]; then
        session_serve "$1" "$2.log"
    elif [[ $1 == *--listen* || ($1 =~ reckon\ attach && ($1 != *7777* || -z $session_port)) ]]; then
        echo "A transcript starts its server with '--listen 7777 ... &', unredirected, and attaches only to that."
        return 126
    else
        # Sets $? for the command to read.
        (exit "$session_status")
        eval "${1//7777/${session_port:-7777}}"
    fi
}

for ((session_index = 0; ; ++session_index)); do
    session_file=$session_scratch/$session_index
    [[ -e $session_file.command ]] || break
    session_run "$(< "$session_file.command")" "$session_file" > "$session_file.raw" 2>&1 < /dev/null
    session_status=$?
    sed "s/127\.0\.0\.1:${session_port:-7777}/127.0.0.1:7777/g" "$session_file.raw" > "$session_file.output"
    echo "$session_status" > "$session_file.status"
done
