# The command is no use without the drop-in.
if(NOT TARGET tenure_malloc)
    return()
endif()

# Only the option table and messages: the whole library would act on TENURE_* in the command itself.
file(GLOB sources CONFIGURE_DEPENDS tenure/*.c)
add_executable(tenure_cli ${sources} ../src/base/check.c ../src/base/options.c)
target_link_libraries(tenure_cli PRIVATE tenure_source_headers)
set_target_properties(tenure_cli PROPERTIES OUTPUT_NAME tenure)
add_dependencies(tenure_cli tenure_malloc)
add_dependencies(tenure_products tenure_cli)

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
target_compile_definitions(tenure_cli PRIVATE INSTALLED_BIN_TO_LIB="${bin_to_lib}")

if(TENURE_INSTALL)
    install(TARGETS tenure_cli)
endif()
