/* The heap. A request takes one of three routes, by its size:
 *
 *   small   a block of a size class, from a page that the thread owns (page.h, small.h)
 *   medium  a fitted piece of an arena (arena.h), through the thread's stash (medium.h)
 *   large   a span or a mapping to itself (large.h)
 *
 * A free finds its route in the page map, which answers for any address, so a bad pointer is
 * caught before anything is read through it. This file holds the fast paths, which the drop-in
 * inlines too. They take no lock and make no atomic read-modify-write.
 */
#ifndef TN_HEAP_HEAP_H
#define TN_HEAP_HEAP_H

#include "heap/small.h"
#include "pool/client.h"

extern const tn_client tn_heap_client;

/* What to do with a pointer that lies outside all of Tenure's memory. */
typedef struct tn_foreign {
    void (*free)(void *block);
    void *(*realloc)(void *block, size_t size);
    size_t (*usable_size)(const void *block);
} tn_foreign;

void *tn_heap_alloc_slow(size_t size);
void tn_heap_free_slow(void *block, const tn_foreign *foreign);

void *tn_heap_calloc(size_t count, size_t size);
void *tn_heap_realloc(void *block, size_t size, const tn_foreign *foreign); /* not of NULL */
size_t tn_heap_usable_size(const void *block, const tn_foreign *foreign);

/* `alignment` is a power of two. */
void *tn_heap_alloc_aligned(size_t alignment, size_t size);

/* Returns a block if the thread has one at hand, or NULL. */
TN_INLINE void *tn_heap_alloc_fast(size_t size)
{
    if (TN_UNLIKELY(size > TN_SMALL_MAX))
        return NULL;
    return tn_page_pop(tn_thread_pages[(size + TN_GRANULE - 1) / TN_GRANULE]);
}

TN_INLINE void *tn_heap_alloc(size_t size)
{
    void *block = tn_heap_alloc_fast(size);
    return TN_LIKELY(block) ? block : tn_heap_alloc_slow(size);
}

/* Returns the page of `block` if the calling thread owns it and the block is live, or NULL. */
TN_INLINE tn_page *tn_heap_own_page(const void *block)
{
    if (TN_UNLIKELY(!tn_pagemap_reaches(block)))
        return NULL;
    tn_page *page = (tn_page *)tn_entry_at(block);
    if (TN_UNLIKELY(tn_span_tag(&page->span) != tn_tag(tn_thread_cache, TN_SPAN_PAGE)) ||
        TN_UNLIKELY(!tn_page_starts_block(page, block)) ||
        TN_UNLIKELY(tn_block_seems_free(block, page->key, page->free)))
        return NULL;
    if (!page)
        __builtin_unreachable();
    return page;
}

TN_INLINE void tn_heap_free_own(tn_page *page, void *block)
{
    tn_block_link(block, page->free, page->key);
    page->free = block;
    if (TN_UNLIKELY(tn_page_count_down(page)))
        tn_small_free_due(page);
}

TN_INLINE void tn_heap_free(void *block, const tn_foreign *foreign)
{
    tn_page *page = tn_heap_own_page(block);
    if (TN_LIKELY(page))
        tn_heap_free_own(page, block);
    else
        tn_heap_free_slow(block, foreign);
}

#endif
