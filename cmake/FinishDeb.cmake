# A script that CPack runs on the staged files, to make them as Debian has them.

set(stage "${CPACK_TEMPORARY_DIRECTORY}")

file(GLOB_RECURSE pages "${stage}/*.1")
list(FILTER pages INCLUDE REGEX "/man1/[^/]*$")
foreach(page IN LISTS pages)
    execute_process(COMMAND gzip -9 --no-name "${page}" COMMAND_ERROR_IS_FATAL ANY)
endforeach()

set(copyright "${stage}/usr/share/doc/tenure/copyright")
file(RENAME "${stage}/usr/share/doc/tenure/LICENSE" "${copyright}")

function(add_notice title text)
    file(APPEND "${copyright}" "\n==== ${title} ====\n\n${text}")
endfunction()

add_notice("GCC's runtime libraries" "\
Parts of them are linked in. They are copyright Free Software Foundation, Inc.,
under the GNU General Public License, version 3, with the GCC Runtime Library
Exception, version 3.1. See /usr/share/common-licenses/GPL-3.
")

if(CPACK_TENURE_JS)
    add_notice("The Unicode Character Database" "\
The JavaScript engine has tables that were made from it. It is copyright
Unicode, Inc., under the Unicode License v3: https://www.unicode.org/license.txt
")
endif()

foreach(package IN LISTS CPACK_TENURE_LINKED_PACKAGES)
    set(notice /usr/share/doc/${package}/copyright)
    if(NOT EXISTS ${notice})
        message(FATAL_ERROR "The package must carry ${notice}, which is missing. Install ${package}.")
    endif()
    file(READ ${notice} text)
    add_notice("Linked in from ${package}" "${text}")
endforeach()
