# A script: writes TEMPLATE to OUTPUT, with VERSION and with the OPTIONS of the file HELP.
#
# There, options are the indented lines. Each entry has its flags and their argument, and then a
# description, which may go on in lines that are indented further.

file(READ "${HELP}" help)
string(REGEX MATCH "(\n  -[^\n]*(\n   [^\n]*)*)+" OPTIONS "${help}")
if(NOT OPTIONS)
    message(FATAL_ERROR "${HELP} lists no options.")
endif()

function(rewrite pattern replacement)
    string(REGEX REPLACE "${pattern}" "${replacement}" OPTIONS "${OPTIONS}")
    set(OPTIONS "${OPTIONS}" PARENT_SCOPE)
endfunction()

# Until the text has been escaped, a tab stands for the backslash of an escape.
rewrite("  [(](TENURE_[A-Z_]+), default ([^)]*)[)]\n +([^\n]*)" " \\3\n.br\nSets \tfB\\1\tfR. Default: \\2.")
rewrite("\n  (-[^ \n,]+(, -[^ \n,]+)*( [A-Z]+| {[^}]*})?)[ \n]+" "\n.TP\n\tfB\\1\tfR\n")
rewrite("(\n.TP\n[^ \n]+(, [^ \n]+)*) ([A-Z{])" "\\1 \tfI\\3")
rewrite("[[]=([A-Z]+)[]]" "\tfR[=\tfI\\1\tfR]")
rewrite("`([^`]*)`" "\tfB\\1\tfR")
rewrite("\n +" " ")
string(REPLACE "\\" "\\e" OPTIONS "${OPTIONS}")
string(REPLACE "-" "\\-" OPTIONS "${OPTIONS}")
string(REPLACE "\t" "\\" OPTIONS "${OPTIONS}")
string(STRIP "${OPTIONS}" OPTIONS)

configure_file("${TEMPLATE}" "${OUTPUT}" @ONLY)
file(TOUCH "${OUTPUT}")
