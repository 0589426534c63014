#!/bin/bash
# Usage: coverage.sh [--add] [--test262] [CTEST_OPTION...]
#
# Runs the tests on an instrumented build, and prints how many lines of each folder ran. Leaves each
# line's count in build/coverage/lines.
#
#   --add       keeps the counts of earlier runs; a function that has changed since loses its own
#   --test262   runs the conformance suite too
#
# The counters are mapped to files, so they survive _exit, abort and signals. They are not atomic,
# and an `else` has no counter but is found by subtraction: a race, a fork or a jump out of a
# function can make one seem to have run. Not seen at all are the machine code that the engine
# writes, code for another CPU or C library, and what the drop-in runs as it is loaded.
set -euo pipefail

cd "$(dirname "$0")/.."
build=$PWD/build/coverage
counts=$build/counts
jobs=${JOBS:-$(nproc)}

adds=false
runs_test262=false
while (($#)); do
    case $1 in
    --add) adds=true ;;
    --test262) runs_test262=true ;;
    *) break ;;
    esac
    shift
done

# Stands in for objcopy on the prelinked objects. Their symbols stay global, since the runtime must
# set the word that says where the counters are mapped; and each names the file of counts.
write_objcopy() {
    mkdir -p "$build"
    cat >"$build/objcopy" <<'END'
#!/bin/bash
exec objcopy --weaken-symbol=__llvm_profile_filename "${@: -1}"
END
    chmod +x "$build/objcopy"
}

# %c maps the counters, and %9m spreads a program's processes over nine files, so that few race.
compile() {
    local counting="'-fprofile-instr-generate=$counts/%9m%c.profraw' -fcoverage-mapping"
    write_objcopy
    CC=clang CXX=clang++ cmake -S . -B "$build" -DCMAKE_BUILD_TYPE=Debug \
        -DCMAKE_C_FLAGS_DEBUG="-O1 $counting -mllvm -runtime-counter-relocation" \
        -DCMAKE_CXX_FLAGS_DEBUG=-O0 -DCMAKE_OBJCOPY="$build/objcopy" \
        -DCMAKE_{EXE,SHARED,MODULE}_LINKER_FLAGS="-fprofile-instr-generate -Qunused-arguments"
    cmake --build "$build" --parallel "$jobs"
}

# Usage: llvm_cov COMMAND OPTION... Between them, these three hold all the code.
llvm_cov() {
    "$(clang -print-prog-name=llvm-cov)" "$@" -instr-profile "$build/counts.profdata" \
        "$build/lib/libtenure-malloc.so" -object "$build/bin/tnjs" -object "$build/bin/tenure" \
        src js cli
}

# Reads lcov's format.
print_folders() {
    printf '%-14s %7s %10s %7s\n' Folder Lines 'Never run' Run
    root=$PWD/ awk -F '[:,]' '
        /^SF:/ { split(substr($0, 4 + length(ENVIRON["root"])), path, "/") }
        /^DA:/ { count(path[1] "/" path[2]); count(path[1]) }
        function count(folder) { lines[folder]++; missed[folder] += $3 == 0 }
        END {
            for (folder in lines)
                printf "%-14s %7d %10d %6.1f%%\n", folder, lines[folder], missed[folder],
                    100 - 100 * missed[folder] / lines[folder]
        }' | LC_ALL=C sort
}

${SETUP:-scripts/setup.sh} scripts/packages/{build,js,report,test,coverage}.txt
compile
$adds || rm -rf "$counts"

# In that build, Valgrind gives functions the names of their coverage records, which a test reads.
status=0
ctest --test-dir "$build" --parallel "$jobs" --output-on-failure --no-tests=error \
    --label-exclude js-stress --exclude-regex '^checkers\.' "$@" || status=$?
if $runs_test262; then
    tests/test262/run.py --engine "$build/bin/tnjs" -j "$jobs" || status=$?
fi

"$(clang -print-prog-name=llvm-profdata)" merge -sparse -o "$build/counts.profdata" "$counts"
rm -rf "$build/lines"
llvm_cov show -show-instantiations=false -output-dir "$build/lines"
llvm_cov export -format=lcov -skip-functions | print_folders
echo "Each line's count is in $build/lines."
exit "$status"
