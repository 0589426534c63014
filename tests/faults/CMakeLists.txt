# The sweeps of failures. They link the libraries' own objects, so that the linker can put a test's
# function in front of each that a WRAP line names, at no cost to the product.

# They fork for each failure, and ThreadSanitizer lets no such child start a thread.
if(TENURE_SANITIZE STREQUAL "thread")
    return()
endif()

function(tenure_add_wrappers name)
    add_library(${name} OBJECT ${ARGN})
    target_link_libraries(${name} PUBLIC tenure_source_headers tenure_test_support)
    tenure_set_usage(${name})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
    foreach(source IN LISTS ARGN)
        file(STRINGS ${source} lines REGEX "^WRAP\\(")
        string(REGEX MATCHALL "\\([a-z0-9_]+" symbols "${lines}")
        list(TRANSFORM symbols REPLACE "\\(" "LINKER:--wrap=")
        target_link_options(${name} INTERFACE ${symbols})
    endforeach()
endfunction()

set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
tenure_add_wrappers(faults_shared files.c footprint.c plan.c sweep.c)
foreach(name code gc heap inspect zone)
    tenure_add_test(faults ${name} faults_shared)
    target_sources(faults_${name}_test PRIVATE $<TARGET_OBJECTS:tenure_core>)
endforeach()

target_sources(faults_inspect_test PRIVATE ../gc/fixture.c)

if(TENURE_JS)
    tenure_add_wrappers(faults_engine engine.c ../js/limits_runs.c)
    target_compile_definitions(faults_engine PRIVATE
                               LIMITS_FOLDER="${PROJECT_SOURCE_DIR}/tests/js/scripts/limits")
    foreach(name jit parser runtime)
        tenure_add_test(faults ${name} faults_shared faults_engine ${TENURE_JS_LIBRARIES})
        target_sources(faults_${name}_test PRIVATE $<TARGET_OBJECTS:tenure_core>
                       $<TARGET_OBJECTS:tenure_js>)
    endforeach()
endif()
