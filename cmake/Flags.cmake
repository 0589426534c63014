# What holds for every target in this folder and below. A parent project sees none of it.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS ON)
set(CMAKE_CXX_STANDARD 17)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

if(PROJECT_IS_TOP_LEVEL)
    add_compile_options(-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wundef -Wvla
                        -Wformat=2 -Wimplicit-fallthrough -Wpointer-arith -Wwrite-strings
                        "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wold-style-definition>")
endif()
if(TENURE_WERROR)
    add_compile_options(-Werror)
endif()

if(TENURE_SANITIZE)
    add_compile_options(-fsanitize=${TENURE_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -UNDEBUG)
    add_link_options(-fsanitize=${TENURE_SANITIZE})
endif()

# Intel's fix for its jump erratum slows any branch that crosses a 32-byte boundary, so without
# this the speed of a fast path depends on where the linker happens to put it.
include(CheckCCompilerFlag)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set(TENURE_ALIGN_BRANCHES -Wa,-mbranches-within-32B-boundaries)
else()
    set(TENURE_ALIGN_BRANCHES -mbranches-within-32B-boundaries)
endif()
check_c_compiler_flag(${TENURE_ALIGN_BRANCHES} TENURE_CAN_ALIGN_BRANCHES)
if(NOT TENURE_CAN_ALIGN_BRANCHES)
    set(TENURE_ALIGN_BRANCHES "")
endif()
