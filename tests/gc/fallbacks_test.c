/* When a heap cannot keep to its pause goal, it says why, and loses nothing. */
#include "pacing.h"

#include <time.h>

static void assert_only_cause(const fixture *heap, tn_fallback cause)
{
    assert_true(stats_of(heap).fallbacks[cause] > 0);
    assert_int_equal(fallback_count(heap), stats_of(heap).fallbacks[cause]);
}

static void test_a_full_heap(void **state)
{
    (void)state;
    for (int has_goal = 0; has_goal < 2; has_goal++) {
        heard events;
        fixture *heap = heard_heap(
            &events, "1",
            (tn_gc_options){.limit_bytes = 8 * MIB, .pause_goal_us = has_goal ? 1000 : TN_ZERO});
        size_t count = root_chain(heap, 0, 8 * MIB / NODE_BYTES);
        assert_in_range(count * NODE_BYTES, 6 * MIB, 8 * MIB - 1);
        assert_int_equal(stats_of(heap).fallbacks[TN_FALLBACK_LIMIT],
                         has_goal ? events.collections[2] : 0);
        assert_true(events.collections[2] > 0);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
    }
}

enum { SHORT_GOAL_US = 50, SLOW_COUNT = 500, SLOW_BYTES = 16 << 10 };

static bool is_slow;

/* It outlasts any slice, so that each traces about one such object, on any machine. */
static void trace_slowly(void *object, tn_tracer *tracer)
{
    (void)object;
    (void)tracer;
    if (is_slow)
        nanosleep(&(struct timespec){.tv_nsec = SHORT_GOAL_US * 1000}, NULL);
}

static fixture *heap_of_slow_objects(heard *events)
{
    fixture *heap = heard_heap(events, "1", (tn_gc_options){.pause_goal_us = SHORT_GOAL_US});
    tn_type slow = define_type(
        heap, (tn_type_spec){.name = "slow", .tail = TN_TAIL_BYTES, .trace = trace_slowly});
    heap->roots[0] = (void *)new_list(heap, SLOW_COUNT);
    for (size_t i = 0; i < SLOW_COUNT; i++)
        set_item(heap, 0, i, TN_MUST(tn_new_array(heap->mutator, slow, SLOW_BYTES)));
    heap->roots[1] = (void *)new_list(heap, SLOW_COUNT);
    collect(heap, 2);
    return heap;
}

static void test_allocation_is_slowed_before_it_outruns_marking(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heap_of_slow_objects(&events);
    tn_gc_stats before = stats_of(heap);

    is_slow = true;
    size_t count = 0;
    for (; !fallback_count(heap); count++) {
        assert_in_range(count, 0, SLOW_COUNT - 1);
        size_t *text = TN_MUST(tn_new_array(heap->mutator, heap->text, 250 * KIB));
        *text = count;
        set_item(heap, 1, count, text);
    }
    is_slow = false;
    assert_only_cause(heap, TN_FALLBACK_OUTRUN);
    tn_gc_stats stats = stats_of(heap);
    assert_in_range(stats.slowdowns - before.slowdowns, 10,
                    pause_count(&stats, TN_PAUSE_SLICE) - pause_count(&before, TN_PAUSE_SLICE));
    assert_int_equal(pause_count(&stats, TN_PAUSE_FULL), pause_count(&before, TN_PAUSE_FULL) + 1);
    assert_false(events.in_cycle);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(*(size_t *)item_at(heap, 1, i), i);
    fixture_destroy(heap);
}

static void test_external_memory_outruns_marking(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", (tn_gc_options){0});
    size_t count = 0;
    lengthen_until_cycle(heap, &events, &count);
    tn_gc_add_external(heap->gc, (ptrdiff_t)GIB);
    tn_gc_poll(heap->mutator);
    assert_only_cause(heap, TN_FALLBACK_OUTRUN);
    assert_false(events.in_cycle);
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static void test_external_memory_that_starts_a_cycle_does_not_outrun_it(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", (tn_gc_options){.pause_goal_us = 10000000});
    root_chain(heap, 0, 8 * MIB / NODE_BYTES);
    collect(heap, 2);
    assert_false(tn_gc_work_until(heap->mutator, UINT64_MAX));
    uint64_t sliced_count = stats_of(heap).sliced_collections;
    tn_gc_add_external(heap->gc, (ptrdiff_t)(2 * GIB));
    while (stats_of(heap).sliced_collections == sliced_count && !fallback_count(heap))
        churn(heap, MIB);
    assert_int_equal(fallback_count(heap), 0);
    fixture_destroy(heap);
}

static void test_a_large_array_takes_many_slices(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heap_of_slow_objects(&events);
    is_slow = true;
    while (!events.in_cycle)
        new_list(heap, 250 * KIB / sizeof(void *));
    tn_gc_stats before = stats_of(heap);
    new_list(heap, 4 * MIB / sizeof(void *));
    tn_gc_stats after = stats_of(heap);
    is_slow = false;
    assert_in_range(pause_count(&after, TN_PAUSE_SLICE) - pause_count(&before, TN_PAUSE_SLICE), 12,
                    4 * MIB / (256 * KIB) + 1);
    fixture_destroy(heap);
}

enum { HOLDER_COUNT = 50000 };

/* Gives each old node in root 1 a young one, when there is no memory to remember that in. */
static NOINLINE void store_with_no_room(fixture *heap, tn_budget *budget)
{
    struct node *young = new_node(heap, -7);
    tn_budget_set_limit(budget, 1);
    for (size_t i = 0; i < HOLDER_COUNT; i++) {
        struct node *holder = item_at(heap, 1, i);
        tn_store(heap->mutator, holder, (void *)&holder->right, young);
    }
    tn_budget_set_limit(budget, GIB);
}

static void test_a_remembered_set_that_cannot_grow(void **state)
{
    (void)state;
    for (int in_cycle = 0; in_cycle < 2; in_cycle++) {
        tn_budget *budget = TN_MUST(tn_budget_create(NULL));
        heard events;
        fixture *heap = heard_heap(&events, "1", (tn_gc_options){.budget = budget});
        root_numbered_nodes(heap, 1, HOLDER_COUNT);
        collect(heap, 2);
        size_t count = 0;
        if (in_cycle)
            lengthen_until_cycle(heap, &events, &count);
        store_with_no_room(heap, budget);
        collect(heap, 0);
        assert_only_cause(heap, TN_FALLBACK_TABLES);
        assert_int_equal(fallback_count(heap), 1);
        assert_false(events.in_cycle);

        churn(heap, 2 * MIB);
        for (size_t i = 0; i < HOLDER_COUNT; i++)
            assert_int_equal(((struct node *)item_at(heap, 1, i))->right->value, -7);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
        tn_budget_destroy(budget);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_full_heap),
        cmocka_unit_test(test_allocation_is_slowed_before_it_outruns_marking),
        cmocka_unit_test(test_external_memory_outruns_marking),
        cmocka_unit_test(test_external_memory_that_starts_a_cycle_does_not_outrun_it),
        cmocka_unit_test(test_a_large_array_takes_many_slices),
        cmocka_unit_test(test_a_remembered_set_that_cannot_grow),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
