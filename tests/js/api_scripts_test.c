/* Scripts, realms, and modules with the host's loader. */
#include "api_fixture.h"

#include <string.h>

static void a_compiled_script_runs_many_times(tn_js *js)
{
    char text[] = "var runs = (runs || 0) + 1; if (runs) runs * 10";
    tn_js_value script = tn_js_compile(js, text, NULL);
    memset(text, '?', sizeof text);
    assert_evaluates(js, "typeof runs", "'undefined'");
    assert_shows(js, tn_js_call(js, script, TN_JS_UNDEFINED, 0, NULL), "10");
    assert_shows(js, tn_js_call(js, script, TN_JS_UNDEFINED, 0, NULL), "20");
}

static void source_options_apply(tn_js *js)
{
    assert_shows(js, tn_js_eval(js, "1234", &(tn_js_source_options){.size = 2}), "12");
    assert_shows(js, tn_js_eval(js, NULL, &(tn_js_source_options){.size = TN_ZERO}), "undefined");
    assert_shows(js,
                 tn_js_eval(js,
                            "\xff\xfe"
                            "4\0"
                            "2\0",
                            &(tn_js_source_options){.size = 6}),
                 "42");
    assert_throws(js, tn_js_eval(js, "x = 1", &(tn_js_source_options){.is_strict = true}),
                  "ReferenceError");
}

static bool is_incomplete(tn_js *js, const char *text)
{
    bool answer = true;
    tn_js_compile(js, text, &(tn_js_source_options){.is_incomplete = &answer});
    return answer;
}

static void a_script_that_ends_too_soon_is_incomplete(tn_js *js)
{
    const char *const open[] = {"f(1,", "if (a) {",         "`a${1}", "/* a",
                                "1 +",  "function f() { [", "'a\\\n"};
    for (size_t i = 0; i < COUNT_OF(open); i++)
        assert_true(is_incomplete(js, open[i]));
    const char *const closed[] = {"f(1)", "", "f(1]", "'a\n", "let a; let a;"};
    for (size_t i = 0; i < COUNT_OF(closed); i++)
        assert_false(is_incomplete(js, closed[i]));
}

static void stages_are_printed_only_while_compiling(tn_js *js)
{
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    tn_js_source_options options = {.print = TN_JS_TOKENS, .print_to = stream};
    assert_shows(js, tn_js_eval(js, "var seen = eval('var un' + 'told; 1'); seen", &options), "1");
    fclose(stream);
    assert_non_null(strstr(text, "seen"));
    assert_null(strstr(text, "untold"));
    free(text);
}

static void compiling_leaves_the_zones_as_they_were(tn_js *js)
{
    tn_js_value source = run(js, "'if (0) [a, {b: c + 1}];'.repeat(20000)");
    assert_true(tn_js_compile(js, tn_js_to_text(js, source, NULL), NULL));
    tn_usage before = tn_usage_read(tn_js_budget(js));
    assert_in_range(before.zone.bytes, 0, 128 * KIB); /* a zone that is reset keeps one chunk */
    assert_true(tn_js_compile(js, tn_js_to_text(js, source, NULL), NULL));
    tn_usage after = tn_usage_read(tn_js_budget(js));
    assert_true(after.zone.peak_bytes > before.zone.bytes + MIB);
    assert_int_equal(after.zone.bytes, before.zone.bytes);

    source = run_with(js, "source => source + ')'", source);
    assert_throws(js, tn_js_compile(js, tn_js_to_text(js, source, NULL), NULL), "SyntaxError");
    assert_int_equal(tn_usage_read(tn_js_budget(js)).zone.bytes, before.zone.bytes);
}

static void a_script_is_given_nothing_of_the_process(tn_js *js)
{
    assert_evaluates(js,
                     "Reflect.ownKeys(globalThis).filter(key => !/^[A-Z]/.test(key)).sort() + ''",
                     "'decodeURI,decodeURIComponent,encodeURI,encodeURIComponent,escape,eval,"
                     "globalThis,isFinite,isNaN,parseFloat,parseInt,undefined,unescape'");
    assert_throws(js, run_module(js, "import './other.mjs'"), "TypeError");
    assert_throws(js, run_module(js, "await import('tnjs:system')"), "TypeError");
}

/* ---- Realms ---- */

static void realms_have_their_own_globals_and_share_values(tn_js *js)
{
    tn_js_value first = tn_js_global(js), second = tn_js_new_realm(js);
    assert_true(run(js, "let mine = 1; Array.prototype.extra = 2"));
    assert_true(tn_js_push_realm(js, second));
    assert_int_equal(tn_js_global(js), second);
    assert_evaluates(js, "[typeof mine, [].extra]", "[ 'undefined', undefined ]");
    tn_js_value array = tn_js_new_array(js, 0, NULL);
    assert_true(tn_js_push_realm(js, first));
    assert_evaluates(js, "mine", "1");
    tn_js_pop_realm(js);
    tn_js_pop_realm(js);
    assert_int_equal(tn_js_global(js), first);
    assert_shows(js, run_with(js, "a => [Array.isArray(a), a instanceof Array]", array),
                 "[ true, false ]");
    assert_throws(js, tn_js_push_realm(js, run_with(js, "Object.create", second)), "TypeError");
    assert_throws(js, tn_js_push_realm(js, TN_JS_NULL), "TypeError");
}

static tn_js_value get_global(tn_js *js, const tn_js_arguments *arguments)
{
    if (arguments->count && !tn_js_push_realm(js, arguments->values[0]))
        return TN_JS_EXCEPTION;
    return tn_js_global(js);
}

static void a_host_function_runs_in_the_realm_that_made_it(tn_js *js)
{
    tn_js_value first = tn_js_global(js), second = tn_js_new_realm(js);
    assert_true(tn_js_push_realm(js, second));
    tn_js_value function = tn_js_new_function(js, "getGlobal", get_global, NULL);
    tn_js_pop_realm(js);
    assert_int_equal(run_with(js, "f => f()", function), second);
    tn_js_value third = tn_js_new_realm(js);
    assert_int_equal(tn_js_call(js, function, TN_JS_UNDEFINED, 1, &third), third);
    assert_int_equal(tn_js_global(js), first);
}

static tn_js_value pop_and_get_global(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    tn_js_pop_realm(js);
    return run(js, "globalThis");
}

static void a_pop_with_no_push_does_nothing(tn_js *js)
{
    tn_js_pop_realm(js);
    tn_js_value function = tn_js_new_function(js, "f", pop_and_get_global, NULL);
    assert_shows(js, run_with(js, "f => [1, f() === globalThis]", function), "[ 1, true ]");
}

/* ---- Modules ---- */

static const struct {
    const char *name, *text;
} modules[] = {
    {"main/even", "import {odd} from 'odd'; export const even = n => !n || odd(n - 1)"},
    {"main/odd", "import {even} from 'even'; export const odd = n => !!n && even(n - 1)"},
    {"main/slow", "export default await Promise.resolve(import.meta.name)"},
    {"main/broken", "export let"},
    {"main/thrower", "throw new RangeError('at the top')"},
};

static int load_count;

/* A name is the specifier, under the first part of the referrer's. */
static tn_js_value resolve(tn_js *js, const char *specifier, const char *referrer)
{
    if (!referrer || strcmp(specifier, "forbidden") == 0)
        return tn_js_throw_error(js, TN_JS_ERROR, "%s is not allowed", specifier);
    char name[64];
    snprintf(name, sizeof name, "%.*s/%s", (int)strcspn(referrer, "/"), referrer, specifier);
    return tn_js_string(js, name);
}

static tn_js_value load(tn_js *js, const char *name)
{
    load_count++;
    if (strcmp(name, "main/script") == 0)
        return tn_js_compile(js, "1", NULL);
    tn_js_value meta = tn_js_set(js, tn_js_new_object(js), "name", tn_js_string(js, name));
    for (size_t i = 0; i < COUNT_OF(modules); i++)
        if (strcmp(name, modules[i].name) == 0)
            return tn_js_compile(
                js, modules[i].text,
                &(tn_js_source_options){.name = name, .is_module = true, .meta = meta});
    return tn_js_throw_error(js, TN_JS_ERROR, "no module %s", name);
}

static void each_realm_loads_a_module_once(tn_js *js)
{
    const char *text = "import {even} from 'even'; import slow from 'slow';"
                       "export const all = [even(10), (await import('odd')).odd(10), slow]";
    load_count = 0;
    assert_shows(js, tn_js_get(js, run_module(js, text), "all"), "[ true, false, 'main/slow' ]");
    assert_true(run_module(js, "import 'odd'"));
    assert_int_equal(load_count, 3);
    assert_true(tn_js_push_realm(js, tn_js_new_realm(js)));
    assert_true(run_module(js, "import 'odd'"));
    assert_int_equal(load_count, 5);
}

static void a_failed_import_says_why(tn_js *js)
{
    assert_throws(js, run_module(js, "import 'forbidden'"), "Error: forbidden is not allowed");
    assert_throws(js, run_module(js, "import 'absent'"), "Error: no module main/absent");
    assert_throws(js, run_module(js, "await import('absent')"), "Error: no module main/absent");
    assert_throws(js, run_module(js, "import 'broken'"), "SyntaxError");
    assert_throws(js, run_module(js, "import {absent} from 'odd'"), "SyntaxError");
    assert_throws(js, run_module(js, "import 'thrower'"), "RangeError: at the top");
    assert_throws(js, run_module(js, "import 'script'"), "TypeError: The host's loader gave no");
    assert_throws(js, run_module(js, "import 'odd\\0'"), "TypeError: A module's name cannot");
    assert_true(run_module(js, "import 'odd'"));
}

static void by_default_the_specifier_is_the_name(tn_js *js)
{
    tn_js_value result, promise = run(js, "import('main/slow')");
    assert_true(tn_js_run_jobs(js));
    assert_true(tn_js_is_settled(js, promise, &result));
    assert_shows(js, tn_js_get(js, result, "default"), "'main/slow'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_compiled_script_runs_many_times),
        API_TEST(source_options_apply),
        API_TEST(a_script_that_ends_too_soon_is_incomplete),
        API_TEST(stages_are_printed_only_while_compiling),
        API_TEST(compiling_leaves_the_zones_as_they_were),
        API_TEST(a_script_is_given_nothing_of_the_process),
        API_TEST(realms_have_their_own_globals_and_share_values),
        API_TEST(a_host_function_runs_in_the_realm_that_made_it),
        API_TEST(a_pop_with_no_push_does_nothing),
        API_TEST_WITH(each_realm_loads_a_module_once, .resolve_module = resolve,
                      .load_module = load),
        API_TEST_WITH(a_failed_import_says_why, .resolve_module = resolve, .load_module = load),
        API_TEST_WITH(by_default_the_specifier_is_the_name, .load_module = load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
