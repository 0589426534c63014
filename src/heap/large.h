/* Large blocks: each is a span of the pool, or a mapping of its own. */
#ifndef TN_HEAP_LARGE_H
#define TN_HEAP_LARGE_H

#include "heap/cache.h"

/* Returns a block, or NULL. `zeroed`, if not NULL, is told whether it is known to be zero. */
void *tn_large_alloc(tn_heap *heap, size_t size, size_t alignment, bool *zeroed);

/* The same, for a block that is outgrowing its old place and so is likely to grow again. */
void *tn_large_alloc_growing(tn_heap *heap, size_t size);

/* Returns the block's capacity, or 0 unless `entry` is that of a large block at `block`. */
size_t tn_large_capacity(const tn_span *entry, const void *block);

/* Resizes without copying. Returns the block's address, or NULL if it cannot. */
void *tn_large_resize(tn_span *entry, size_t size);

void tn_large_free(tn_span *entry);

#endif
