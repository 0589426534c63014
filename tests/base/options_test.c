#include "base/options.h"

#include <signal.h>
#include <string.h>
#include <tenure/base.h>

#include "support/child.h"
#include "support/test.h"

static size_t parsed(tn_option option, const char *text)
{
    size_t value = 99;
    assert_null(tn_option_parse(option, text, &value));
    return value;
}

static void assert_rejected(tn_option option, const char *text)
{
    size_t value = 99;
    assert_non_null(tn_option_parse(option, text, &value));
    assert_int_equal(value, 99);
}

static void test_switches_as_people_type_them(void **state)
{
    (void)state;
    const char *on[] = {"1", "on", "Yes", "TRUE", " 1 ", "1\r"};
    const char *off[] = {"0", "OFF", "no", "false\n"};
    const char *bad[] = {"", "2", "o", "yess", "1 0"};
    for (size_t i = 0; i < COUNT_OF(on); i++)
        assert_int_equal(parsed(TN_OPTION_STATS, on[i]), 1);
    for (size_t i = 0; i < COUNT_OF(off); i++)
        assert_int_equal(parsed(TN_OPTION_STATS, off[i]), 0);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_rejected(TN_OPTION_STATS, bad[i]);
}

static void test_counts(void **state)
{
    (void)state;
    assert_int_equal(parsed(TN_OPTION_GC_STRESS, " 010\r\n"), 10);
    assert_int_equal(parsed(TN_OPTION_GC_STRESS, "18446744073709551615"), SIZE_MAX);
    const char *bad[] = {"", "-1", "1.5", "1,000", "1 0", "0x10", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_rejected(TN_OPTION_GC_STRESS, bad[i]);
}

static void test_sizes_as_people_type_them(void **state)
{
    (void)state;
    const char *same[] = {"512M",    "512m",      "512 MiB",         "512MB",  "512mb",
                          "512Mi",   "0.5G",      ".5 gib",          "0.500G", " 512M\r\n",
                          "524288k", "536870912", "536870912 bytes", "0512M"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(parsed(TN_OPTION_LIMIT, same[i]), 512 * MIB);
    assert_int_equal(parsed(TN_OPTION_LIMIT, "1.25T"), 1280 * GIB);
    assert_int_equal(parsed(TN_OPTION_QUARANTINE, "0.1K"), 102);
    assert_int_equal(parsed(TN_OPTION_QUARANTINE, "16777215.99999999999999999999T"), SIZE_MAX);
    const char *bad[] = {"",
                         "M",
                         ".",
                         "-1M",
                         "1,5G",
                         "1 000",
                         "1.5",
                         "1.5B",
                         "1e9",
                         "0x10",
                         "5X",
                         "5MM",
                         "5 megs",
                         "1.2.3G",
                         "1G 2M",
                         "16777216T",
                         "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_rejected(TN_OPTION_QUARANTINE, bad[i]);
}

static void test_sizes_have_their_least(void **state)
{
    (void)state;
    size_t value;
    assert_string_equal(tn_option_parse(TN_OPTION_LIMIT, "512", &value), "at least 1M");
    assert_string_equal(tn_option_parse(TN_OPTION_CAGE_SIZE, "0", &value), "at least 16M");
    assert_rejected(TN_OPTION_LIMIT, "0.0001K"); /* rounding must not lift the limit */
    assert_int_equal(parsed(TN_OPTION_LIMIT, "1M"), MIB);
    assert_int_equal(parsed(TN_OPTION_LIMIT, "0"), 0);
    assert_int_equal(parsed(TN_OPTION_LIMIT, "0.0G"), 0);
}

static void test_choices(void **state)
{
    (void)state;
    assert_int_equal(parsed(TN_OPTION_DEBUG_HEAP, " Guard\n"), TN_DEBUG_HEAP_GUARD);
    assert_int_equal(parsed(TN_OPTION_DEBUG_HEAP, "SYSTEM"), TN_DEBUG_HEAP_SYSTEM);
    assert_int_equal(parsed(TN_OPTION_DEBUG_HEAP, "auto"), TN_DEBUG_HEAP_AUTO);
    assert_int_equal(parsed(TN_OPTION_DEBUG_HEAP, "0"), TN_DEBUG_HEAP_OFF);
    assert_int_equal(parsed(TN_OPTION_CAGES, "yes"), TN_CAGES_ON);
    assert_int_equal(parsed(TN_OPTION_CAGES, "required"), TN_CAGES_REQUIRED);
    const char *bad[] = {"", "1", "or", "guar", "guards", "system,guard"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_rejected(TN_OPTION_DEBUG_HEAP, bad[i]);
}

static void test_signals_as_people_type_them(void **state)
{
    (void)state;
    const char *same[] = {"USR1", "usr1", "SIGUSR1", " SigUsr1\r\n", "10"};
    const char *bad[] = {"", "SIG", "KILL", "9", "SEGV", "-10", "USR3", "1000"};
    for (size_t i = 0; i < COUNT_OF(same); i++)
        assert_int_equal(parsed(TN_OPTION_REPORT_SIGNAL, same[i]), SIGUSR1);
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_rejected(TN_OPTION_REPORT_SIGNAL, bad[i]);
    assert_int_equal(parsed(TN_OPTION_REPORT_SIGNAL, "Off"), 0);
    assert_int_equal(parsed(TN_OPTION_REPORT_SIGNAL, "40"), 40);
}

static void test_a_word_for_a_switch_names_no_file(void **state)
{
    (void)state;
    const char *off[] = {"", " \r", "0", "Off"};
    for (size_t i = 0; i < COUNT_OF(off); i++) {
        assert_int_equal(parsed(TN_OPTION_GC_LOG, off[i]), TN_TEXT_OFF);
        assert_int_equal(parsed(TN_OPTION_TRACE, off[i]), TN_TEXT_OFF);
    }
    assert_int_equal(parsed(TN_OPTION_GC_LOG, "yes"), TN_TEXT_ON);
    assert_rejected(TN_OPTION_TRACE, "1");
    assert_int_equal(parsed(TN_OPTION_GC_LOG, "1.log"), TN_TEXT_GIVEN);
    assert_int_equal(parsed(TN_OPTION_TRACE, "./1"), TN_TEXT_GIVEN);
}

static void assert_child_says(child_body *body, const char *errors)
{
    child_result result = child_run(body, NULL);
    assert_string_equal(result.errors, errors);
    assert_int_equal(result.status, 0);
}

static void test_each_default_is_what_its_text_says(void **state)
{
    (void)state;
    static const size_t defaults[] = {
#define X(name, flag, form, initial, value, ...) (value),
        TN_OPTIONS(X)
#undef X
    };
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        size_t value;
        assert_null(tn_option_parse(option, tn_option_specs[option].initial, &value));
        assert_int_equal(value, defaults[option]);
    }
}

/* C drops, with no warning, the terminator of a string that just fills its array. */
static void test_each_text_of_the_table_ends(void **state)
{
    (void)state;
    for (tn_option option = 0; option < TN_OPTION_COUNT; option++) {
        const tn_option_spec *spec = &tn_option_specs[option];
        assert_non_null(memchr(spec->variable, 0, sizeof spec->variable));
        assert_non_null(memchr(spec->flag, 0, sizeof spec->flag));
        assert_non_null(memchr(spec->initial, 0, sizeof spec->initial));
        assert_non_null(memchr(spec->help, 0, sizeof spec->help));
        assert_non_null(memchr(spec->choices, 0, sizeof spec->choices));
        assert_non_null(memchr(spec->noun, 0, sizeof spec->noun));
    }
}

static void load_unknown_names(void *unused)
{
    (void)unused;
    setenv("TENURE_STAT", "1", 1);
    setenv("TENURE_STATS_", "1", 1);
    setenv("TENURED", "1", 1);
    tn_options_load();
    REQUIRE(!tn_option_get(TN_OPTION_STATS));
}

static void test_unknown_names_are_named(void **state)
{
    (void)state;
    assert_child_says(load_unknown_names,
                      "tenure: ignoring TENURE_STAT: there is no such option\n"
                      "tenure: ignoring TENURE_STATS_: there is no such option\n");
}

static void set_options(void *unused)
{
    (void)unused;
    REQUIRE(tn_set_option("TENURE_QUARANTINE", "2 MiB"));
    const char *bad[][2] = {{"TENURE_QUARANTINE", "lots"}, {"TENURE_LIMIT", "1G"}, {"cages", "on"}};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        errno = 0;
        REQUIRE(!tn_set_option(bad[i][0], bad[i][1]) && errno == EINVAL);
    }
    REQUIRE(tn_option_get(TN_OPTION_QUARANTINE) == 2 * MIB && !tn_option_get(TN_OPTION_LIMIT));
    REQUIRE(tn_set_option("TENURE_QUARANTINE", NULL));
    REQUIRE(tn_option_get(TN_OPTION_QUARANTINE) == 64 * MIB);
}

static void test_a_program_sets_options(void **state)
{
    (void)state;
    assert_child_says(
        set_options,
        "tenure: ignoring TENURE_QUARANTINE=lots: expected a size, such as 512M, 64 KiB or 0.5G\n"
        "tenure: ignoring TENURE_LIMIT: it is read only from the environment, at start-up\n"
        "tenure: ignoring cages: there is no such option\n");
}

static void load_a_bad_value(void *unused)
{
    (void)unused;
    setenv("TENURE_HUGE_PAGES", "may\nbe", 1);
    setenv("TENURE_GC_STRESS", "7", 1);
    tn_options_load();
    REQUIRE(tn_option_get(TN_OPTION_HUGE_PAGES) == 1 && tn_option_get(TN_OPTION_GC_STRESS) == 7);
}

static void test_a_bad_value_is_named_and_keeps_the_default(void **state)
{
    (void)state;
    assert_child_says(load_a_bad_value,
                      "tenure: ignoring TENURE_HUGE_PAGES=may?be: expected 1 or 0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_switches_as_people_type_them),
        cmocka_unit_test(test_counts),
        cmocka_unit_test(test_sizes_as_people_type_them),
        cmocka_unit_test(test_sizes_have_their_least),
        cmocka_unit_test(test_choices),
        cmocka_unit_test(test_each_default_is_what_its_text_says),
        cmocka_unit_test(test_each_text_of_the_table_ends),
        cmocka_unit_test(test_signals_as_people_type_them),
        cmocka_unit_test(test_a_word_for_a_switch_names_no_file),
        cmocka_unit_test(test_unknown_names_are_named),
        cmocka_unit_test(test_a_program_sets_options),
        cmocka_unit_test(test_a_bad_value_is_named_and_keeps_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
