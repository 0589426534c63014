/* The objects of the collector workloads, and the calls that each memory manager supplies.
 *
 * The build names one manager's header in MEMORY_HEADER. A workload keeps its roots in local
 * variables, sets every field of a new object, and releases what it drops.
 */
#ifndef BENCH_GC_MEMORY_H
#define BENCH_GC_MEMORY_H

#include "support/workload.h"

/* Of a tree, or of a list through `right`. */
struct node {
    struct node *left, *right;
    uint64_t value;
};

/* Of the splay tree. */
struct entry {
    struct entry *child[2];
    struct node *payload;
    uint64_t key;
};

/* A limit of 0 is no limit. */
static inline void memory_start(size_t limit_bytes);

/* None of these returns NULL. Only new_refs promises zeroes. */
static inline struct node *new_node(void);
static inline struct entry *new_entry(void);
static inline void **new_refs(size_t count);
static inline uint64_t *new_words(size_t count);

/* Writes `value` to `slot`, a reference inside `holder`. */
static inline void store(void *holder, void *slot, void *value);

/* Frees `object`, which may be NULL, unless a collector will. */
static inline void release(void *object);

/* Gives the system all the memory that the manager can. */
static inline void memory_shrink(void);

#include MEMORY_HEADER

/* Every workload's first argument is its limit in MiB. */
static inline void memory_start_from(int argc, char **argv)
{
    memory_start(argc > 1 ? parse_count(argv[1]) << 20 : 0);
}

#endif
