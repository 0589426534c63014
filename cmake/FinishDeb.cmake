# A script that CPack runs on the staged files, to make them as Debian has them.

set(stage "${CPACK_TEMPORARY_DIRECTORY}")
set(docdir "${stage}/usr/share/doc/tenure")

# Debian requires a changelog. SOURCE_DATE_EPOCH, if set, gives its date.
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${docdir}/changelog" "\
tenure (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Release ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_PACKAGE_CONTACT}  ${date}
")

file(GLOB_RECURSE pages "${stage}/*.1")
list(FILTER pages INCLUDE REGEX "/man1/[^/]*$")
execute_process(COMMAND gzip -9 --no-name "${docdir}/changelog" ${pages} COMMAND_ERROR_IS_FATAL ANY)

set(copyright "${docdir}/copyright")
file(RENAME "${docdir}/LICENSE" "${copyright}")

function(add_notice title text)
    file(APPEND "${copyright}" "\n==== ${title} ====\n\n${text}")
endfunction()

add_notice("GCC's runtime libraries" "\
Parts of them are linked in. They are copyright Free Software Foundation, Inc.,
under the GNU General Public License, version 3, with the GCC Runtime Library
Exception, version 3.1. See /usr/share/common-licenses/GPL-3.
")

if(CPACK_TENURE_JS)
    file(READ "${docdir}/docs/unicode-license.txt" text)
    add_notice("Tables made from the Unicode Character Database" "${text}")
endif()

foreach(package IN LISTS CPACK_TENURE_LINKED_PACKAGES)
    set(notice /usr/share/doc/${package}/copyright)
    if(NOT EXISTS ${notice})
        message(FATAL_ERROR "The package must carry ${notice}, which is missing. Install ${package}.")
    endif()
    file(READ ${notice} text)
    add_notice("Linked in from ${package}" "${text}")
endforeach()
