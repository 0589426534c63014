/* Large objects, and stores into big old arrays. */
#include "bulk.h"
#include "fixture.h"

#include "support/pattern.h"
#include "support/random.h"
#include "support/test.h"

enum { LARGE_BYTES = 85000 };

static NOINLINE void root_large_texts(fixture *heap, size_t count)
{
    void **list = heap->roots[0] = new_list(heap, count);
    for (size_t i = 0; i < count; i++) {
        size_t size = LARGE_BYTES + i * 9973;
        heap->roots[1] = TN_MUST(tn_new_array(heap->mutator, heap->text, size)); /* to leave gaps */
        tn_store(heap->mutator, list, &list[i],
                 TN_MUST(tn_new_array(heap->mutator, heap->text, size)));
        pattern_fill(list[i], size, i);
    }
}

static void test_large_objects_never_move(void **state)
{
    (void)state;
    enum { COUNT = 40 };
    fixture *heap = fixture_create((tn_gc_options){.stress = 1000000});
    root_large_texts(heap, COUNT);
    void **before = record_addresses(heap, 0);
    for (int round = 0; round < 4; round++)
        collect(heap, round == 3 ? 2 : 0);
    compact(heap);
    assert_int_equal(count_moved(heap, 0, before), 0);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(pattern_holds(before[i], LARGE_BYTES + i * 9973, i));
    free(before);
    fixture_destroy(heap);
}

static void test_short_lived_large_objects_die_young(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    fixture *heap = fixture_create((tn_gc_options){0});
    for (size_t i = 0; i < 2000; i++)
        heap->roots[0] = i % 2 ? TN_MUST(tn_new_array(heap->mutator, heap->text, 200000))
                               : (void *)new_list(heap, 25000);
    tn_gc_stats stats = stats_of(heap);
    assert_in_range(stats.full_collections, 0, stats.young_collections / 10);
    assert_in_range(stats.promoted_bytes, 0, stats.allocated_bytes / 20);
    assert_in_range(stats.peak_held_bytes, 1, 100 * MIB);
    fixture_destroy(heap);
}

static void test_old_large_objects_die_in_a_full_collection(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    root_large_texts(heap, 60);
    collect(heap, 2);
    size_t held_bytes = stats_of(heap).held_bytes;
    heap->roots[0] = NULL;
    collect(heap, 2);
    assert_in_range(stats_of(heap).held_bytes, 0, held_bytes / 4);
    fixture_destroy(heap);
}

/* A young large object is scanned without a barrier, and must be remembered once it is old. */
static void test_a_large_array_keeps_its_young_elements_as_it_ages(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    void **list = heap->roots[0] = new_list(heap, 20000);
    for (size_t round = 0; round < 5; round++) {
        for (size_t i = round; i < 20000; i += 50)
            tn_store(heap->mutator, list, &list[i], new_node(heap, (long)i));
        collect(heap, 0);
        churn(heap, 300 * KIB);
        assert_true(nodes_are_numbered(heap, 0));
    }
    fixture_destroy(heap);
}

static void test_scattered_stores_into_an_old_array(void **state)
{
    (void)state;
    static const size_t lengths[] = {65, 700, 10000, 11000, 500000};
    rng random = rng_start();
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        size_t length = lengths[i];
        fixture *heap = fixture_create((tn_gc_options){0});
        struct node **list = heap->roots[0] = new_list(heap, length);
        long *expected = TN_MUST(calloc(length, sizeof *expected));
        collect(heap, 2);

        for (long serial = 1; serial <= 60000; serial++) {
            size_t at = serial % 1000 < 2 ? (size_t)(serial % 2) * (length - 1)
                                          : rng_below(&random, length);
            tn_store(heap->mutator, list, &list[at], new_node(heap, expected[at] = serial));
            if (rng_one_in(&random, 3000))
                collect(heap, 0);
        }
        collect(heap, 0);
        churn(heap, 2 * MIB);
        for (size_t at = 0; at < length; at++)
            assert_int_equal(list[at] ? list[at]->value : 0, expected[at]);
        free(expected);
        fixture_destroy(heap);
    }
}

/* Nothing can collect meanwhile, so whatever records them has to overflow gracefully. */
static void test_millions_of_stores_without_an_allocation(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    enum { LENGTH = 1200000, YOUNG = 1000, STRIDE = 7919 };
    for (size_t limit_bytes = 0; limit_bytes <= 12 * MIB; limit_bytes += 12 * MIB) {
        fixture *heap = fixture_create((tn_gc_options){.limit_bytes = limit_bytes});
        struct node **list = heap->roots[0] = new_list(heap, LENGTH);
        collect(heap, 2);
        root_numbered_nodes(heap, 1, YOUNG);
        struct node **young = heap->roots[1];
        tn_gc_stats before = stats_of(heap);

        for (size_t i = 0; i < (size_t)2 * LENGTH; i++) {
            size_t at = i * STRIDE % LENGTH;
            tn_store(heap->mutator, list, &list[at], young[(at + (i < LENGTH)) % YOUNG]);
        }
        assert_int_equal(collection_count(heap),
                         before.young_collections + before.full_collections);
        assert_in_range(stats_of(heap).held_bytes, 0, before.held_bytes + LENGTH * 8 / 2);

        for (size_t i = 0; i < YOUNG; i++)
            tn_store(heap->mutator, young, &young[i], NULL);
        for (int round = 0; round < 3; round++) {
            collect(heap, 0);
            churn(heap, 300 * KIB);
        }
        for (size_t at = 0; at < LENGTH; at++)
            assert_int_equal(list[at]->value, at % YOUNG);
        fixture_destroy(heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_large_objects_never_move),
        cmocka_unit_test(test_short_lived_large_objects_die_young),
        cmocka_unit_test(test_old_large_objects_die_in_a_full_collection),
        cmocka_unit_test(test_a_large_array_keeps_its_young_elements_as_it_ages),
        cmocka_unit_test(test_scattered_stores_into_an_old_array),
        cmocka_unit_test(test_millions_of_stores_without_an_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
