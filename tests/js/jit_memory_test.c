/* What machine code costs, when it is given back, and what it keeps alive. */
#include "api_fixture.h"

#include <string.h>

enum { FUNCTIONS = 200, LIMIT_BYTES = 16 << 20 };
enum { CALLS_TO_BE_HOT = 401 }; /* one more than CALLS_TO_COMPILE */

/* big(n) makes a new function with much machine code, which assumes `scale`; heat(f) calls one. */
static const char setup[] =
    "var scale = 1, kept = [],"
    "  big = n => Function('x', 'x = (x * 3 + scale) % 1001;'.repeat(60) + `return x + ${n}`),"
    "  heat = f => Array(8).fill(1).map(f)[7] - f(1),"
    "  make = count => Array.from({length: count}, (_, n) => kept.push(big(n)) && heat(kept[n]))"
    "    .every(difference => difference === 0)";

static size_t code_bytes(tn_js *js)
{
    return tn_usage_read(tn_js_budget(js)).code.bytes;
}

static size_t code_bytes_of_many(tn_js *js)
{
    assert_true(run(js, setup));
    assert_shows(js, run_with(js, "make", tn_js_number(FUNCTIONS)), "true");
    tn_js_collect(js);
    assert_true(code_bytes(js) > (size_t)FUNCTIONS * KIB);
    return code_bytes(js);
}

static void code_goes_with_its_functions(tn_js *js)
{
    size_t full_bytes = code_bytes_of_many(js);
    assert_true(run(js, "kept.length = 0"));
    tn_js_collect(js);
    assert_true(code_bytes(js) < full_bytes / 4);
}

static void discarded_code_goes_while_its_functions_live(tn_js *js)
{
    size_t full_bytes = code_bytes_of_many(js);
    assert_true(run(js, "scale = 2"));
    tn_js_collect(js);
    assert_true(code_bytes(js) < full_bytes / 4);
    assert_evaluates(js, "kept[7](1) - big(0)(1)", "7");
}

static void code_counts_towards_the_limit(tn_js *js)
{
    size_t full_bytes = code_bytes_of_many(js);
    tn_usage usage = tn_usage_read(tn_js_budget(js));
    assert_true(usage.total.bytes >= usage.gc.bytes + usage.heap.bytes + full_bytes);

    /* These functions have run once, so that only compiling them would take more. */
    assert_true(run(js, "kept = Array.from({length: 1000}, (_, n) => big(n));"
                        "kept.forEach(f => f(1)); var work = () => !kept.some(heat)"));
    tn_js_collect(js);
    size_t limit_bytes = tn_usage_read(tn_js_budget(js)).total.bytes + MIB;
    tn_budget_set_limit(tn_js_budget(js), limit_bytes);
    const char *outcome = outcome_of(js, run(js, "try { work() } catch (e) { e.message }"));
    if (strcmp(outcome, "true") != 0)
        assert_string_equal(outcome, "'Out of memory'");
    assert_true(tn_usage_read(tn_js_budget(js)).total.bytes <= limit_bytes);
    assert_true(code_bytes(js) < 2 * MIB);

    tn_budget_set_limit(tn_js_budget(js), 0);
    assert_evaluates(js, "kept.length = 0; make(9)", "true");
}

/* Each drops far more than the limit from the front of a list, which a stale word would keep. */
static void a_compiled_loop_keeps_nothing_that_it_has_passed(tn_js *js)
{
    static const char *const scripts[] = {
        "var at = {}; for (var i = 0; i < 1e6; i++) at = at.next = {next: null}; i",
        "(() => { let at = {}, i = 0; while (++i < 1e6) at = at.next = {next: 0}; return i })()",
        ("(() => { const step = at => at.next = {next: null}; let at = step({}), i = 0;"
         "  for (; i < 1e6; i++) at = step(at), String(i % 9); return i })()"),
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        assert_evaluates(js, scripts[i], "1000000");
}

/* The last call asks for a compilation, and nothing is hot afterwards to install it. */
static void a_waiting_compilation_keeps_no_constant(tn_js *js)
{
    enum { ROUNDS = 20 };
    int kept_count = 0;
    for (int round = 0; round < ROUNDS; round++) {
        tn_js_value function =
            run_with(js,
                     "n => (globalThis.ref = new WeakRef(globalThis['data' + n] = {size: 1}),"
                     "  Function(`return data${n}.size`))",
                     tn_js_number(round));
        for (int i = 0; i < CALLS_TO_BE_HOT; i++)
            assert_true(tn_js_call(js, function, TN_JS_UNDEFINED, 0, NULL));
        assert_true(run_with(js, "n => globalThis['data' + n] = null", tn_js_number(round)));
        assert_true(tn_js_run_jobs(js));
        tn_js_collect(js);
        kept_count += run(js, "ref.deref()") != TN_JS_UNDEFINED;
        tn_js_keep_alive(function);
    }
    assert_true(kept_count < ROUNDS / 2);
}

static void a_waiting_compilation_gives_way_to_a_full_collection(tn_js *js)
{
    assert_true(run(js, setup));
    tn_js_value function = run(js, "var f = big(0); f(1); f"), one = tn_js_number(1);
    tn_js_collect(js);
    size_t zone_bytes = tn_usage_read(tn_js_budget(js)).zone.bytes;
    for (int i = 0; i < CALLS_TO_BE_HOT; i++)
        assert_true(tn_js_call(js, function, TN_JS_UNDEFINED, 1, &one));
    tn_js_collect(js);
    assert_in_range(tn_usage_read(tn_js_budget(js)).zone.bytes, 0, zone_bytes);
    assert_evaluates(js, "Array(50000).fill(1).map(f).every(y => y === f(1))", "true");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST_WITH(code_goes_with_its_functions, .jit = "eager"),
        API_TEST_WITH(discarded_code_goes_while_its_functions_live, .jit = "eager"),
        API_TEST_WITH(code_counts_towards_the_limit, .jit = "eager"),
        API_TEST_WITH(a_compiled_loop_keeps_nothing_that_it_has_passed, .jit = "serial",
                      .limit_bytes = LIMIT_BYTES),
        API_TEST(a_waiting_compilation_keeps_no_constant),
        API_TEST(a_waiting_compilation_gives_way_to_a_full_collection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
