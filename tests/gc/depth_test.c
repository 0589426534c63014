/* Tracing takes no C stack, and finishes when its work list has no room to grow. */
#include "bulk.h"
#include "fixture.h"

#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

enum { DEPTH = 400000 };

static void collect_in_every_way(fixture *heap)
{
    collect(heap, 0);
    collect(heap, 0);
    collect(heap, 2);
    compact(heap);
    churn(heap, MIB);
}

static void *trace_a_long_list(void *unused)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    root_chain(heap, 0, DEPTH);
    collect_in_every_way(heap);
    REQUIRE(chain_is_whole(heap, 0, DEPTH));
    fixture_destroy(heap);
    return unused;
}

/* The spine changes sides at each node, so half of the teeth wait in any order of tracing. */
static struct node **spine_of(struct node *node)
{
    return node->value % 2 ? &node->left : &node->right;
}

static struct node **tooth_of(struct node *node)
{
    return node->value % 2 ? &node->right : &node->left;
}

/* Returns the depth that fitted. */
static long grow_comb(fixture *heap, long depth)
{
    for (long i = 0; i < depth; i++) {
        struct node *node = tn_new(heap->mutator, heap->node);
        struct node *tooth = tn_new(heap->mutator, heap->node);
        struct node *tip = tn_new(heap->mutator, heap->node);
        if (!node || !tooth || !tip)
            return i;
        node->value = tip->value = i;
        tn_store(heap->mutator, tooth, &tooth->left, tip);
        tn_store(heap->mutator, node, tooth_of(node), tooth);
        tn_store(heap->mutator, node, spine_of(node), heap->roots[0]);
        heap->roots[0] = node;
    }
    return depth;
}

static void check_comb(fixture *heap, long depth)
{
    for (struct node *node = heap->roots[0]; node; node = *spine_of(node))
        REQUIRE(node->value == --depth && (*tooth_of(node))->left->value == depth);
    REQUIRE(depth == 0);
}

static void *trace_a_deep_tree(void *unused)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    grow_comb(heap, DEPTH / 2);
    collect_in_every_way(heap);
    check_comb(heap, DEPTH / 2);
    fixture_destroy(heap);
    return unused;
}

static void *trace_a_deep_tree_that_fills_the_limit(void *unused)
{
    fixture *heap = fixture_create((tn_gc_options){.limit_bytes = 8 * MIB});
    long depth = grow_comb(heap, DEPTH);
    REQUIRE(depth > 50000 && depth < DEPTH);
    collect(heap, 2);
    compact(heap);
    REQUIRE(stats_of(heap).live_bytes >= (size_t)depth * 3 * NODE_BYTES);
    check_comb(heap, depth);
    fixture_destroy(heap);
    return unused;
}

static void run_on_a_small_stack(thread_body *body)
{
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(
        pthread_attr_setstacksize(&attributes, process_is_sanitized() ? 2 * MIB : 128 * KIB), 0);
    assert_int_equal(pthread_create(&thread, &attributes, body, NULL), 0);
    thread_join(thread);
    pthread_attr_destroy(&attributes);
}

static void test_a_long_list(void **state)
{
    (void)state;
    run_on_a_small_stack(trace_a_long_list);
}

static void test_a_deep_tree(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    run_on_a_small_stack(trace_a_deep_tree);
}

static void test_a_deep_tree_that_fills_the_limit(void **state)
{
    (void)state;
    skip_bulk_under_tsan();
    run_on_a_small_stack(trace_a_deep_tree_that_fills_the_limit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_long_list),
        cmocka_unit_test(test_a_deep_tree),
        cmocka_unit_test(test_a_deep_tree_that_fills_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
