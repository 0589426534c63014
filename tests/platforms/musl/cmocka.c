#include "cmocka.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

static jmp_buf skipped;

void stand_in_check(int holds, const char *file, int line, const char *format, ...)
{
    if (holds)
        return;
    va_list arguments;
    va_start(arguments, format);
    print_error("%s:%d: ", file, line);
    (void)vfprintf(stderr, format, arguments);
    print_error("\n");
    va_end(arguments);
    abort();
}

void stand_in_check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file,
                          int line)
{
    stand_in_check(least <= value && value <= most, file, line, "%ju is not from %ju to %ju", value,
                   least, most);
}

void stand_in_check_equal(uintmax_t value, uintmax_t expected, const char *file, int line)
{
    stand_in_check(value == expected, file, line, "%ju is not %ju", value, expected);
}

void skip(void)
{
    longjmp(skipped, 1);
}

static void run_fixture(CMFixtureFunction fixture, void **state)
{
    assert_true(!fixture || fixture(state) == 0);
}

static void run_test(const struct CMUnitTest *test, void **state)
{
    print_message("%s\n", test->name);
    (void)fflush(stdout);
    run_fixture(test->setup_func, state);
    if (setjmp(skipped))
        print_message("    skipped\n");
    else
        test->test_func(state);
    run_fixture(test->teardown_func, state);
}

int _cmocka_run_group_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                            CMFixtureFunction set_up, CMFixtureFunction tear_down)
{
    (void)group;
    void *shared = NULL;
    run_fixture(set_up, &shared);
    for (size_t i = 0; i < count; i++)
        run_test(&tests[i], &(void *){shared ? shared : tests[i].initial_state});
    run_fixture(tear_down, &shared);
    return 0;
}
