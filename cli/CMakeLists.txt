# Makes `target` the program `name`, and tenure::ALIAS to other builds. Its man page takes the options
# from its --help, so a cross build has one only if it has an emulator.
function(tenure_add_program target name alias)
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${alias})
    add_executable(tenure::${alias} ALIAS ${target})
    add_dependencies(tenure_products ${target})
    if(NOT TENURE_INSTALL)
        return()
    elseif(CMAKE_CROSSCOMPILING AND NOT CMAKE_CROSSCOMPILING_EMULATOR)
        message(STATUS "${name}(1) is left out: there is no CMAKE_CROSSCOMPILING_EMULATOR.")
        return()
    endif()

    set(template "${CMAKE_CURRENT_SOURCE_DIR}/${name}/${name}.1.in")
    set(script "${PROJECT_SOURCE_DIR}/cmake/WriteManPage.cmake")
    set(page "${PROJECT_BINARY_DIR}/man/man1/${name}.1")
    add_custom_command(OUTPUT "${page}" DEPENDS ${target} "${template}" "${script}" VERBATIM
        COMMAND ${target} --help > ${name}.help
        COMMAND "${CMAKE_COMMAND}" -DHELP=${name}.help "-DTEMPLATE=${template}" "-DOUTPUT=${page}"
                -DVERSION=${PROJECT_VERSION} -P "${script}")
    add_custom_target(${target}_man ALL DEPENDS "${page}")
    add_dependencies(tenure_products ${target}_man)
    install(FILES "${page}" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
endfunction()

if(TENURE_JS)
    file(GLOB shell_sources CONFIGURE_DEPENDS tnjs/*.c)
    add_executable(tnjs ${shell_sources})
    target_compile_definitions(tnjs PRIVATE _GNU_SOURCE)
    target_include_directories(tnjs SYSTEM PRIVATE "${EDIT_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
    target_link_libraries(tnjs PRIVATE tenure::js_static ${CMAKE_DL_LIBS})
    # Two mappings in place of four, to start sooner.
    target_link_options(tnjs PRIVATE ${TENURE_JS_LINK_OPTIONS} LINKER:-z,noseparate-code)
    set_target_properties(tnjs PROPERTIES LINKER_LANGUAGE CXX)
    tenure_add_program(tnjs tnjs tnjs)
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
add_dependencies(tenure_cli tenure_malloc)
tenure_add_program(tenure_cli tenure cli)

file(RELATIVE_PATH bin_to_lib "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
target_compile_definitions(tenure_cli PRIVATE INSTALLED_BIN_TO_LIB="${bin_to_lib}"
                           DROP_IN="$<TARGET_SONAME_FILE_NAME:tenure_malloc>")
