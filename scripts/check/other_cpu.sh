#!/bin/bash
# Builds the engine for AArch64 on x86-64, or the reverse, and runs under qemu-user the tests of all
# that makes machine code. Installs what that needs. Leaves build/other-cpu/run-tnjs, the shell.
set -euo pipefail
cd "$(dirname "$0")/../.."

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
cmake --build $build -j "$(nproc)" --target tnjs js_asm_test js_regexp_test js_regexp_random_test

printf '#!/bin/sh\nexec qemu-%s %q "$@"\n' $cpu "$PWD/$build/bin/tnjs" >$build/run-tnjs
chmod +x $build/run-tnjs

ctest --test-dir $build -j "$(nproc)" --output-on-failure --no-tests=error -R '^js\.(asm|regexp|regexp_random)$'
tests/js/run_scripts.py --engine $build/run-tnjs --mode plain --mode eager -j "$(nproc)"
