/* The heap. This file holds the primary heap's fast paths, which the drop-in inlines too. They take
 * no lock and make no atomic read-modify-write. What they cannot serve goes by its route (route.h),
 * or to the debug heap (debug.h), under which no thread has a cache and so every request misses.
 */
#ifndef TN_HEAP_HEAP_H
#define TN_HEAP_HEAP_H

#include "heap/route.h"
#include "heap/small.h"

void *tn_primary_alloc_slow(size_t size);
void *tn_primary_calloc(size_t count, size_t size);

/* `alignment` is a power of two. */
void *tn_primary_alloc_aligned(size_t alignment, size_t size);

/* These take a block of any heap. */
void tn_heap_free_slow(void *block, const tn_foreign *foreign);
void *tn_heap_realloc(void *block, size_t size, const tn_foreign *foreign); /* not of NULL */
size_t tn_heap_usable_size(const void *block, const tn_foreign *foreign);

/* Returns a block if the thread has one at hand, or NULL. */
TN_INLINE void *tn_primary_alloc_fast(size_t size)
{
    if (TN_UNLIKELY(size > TN_SMALL_MAX))
        return NULL;
    return tn_page_pop(tn_thread_pages[(size + TN_GRANULE - 1) / TN_GRANULE]);
}

TN_INLINE void *tn_primary_alloc(size_t size)
{
    void *block = tn_primary_alloc_fast(size);
    return TN_LIKELY(block) ? block : tn_primary_alloc_slow(size);
}

TN_INLINE void tn_heap_free(void *block, const tn_foreign *foreign)
{
    tn_page *page = tn_own_page(block, false);
    if (TN_LIKELY(page))
        tn_free_own(page, block);
    else
        tn_heap_free_slow(block, foreign);
}

#endif
