/* Promises, jobs and unhandled rejections. */
#include "api_fixture.h"

static void the_host_resolves_what_a_script_awaits(tn_js *js)
{
    tn_js_value resolve, reject, result, half = tn_js_number(21);
    tn_js_value waiter =
        run_with(js, "async p => 2 * await p", tn_js_new_promise(js, &resolve, &reject));
    assert_int_equal(tn_js_run_jobs(js), TN_JS_UNDEFINED);
    assert_false(tn_js_is_settled(js, waiter, &result));
    assert_true(tn_js_call(js, resolve, TN_JS_UNDEFINED, 1, &half));
    assert_true(tn_js_call(js, reject, TN_JS_UNDEFINED, 0, NULL));
    assert_false(tn_js_is_settled(js, waiter, &result));
    assert_true(tn_js_run_jobs(js));
    assert_true(tn_js_is_settled(js, waiter, &result));
    assert_shows(js, result, "42");
    assert_true(tn_js_is_settled(js, half, &result));
    assert_int_equal(result, half);
}

static void asking_for_a_rejection_handles_it(tn_js *js)
{
    tn_js_value resolve, reject, result, promise = tn_js_new_promise(js, &resolve, &reject);
    assert_true(run_with(js, "reject => reject('no')", reject));
    assert_true(tn_js_is_settled(js, promise, &result));
    assert_throws(js, result, "no");
    assert_true(tn_js_run_jobs(js));
}

static void jobs_run_in_order_and_go_on_after_a_failure(tn_js *js)
{
    assert_true(
        run(js, "var log = []; Promise.resolve().then(() => log.push(1)).then(() => log.push(3))"));
    assert_int_equal(tn_js_add_job(js, run(js, "() => { throw 'job' }")), TN_JS_UNDEFINED);
    assert_true(tn_js_add_job(js, run(js, "() => log.push(2)")));
    assert_throws(js, tn_js_add_job(js, TN_JS_NULL), "TypeError");
    assert_throws(js, tn_js_run_jobs(js), "job");
    assert_evaluates(js, "log", "[ 1 ]");
    assert_true(tn_js_run_jobs(js));
    assert_evaluates(js, "log", "[ 1, 2, 3 ]");
}

static const char rejections[] = "var log = [], first = Promise.reject('first');"
                                 "for (let i = 0; i < 20; i++) { const late = Promise.reject(i); "
                                 "(async () => { await 0; late.catch(() => {}) })() }"
                                 "(async () => { await 0; throw 'second' })()";

static void by_default_an_unhandled_rejection_fails_the_jobs(tn_js *js)
{
    assert_true(run(js, rejections));
    assert_throws(js, tn_js_run_jobs(js), "first");
    assert_throws(js, tn_js_run_jobs(js), "second");
    assert_true(tn_js_run_jobs(js));
}

static void log_rejection(tn_js *js, tn_js_value promise, tn_js_value reason)
{
    tn_js_value log = run(js, "(promise, reason) => log.push(promise === first, reason)");
    REQUIRE(tn_js_call(js, log, TN_JS_UNDEFINED, 2, (tn_js_value[]){promise, reason}));
}

static void the_host_hears_of_each_unhandled_rejection_once(tn_js *js)
{
    assert_true(run(js, rejections));
    assert_true(tn_js_run_jobs(js));
    assert_true(tn_js_run_jobs(js));
    assert_evaluates(js, "log", "[ true, 'first', false, 'second' ]");
}

static void cleanup_callbacks_run_with_the_jobs(tn_js *js)
{
    assert_true(run(js, "var count = 0, registry = new FinalizationRegistry(by => count += by);"
                        "for (let i = 0; i < 100; i++) registry.register({}, 1)"));
    tn_js_collect(js);
    assert_evaluates(js, "count", "0");
    assert_true(tn_js_run_jobs(js));
    double count;
    assert_true(tn_js_to_number(js, run(js, "count"), &count));
    assert_in_range((int)count, 100 - STRAY_OBJECTS, 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(the_host_resolves_what_a_script_awaits),
        API_TEST(asking_for_a_rejection_handles_it),
        API_TEST(jobs_run_in_order_and_go_on_after_a_failure),
        API_TEST(by_default_an_unhandled_rejection_fails_the_jobs),
        API_TEST_WITH(the_host_hears_of_each_unhandled_rejection_once,
                      .on_unhandled_rejection = log_rejection),
        API_TEST(cleanup_callbacks_run_with_the_jobs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
