/* Collections that give way. Trace callbacks set the word, so it changes inside every step. */
#include "bulk.h"
#include "fixture.h"
#include "program.h"

#include "support/test.h"

#include <errno.h>
#include <stdatomic.h>

static uint32_t hurry;
static atomic_size_t call_count;
static size_t period;

static void set_hurry(bool is_set)
{
    __atomic_store_n(&hurry, is_set, __ATOMIC_RELAXED);
}

static void hurry_now_and_then(void)
{
    set_hurry(++call_count % period < 3);
}

static void hurry_from_period_on(void *unused, tn_tracer *tracer)
{
    (void)unused, (void)tracer;
    set_hurry(++call_count >= period);
}

static void test_random_programs_match_their_models(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    const trial plans[] = {
        {{.verify = true}, .step_count = 10000},
        {{.stress = 13, .verify = true}, .step_count = 3000},
        {{.stress = 31, .stress_slices = true}, .thread_count = 2, .step_count = 5000},
        {{.limit_bytes = MIB, .verify = true}, .step_count = 10000},
        {{.limit_bytes = MIB, .never_move = true, .verify = true}, .step_count = 10000},
        {{.limit_bytes = 3 * MIB, .pause_goal_us = TN_ZERO}, .step_count = 30000}};
    shape_on_trace = hurry_now_and_then;
    for (size_t i = 0; i < 3 * COUNT_OF(plans); i++) {
        trial plan = plans[i % COUNT_OF(plans)];
        plan.options.hurry = &hurry;
        plan.tags = &taggings[rng_below(&random, TAGGING_COUNT)];
        plan.collects = true;
        period = rng_between(&random, 5, (size_t)20 << 3 * (i / COUNT_OF(plans)));
        set_hurry(false);
        trial_run(&random, plan);
    }
    shape_on_trace = NULL;
}

enum { NODE_COUNT = 100000 };

/* Leaves every other node, with references that lead near or anywhere, and pins a few. */
static NOINLINE void make_sparse_heap(fixture *heap, rng *random, size_t reach)
{
    root_numbered_nodes(heap, 0, NODE_COUNT);
    collect(heap, 2);
    for (size_t i = 0; i < NODE_COUNT; i += 2) {
        struct node *node = item_at(heap, 0, i);
        tn_store(heap->mutator, node, &node->left, item_at(heap, 0, (i + reach) % NODE_COUNT));
        if (rng_one_in(random, 5000))
            assert_true(tn_pin(heap->mutator, node));
    }
    drop_odd_items(heap, 0);
}

static NOINLINE bool links_are_whole(const fixture *heap, size_t reach)
{
    for (size_t i = 0; i < NODE_COUNT; i += 2)
        if (((struct node *)item_at(heap, 0, i))->left !=
            item_at(heap, 0, (i + reach) % NODE_COUNT))
            return false;
    return true;
}

/* Roots are traced by each verification, the young collection, the marking and each round. */
static void test_a_compaction_stops_at_each_step_in_turn(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    size_t unmarked_count = 0, partial_count = 0;
    bool is_complete = false;
    for (size_t nth = 1; !is_complete; nth++) {
        size_t reach = 2 * rng_below(&random, nth % 2 ? 10 : NODE_COUNT / 2);
        set_hurry(false);
        fixture *heap = fixture_create((tn_gc_options){.hurry = &hurry, .verify = true});
        make_sparse_heap(heap, &random, reach);
        void **addresses = record_addresses(heap, 0);
        tn_gc_stats before = stats_of(heap);
        call_count = 0;
        period = nth;
        assert_true(tn_gc_add_traced_roots(heap->gc, hurry_from_period_on, &period));
        compact(heap);
        assert_true(tn_gc_remove_roots(heap->gc, &period));

        is_complete = stats_of(heap).compactions > before.compactions;
        if (stats_of(heap).full_collections == before.full_collections)
            unmarked_count++;
        else if (count_moved(heap, 0, addresses))
            partial_count += !is_complete;
        free(addresses);
        assert_true(tn_gc_verify(heap->mutator));
        assert_true(nodes_are_numbered(heap, 0) && links_are_whole(heap, reach));
        set_hurry(false);
        compact(heap);
        assert_true(nodes_are_numbered(heap, 0) && links_are_whole(heap, reach));
        fixture_destroy(heap);
    }
    assert_true(unmarked_count && partial_count);
}

static void hurry_when_traced(void *object, tn_tracer *tracer)
{
    hurry_from_period_on(object, tracer);
    tn_trace_ref(tracer, object);
}

/* An object's callback is also called by the survey, and by each round's search. */
static void test_a_compaction_stops_while_it_searches(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    rng random = rng_start();
    size_t unmoved_count = 0;
    for (size_t nth = 1; nth < 8; nth++) {
        set_hurry(false);
        period = SIZE_MAX;
        fixture *heap = fixture_create((tn_gc_options){.hurry = &hurry, .verify = true});
        make_sparse_heap(heap, &random, 2);
        tn_type watcher =
            tn_gc_define(heap->gc, &(tn_type_spec){.size = 8, .trace = hurry_when_traced});
        void **watching = heap->roots[1] = tn_new(heap->mutator, watcher);
        tn_will_change(heap->mutator, watching);
        *watching = item_at(heap, 0, 0);
        void **addresses = record_addresses(heap, 0);
        uint64_t full_count = stats_of(heap).full_collections;
        call_count = 0;
        period = nth;
        compact(heap);
        unmoved_count +=
            stats_of(heap).full_collections > full_count && !count_moved(heap, 0, addresses);
        free(addresses);
        assert_true(nodes_are_numbered(heap, 0) && links_are_whole(heap, 2));
        assert_ptr_equal(*(void **)heap->roots[1], item_at(heap, 0, 0));
        fixture_destroy(heap);
    }
    assert_true(unmoved_count);
}

static void test_only_an_allocation_that_needs_a_full_collection_fails(void **state)
{
    (void)state;
    set_hurry(false);
    fixture *heap = fixture_create(
        (tn_gc_options){.limit_bytes = 8 * MIB, .exact_only = true, .hurry = &hurry});
    root_chain(heap, 0, 5 * MIB / NODE_BYTES);
    collect(heap, 2);
    set_hurry(true);
    churn(heap, MIB);

    uint64_t full_count = stats_of(heap).full_collections;
    collect(heap, 2);
    assert_true(stats_of(heap).full_collections > full_count);

    heap->roots[0] = NULL;
    assert_null(tn_new_array(heap->mutator, heap->text, 4 * MIB));
    assert_int_equal(errno, ENOMEM);
    set_hurry(false);
    assert_non_null(tn_new_array(heap->mutator, heap->text, 4 * MIB));
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_compaction_stops_at_each_step_in_turn),
        cmocka_unit_test(test_a_compaction_stops_while_it_searches),
        cmocka_unit_test(test_only_an_allocation_that_needs_a_full_collection_fails),
        cmocka_unit_test(test_random_programs_match_their_models),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
