# A user's project, which takes Tenure from TENURE_SOURCE if that is given, and else finds it.
cmake_minimum_required(VERSION 3.21)
project(consumer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
enable_testing()

if(TENURE_SOURCE)
    add_subdirectory("${TENURE_SOURCE}" tenure)
else()
    find_package(tenure REQUIRED)
endif()

foreach(kind static shared)
    add_executable(${kind} main.c)
    target_link_libraries(${kind} PRIVATE tenure::${kind})
endforeach()
