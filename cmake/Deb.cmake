# The Debian package, which scripts/package.sh has CPack build from the install rules.

set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)

# The format wants an address, and the project has none.
set(CPACK_PACKAGE_CONTACT "Tenure <tenure@packages.invalid>")

set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "memory system for language runtimes")
set(CPACK_PACKAGE_DESCRIPTION "\
Zones, a drop-in malloc and a generational collector on one pool of pages.
This package has the libraries, their headers, and the tenure command, which
runs any program on the drop-in.")

set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")

# Debian runs ldconfig by a trigger. The idle scripts keep CPack from writing its own, which call it.
set(control "${PROJECT_BINARY_DIR}/deb")
file(WRITE "${control}/triggers" "activate-noawait ldconfig\n")
file(WRITE "${control}/postinst" "#!/bin/sh\nset -e\n")
file(WRITE "${control}/postrm" "#!/bin/sh\nset -e\n")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA "${control}/triggers" "${control}/postinst" "${control}/postrm")

# The packages whose archives are linked in, and so whose notices must go along.
set(CPACK_TENURE_LINKED_PACKAGES "")
if(TENURE_REPORT AND JANSSON_LIBRARY)
    list(APPEND CPACK_TENURE_LINKED_PACKAGES libjansson-dev)
endif()

if(TENURE_JS)
    string(APPEND CPACK_PACKAGE_DESCRIPTION "\n\nIt also has a JavaScript engine to embed, and its shell, tnjs.")
    list(APPEND CPACK_TENURE_LINKED_PACKAGES libdouble-conversion-dev libutf8proc-dev)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libedit2, tzdata")
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libdouble-conversion-dev, libgmp-dev, libutf8proc-dev")
endif()

set(CPACK_TENURE_JS ${TENURE_JS})
set(CPACK_PRE_BUILD_SCRIPTS "${PROJECT_SOURCE_DIR}/cmake/FinishDeb.cmake")

# For Makefiles, CPack would first build every target, the tests too.
set(CPACK_CMAKE_GENERATOR Ninja)

# Naming the one component keeps CPack off install_manifest.txt, which records the user's own
# installation and may belong to root.
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};Unspecified;/")

# CPack's own source package would take untracked files too.
set(CPACK_SOURCE_OUTPUT_CONFIG_FILE "${control}/unused.cmake")
include(CPack)
