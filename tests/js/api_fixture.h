/* A runtime for each test of tenure/js.h, and checks on what its calls return. */
#ifndef TESTS_JS_API_FIXTURE_H
#define TESTS_JS_API_FIXTURE_H

#include <tenure/js.h>

#include "support/test.h"

/* A stale word on the stack may keep an object, so a test of what dies makes many. */
enum { STRAY_OBJECTS = 16 };

/* An entry for cmocka's list that runs `void test(tn_js *js)` on a new runtime. */
#define API_TEST(test) API_TEST_WITH(test, 0)
#define API_TEST_WITH(test, ...)                                                       \
    {                                                                                  \
        .name = #test, .test_func = api_test_run, .teardown_func = api_test_tear_down, \
        .initial_state = &(api_test)                                                   \
        {                                                                              \
            .run = (test), .options = { __VA_ARGS__ }                                  \
        }                                                                              \
    }

typedef struct api_test {
    void (*run)(tn_js *js);
    tn_js_options options;
    tn_js *js;
} api_test;

void api_test_run(void **state);
int api_test_tear_down(void **state);

tn_js_value run(tn_js *js, const char *script);

/* Calls the function that `script` evaluates to. */
tn_js_value run_with(tn_js *js, const char *script, tn_js_value argument);

/* The namespace of the module "main" with that text, once the jobs have run. */
tn_js_value run_module(tn_js *js, const char *text);

void set_global(tn_js *js, const char *name, tn_js_value value);

/* `value` as tn_js_inspect shows it; for a failure, "throws " and the exception as a string. */
const char *outcome_of(tn_js *js, tn_js_value value);

/* Whether the outcome of `script` is that. For other threads, where cmocka cannot fail a test. */
bool evaluates_to(tn_js *js, const char *script, const char *expected);

#define assert_shows(js, value, expected) assert_string_equal(outcome_of(js, value), expected)
#define assert_evaluates(js, script, expected) assert_shows(js, run(js, script), expected)

/* `result` is what a call that fails returns, with an exception whose text begins with `start`. */
#define assert_throws(js, result, start) \
    (assert_false(result), assert_string_equal(start_of_exception(js, start), start))

const char *start_of_exception(tn_js *js, const char *start);

#endif
