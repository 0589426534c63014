/* A heap's size follows its live data and its options. */
#include "bulk.h"
#include "fixture.h"

#include <sys/resource.h>
#include <unistd.h>

#include "support/child.h"
#include "support/process.h"

static void test_the_default_limit_is_below_physical_memory(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_in_range(stats_of(heap).limit_bytes, MIB,
                    (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)getpagesize() / 4 * 3);
    fixture_destroy(heap);
}

static void test_the_heap_shrinks_unasked(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    for (int never_move = 0; never_move < 2; never_move++) {
        fixture *heap =
            fixture_create((tn_gc_options){.exact_only = true, .never_move = never_move});
        root_chain(heap, 0, 40 * MIB / NODE_BYTES);
        assert_in_range(stats_of(heap).held_bytes, 40 * MIB, 80 * MIB);
        heap->roots[0] = NULL;
        for (int i = 0; i < 3000 && stats_of(heap).held_bytes > 20 * MIB; i++)
            churn(heap, MIB);
        assert_in_range(stats_of(heap).held_bytes, 0, 20 * MIB);
        fixture_destroy(heap);
    }
}

static void test_the_segment_size(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.segment_bytes = 4 * MIB});
    new_node(heap, 1);
    assert_in_range(stats_of(heap).held_bytes, 4 * MIB, 4 * MIB + 64 * KIB);
    compact(heap);
    assert_in_range(stats_of(heap).held_bytes, 0, MIB);
    fixture_destroy(heap);
}

static void test_the_first_young_budget_is_also_the_least(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    for (size_t bytes = 64 * KIB; bytes <= 64 * MIB; bytes *= 32) {
        fixture *heap = fixture_create((tn_gc_options){.young_bytes = bytes, .stress = TN_ZERO});
        assert_int_equal(stats_of(heap).budget_bytes[0], bytes);
        churn(heap, bytes / 4 * 3);
        assert_int_equal(collection_count(heap), 0);
        churn(heap, bytes);
        assert_int_equal(collection_count(heap), 1);
        assert_true(stats_of(heap).budget_bytes[0] >= bytes);
        fixture_destroy(heap);
    }
}

static void test_the_large_threshold(void **state)
{
    (void)state;
    for (size_t bytes = 4 * KIB; bytes <= 128 * KIB; bytes *= 2) {
        fixture *heap = fixture_create((tn_gc_options){.large_bytes = bytes, .exact_only = true});
        new_node(heap, 1); /* so that the inline path has room */
        void *large = heap->roots[0] = tn_new_array(heap->mutator, heap->text, bytes);
        void *small = heap->roots[1] = tn_new_array(heap->mutator, heap->text, bytes - 1);
        compact(heap);
        assert_ptr_equal(heap->roots[0], large);
        assert_ptr_not_equal(heap->roots[1], small);
        fixture_destroy(heap);
    }
}

static void test_a_reservation_holds_every_object(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    for (size_t bytes = 2 * MIB; bytes <= 16 * MIB; bytes *= 8) {
        fixture *heap = fixture_create((tn_gc_options){.reserve_bytes = bytes});
        size_t count = root_chain(heap, 0, SIZE_MAX);
        assert_in_range(count * NODE_BYTES, bytes / 2, bytes);
        for (const struct node *node = heap->roots[0]; node; node = node->left)
            assert_true((uintptr_t)node - (uintptr_t)heap->roots[0] + bytes < 2 * bytes);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
    }
}

static void test_objects_made_pinned_hold_no_young_blocks(void **state)
{
    enum { COUNT = 200 };
    (void)state;
    skip_bulk_under_tsan();
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true});
    heap->roots[0] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        set_item(heap, 0, i, TN_MUST(tn_new_pinned(heap->mutator, heap->node, 0)));
        churn(heap, BLOCK_BYTES);
    }
    compact(heap);
    assert_in_range(stats_of(heap).held_bytes, 0, 3 * BLOCK_BYTES);
    fixture_destroy(heap);
}

static void test_plain_stores_do_when_nothing_moves(void **state)
{
    enum { COUNT = 20000 };
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.never_move = true, .verify = true});
    void **list = heap->roots[0] = new_list(heap, COUNT);
    collect(heap, 2);
    for (long i = 0; i < COUNT; i++) {
        list[i] = new_node(heap, i);
        new_node(heap, -1);
    }
    void **before = record_addresses(heap, 0);
    collect(heap, 0);
    compact(heap);
    churn(heap, MIB);
    assert_int_equal(count_moved(heap, 0, before), 0);
    assert_true(nodes_are_numbered(heap, 0));
    free(before);
    fixture_destroy(heap);
}

static void test_a_thousand_small_heaps(void **state)
{
    enum { COUNT = 1000, LIVE_NODES = 50000 / NODE_BYTES };
    static fixture *heaps[COUNT];
    (void)state;
    if (process_is_sanitized())
        skip();
    tn_trim();
    size_t before = process_resident_bytes();
    for (size_t i = 0; i < COUNT; i++) {
        fixture *heap = heaps[i] = fixture_create((tn_gc_options){0});
        root_chain(heap, 0, LIVE_NODES);
        for (size_t made = 0; made < 10000000; made += 1000)
            TN_MUST(tn_new_array(heap->mutator, heap->text, 1000 - 8));
        compact(heap);
    }
    size_t each_bytes = (process_resident_bytes() - before) / COUNT;
    print_message("%zu KiB resident for each\n", each_bytes / KIB);
    assert_in_range(each_bytes, 50000, 200 * KIB);
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(chain_is_whole(heaps[i], 0, LIVE_NODES));
        fixture_destroy(heaps[i]);
    }
}

static void start_in_little_address_space(void *unused)
{
    (void)unused;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){256 * MIB, 256 * MIB}), 0);
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_int_equal(root_chain(heap, 0, MIB), MIB);
    compact(heap);
    assert_true(chain_is_whole(heap, 0, MIB));
    assert_in_range(process_mapped_bytes(), 0, 256 * MIB);
    fixture_destroy(heap);
}

static void test_a_heap_starts_in_little_address_space(void **state)
{
    (void)state;
    if (process_is_sanitized())
        skip();
    assert_child_succeeds(start_in_little_address_space, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        /* First, while the process has mapped nothing. */
        cmocka_unit_test(test_a_heap_starts_in_little_address_space),
        cmocka_unit_test(test_a_thousand_small_heaps),
        cmocka_unit_test(test_the_default_limit_is_below_physical_memory),
        cmocka_unit_test(test_the_heap_shrinks_unasked),
        cmocka_unit_test(test_the_segment_size),
        cmocka_unit_test(test_the_first_young_budget_is_also_the_least),
        cmocka_unit_test(test_the_large_threshold),
        cmocka_unit_test(test_a_reservation_holds_every_object),
        cmocka_unit_test(test_objects_made_pinned_hold_no_young_blocks),
        cmocka_unit_test(test_plain_stores_do_when_nothing_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
