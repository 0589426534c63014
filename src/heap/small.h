/* Small blocks: everything but the fast paths. Callers hold no lock. */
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

/* Ends the process unless a live block of `page` starts at `block`. */
void tn_small_check_live(const tn_page *page, const void *block);

/* Frees any address in `page`, from any thread. */
void tn_small_free(tn_page *page, void *block);

/* Frees a block onto the thread's open chain for its page, if there is one and all is well. */
TN_INLINE bool tn_small_extend_chain(const tn_page *page, tn_free_block *block)
{
    tn_chain *chain = &tn_thread_cache->outbox.open[page->size_class];
    if (((uintptr_t)chain->first ^ (uintptr_t)block) >= TN_PAGE_BYTES ||
        !tn_page_starts_block(page, block) || tn_block_seems_free(block, page->key, block) ||
        tn_tag_holder(tn_span_tag(&page->span)) == tn_thread_cache)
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

#endif
