/* The flags, the help and the manual all follow the option table. */
#include <string.h>
#include <tenure/pool.h>

#include "base/options.h"
#include "shell.h"
#include "support/test.h"

static void assert_flag_sets(const tn_option_spec *spec, const char *before, const char *after,
                             const char *output)
{
    char command[256];
    snprintf(command, sizeof command, "%s=3 tenure run %s%s%s printenv %s 2>/dev/null",
             spec->variable, before, spec->flag, after, spec->variable);
    assert_shell(command, 0, output, NULL);
}

static void each_flag_overrides_its_variable(void **state)
{
    (void)state;
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        if (spec->form == TN_FORM_TEXT) {
            assert_flag_sets(spec, "--", " /dev/null", "/dev/null\n");
        } else if (spec->form == TN_FORM_SIGNAL) {
            assert_flag_sets(spec, "--", " SIGUSR2", "SIGUSR2\n");
        } else if (spec->form == TN_FORM_SWITCH || spec->form == TN_FORM_SWITCH_OR_TEXT) {
            assert_flag_sets(spec, "--", "", "1\n");
            assert_flag_sets(spec, "--no-", "", "0\n");
            assert_flag_sets(spec, "--", "=off", "off\n");
        } else if (spec->form == TN_FORM_CHOICE) {
            assert_flag_sets(spec, "--", " off", "off\n");
        } else if (spec->form == TN_FORM_SIZE) {
            assert_flag_sets(spec, "--", "='512 MiB'", "512 MiB\n");
        } else {
            assert_flag_sets(spec, "--", " 120", "120\n");
            assert_flag_sets(spec, "--", "=120 --", "120\n");
        }
    }
}

static void the_last_flag_wins_and_other_variables_stay(void **state)
{
    (void)state;
    assert_shell("TENURE_GC_STRESS=5 tenure run --stats --no-stats env | grep ^TENURE_ | sort", 0,
                 "TENURE_GC_STRESS=5\nTENURE_STATS=0\n", NULL);
}

static void stats_reports_on_the_program_alone(void **state)
{
    (void)state;
    assert_shell("tenure run --stats dynamic-probe 2>&1 | grep -o 'memory of [^ ]*'", 0,
                 "memory of dynamic-probe\n", NULL);
    assert_shell("TENURE_STATS=1 tenure --version", 0, "tenure " TN_VERSION "\n", NULL);
}

static void bad_usage_is_named_and_runs_nothing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"tenure", "no command"},
        {"tenure walk echo", "unknown command 'walk'"},
        {"tenure run", "no program"},
        {"tenure run --stats --", "no program"},
        {"tenure run --stat echo", "unknown option '--stat'"},
        {"tenure run --statsx echo", "unknown option '--statsx'"},
        {"tenure run -s echo", "unknown option '-s'"},
        {"tenure run --no-gc-stress echo", "unknown option '--no-gc-stress'"},
        {"tenure run --no-stats=1 echo", "--no-stats takes no value"},
        {"tenure run --stats=maybe echo", "--stats needs 1 or 0, not 'maybe'"},
        {"tenure run --gc-stress", "--gc-stress needs a value"},
        {"tenure run --trace --stats echo", "--trace needs a value before '--stats'"},
        {"tenure run --heap-profile -- echo", "--heap-profile needs a value before '--'"},
        {"tenure run --gc-stress echo", "--gc-stress needs a whole number, not 'echo'"},
        {"tenure run --gc-stress= echo", "needs a whole number, not ''"},
        {"tenure run --gc-stress -1 echo", "needs a whole number, not '-1'"},
        {"tenure run --gc-stress=18446744073709551616 echo", "needs a number below 2^64"},
        {"tenure --help >&-", "cannot write to standard output"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_shell(cases[i][0], 125, "", cases[i][1]);
}

static void help_lists_every_option(void **state)
{
    (void)state;
    shell_result help = shell_run("tenure --help");
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        assert_non_null(strstr(help.output, tn_option_specs[option].flag));
        assert_non_null(strstr(help.output, tn_option_specs[option].variable));
        assert_non_null(strstr(help.output, tn_option_specs[option].help));
    }
    assert_shell("tenure -h", 0, help.output, NULL);
    assert_shell("tenure run --help", 0, help.output, NULL);
}

static void the_manual_has_exactly_the_option_table(void **state)
{
    (void)state;
    char table[8192];
    FILE *stream = fmemopen(table, sizeof table, "w");
    assert_non_null(stream);
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        static const char *const arguments[] = {[TN_FORM_SWITCH] = "",
                                                [TN_FORM_COUNT] = " N",
                                                [TN_FORM_SIZE] = " SIZE",
                                                [TN_FORM_SIGNAL] = " SIGNAL"};
        if (spec->form == TN_FORM_CHOICE)
            fprintf(stream, "| `--%s {%s}` |", spec->flag, spec->choices);
        else if (*spec->noun)
            fprintf(stream, spec->form == TN_FORM_TEXT ? "| `--%s %s` |" : "| `--%s[=%s]` |",
                    spec->flag, spec->noun);
        else
            fprintf(stream, "| `--%s%s` |", spec->flag, arguments[spec->form]);
        fprintf(stream, " `%s` | %s | %s |\n", spec->variable,
                *spec->initial ? spec->initial : "none", spec->help);
    }
    assert_int_equal(fclose(stream), 0);
    assert_int_equal(setenv("manual", MANUAL_PATH, 1), 0);
    assert_shell("grep '^| `--' \"$manual\"", 0, table, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flag_overrides_its_variable),
        cmocka_unit_test(the_last_flag_wins_and_other_variables_stay),
        cmocka_unit_test(stats_reports_on_the_program_alone),
        cmocka_unit_test(bad_usage_is_named_and_runs_nothing),
        cmocka_unit_test(help_lists_every_option),
        cmocka_unit_test(the_manual_has_exactly_the_option_table),
    };
    return cmocka_run_group_tests(tests, shell_set_up, shell_tear_down);
}
