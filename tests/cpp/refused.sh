#!/bin/sh
# Usage: refused.sh SOURCE CXX INCLUDE
#
# SOURCE must compile as it stands. With the code of any one line `REFUSED("pattern", code);` put
# back it must not, and an error must match the pattern, so that a slip of the pen cannot pass.
set -eu

source=$1 cxx=$2 include=$3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# With warnings off, since a warning would not stop a user.
compile() {
    LC_ALL=C "$cxx" -std=c++17 -w "-I$include" "$@"
}

check() {
    compile -include "$folder/headers.hpp" -fsyntax-only -x c++ -
}

grep '^#include' "$source" >"$folder/headers.hpp"
compile -x c++-header "$folder/headers.hpp" -o "$folder/headers.hpp.gch"
check <"$source"

status=0
grep -n '^ *REFUSED(' "$source" >"$folder/cases"
while IFS=: read -r line text; do
    pattern=$(printf '%s\n' "$text" | cut -d '"' -f 2)
    if sed "${line}s/REFUSED/RESTORED/" "$source" | check 2>"$folder/errors"; then
        echo "$source:$line: compiles:$text"
        status=1
    elif ! grep -Eq "error: .*($pattern)" "$folder/errors"; then
        echo "$source:$line: fails for another reason:$text"
        cat "$folder/errors"
        status=1
    fi
done <"$folder/cases"
exit $status
