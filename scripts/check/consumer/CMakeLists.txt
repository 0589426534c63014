# A user's project, which fetches Tenure from REPOSITORY if that is given, and else finds it.
# consumers.sh puts the collector's example beside it, as gc.c.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(VERSION 1.0 CACHE STRING "The version to ask for")
enable_testing()

# What decides how this project's own targets are built.
function(read_settings result)
    foreach(name BUILD_TYPE C_FLAGS C_FLAGS_DEBUG C_FLAGS_RELEASE C_STANDARD EXE_LINKER_FLAGS
            SHARED_LINKER_FLAGS POSITION_INDEPENDENT_CODE RUNTIME_OUTPUT_DIRECTORY INSTALL_PREFIX)
        string(APPEND settings "${name}=${CMAKE_${name}}\n")
    endforeach()
    set(${result} "${settings}" PARENT_SCOPE)
endfunction()

read_settings(before)
if(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(tenure GIT_REPOSITORY "${REPOSITORY}" GIT_TAG main)
    FetchContent_MakeAvailable(tenure)
else()
    find_package(tenure ${VERSION} REQUIRED ${COMPONENTS})
endif()
read_settings(after)
if(NOT after STREQUAL before)
    message(FATAL_ERROR "Tenure changed\n${before}to\n${after}")
endif()

add_library(unrelated OBJECT EXCLUDE_FROM_ALL main.c)

foreach(kind static shared)
    foreach(name main gc)
        add_executable(${name}_${kind} ${name}.c)
        target_link_libraries(${name}_${kind} PRIVATE tenure::${kind})
    endforeach()
    if(TARGET tenure::js_${kind} AND NOT WITHOUT_HOSTS)
        add_executable(host_${kind} host.c)
        target_link_libraries(host_${kind} PRIVATE tenure::js_${kind})
    endif()
endforeach()

if(TARGET tenure::tnjs)
    set(shell "$<TARGET_FILE:tenure::tnjs>")
endif()
file(GENERATE OUTPUT programs.txt CONTENT "$<TARGET_FILE:tenure::cli>\n${shell}\n")
