/* Interrupts. Nothing here is timed: a script either would never end, or is shown to have stopped
 * inside one operation. */
#include "interrupter.h"
#include "limits_runs.h"
#include "support/test.h"
#include "support/thread.h"

#include <string.h>

static tn_js_value interrupt_with(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_interrupt(js);
    return tn_js_argument(arguments, 0);
}

static void assert_stopped_unseen(tn_js *js, const char *action, const char *seen)
{
    if (strcmp(seen, INTERRUPTED) != 0)
        fail_msg("%s: %s", action, seen);
    tn_js_resume(js);
    if (strcmp(outcome(js, "went_on"), "false") != 0)
        fail_msg("%s: the script went on", action);
}

static void another_thread_stops_what_would_never_end(void **state)
{
    (void)state;
    static const char *const actions[] = {
        "for (;;);",
        "do continue; while (true)",
        "for (;;) try { throw 1 } catch {}",
        "(function f() { try { f() } finally { f() } })()",
        "for (const n of {[Symbol.iterator]: () => ({next: Object, return: note})});",
        "new Promise(() => { for (;;); }).catch(note)",
        "await (async () => { try { for (;;); } finally { went_on = true } })()",
        "await import('for (;;);')",
        "(async function* () { try { for (;;); } finally { went_on = true } })().next()",
        "/(a+)+b/.test('a'.repeat(100) + 'cb')",
        "/(?:(?:(?:a?){99999}){99999}){99999}/.test('')",
        "[2, 1].sort(() => { for (;;); })",
        "[].sort.call(huge)",
        "[].join.call(new Proxy(huge, {}), '')",
        "[].indexOf.call(huge, 1)",
        "[].reverse.call(huge)",
        "[].shift.call(huge)",
        "[].copyWithin.call(huge, 0, 1)",
        "[].forEach.call(huge, Object)",
        "[].find.call(huge, Boolean)",
        "[].flat.call(huge)",
        "[].concat({...huge, [Symbol.isConcatSpreadable]: true})",
        "[].keys.call(huge).drop(Infinity).next()",
        "new Set([].values.call(huge))",
        "JSON.stringify({}, new Proxy([], {get: (_, key) => huge[key]}))",
        "var loop = new Proxy({}, {getPrototypeOf: () => loop}); loop instanceof Date",
        "var set = new Set([1]); set.forEach(n => { set.delete(n); set.add(n) })",
    };
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        tn_js *js = limited_runtime(0);
        char source[512];
        snprintf(source, sizeof source,
                 "var went_on = false, note = () => went_on = true, huge = {length: 2 ** 53 - 1};"
                 "(async () => { try { start(); %s } finally { went_on = true } })().catch(note)",
                 actions[i]);
        pthread_t thread = interrupt_after_start(js, 2000);
        const char *seen = outcome(js, source);
        thread_join(thread);
        assert_stopped_unseen(js, actions[i], seen);
        tn_js_destroy(js);
    }
}

static void another_thread_stops_an_endless_chain_of_jobs(void **state)
{
    (void)state;
    static const char *const chains[] = {
        "start(); (function again() { Promise.resolve().then(again) })()",
        "start(); (async () => { for (;;) await 1 })()",
        "start(); var again = {then(give) { give(again) }}; Promise.resolve(again)",
    };
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        tn_js *js = limited_runtime(0);
        pthread_t thread = interrupt_after_start(js, 2000);
        assert_string_equal(outcome(js, chains[i]), INTERRUPTED);
        thread_join(thread);
        tn_js_destroy(js);
    }
}

/* stop(x) interrupts and returns x. So does converting late(x), from inside a built-in. */
static void one_long_operation_is_stopped_and_spoils_nothing(void **state)
{
    (void)state;
    static const char setup[] =
        "var went_on = false, n = 1 << 18, late = x => ({toString: stop.bind(null, x)}),"
        "  digits = '1'.repeat(n), twin = '1'.repeat(n), wide = '\\u0101'.repeat(n),"
        "  rope = digits + wide, quoted = `\"${digits}\"`, spaces = ' '.repeat(n) + 1,"
        "  list = Array(n).fill(1), bag = {}, heir = {};"
        "for (let i = 0; i < 1000; i++) heir = Object.create(heir);"
        "quoted[0], spaces[0]; for (let i = 0; i < n; i++) bag[i * 100] = i";
    static const char *const actions[] = {
        "stop(rope)[0]",
        "stop(digits) < twin",
        "stop(digits) === twin",
        "bag[stop(digits)]",
        "+stop(digits)",
        "+stop(spaces)",
        "parseInt(late(digits))",
        "BigInt(late(spaces))",
        "digits.indexOf(late('12'))",
        "wide.indexOf(late('2'))",
        "digits.startsWith(late(twin))",
        "wide.normalize(late('NFD'))",
        "/2/.test(late(digits))",
        "/^1*$/.test(late(digits))",
        "JSON.parse(late(quoted))",
        "JSON.parse(late(spaces))",
        "Function(late('x;'.repeat(1000)))",
        "heir[late('absent')]",
        "heir[late('absent')] = 1",
        "late('absent') in heir",
        "for (var key in stop(heir)) break",
        "list[stop(n)] = 1",
        "list[stop(1e9)] = 1",
        "list.length = stop(n / 2)",
        "for (var key in stop(list)) break",
        "for (var key in stop(bag)) break",
    };
    tn_js *js = limited_runtime(0);
    tn_js_define_function(js, tn_js_global(js), "stop", interrupt_with);
    assert_true(tn_js_eval(js, setup, NULL));
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        char source[256];
        snprintf(source, sizeof source, "try { %s } finally { went_on = true }", actions[i]);
        assert_stopped_unseen(js, actions[i], outcome(js, source));
    }
    assert_string_equal(outcome(js, "[rope === twin + wide, list.length === n, list[0],"
                                    "  Object.keys(bag).length === n].join()"),
                        "true,true,1,true");
    tn_js_destroy(js);
}

/* Each needs a full collection, for a different kind of memory, after the interrupt has come. The
 * string is held twice while it is flattened. The limit also has room for a block to each object on
 * the C stack, since scripts that are compiled in a full heap lie scattered through it. */
static void an_interrupt_at_the_memory_limit_is_not_out_of_memory(void **state)
{
    (void)state;
    static const char *const needs[] = {
        "new ArrayBuffer(late(2 << 20)).byteLength",
        "'a'.padEnd(late(2 << 20), 'b').indexOf('c') + (2 << 20) + 1",
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        tn_js *js = limited_runtime(16 * MIB);
        tn_js_define_function(js, tn_js_global(js), "stop", interrupt_with);
        char source[512];
        snprintf(source, sizeof source,
                 "var went_on = false, late = x => ({valueOf: stop.bind(null, x)}), kept = [],"
                 "  need = late => %s;"
                 "try { for (;;) kept.push(Array(100).fill(0)) } catch {}"
                 "try { need(late) } finally { went_on = true }",
                 needs[i]);
        assert_stopped_unseen(js, needs[i], outcome(js, source));
        assert_string_equal(outcome(js, "need(x => x)"), OUT_OF_MEMORY);
        assert_string_equal(outcome(js, "kept.length = 0; need(x => x)"), "2097152");
        tn_js_destroy(js);
    }
}

/* The list is local: a global one could fill the heap, and leave no room to compile the check. */
static void another_thread_stops_a_script_that_lives_at_the_limit(void **state)
{
    (void)state;
    static const char action[] = "try { for (;;) try { for (let list = null;;) list = {list} }"
                                 "  catch { if (!started++) start() } } finally { went_on = true }";
    tn_js *js = limited_runtime(4 * MIB);
    for (int round = 0; round < 10; round++) {
        assert_true(tn_js_eval(js, "var went_on = false, started = 0", NULL));
        pthread_t thread = interrupt_after_start(js, 2000);
        const char *seen = outcome(js, action);
        thread_join(thread);
        assert_string_equal(seen, INTERRUPTED);
        tn_js_resume(js);
        assert_string_equal(outcome(js, "went_on"), "false");
    }
    tn_js_destroy(js);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_thread_stops_what_would_never_end),
        cmocka_unit_test(another_thread_stops_an_endless_chain_of_jobs),
        cmocka_unit_test(one_long_operation_is_stopped_and_spoils_nothing),
        cmocka_unit_test(an_interrupt_at_the_memory_limit_is_not_out_of_memory),
        cmocka_unit_test(another_thread_stops_a_script_that_lives_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
