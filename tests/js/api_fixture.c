#include "api_fixture.h"

#include <string.h>

void api_test_run(void **state)
{
    api_test *test = *state;
    test->js = tn_js_create(&test->options);
    assert_non_null(test->js);
    test->run(test->js);
}

int api_test_tear_down(void **state)
{
    tn_js_destroy(((api_test *)*state)->js);
    return 0;
}

tn_js_value run(tn_js *js, const char *script)
{
    return tn_js_eval(js, script, NULL);
}

tn_js_value run_with(tn_js *js, const char *script, tn_js_value argument)
{
    return argument ? tn_js_call(js, run(js, script), TN_JS_UNDEFINED, 1, &argument) : argument;
}

tn_js_value run_module(tn_js *js, const char *text)
{
    tn_js_value result =
        tn_js_eval(js, text, &(tn_js_source_options){.name = "main", .is_module = true});
    if (!result || !tn_js_run_jobs(js))
        return TN_JS_EXCEPTION;
    REQUIRE(tn_js_is_settled(js, result, &result));
    return result;
}

void set_global(tn_js *js, const char *name, tn_js_value value)
{
    REQUIRE(tn_js_set(js, tn_js_global(js), name, value));
}

const char *outcome_of(tn_js *js, tn_js_value value)
{
    if (value)
        return TN_MUST((void *)tn_js_to_text(js, tn_js_inspect(js, value), NULL));
    tn_js_value exception = tn_js_catch(js);
    if (!exception)
        return "interrupted";
    tn_js_value text = run_with(js, "exception => 'throws ' + exception", exception);
    return TN_MUST((void *)tn_js_to_text(js, text, NULL));
}

bool evaluates_to(tn_js *js, const char *script, const char *expected)
{
    const char *outcome = outcome_of(js, run(js, script));
    if (strcmp(outcome, expected) == 0)
        return true;
    fprintf(stderr, "%s: expected %s, got %s\n", script, expected, outcome);
    return false;
}

const char *start_of_exception(tn_js *js, const char *start)
{
    const char *text = tn_js_to_text(js, tn_js_catch(js), NULL);
    if (!text)
        return "interrupted";
    return strncmp(text, start, strlen(start)) == 0 ? start : text;
}
