/* Exceptions, their reports, and interrupts. */
#include "api_fixture.h"

static const char *report_of(tn_js *js, const char *script)
{
    assert_false(tn_js_eval(js, script, &(tn_js_source_options){.name = "a.js"}));
    return tn_js_exception_text(js, tn_js_catch(js));
}

static void a_report_has_the_place_the_line_and_the_stack(tn_js *js)
{
    assert_string_equal(report_of(js, "function f() {\n\tthrow new RangeError('no');\n}\nf();"),
                        "a.js:2:8\n"
                        "\tthrow new RangeError('no');\n"
                        "\t      ^\n"
                        "RangeError: no\n"
                        "    at f (a.js:2:8)\n"
                        "    at a.js:4:1\n");
    assert_string_equal(report_of(js, "1;\n  throw {code: 7}"),
                        "a.js:2:3\n  throw {code: 7}\n  ^\nUncaught { code: 7 }\n");
    assert_string_equal(tn_js_exception_text(js, TN_JS_NULL), "Uncaught null\n");
}

static void the_host_throws_each_kind_of_error(tn_js *js)
{
    static const char *const texts[] = {"Error: é 0", "TypeError: é 1", "RangeError: é 2",
                                        "ReferenceError: é 3", "SyntaxError: é 4"};
    for (tn_js_error_kind kind = TN_JS_ERROR; kind <= TN_JS_SYNTAX_ERROR; kind++)
        assert_throws(js, tn_js_throw_error(js, kind, "%s %d", "é", (int)kind), texts[kind]);
    tn_js_throw_error(js, TN_JS_ERROR, "%10000s", "");
    assert_shows(js, tn_js_get(js, tn_js_get(js, tn_js_catch(js), "message"), "length"), "10000");
}

static void catching_takes_the_exception(tn_js *js)
{
    assert_int_equal(tn_js_catch(js), TN_JS_UNDEFINED);
    assert_false(tn_js_throw(js, run(js, "[1, 2]")));
    tn_js_collect(js);
    assert_shows(js, tn_js_catch(js), "[ 1, 2 ]");
    assert_int_equal(tn_js_catch(js), TN_JS_UNDEFINED);
}

static void a_call_given_a_failure_passes_it_on(tn_js *js)
{
    static const tn_js_class class = {.name = "Some", .slot_count = 1};
    tn_js_value good = run(js, "Object"), some = tn_js_new_instance(js, &class, good, NULL);
    tn_js_value bad = run(js, "throw 'the first'"), result;
    double number;
    int64_t integer;
    size_t size;
    const bool successes[] = {tn_js_push_realm(js, bad),
                              tn_js_throw(js, bad),
                              tn_js_to_number(js, bad, &number),
                              tn_js_to_bigint(js, bad, &integer),
                              tn_js_to_text(js, bad, NULL),
                              tn_js_inspect(js, bad),
                              tn_js_format(js, 1, &bad),
                              tn_js_new_array(js, 1, &bad),
                              tn_js_get(js, bad, "a"),
                              tn_js_set(js, bad, "a", good),
                              tn_js_set(js, good, "a", bad),
                              tn_js_get_at(js, bad, good),
                              tn_js_get_at(js, good, bad),
                              tn_js_set_at(js, bad, good, good),
                              tn_js_set_at(js, good, bad, good),
                              tn_js_set_at(js, good, good, bad),
                              tn_js_keys(js, bad),
                              tn_js_define(js, bad, "a", good),
                              tn_js_define(js, good, "a", bad),
                              tn_js_define_accessor(js, bad, "a", good, good),
                              tn_js_define_accessor(js, good, "a", bad, good),
                              tn_js_define_accessor(js, good, "a", good, bad),
                              tn_js_call(js, bad, good, 0, NULL),
                              tn_js_call(js, good, bad, 0, NULL),
                              tn_js_call(js, good, good, 1, &bad),
                              tn_js_construct(js, bad, 0, NULL),
                              tn_js_construct(js, good, 1, &bad),
                              tn_js_new_instance(js, &class, bad, NULL),
                              tn_js_data(js, bad, &class),
                              tn_js_get_slot(js, bad, 0),
                              tn_js_set_slot(js, bad, 0, good),
                              tn_js_set_slot(js, some, 0, bad),
                              tn_js_set_external_bytes(js, bad, 1),
                              tn_js_bytes(js, bad, &size),
                              tn_js_detach(js, bad),
                              tn_js_handle_create(js, bad),
                              tn_js_handle_get(js, NULL),
                              tn_js_add_job(js, bad),
                              !tn_js_is_settled(js, bad, &result) || result};
    for (size_t i = 0; i < COUNT_OF(successes); i++)
        if (successes[i])
            fail_msg("call %zu succeeded", i);
    assert_shows(js, tn_js_catch(js), "'the first'");
}

static tn_js_value refuse(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return tn_js_throw_error(js, TN_JS_TYPE_ERROR, "refused");
}

static void a_hosts_error_has_the_scripts_stack(tn_js *js)
{
    assert_true(tn_js_define_function(js, tn_js_global(js), "refuse", refuse));
    assert_evaluates(
        js,
        "function caller() { refuse() }"
        "try { caller() } catch (e) { [e instanceof TypeError, /at caller/.test(e.stack)] }",
        "[ true, true ]");
}

static tn_js_value interrupt_and_swallow(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    tn_js_interrupt(js);
    REQUIRE(!run(js, "for (;;);") && tn_js_catch(js) == TN_JS_EXCEPTION);
    return TN_JS_UNDEFINED;
}

static void an_interrupt_holds_until_the_host_resumes(tn_js *js)
{
    assert_true(tn_js_define_function(js, tn_js_global(js), "stop", interrupt_and_swallow));
    assert_false(
        run(js, "var ran = 'nothing';"
                "try { stop(); for (;;); } catch { ran = 'catch' } finally { ran = 'finally' }"));
    assert_string_equal(tn_js_exception_text(js, tn_js_catch(js)), "The script was interrupted\n");
    assert_evaluates(js, "ran = 'later'", "interrupted");
    tn_js_resume(js);
    assert_evaluates(js, "ran", "'nothing'");
}

static tn_js_value interrupt_and_fail(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    tn_js_interrupt(js);
    return tn_js_throw(js, TN_JS_NULL);
}

static void an_interrupt_comes_before_a_host_call_or_a_catch(tn_js *js)
{
    assert_true(tn_js_define_function(js, tn_js_global(js), "stop", interrupt_and_swallow));
    assert_true(tn_js_define_function(js, tn_js_global(js), "fail", interrupt_and_fail));
    const char *scripts[] = {"stop(); stop(); var ran = 'next'",
                             "try { fail() } catch { ran = 'catch' }"};
    for (size_t i = 0; i < 2; i++) {
        assert_evaluates(js, scripts[i], "interrupted");
        tn_js_resume(js);
        assert_evaluates(js, "ran", "undefined");
    }
}

static tn_js_value throw_any_argument(tn_js *js, const tn_js_arguments *arguments)
{
    return arguments->count ? tn_js_throw(js, arguments->values[0]) : TN_JS_EXCEPTION;
}

static void a_host_that_fails_with_no_exception_is_told_so(tn_js *js)
{
    assert_true(tn_js_define_function(js, tn_js_global(js), "fail", throw_any_argument));
    for (int i = 0; i < 2; i++) {
        assert_throws(js, run(js, "fail()"), "TypeError: The host returned TN_JS_EXCEPTION");
        assert_evaluates(js, "try { fail(undefined) } catch (error) { [error] }", "[ undefined ]");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_report_has_the_place_the_line_and_the_stack),
        API_TEST(the_host_throws_each_kind_of_error),
        API_TEST(catching_takes_the_exception),
        API_TEST(a_call_given_a_failure_passes_it_on),
        API_TEST(a_hosts_error_has_the_scripts_stack),
        API_TEST(a_host_that_fails_with_no_exception_is_told_so),
        API_TEST(an_interrupt_holds_until_the_host_resumes),
        API_TEST(an_interrupt_comes_before_a_host_call_or_a_catch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
