#!/bin/sh
# Usage: run_page.sh PAGE CC CXX LIBRARY FLAGS...
#
# Builds each program of PAGE, as split_page.awk finds them, with and without the debug checks. Each
# must succeed, and print exactly the `text` block that follows it, or nothing if none does. One that
# an `error` block follows must fail under stress and verify with that message, addresses aside.
set -eu

page=$1 cc=$2 cxx=$3 library=$4
shift 4
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

awk -v folder="$folder" -f "$(dirname "$0")/split_page.awk" "$page"

without_addresses() {
    sed 's/0x[0-9a-f]*/ADDRESS/g' "$1"
}

for source in "$folder"/line*.c "$folder"/line*.cpp; do
    [ -e "$source" ] || continue
    touch "$source.text"
    for checks in -UTN_DEBUG -DTN_DEBUG; do
        echo "$page: ${source##*/} $checks"
        case $source in
        *.c) "$cc" -std=gnu11 $checks "$@" "$source" "$library" -o "$folder/program" ;;
        *) "$cxx" -std=c++17 $checks "$@" "$source" "$library" -o "$folder/program" ;;
        esac
        if [ ! -e "$source.error" ]; then
            "$folder/program" >"$folder/printed"
            diff "$source.text" "$folder/printed"
        elif TENURE_GC_STRESS=1 TENURE_GC_VERIFY=1 "$folder/program" 2>"$folder/printed"; then
            echo "it should have failed"
            exit 1
        else
            cat "$folder/printed"
            without_addresses "$folder/printed" | grep -qxF "$(without_addresses "$source.error")"
        fi
    done
done
