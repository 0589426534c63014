/* Short lists of nodes. */
#ifndef BENCH_GC_LIST_H
#define BENCH_GC_LIST_H

#include "gc/tree.h"

enum { LIST_NODES = 16 };

static inline struct node *list_create(uint64_t value)
{
    struct node *list = NULL;
    for (uint64_t i = 0; i < LIST_NODES; i++)
        list = node_create(NULL, list, value + i);
    return list;
}

/* Returns the sum of the values in `list`, and releases it. */
static inline uint64_t list_consume(struct node *list)
{
    uint64_t sum = 0;
    while (list) {
        struct node *next = list->right;
        sum += list->value;
        release(list);
        list = next;
    }
    return sum;
}

#endif
