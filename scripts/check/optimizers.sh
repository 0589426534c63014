#!/bin/bash
# Builds the library together with the collector's shadow model and its optimizer test, by each
# compiler at the two extremes, and runs them. The gcc and clang presets cover -O2. CMake never builds
# the library for link-time optimization, so this calls the compilers itself.
set -uo pipefail
shopt -s extglob

export TEST_BRIEF=1
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Usage: build_and_run FOLDER COMPILER FLAG...
build_and_run() {
    local folder=$1 compile=("${@:2}" -std=gnu11 -D_GNU_SOURCE -I"$root"/{include,src,tests})
    [[ $2 == gcc ]] && compile+=(-fno-ivopts) # as the library asks of its users

    # File names repeat from one folder to the next.
    local part
    for part in "$root"/src/!(preload)/ "$root"/tests/{support,gc}/; do
        local objects=$folder/${part#"$root"/} flags=()
        [[ $part == "$root"/src/* ]] && flags=(-DNDEBUG -fno-strict-aliasing)
        mkdir -p "$objects"
        (cd "$objects" && "${compile[@]}" "${flags[@]}" -c "$part"!(*_test).c) || return
    done

    # gcc's link-time optimizer does not see the calls in optimizer_test's assembly.
    local name
    for name in threaded_model_test optimizer_test; do
        "${compile[@]}" "$root/tests/gc/$name.c" "$folder"/*/*/*.o -o "$folder/$name" \
            -u tn_gc_collect -pthread -lcmocka -lm && timeout 300 "$folder/$name" || return
    done
}

check_compiler() {
    local level status=0
    for level in -O0 '-O3 -flto'; do
        local folder=$work/$1${level// /}
        # shellcheck disable=SC2086 # a level may be several flags
        if build_and_run "$folder" "$1" $level >"$folder.log" 2>&1; then
            echo "$1 $level: passed"
        else
            cat "$folder.log"
            echo "$1 $level: FAILED"
            status=1
        fi
    done
    return $status
}

check_compiler gcc &
check_compiler clang
clang_status=$?
wait $! && exit $clang_status
