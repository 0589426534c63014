# A toolchain file: builds for AArch64 on x86-64, and the reverse, with Debian's cross compiler and
# its libraries for that CPU. The tests run under qemu-user. See scripts/check/other_cpu.sh.

cmake_host_system_information(RESULT host QUERY OS_PLATFORM)
set(CMAKE_SYSTEM_NAME Linux)
if(host STREQUAL "aarch64")
    set(CMAKE_SYSTEM_PROCESSOR x86_64)
else()
    set(CMAKE_SYSTEM_PROCESSOR aarch64)
endif()

set(CMAKE_C_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${CMAKE_SYSTEM_PROCESSOR}-linux-gnu-g++)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-${CMAKE_SYSTEM_PROCESSOR})
