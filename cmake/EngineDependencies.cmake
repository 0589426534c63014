# What the JavaScript engine needs and libtenure does not. Sets TENURE_JS_LIBRARIES and
# TENURE_JS_LINK_OPTIONS, or stops and says what is missing.

set(missing "")

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
    unset(CMAKE_CXX_COMPILER CACHE)
    list(APPEND missing g++)
endif()

macro(tenure_find name package header library)
    find_path(${name}_INCLUDE_DIR ${header})
    find_library(${name}_LIBRARY ${library})
    if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
        list(APPEND missing ${package})
    endif()
endmacro()

# Every shared library adds to the time that a program takes to start, so these are archives, except
# for GMP, whose licence asks that users can replace it.
tenure_find(GMP libgmp-dev gmp.h gmp)
tenure_find(DOUBLE_CONVERSION libdouble-conversion-dev double-conversion/double-conversion.h
            libdouble-conversion.a)
tenure_find(UTF8PROC libutf8proc-dev utf8proc.h libutf8proc.a)

# The shell loads libedit only when its prompt starts.
find_path(EDIT_INCLUDE_DIR histedit.h)
if(NOT EDIT_INCLUDE_DIR)
    list(APPEND missing libedit-dev)
endif()

if(missing)
    list(JOIN missing ", " missing)
    message(FATAL_ERROR "The JavaScript engine needs these packages, as Debian names them: ${missing}. "
                        "Install them, or build without the engine: -DTENURE_JS=OFF.")
endif()

enable_language(CXX)

set(TENURE_JS_LIBRARIES "${DOUBLE_CONVERSION_LIBRARY}" "${UTF8PROC_LIBRARY}" "${GMP_LIBRARY}" m)

# Loading the shared libstdc++, of which double-conversion uses little, would double start-up.
set(TENURE_JS_LINK_OPTIONS LINKER:--gc-sections,--as-needed,-z,now,-z,relro)
if(NOT TENURE_SANITIZE)
    list(APPEND TENURE_JS_LINK_OPTIONS -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
