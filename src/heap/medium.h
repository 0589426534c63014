/* Medium blocks: a thread's stash in front of the arenas. */
#ifndef TN_HEAP_MEDIUM_H
#define TN_HEAP_MEDIUM_H

#include "heap/cache.h"

/* Returns a block of more than TN_SMALL_MAX bytes, or NULL. */
void *tn_medium_alloc(tn_cache *cache, size_t size);

/* `cache` is the calling thread's, or &tn_no_cache. */
void tn_medium_free(tn_cache *cache, tn_piece *piece);

void tn_medium_flush(tn_stash *stash);

#endif
