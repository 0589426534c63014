/* gc/memory.h on the Boehm-Demers-Weiser collector. */
#include "gc/plain.h"

#if THREAD_COUNT > 1
#define GC_THREADS
#endif
#include <gc/gc.h>

static inline void memory_start(size_t limit_bytes)
{
    GC_INIT();
    GC_set_max_heap_size(limit_bytes);
    GC_set_max_retries(2); /* at the limit, collect before giving up */
}

static inline struct node *new_node(void)
{
    return must(GC_MALLOC(sizeof(struct node)));
}

static inline struct entry *new_entry(void)
{
    return must(GC_MALLOC(sizeof(struct entry)));
}

static inline void **new_refs(size_t count)
{
    return must(GC_MALLOC(count * sizeof(void *)));
}

static inline uint64_t *new_words(size_t count)
{
    return must(GC_MALLOC_ATOMIC(count * sizeof(uint64_t)));
}

static inline void release(void *object)
{
    (void)object;
}

static inline void memory_shrink(void)
{
    GC_gcollect(); /* only what was free before a collection is unmapped by it */
    GC_gcollect_and_unmap();
}
