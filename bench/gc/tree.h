/* Complete binary trees. One of depth 0 is a single node. */
#ifndef BENCH_GC_TREE_H
#define BENCH_GC_TREE_H

#include "gc/memory.h"

static inline struct node *node_create(struct node *left, struct node *right, uint64_t value)
{
    struct node *node = new_node();
    store(node, &node->left, left);
    store(node, &node->right, right);
    node->value = value;
    return node;
}

static inline struct node *tree_create(int depth, uint64_t value)
{
    if (depth == 0)
        return node_create(NULL, NULL, value);
    struct node *left = tree_create(depth - 1, value);
    struct node *right = tree_create(depth - 1, value);
    return node_create(left, right, value);
}

/* Returns the sum of the values in `tree`, and releases it. */
static inline uint64_t tree_consume(struct node *tree)
{
    uint64_t sum = tree->value;
    if (tree->left) {
        sum += tree_consume(tree->left);
        sum += tree_consume(tree->right);
    }
    release(tree);
    return sum;
}

#endif
