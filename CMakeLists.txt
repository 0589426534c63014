cmake_minimum_required(VERSION 3.21)

if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    include(cmake/BuildTypes.cmake)
endif()

file(STRINGS include/tenure/base.h version_line REGEX "^#define TN_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version_line}")
project(tenure VERSION ${version} LANGUAGES C
        DESCRIPTION "Zones, a heap and a generational collector on one pool of pages")

if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
    message(FATAL_ERROR "Tenure needs 64-bit Linux.")
endif()

option(TENURE_TESTS "Build the tests, if cmocka and a C++ compiler are there" ${PROJECT_IS_TOP_LEVEL})
option(TENURE_BENCH "Build the benchmarks, which need bench/packages.txt" OFF)
option(TENURE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(TENURE_WERROR "Treat warnings as errors" OFF)
set(TENURE_SANITIZE "" CACHE STRING "Sanitizers: empty, address,undefined or thread")

include(GNUInstallDirs)
include(cmake/Flags.cmake)
include(cmake/Libraries.cmake)
include(cmake/Package.cmake)

if(TENURE_TESTS)
    include(cmake/TestTools.cmake)
endif()

# A folder with a CMakeLists.txt of its own joins the build.
set(folders cli)
if(PROJECT_IS_TOP_LEVEL)
    list(APPEND folders examples)
endif()
if(TENURE_BENCH)
    list(APPEND folders bench)
endif()
if(TENURE_HAS_TEST_TOOLS)
    enable_testing()
    list(APPEND folders tests)
endif()
foreach(folder IN LISTS folders)
    file(GLOB present CONFIGURE_DEPENDS ${folder}/CMakeLists.txt)
    if(present)
        add_subdirectory(${folder})
    endif()
endforeach()
