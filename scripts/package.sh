#!/bin/bash
# Usage: package.sh BUILD
#
# Writes a source archive, and a .deb of the finished BUILD, to BUILD/packages. Both have the files
# as they are now, committed or not.
set -euo pipefail

build=$(realpath "${1:?usage: package.sh BUILD}")
cd "$(dirname "$0")/.."
version=$(sed -n 's/^#define TN_VERSION "\(.*\)"/\1/p' include/tenure/base.h)
packages=$build/packages
umask 022

# The tracked files that exist. In an unpacked archive, all that no build or test has left there.
list_sources() {
    if [ -e .git ]; then
        git ls-files -z | sort -zu | while IFS= read -r -d '' path; do
            [ ! -e "$path" ] || printf '%s\0' "$path"
        done
    else
        find . -type d \( -path './build*' -o -name __pycache__ -o -name .mypy_cache -o \
            -exec test -e {}/CMakeCache.txt \; \) -prune -o ! -type d -printf '%P\0' | sort -z
    fi
}

rm -rf "$packages"
mkdir "$packages"
list_sources | tar --create --null --files-from=- --transform "s,^,tenure-$version/,S" \
    --owner=0 --group=0 --numeric-owner --mode=go=rX | gzip -9 >"$packages/tenure-$version.tar.gz"

cpack --config "$build/CPackConfig.cmake" -B "$packages"
rm -r "$packages/_CPack_Packages"
ls "$packages"/*
