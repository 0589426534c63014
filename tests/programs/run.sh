#!/bin/bash
# Runs real programs under glibc's allocator and under the drop-in, and compares their results.
# Needs the Debian packages in packages.txt.
set -euo pipefail

fail() {
    echo "$0: $*" >&2
    exit 1
}

[ $# -eq 1 ] || fail "usage: $0 BUILD_DIRECTORY"
built=$1/lib/libtenure-malloc.so
[ -f "$built" ] || fail "there is no $built: run make first"

here=$(dirname "$(realpath "$0")")
python=/usr/bin/python3 # the one that Debian's test suite belongs to
"$python" -c 'import test.test_json' ||
    fail "Python's test suite is missing: install the packages in $here/packages.txt"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# A copy, since LD_PRELOAD cannot name a path with a space, and a rebuild would change the original.
drop_in=$work/libtenure-malloc.so
cp "$built" "$drop_in"
cd "$work"

# Neither the caller's settings nor a git hook's repository may reach the programs.
unset LD_PRELOAD MAKEFLAGS "${!TENURE_@}" "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

# Each check runs its programs through `measured`, and prints what must come out the same.
measured() {
    LD_PRELOAD=$preload "$@" >&2
}

check_python() {
    # A failure is a result like any other: it counts only if glibc's run differs.
    PYTHONMALLOC=malloc measured "$python" -B -m test -j3 --timeout 600 --verbose3 \
        --junit-xml "$PWD/junit.xml" test_threading test_subprocess test_json || echo "status $?"
    "$python" "$here/outcomes.py" junit.xml | tee outcomes
    local suite
    for suite in test_threading test_subprocess test_json; do
        grep -q "^passed test\.$suite\." outcomes || fail "no test of $suite passed"
    done
}

check_git() {
    git init --quiet --bare --initial-branch=main .
    awk -f "$here/history.awk" | measured git fast-import --quiet
    git cat-file --batch-all-objects --batch-check >before
    measured git -c pack.threads=4 gc --aggressive --prune=now --quiet
    git fsck --full --strict >&2
    git cat-file --batch-all-objects --batch-check | tee after
    cmp before after >&2
}

check_build() {
    measured cmake -S "$here/../.." -B . -DTENURE_TESTS=OFF -DTENURE_JS=OFF
    measured cmake --build . --parallel 4
    find bin lib -type f -exec sha256sum {} + | sort -k 2
}

# From source, so that the compiler runs too.
check_java() {
    LD_PRELOAD=$preload java "$here/Buffers.java"
}

check_node() {
    LD_PRELOAD=$preload node "$here/buffers.js"
}

# The loader only warns of a library that it cannot preload.
for program in "$python" git cmake cc java node; do
    report=$(TENURE_STATS=1 LD_PRELOAD=$drop_in "$program" --version 2>&1)
    grep -q '^total ' <<<"$report" || fail "$program does not run on the drop-in: $report"
done

# Both runs use one path, since a build writes its path into what it makes.
run() {
    local check=$1 allocator=$2 preload=$3 start=$SECONDS
    mkdir scratch
    # Not in a condition, where the check would run without `set -e`.
    set +e
    (set -e; cd scratch; "check_$check") >"$allocator.results" 2>"$allocator.log"
    local status=$?
    set -e
    if [ $status -ne 0 ]; then
        cat "$allocator.log" >&2
        fail "$check failed under $allocator"
    fi
    rm -rf scratch
    echo "$check under $allocator: $(wc -l <"$allocator.results") results, $((SECONDS - start)) s"
}

for check in python git build java node; do
    run $check glibc ""
    run $check tenure "$drop_in"
    diff glibc.results tenure.results || {
        cat tenure.log >&2
        fail "$check gave different results under the drop-in"
    }
done
echo "All results are the same under the drop-in."
