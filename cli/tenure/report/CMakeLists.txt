# Makes tenure_report, which the tenure command links.

if(TENURE_REPORT)
    # An archive, so that `tenure run` has no further library to load.
    find_path(JANSSON_INCLUDE_DIR jansson.h)
    find_library(JANSSON_LIBRARY libjansson.a)
endif()

add_library(tenure_report STATIC)
set_target_properties(tenure_report PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(tenure_report PRIVATE tenure_parts tenure_source_headers)

if(NOT TENURE_REPORT OR NOT JANSSON_INCLUDE_DIR OR NOT JANSSON_LIBRARY)
    if(TENURE_REPORT)
        message(STATUS "`tenure report` is left out: no libjansson.a, which Debian has in libjansson-dev.")
    endif()
    target_sources(tenure_report PRIVATE absent.c)
    return()
endif()

file(GLOB page_sources CONFIGURE_DEPENDS page/*)
set(page "${CMAKE_CURRENT_BINARY_DIR}/page.c")
add_custom_command(OUTPUT "${page}" DEPENDS embed.cmake ${page_sources} VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DOUTPUT=${page}" -P "${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake")

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/absent\\.c$")
target_sources(tenure_report PRIVATE ${sources} "${page}")
target_include_directories(tenure_report SYSTEM PRIVATE "${JANSSON_INCLUDE_DIR}")
target_link_libraries(tenure_report PRIVATE "${JANSSON_LIBRARY}")
