/* The life of caches: making them, trimming them, and passing them on when their threads exit. */
#include "heap/cache.h"

#include "heap/heap.h"
#include "heap/medium.h"
#include "heap/small.h"
#include "pool/metadata.h"

#include <limits.h>

static _Alignas(TN_GRANULE) char zeroes[2 * sizeof(tn_free_block)];

tn_page tn_no_page = {.free = (tn_free_block *)(zeroes + 1), .key = 1};
tn_cache tn_no_cache;
__extension__ TN_THREAD_LOCAL tn_page *tn_thread_pages[] = {[0 ... TN_CLASS_LIMIT - 1] =
                                                                &tn_no_page};
TN_THREAD_LOCAL tn_cache *tn_thread_cache = &tn_no_cache;

_Static_assert(sizeof(tn_cache) <= 4 * TN_KIB, "a larger one would take a whole unit");

static tn_heap primary;

/* The heap's lock is held. */
static void set_up_cache(tn_cache *cache, tn_heap *heap)
{
    for (size_t i = 0; i < TN_CLASS_LIMIT; i++)
        cache->current[i] = &tn_no_page;
    cache->heap = heap;
    cache->shard = &heap->shards[heap->made_count % TN_SHARD_COUNT];
    if (!cache->shard->pool) { /* unused shards stay untouched */
        cache->shard->pool = heap->pool;
        cache->shard->budget = heap->budget;
    }
}

static void set_up_primary(void)
{
    tn_lock_acquire(&primary.lock);
    if (!primary.is_ready) {
        primary.pool = &tn_system_pool;
        primary.budget = &tn_budget_heap;
        set_up_cache(&primary.shared, &primary);
        /* Release: pairs with the acquire in is_ready. */
        __atomic_store_n(&primary.is_ready, true, __ATOMIC_RELEASE);
    }
    tn_lock_release(&primary.lock);
}

static bool is_ready(const tn_heap *heap)
{
    return __atomic_load_n(&heap->is_ready, __ATOMIC_ACQUIRE);
}

/* Passes on what a thread had, and makes its cache idle. */
static void recycle(tn_cache *cache)
{
    tn_medium_flush(&cache->stash);
    cache->stash = (tn_stash){0};
    tn_small_abandon(cache);

    tn_heap *heap = cache->heap;
    tn_lock_acquire(&heap->lock);
    tn_lifeline_drop(&cache->lifeline);
    cache->next_idle = heap->idle;
    heap->idle = cache;
    tn_lock_release(&heap->lock);
}

/* Checks up to `count` caches, in rotation, for threads that exited without saying so. */
static void reap(tn_heap *heap, unsigned count)
{
    tn_lock_acquire(&heap->lock);
    for (count = count < heap->made_count ? count : heap->made_count; count; count--) {
        tn_cache *cache = heap->suspect ? heap->suspect : heap->made;
        heap->suspect = cache->next_made;
        if (tn_lifeline_reap(&cache->lifeline)) {
            tn_lock_release(&heap->lock);
            recycle(cache);
            tn_lock_acquire(&heap->lock);
        }
    }
    tn_lock_release(&heap->lock);
}

static tn_cache *obtain(tn_heap *heap)
{
    reap(heap, 2);
    tn_lock_acquire(&heap->lock);
    tn_cache *cache = heap->idle;
    if (cache) {
        heap->idle = cache->next_idle;
    } else {
        tn_lock_release(&heap->lock);
        cache = tn_metadata_alloc(heap->budget, sizeof *cache);
        if (!cache)
            return NULL;
        tn_lock_acquire(&heap->lock);
        set_up_cache(cache, heap);
        cache->next_made = heap->made;
        heap->made = cache;
        heap->made_count++;
    }
    tn_lifeline_hold(&cache->lifeline);
    tn_lock_release(&heap->lock);
    return cache;
}

tn_cache *tn_cache_make(void)
{
    if (!is_ready(&primary))
        set_up_primary();
    tn_cache *cache = tn_os_watch_thread() ? obtain(&primary) : NULL;
    if (!cache)
        return &primary.shared;
    tn_thread_cache = cache;
    return cache;
}

static void trim(void)
{
    if (!is_ready(&primary))
        return;
    tn_cache *cache = tn_thread_cache;
    if (cache != &tn_no_cache) {
        tn_medium_flush(&cache->stash);
        tn_small_trim(cache);
    }
    reap(&primary, UINT_MAX);
    tn_small_trim(&primary.shared);
    for (size_t i = 0; i < TN_SHARD_COUNT; i++)
        tn_arena_trim(&primary.shards[i]);
}

static void exit_thread(void)
{
    tn_cache *cache = tn_thread_cache;
    if (cache == &tn_no_cache)
        return;
    recycle(cache);
    tn_thread_cache = &tn_no_cache;
}

/* In the child, the other threads' caches stay as they were, like those of threads that sleep. A
 * fast path may have been cut short in one, so nothing allocates from its pages again; they still
 * go back to the pool as their blocks are freed. */
static void freeze(bool frozen)
{
    if (frozen)
        tn_lock_freeze(&primary.lock, true);
    for (tn_cache *cache = primary.made; cache; cache = cache->next_made)
        tn_lock_freeze(&cache->lock, frozen);
    tn_lock_freeze(&primary.shared.lock, frozen);
    for (size_t i = 0; i < TN_SHARD_COUNT; i++)
        tn_lock_freeze(&primary.shards[i].lock, frozen);
    if (!frozen)
        tn_lock_freeze(&primary.lock, false);
}

const tn_client tn_heap_client = {.trim = trim, .thread_exit = exit_thread, .freeze = freeze};
