# The JavaScript engine's unit tests. The other sources in this folder are shared by them.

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
