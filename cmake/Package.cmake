# How other builds find Tenure: through pkg-config or find_package, installed or where it was built.

set(targets tenure_static tenure_shared)
if(TARGET tenure_malloc)
    list(APPEND targets tenure_malloc tenure_cli)
endif()
set(modules tenure)
if(TENURE_JS)
    list(APPEND targets tenure_js_static tenure_js_shared tnjs)
    list(APPEND modules tenure-js)
endif()

# pkg-config cannot ask which compiler will be used, so it assumes the one that built Tenure.
function(tenure_write_pc folder includedir libdir)
    # Not quoted, since pkg-config has already escaped any space in ${pcfiledir}.
    string(REGEX REPLACE "[ '\"#]" "\\\\\\0" includedir "${includedir}")
    string(REGEX REPLACE "[ '\"#]" "\\\\\\0" libdir "${libdir}")
    set(cflags "")
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        set(cflags -fno-ivopts)
    endif()
    foreach(module IN LISTS modules)
        configure_file(cmake/${module}.pc.in "${folder}/${module}.pc" @ONLY)
    endforeach()
endfunction()

tenure_write_pc(lib/pkgconfig "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/lib")

include(CMakePackageConfigHelpers)
set(package "${PROJECT_BINARY_DIR}/lib/cmake/tenure")
configure_file(cmake/tenure-config.cmake "${package}/tenure-config.cmake" COPYONLY)
write_basic_package_version_file("${package}/tenure-config-version.cmake" COMPATIBILITY SameMajorVersion)
export(TARGETS ${targets} NAMESPACE tenure:: FILE "${package}/tenure-targets.cmake")

if(TENURE_INSTALL)
    install(TARGETS ${targets} EXPORT tenure-targets INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY include/tenure TYPE INCLUDE)
    install(EXPORT tenure-targets NAMESPACE tenure:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tenure")
    install(FILES "${package}/tenure-config.cmake" "${package}/tenure-config-version.cmake"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tenure")

    # In a subproject, CMAKE_INSTALL_DOCDIR has the parent's name.
    set(docdir "${CMAKE_INSTALL_DATAROOTDIR}/doc/tenure")
    if(PROJECT_IS_TOP_LEVEL)
        set(docdir "${CMAKE_INSTALL_DOCDIR}")
    endif()
    install(FILES LICENSE README.md DESTINATION "${docdir}")
    install(DIRECTORY docs examples DESTINATION "${docdir}" PATTERN CMakeLists.txt EXCLUDE)

    # Relative to the file itself, so that the prefix can be chosen at install time.
    file(RELATIVE_PATH to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    tenure_write_pc(installed "\${pcfiledir}/../${to_includedir}" "\${pcfiledir}/..")
    foreach(module IN LISTS modules)
        install(FILES "${PROJECT_BINARY_DIR}/installed/${module}.pc"
                DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    endforeach()
endif()
