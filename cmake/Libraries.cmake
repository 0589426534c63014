# The libraries. Each source is compiled once, and all of them share its object.

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
file(GLOB preload_sources CONFIGURE_DEPENDS src/preload/*.c)
list(REMOVE_ITEM core_sources ${preload_sources})

# For code that includes headers from src/.
add_library(tenure_source_headers INTERFACE)
target_include_directories(tenure_source_headers INTERFACE include src)
target_compile_definitions(tenure_source_headers INTERFACE _GNU_SOURCE)
target_compile_options(tenure_source_headers INTERFACE -fno-strict-aliasing)

# -fno-lto, since objcopy and the aliases in assembly need machine code.
function(tenure_add_objects name)
    add_library(${name} OBJECT ${ARGN})
    target_link_libraries(${name} PRIVATE tenure_source_headers)
    set_target_properties(${name} PROPERTIES POSITION_INDEPENDENT_CODE ON
                          C_VISIBILITY_PRESET hidden INTERPROCEDURAL_OPTIMIZATION OFF)
    target_compile_options(${name} PRIVATE -ftls-model=initial-exec -fno-semantic-interposition
                           -fdata-sections -fno-plt -fno-stack-protector -fno-lto
                           ${TENURE_ALIGN_BRANCHES})
endfunction()

# gcc's induction variables can leave a loop holding only a pointer outside the object that it
# walks, which the collector would not see.
function(tenure_set_usage name)
    target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")
    target_compile_options(${name} INTERFACE
        "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-fno-ivopts>")
    if(TENURE_SANITIZE)
        target_link_options(${name} INTERFACE -fsanitize=${TENURE_SANITIZE})
    endif()
endfunction()

# An archive of one prelinked object, so that whoever uses any of it also gets the constructor that
# reads the environment. It has the compiler's unwinder inside. Further arguments go to objcopy.
function(tenure_add_archive name)
    set(object "${PROJECT_BINARY_DIR}/${name}.o")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${CMAKE_C_COMPILER}" -r -nostdlib -o "${object}" "$<TARGET_OBJECTS:tenure_core>"
                -lgcc_eh
        COMMAND "${CMAKE_OBJCOPY}" ${ARGN} "${object}"
        DEPENDS tenure_core "$<TARGET_OBJECTS:tenure_core>"
        COMMAND_EXPAND_LISTS VERBATIM)
    add_library(${name} STATIC "${object}")
    set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
    tenure_set_usage(${name})
endfunction()

# The SONAME has the major version. docs/install.md says which changes need a new one.
function(tenure_set_version name)
    set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# nodelete: threads run Tenure's destructors after a dlclose. There is no -Bsymbolic, because the
# drop-in must interpose libtenure.so's symbols for the two to share one pool.
function(tenure_add_shared name)
    add_library(${name} SHARED $<TARGET_OBJECTS:tenure_core> ${ARGN})
    target_link_options(${name} PRIVATE -static-libgcc LINKER:-z,nodelete,-z,now,-z,relro,--as-needed)
    if(NOT TENURE_SANITIZE)
        target_link_options(${name} PRIVATE LINKER:-z,defs)
    endif()
    tenure_set_version(${name})
    tenure_set_usage(${name})
endfunction()

tenure_add_objects(tenure_core ${core_sources})

tenure_add_archive(tenure_static --localize-hidden)
tenure_add_shared(tenure_shared)
foreach(kind static shared)
    set_target_properties(tenure_${kind} PROPERTIES OUTPUT_NAME tenure EXPORT_NAME ${kind})
    add_library(tenure::${kind} ALIAS tenure_${kind})
endforeach()

# For tests: the internal names stay linkable.
tenure_add_archive(tenure_internal)
target_link_libraries(tenure_internal INTERFACE tenure_source_headers)
set_target_properties(tenure_internal PROPERTIES EXCLUDE_FROM_ALL ON
                      ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")

# What `make` builds.
add_custom_target(tenure_products)
add_dependencies(tenure_products tenure_static tenure_shared)

# A sanitizer brings its own malloc.
if(NOT TENURE_SANITIZE)
    # bad_alloc unwinds through operator new, and no call here may be rewritten into another.
    tenure_add_objects(tenure_preload ${preload_sources})
    target_compile_options(tenure_preload PRIVATE -fexceptions -fno-builtin)

    tenure_add_shared(tenure_malloc $<TARGET_OBJECTS:tenure_preload>)
    # Two mappings in place of four, and the small variables on one page: every program that it is
    # preloaded into starts sooner.
    target_link_options(tenure_malloc PRIVATE
                        LINKER:-z,initfirst,-z,noseparate-code,--sort-section=alignment)
    set_target_properties(tenure_malloc PROPERTIES OUTPUT_NAME tenure-malloc EXPORT_NAME malloc)
    add_library(tenure::malloc ALIAS tenure_malloc)
    add_dependencies(tenure_products tenure_malloc)
endif()
