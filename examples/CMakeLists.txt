# The examples use the public headers alone, as any other program would.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/bin")

foreach(name heap zone gc)
    add_executable(example_${name} ${name}.c)
    target_link_libraries(example_${name} PRIVATE tenure::static)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
endforeach()

add_library(example_interpreter OBJECT
    scheme/compile.c scheme/eval.c scheme/failure.c scheme/primitives.c scheme/print.c
    scheme/read.c scheme/scheme.c scheme/value.c)
target_include_directories(example_interpreter INTERFACE .)
target_link_libraries(example_interpreter PUBLIC tenure::static)

add_executable(example_scheme scheme/main.c)
target_link_libraries(example_scheme PRIVATE example_interpreter)
set_target_properties(example_scheme PROPERTIES OUTPUT_NAME scheme)

add_executable(tenure_demo demo/main.c demo/index.c demo/parse.c demo/sort.c)
target_link_libraries(tenure_demo PRIVATE example_interpreter)
set_target_properties(tenure_demo PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

if(NOT TENURE_JS)
    add_custom_target(demo COMMAND tenure_demo USES_TERMINAL)
    return()
endif()

foreach(name hello plugins demo)
    add_executable(example_js_${name} js/${name}.c)
    target_link_libraries(example_js_${name} PRIVATE tenure::js_static)
    set_target_properties(example_js_${name} PROPERTIES OUTPUT_NAME js-${name})
endforeach()
add_custom_target(demo COMMAND example_js_demo demo.js
                  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/js" USES_TERMINAL)
