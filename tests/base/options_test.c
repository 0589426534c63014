#include "base/options.h"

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
    child_result result = child_run(load_a_bad_value, NULL);
    assert_int_equal(result.status, 0);
    assert_string_equal(result.errors,
                        "tenure: ignoring TENURE_HUGE_PAGES=may?be: expected 1 or 0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_switches_as_people_type_them),
        cmocka_unit_test(test_counts),
        cmocka_unit_test(test_a_bad_value_is_named_and_keeps_the_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
