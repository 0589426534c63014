/* Stands in for cmocka, which is not packaged for musl, with the part of its interface that the
 * tests use. A failure ends the program. */
#ifndef TESTS_PLATFORMS_MUSL_CMOCKA_H
#define TESTS_PLATFORMS_MUSL_CMOCKA_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef void (*CMUnitTestFunction)(void **state);
typedef int (*CMFixtureFunction)(void **state);

struct CMUnitTest {
    const char *name;
    CMUnitTestFunction test_func;
    CMFixtureFunction setup_func, teardown_func;
    void *initial_state;
};

int _cmocka_run_group_tests(const char *group, const struct CMUnitTest *tests, size_t count,
                            CMFixtureFunction set_up, CMFixtureFunction tear_down);
_Noreturn void skip(void);

__attribute__((format(printf, 4, 5))) void stand_in_check(int holds, const char *file, int line,
                                                          const char *format, ...);
void stand_in_check_range(uintmax_t value, uintmax_t least, uintmax_t most, const char *file,
                          int line);
void stand_in_check_equal(uintmax_t value, uintmax_t expected, const char *file, int line);

#define cmocka_unit_test_setup_teardown(test, set_up, tear_down)                             \
    {                                                                                        \
        .name = #test, .test_func = test, .setup_func = set_up, .teardown_func = (tear_down) \
    }
#define cmocka_unit_test_setup(test, set_up) cmocka_unit_test_setup_teardown(test, set_up, NULL)
#define cmocka_unit_test(test) cmocka_unit_test_setup(test, NULL)
#define cmocka_run_group_tests(tests, set_up, tear_down) \
    _cmocka_run_group_tests(#tests, tests, sizeof(tests) / sizeof *(tests), set_up, tear_down)

#define print_message(...) (void)printf(__VA_ARGS__)
#define print_error(...) (void)fprintf(stderr, __VA_ARGS__)
#define fail_msg(...) stand_in_check(0, __FILE__, __LINE__, __VA_ARGS__)
#define fail() fail_msg("failed")

#define assert_true(value) stand_in_check(!!(value), __FILE__, __LINE__, "%s", #value)
#define assert_false(value) assert_true(!(value))
#define assert_non_null(pointer) assert_true((uintptr_t)(pointer))
#define assert_null(pointer) assert_false((uintptr_t)(pointer))
#define assert_int_equal(a, b) \
    stand_in_check_equal((uintmax_t)(a), (uintmax_t)(b), __FILE__, __LINE__)
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_ptr_equal(a, b) assert_int_equal(a, b)
#define assert_ptr_not_equal(a, b) assert_int_not_equal(a, b)
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_in_range(value, least, most)                                                   \
    stand_in_check_range((uintmax_t)(value), (uintmax_t)(least), (uintmax_t)(most), __FILE__, \
                         __LINE__)

#endif
