# The workloads that run.py measures. They land in BUILD/bench, and packages.txt lists their needs.
if(TENURE_SANITIZE)
    message(FATAL_ERROR "TENURE_BENCH needs a build without TENURE_SANITIZE")
endif()

enable_language(CXX)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(APR REQUIRED IMPORTED_TARGET apr-1)
pkg_check_modules(BOEHM REQUIRED IMPORTED_TARGET bdw-gc)
pkg_check_modules(HIREDIS REQUIRED IMPORTED_TARGET hiredis)

function(bench_program name source)
    add_executable(bench_${name} ${source})
    set_target_properties(bench_${name} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(bench_${name} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(bench_${name} PRIVATE _GNU_SOURCE)
    # The compiler may not remove or merge calls to the allocator.
    target_compile_options(bench_${name} PRIVATE
        -fno-builtin-malloc -fno-builtin-calloc -fno-builtin-realloc -fno-builtin-free)
    target_link_libraries(bench_${name} PRIVATE Threads::Threads ${ARGN})
endfunction()

bench_program(launch tools/launch.c)
bench_program(probe tools/probe.c ${CMAKE_DL_LIBS})

foreach(name pair mixed server producer large realloc)
    bench_program(${name} patterns/${name}.c)
endforeach()
foreach(name release idle)
    bench_program(${name} footprint/${name}.c)
endforeach()
bench_program(redis-load redis/load.c PkgConfig::HIREDIS)

# A zone loop takes a few cycles, so where it lands must not be left to chance.
add_library(bench_aligned INTERFACE)
target_compile_options(bench_aligned INTERFACE
    -falign-functions=64 -falign-loops=64 ${TENURE_ALIGN_BRANCHES})
bench_program(zone-tenure zone/tenure.c bench_aligned tenure::static)
bench_program(zone-bump zone/bump.c bench_aligned)
bench_program(zone-apr zone/apr.c bench_aligned PkgConfig::APR)
bench_program(zone-obstack zone/obstack.c bench_aligned)
bench_program(zone-pmr zone/pmr.cpp bench_aligned)

bench_program(pairs-scope pairs/scope.c bench_aligned tenure::shared)
bench_program(pairs-malloc pairs/heap.c bench_aligned)
target_include_directories(bench_pairs-malloc PRIVATE "${PROJECT_SOURCE_DIR}/include")
bench_program(pairs-primary pairs/heap.c bench_aligned tenure::shared)
bench_program(pairs-kind pairs/heap.c bench_aligned tenure::shared)
target_compile_definitions(bench_pairs-malloc PRIVATE TAKE=TAKE_MALLOC GIVE=free)
target_compile_definitions(bench_pairs-primary PRIVATE TAKE=TAKE_PRIMARY GIVE=tn_free)
target_compile_definitions(bench_pairs-kind PRIVATE TAKE=TAKE_KIND GIVE=tn_free)

bench_program(snapshot inspection/snapshot.c tenure::static)

set(bench_tenure_library tenure::static)
set(bench_boehm_library PkgConfig::BOEHM)

# `name` is a workload of gc/, with a suffix if definitions follow.
function(bench_collector name manager)
    string(REGEX REPLACE "-.*" "" workload ${name})
    bench_program(${name}-${manager} gc/${workload}.c ${bench_${manager}_library})
    target_compile_definitions(bench_${name}-${manager} PRIVATE
        MEMORY_HEADER="gc/memory_${manager}.h" ${ARGN})
endfunction()

foreach(name trees splay cache frag table phases)
    foreach(manager tenure boehm glibc)
        bench_collector(${name} ${manager})
    endforeach()
endforeach()
foreach(name trees splay cache)
    bench_collector(${name}-threads tenure THREAD_COUNT=2)
    bench_collector(${name}-threads boehm THREAD_COUNT=2)
endforeach()
bench_collector(splay-fibers tenure WITH_FIBERS)
bench_collector(cache-fibers tenure WITH_FIBERS)
bench_collector(cache-10x tenure SCALE=10)
bench_program(floor gc/floor.c)

file(GLOB java_sources CONFIGURE_DEPENDS gc/java/*.java)
add_custom_command(OUTPUT java/Workload.class
    COMMAND javac -Xlint:all -d java ${java_sources}
    DEPENDS ${java_sources}
    VERBATIM)

file(GLOB go_sources CONFIGURE_DEPENDS gc/go/*.go)
add_custom_command(OUTPUT gc-go
    COMMAND ${CMAKE_COMMAND} -E env GOCACHE=${CMAKE_CURRENT_BINARY_DIR}/go-cache
            go build -o gc-go ${go_sources}
    DEPENDS ${go_sources}
    VERBATIM)

add_custom_target(bench_other_languages ALL DEPENDS java/Workload.class gc-go)
