/* The JIT among threads, across forks, and where the system forbids it. Each test has a new
 * process, with one worker however many cores there are. */
#include "api_fixture.h"
#include "runtime/function.h"
#include "support/child.h"
#include "support/exec_policy.h"
#include "support/process.h"

#include <sys/wait.h>
#include <unistd.h>

enum { PENDING_JOBS = 8 };

/* fresh() makes a function that takes a while to compile; heat(f) has it asked for. */
static const char setup[] =
    "var count = 0, ones = Array(410).fill(1), heat = f => ones.map(f).pop(),"
    "  fresh = () => Function('x', 'x = x + 2 | 0;'.repeat(300) + 'return x //' + count++)";

static tn_js *new_runtime(void)
{
    tn_js *js = TN_MUST(tn_js_create(NULL));
    assert_true(run(js, setup));
    return js;
}

static bool is_compiled(tn_js_value function)
{
    const js_function *closure = js_as_cell(function);
    return ((const js_code *)closure->routine->current)->ready;
}

/* If it never is, the child's alarm fails the test. */
static void heat_until_compiled(tn_js *js, tn_js_value function)
{
    do
        assert_shows(js, run_with(js, "heat", function), "601");
    while (!is_compiled(function));
    assert_shows(js, run_with(js, "heat", function), "601");
}

static void no_thread_starts_until_something_is_hot(void)
{
    size_t thread_count = process_thread_count();
    tn_js *js = new_runtime();
    tn_js_value function = run(js, "fresh()");
    assert_shows(js, run_with(js, "f => ones.slice(0, 300).map(f).pop()", function), "601");
    assert_int_equal(process_thread_count(), thread_count);
    assert_int_equal(tn_usage_read(NULL).code.bytes, 0);

    heat_until_compiled(js, function);
    assert_true(process_thread_count() > thread_count);
    tn_js_destroy(js);
}

static void a_forked_child_goes_on_compiling(void)
{
    tn_js *js = new_runtime();
    tn_js_value finished = run(js, "fresh()");
    heat_until_compiled(js, finished);
    for (int round = 0; round < 10; round++) {
        tn_js_value pending = run(js, "Array.from({length: 4}, fresh).filter(heat).pop()");
        pid_t child = fork();
        if (child == 0)
            alarm(60);
        heat_until_compiled(js, finished);
        heat_until_compiled(js, pending);
        heat_until_compiled(js, run(js, "fresh()"));
        if (child == 0) {
            tn_js_destroy(js);
            _exit(0);
        }
        int status;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_int_equal(status, 0);
    }
    tn_js_destroy(js);
}

static void a_runtime_is_destroyed_with_jobs_pending(void)
{
    for (int count = 1; count <= 2 * PENDING_JOBS; count++) {
        tn_js *js = new_runtime();
        assert_true(run_with(js, "length => Array.from({length}, fresh).forEach(heat)",
                             tn_js_number(count)));
        if (count % 2)
            tn_js_collect(js);
        tn_js_destroy(js);
        tn_usage usage = tn_usage_read(NULL);
        assert_int_equal(usage.zone.bytes + usage.code.bytes + usage.gc.bytes, 0);
    }
}

/* One runtime has compiled before the policy came, and the other has not. */
static void expect_the_interpreter_alone(bool (*deny)(void))
{
    tn_js *early = TN_MUST(tn_js_create(&(tn_js_options){.jit = "eager"}));
    assert_true(run(early, setup));
    tn_js_value old = run(early, "fresh()");
    heat_until_compiled(early, old);
    if (!deny()) {
        print_message("this system cannot impose the policy\n");
        tn_js_destroy(early);
        return;
    }
    tn_js *runtimes[] = {early, TN_MUST(tn_js_create(&(tn_js_options){.jit = "eager"}))};
    assert_shows(early, run_with(early, "heat", old), "601");
    for (size_t i = 0; i < COUNT_OF(runtimes); i++) {
        tn_js *js = runtimes[i];
        assert_true(run(js, setup));
        tn_js_value function = run(js, "fresh()");
        assert_shows(js, run_with(js, "heat", function), "601");
        assert_false(is_compiled(function));
        assert_evaluates(js, "var n = 0; while (n < 9999 && /a+b/.test('caab')) n++; n", "9999");
        tn_js_destroy(js);
    }
}

static void the_interpreter_runs_alone_under_prctl(void)
{
    expect_the_interpreter_alone(deny_exec_by_prctl);
}

static void the_interpreter_runs_alone_under_seccomp(void)
{
    expect_the_interpreter_alone(deny_exec_by_seccomp);
}

int main(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "2"));
    const struct CMUnitTest tests[] = {
        CHILD_TEST(no_thread_starts_until_something_is_hot),
        CHILD_TEST(a_forked_child_goes_on_compiling),
        CHILD_TEST(a_runtime_is_destroyed_with_jobs_pending),
        CHILD_TEST(the_interpreter_runs_alone_under_prctl),
        CHILD_TEST(the_interpreter_runs_alone_under_seccomp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
