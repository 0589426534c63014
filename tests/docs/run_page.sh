#!/bin/sh
# Usage: run_page.sh PAGE MODES CC CXX LIBRARY ENGINE FLAGS...
#
# Builds each program of PAGE, as split_page.awk finds them, with and without the debug checks. In
# each of the collector's MODES it must succeed, and print exactly the `text` block that follows it,
# or nothing if none does. One that an `error` block follows must fail under stress with that
# message, addresses aside. ENGINE is libtenure-js.a, or "none" to pass over the programs that need it.
set -eu

page=$1 modes=$2 cc=$3 cxx=$4 library=$5 engine=$6
shift 6
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

awk -v folder="$folder" -f "$(dirname "$0")/split_page.awk" "$page"

without_addresses() {
    sed 's/0x[0-9a-f]*/ADDRESS/g' "$1"
}

# Usage: build SOURCE FLAGS...
build() {
    if grep -q '<tenure/js.h>' "$1"; then
        set -- "$@" "$engine" -ldouble-conversion -lutf8proc -lgmp -lstdc++ -lm
    fi
    case $1 in
    *.c) "$cc" -std=gnu11 "$@" "$library" -o "$folder/program" ;;
    *) "$cxx" -std=c++17 "$@" "$library" -o "$folder/program" ;;
    esac
}

run() {
    case $1 in
    plain) "$folder/program" ;;
    slices) TENURE_GC_STRESS_SLICES=1 TENURE_GC_VERIFY=1 "$folder/program" ;;
    stress) TENURE_GC_STRESS=1 TENURE_GC_VERIFY=1 "$folder/program" ;;
    esac
}

for source in "$folder"/line*.c "$folder"/line*.cpp; do
    [ -e "$source" ] || continue
    [ "$engine" = none ] && grep -q '<tenure/js.h>' "$source" && continue
    touch "$source.text"
    for checks in -UTN_DEBUG -DTN_DEBUG; do
        echo "$page: ${source##*/} $checks"
        build "$source" $checks "$@"
        if [ ! -e "$source.error" ]; then
            for mode in $modes; do
                echo "  $mode"
                run "$mode" >"$folder/printed"
                diff "$source.text" "$folder/printed"
            done
        elif run stress 2>"$folder/printed"; then
            echo "it should have failed"
            exit 1
        else
            cat "$folder/printed"
            without_addresses "$folder/printed" | grep -qxF "$(without_addresses "$source.error")"
        fi
    done
done
