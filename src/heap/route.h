/* A request takes one of three routes, by its size:
 *
 *   small   a block of a size class, from a page that the thread owns (page.h, small.h)
 *   medium  a fitted piece of an arena (arena.h), through the thread's stash (medium.h)
 *   large   a span or a mapping to itself (large.h)
 *
 * A free finds its route in the page map, which answers for any address, so a bad pointer is
 * caught before anything is read through it.
 */
#ifndef TN_HEAP_ROUTE_H
#define TN_HEAP_ROUTE_H

#include "heap/cache.h"

/* What to do with a pointer that lies outside all of Tenure's memory. */
typedef struct tn_foreign {
    void (*free)(void *block);
    void *(*realloc)(void *block, size_t size);
    size_t (*usable_size)(const void *block);
} tn_foreign;

/* Each returns NULL with ENOMEM. `cache` is the calling thread's for some heap, or a shared one. */
void *tn_route_alloc(tn_cache *cache, size_t size);
void *tn_route_alloc_zeroed(tn_cache *cache, size_t size);
void *tn_route_alloc_aligned(tn_cache *cache, size_t alignment, size_t size);

/* `block` is not NULL. */
void tn_route_free(void *block, const tn_foreign *foreign);
void *tn_route_realloc(void *block, size_t size, const tn_foreign *foreign);
size_t tn_route_usable_size(const void *block, const tn_foreign *foreign);

static inline bool tn_small_block_suits(size_t capacity, size_t size)
{
    return size <= capacity && size + TN_GRANULE / 2 >= capacity / 2;
}

TN_INLINE tn_span *tn_entry_of_wild(const void *wild)
{
    return tn_entry_at(tn_pagemap_reaches(wild) ? wild : NULL);
}

TN_INLINE bool tn_tag_is_page(uintptr_t tag)
{
    return tag && tn_tag_kind(tag) <= TN_SPAN_PAGE_SHARED;
}

/* `span` is one of a heap's. */
tn_heap *tn_heap_of_span(const tn_span *span);

#endif
