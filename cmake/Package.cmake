# How other builds find Tenure: through pkg-config or find_package, installed or where it was built.

set(libraries tenure_static tenure_shared)
if(TARGET tenure_malloc)
    list(APPEND libraries tenure_malloc)
endif()

# pkg-config cannot ask which compiler will be used, so it assumes the one that built Tenure.
function(tenure_write_pc file includedir libdir)
    set(cflags "")
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        set(cflags -fno-ivopts)
    endif()
    configure_file(cmake/tenure.pc.in "${file}" @ONLY)
endfunction()

tenure_write_pc(lib/pkgconfig/tenure.pc "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/lib")
export(TARGETS ${libraries} NAMESPACE tenure:: FILE lib/cmake/tenure/tenure-config.cmake)

if(TENURE_INSTALL)
    install(TARGETS ${libraries} EXPORT tenure-config
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY include/tenure TYPE INCLUDE)
    install(EXPORT tenure-config NAMESPACE tenure:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tenure")

    # Relative to the file itself, so that the prefix can be chosen at install time.
    file(RELATIVE_PATH to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    tenure_write_pc(installed/tenure.pc "\${pcfiledir}/../${to_includedir}" "\${pcfiledir}/..")
    install(FILES "${PROJECT_BINARY_DIR}/installed/tenure.pc"
            DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endif()
