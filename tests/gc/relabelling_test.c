/* Whether a young collection relabels while the old space is unswept depends on what the dead have
 * left: whole blocks are no reason to copy, and holes are. The tests bring on each pause
 * themselves, so that no slice sweeps first. */
#include "fixture.h"
#include "gc/collect.h"
#include "support/test.h"

enum { OLD_ROOT, YOUNG_ROOT };
enum { OLD_COUNT = 8 * MIB / NODE_BYTES, YOUNG_COUNT = 2 * MIB / NODE_BYTES };

static fixture *heap_with_old_chain(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "1"));
    fixture *heap = fixture_create(
        (tn_gc_options){.exact_only = true, .young_bytes = 4 * MIB, .stress = TN_ZERO});
    root_chain(heap, OLD_ROOT, OLD_COUNT);
    compact(heap);
    return heap;
}

static void mark_in_slices(gc_mutator *mutator, void *unused)
{
    (void)unused;
    tn_gc *gc = mutator->gc;
    gc_lock_all(gc);
    gc_cycle_end_now(gc);
    gc_unlock_all(gc);
    gc_collect(gc, GC_COLLECT_EARLY, false, "test");
    while (gc->phase != GC_SWEEPING) {
        gc_slice slice = gc_slice_whole();
        if (gc_cycle_need(gc) == GC_NEEDS_ALL_OLD)
            gc_collect(gc, GC_COLLECT_DUE, false, "test");
        else
            gc_collect_slice(gc, &slice);
    }
    gc->pacer.need = GC_NEEDS_NOTHING;
}

/* As after a sample in which everything survived. */
static void collect_hoping_to_relabel(gc_mutator *mutator, void *unused)
{
    (void)unused;
    gc_policy *policy = &mutator->gc->policy;
    policy->promotions_left = policy->relabels_left = 1;
    policy->busy_types = 0;
    policy->budget_bytes[0] = 4 * MIB;
    gc_collect(mutator->gc, GC_COLLECT_DUE, false, "test");
}

/* Returns whether they were copied. */
static bool promote_new_nodes_while_unswept(fixture *heap)
{
    gc_mutator *mutator = gc_mutator_of(heap->mutator);
    gc_stop_world(mutator, GC_ALWAYS, mark_in_slices, NULL);
    root_chain(heap, YOUNG_ROOT, YOUNG_COUNT);
    assert_in_range(gc_old_free_bytes(heap->gc), 2 * MIB, SIZE_MAX);
    assert_int_equal(heap->gc->old.hole_bytes, 0);

    const void *before = heap->roots[YOUNG_ROOT];
    uint64_t promoted_before = stats_of(heap).promoted_bytes;
    gc_stop_world(mutator, GC_ALWAYS, collect_hoping_to_relabel, NULL);
    assert_in_range(stats_of(heap).promoted_bytes - promoted_before, 2 * MIB, 3 * MIB);
    assert_true(chain_is_whole(heap, YOUNG_ROOT, YOUNG_COUNT));
    return heap->roots[YOUNG_ROOT] != before;
}

static void test_dead_blocks_let_relabelling_go_on(void **state)
{
    (void)state;
    fixture *heap = heap_with_old_chain();
    heap->roots[OLD_ROOT] = NULL;
    assert_false(promote_new_nodes_while_unswept(heap));
    assert_int_equal(heap->gc->phase, GC_SWEEPING);
    assert_in_range(heap->gc->old.unswept_count, 4 * MIB / BLOCK_BYTES, 7 * MIB / BLOCK_BYTES);
    fixture_destroy(heap);
}

static void test_unswept_holes_are_filled_instead(void **state)
{
    (void)state;
    fixture *heap = heap_with_old_chain();
    /* A third dies, which leaves no block sparse. */
    for (struct node *node = heap->roots[OLD_ROOT]; node && node->left; node = node->left)
        if (node->left->value % 3 == 0)
            tn_store(heap->mutator, node, (void *)&node->left, node->left->left);
    assert_true(promote_new_nodes_while_unswept(heap));
    assert_in_range(heap->gc->old.block_count, 0, 9 * MIB / BLOCK_BYTES);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_dead_blocks_let_relabelling_go_on),
        cmocka_unit_test(test_unswept_holes_are_filled_instead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
