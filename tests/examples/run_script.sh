#!/bin/sh
# usage: run_script.sh SCHEME SCRIPT
#
# Runs SCRIPT plainly, and then under stress with the verifier on. Its comments say what to expect:
#
#   ; prints: TEXT     the next line of output
#   ; fails: MESSAGE   the error, at this comment's line, with status 1
#   ; limit: MIB       for --limit
#   ; stress: N        collect at every Nth allocation, for a script too long for every one
set -eu
scheme=$1 script=$2

comments() {
    sed -n "s/.*; $1: //p" "$script"
}

expected() {
    comments prints
    if line=$(grep -n '; fails: ' "$script"); then
        printf '%s\nstatus 1\n' "$script:${line%%:*}: $(comments fails)"
    else
        echo 'status 0'
    fi
}

# Runs the script with the given environment.
check() {
    limit=$(comments limit)
    actual=$(env "$@" "$scheme" ${limit:+--limit "$limit"} "$script" 2>&1 && echo 'status 0' ||
        echo "status $?")
    if [ "$actual" != "$(expected)" ]; then
        printf 'With %s, expected:\n%s\n\nGot:\n%s\n' "$*" "$(expected)" "$actual"
        exit 1
    fi
}

stress=$(comments stress)
check TENURE_GC_STRESS=0
check TENURE_GC_STRESS="${stress:-1}" TENURE_GC_VERIFY=1
