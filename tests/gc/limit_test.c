/* The limit is never passed, is nearly all usable, and leaves the heap working. */
#include "bulk.h"
#include "fixture.h"

#include <errno.h>
#include <string.h>
#include <sys/resource.h>

#include "support/child.h"
#include "support/opaque.h"
#include "support/process.h"
#include "support/test.h"

/* Keeps objects of `size` bytes in root 0 until one is refused. Returns the bytes kept. */
static NOINLINE size_t fill(fixture *heap, size_t size)
{
    for (size_t kept_bytes = 0;; kept_bytes += size + 8) {
        uint64_t compactions = stats_of(heap).compactions;
        errno = 0;
        void **list = tn_new_array(heap->mutator, heap->list, size / 8);
        if (!list) {
            assert_int_equal(errno, ENOMEM);
            assert_true(stats_of(heap).compactions > compactions);
            return kept_bytes;
        }
        tn_store(heap->mutator, list, &list[0], heap->roots[0]);
        heap->roots[0] = list;
    }
}

/* Link by link, or one stale word would keep the whole chain. */
static NOINLINE void release(fixture *heap)
{
    for (void **list = heap->roots[0]; list; list = heap->roots[0]) {
        heap->roots[0] = list[0];
        tn_store(heap->mutator, list, &list[0], NULL);
    }
}

static void test_most_of_the_limit_holds_live_data(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    static const struct {
        size_t limit_bytes, size, least_percent;
    } cases[] = {{MIB, 24, 60},        {4 * MIB, 24, 85},     {16 * MIB, 56, 85},
                 {16 * MIB, 3000, 85}, {16 * MIB, 60000, 80}, {16 * MIB, 90000, 80},
                 {16 * MIB, MIB, 80}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        size_t limit_bytes = cases[i].limit_bytes;
        fixture *heap = fixture_create((tn_gc_options){.limit_bytes = limit_bytes});
        for (int round = 0; round < 2; round++) {
            size_t percent = fill(heap, cases[i].size) * 100 / limit_bytes;
            print_message("%zu%% of %zu MiB in objects of %zu bytes\n", percent, limit_bytes / MIB,
                          cases[i].size);
            assert_in_range(percent, cases[i].least_percent, 100);
            assert_true(tn_gc_verify(heap->mutator));
            release(heap);
            scrub_stack();
        }
        assert_in_range(stats_of(heap).peak_held_bytes, 0, limit_bytes);
        fixture_destroy(heap);
    }
}

static void test_the_limit_counts_what_is_resident(void **state)
{
    (void)state;
    if (process_is_sanitized())
        skip();
    tn_trim();
    size_t before = process_resident_bytes();
    fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 48 * MIB});
    root_chain(heap, 0, SIZE_MAX);
    assert_in_range(process_resident_bytes(), before + 40 * MIB, before + 50 * MIB);
    fixture_destroy(heap);
}

static void test_a_refusal_loses_nothing(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 4 * MIB});
    size_t count = root_chain(heap, 0, SIZE_MAX);
    for (int i = 0; i < 3; i++)
        assert_null(tn_new_array(heap->mutator, heap->text, MIB));
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static void test_garbage_never_meets_the_limit(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 8 * MIB});
    size_t count = root_chain(heap, 0, 6 * MIB / NODE_BYTES);
    assert_int_equal(count, 6 * MIB / NODE_BYTES);
    for (size_t i = 0; i < 100; i++) {
        churn(heap, 200 * KIB);
        root_numbered_nodes(heap, 1, 2000);
        assert_non_null(tn_new_array(heap->mutator, heap->text, i * 2000));
    }
    assert_true(chain_is_whole(heap, 0, count));
    assert_in_range(stats_of(heap).peak_held_bytes, 0, 8 * MIB);
    fixture_destroy(heap);
}

/* Each collection frees most of what is new, so only the last few need to be full ones. */
static void test_a_leak_meets_the_limit_without_thrashing(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 4 * MIB});
    size_t count = 0;
    for (struct node *node; (node = tn_new(heap->mutator, heap->node)); count++) {
        if (count % 10 == 0) {
            tn_store(heap->mutator, node, &node->left, heap->roots[0]);
            heap->roots[0] = node;
        }
    }
    assert_true(count / 10 * NODE_BYTES > 3 * MIB);
    assert_in_range(stats_of(heap).full_collections, 1, 40);
    fixture_destroy(heap);
}

static NOINLINE size_t keep_every_fourth(fixture *heap)
{
    size_t count = 0;
    for (struct node *node = heap->roots[0]; node; node = node->left, count++)
        for (int i = 0; i < 3 && node->left; i++)
            tn_store(heap->mutator, node, &node->left, node->left->left);
    size_t number = count;
    for (struct node *node = heap->roots[0]; node; node = node->left)
        node->value = (long)--number;
    return count;
}

static void test_compaction_makes_room_in_a_fragmented_heap(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    static const size_t sizes[] = {2000, 8 * MIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 16 * MIB});
        root_chain(heap, 0, SIZE_MAX);
        size_t count = keep_every_fourth(heap);
        scrub_stack();

        size_t needed = 8 * MIB / sizes[i];
        void **all = heap->roots[1] = new_list(heap, needed);
        for (size_t j = 0; j < needed; j++) {
            void *text = tn_new_array(heap->mutator, heap->text, sizes[i]);
            assert_non_null(text);
            tn_store(heap->mutator, all, &all[j], memset(text, 0xff, sizes[i]));
        }
        assert_true(chain_is_whole(heap, 0, count));
        assert_in_range(stats_of(heap).peak_held_bytes, 0, 16 * MIB);
        fixture_destroy(heap);
    }
}

static void test_free_blocks_make_way_for_handles(void **state)
{
    (void)state;
    fixture *heap =
        fixture_create((tn_gc_options){.limit_bytes = 8 * MIB, .segment_bytes = 8 * MIB});
    struct node *node = new_node(heap, 1);
    size_t count = 0;
    while (tn_handle_create(heap->mutator, node, TN_HANDLE_STRONG))
        count++;
    assert_int_equal(errno, ENOMEM);
    assert_in_range(count, 7 * MIB / 64, 8 * MIB / 8);
    fixture_destroy(heap);
}

/* A cache that fills the heap, whose entries are replaced in no order, frees little each time. */
static void test_a_full_heap_fails_rather_than_collecting_for_ever(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    for (int never_move = 0; never_move < 2; never_move++) {
        fixture *heap = fixture_create(
            (tn_gc_options){.limit_bytes = 4 * MIB, .exact_only = true, .never_move = never_move});
        root_chain(heap, 0, SIZE_MAX);
        for (int i = 0; i < 200; i++)
            heap->roots[0] = ((struct node *)heap->roots[0])->left;
        uint64_t before = stats_of(heap).full_collections;
        for (size_t i = 0; i < 100000 && root_chain(heap, 1, 150) == 150; i++)
            assert_in_range(stats_of(heap).full_collections - before, 0, 40 + i / 8);
        heap->roots[0] = NULL;
        assert_int_equal(root_chain(heap, 1, 50000), 50000);
        fixture_destroy(heap);
    }
}

static void assert_refused_at_once(fixture *heap, tn_type type, size_t count)
{
    errno = 0;
    assert_null(tn_new_array(heap->mutator, type, opaque_size(count)));
    assert_int_equal(errno, ENOMEM);
    assert_int_equal(collection_count(heap), 0);
}

static void test_impossible_requests_are_refused_without_collecting(void **state)
{
    (void)state;
    static const size_t counts[] = {32 * GIB,         SIZE_MAX / 8,     SIZE_MAX / 8 + 1,
                                    SIZE_MAX / 8 + 2, SIZE_MAX / 2 + 1, SIZE_MAX - 15,
                                    SIZE_MAX - 7,     SIZE_MAX};
    for (size_t limit_bytes = 0; limit_bytes <= 8 * MIB; limit_bytes += 8 * MIB) {
        fixture *heap = fixture_create((tn_gc_options){.limit_bytes = limit_bytes});
        tn_type headed = tn_gc_define(
            heap->gc, &(tn_type_spec){.name = "headed", .size = 64, .tail = TN_TAIL_BYTES});
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            assert_refused_at_once(heap, heap->text, counts[i]);
            assert_refused_at_once(heap, heap->list, counts[i]);
            assert_refused_at_once(heap, headed, counts[i]);
        }
        assert_refused_at_once(heap, heap->list, 4 * GIB);
        if (limit_bytes)
            assert_refused_at_once(heap, heap->text, limit_bytes + 1);
        assert_non_null(tn_new(heap->mutator, heap->node));
        fixture_destroy(heap);
    }
}

static void exhaust_address_space(void *unused)
{
    (void)unused;
    size_t cap_bytes = process_mapped_bytes() + 64 * MIB;
    assert_int_equal(setrlimit(RLIMIT_AS, &(struct rlimit){cap_bytes, cap_bytes}), 0);
    fixture *heap = fixture_create((tn_gc_options){0});
    for (int round = 0; round < 2; round++) {
        assert_true(fill(heap, 500) > 32 * MIB);
        release(heap);
    }
    fixture_destroy(heap);
}

static void test_the_systems_refusal_is_a_limit_too(void **state)
{
    (void)state;
    if (process_is_sanitized())
        skip();
    assert_child_succeeds(exhaust_address_space, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_most_of_the_limit_holds_live_data),
        cmocka_unit_test(test_the_limit_counts_what_is_resident),
        cmocka_unit_test(test_a_refusal_loses_nothing),
        cmocka_unit_test(test_garbage_never_meets_the_limit),
        cmocka_unit_test(test_a_leak_meets_the_limit_without_thrashing),
        cmocka_unit_test(test_compaction_makes_room_in_a_fragmented_heap),
        cmocka_unit_test(test_free_blocks_make_way_for_handles),
        cmocka_unit_test(test_a_full_heap_fails_rather_than_collecting_for_ever),
        cmocka_unit_test(test_impossible_requests_are_refused_without_collecting),
        cmocka_unit_test(test_the_systems_refusal_is_a_limit_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
