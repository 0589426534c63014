# A user's program under each outside checker, against a library that was built for neither.
if(TENURE_SANITIZE)
    return()
endif()

function(tenure_add_subject name sources library)
    add_executable(checkers_${name} ${sources})
    target_link_libraries(checkers_${name} PRIVATE tenure_test_support ${library})
    target_compile_options(checkers_${name} PRIVATE ${ARGN})
    target_link_options(checkers_${name} PRIVATE ${ARGN})
    add_dependencies(checkers_reports_test checkers_${name})
    string(TOUPPER ${name} macro)
    target_compile_definitions(checkers_reports_test PRIVATE
                               ${macro}="$<TARGET_FILE:checkers_${name}>")
endfunction()

tenure_add_test(checkers reports)
tenure_add_subject(asan_static subject.c tenure::static -fsanitize=address)
tenure_add_subject(asan_shared subject.c tenure::shared -fsanitize=address -DTN_DEBUG)
tenure_add_subject(plain subject.c tenure::static)
tenure_add_subject(collected "collected.c;../gc/fixture.c" tenure::static)

# Valgrind 3.19 gives up on clang's DWARF 5.
foreach(name plain collected)
    target_link_options(checkers_${name} PRIVATE LINKER:--strip-debug)
endforeach()
