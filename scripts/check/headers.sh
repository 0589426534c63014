#!/bin/sh
# Compiles each header in include/tenure alone, as C and as C++, under a strict user's warnings.
# Then checks that TN_REF refuses each field that a mask cannot describe.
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

for compiler in gcc clang; do
    for standard in c11 c++11 c++17; do
        for header in include/tenure/*.h; do
            printf '#include <%s>\n' "${header#include/}" "${header#include/}" |
                compile_strictly - || fault "$header does not compile alone"
        done
        compile_strictly "$macros" || fault "the macros do not compile"

        # With warnings off, since a warning would not stop a user.
        for field in out_of_reach misaligned narrow; do
            compile -w -DFIELD=$field "$macros" 2>/dev/null && fault "TN_REF accepts $field"
        done
    done
done
exit $status
