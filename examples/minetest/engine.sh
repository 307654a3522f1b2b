# shellcheck shell=bash
# Sourced by play and join: runs Debian's Minetest in a folder of its own, and keeps it to this machine.

# shellcheck source=scripts/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/common.sh"

# whole_number OPTION VALUE LEAST MOST
whole_number() {
    if [[ ! $2 =~ ^(0|[1-9][0-9]{0,9})$ ]] || (($2 < $3 || $2 > $4)); then
        die "$1 takes a whole number from $3 to $4, not \"$2\""
    fi
}

# Makes the folder `scratch`, which is removed at the end, with the settings that every run has.
prepare_engine() {
    # Never the package minetest-server: it starts a service on a public port.
    install_packages minetest
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    cat >"$scratch/minetest.conf" <<EOF
bind_address = 127.0.0.1
ipv6_server = false
server_announce = false
serverlist_url =
contentdb_url =
update_information_url =
enable_remote_media_server = false
EOF
}

# run_engine ARGUMENT...: its home is `scratch`, so the user's own worlds and settings are not touched.
run_engine() {
    local engine status=0
    export XDG_STATE_HOME=${XDG_STATE_HOME:-$HOME/.local/state} XAUTHORITY=${XAUTHORITY:-$HOME/.Xauthority}
    HOME=$scratch /usr/games/minetest --config "$scratch/minetest.conf" --logfile '' --quiet "$@" &
    engine=$!
    trap 'kill "$engine" 2>/dev/null || true' INT TERM HUP
    # A signal ends the wait before the engine has shut down.
    while kill -0 "$engine" 2>/dev/null; do
        wait "$engine" || true
    done
    wait "$engine" || status=$?
    return "$status"
}
