#!/bin/bash
# Usage: musl.sh [all]
#
# Builds libtenure and the drop-in against musl, and runs their tests. Without `all`, it leaves out
# the long ones in which libc plays no part. Installs what that needs.
set -euo pipefail
cd "$(dirname "$0")/../.."

case $* in
all) long='^$' ;;
'') long='^(gc\.(hurry|model|scale|sizing)|heap\.random|zone\.random)$' ;;
*) echo "usage: musl.sh [all]" >&2 && exit 2 ;;
esac

scripts/setup.sh scripts/packages/build.txt \
    <(printf '%s\n' g++ golang-go linux-libc-dev musl-tools python3)

build=$PWD/build/musl
stand_ins=$PWD/tests/platforms/musl

# musl-gcc sees no system header, and the tests need the kernel's.
mkdir -p "$build/kernel"
ln -sf /usr/include/{linux,asm-generic} "/usr/include/$(gcc -print-multiarch)/asm" "$build/kernel"

(cd "$build" && musl-gcc -O1 -fPIC -Wall -Wextra -Werror -c "$stand_ins"/*.c &&
    ar rcsD libstand-ins.a cmocka.o ucontext.o)

# Unlike a compiler that was built for musl, musl-gcc does not index the unwinding tables.
CC=musl-gcc LDFLAGS=-Wl,--eh-frame-hdr cmake -S . -B "$build" --log-level=WARNING \
    -DTENURE_JS=OFF -DTENURE_REPORT=OFF -DTENURE_WERROR=ON -DCMAKE_BUILD_TYPE=Debug \
    -DCMAKE_C_FLAGS_DEBUG="-O1 -idirafter '$build/kernel'" \
    -DCMOCKA_INCLUDE_DIR="$stand_ins" -DCMOCKA_LIBRARY="$build/libstand-ins.a" \
    -DCMAKE_RULE_MESSAGES=OFF -DCMAKE_TARGET_MESSAGES=OFF

mapfile -t tests < <(cd tests && printf '%s\n' {base,os,pool,heap,zone,gc,code,inspect}/*_test.c |
    sed 's#/#.#; s/_test\.c$//' | grep -vE "$long")
targets=("${tests[@]/./_}")

# Of the drop-in's tests, these cannot run:
#   deepbind, symbols          musl has no RTLD_DEEPBIND, and no mallinfo
#   *operators*, thread_local  musl-gcc has no C++ runtime
#   unload                     musl's dlopen refuses initial-exec thread-local storage
# Of inspection's, files expects glibc's words for errors, signal runs glibc's Python on the drop-in,
# and snapshot and trace need other tools.
drop_in=(address_limit early edges fork gc_fork one_pool stats thread_keys)
cmake --build "$build" -j "$(nproc)" --target tenure_products inspect_subject \
    gc_optimizer_shared_test "${targets[@]/%/_test}" "${drop_in[@]/#/preload_}"

tests+=(gc.optimizer_shared inspect.{gc_log,profile,report,retainers})
tests+=(preload.{address_limit,'early.*',edges,'fork_.*',gc_fork,one_pool,stats,'thread_keys.*'})
ctest --test-dir "$build" -j "$(nproc)" --output-on-failure --no-tests=error \
    -R "^($(IFS='|' && echo "${tests[*]}"))$"
