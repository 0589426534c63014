/* The objects of the collector workloads, and the calls that each memory manager supplies.
 *
 * The build names one manager's header in MEMORY_HEADER. A workload keeps its roots in local
 * variables, sets every field of a new object, and releases what it drops.
 */
#ifndef BENCH_GC_MEMORY_H
#define BENCH_GC_MEMORY_H

#include "support/workload.h"

#ifndef THREAD_COUNT
#define THREAD_COUNT 1
#endif

/* A build for one thread pays nothing for the others. */
#if THREAD_COUNT > 1
#define PER_THREAD _Thread_local
#else
#define PER_THREAD
#endif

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

/* Every thread does its work between these. */
static inline void memory_attach(void);
static inline void memory_detach(void);

/* The second prints, as figures, what the manager knows of its pauses since the first. */
static inline void memory_pauses_start(void);
static inline void memory_pauses_print(void);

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

#endif
