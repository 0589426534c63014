/* Keeping a cache's pages on the right lists. Every call needs the lock of each cache it names. */
#ifndef TN_HEAP_SHELF_H
#define TN_HEAP_SHELF_H

#include "heap/cache.h"

static inline tn_page *tn_page_of_link(tn_link *link)
{
    return (tn_page *)link;
}

/* The most live blocks that a page can have and belong on the partial list.
 * Waiting for several free blocks keeps a fragmented heap from changing pages at every call. */
static inline unsigned tn_partial_live_count(const tn_page *page)
{
    unsigned capacity = tn_class_capacity(page->size_class);
    return capacity - capacity / 8;
}

/* Counts frees of the page's blocks, or takes some back. */
static inline void tn_shelf_count(tn_cache *cache, const tn_page *page, int64_t count)
{
    cache->wound_count += (uint64_t)count;
    cache->wound_bytes += (uint64_t)count * tn_page_block_size(page);
}

/* The only way to set a page's countdown. */
static inline void tn_shelf_wind(tn_cache *cache, tn_page *page, unsigned countdown)
{
    tn_shelf_count(cache, page, (int64_t)countdown - TN_PEEK(page->countdown));
    TN_POKE(page->countdown, (uint16_t)countdown);
}

/* Moves `page`, which is not current, to the list for `state`. A spare page that the cache has no
 * room for goes to `surplus` instead, for tn_shelf_release. */
void tn_shelf_move(tn_cache *cache, tn_page *page, tn_page_state state, tn_list *surplus);

/* The owner's way of bringing a page that is not current up to date: it takes in the remote frees,
 * moves the page to the list where it belongs, and winds up its countdown. */
void tn_shelf_settle(tn_cache *cache, tn_page *page, tn_list *surplus);

/* Makes `page`, which is on no list, the current one of its class. There is none now. */
void tn_shelf_install(tn_cache *cache, tn_page *page);

/* Puts the current page of `size_class`, if there is one, on a list. For the owner alone. */
void tn_shelf_retire(tn_cache *cache, unsigned size_class, tn_list *surplus);

/* Takes the first partial page of `size_class`, or the first spare one, off its list; or NULL. */
tn_page *tn_shelf_take_partial(tn_cache *cache, unsigned size_class);
tn_page *tn_shelf_take_spare(tn_cache *cache);

/* Gives `page`, which is partial or full, to another owner. */
void tn_shelf_transfer(tn_cache *from, tn_cache *to, tn_page *page);

/* Gives the pages to the pool. Needs no lock, and is best called with none. */
void tn_shelf_release(tn_heap *heap, tn_list *surplus);

#endif
