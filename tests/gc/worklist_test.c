/* Collections finish, and lose nothing, when none of their lists can grow. */
#include "fixture.h"
#include "gc/heap.h"
#include "support/random.h"
#include "support/test.h"

enum { COUNT = 20000 };

/* With no pause goal, stores bring on no collection, and no blocks are taken ahead of need. */
static const tn_gc_options options = {.verify = true, .pause_goal_us = TN_ZERO};

/* Lowers the limit to what the heap holds, and takes away the lists that it has. */
static void starve(fixture *heap)
{
    tn_gc *gc = heap->gc;
    gc_worklist_destroy(&gc->worklist, &gc->account);
    gc->budget.limit_bytes = gc->budget.total.bytes;
}

static void feed(fixture *heap)
{
    heap->gc->budget.limit_bytes = GIB;
}

/* Each node refers to two others. Only the first is rooted. */
static NOINLINE void root_tangle(fixture *heap, rng *random)
{
    root_numbered_nodes(heap, 1, COUNT);
    struct node **nodes = heap->roots[1];
    for (size_t i = 0; i < COUNT; i++) {
        tn_store(heap->mutator, nodes[i], &nodes[i]->left, nodes[(i * 7919 + 1) % COUNT]);
        tn_store(heap->mutator, nodes[i], &nodes[i]->right, nodes[rng_below(random, COUNT)]);
    }
    heap->roots[0] = nodes[0];
    heap->roots[1] = NULL;
}

static uint64_t walk_tangle(const fixture *heap)
{
    uint64_t digest = 0;
    const struct node *node = heap->roots[0];
    for (size_t i = 0; i < (size_t)4 * COUNT; i++) {
        digest = digest * 31 + (uint64_t)node->value;
        node = i % 5 ? node->left : node->right;
    }
    return digest;
}

static void test_marking_with_no_work_list(void **state)
{
    (void)state;
    rng random = rng_start();
    fixture *heap = fixture_create(options);
    root_tangle(heap, &random);
    root_numbered_nodes(heap, 2, COUNT);
    uint64_t digest = walk_tangle(heap);
    collect(heap, 2);
    size_t live_bytes = stats_of(heap).live_bytes;

    starve(heap);
    collect(heap, 2);
    assert_true(heap->gc->cycle.marker.has_searched);
    assert_in_range(stats_of(heap).live_bytes, live_bytes - COUNT * sizeof(void *) - 4 * KIB,
                    live_bytes);
    compact(heap);
    feed(heap);
    churn(heap, 4 * MIB);
    assert_int_equal(walk_tangle(heap), digest);
    assert_true(nodes_are_numbered(heap, 2));
    fixture_destroy(heap);
}

static void test_a_young_collection_with_no_room_and_no_work_list(void **state)
{
    (void)state;
    fixture *heap = fixture_create(options);
    root_numbered_nodes(heap, 0, 5000);
    void **recorded = record_addresses(heap, 0);
    starve(heap);
    collect(heap, 0);
    assert_int_equal(heap->gc->worklist.capacity, 0);
    assert_int_equal(count_moved(heap, 0, recorded), 0);
    feed(heap);
    churn(heap, 4 * MIB);
    assert_true(nodes_are_numbered(heap, 0));
    free(recorded);
    fixture_destroy(heap);
}

/* Gives each node of a list, and each slot of a large one, a young node of the same number. */
static NOINLINE void store_young_into_old(fixture *heap, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        struct node *young = new_node(heap, (long)i), *old = ((struct node **)heap->roots[0])[i];
        void **large = heap->roots[1];
        tn_store(heap->mutator, old, &old->left, young);
        tn_store(heap->mutator, large, &large[i], young);
    }
}

static void test_a_remembered_set_that_overflows(void **state)
{
    (void)state;
    enum { STORES = 2000 };
    fixture *heap = fixture_create(options);
    root_numbered_nodes(heap, 0, STORES);
    heap->roots[1] = new_list(heap, 100000);
    collect(heap, 2);
    new_node(heap, 0); /* takes a young block */
    starve(heap);
    store_young_into_old(heap, STORES);
    assert_true(gc_remembered_is_incomplete(heap->gc));
    collect(heap, 0);
    feed(heap);
    churn(heap, 4 * MIB);
    assert_false(gc_remembered_is_incomplete(heap->gc));
    for (size_t i = 0; i < STORES; i++) {
        const struct node *young = ((struct node **)heap->roots[0])[i]->left;
        assert_int_equal(young->value, i);
        assert_ptr_equal(young, ((void **)heap->roots[1])[i]);
    }
    fixture_destroy(heap);
}

static NOINLINE void fill_with_young(fixture *heap, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        void *young = new_node(heap, (long)i), **list = heap->roots[0];
        tn_store(heap->mutator, list, &list[i], young);
    }
}

static void test_remembered_slots_that_cannot_be_carried_over(void **state)
{
    (void)state;
    fixture *heap = fixture_create(options);
    heap->roots[0] = new_list(heap, 2000);
    collect(heap, 2);
    fill_with_young(heap, 2000);
    gc_block_give(heap->gc, gc_block_take(heap->gc, GC_LABEL_NONE)); /* so that they stay young */
    starve(heap);
    collect(heap, 0);
    assert_true(gc_remembered_is_incomplete(heap->gc));
    feed(heap);
    churn(heap, 4 * MIB);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

static void test_detaching_does_not_pile_up_remembered_slots(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    void **list = heap->roots[0] = new_list(heap, 1000);
    collect(heap, 2);
    heap->roots[1] = new_node(heap, 7);
    for (size_t round = 0; round < 2000; round++) {
        for (size_t i = 0; i < 2000; i++)
            tn_store(heap->mutator, list, &list[i % 1000], i < 1000 ? NULL : heap->roots[1]);
        tn_gc_detach(heap->mutator);
        heap->mutator = tn_gc_attach(heap->gc);
    }
    assert_in_range(stats_of(heap).held_bytes, 0, 8 * MIB);
    churn(heap, 4 * MIB);
    assert_ptr_equal(list[999], heap->roots[1]);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_marking_with_no_work_list),
        cmocka_unit_test(test_a_young_collection_with_no_room_and_no_work_list),
        cmocka_unit_test(test_a_remembered_set_that_overflows),
        cmocka_unit_test(test_remembered_slots_that_cannot_be_carried_over),
        cmocka_unit_test(test_detaching_does_not_pile_up_remembered_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
