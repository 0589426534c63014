# AREA/NAME_test.c is one cmocka program, and the CTest test AREA.NAME. The other sources in AREA
# are shared by its tests. An area with a CMakeLists.txt of its own does as that says instead.

find_package(Threads REQUIRED)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
add_compile_definitions(_GNU_SOURCE)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(tenure_test_support STATIC ${support_sources})
target_include_directories(tenure_test_support PUBLIC . "${PROJECT_SOURCE_DIR}/include")
target_include_directories(tenure_test_support SYSTEM PUBLIC "${CMOCKA_INCLUDE_DIR}")
target_link_libraries(tenure_test_support PUBLIC "${CMOCKA_LIBRARY}" Threads::Threads m
                      ${CMAKE_DL_LIBS})

if(CMAKE_CROSSCOMPILING_EMULATOR)
    target_sources(tenure_test_support PRIVATE platforms/qemu.c)
    target_link_options(tenure_test_support INTERFACE LINKER:--wrap=_cmocka_run_group_tests)
endif()

# ThreadSanitizer would spend minutes on these with no race to find. They have one thread, or use
# more only in ways that quicker tests do too.
set(tests_without_races
    gc.compaction gc.ephemerons gc.fallbacks gc.finalizers gc.handles gc.hash gc.large gc.layouts
    gc.many_roots gc.model gc.weak heap.bad_pointer heap.damage heap.double_free heap.malloc
    heap.realloc pool.lent)

# These run again as AREA.NAME.16k and AREA.NAME.64k, on pretended pages of those sizes. Any test of
# the library's insides does so when TEST_PAGE_KIB is set.
set(tests_with_large_pages
    code.space gc.compaction gc.large gc.model gc.relocation heap.random heap.realloc heap.release
    heap.sweep inspect.counts inspect.describe inspect.usage pool.cage zone.chunks zone.cleaner
    zone.model zone.random)
add_library(tenure_test_large_pages OBJECT platforms/large_pages.c)
target_link_libraries(tenure_test_large_pages PRIVATE tenure_test_support tenure_source_headers)

# Adds the test `name`, which runs `target` with the further arguments in its environment.
function(tenure_add_run name target)
    set(environment ${ARGN})
    # There, the default would test the system's allocator in place of the heap.
    if(TENURE_SANITIZE MATCHES address)
        list(APPEND environment TENURE_DEBUG_HEAP=off)
    endif()
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

# Adds the test AREA.NAME, built from AREA/NAME_test.c as the target AREA_NAME_test and linked to
# the further arguments.
function(tenure_add_test area name)
    if(TENURE_SANITIZE STREQUAL "thread" AND "${area}.${name}" IN_LIST tests_without_races)
        return()
    endif()
    set(target ${area}_${name}_test)
    add_executable(${target} "${PROJECT_SOURCE_DIR}/tests/${area}/${name}_test.c")
    target_link_libraries(${target} PRIVATE tenure_test_support ${ARGN})
    if(tenure_internal IN_LIST ARGN)
        target_link_libraries(${target} PRIVATE tenure_test_large_pages)
    endif()
    tenure_add_run(${area}.${name} ${target})
    if("${area}.${name}" IN_LIST tests_with_large_pages AND NOT TENURE_SANITIZE STREQUAL "thread")
        foreach(kib 16 64)
            tenure_add_run(${area}.${name}.${kib}k ${target} TEST_PAGE_KIB=${kib})
        endforeach()
    endif()
endfunction()

# Adds the test PREFIXNAME for each test_NAME.py in `folder`. The further arguments are its
# environment.
function(tenure_add_python_tests prefix folder)
    file(GLOB tests CONFIGURE_DEPENDS "${folder}/test_*.py")
    foreach(test IN LISTS tests)
        string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name "${test}")
        add_test(NAME ${prefix}${name} COMMAND python3 -B -m unittest test_${name}
                 WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${folder}")
        set_tests_properties(${prefix}${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${ARGN}")
    endforeach()
endfunction()

function(tenure_add_area area)
    file(GLOB tests CONFIGURE_DEPENDS ${area}/*_test.c)
    file(GLOB shared_sources CONFIGURE_DEPENDS ${area}/*.c)
    list(FILTER shared_sources EXCLUDE REGEX "_test\\.c$")
    set(libraries tenure_internal)
    if(tests AND shared_sources)
        add_library(${area}_shared OBJECT ${shared_sources})
        target_link_libraries(${area}_shared PRIVATE tenure_test_support tenure_internal)
        list(APPEND libraries ${area}_shared)
    endif()
    foreach(test IN LISTS tests)
        string(REGEX REPLACE ".*/(.*)_test\\.c$" "\\1" name "${test}")
        tenure_add_test(${area} ${name} ${libraries})
    endforeach()
endfunction()

file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.c */CMakeLists.txt)
list(TRANSFORM areas REPLACE "/.*" "")
list(REMOVE_DUPLICATES areas)
foreach(area IN LISTS areas)
    if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/${area}/CMakeLists.txt")
        add_subdirectory(${area})
    else()
        tenure_add_area(${area})
    endif()
endforeach()

# What the optimizer does to references is this test's subject, whatever the build type. It is built
# a second time as a user's program is, with only the flags that tenure::shared exports.
set_source_files_properties(gc/optimizer_test.c PROPERTIES COMPILE_OPTIONS -O2)
add_executable(gc_optimizer_shared_test gc/optimizer_test.c gc/fixture.c)
target_link_libraries(gc_optimizer_shared_test PRIVATE tenure_test_support tenure::shared)
add_test(NAME gc.optimizer_shared COMMAND gc_optimizer_shared_test)
set_tests_properties(gc.optimizer_shared PROPERTIES TIMEOUT 300)
