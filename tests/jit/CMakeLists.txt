# A short run of the generated programs.

if(TARGET tnjs)
    add_test(NAME jit.generated
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fuzz.py" --engine "$<TARGET_FILE:tnjs>" --count 500
                     --jobs 1 --save "${CMAKE_CURRENT_BINARY_DIR}/failed")
    set_tests_properties(jit.generated PROPERTIES TIMEOUT 300)
endif()
