#!/bin/bash
# Usage: consumers.sh BUILD
#
# Takes Tenure each way that a user can: from gcc's finished BUILD, and then, with that and the
# checkout out of reach, as consumer/elsewhere.sh does. The .deb needs root or sudo.
set -euo pipefail

build=$(realpath "${1:?usage: consumers.sh BUILD}")
cd "$(dirname "$0")/../.."
checkout=$(pwd -P)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
as_root=()
[ "$(id -u)" = 0 ] || as_root=(sudo)

# All that the user has goes in $work.
cp -r scripts/check/consumer "$work"
cp examples/gc.c "$work/consumer"
consumer=$work/consumer
# shellcheck source=scripts/check/consumer/uses.sh
. "$consumer/uses.sh"

stage "the build folder"
use_prefix "$build" "$build/lib"

stage "the source archive"
scripts/package.sh "$build" >/dev/null
tar --list --quoting-style=literal -f "$build"/packages/*.tar.gz | cut -d/ -f2- | sort >"$work/listed"
comm -23 <(git ls-files -z | tr '\0' '\n' | sort -u) <(git ls-files -z --deleted | tr '\0' '\n' | sort) |
    diff - "$work/listed" || fail "the archive does not have just the tracked files"
mkdir "$work/source"
tar -x --strip-components=1 -C "$work/source" -f "$build"/packages/*.tar.gz

# The tracked files may need one that is yet to be added.
git ls-files -z --others --exclude-standard | xargs -0 -r cp -a --parents -t "$work/source"

# Usage: deliver BUILD
deliver() {
    cp "$1"/packages/*.deb "$work/tenure.deb"
    cmake --install "$1" --prefix "$work/first" >/dev/null
    mv "$work/first" "$work/moved prefix"
}

isolated() {
    "${as_root[@]}" "$consumer/isolate.sh" "$build" "$checkout" -- "$@"
}

cd "$work"
if isolated true; then
    deliver "$build"
    isolated "$consumer/elsewhere.sh" "$work" "$build/lib" "$checkout/include"
else
    stage "no mount namespace: a copy of the sources, which is removed once it is packaged"
    cp -r source copy
    make -C copy package SETUP=: CMAKE_ARGS='-DTENURE_TESTS=OFF -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG' >/dev/null
    deliver copy/build
    rm -r copy
    "${as_root[@]}" "$consumer/elsewhere.sh" "$work" "$work/copy"
fi
