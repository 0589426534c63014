#!/bin/bash
# Usage: other_cpu.sh [all]
#
# Builds for AArch64 on x86-64, or the reverse. Runs under qemu-user the tests of all that makes
# machine code, and the memory library's: the quick ones, or `all`. tests/platforms/qemu.c lists the
# cases that qemu cannot run. Installs what it needs. Leaves build/other-cpu/run-tnjs, the shell.
set -euo pipefail
cd "$(dirname "$0")/../.."

case $* in
all)
    mapfile -t tests < <(cd tests && printf '%s\n' {base,os,pool,heap,zone,gc,code,inspect}/*_test.c |
        sed 's#/#.#; s/_test\.c$//')
    ;;
'')
    tests=(base.options os.{lock,pages,vector} pool.{budget,lent,sharing,spans,task}
        heap.{malloc,random,realloc,threads} zone.{alloc,fiber,marks,model,scratch}
        gc.{attach,barriers,compaction,ephemerons,fibers,finalizers,hash,jumps,large,objects}
        gc.{optimizer,pins,plain_writes,relocation,roots,sliced_marking,threads,workers}
        code.{process,space} inspect.{describe,sampling})
    ;;
*) echo "usage: other_cpu.sh [all]" >&2 && exit 2 ;;
esac
targets=("${tests[@]/./_}")

# Of the drop-in's tests, these cannot run:
#   address_limit, operators*  qemu ignores RLIMIT_AS
#   fork_*, gc_fork            it can crash when the child of a threaded fork starts a thread
#   stats                      its guest cannot start a program for the same CPU
#   thread_keys                it has no robust mutexes
drop_in=(deepbind early edges one_pool replaced_operators symbols thread_local unload)

case $(uname -m) in
aarch64) cpu=x86_64 debian=amd64 ;;
*) cpu=aarch64 debian=arm64 ;;
esac

scripts/setup.sh <(
    printf '%s\n' qemu-user "g++-${cpu/_/-}-linux-gnu"
    grep '^lib' scripts/packages/js.txt | sed "s/$/:$debian/"
    echo "libcmocka-dev:$debian"
)

build=build/other-cpu
cmake -S . -B $build --toolchain cmake/OtherCpu.cmake --log-level=WARNING -DTENURE_WERROR=ON \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG=-O1 -DCMAKE_CXX_FLAGS_DEBUG=-O1 \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF
cmake --build $build -j "$(nproc)" --target tnjs js_asm_test js_regexp_test js_regexp_random_test \
    "${targets[@]/%/_test}" "${drop_in[@]/#/preload_}"

printf '#!/bin/sh\nexec qemu-%s %q "$@"\n' $cpu "$PWD/$build/bin/tnjs" >$build/run-tnjs
chmod +x $build/run-tnjs

tests+=(js.{asm,regexp,regexp_random} "${drop_in[@]/#/preload.}")
ctest --test-dir $build -j "$(nproc)" --output-on-failure --no-tests=error \
    -R "^($(IFS='|' && echo "${tests[*]}"))$"
tests/js/run_scripts.py --engine $build/run-tnjs --mode plain --mode eager -j "$(nproc)"
