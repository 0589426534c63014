# Each whole program in the manual is compiled and run.

set(flags -O2 -Wall -Wextra -Werror "-I${PROJECT_SOURCE_DIR}/include" -pthread)
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -fno-ivopts)
endif()
if(TENURE_SANITIZE)
    list(APPEND flags -fsanitize=${TENURE_SANITIZE})
endif()

file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
    file(STRINGS "${page}" programs REGEX "^int main")
    if(programs)
        get_filename_component(name "${page}" NAME_WE)
        add_test(NAME docs.${name}
                 COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh" "${page}" "${CMAKE_C_COMPILER}"
                         "${CMAKE_CXX_COMPILER}" "$<TARGET_FILE:tenure_static>" ${flags})
        set_tests_properties(docs.${name} PROPERTIES TIMEOUT 300)
    endif()
endforeach()
