/* The memory limit: what it covers, and that the runtime works after reaching it. */
#include "limits_runs.h"
#include "support/test.h"

#include <string.h>

#define WORKABLE_BYTES (2 * MIB)

/* Many lists rather than one: a word that an earlier case left on the C stack may point into one.
 */
#define FILL_WITH_LISTS "for (let i = 0;; i++) kept[i % 64] = [kept[i % 64]]"

static void any_limit_gives_the_result_or_an_error(void **state)
{
    (void)state;
    unsigned refused_count = 0, failed_count = 0;
    for (size_t limit = 8 * KIB; limit <= WORKABLE_BYTES; limit += 8 * KIB) {
        tn_js *js = limited_runtime(limit);
        refused_count += !js;
        for (const exercise *script = workout(); js && script->name; script++) {
            tn_js_value result = run_to_end(js, script->source);
            tn_budget_set_limit(tn_js_budget(js), result ? limit : 16 * MIB);
            const char *seen = text_of_run(js, result);
            if (!strcmp(seen, OUT_OF_MEMORY) && limit < WORKABLE_BYTES) {
                failed_count++;
                forget_failure(js);
                seen = outcome(js, script->source);
            }
            if (strcmp(seen, script->gives) != 0)
                fail_msg("%s, under %zu bytes: %s", script->name, limit, seen);
            tn_budget_set_limit(tn_js_budget(js), limit);
        }
        assert_true(js || limit < WORKABLE_BYTES);
        tn_js_destroy(js);
    }
    assert_true(refused_count && failed_count);
}

static void each_kind_of_memory_counts_and_comes_back(void **state)
{
    (void)state;
    static const char *const hogs[] = {
        FILL_WITH_LISTS,
        "for (;;) kept.push(1)",
        "for (;;) kept.push('x'.repeat(1000))",
        "for (let s = 'x';; s[0]) s += s",
        "for (let s = '';;) s += 'x'",
        "for (;;) kept.push(new ArrayBuffer(100000))",
        "for (;;) kept.push(new Uint8Array(10))",
        "for (let i = 0;; i++) kept['k' + i] = i",
        "for (let i = 0;; i++) kept.push({['k' + i]: i})",
        "for (let i = 0, map = new Map;; i++) map.set(i, [i])",
        "for (let i = 0;; i++) kept.push(Function('return ' + i))",
        "eval('x = 1;'.repeat(200000))",
        "for (let i = 1n;; i++) kept.push(i << 500000n)",
        "/(a|ab)*c/.test('a'.repeat(1000000))",
        "JSON.parse('[' + '{},'.repeat(500000) + '0]')",
        "for (const p = new Promise(Object);;) p.then(Object)",
    };
    static const char *const needs[] = {
        "new Uint8Array(2 << 20).length",
        "'ab'.repeat(1 << 20).length",
        "Array.from({length: 1 << 15}, () => ({})).length << 6",
        "eval('x = 1;'.repeat(2000) + '2 << 20')",
        "/(a|ab)*$/.exec('a'.repeat(1 << 15))[0].length << 6",
    };
    tn_js *js = limited_runtime(8 * MIB);
    for (size_t i = 0; i < COUNT_OF(hogs); i++) {
        const char *hog = hogs[i], *need = needs[i % COUNT_OF(needs)];
        char source[256];
        snprintf(source, sizeof source,
                 "var kept = []; try { %s } catch (error) { kept = null; [error].join() }", hog);
        const char *seen = outcome(js, source);
        if (strcmp(seen, "RangeError: Out of memory") != 0)
            fail_msg("%s: %s", hog, seen);
        seen = outcome(js, need);
        if (strcmp(seen, "2097152") != 0)
            fail_msg("%s, after %s: %s", need, hog, seen);
    }
    tn_js_destroy(js);
}

static void garbage_of_one_kind_makes_way_for_another(void **state)
{
    (void)state;
    static const char *const needs[] = {
        "new Uint8Array(4 << 20).length",
        "'ab'.repeat(2 << 20).length",
        "eval('x = 1;'.repeat(5000) + '4 << 20')",
        "/(a|ab)*$/.exec('a'.repeat(1 << 14))[0].length << 8",
        "new RegExp('(a|b)'.repeat(3000)).test('') || 4 << 20",
    };
    for (size_t i = 0; i < COUNT_OF(needs); i++) {
        tn_js *js = limited_runtime(8 * MIB);
        char source[256];
        snprintf(source, sizeof source, "var kept = []; try { %s } catch { kept = null } %s",
                 FILL_WITH_LISTS, needs[i]);
        const char *seen = outcome(js, source);
        if (strcmp(seen, "4194304") != 0)
            fail_msg("%s: %s", needs[i], seen);
        tn_js_destroy(js);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_limit_gives_the_result_or_an_error),
        cmocka_unit_test(each_kind_of_memory_counts_and_comes_back),
        cmocka_unit_test(garbage_of_one_kind_makes_way_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
