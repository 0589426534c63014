/* Dominators, against their definition: a node cannot be reached once one of them is taken out. */
#include "inspect/dominators.h"

#include <tenure/base.h>

#include "support/random.h"
#include "support/test.h"

static void add(tn_vector *words, size_t value)
{
    *(uint32_t *)TN_MUST(TN_VECTOR_ADD(words, uint32_t)) = (uint32_t)value;
}

static uint32_t word_at(const tn_vector *words, size_t index)
{
    return ((const uint32_t *)words->items)[index];
}

static uint64_t bit(size_t node)
{
    return (uint64_t)1 << node;
}

/* `edges` has a set of targets for each of 64 nodes. */
static uint64_t reach(const uint64_t *edges, uint64_t avoided)
{
    uint64_t reached = 1 & ~avoided, before = 0;
    while (reached != before) {
        before = reached;
        for (size_t node = 0; node < 64; node++)
            reached |= reached & bit(node) ? edges[node] & ~avoided : 0;
    }
    return reached;
}

static void check_random_graph(rng *random)
{
    size_t count = rng_between(random, 1, 64), most_edges = rng_between(random, 1, 4);
    uint64_t edges[64] = {0}, dominated[64] = {0};
    tn_digraph graph = {0};
    add(&graph.firsts, 0);
    for (size_t node = 0; node < count; node++) {
        for (size_t left = rng_between(random, node % 2 == 0, most_edges); left; left--) {
            /* Near edges make the tree deep. */
            size_t target = (node + rng_below(random, rng_one_in(random, 3) ? count : 4)) % count;
            edges[node] |= bit(target);
            add(&graph.targets, target);
        }
        add(&graph.firsts, graph.targets.count);
    }
    tn_dominators tree;
    assert_true(tn_dominators_find(&graph, &tree));
    for (size_t at = tree.nodes.count; at--;) {
        uint32_t node = word_at(&tree.nodes, at), parent = word_at(&tree.parents, at);
        assert_true(parent < at || !at);
        dominated[node] |= bit(node);
        dominated[word_at(&tree.nodes, parent)] |= dominated[node];
    }
    for (size_t node = 0; node < count; node++)
        assert_int_equal(dominated[node], reach(edges, 0) & ~reach(edges, bit(node)));
    tn_dominators_destroy(&tree);
    tn_digraph_destroy(&graph);
}

static void test_random_graphs(void **state)
{
    (void)state;
    rng random = rng_start();
    for (size_t round = 0; round < 1000; round++)
        check_random_graph(&random);
}

/* The edges back to its head make the paths to compress as long as the list. */
static void test_a_list_of_a_million(void **state)
{
    (void)state;
    enum { COUNT = 1000000 };
    tn_digraph graph = {0};
    add(&graph.firsts, 0);
    for (size_t node = 0; node < COUNT; node++) {
        add(&graph.targets, (node + 1) % COUNT);
        add(&graph.targets, 1);
        add(&graph.firsts, graph.targets.count);
    }
    tn_dominators tree;
    assert_true(tn_dominators_find(&graph, &tree));
    assert_int_equal(tree.nodes.count, COUNT);
    for (size_t at = 1; at < COUNT; at++)
        REQUIRE(word_at(&tree.nodes, at) == at && word_at(&tree.parents, at) == at - 1);
    tn_dominators_destroy(&tree);
    tn_digraph_destroy(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_random_graphs),
        cmocka_unit_test(test_a_list_of_a_million),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
