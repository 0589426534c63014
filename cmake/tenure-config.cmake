# For find_package(tenure). A component is the name of a target, such as js_static.

include("${CMAKE_CURRENT_LIST_DIR}/tenure-targets.cmake")

# Only tenure::js_static needs these, so a project that does not link it may lack them.
set(_tenure_missing "")
if(TARGET tenure::js_static)
    foreach(_tenure_name double-conversion utf8proc gmp)
        find_library(TENURE_${_tenure_name}_LIBRARY ${_tenure_name})
        mark_as_advanced(TENURE_${_tenure_name}_LIBRARY)
        if(NOT TENURE_${_tenure_name}_LIBRARY)
            string(APPEND _tenure_missing " lib${_tenure_name}-dev")
        elseif(NOT TARGET tenure::${_tenure_name})
            add_library(tenure::${_tenure_name} UNKNOWN IMPORTED)
            set_target_properties(tenure::${_tenure_name} PROPERTIES
                                  IMPORTED_LOCATION "${TENURE_${_tenure_name}_LIBRARY}")
        endif()
    endforeach()
endif()

foreach(_tenure_name IN LISTS tenure_FIND_COMPONENTS)
    set(tenure_${_tenure_name}_FOUND FALSE)
    if(NOT TARGET tenure::${_tenure_name})
        set(_tenure_fault "This build of Tenure has no tenure::${_tenure_name}.")
    elseif(_tenure_name STREQUAL "js_static" AND _tenure_missing)
        set(_tenure_fault "tenure::js_static needs these packages, as Debian names them:${_tenure_missing}.")
    else()
        set(tenure_${_tenure_name}_FOUND TRUE)
    endif()
    if(NOT tenure_${_tenure_name}_FOUND AND tenure_FIND_REQUIRED_${_tenure_name})
        set(tenure_FOUND FALSE)
        set(tenure_NOT_FOUND_MESSAGE "${_tenure_fault}")
    endif()
endforeach()

unset(_tenure_fault)
unset(_tenure_missing)
