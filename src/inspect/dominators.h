/* The dominator tree of a graph whose root is node 0, by the method of Lengauer and Tarjan, with
 * path compression alone. Nothing recurses. */
#ifndef TN_INSPECT_DOMINATORS_H
#define TN_INSPECT_DOMINATORS_H

#include "os/vector.h"

/* Node n's edges are targets[firsts[n]] up to targets[firsts[n + 1]]. Both hold uint32_t. */
typedef struct tn_digraph {
    tn_vector firsts, targets;
} tn_digraph;

static inline size_t tn_digraph_node_count(const tn_digraph *graph)
{
    return graph->firsts.count - 1;
}

void tn_digraph_destroy(tn_digraph *graph);

/* The nodes that can be reached, each after its dominator. Both hold uint32_t. */
typedef struct tn_dominators {
    tn_vector nodes;
    tn_vector parents; /* for each of those, the position there of its immediate dominator */
} tn_dominators;

/* Returns false if memory runs out. `tree` is to be destroyed either way. */
bool tn_dominators_find(const tn_digraph *graph, tn_dominators *tree);
void tn_dominators_destroy(tn_dominators *tree);

#endif
