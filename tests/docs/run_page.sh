#!/bin/sh
# Usage: run_page.sh PAGE CC CXX LIBRARY FLAGS...
#
# Builds each `c` or `cpp` block of PAGE that has a main, with and without the debug checks. Each
# must succeed, and print exactly the `text` block that follows it, or nothing if none does.
set -eu

page=$1 cc=$2 cxx=$3 library=$4
shift 4
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

awk -v folder="$folder" '
    /^```/ && is_open { is_open = 0; file = ""; next }
    /^```/ {
        is_open = 1
        kind = substr($0, 4)
        if (kind == "text" && last != "") file = last ".out"
        last = ""
        if (kind == "c" || kind == "cpp") file = last = folder "/line" NR "." kind
        next
    }
    /^#/ && !is_open { last = "" }
    file != "" { print > file }
' "$page"

sources=$(cd "$folder" && find . -name 'line*' ! -name '*.out' -exec grep -l '^int main' {} +)
for name in $sources; do
    source=$folder/$name
    touch "$source.out"
    for checks in -UTN_DEBUG -DTN_DEBUG; do
        echo "$page: $name $checks"
        case $source in
        *.c) "$cc" -std=gnu11 $checks "$@" "$source" "$library" -o "$folder/program" ;;
        *) "$cxx" -std=c++17 $checks "$@" "$source" "$library" -o "$folder/program" ;;
        esac
        "$folder/program" >"$folder/printed"
        diff "$source.out" "$folder/printed"
    done
done
