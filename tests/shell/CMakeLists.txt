# tnjs, run as a user runs it. Each test_NAME.py is the test shell.NAME.

if(NOT TARGET tnjs)
    return()
endif()

file(GLOB tests CONFIGURE_DEPENDS test_*.py)
foreach(test IN LISTS tests)
    string(REGEX REPLACE ".*/test_(.*)\\.py$" "\\1" name "${test}")
    add_test(NAME shell.${name} COMMAND python3 -B -m unittest test_${name}
             WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(shell.${name} PROPERTIES TIMEOUT 300 ENVIRONMENT "TNJS=$<TARGET_FILE:tnjs>")
endforeach()
