/* Medium blocks: a thread's stash in front of the arenas. */
#ifndef TN_HEAP_MEDIUM_H
#define TN_HEAP_MEDIUM_H

#include "heap/cache.h"

/* In these, `cache` is the calling thread's for the heap, or the shared one. */

/* Returns a block of more than TN_SMALL_MAX bytes, or NULL. */
void *tn_medium_alloc(tn_cache *cache, size_t size);

/* Returns a block, or NULL. Size and alignment are at most TN_MEDIUM_MAX. */
void *tn_medium_alloc_aligned(tn_cache *cache, size_t alignment, size_t size);

bool tn_medium_resize(tn_cache *cache, tn_piece *piece, size_t size);
void tn_medium_free(tn_cache *cache, tn_piece *piece);

void tn_medium_flush(tn_stash *stash);

#endif
