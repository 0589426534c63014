file(GLOB shell_sources CONFIGURE_DEPENDS tnjs/*.c)
if(TENURE_JS AND shell_sources)
    add_executable(tnjs ${shell_sources})
    target_compile_definitions(tnjs PRIVATE _GNU_SOURCE)
    target_include_directories(tnjs SYSTEM PRIVATE "${EDIT_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
    target_link_libraries(tnjs PRIVATE tenure::js_static ${CMAKE_DL_LIBS})
    # Two mappings in place of four, to start sooner.
    target_link_options(tnjs PRIVATE ${TENURE_JS_LINK_OPTIONS} LINKER:-z,noseparate-code)
    set_target_properties(tnjs PROPERTIES LINKER_LANGUAGE CXX)
    add_dependencies(tenure_products tnjs)
    if(TENURE_INSTALL)
        install(TARGETS tnjs)
    endif()
endif()

# The tenure command is no use without the drop-in.
if(NOT TARGET tenure_malloc)
    return()
endif()

# From a plain archive the linker takes only the option table and messages. The library's constructor
# would act on TENURE_* in the command itself.
add_library(tenure_parts STATIC $<TARGET_OBJECTS:tenure_core>)
set_target_properties(tenure_parts PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_subdirectory(tenure/report)

file(GLOB sources CONFIGURE_DEPENDS tenure/*.c)
add_executable(tenure_cli ${sources})
target_link_libraries(tenure_cli PRIVATE tenure_report tenure_parts tenure_source_headers)
set_target_properties(tenure_cli PROPERTIES OUTPUT_NAME tenure)
add_dependencies(tenure_cli tenure_malloc)
add_dependencies(tenure_products tenure_cli)

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
target_compile_definitions(tenure_cli PRIVATE INSTALLED_BIN_TO_LIB="${bin_to_lib}")

if(TENURE_INSTALL)
    install(TARGETS tenure_cli)
endif()
