# Usage: cmake -DOUTPUT=FILE.c -P embed.cmake
#
# Puts into page/page.html the style and the scripts that it names, and writes it as two C strings:
# what comes before the trace's data, and what comes after.

cmake_minimum_required(VERSION 3.21)

set(folder "${CMAKE_CURRENT_LIST_DIR}/page")
file(READ "${folder}/page.html" page)

file(GLOB parts RELATIVE "${folder}" "${folder}/*.css" "${folder}/*.js")
foreach(part IN LISTS parts)
    file(READ "${folder}/${part}" text)
    string(REPLACE "<link rel=\"stylesheet\" href=\"${part}\">" "<style>\n${text}</style>" page "${page}")
    string(REPLACE "<script src=\"${part}\">" "<script>\n${text}" page "${page}")
endforeach()

string(REGEX MATCH "^(.*)@TRACE@(.*)$" page "${page}")
string(HEX "${CMAKE_MATCH_1}" head)
string(HEX "${CMAKE_MATCH_2}" tail)

file(WRITE "${OUTPUT}" "")
foreach(half head tail)
    string(REGEX REPLACE ".." "\\\\x\\0" bytes "${${half}}")
    file(APPEND "${OUTPUT}" "const char report_page_${half}[] = \"${bytes}\";\n")
endforeach()
