# The JavaScript engine's tests. The unit tests share the other C sources in this folder.

if(NOT TENURE_JS)
    return()
endif()

# A plain archive: the internal names stay linkable, and a test takes only the objects that it uses.
file(GLOB shared_sources CONFIGURE_DEPENDS *.c)
list(FILTER shared_sources EXCLUDE REGEX "_test\\.c$")
add_library(tenure_js_internal STATIC $<TARGET_OBJECTS:tenure_js> ${shared_sources})
target_link_libraries(tenure_js_internal PUBLIC tenure_js_headers tenure_test_support tenure::static
                      ${TENURE_JS_LIBRARIES})

file(GLOB tests CONFIGURE_DEPENDS *_test.c)
foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*/(.*)_test\\.c$" "\\1" name "${test}")
    tenure_add_test(js ${name} tenure_js_internal)
endforeach()

# The API's tests again, with a collection or a slice of marking at each allocation.
foreach(name exceptions host jobs scripts threads values)
    foreach(mode stress slices)
        add_test(NAME js.api_${name}.${mode} COMMAND js_api_${name}_test)
        set_tests_properties(js.api_${name}.${mode} PROPERTIES LABELS js-stress TIMEOUT 300)
    endforeach()
    set_tests_properties(js.api_${name}.stress PROPERTIES ENVIRONMENT "TENURE_GC_STRESS=1;TENURE_GC_VERIFY=1")
    set_tests_properties(js.api_${name}.slices PROPERTIES ENVIRONMENT "TENURE_GC_STRESS_SLICES=1;TENURE_GC_VERIFY=1")
endforeach()
set_tests_properties(js.api_threads.stress PROPERTIES ENVIRONMENT "TENURE_GC_STRESS=7;TENURE_GC_VERIFY=1")

target_compile_definitions(tenure_js_internal PRIVATE
                           LIMITS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/scripts/limits")

# Both back ends of the assembler, whatever the CPU.
find_path(CAPSTONE_INCLUDE_DIR capstone/capstone.h)
find_library(CAPSTONE_LIBRARY capstone)
if(CAPSTONE_INCLUDE_DIR AND CAPSTONE_LIBRARY)
    foreach(cpu x86_64 aarch64)
        file(GLOB back_end CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/js/asm/${cpu}/*.c")
        add_executable(js_encoding_${cpu}_test encoding/${cpu}.c encoding/listing.c asm_cases.c
                       "${PROJECT_SOURCE_DIR}/js/asm/buffer.c" ${back_end})
        target_include_directories(js_encoding_${cpu}_test SYSTEM PRIVATE "${CAPSTONE_INCLUDE_DIR}")
        target_link_libraries(js_encoding_${cpu}_test PRIVATE tenure_js_headers tenure_test_support
                              tenure::static "${CAPSTONE_LIBRARY}")
        add_test(NAME js.encoding.${cpu} COMMAND js_encoding_${cpu}_test)
    endforeach()
else()
    message(STATUS "The tests of instruction encodings are off: no Capstone. `make test` installs it.")
endif()

# The tests js.scripts.AREA.MODE, for each folder in scripts/.
if(TARGET tnjs)
    file(GLOB areas CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/scripts" scripts/*)
    list(REMOVE_ITEM areas fixtures)
    foreach(area IN LISTS areas)
        foreach(mode plain stress slices eager deopt eager-stress)
            add_test(NAME js.scripts.${area}.${mode}
                     COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run_scripts.py" --engine "$<TARGET_FILE:tnjs>"
                             --mode ${mode} "${CMAKE_CURRENT_SOURCE_DIR}/scripts/${area}")
            set_tests_properties(js.scripts.${area}.${mode} PROPERTIES TIMEOUT 300)
        endforeach()
        set_tests_properties(js.scripts.${area}.stress js.scripts.${area}.slices
                             js.scripts.${area}.eager-stress
                             PROPERTIES LABELS js-stress)
    endforeach()
endif()
