# The examples, run as a user runs them.

# Adds the test examples.NAME: TARGET exits with 0, and prints exactly EXPECTED.
function(tenure_add_output_test name target expected)
    add_test(NAME examples.${name} COMMAND sh -ec [[out=$("$0"); echo "$out"; test "$out" = "$1"]]
             "$<TARGET_FILE:${target}>" "${expected}")
endfunction()

tenure_add_output_test(heap example_heap "1000 squares, from 1 to 1000000")
tenure_add_output_test(zone example_zone "phase 1: sum 5050\nphase 2: sum 20100\nphase 3: sum 45150")
tenure_add_output_test(gc example_gc "kept 1000 nodes, sum 500500000")

# The rest have one thread, so ThreadSanitizer would spend minutes with no race to find.
if(TENURE_SANITIZE STREQUAL "thread")
    return()
endif()

# The demos check their own results.
add_test(NAME examples.demo COMMAND tenure_demo)

if(TENURE_JS)
    tenure_add_output_test(js.hello example_js_hello "Hello, 42")
    file(READ plugins.txt expected)
    string(STRIP "${expected}" expected)
    tenure_add_output_test(js.plugins example_js_plugins "${expected}")
    add_test(NAME examples.js.demo COMMAND example_js_demo "${PROJECT_SOURCE_DIR}/examples/js/demo.js")
endif()

add_test(NAME examples.scheme.command
         COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/command.sh" "$<TARGET_FILE:example_scheme>")

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.scm)
foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    add_test(NAME examples.scheme.${name} COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run_script.sh"
             "$<TARGET_FILE:example_scheme>" "${script}")
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)
