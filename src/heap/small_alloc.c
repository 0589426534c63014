/* Finding the next page to allocate from, and giving pages up. */
#include "heap/small.h"

#include "heap/sampling.h"
#include "heap/shelf.h"
#include "heap/sweep.h"

/* Retires the exhausted current page, and takes the next of its class. Under the lock. */
static tn_page *next_own_page(tn_cache *cache, unsigned size_class, tn_list *surplus)
{
    tn_page *page = cache->current[size_class];
    if (page != &tn_no_page && !tn_is_list_end(page->free))
        tn_misuse_damaged_list(page->free);
    tn_shelf_retire(cache, size_class, surplus);
    return tn_shelf_take_partial(cache, size_class);
}

/* Takes over a page that is in use but has no thread. Under the lock of `cache`. */
static tn_page *adopt_page(tn_cache *cache, unsigned size_class, bool is_first, tn_list *surplus)
{
    tn_cache *shared = &cache->heap->shared;
    if (cache == shared || (!is_first && tn_list_seems_empty(&shared->partial[size_class])))
        return NULL;
    tn_lock_acquire(&shared->lock);
    if (is_first) /* the shared page holds this thread's own first blocks */
        tn_shelf_retire(shared, size_class, surplus);
    tn_page *page = tn_shelf_take_partial(shared, size_class);
    if (page)
        tn_span_hold(&page->span, cache, TN_SPAN_PAGE);
    else if (is_first && (page = tn_shelf_take_spare(shared)))
        tn_page_format(page, size_class);
    tn_lock_release(&shared->lock);
    return page;
}

/* Called with the cache's lock, which it lets go of meanwhile. */
static tn_page *empty_page(tn_cache *cache, unsigned size_class)
{
    tn_page *page = tn_shelf_take_spare(cache);
    tn_lock_release(&cache->lock);
    if (!page)
        page = (tn_page *)tn_pool_take(&cache->heap->account,
                                       (tn_request){.size = TN_PAGE_BYTES, .use = TN_USE_DENSE});
    if (page)
        tn_page_format(page, size_class);
    tn_lock_acquire(&cache->lock);
    return page;
}

static void *alloc_locked(tn_cache *cache, unsigned size_class)
{
    tn_list surplus = {0};
    tn_lock_acquire(&cache->lock);
    if (tn_cache_is_shared(cache)) /* every free there is remote, and the newest is the warmest */
        tn_page_merge_remote(cache->current[size_class]);
    void *block = tn_page_pop(cache->current[size_class]);
    while (!block) {
        bool is_first = cache->current[size_class] == &tn_no_page;
        tn_page *page = next_own_page(cache, size_class, &surplus);
        if (!page)
            page = adopt_page(cache, size_class, is_first, &surplus);
        if (!page)
            page = empty_page(cache, size_class);
        if (!page)
            break;
        tn_shelf_retire(cache, size_class, &surplus); /* the shared cache may have one again */
        tn_shelf_install(cache, page);
        block = tn_page_pop(page);
    }
    if (TN_UNLIKELY(cache->gates) && block && cache->gates[size_class].listed_count)
        cache->gates[size_class].listed_count--;
    tn_lock_release(&cache->lock);
    tn_shelf_release(cache->heap, &surplus);
    return block;
}

static void *alloc(tn_cache *cache, unsigned size_class)
{
    if (!tn_cache_is_shared(cache) && !tn_cache_is_warm(cache, size_class)) {
        cache->shared_uses[size_class]++;
        cache = &cache->heap->shared;
    }
    return alloc_locked(cache, size_class);
}

static TN_NOINLINE void *alloc_metered(tn_cache *cache, unsigned size_class)
{
    void *block = tn_sampling_try_small(cache, size_class);
    if (!block)
        block = alloc(cache, size_class);
    if (!tn_cache_is_shared(cache) && tn_cache_is_warm(cache, size_class))
        tn_gate_lower(cache, size_class);
    return block;
}

void *tn_small_alloc(tn_cache *cache, unsigned size_class)
{
    tn_sweep_tick(cache->heap);
    return tn_is_sampling() ? alloc_metered(cache, size_class) : alloc(cache, size_class);
}

/* Leaves the cache with no current or spare page. Under its lock. */
static void clear(tn_cache *cache, tn_list *surplus)
{
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++)
        tn_shelf_retire(cache, size_class, surplus);
    tn_list_splice(surplus, &cache->spare);
    cache->spare_count = 0;
}

void tn_small_trim(tn_cache *cache)
{
    tn_list surplus = {0};
    tn_small_flush(cache);
    tn_lock_acquire(&cache->lock);
    clear(cache, &surplus);
    tn_lock_release(&cache->lock);
    tn_shelf_release(cache->heap, &surplus);
}

static void hand_over(tn_cache *cache, tn_cache *shared, tn_list *pages, tn_list *surplus)
{
    while (pages->first) {
        tn_page *page = tn_page_of_link(pages->first);
        tn_shelf_transfer(cache, shared, page);
        tn_shelf_settle(shared, page, surplus);
    }
}

void tn_small_abandon(tn_cache *cache)
{
    tn_cache *shared = &cache->heap->shared;
    tn_list surplus = {0};
    tn_small_flush(cache);
    tn_lock_acquire(&cache->lock);
    clear(cache, &surplus);
    tn_lock_acquire(&shared->lock);
    hand_over(cache, shared, &cache->full, &surplus);
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++)
        hand_over(cache, shared, &cache->partial[size_class], &surplus);
    tn_lock_release(&shared->lock);
    tn_lock_release(&cache->lock);
    tn_shelf_release(cache->heap, &surplus);
}

void tn_small_discard(tn_cache *cache)
{
    tn_list pages = {0};
    tn_list_splice(&pages, &cache->spare);
    tn_list_splice(&pages, &cache->full);
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++) {
        tn_list_splice(&pages, &cache->partial[size_class]);
        if (cache->current[size_class]->size_class == size_class)
            tn_list_push(&pages, &cache->current[size_class]->span.link);
    }
    tn_shelf_release(cache->heap, &pages);
    tn_metadata_free(&tn_unpaid_account, cache->gates, TN_GATES_BYTES);
}
