# How other builds find Tenure: through pkg-config or find_package, installed or where it was built.

set(libraries tenure_static tenure_shared)
if(TARGET tenure_malloc)
    list(APPEND libraries tenure_malloc)
endif()
set(modules tenure)
if(TENURE_JS)
    list(APPEND libraries tenure_js_static tenure_js_shared)
    list(APPEND modules tenure-js)
endif()

# pkg-config cannot ask which compiler will be used, so it assumes the one that built Tenure.
function(tenure_write_pc folder includedir libdir)
    set(cflags "")
    if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
        set(cflags -fno-ivopts)
    endif()
    foreach(module IN LISTS modules)
        configure_file(cmake/${module}.pc.in "${folder}/${module}.pc" @ONLY)
    endforeach()
endfunction()

tenure_write_pc(lib/pkgconfig "${PROJECT_SOURCE_DIR}/include" "${PROJECT_BINARY_DIR}/lib")
export(TARGETS ${libraries} NAMESPACE tenure:: FILE lib/cmake/tenure/tenure-config.cmake)

if(TENURE_INSTALL)
    install(TARGETS ${libraries} EXPORT tenure-config
            INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(DIRECTORY include/tenure TYPE INCLUDE)
    install(EXPORT tenure-config NAMESPACE tenure:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tenure")

    # Relative to the file itself, so that the prefix can be chosen at install time.
    file(RELATIVE_PATH to_includedir "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
    tenure_write_pc(installed "\${pcfiledir}/../${to_includedir}" "\${pcfiledir}/..")
    foreach(module IN LISTS modules)
        install(FILES "${PROJECT_BINARY_DIR}/installed/${module}.pc"
                DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
    endforeach()
endif()
