/* TENURE_STATS, however Tenure comes to be in the program. */
#include <string.h>
#include <unistd.h>

#include "support/child.h"
#include "support/test.h"

#define ON "TENURE_STATS=1"
#define PRELOAD "LD_LIBRARY_PATH=" LIBRARY_PATH, "LD_PRELOAD=" DROP_IN

typedef struct launch {
    const char *arguments[3];
    const char *environment[4];
} launch;

static void execute(void *argument)
{
    const launch *plan = argument;
    execve(plan->arguments[0], (char *const *)plan->arguments, (char *const *)plan->environment);
    _exit(EXIT_FAILURE);
}

static child_result run(launch plan)
{
    child_result result = child_run(execute, &plan);
    assert_int_equal(result.status, 0);
    return result;
}

/* Returns the first figure of the one row that starts with `label`. */
static size_t held_kib(const child_result *result, const char *label)
{
    const char *row = strstr(result->errors, label);
    REQUIRE(row && !strstr(row + 1, label));
    return strtoul(row + strlen(label), NULL, 10);
}

static void assert_reports(launch plan, const char *label)
{
    child_result result = run(plan);
    assert_in_range(held_kib(&result, label), 7 * KIB, 8 * KIB);
    assert_int_equal(held_kib(&result, "\ntotal "), held_kib(&result, label));
    assert_int_equal(held_kib(&result, "\ngc "), 0);
}

static void in_a_static_link(void **state)
{
    (void)state;
    assert_reports((launch){{STATIC_HEAP}, {ON}}, "\nheap ");
    assert_reports((launch){{STATIC_ZONE}, {ON}}, "\nzone ");
}

static void in_a_shared_link(void **state)
{
    (void)state;
    assert_reports((launch){{SHARED_HEAP}, {ON}}, "\nheap ");
}

static void under_the_drop_in(void **state)
{
    (void)state;
    assert_reports((launch){{PLAIN_LIBC}, {ON, PRELOAD}}, "\nheap ");
    assert_reports((launch){{PLAIN_LIBC}, {ON, PRELOAD ":" FIRST_LIBRARY}}, "\nheap ");
}

static void once_when_both_linked_and_preloaded(void **state)
{
    (void)state;
    assert_reports((launch){{SHARED_HEAP}, {ON, PRELOAD}}, "\nheap ");
}

static void after_the_program_closes_stderr(void **state)
{
    (void)state;
    assert_reports((launch){{PLAIN_LIBC, "close"}, {ON, PRELOAD}}, "\nheap ");
}

static void only_when_asked(void **state)
{
    (void)state;
    static const char *const settings[] = {NULL, "TENURE_STATS=0", "TENURE_STATS="};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        child_result result = run((launch){{PLAIN_LIBC}, {PRELOAD, settings[i]}});
        assert_string_equal(result.errors, "");
    }
}

static void a_bad_value_is_named_and_the_program_runs(void **state)
{
    (void)state;
    child_result result = run((launch){{PLAIN_LIBC}, {PRELOAD, "TENURE_STATS=banana"}});
    assert_non_null(strstr(result.errors, "TENURE_STATS"));
    assert_non_null(strstr(result.errors, "banana"));
    assert_null(strstr(result.errors, "\ntotal "));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_a_static_link),
        cmocka_unit_test(in_a_shared_link),
        cmocka_unit_test(under_the_drop_in),
        cmocka_unit_test(once_when_both_linked_and_preloaded),
        cmocka_unit_test(after_the_program_closes_stderr),
        cmocka_unit_test(only_when_asked),
        cmocka_unit_test(a_bad_value_is_named_and_the_program_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
