/* Threads and heaps: attaching, detaching, and any number of heaps. */
#include "fixture.h"
#include "message.h"

#include <errno.h>

#include "support/thread.h"

static void test_attaching_nests(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_ptr_equal(tn_gc_attach(heap->gc), heap->mutator);
    tn_gc_detach(heap->mutator);
    assert_ptr_equal(tn_gc_current(heap->gc), heap->mutator);
    struct node *node = new_node(heap, 5);
    compact(heap);
    assert_int_equal(node->value, 5);

    tn_gc_detach(heap->mutator);
    assert_null(tn_gc_current(heap->gc));
    tn_gc_destroy(heap->gc);
    free(heap);
}

static void *take_over(void *argument)
{
    fixture *heap = argument;
    heap->mutator = TN_MUST(tn_gc_attach(heap->gc));
    struct node *local = new_node(heap, 9);
    churn(heap, MIB);
    REQUIRE(local->value == 9 && nodes_are_numbered(heap, 0));

    /* Leave behind young objects that only the barrier knows of. */
    void **list = heap->roots[0];
    for (long i = 0; i < 1000; i += 3)
        tn_store(heap->mutator, list, &list[i], new_node(heap, i));
    tn_gc_detach(heap->mutator);
    return NULL;
}

static void test_a_heap_passes_from_thread_to_thread(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    root_numbered_nodes(heap, 0, 1000);
    collect(heap, 2);
    tn_gc_detach(heap->mutator);
    for (int i = 0; i < 8; i++)
        thread_run(take_over, heap);
    heap->mutator = TN_MUST(tn_gc_attach(heap->gc));
    compact(heap);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

static void test_attaching_for_each_allocation_wastes_nothing(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    for (int i = 0; i < 5000; i++) {
        tn_gc_detach(heap->mutator);
        heap->mutator = TN_MUST(tn_gc_attach(heap->gc));
        new_node(heap, i);
    }
    assert_in_range(collection_count(heap), 0, 1);
    fixture_destroy(heap);
}

/* The stack then has pointers into every heap, and each must ignore those of the others. */
static void test_one_thread_uses_many_heaps(void **state)
{
    (void)state;
    enum { HEAP_COUNT = 100 };
    fixture *heaps[HEAP_COUNT];
    struct node *volatile locals[HEAP_COUNT];
    for (size_t i = 0; i < HEAP_COUNT; i++) {
        heaps[i] = fixture_create((tn_gc_options){.limit_bytes = i % 2 * MIB});
        locals[i] = new_node(heaps[i], (long)i);
        root_chain(heaps[i], 0, 100 + i);
    }
    for (size_t i = 0; i < HEAP_COUNT; i++) {
        assert_int_equal(collection_count(heaps[i]), 0);
        collect(heaps[i], (int)(i % 3));
        compact(heaps[i]);
        assert_int_equal(stats_of(heaps[i]).live_bytes, (101 + i) * NODE_BYTES);
    }
    for (size_t i = 0; i < HEAP_COUNT; i++) {
        churn(heaps[i], 300 * KIB);
        assert_int_equal(locals[i]->value, i);
        assert_true(chain_is_whole(heaps[i], 0, 100 + i));
        fixture_destroy(heaps[i]);
    }
    assert_int_equal(tn_usage_read(NULL).gc.bytes, 0);
}

static void *use_own_heaps(void *unused)
{
    for (int round = 0; round < 3; round++) {
        fixture *heap = fixture_create((tn_gc_options){0});
        root_numbered_nodes(heap, 0, 20000);
        churn(heap, 2 * MIB);
        compact(heap);
        REQUIRE(nodes_are_numbered(heap, 0));
        fixture_destroy(heap);
    }
    return unused;
}

static void test_threads_use_their_own_heaps_at_once(void **state)
{
    (void)state;
    thread_run_many(4, use_own_heaps, NULL, 0);
    assert_int_equal(tn_usage_read(NULL).gc.bytes, 0);
}

static NOINLINE void collect_below(fixture *heap, long depth)
{
    volatile char padding[16 * KIB];
    padding[0] = 1;
    struct node *node = new_node(heap, depth);
    if (depth)
        collect_below(heap, depth - 1);
    else
        compact(heap);
    assert_int_equal(node->value * padding[0], depth);
}

static void test_the_main_stack_grows_after_attaching(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    collect_below(heap, 128);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_attaching_nests),
        cmocka_unit_test(test_the_main_stack_grows_after_attaching),
        cmocka_unit_test(test_a_heap_passes_from_thread_to_thread),
        cmocka_unit_test(test_attaching_for_each_allocation_wastes_nothing),
        cmocka_unit_test(test_one_thread_uses_many_heaps),
        cmocka_unit_test(test_threads_use_their_own_heaps_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
