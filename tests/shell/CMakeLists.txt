# tnjs, run as a user runs it. Each test_NAME.py is the test shell.NAME.

if(NOT TARGET tnjs)
    return()
endif()

tenure_add_python_tests(shell. . "TNJS=$<TARGET_FILE:tnjs>")
