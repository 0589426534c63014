# Writes a history for `git fast-import`: many small edits to many files, which gives `git gc` long
# chains of deltas to find.
BEGIN {
    srand(1)
    for (commit = 1; commit <= 3000; commit++) {
        print "commit refs/heads/main"
        print "committer Test <test@example.invalid> " (1000000000 + commit) " +0000"
        print "data <<END\nEdit " commit "\nEND"
        for (edit = 0; edit < 3; edit++) {
            # Three different files, or the first version of one would be unreachable.
            file = int(rand() * 70) * 3 + edit
            for (line = 0; line < 10; line++)
                text[file] = text[file] "line " commit " " rand() " " rand() "\n"
            print "M 100644 inline folder" (file % 10) "/file" file
            print "data <<END\n" text[file] "END"
        }
    }
}
