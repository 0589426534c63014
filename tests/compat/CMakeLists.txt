# What programs that were written or compiled for 1.0 rely on. scripts/check/compat.py checks recorded/.

# These have one thread, so ThreadSanitizer has no race to find.
if(TENURE_SANITIZE STREQUAL "thread")
    return()
endif()

tenure_add_test(compat sized tenure::shared)
tenure_add_test(compat inline tenure::shared)
if(TENURE_JS)
    target_compile_definitions(compat_sized_test PRIVATE HAS_ENGINE)
    target_link_libraries(compat_sized_test PRIVATE tenure::js_shared)
endif()

# The programs are frozen: a change that needs one edited needs a new major version. Each must print
# the text beside it.
file(GLOB programs CONFIGURE_DEPENDS programs/*.c programs/*.cpp)
foreach(program IN LISTS programs)
    get_filename_component(name "${program}" NAME_WE)
    set(library tenure::shared)
    if(name MATCHES "^js_")
        set(library tenure::js_shared)
    endif()
    if(NOT TARGET ${library})
        continue()
    endif()
    add_executable(compat_${name} "${program}")
    target_link_libraries(compat_${name} PRIVATE ${library})
    add_test(NAME compat.${name}
             COMMAND bash -o pipefail -c [["$@" | diff "$0" -]] "${CMAKE_CURRENT_SOURCE_DIR}/programs/${name}.txt"
                     ${CMAKE_CROSSCOMPILING_EMULATOR} "$<TARGET_FILE:compat_${name}>")
    set_tests_properties(compat.${name} PROPERTIES TIMEOUT 300)
endforeach()
