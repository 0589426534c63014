# The JavaScript engine. Each source is compiled once, and both libraries share its object.

# A CPU that has no assembler links that of x86-64, which then says that it is not supported.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    set(back_end aarch64)
else()
    set(back_end x86_64)
endif()
file(GLOB sources CONFIGURE_DEPENDS */*.c jit/*/*.c asm/${back_end}/*.c regexp/native/*.c text/*.cpp)

# For code that includes the engine's own headers. JavaScript rounds after every operation, so a
# multiplication and an addition may not be fused.
add_library(tenure_js_headers INTERFACE)
target_include_directories(tenure_js_headers INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(tenure_js_headers SYSTEM INTERFACE
                           "${GMP_INCLUDE_DIR}" "${DOUBLE_CONVERSION_INCLUDE_DIR}" "${UTF8PROC_INCLUDE_DIR}")
target_compile_definitions(tenure_js_headers INTERFACE _GNU_SOURCE)
target_compile_options(tenure_js_headers INTERFACE -fno-strict-aliasing -fno-math-errno -ffp-contract=off)
tenure_set_usage(tenure_js_headers)

add_library(tenure_js OBJECT ${sources})
target_link_libraries(tenure_js PRIVATE tenure_js_headers)
set_target_properties(tenure_js PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden
                      CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON
                      INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(tenure_js PRIVATE -fno-semantic-interposition -fno-lto ${TENURE_ALIGN_BRANCHES}
                       "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")

# gcc would merge the handlers' jumps into one, which predicts badly, and carry values from one
# handler to the next in registers that the loop needs.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    set_source_files_properties(interp/interpreter.c PROPERTIES COMPILE_OPTIONS
        "-fno-gcse;-fno-crossjumping;-fno-tree-slp-vectorize;-fcf-protection=none")
endif()

# An archive of one prelinked object, in which only what js.h declares stays visible.
set(object "${CMAKE_CURRENT_BINARY_DIR}/tenure_js.o")
add_custom_command(OUTPUT "${object}"
    COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib -Wl,--force-group-allocation -o "${object}"
            "$<TARGET_OBJECTS:tenure_js>"
    COMMAND "${CMAKE_OBJCOPY}" --wildcard "--keep-global-symbol=tn_js_*" "--keep-global-symbol=tn_impl_js_*"
            --localize-hidden "${object}"
    DEPENDS tenure_js "$<TARGET_OBJECTS:tenure_js>"
    COMMAND_EXPAND_LISTS VERBATIM)
add_library(tenure_js_static STATIC "${object}")
set_target_properties(tenure_js_static PROPERTIES LINKER_LANGUAGE C)

# Once installed, it takes the libraries that tenure-config.cmake finds on the user's machine.
target_link_libraries(tenure_js_static INTERFACE tenure_static
                      "$<BUILD_INTERFACE:${TENURE_JS_LIBRARIES}>"
                      "$<INSTALL_INTERFACE:tenure::double-conversion;tenure::utf8proc;tenure::gmp;m>"
                      "$<$<LINK_LANGUAGE:C>:stdc++>")

add_library(tenure_js_shared SHARED $<TARGET_OBJECTS:tenure_js>)
target_link_libraries(tenure_js_shared PUBLIC tenure_shared PRIVATE ${TENURE_JS_LIBRARIES})
target_link_options(tenure_js_shared PRIVATE ${TENURE_JS_LINK_OPTIONS})
if(NOT TENURE_SANITIZE)
    target_link_options(tenure_js_shared PRIVATE LINKER:-z,defs)
endif()
set_target_properties(tenure_js_shared PROPERTIES LINKER_LANGUAGE CXX INSTALL_RPATH "$ORIGIN")
tenure_set_version(tenure_js_shared)

foreach(kind static shared)
    set_target_properties(tenure_js_${kind} PROPERTIES OUTPUT_NAME tenure-js EXPORT_NAME js_${kind})
    add_library(tenure::js_${kind} ALIAS tenure_js_${kind})
    add_dependencies(tenure_products tenure_js_${kind})
endforeach()

# A prototype chain may lead through a proxy back to itself. Only running out of stack ends a walk
# along it, so a proxy must keep its frame while it defers to its target.
set_source_files_properties(builtins/proxy.c PROPERTIES COMPILE_OPTIONS -fno-optimize-sibling-calls)
