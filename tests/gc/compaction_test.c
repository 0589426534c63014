/* Compaction gives memory back; short of that, holes are filled again. */
#include "bulk.h"
#include "fixture.h"

#include "support/process.h"
#include "support/test.h"

enum { COUNT = 500000, STRIDE = 10 };

static NOINLINE void drop_nine_in_ten(fixture *heap)
{
    void **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i++)
        if (i % STRIDE)
            tn_store(heap->mutator, list, &list[i], NULL);
}

static fixture *with_sparse_blocks(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    root_numbered_nodes(heap, 0, COUNT);
    compact(heap);
    drop_nine_in_ten(heap);
    return heap;
}

static void test_compaction_returns_memory(void **state)
{
    (void)state;
    enum { DEAD_BYTES = (COUNT - COUNT / STRIDE) * NODE_BYTES };
    fixture *heap = with_sparse_blocks();
    size_t held_bytes = stats_of(heap).held_bytes, resident_bytes = process_resident_bytes();
    compact(heap);

    tn_gc_stats stats = stats_of(heap);
    assert_in_range(stats.held_bytes, 0, held_bytes - DEAD_BYTES / 10 * 9);
    assert_in_range(stats.held_bytes, stats.live_bytes, stats.live_bytes / 10 * 11 + 2 * MIB);
    if (!process_is_sanitized())
        assert_in_range(process_resident_bytes(), 0, resident_bytes - DEAD_BYTES / 10 * 8);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

static void test_compaction_slides_around_pins(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    enum { PIN_COUNT = 10, GAP = COUNT / PIN_COUNT };
    fixture *heap = with_sparse_blocks();
    struct node **list = heap->roots[0], *volatile pins[PIN_COUNT];
    for (size_t i = 0; i < PIN_COUNT; i++)
        pins[i] = list[i * GAP];
    compact(heap);

    tn_gc_stats stats = stats_of(heap);
    assert_in_range(stats.held_bytes, 0,
                    stats.live_bytes / 10 * 11 + 2 * MIB + (size_t)PIN_COUNT * BLOCK_BYTES);
    for (size_t i = 0; i < PIN_COUNT; i++)
        assert_ptr_equal(list[i * GAP], pins[i]);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

static void test_holes_are_refilled(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    enum { ADDED = COUNT / 2, ADDED_BYTES = ADDED * NODE_BYTES, STEP = 1000 };
    fixture *heap = with_sparse_blocks();
    collect(heap, 2);
    size_t held_bytes = stats_of(heap).held_bytes;
    void **chains = heap->roots[2] = new_list(heap, ADDED / STEP);
    for (size_t i = 0; i < ADDED / STEP; i++) {
        root_chain(heap, 1, STEP);
        tn_store(heap->mutator, chains, &chains[i], heap->roots[1]);
        churn(heap, 64 * KIB);
        collect(heap, 0);
    }
    assert_in_range(stats_of(heap).held_bytes, 0, held_bytes + ADDED_BYTES / 3);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_compaction_returns_memory),
        cmocka_unit_test(test_compaction_slides_around_pins),
        cmocka_unit_test(test_holes_are_refilled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
