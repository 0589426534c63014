/* The debug heaps, limits, the cleaner and the counts, under a program that knows none of them. */
#include <signal.h>
#include <string.h>

#include "shell.h"
#include "support/test.h"

/* `parts` ends with NULL. They must appear on standard error in order. */
static void assert_report(const char *arguments, int status, const char *const *parts)
{
    char command[256];
    (void)snprintf(command, sizeof command, "ulimit -c 0; exec tenure run %s", arguments);
    shell_result result = shell_run(command);
    for (const char *at = result.errors; *parts; parts++)
        if (!at || !(at = strstr(at, *parts)))
            fail_msg("%s: no \"%s\" in:\n%s", command, *parts, result.errors);
    assert_int_equal(result.status, status);
}

static void assert_caught(const char *deed, const char *message)
{
    char arguments[128];
    (void)snprintf(arguments, sizeof arguments, "--debug-heap=guard faulty-probe %s", deed);
    assert_report(arguments, -SIGABRT,
                  (const char *[]){message, "allocated by:", " make_block (", " main (",
                                   "freed by:", " drop_block (", " main (", NULL});
}

static void test_guard_names_each_fault_and_both_stacks(void **state)
{
    (void)state;
    assert_caught("overflow 0", "heap overflow: byte 0 of the 0-byte block");
    assert_caught("overflow 10", "heap overflow: byte 10 of the 10-byte block");
    assert_caught("overflow 4096", "heap overflow: byte 4096 of the 4096-byte block");
    assert_caught("overflow 100000000", "heap overflow: byte 100000000 of");
    assert_caught("underflow", "heap underflow: byte -1 of the 10-byte block");
    assert_caught("write-after-free", "write after free: byte 5 of the 10-byte block");
    assert_caught("write-after-free 1000000", "write after free: byte 5 of");
    assert_caught("double-free", "double free of 0x");
}

static void test_guard_names_a_double_free_past_the_quarantine(void **state)
{
    (void)state;
    const char *parts[] = {"double free of 0x", NULL};
    assert_report("--debug-heap=guard faulty-probe double-free 100000000", -SIGABRT, parts);
    assert_report("--debug-heap=guard --quarantine 0 faulty-probe double-free", -SIGABRT, parts);
    assert_report("--debug-heap=guard --quarantine 0 faulty-probe double-free 5000", -SIGABRT,
                  parts);
}

static void test_a_crash_handler_may_allocate(void **state)
{
    (void)state;
    assert_report("--debug-heap=guard timeout 60 faulty-probe overflow 10 handled", SIGABRT,
                  (const char *[]){"heap overflow", NULL});
}

static void test_guard_fills_new_blocks(void **state)
{
    (void)state;
    assert_shell("tenure run --debug-heap=guard faulty-probe look", 0, "aa\n", NULL);
}

static void test_leaks_are_listed_on_request(void **state)
{
    (void)state;
    assert_report("--leaks faulty-probe leak 77", 3,
                  (const char *[]){"leak of 77 bytes in 1 block\n", " make_block (",
                                   "77 bytes in 1 block were never freed", NULL});
    assert_shell("tenure run --debug-heap=guard faulty-probe leak", 3, "", NULL);
    assert_shell("tenure run --debug-heap=system --leaks faulty-probe leak", 3, "",
                 "ignoring TENURE_LEAKS");
}

static void test_clean_programs_have_no_leaks(void **state)
{
    (void)state;
    assert_shell("tenure run --leaks faulty-probe look", 0, "aa\n", NULL);
    assert_shell("tenure run --leaks tidy-probe", 0, "100\n", NULL);
}

static void test_system_gives_blocks_to_libc(void **state)
{
    (void)state;
    assert_shell("MALLOC_PERTURB_=1 tenure run --debug-heap=system faulty-probe look 5000", 0,
                 "fe\n", NULL);
    assert_report("--debug-heap=system faulty-probe double-free", -SIGABRT,
                  (const char *[]){"free(): double free", NULL});
    assert_shell("tenure run --debug-heap=system tidy-probe", 0, "100\n", NULL);
}

static void test_a_limit_fails_cleanly_and_recovers(void **state)
{
    (void)state;
    assert_shell("tenure run --limit 16M faulty-probe exhaust", 0, "", NULL);
    assert_shell("tenure run --limit 16M --debug-heap=system faulty-probe exhaust", 0, "", NULL);
    assert_shell("tenure run --limit 16M --debug-heap=guard faulty-probe exhaust", 0, "", NULL);
    assert_shell("tenure run --limit 16 true", 125, "", "--limit needs at least 1M, not '16'");
}

static void test_the_cleaner_runs_only_when_asked(void **state)
{
    (void)state;
    assert_shell("tenure run faulty-probe threads", 0, "1\n", NULL);
    assert_shell("tenure run --cleaner faulty-probe threads", 0, "2\n", NULL);
    assert_shell("tenure run --cleaner --cleaner-period 200 faulty-probe idle", 0, "", NULL);
}

static void test_stats_count_blocks_and_show_the_limit(void **state)
{
    (void)state;
    assert_shell("tenure run --stats --limit 0.5G faulty-probe leak 64 2>&1 |"
                 "awk '$1 == \"live\" { print $2, $3 } $4 == \"process\" { print $3 }'",
                 0, "1 64\n524288\n", NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_guard_names_each_fault_and_both_stacks),
        cmocka_unit_test(test_guard_names_a_double_free_past_the_quarantine),
        cmocka_unit_test(test_a_crash_handler_may_allocate),
        cmocka_unit_test(test_guard_fills_new_blocks),
        cmocka_unit_test(test_leaks_are_listed_on_request),
        cmocka_unit_test(test_clean_programs_have_no_leaks),
        cmocka_unit_test(test_system_gives_blocks_to_libc),
        cmocka_unit_test(test_a_limit_fails_cleanly_and_recovers),
        cmocka_unit_test(test_the_cleaner_runs_only_when_asked),
        cmocka_unit_test(test_stats_count_blocks_and_show_the_limit),
    };
    return cmocka_run_group_tests(tests, shell_set_up, shell_tear_down);
}
