/* A runtime's code space and perf map. */
#include <unistd.h>

#include "builtins/library.h"
#include "code/fixture.h"
#include "runtime/machine_code.h"
#include "support/test.h"

static int make_runtime(void **state)
{
    *state = js_runtime_create(&js_standard_library, &(js_runtime_options){0});
    return !*state;
}

static int destroy_runtime(void **state)
{
    js_runtime_destroy(*state);
    return tn_usage_read(NULL).code.bytes != 0;
}

static void *install_answer(js_runtime *rt, const char *name)
{
    function_bytes code = returning(42);
    return js_install_code(rt, code.bytes, sizeof code, name);
}

static void test_code_runs_and_is_charged(void **state)
{
    js_runtime *rt = *state;
    assert_int_equal(tn_usage_read(rt->budget).code.bytes, 0);
    assert_int_equal(call(install_answer(rt, "answer")), 42);
    assert_int_not_equal(tn_usage_read(rt->budget).code.bytes, 0);
}

static void test_no_code_when_off_or_at_the_limit(void **state)
{
    js_runtime *rt = *state;
    rt->jit_options.is_off = true;
    assert_null(install_answer(rt, "answer"));
    rt->jit_options.is_off = false;
    tn_budget_set_limit(rt->budget, 1);
    assert_null(install_answer(rt, "answer"));
    tn_budget_set_limit(rt->budget, 0);
    assert_non_null(install_answer(rt, "answer"));
}

static void test_perf_map_has_a_line_for_each(void **state)
{
    js_runtime *rt = *state;
    char path[64], expected[128], found[128] = "";
    (void)snprintf(path, sizeof path, "/tmp/perf-%d.map", (int)getpid());
    unlink(path);
    assert_non_null(install_answer(rt, "unlisted"));
    rt->jit_options.writes_perf_map = true;
    void *first = install_answer(rt, "one"), *second = install_answer(rt, "two\nlines");
    (void)snprintf(expected, sizeof expected, "%zx 8 one\n%zx 8 two lines\n", (size_t)first,
                   (size_t)second);
    FILE *map = fopen(path, "r");
    assert_non_null(map);
    assert_int_equal(fread(found, 1, sizeof found - 1, map), strlen(expected));
    (void)fclose(map);
    unlink(path);
    assert_string_equal(found, expected);
}

#define RUNTIME_TEST(test) cmocka_unit_test_setup_teardown(test, make_runtime, destroy_runtime)

int main(void)
{
    const struct CMUnitTest tests[] = {RUNTIME_TEST(test_code_runs_and_is_charged),
                                       RUNTIME_TEST(test_no_code_when_off_or_at_the_limit),
                                       RUNTIME_TEST(test_perf_map_has_a_line_for_each)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
