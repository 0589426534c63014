#!/bin/sh
# Usage: sources.sh EXTENSION...
#
# Lists the files with those extensions below the working directory, each ending in a null byte.
# Hidden folders and build trees are left out.
set -eu

for extension; do
    find . -type d \( -name '.?*' -o -path './build*' -o -exec test -e {}/CMakeCache.txt \; \) \
        -prune -o -type f -name "*.$extension" -print0
done
