if(NOT TARGET tenure_cli)
    return()
endif()

foreach(form dynamic static static-pie)
    add_executable(cli_probe_${form} probe.c)
    set_target_properties(cli_probe_${form} PROPERTIES OUTPUT_NAME ${form}-probe
                          POSITION_INDEPENDENT_CODE ON)
    list(APPEND probes cli_probe_${form})
endforeach()
target_link_options(cli_probe_static PRIVATE -static)
target_link_options(cli_probe_static-pie PRIVATE -static-pie)

# Unoptimized, so that their faults and their frames stay.
add_executable(cli_probe_faulty faulty.c)
add_executable(cli_probe_tidy tidy.cpp)
foreach(form faulty tidy)
    set_target_properties(cli_probe_${form} PROPERTIES OUTPUT_NAME ${form}-probe)
    target_compile_options(cli_probe_${form} PRIVATE -O0 -U_FORTIFY_SOURCE)
    target_link_libraries(cli_probe_${form} PRIVATE tenure_test_support)
    list(APPEND probes cli_probe_${form})
endforeach()

if(CMAKE_C_COMPILER_ID STREQUAL "GNU") # clang's runtime is a package apart
    add_executable(cli_sanitized sanitized.c)
    target_compile_options(cli_sanitized PRIVATE -fsanitize=address)
    target_link_options(cli_sanitized PRIVATE -fsanitize=address)
    target_link_libraries(cli_sanitized PRIVATE tenure::malloc)
    add_test(NAME cli.sanitized COMMAND cli_sanitized)
    set_tests_properties(cli.sanitized PROPERTIES PASS_REGULAR_EXPRESSION heap-buffer-overflow)
endif()

add_library(cli_shell OBJECT shell.c)
target_link_libraries(cli_shell PRIVATE tenure_test_support)
target_compile_definitions(cli_shell PRIVATE COMMAND_PATH="$<TARGET_FILE:tenure_cli>"
                           DROP_IN_PATH="$<TARGET_SONAME_FILE:tenure_malloc>"
                           PROBE_FOLDER="$<TARGET_FILE_DIR:cli_probe_dynamic>")
add_dependencies(cli_shell tenure_cli ${probes})

tenure_add_test(cli run cli_shell)
tenure_add_test(cli checks cli_shell)
tenure_add_test(cli obstacles cli_shell)
tenure_add_test(cli flags cli_shell tenure_internal)
target_compile_definitions(cli_flags_test PRIVATE MANUAL_PATH="${PROJECT_SOURCE_DIR}/docs/command.md")

if(TENURE_REPORT)
    tenure_add_python_tests(cli.report_ report "TENURE=$<TARGET_FILE:tenure_cli>")
endif()
