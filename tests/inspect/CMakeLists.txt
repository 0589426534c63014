file(GLOB tests CONFIGURE_DEPENDS *_test.c)
foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*/(.*)_test\\.c$" "\\1" name "${test}")
    tenure_add_test(inspect ${name} tenure_internal)
endforeach()

# Under AddressSanitizer the default would test the system's allocator in place of the heap.
if(TENURE_SANITIZE MATCHES address)
    set(environment TENURE_DEBUG_HEAP=off)
endif()

# The other areas' random tests again, with most slow paths taking a sample.
foreach(test heap.random heap.threads heap.realloc zone.random zone.model gc.model
             gc.threaded_model)
    if(NOT (TENURE_SANITIZE STREQUAL "thread" AND test IN_LIST tests_without_races))
        string(REPLACE "." "_" name ${test})
        add_test(NAME inspect.sampled_${name} COMMAND ${name}_test)
        set_tests_properties(inspect.sampled_${name} PROPERTIES TIMEOUT 300 ENVIRONMENT
                             "TENURE_HEAP_PROFILE=/dev/null;TENURE_PROFILE_PERIOD=4K;${environment}")
    endif()
endforeach()

# Each test_NAME.py is the test inspect.NAME. It runs the scenarios in subjects/, and reads their files.
file(GLOB sources CONFIGURE_DEPENDS subjects/*.c)
add_executable(inspect_subject ${sources} ../gc/fixture.c)
target_link_libraries(inspect_subject PRIVATE tenure_test_support tenure::static)

set(loader "${CMAKE_CURRENT_BINARY_DIR}/loader")
list(APPEND environment "SUBJECT=$<TARGET_FILE:inspect_subject>" "SNAPSHOT_LOADER=${loader}")
if(TARGET tenure_cli)
    list(APPEND environment "COMMAND=$<TARGET_FILE:tenure_cli>")
endif()

tenure_add_python_tests(inspect. . ${environment})

add_test(NAME inspect.install_snapshot_loader
         COMMAND npm install --prefix "${loader}" --prefer-offline --ignore-scripts --no-audit
                 --no-fund --save-exact heap-snapshot-toolkit@1.1.3)
set_tests_properties(inspect.install_snapshot_loader PROPERTIES TIMEOUT 300
                     FIXTURES_SETUP snapshot_loader)
set_tests_properties(inspect.snapshot PROPERTIES FIXTURES_REQUIRED snapshot_loader)
