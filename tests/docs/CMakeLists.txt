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
        set(command sh "${CMAKE_CURRENT_SOURCE_DIR}/run_page.sh" "${page}" "${CMAKE_C_COMPILER}"
                    "${CMAKE_CXX_COMPILER}" "$<TARGET_FILE:tenure_static>" ${flags})
        add_test(NAME docs.${name} COMMAND ${command})
        if(name MATCHES "^(gc|guide)")
            add_test(NAME docs.${name}.stress COMMAND ${command})
            add_test(NAME docs.${name}.slices COMMAND ${command})
            set_tests_properties(docs.${name}.slices PROPERTIES
                                 ENVIRONMENT "TENURE_GC_STRESS_SLICES=1;TENURE_GC_VERIFY=1")
            set_tests_properties(docs.${name}.stress
                                 PROPERTIES ENVIRONMENT "TENURE_GC_STRESS=1;TENURE_GC_VERIFY=1")
        endif()
    endif()
endforeach()

get_property(tests DIRECTORY PROPERTY TESTS)
set_tests_properties(${tests} PROPERTIES TIMEOUT 300)

# The guide starts from a program that frees nothing.
set_property(TEST docs.guide docs.guide.stress docs.guide.slices APPEND
             PROPERTY ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
