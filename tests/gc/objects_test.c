/* Making objects: the first program, sizes, zeroing, and the figures that count them. */
#include "fixture.h"

#include <string.h>

#include "support/pattern.h"
#include "support/test.h"

static void test_the_first_program(void **state)
{
    (void)state;
    tn_gc *gc = tn_gc_create(&(tn_gc_options){.limit_bytes = 512 << 20});
    tn_type node = tn_gc_define(
        gc, &(tn_type_spec){.name = "node",
                            .size = sizeof(struct node),
                            .refs = TN_REF(struct node, left) | TN_REF(struct node, right)});
    tn_type list = tn_gc_define(gc, &(tn_type_spec){.name = "list", .tail = TN_TAIL_REFS});
    tn_type text = tn_gc_define(gc, &(tn_type_spec){.name = "text", .tail = TN_TAIL_BYTES});

    tn_mutator *m = tn_gc_attach(gc);
    struct node *n = tn_new(m, node);
    assert_true(pattern_is_zero(n, sizeof *n));
    n->value = 42;
    void **all = tn_new_array(m, list, 1000);
    tn_store(m, all, &all[0], n);
    tn_store(m, all, &all[999], memcpy(tn_new_array(m, text, 6), "hello", 6));
    tn_gc_collect(m, 2);
    tn_gc_compact(m);

    assert_ptr_equal(all[0], n);
    assert_int_equal(n->value, 42);
    assert_true(pattern_is_zero(&all[1], 998 * sizeof *all));
    assert_string_equal(all[999], "hello");
    tn_gc_detach(m);
    tn_gc_destroy(gc);
}

static void test_null_options_and_a_null_heap(void **state)
{
    (void)state;
    tn_gc *gc = tn_gc_create(NULL);
    assert_non_null(gc);
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    tn_gc_collect(mutator, 0);
    tn_gc_compact(mutator);
    assert_true(tn_gc_verify(mutator));
    assert_int_equal(tn_gc_stats_read(gc).live_bytes, 0);
    tn_gc_destroy(gc); /* while attached: only other threads must have left */
    tn_gc_destroy(NULL);
}

/* Each is filled, so that a later one in the same memory shows if it was not cleared. */
static void test_objects_have_their_exact_size_and_start_zeroed(void **state)
{
    (void)state;
    static const size_t edges[] = {8, 4096, 32768, 65536, 85000, BLOCK_BYTES, 2 * MIB};
    fixture *heap = fixture_create((tn_gc_options){0});
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < COUNT_OF(edges); i++) {
            for (size_t size = edges[i] < 17 ? 0 : edges[i] - 17; size < edges[i] + 2; size++) {
                char *text = TN_MUST(tn_new_array(heap->mutator, heap->text, size));
                assert_int_equal((uintptr_t)text % 8, 0);
                assert_int_equal(tn_size_of(text), size);
                assert_true(pattern_is_zero(text, size));
                memset(text, 0xff, size);
            }
        }
        collect(heap, round);
    }
    fixture_destroy(heap);
}

static void test_empty_objects_are_distinct(void **state)
{
    (void)state;
    enum { COUNT = 500 };
    fixture *heap = fixture_create((tn_gc_options){0});
    void **all = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        tn_store(heap->mutator, all, &all[i], new_list(heap, 0));
    collect(heap, 0);
    compact(heap);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(tn_size_of(all[i]), 0);
        for (size_t j = 0; j < i; j++)
            assert_ptr_not_equal(all[i], all[j]);
    }
    fixture_destroy(heap);
}

static void test_the_figures_follow_the_work(void **state)
{
    (void)state;
    enum { KEPT = 3000, KEPT_BYTES = KEPT * NODE_BYTES, DROPPED_BYTES = 2 * KEPT_BYTES / 3 };
    fixture *heap = fixture_create((tn_gc_options){0});
    root_chain(heap, 0, KEPT);
    churn(heap, DROPPED_BYTES);
    collect(heap, 0);
    collect(heap, 1);
    collect(heap, 2);
    compact(heap);

    tn_gc_stats stats = stats_of(heap);
    assert_int_equal(stats.young_collections, 2);
    assert_int_equal(stats.full_collections, 2);
    assert_int_equal(stats.compactions, 1);
    assert_int_equal(stats.allocated_bytes, KEPT_BYTES + DROPPED_BYTES);
    assert_in_range(stats.live_bytes, KEPT_BYTES, KEPT_BYTES + STRAY_PINS * NODE_BYTES);
    assert_in_range(stats.promoted_bytes, KEPT_BYTES, KEPT_BYTES + STRAY_PINS * NODE_BYTES);
    assert_in_range(stats.held_bytes, stats.live_bytes, stats.peak_held_bytes);
    assert_in_range(stats.pause_max_ns, 1, stats.pause_total_ns);
    assert_in_range(tn_usage_read(NULL).gc.bytes, stats.live_bytes, stats.held_bytes + MIB);
    fixture_destroy(heap);
    assert_int_equal(tn_usage_read(NULL).gc.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_first_program),
        cmocka_unit_test(test_null_options_and_a_null_heap),
        cmocka_unit_test(test_objects_have_their_exact_size_and_start_zeroed),
        cmocka_unit_test(test_empty_objects_are_distinct),
        cmocka_unit_test(test_the_figures_follow_the_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
