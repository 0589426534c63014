/* `tenure run` finds the program and the drop-in, and then gets out of the way. */
#include <signal.h>

#include "shell.h"
#include "support/test.h"

static void runs_the_program_and_its_children_on_tenure(void **state)
{
    (void)state;
    assert_shell("dynamic-probe", 0, "libc\n", NULL);
    assert_shell("tenure run dynamic-probe", 0, "tenure\n", NULL);
    assert_shell("tenure run -- bin/dynamic-probe", 0, "tenure\n", NULL);
    assert_shell("bin/tenure run sh -c 'cd / && dynamic-probe'", 0, "tenure\n", NULL);
    assert_shell("tenure run tenure run dynamic-probe", 0, "tenure\n", NULL);
}

static void passes_arguments_and_input_untouched(void **state)
{
    (void)state;
    assert_shell("tenure run printf '[%s]' --stats '' 'a  b' '$HOME' -- --help", 0,
                 "[--stats][][a  b][$HOME][--][--help]", NULL);
    assert_shell("echo 'echo $0' | tenure run sh", 0, "sh\n", NULL);
    assert_shell("cp bin/dynamic-probe bin/--odd && tenure run -- --odd", 0, "tenure\n", NULL);
}

static void passes_status_and_signals_through(void **state)
{
    (void)state;
    assert_shell("tenure run sh -c 'exit 42'", 42, "", NULL);
    assert_shell("exec tenure run sh -c 'kill -TERM $$'", -SIGTERM, "", NULL);
    assert_shell("exec tenure run sh -c \"trap 'exit 7' USR1; kill -USR1 $$; exit 1\"", 7, "",
                 NULL);
}

static void says_what_is_not_found(void **state)
{
    (void)state;
    assert_shell("tenure run absent", 127, "", "cannot run 'absent': not found on PATH");
    assert_shell("tenure run ./absent", 127, "", "cannot run './absent': No such file");
    assert_shell("tenure run ''", 127, "", "cannot run ''");
    assert_shell("tenure run 'two\nlines'", 127, "", "'two?lines'");
    assert_shell("tenure run $(printf %09000d 0)", 127, "", "not found on PATH");
    assert_shell("tenure run /$(printf %09000d 0)", 126, "", "File name too long");
}

static void says_what_cannot_be_run(void **state)
{
    (void)state;
    assert_shell("touch bin/data && tenure run data", 126, "", "'data': Permission denied");
    assert_shell("tenure run ./lib", 126, "", "Is a directory");
    assert_shell("mkfifo -m 755 pipe && tenure run ./pipe", 126, "", "Permission denied");
    assert_shell("printf 'MZ\\0\\0' >alien && chmod +x alien && tenure run ./alien", 126, "",
                 "Exec format error");
    assert_shell("echo '#!/absent/sh' >orphan && chmod +x orphan && tenure run ./orphan", 126, "",
                 "its interpreter '/absent/sh': No such file");
    assert_shell("printf '#!/bin/sh\\r\\n' >dos && chmod +x dos && tenure run ./dos", 126, "",
                 "the #! line ends in a carriage return");
    assert_shell("echo '#!./loop' >loop && chmod +x loop && tenure run ./loop", 126, "",
                 "Too many levels");
}

static void refuses_a_truncated_program(void **state)
{
    (void)state;
    static const int lengths[] = {4, 20, 63, 64, 100, 200};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        char command[128];
        snprintf(command, sizeof command,
                 "head -c %d bin/dynamic-probe >cut && chmod +x cut && tenure run ./cut",
                 lengths[i]);
        assert_shell(command, 126, "", "cannot run './cut': ");
    }
}

static void searches_path_as_a_shell_does(void **state)
{
    (void)state;
    assert_shell("mkdir -p a/dynamic-probe b && touch b/dynamic-probe &&"
                 "PATH=a:b:absent:$PATH tenure run dynamic-probe",
                 0, "tenure\n", NULL);
    assert_shell("cd bin && PATH=absent: ./tenure run dynamic-probe", 0, "tenure\n", NULL);
    assert_shell("cd bin && PATH=absent ./tenure run dynamic-probe", 127, "", "not found");
    assert_shell("env -i bin/tenure run echo found", 0, "found\n", NULL);
    assert_shell("echo dynamic-probe >plain && chmod +x plain && tenure run ./plain", 0, "tenure\n",
                 NULL);
}

static void goes_ahead_of_other_preloads(void **state)
{
    (void)state;
    assert_shell("LD_PRELOAD=libm.so.6 tenure run printenv LD_PRELOAD | sed \"s|$(pwd -P)||\"", 0,
                 "/lib/libtenure-malloc.so.1:libm.so.6\n", NULL);
    assert_shell("tenure run printenv LD_LIBRARY_PATH", 1, "", NULL);
}

static void finds_the_drop_in_beside_the_real_command(void **state)
{
    (void)state;
    assert_shell("mkdir -p x/y && ln -s ../../bin/tenure x/y/link && x/y/link run dynamic-probe", 0,
                 "tenure\n", NULL);
    assert_shell("cp bin/tenure x/y/copy && x/y/copy run dynamic-probe", 125, "",
                 "cannot read libtenure-malloc.so.1 in '");
}

#define MOVED_TO(folder) \
    "mkdir '" folder "' && cp -r bin lib '" folder "' && '" folder "/bin/tenure'"

static void copes_with_separators_in_its_own_path(void **state)
{
    (void)state;
    assert_shell(MOVED_TO("my tools") " run sh -c 'cd / && dynamic-probe'", 0, "tenure\n", NULL);
    assert_shell("LD_LIBRARY_PATH= my\\ tools/bin/tenure run printenv LD_LIBRARY_PATH |"
                 "sed \"s|$(pwd -P)||\"",
                 0, "/my tools/lib\n", NULL);
    assert_shell(MOVED_TO("a;b") " run dynamic-probe", 0, "tenure\n", NULL);
    assert_shell(MOVED_TO("a:b") " run dynamic-probe", 125, "", "a path with a colon");
    assert_shell(MOVED_TO("a; b") " run dynamic-probe", 125, "", "both a space and a semicolon");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_the_program_and_its_children_on_tenure),
        cmocka_unit_test(passes_arguments_and_input_untouched),
        cmocka_unit_test(passes_status_and_signals_through),
        cmocka_unit_test(says_what_is_not_found),
        cmocka_unit_test(says_what_cannot_be_run),
        cmocka_unit_test(refuses_a_truncated_program),
        cmocka_unit_test(searches_path_as_a_shell_does),
        cmocka_unit_test(goes_ahead_of_other_preloads),
        cmocka_unit_test(finds_the_drop_in_beside_the_real_command),
        cmocka_unit_test(copes_with_separators_in_its_own_path),
    };
    return cmocka_run_group_tests(tests, shell_set_up, shell_tear_down);
}
