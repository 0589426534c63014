/* gc/memory.h on malloc and free, which have no limit. */
#include "gc/plain.h"

#include <malloc.h>

static inline void memory_start(size_t limit_bytes)
{
    (void)limit_bytes;
}

static inline struct node *new_node(void)
{
    return must(malloc(sizeof(struct node)));
}

static inline struct entry *new_entry(void)
{
    return must(malloc(sizeof(struct entry)));
}

static inline void **new_refs(size_t count)
{
    return must(calloc(count, sizeof(void *)));
}

static inline uint64_t *new_words(size_t count)
{
    return must(malloc(count * sizeof(uint64_t)));
}

static inline void release(void *object)
{
    free(object);
}

static inline void memory_shrink(void)
{
    malloc_trim(0);
}
