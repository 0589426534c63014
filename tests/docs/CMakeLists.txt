# Each whole program in the manual is compiled and run.

set(flags -O2 -Wall -Wextra -Werror "-I${PROJECT_SOURCE_DIR}/include" -pthread)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -fno-ivopts)
endif()
if(TENURE_SANITIZE)
    list(APPEND flags -fsanitize=${TENURE_SANITIZE})
endif()

set(engine none)
if(TENURE_JS)
    set(engine "$<TARGET_FILE:tenure_js_static>")
endif()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
    file(STRINGS "${page}" programs REGEX "^int main")
    file(STRINGS "${page}" threads REGEX "pthread_create|std::thread")
    if(NOT programs OR (TENURE_SANITIZE STREQUAL "thread" AND NOT threads))
        continue()
    endif()
    get_filename_component(name "${page}" NAME_WE)
    set(modes plain)
    if(name MATCHES "^(gc|guide|embedding)")
        set(modes "plain slices stress")
    endif()
    if(TENURE_SANITIZE STREQUAL "thread")
        string(REPLACE " stress" "" modes "${modes}")
    endif()
    add_test(NAME docs.${name}
             COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh" "${page}" "${modes}" "${CMAKE_C_COMPILER}"
                     "${CMAKE_CXX_COMPILER}" "$<TARGET_FILE:tenure_static>" "${engine}" ${flags})
    set_tests_properties(docs.${name} PROPERTIES TIMEOUT 300)

    # The guide starts from a program that frees nothing.
    if(name STREQUAL "guide")
        set_tests_properties(docs.${name} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
    endif()
endforeach()
