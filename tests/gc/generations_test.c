/* Ageing, moving and dying, and the budgets that decide when. */
#include "bulk.h"
#include "fixture.h"

#include "support/test.h"

enum { COUNT = 1000 };

static NOINLINE size_t count_in_generation(const fixture *heap, size_t root, int generation)
{
    void **list = heap->roots[root];
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++)
        count += tn_generation_of(list[i]) == generation;
    return count;
}

/* Survivors are few, or the collector might rightly promote their blocks whole. */
static fixture *with_young_nodes(void)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    root_numbered_nodes(heap, 0, COUNT);
    churn(heap, 100 * KIB);
    assert_int_equal(count_in_generation(heap, 0, 0), COUNT);
    return heap;
}

static void test_the_second_survival_promotes(void **state)
{
    (void)state;
    for (int asked = 0; asked <= 1; asked++) {
        fixture *heap = with_young_nodes();
        collect(heap, asked);
        assert_in_range(count_in_generation(heap, 0, 1), COUNT - STRAY_PINS, COUNT);
        assert_int_equal(stats_of(heap).promoted_bytes, 0);
        collect(heap, asked);
        assert_in_range(count_in_generation(heap, 0, 2), COUNT - STRAY_PINS, COUNT);
        assert_int_equal(stats_of(heap).full_collections, 0);
        assert_true(nodes_are_numbered(heap, 0));
        fixture_destroy(heap);
    }
}

static void test_a_full_collection_promotes_every_survivor(void **state)
{
    (void)state;
    fixture *heap = with_young_nodes();
    struct node *pinned = new_node(heap, 7);
    collect(heap, 2);
    assert_int_equal(count_in_generation(heap, 0, 2), COUNT);
    assert_int_equal(tn_generation_of(pinned), 2);
    fixture_destroy(heap);
}

static void test_young_objects_move_and_old_ones_stay(void **state)
{
    (void)state;
    fixture *heap = with_young_nodes();
    for (int survival = 1; survival <= 4; survival++) {
        void **before = record_addresses(heap, 0);
        collect(heap, 0);
        size_t moved = count_moved(heap, 0, before);
        if (survival <= 2)
            assert_in_range(moved, COUNT - STRAY_PINS, COUNT);
        else
            assert_in_range(moved, 0, STRAY_PINS);
        free(before);
    }
    fixture_destroy(heap);
}

static void test_what_survives_once_can_still_die_young(void **state)
{
    (void)state;
    fixture *heap = with_young_nodes();
    collect(heap, 0);
    heap->roots[0] = NULL;
    collect(heap, 0);
    assert_in_range(stats_of(heap).promoted_bytes, 0, STRAY_PINS * NODE_BYTES);
    fixture_destroy(heap);
}

static NOINLINE void root_rings(fixture *heap)
{
    root_numbered_nodes(heap, 0, COUNT);
    struct node **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i++) {
        tn_store(heap->mutator, list[i], &list[i]->left, list[i ^ 1]);
        tn_store(heap->mutator, list[i], &list[i]->right, list[i]);
    }
}

static void test_old_cycles_die_in_a_full_collection(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    root_rings(heap);
    collect(heap, 2);
    assert_int_equal(stats_of(heap).live_bytes, COUNT * NODE_BYTES + COUNT * 8 + 8);
    heap->roots[0] = NULL;
    collect(heap, 2);
    assert_in_range(stats_of(heap).live_bytes, 0, 2 * STRAY_PINS * NODE_BYTES);
    fixture_destroy(heap);
}

static void test_the_young_budget_starts_small_and_grows(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    fixture *heap = fixture_create((tn_gc_options){.pause_goal_us = 10000000}); /* never binds */
    assert_int_equal(stats_of(heap).budget_bytes[0], 256 * KIB);
    churn(heap, 200 * KIB);
    assert_int_equal(collection_count(heap), 0);
    churn(heap, 100 * KIB);
    assert_int_equal(collection_count(heap), 1);

    for (int i = 0; i < 64; i++) {
        root_chain(heap, 0, 100 * KIB / NODE_BYTES);
        churn(heap, 924 * KIB);
    }
    assert_true(stats_of(heap).budget_bytes[0] >= MIB);
    assert_true(collection_count(heap) < 128); /* the first budget would take 256 */
    fixture_destroy(heap);
}

/* Each chain lives long enough to be promoted, so only a full collection can free it. */
static void check_old_garbage_is_collected(tn_gc_options options)
{
    enum { CHAIN_BYTES = 2 * MIB, ROUNDS = 100 };
    fixture *heap = fixture_create(options);
    for (int i = 0; i < ROUNDS; i++) {
        root_chain(heap, 0, CHAIN_BYTES / NODE_BYTES);
        collect(heap, 0);
        collect(heap, 0);
    }
    assert_true(stats_of(heap).full_collections > 0);
    assert_in_range(stats_of(heap).peak_held_bytes, CHAIN_BYTES, ROUNDS * CHAIN_BYTES / 3);
    fixture_destroy(heap);
}

static void test_old_garbage_is_collected_unasked(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    check_old_garbage_is_collected((tn_gc_options){0});

    /* Generation 0 never fills, so the requests are the only collections. */
    check_old_garbage_is_collected((tn_gc_options){.young_bytes = 4 * MIB});
    check_old_garbage_is_collected(
        (tn_gc_options){.young_bytes = 4 * MIB, .pause_goal_us = TN_ZERO});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_second_survival_promotes),
        cmocka_unit_test(test_a_full_collection_promotes_every_survivor),
        cmocka_unit_test(test_young_objects_move_and_old_ones_stay),
        cmocka_unit_test(test_what_survives_once_can_still_die_young),
        cmocka_unit_test(test_old_cycles_die_in_a_full_collection),
        cmocka_unit_test(test_the_young_budget_starts_small_and_grows),
        cmocka_unit_test(test_old_garbage_is_collected_unasked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
