# The fuzz targets, which run.py builds and runs. Outside the preset `fuzz` they are only compiled,
# so that the compilers and the linter see them.

add_custom_target(fuzzers)

# Adds fuzz_NAME, from the SOURCES here and the SHARED ones of other folders.
function(tenure_add_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 fuzzer "" "" "SOURCES;SHARED;LIBRARIES;WRAP")
    if(TENURE_FUZZ)
        add_executable(fuzz_${name} ${fuzzer_SOURCES} ${fuzzer_SHARED})
        list(TRANSFORM fuzzer_WRAP PREPEND LINKER:--wrap=)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer ${fuzzer_WRAP})
        add_dependencies(fuzzers fuzz_${name})
    else()
        add_library(fuzz_${name} OBJECT ${fuzzer_SOURCES})
    endif()
    target_link_libraries(fuzz_${name} PRIVATE tenure_test_support ${fuzzer_LIBRARIES})
endfunction()

tenure_add_fuzzer(calls SOURCES calls.c calls_collector.c calls_heaps.c calls_zones.c
                  SHARED ../gc/model.c ../gc/program.c ../gc/shape.c ../gc/world.c ../heap/model.c
                         ../zone/model.c
                  LIBRARIES tenure_internal)

if(NOT TENURE_JS)
    return()
endif()

# clang would take minutes over the interpreter's one loop, which has a way out at every check. So
# nothing is inlined into it, and its pointers are left to AddressSanitizer.
if(TENURE_FUZZ)
    set_source_files_properties("${PROJECT_SOURCE_DIR}/js/interp/interpreter.c"
        TARGET_DIRECTORY tenure_js PROPERTIES COMPILE_OPTIONS
        "-Dalways_inline=noinline;-fno-sanitize=null,alignment,pointer-overflow,object-size")
endif()

tenure_add_fuzzer(source SOURCES source.c source_mutator.c deadline.c LIBRARIES tenure_js_internal
                  WRAP js_clock_wall_ms js_random_seed js_throw_out_of_memory js_throw_stack_overflow)

tenure_add_fuzzer(pattern SOURCES pattern.c deadline.c LIBRARIES tenure_js_internal)

tenure_add_fuzzer(json SOURCES json.c LIBRARIES tenure_js_internal)
target_compile_definitions(fuzz_json PRIVATE JUDGE_PATH="${CMAKE_CURRENT_SOURCE_DIR}/json.js")

tenure_add_fuzzer(options SOURCES options.c
                  SHARED ../../cli/tnjs/options.c ../../js/runtime/jit_options.c
                  LIBRARIES tenure_internal tenure_js_headers WRAP errx tn_set_option)
target_include_directories(fuzz_options PRIVATE ../../cli)
