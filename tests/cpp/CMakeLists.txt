# Built as a user's programs are: on the public headers and the static library.

# The adapters add nothing that threads share.
if(TENURE_SANITIZE STREQUAL "thread")
    return()
endif()

function(tenure_add_cpp_test name source)
    add_executable(cpp_${name}_test ${source}_test.cpp)
    target_link_libraries(cpp_${name}_test PRIVATE tenure_test_support tenure::static)
    target_compile_options(cpp_${name}_test PRIVATE ${ARGN})
    add_test(NAME cpp.${name} COMMAND cpp_${name}_test)
    set_tests_properties(cpp.${name} PROPERTIES TIMEOUT 300)
    # These tests ask the heap itself where a block is, and what it refuses.
    if(TENURE_SANITIZE MATCHES address)
        set_tests_properties(cpp.${name} PROPERTIES ENVIRONMENT TENURE_DEBUG_HEAP=off)
    endif()
endfunction()

foreach(name allocators bases scopes)
    tenure_add_cpp_test(${name} ${name})
    tenure_add_cpp_test(${name}_debug ${name} -DTN_DEBUG)
endforeach()
tenure_add_cpp_test(no_exceptions no_exceptions -fno-exceptions -fno-rtti)

# The sanitizers make no difference to what compiles.
if(NOT TENURE_SANITIZE)
    add_test(NAME cpp.refused
             COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/refused.sh" "${CMAKE_CURRENT_SOURCE_DIR}/refused.cpp"
                     "${CMAKE_CXX_COMPILER}" "${PROJECT_SOURCE_DIR}/include")
    set_tests_properties(cpp.refused PROPERTIES TIMEOUT 300)
endif()

# Not for running: it gives the linter the file's compile command.
add_library(cpp_refused OBJECT EXCLUDE_FROM_ALL refused.cpp)
target_link_libraries(cpp_refused PRIVATE tenure::static)
