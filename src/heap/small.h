/* Small blocks. Callers hold no lock. */
#ifndef TN_HEAP_SMALL_H
#define TN_HEAP_SMALL_H

#include "heap/cache.h"

/* Returns a block of `size_class`, or NULL. `cache` is the calling thread's, or the shared one. */
void *tn_small_alloc(tn_cache *cache, unsigned size_class);

/* Gives the pool each of the cache's pages that has no live block. */
void tn_small_trim(tn_cache *cache);

/* Leaves the cache's pages to the shared cache. It stays warm: its next thread is likely to be
 * doing the same work. */
void tn_small_abandon(tn_cache *cache);

/* Gives the pool all of the cache's pages, live blocks and all. */
void tn_small_discard(tn_cache *cache);

/* Ends the process unless a live block of `page` starts at `block`. */
void tn_small_check_live(const tn_page *page, const void *block);

/* Frees any address in `page`, from any thread. */
void tn_small_free(tn_page *page, void *block);

/* Frees a block onto the open chain for its page, if the calling thread's `cache` has one and all
 * is well. */
TN_INLINE bool tn_small_extend_chain(tn_cache *cache, const tn_page *page, tn_free_block *block)
{
    tn_chain *chain = &cache->outbox.open[page->size_class];
    if (((uintptr_t)chain->first ^ (uintptr_t)block) >= TN_PAGE_BYTES ||
        !tn_page_starts_block(page, block) || tn_block_seems_free(block, page->key, block) ||
        tn_tag_holder(tn_span_tag(&page->span)) == cache)
        return false;
    tn_block_link(block, chain->first, page->key);
    chain->first = block;
    chain->count++;
    return true;
}

/* Finishes the owner's free that brought the page's countdown to 0. */
void tn_small_free_due(tn_page *page);

/* Delivers the blocks that the thread has freed for other owners. */
void tn_small_flush(tn_cache *cache);

/* Returns the page of `block` if the calling thread owns it and the block is live, or NULL. It
 * looks beyond the primary heap only if asked. */
TN_INLINE tn_page *tn_own_page(const void *block, bool in_any_heap)
{
    if (TN_UNLIKELY(!tn_pagemap_reaches(block)))
        return NULL;
    tn_page *page = (tn_page *)tn_entry_at(block);
    uintptr_t tag = tn_span_tag(&page->span);
    if (TN_UNLIKELY(tag != tn_tag(tn_thread_cache, TN_SPAN_PAGE)) &&
        !(in_any_heap && tag && tn_tag_kind(tag) == TN_SPAN_PAGE &&
          tn_cache_is_own((const tn_cache *)tag)))
        return NULL;
    if (TN_UNLIKELY(!tn_page_starts_block(page, block)) ||
        TN_UNLIKELY(tn_block_seems_free(block, page->key, page->free)))
        return NULL;
    if (!page)
        __builtin_unreachable();
    return page;
}

TN_INLINE void tn_free_own(tn_page *page, void *block)
{
    tn_block_link(block, page->free, page->key);
    page->free = block;
    if (TN_UNLIKELY(tn_page_count_down(page)))
        tn_small_free_due(page);
}

#endif
