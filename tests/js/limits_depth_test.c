/* Deep recursion and nesting, on a thread with a small stack. */
#include "limits_runs.h"
#include "support/test.h"
#include "support/thread.h"

#include <stdlib.h>
#include <string.h>

enum { STACK_BYTES = 256 << 10, MODULE_COUNT = 5000 };

static char printed[4096];

static tn_js_value print(tn_js *js, const tn_js_arguments *arguments)
{
    snprintf(printed, sizeof printed, "%s", tn_js_to_text(js, tn_js_argument(arguments, 0), NULL));
    return TN_JS_UNDEFINED;
}

static tn_js_value inspect(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_inspect(js, tn_js_argument(arguments, 0));
}

/* Module N takes `n` from module N - 1. */
static tn_js_value load_numbered(tn_js *js, const char *name)
{
    char source[64] = "export let n = 7";
    long number = strtol(name, NULL, 10);
    if (number)
        snprintf(source, sizeof source, "export * from '%ld'", number - 1);
    return tn_js_compile(js, source, &(tn_js_source_options){.name = name, .is_module = true});
}

static void ignore_rejection(tn_js *js, tn_js_value promise, tn_js_value reason)
{
    (void)js, (void)promise, (void)reason;
}

static void *run(void *source)
{
    tn_js *js = tn_js_create(
        &(tn_js_options){.load_module = load_numbered, .on_unhandled_rejection = ignore_rejection});
    tn_js_define_function(js, tn_js_global(js), "print", print);
    tn_js_define_function(js, tn_js_global(js), "inspect", inspect);
    tn_js_value result = run_to_end(js, source);
    if (!result)
        snprintf(printed, sizeof printed, "%s", text_of_run(js, result));
    tn_js_destroy(js);
    return NULL;
}

static const char *printed_on_small_stack(char *source)
{
    pthread_attr_t attributes;
    pthread_t thread;
    printed[0] = '\0';
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run, source), 0);
    thread_join(thread);
    pthread_attr_destroy(&attributes);
    return printed;
}

static void what_is_deep_works_or_throws(void **state)
{
    (void)state;
    char *source = read_limits_file("depth.js");
    assert_string_equal(printed_on_small_stack(source), "all held");
    free(source);
}

static void a_long_chain_of_modules_works_or_throws(void **state)
{
    (void)state;
    char source[128];
    snprintf(source, sizeof source,
             "import('%d').then(m => m.n === 7, e => e instanceof RangeError).then(print)",
             MODULE_COUNT);
    assert_string_equal(printed_on_small_stack(source), "true");
}

static void what_is_deep_can_be_shown(void **state)
{
    (void)state;
    char source[] =
        "print([a => [a], a => new Proxy(a, {}), a => new Error('', {cause: a}), Object.create,"
        "       a => new Map([[a, a]]), a => new AggregateError([a])].every(wrap => {"
        "  let value = {};"
        "  for (let i = 0; i < 10000; i++) value = wrap(value);"
        "  try { return inspect(value).length < 10000 } catch (e) { return e instanceof RangeError "
        "}"
        "}))";
    assert_string_equal(printed_on_small_stack(source), "true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_deep_works_or_throws),
        cmocka_unit_test(a_long_chain_of_modules_works_or_throws),
        cmocka_unit_test(what_is_deep_can_be_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
