/* Parallel workers join large collections, unless TENURE_THREADS is 1. */
#include "crowd.h"

#include "support/test.h"

enum { DEPTH = 18 };

static struct node *new_tree(fixture *heap, long depth)
{
    struct node *node = new_node(heap, depth);
    if (depth > 1) {
        tn_store(heap->mutator, node, (void *)&node->left, new_tree(heap, depth - 1));
        tn_store(heap->mutator, node, (void *)&node->right, new_tree(heap, depth - 1));
    }
    return node;
}

static bool is_tree(const struct node *node, long depth)
{
    if (!depth || !node)
        return !depth && !node;
    return node->value == depth && is_tree(node->left, depth - 1) &&
           is_tree(node->right, depth - 1);
}

static tn_gc_stats collect_tree(long depth)
{
    fixture *heap = fixture_create((tn_gc_options){.young_bytes = 32 * MIB});
    heap->roots[0] = new_tree(heap, depth);
    collect(heap, 1);
    collect(heap, 2);
    REQUIRE(is_tree(heap->roots[0], depth));
    tn_gc_stats stats = stats_of(heap);
    fixture_destroy(heap);
    return stats;
}

static void test_one_thread_means_no_workers(void **state)
{
    (void)state;
    REQUIRE(tn_set_option("TENURE_THREADS", "1"));
    tn_gc_stats stats = collect_tree(DEPTH);
    assert_int_equal(stats.parallel_copies + stats.parallel_marks, 0);
}

static void test_only_large_collections_use_workers(void **state)
{
    (void)state;
    REQUIRE(tn_set_option("TENURE_THREADS", "4"));
    tn_gc_stats small = collect_tree(6), large = collect_tree(DEPTH);
    assert_int_equal(small.parallel_copies + small.parallel_marks, 0);
    assert_true(large.parallel_copies > 0);
    assert_true(large.parallel_marks > 0);
    assert_true(process_thread_count() >= 4);
}

static void *collect_large_tree(void *marks)
{
    *(uint64_t *)marks = collect_tree(DEPTH - 1).parallel_marks;
    return NULL;
}

static void test_heaps_take_turns_with_the_workers(void **state)
{
    (void)state;
    REQUIRE(tn_set_option("TENURE_THREADS", "4"));
    uint64_t marks[3];
    thread_run_many(COUNT_OF(marks), collect_large_tree, marks, sizeof *marks);
    assert_true(marks[0] + marks[1] + marks[2] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_thread_means_no_workers),
        cmocka_unit_test(test_only_large_collections_use_workers),
        cmocka_unit_test(test_heaps_take_turns_with_the_workers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
