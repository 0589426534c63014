/* The frees that need a lock: those of another owner's blocks, and those that change a page's list.
 *
 * A remote free goes on the page's remote list under the owner's lock, in batches. Whoever frees a
 * page's last live block releases the page, so an owner that sleeps holds no empty ones. That is
 * safe although the owner's fast paths take no lock: it allocates only from current pages, and it
 * cannot be freeing into a page in which nothing is live.
 */
#include "heap/small.h"

#include "heap/sampling.h"
#include "heap/shelf.h"

/* A thread delivers this many blocks singly first, so that one that does little holds none back. */
#define UNBATCHED_FREES 512

static tn_cache *owner_of(const tn_page *page)
{
    return tn_tag_holder(tn_span_tag(&page->span));
}

void tn_small_check_live(const tn_page *page, const void *block)
{
    if (TN_UNLIKELY(!tn_page_starts_block(page, block)))
        tn_misuse_interior(block);
    if (TN_LIKELY(!tn_block_seems_free(block, page->key, block)))
        return;
    if (tn_block_is_intact(block, page->key))
        tn_misuse_double_free(block);
    /* A coincidence, or a free block whose link was overwritten. Its owner can tell which. */
    if (tn_cache_is_own(owner_of(page)))
        tn_page_count_free(page);
}

/* Under the owner's lock. */
static void deliver(tn_cache *owner, tn_page *page, tn_chain chain, tn_list *surplus)
{
    tn_page_push_remote(page, chain);
    tn_shelf_count(owner, page, chain.count);
    if (page->state == TN_PAGE_CURRENT)
        return;
    /* The owner's countdown knows nothing of these blocks, so its next free must come for the lock.
     * One that is under way may miss the tag while this misses its count. That only leaves the page
     * on its list until the owner next takes it. */
    if (page->remote_count == chain.count)
        tn_span_hold(&page->span, owner, TN_SPAN_PAGE_SHARED);

    /* Acquire: pairs with tn_page_count_down, after which the owner leaves the block alone. At 0
     * the owner is on its way to settle the page, which must still be there. */
    unsigned countdown = __atomic_load_n(&page->countdown, __ATOMIC_ACQUIRE);
    if (!countdown)
        return;
    unsigned live_count = countdown + page->reserve - page->remote_count;
    if (!live_count)
        tn_shelf_move(owner, page, TN_PAGE_SPARE, surplus);
    else if (page->state == TN_PAGE_FULL && live_count <= page->reserve)
        tn_shelf_move(owner, page, TN_PAGE_PARTIAL, surplus);
}

static void deliver_all(tn_chain *chains, unsigned count)
{
    /* One pass for each owner. What belongs to another, or has just changed hands, stays. */
    while (count) {
        tn_cache *owner = owner_of((tn_page *)tn_entry_at(chains[0].first));
        tn_list surplus = {0};
        unsigned kept_count = 0;
        tn_lock_acquire(&owner->lock);
        for (unsigned i = 0; i < count; i++) {
            tn_page *page = (tn_page *)tn_entry_at(chains[i].first);
            if (owner_of(page) == owner)
                deliver(owner, page, chains[i], &surplus);
            else
                chains[kept_count++] = chains[i];
        }
        tn_lock_release(&owner->lock);
        tn_shelf_release(owner->heap, &surplus);
        count = kept_count;
    }
}

static void close_chain(tn_outbox *outbox, tn_chain *chain)
{
    if (!chain->first)
        return;
    outbox->closed[outbox->closed_count] = *chain;
    TN_POKE(outbox->closed_count, outbox->closed_count + 1);
    chain->first = NULL;
    if (outbox->closed_count == TN_OUTBOX_CHAINS) {
        deliver_all(outbox->closed, TN_OUTBOX_CHAINS);
        TN_POKE(outbox->closed_count, 0);
    }
}

void tn_small_flush(tn_cache *cache)
{
    tn_outbox *outbox = &cache->outbox;
    if (!outbox->is_used)
        return;
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++)
        close_chain(outbox, &outbox->open[size_class]);
    deliver_all(outbox->closed, outbox->closed_count);
    TN_POKE(outbox->closed_count, 0);
    outbox->is_used = false;
}

static void start_chain(tn_heap *heap, tn_page *page, tn_free_block *block)
{
    static TN_THREAD_LOCAL unsigned unbatched_count;
    tn_block_link(block, tn_page_list_end(block), page->key);
    tn_chain chain = {block, (uint16_t)((uintptr_t)block % TN_PAGE_BYTES), 1, page->size_class};
    tn_cache *cache = unbatched_count < UNBATCHED_FREES ? NULL : tn_cache_get(heap);
    if (!cache || tn_cache_is_shared(cache)) {
        unbatched_count++;
        deliver_all(&chain, 1);
        return;
    }
    tn_chain *open = &cache->outbox.open[page->size_class];
    close_chain(&cache->outbox, open);
    *open = chain;
    cache->outbox.is_used = true;
}

/* Settles the calling thread's own page, after adding `block` to it unless that is NULL. */
static void settle_own(tn_cache *cache, tn_page *page, tn_free_block *block)
{
    tn_list surplus = {0};
    tn_lock_acquire(&cache->lock);
    if (block) {
        tn_block_link(block, page->free, page->key);
        page->free = block;
        tn_page_count_down(page);
    }
    bool has_run_down = page->state == TN_PAGE_CURRENT && !page->countdown;
    unsigned size_class = page->size_class;
    if (page->state != TN_PAGE_CURRENT)
        tn_shelf_settle(cache, page, &surplus);
    if (has_run_down && cache->gates)
        tn_gate_lift(cache, size_class);
    if (has_run_down)
        tn_shelf_wind(cache, page, UINT16_MAX);
    tn_lock_release(&cache->lock);
    tn_shelf_release(cache->heap, &surplus);
    if (has_run_down && tn_is_sampling())
        tn_gate_lower(cache, size_class);
}

void tn_small_free_due(tn_page *page)
{
    settle_own(owner_of(page), page, NULL);
}

/* A thread that frees into a dead thread's page, in a class that it uses, is its likely heir. */
static bool try_to_inherit(tn_cache *cache, tn_cache *owner, tn_page *page)
{
    if (!tn_cache_is_shared(owner) || !tn_cache_is_warm(cache, page->size_class))
        return false;
    tn_lock_acquire(&cache->lock);
    tn_lock_acquire(&owner->lock);
    bool inherits = owner_of(page) == owner && page->state != TN_PAGE_CURRENT;
    if (inherits)
        tn_shelf_transfer(owner, cache, page);
    tn_lock_release(&owner->lock);
    tn_lock_release(&cache->lock);
    return inherits;
}

void tn_small_free(tn_page *page, void *block)
{
    tn_small_check_live(page, block);
    tn_cache *owner = owner_of(page), *cache = tn_cache_find(owner->heap);
    if (cache && (owner == cache || try_to_inherit(cache, owner, page)))
        settle_own(cache, page, block);
    else if (!cache || !tn_small_extend_chain(cache, page, block))
        start_chain(owner->heap, page, block);
}
