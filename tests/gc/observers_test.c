/* Walks, listeners and external memory. */
#include "ways.h"

static void sum_nodes(void *object, void *sums)
{
    ((size_t *)sums)[tn_id_of(object) - 1] +=
        tn_id_of(object) == 1 ? (size_t)((struct node *)object)->value + 1 : tn_size_of(object);
}

static void test_a_walk_visits_each_survivor_once(void **state)
{
    fixture *heap = *state;
    root_numbered_nodes(heap, 0, 1000);
    heap->roots[1] = tn_new_array(heap->mutator, heap->text, 100000);
    heap->roots[2] = tn_new_pinned(heap->mutator, heap->text, 11);
    assert_non_null(tn_new_pinned(heap->mutator, heap->text, 500));
    assert_true(tn_pin(heap->mutator, new_node(heap, 6)));
    way_age(heap);
    drop_odd_items(heap, 0);
    size_t sums[3] = {0};
    tn_gc_walk(heap->mutator, sum_nodes, sums);
    assert_int_equal(sums[0], 500 * 500 + 7);
    assert_int_equal(sums[1], 8000);
    assert_int_equal(sums[2], 100011);
}

typedef struct hearing {
    int open_generation;
    uint64_t ended[3];
    size_t grown_to_bytes;
} hearing;

static void listen_in(tn_gc *gc, const tn_gc_event *event, void *context)
{
    hearing *heard = context;
    REQUIRE(event->held_bytes <= tn_gc_stats_read(gc).peak_held_bytes);
    if (event->kind == TN_GC_GREW) {
        REQUIRE(event->generation == 0);
        if (event->held_bytes > heard->grown_to_bytes)
            heard->grown_to_bytes = event->held_bytes;
    } else if (event->kind == TN_GC_STARTING) {
        REQUIRE(!heard->open_generation);
        heard->open_generation = event->generation;
    } else {
        REQUIRE(heard->open_generation == event->generation);
        heard->ended[event->generation]++;
        heard->open_generation = 0;
    }
}

static void test_a_listener_hears_collections_and_growth(void **state)
{
    (void)state;
    hearing heard = {0};
    fixture *heap =
        fixture_create((tn_gc_options){.listener = listen_in, .listener_context = &heard});
    root_chain(heap, 0, 2 * MIB / NODE_BYTES);
    collect(heap, 0);
    compact(heap);
    assert_int_equal(heard.ended[1], stats_of(heap).young_collections);
    assert_int_equal(heard.ended[2], stats_of(heap).full_collections);
    assert_in_range(heard.grown_to_bytes, 2 * MIB, stats_of(heap).peak_held_bytes);
    fixture_destroy(heap);
}

static void release_mebibyte(tn_gc *gc, void *object)
{
    (void)object;
    tn_gc_add_external(gc, -(ptrdiff_t)MIB);
}

/* Owners of a mebibyte each pass through a ring of `kept_count`. Returns the most outstanding. */
static size_t cycle_owners(fixture *heap, size_t kept_count, size_t count)
{
    size_t most_bytes = 0;
    tn_type type = define_type(heap, (tn_type_spec){.size = 8, .release = release_mebibyte});
    heap->roots[0] = new_list(heap, kept_count);
    for (size_t i = 0; i < count; i++) {
        set_item(heap, 0, i % kept_count, TN_MUST(tn_new(heap->mutator, type)));
        tn_gc_add_external(heap->gc, MIB);
        if (stats_of(heap).external_bytes > most_bytes)
            most_bytes = stats_of(heap).external_bytes;
    }
    return most_bytes;
}

static void test_external_memory_brings_on_collections(void **state)
{
    (void)state;
    for (int never_move = 0; never_move < 2; never_move++) {
        for (size_t kept_count = 1; kept_count <= 100; kept_count *= 10) {
            fixture *heap =
                fixture_create((tn_gc_options){.exact_only = true, .never_move = never_move});
            assert_in_range(cycle_owners(heap, kept_count, 3000) / MIB, kept_count,
                            3 * kept_count + 64);
            heap->roots[0] = NULL;
            collect(heap, 2);
            assert_int_equal(stats_of(heap).external_bytes, 0);
            fixture_destroy(heap);
        }
    }
}

static void test_external_memory_that_stays_brings_on_few_full_ones(void **state)
{
    (void)state;
    for (int never_move = 0; never_move < 2; never_move++) {
        fixture *heap = fixture_create((tn_gc_options){.never_move = never_move});
        cycle_owners(heap, 4000, 4000);
        assert_in_range(stats_of(heap).full_collections, 1, 30);
        fixture_destroy(heap);
    }
}

int main(void)
{
    const struct CMUnitTest walks[] = {WAY_TEST(test_a_walk_visits_each_survivor_once)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_listener_hears_collections_and_growth),
        cmocka_unit_test(test_external_memory_brings_on_collections),
        cmocka_unit_test(test_external_memory_that_stays_brings_on_few_full_ones),
    };
    return run_in_every_way(walks, COUNT_OF(walks)) + cmocka_run_group_tests(tests, NULL, NULL);
}
