/* What runtimes hold, alone and together, and give back. */
#include "api_fixture.h"
#include "support/process.h"

#include <string.h>

static void live_briefly(tn_budget *parent, int count)
{
    for (int i = 0; i < count; i++) {
        tn_js *js = tn_js_create(&(tn_js_options){.budget = parent});
        assert_non_null(js);
        assert_non_null(tn_js_handle_create(
            js, run(js, "(async () => [new ArrayBuffer(99), /a/.test('a')])()")));
        tn_js_destroy(js);
    }
}

static void ten_thousand_runtimes_leave_nothing(void **state)
{
    (void)state;
    tn_budget *parent = tn_budget_create(NULL);
    live_briefly(parent, 100);
    tn_usage before = tn_usage_read(NULL);
    size_t resident_bytes = process_resident_bytes(), mapping_count = process_mapping_count();

    live_briefly(parent, process_is_sanitized() ? 300 : 10000);
    tn_usage after = tn_usage_read(NULL);
    assert_int_equal(tn_usage_read(parent).total.bytes, 0);
    assert_int_equal(after.allocations - after.frees, before.allocations - before.frees);
    if (!process_is_sanitized()) {
        assert_in_range(process_resident_bytes(), 0, resident_bytes + 512 * KIB);
        assert_in_range(process_mapping_count(), 0, mapping_count + 2);
    }
    tn_budget_destroy(parent);
}

static void runtimes_share_a_parents_limit(void **state)
{
    (void)state;
    tn_budget *parent = tn_budget_create(&(tn_budget_options){.limit_bytes = 48 * MIB});
    tn_js *first = tn_js_create(&(tn_js_options){.budget = parent});
    tn_js *second = tn_js_create(&(tn_js_options){.budget = parent});
    const char *take = "var kept = new ArrayBuffer(24 << 20); kept.byteLength >> 20";
    assert_evaluates(first, take, "24");
    assert_throws(second, run(second, take), "RangeError");
    assert_int_equal(tn_usage_read(parent).total.bytes,
                     tn_usage_read(tn_js_budget(first)).total.bytes +
                         tn_usage_read(tn_js_budget(second)).total.bytes);
    tn_js_destroy(first);
    assert_evaluates(second, take, "24");
    assert_in_range(tn_usage_read(parent).total.peak_bytes, 24 * MIB, 48 * MIB);

    tn_budget_set_limit(parent, 1);
    assert_null(tn_js_create(&(tn_js_options){.budget = parent}));
    tn_js_destroy(second);
    assert_int_equal(tn_usage_read(parent).total.bytes, 0);
    tn_budget_destroy(parent);
}

static void a_realm_that_is_let_go_is_collected(tn_js *js)
{
    for (int i = 0; i < 500; i++) {
        assert_true(tn_js_push_realm(js, tn_js_new_realm(js)));
        assert_true(run_module(js, "globalThis.big = Array(20000).fill(0).map(x => x)"));
        tn_js_pop_realm(js);
    }
    tn_js_collect(js);
    assert_in_range(tn_gc_stats_read(tn_js_gc(js)).live_bytes, 0, 4 * MIB);
}

static void a_pause_goal_collects_in_slices(tn_js *js)
{
    assert_evaluates(js,
                     "var rows = Array(100000);"
                     "for (let i = 0; i < 1e6; i++) rows[i % 100000] = {i, text: 'row ' + i};"
                     "rows.every((row, i) => row.text === 'row ' + (900000 + i))",
                     "true");
    assert_true(tn_gc_stats_read(tn_js_gc(js)).sliced_collections > 0);
}

static void objects_may_lie_in_the_hosts_memory(void **state)
{
    (void)state;
    const size_t size = 16 * MIB;
    char *memory = memset(TN_MUST(tn_malloc(size)), 0xa5, size);
    tn_pool *pool = TN_MUST(tn_pool_create(memory, size));
    tn_js *js = TN_MUST(tn_js_create(&(tn_js_options){.name = "lodger", .pool = pool}));
    assert_in_range(tn_js_new_object(js), (uintptr_t)memory, (uintptr_t)memory + size);
    assert_evaluates(js, "var kept = []; try { for (;;) kept.push({}) } catch (e) { e.message }",
                     "'Out of memory'");
    tn_js_destroy(js);
    tn_pool_destroy(pool);
    tn_free(memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_thousand_runtimes_leave_nothing),
        cmocka_unit_test(runtimes_share_a_parents_limit),
        cmocka_unit_test(objects_may_lie_in_the_hosts_memory),
        API_TEST(a_realm_that_is_let_go_is_collected),
        API_TEST_WITH(a_pause_goal_collects_in_slices, .pause_goal_us = 1000),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
