#!/bin/sh
# Compiles each header in include/tenure alone, under a strict user's warnings: a .h as C and as
# C++, a .hpp as C++. Also checks that TN_REF refuses each field that a mask cannot describe.
set -u

macros=$(dirname "$0")/macros.c
status=0

compile() {
    "$compiler" -x "${standard%??}" -std="$standard" -Iinclude -fsyntax-only "$@"
}

compile_strictly() {
    compile -pedantic -Wall -Wextra -Wconversion -Wshadow -Wundef -Werror "$@"
}

fault() {
    echo "$compiler -std=$standard: $1" >&2
    status=1
}

compile_alone() {
    header=$1
    shift
    printf '#include <%s>\n' "${header#include/}" "${header#include/}" |
        compile_strictly "$@" - || fault "$header does not compile alone${1:+ with $*}"
}

for compiler in gcc clang; do
    for standard in c11 c++11 c++17; do
        for header in include/tenure/*.h include/tenure/*/*.h; do
            compile_alone "$header"
        done
        compile_strictly "$macros" || fault "the macros do not compile"

        # With warnings off, since a warning would not stop a user.
        for field in out_of_reach misaligned narrow; do
            compile -w -DFIELD=$field "$macros" 2>/dev/null && fault "TN_REF accepts $field"
        done
    done
    for standard in c++17 c++20; do
        for header in include/tenure/*.hpp; do
            compile_alone "$header"
        done
        compile_alone include/tenure/tenure.hpp -fno-exceptions -fno-rtti -DTN_DEBUG
    done
done
exit $status
