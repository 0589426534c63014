# Plain programs, most of them run on the drop-in. NAME_library files are what they link or load.

if(NOT TARGET tenure_malloc)
    return()
endif()

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# Otherwise the compiler drops or merges the very calls under test.
add_compile_options(-fno-builtin $<$<COMPILE_LANGUAGE:CXX>:-fsized-deallocation>)

function(add_preload_library name source)
    add_library(preload_${name} SHARED ${source})
    target_include_directories(preload_${name} PRIVATE
                               $<TARGET_PROPERTY:tenure_test_support,INTERFACE_INCLUDE_DIRECTORIES>)
endfunction()

# Builds preload_NAME from `source`, with the given LIBRARIES and DEFINITIONS.
function(add_preload_program name source)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "LIBRARIES;DEFINITIONS")
    add_executable(preload_${name} ${source})
    target_link_libraries(preload_${name} PRIVATE tenure_test_support ${arg_LIBRARIES})
    target_compile_definitions(preload_${name} PRIVATE ${arg_DEFINITIONS})
    add_dependencies(preload_${name} tenure_malloc tenure_shared preload_first_library)
endfunction()

# LD_PRELOAD cannot carry a path with a space, so it gets bare names.
set(library_path "$<TARGET_FILE_DIR:tenure_malloc>:${CMAKE_CURRENT_BINARY_DIR}")

# Adds the test preload.NAME, which runs the further arguments with LD_PRELOAD set to `preload`.
function(add_preload_test name preload)
    set(environment "LD_PRELOAD=${preload}" "LD_LIBRARY_PATH=${library_path}")
    if(CMAKE_CROSSCOMPILING_EMULATOR) # for the guest, and not for qemu itself
        string(REPLACE ";" "," environment "QEMU_SET_ENV=${environment}")
    endif()
    add_test(NAME preload.${name} COMMAND ${ARGN})
    set_tests_properties(preload.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "${environment}")
endfunction()

add_preload_library(first_library first_library.c)
target_link_options(preload_first_library PRIVATE LINKER:-z,initfirst)

set(drop_in $<TARGET_FILE_NAME:tenure_malloc>)
set(late_drop_in ${drop_in}:$<TARGET_FILE_NAME:preload_first_library>)

# The usual case: one program, run once on the drop-in.
function(add_drop_in_test name source)
    add_preload_program(${name} ${source} ${ARGN})
    add_preload_test(${name} ${drop_in} preload_${name})
endfunction()

add_drop_in_test(symbols symbols_test.c)
add_drop_in_test(edges edges_test.c)
add_drop_in_test(thread_local thread_local_test.cpp)
add_drop_in_test(one_pool one_pool_test.c LIBRARIES tenure::shared
                 DEFINITIONS LIBRARY="$<TARGET_FILE:tenure_shared>")

add_preload_library(deepbind_library deepbind_library.c)
add_drop_in_test(deepbind deepbind_test.c
                 DEFINITIONS LIBRARY="$<TARGET_FILE:preload_deepbind_library>")
add_dependencies(preload_deepbind preload_deepbind_library)

add_preload_library(operators_library operators_library.cpp)
set(library LIBRARY="$<TARGET_FILE:preload_operators_library>")
add_drop_in_test(operators operators_test.c DEFINITIONS ${library} LINKS_LIBRARY=true
                 LIBRARIES -Wl,--no-as-needed preload_operators_library)
add_drop_in_test(operators_loaded_by_c operators_test.c DEFINITIONS ${library} LINKS_LIBRARY=false)
add_dependencies(preload_operators_loaded_by_c preload_operators_library)

add_drop_in_test(replaced_operators replaced_operators_test.cpp DEFINITIONS REPLACES_ARRAYS=0)
add_drop_in_test(replaced_array_operators replaced_operators_test.cpp DEFINITIONS REPLACES_ARRAYS=1)
set_source_files_properties(replaced_operators_test.cpp PROPERTIES COMPILE_OPTIONS
                            $<$<CXX_COMPILER_ID:GNU>:-Wno-sized-deallocation>)

add_preload_library(early_library early_library.c)
add_drop_in_test(early early_test.c LIBRARIES preload_early_library)
add_preload_test(early_started_late ${late_drop_in} preload_early)

add_drop_in_test(thread_keys thread_keys_test.c)
add_preload_test(thread_keys_started_late ${late_drop_in} preload_thread_keys)

add_preload_library(fork_library fork_library.c)
add_preload_program(fork fork_test.c LIBRARIES preload_fork_library)
foreach(scenario busy library_lock stream_locks)
    add_preload_test(fork_${scenario} ${drop_in} preload_fork ${scenario})
endforeach()
add_preload_test(fork_busy_started_late ${late_drop_in} preload_fork busy)

add_drop_in_test(gc_fork ../gc/fork_test.c LIBRARIES tenure::shared)
target_sources(preload_gc_fork PRIVATE ../gc/fixture.c)

add_preload_program(address_limit address_limit_test.c)
add_preload_test(address_limit "" sh -c "ulimit -v 262144 && LD_PRELOAD=$1 exec \"$0\""
                 $<TARGET_FILE:preload_address_limit> ${drop_in})

add_preload_program(unload unload_test.c DEFINITIONS LIBRARY="$<TARGET_FILE:tenure_shared>")
add_preload_test(unload "" preload_unload)

add_preload_program(stats stats_test.c DEFINITIONS DROP_IN="${drop_in}"
                    FIRST_LIBRARY="$<TARGET_FILE_NAME:preload_first_library>"
                    LIBRARY_PATH="${library_path}")
add_preload_test(stats "" preload_stats)

# A program for preload.stats to run, which it knows by `name` in capitals.
function(add_stats_subject name allocator)
    add_executable(preload_${name} stats_subject.c)
    target_include_directories(preload_${name} PRIVATE .. "${PROJECT_SOURCE_DIR}/include")
    target_link_libraries(preload_${name} PRIVATE ${ARGN})
    target_compile_definitions(preload_${name} PRIVATE ALLOCATE=${allocator})
    string(TOUPPER ${name} macro)
    target_compile_definitions(preload_stats PRIVATE ${macro}="$<TARGET_FILE:preload_${name}>")
    add_dependencies(preload_stats preload_${name})
endfunction()

add_stats_subject(plain_libc BY_LIBC)
add_stats_subject(shared_heap BY_HEAP tenure::shared)
add_stats_subject(static_heap BY_HEAP tenure::static)
add_stats_subject(static_zone BY_ZONE tenure::static -static)
