# Writes each program of a Markdown page to folder/lineN.c or .cpp, and a `text` or `error` block
# that follows it to the same name plus .text or .error.
#
# A program is a `c` or `cpp` block that has a main, or a `diff` block applied to the program before
# it. Lines of `@@` part a diff's hunks, and each hunk's old text must occur exactly once.

function apply_hunk(    at) {
    at = index(program, "\n" old)
    if (!at || index(substr(program, at + 1), "\n" old)) {
        printf "%s:%d: the program does not hold this exactly once:\n%s", FILENAME, NR, old
        exit 1
    }
    program = substr(program, 1, at) new substr(program, at + 1 + length(old))
    old = new = ""
}

function close_block(    owner) {
    owner = source
    source = ""
    if (kind == "diff") {
        apply_hunk()
    } else if (kind ~ /^(c|cpp)$/ && block ~ /\nint main/) {
        program = block
        language = kind
    } else {
        if (kind ~ /^(text|error)$/ && owner != "")
            printf "%s", substr(block, 2) > (owner "." kind)
        return
    }
    source = folder "/line" start "." language
    printf "%s", substr(program, 2) > source
}

/^```/ && start { close_block(); start = 0; next }
/^```/ { start = NR; kind = substr($0, 4); block = "\n"; next }
!start { if (/^#/) source = ""; next }
kind != "diff" { block = block $0 "\n"; next }
/^@@/ { apply_hunk(); next }
!/^\+/ { old = old substr($0, 2) "\n" }
!/^-/ { new = new substr($0, 2) "\n" }
