#!/bin/bash
# Usage: consumers.sh BUILD
#
# Builds and runs a user's program each way that Tenure can be taken: by pkg-config and by
# find_package, from gcc's BUILD and from an installation, and as a subproject. The first two
# also take the JavaScript engine, and the subproject must build with nothing that the engine needs.
set -euo pipefail

build=$(realpath "${1:?usage: consumers.sh BUILD}")
consumer=$(realpath "$(dirname "$0")/consumer")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export CC=gcc
unset CFLAGS

fail() {
    echo "$1" >&2
    exit 1
}

# The report shows that the constructor was linked in, and ran.
expect_report() {
    [[ $(TENURE_STATS=1 "$@" 2>&1) == *"tenure: memory of"* ]] || fail "$*: no report"
}

by_pkg_config() {
    local flags
    flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs tenure)
    [[ $flags == *-fno-ivopts* ]] || fail "pkg-config in $1: no -fno-ivopts"
    xargs gcc -o "$work/shared" "$consumer/main.c" <<<"$flags"
    expect_report env LD_LIBRARY_PATH="$1/lib" "$work/shared"
    xargs gcc -static -o "$work/static" "$consumer/main.c" <<<"$flags"
    expect_report "$work/static"

    flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --cflags --libs tenure-js)
    xargs gcc -o "$work/host" "$consumer/host.c" <<<"$flags"
    LD_LIBRARY_PATH="$1/lib" "$work/host" || fail "pkg-config in $1: the shared host failed"
    flags=$(PKG_CONFIG_PATH=$1/lib/pkgconfig pkg-config --static --cflags --libs tenure-js)
    xargs gcc -static -o "$work/host" "$consumer/host.c" <<<"$flags"
    "$work/host" || fail "pkg-config in $1: the static host failed"
}

by_cmake() {
    local tree=$work/tree flags
    rm -rf "$tree"
    cmake -S "$consumer" -B "$tree" "$@" >/dev/null
    cmake --build "$tree" --parallel "$(nproc)" >/dev/null
    expect_report "$tree/static"
    expect_report "$tree/shared"
    flags=$(grep -E '"command".*/(static|shared)\.dir/' "$tree/compile_commands.json" |
        grep -oE ' -[DOWfgm][^ ]*' | tr -d '\n')
    [ "$flags" = " -fno-ivopts -fno-ivopts" ] || fail "$1: the user's two targets got:$flags"
    [[ $(ctest --test-dir "$tree" -N) == *"Total Tests: 0"* ]] || fail "$1: adds tests"
}

cmake --install "$build" --prefix "$work/prefix" >/dev/null
for prefix in "$build" "$work/prefix"; do
    by_pkg_config "$prefix"
    by_cmake -DCMAKE_PREFIX_PATH="$prefix"
    for kind in static shared; do
        "$work/tree/host_$kind" || fail "find_package in $prefix: the $kind host failed"
    done
    expect_report "$prefix/bin/tenure" run true
    [ "$("$prefix/bin/tnjs" -e 'print(6 * 7)')" = 42 ] || fail "$prefix/bin/tnjs does not run"
done

# CMake finds nothing, there is no C++ compiler, and the engine's dependencies cannot be included.
absent=$work/absent
mkdir -p "$absent/double-conversion"
for header in gmp.h jansson.h utf8proc.h histedit.h double-conversion/double-conversion.h; do
    echo '#error libtenure may not need this' >"$absent/$header"
done
CPATH=$absent CXX=false by_cmake -DTENURE_SOURCE="$PWD" -DTENURE_JS=OFF --no-warn-unused-cli \
    -DCMAKE_FIND_ROOT_PATH="$absent" -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY
