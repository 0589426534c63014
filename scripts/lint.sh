#!/bin/bash
# Usage: lint.sh BUILD
#
# Runs every linter on the code below the working directory. BUILD has clang's compile commands.
set -uo pipefail

build=${1:?usage: lint.sh BUILD}
sources=$(dirname "$0")/sources.sh
status=0

# each EXTENSIONS XARGS-ARGUMENTS...
each() {
    local extensions
    read -ra extensions <<<"$1"
    "$sources" "${extensions[@]}" | xargs -0 --no-run-if-empty "${@:2}"
}

failed() {
    echo "lint: $1 failed" >&2
    status=1
}

each 'c h cpp hpp' clang-format --dry-run --Werror || failed clang-format
each sh shellcheck .ci/run || failed shellcheck
each py flake8 || failed flake8

# check_types GREP-ARGUMENTS...: the sources that match. Unit tests need no annotations.
check_types() {
    "$sources" py | sed -zE '\#/tests/scripts/|/test_[^/]*$#d' | { grep -z "$@" || true; } |
        xargs -0 --no-run-if-empty mypy --strict --cache-dir "$build/mypy" || failed mypy
}

# Apart, because each has a module named run.
check_types '^./bench/'
check_types '^./tests/fuzz/'
check_types -v -e '^./bench/' -e '^./tests/fuzz/'

# Headers are checked through the sources that include them.
each 'cpp c' -n 1 -P "$(nproc)" clang-tidy -p "$build" --quiet 2>&1 |
    sed -E '/^[0-9]+ warnings? generated\.$/d' || failed clang-tidy

exit $status
