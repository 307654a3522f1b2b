#!/usr/bin/env bash
# An installed link finds its OpenSSL and its zstd, and a host needs each only for a library that uses it.
# Usage: installed_test.sh CMAKE BUILD CONFIG CMAKE_OPTION...
set -euo pipefail

cmake=$1
host=$(cd "$(dirname "$0")" && pwd)/installed
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$cmake" --install "$2" --config "$3" --prefix "$scratch/prefix"
configure=("$cmake" -S "$host" -B "$scratch/build" -DCMAKE_PREFIX_PATH="$scratch/prefix" "${@:4}")

"${configure[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=ON
if "${configure[@]}" -DCOMPONENTS=link 2>"$scratch/err" || ! grep 'needs OpenSSL 3' "$scratch/err"; then
    echo "FAILED: requiring the link without OpenSSL should name it: $(cat "$scratch/err")" >&2
    exit 1
fi

"${configure[@]}" -DCOMPONENTS=brain -DRECKON_ZSTD_LIBRARY=OFF
if "${configure[@]}" -DCOMPONENTS=serialization 2>"$scratch/err" || ! grep 'needs zstd' "$scratch/err"; then
    echo "FAILED: requiring serialization without zstd should name it: $(cat "$scratch/err")" >&2
    exit 1
fi

"${configure[@]}" -URECKON_ZSTD_LIBRARY -DCMAKE_DISABLE_FIND_PACKAGE_OpenSSL=OFF -DCOMPONENTS= -DUSES_LINK=ON
"$cmake" --build "$scratch/build"
XDG_STATE_HOME=$scratch/state "$scratch/build/host"
