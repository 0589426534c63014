/* The life of caches: making them, trimming them, and passing them on when their threads exit. */
#include "heap/cache.h"

#include "heap/debug.h"
#include "heap/medium.h"
#include "heap/small.h"

#include <limits.h>
#include <string.h>

static _Alignas(TN_GRANULE) char zeroes[2 * sizeof(tn_free_block)];

tn_page tn_no_page = {.free = (tn_free_block *)(zeroes + 1), .key = 1};
tn_cache tn_no_cache;
__extension__ TN_THREAD_LOCAL tn_page *tn_thread_pages[] = {[0 ... TN_CLASS_LIMIT - 1] =
                                                                &tn_no_page};
TN_THREAD_LOCAL tn_cache *tn_thread_cache = &tn_no_cache;

_Static_assert(sizeof(tn_cache) <= 4 * TN_KIB, "a larger one would take a whole unit");

void tn_cache_set_up(tn_cache *cache, tn_heap *heap)
{
    for (size_t i = 0; i < TN_CLASS_LIMIT; i++)
        cache->current[i] = &tn_no_page;
    cache->heap = heap;
    cache->shard = &heap->shards[heap->made_count % TN_SHARD_COUNT];
    if (!cache->shard->account) /* unused shards stay untouched */
        cache->shard->account = &heap->account;
    cache->by_heap = cache->first_by_heap;
    cache->by_heap_count = TN_COUNT_OF(cache->first_by_heap);
}

/* Passes on what a thread had of one heap, and makes its cache idle. */
static void recycle(tn_cache *cache)
{
    tn_medium_flush(&cache->stash);
    cache->stash = (tn_stash){0};
    tn_small_abandon(cache);

    tn_heap *heap = cache->heap;
    tn_lock_acquire(&heap->lock);
    TN_POKE(cache->principal, NULL);
    tn_lifeline_drop(&cache->lifeline);
    cache->next_idle = heap->idle;
    heap->idle = cache;
    tn_lock_release(&heap->lock);
}

static void recycle_all(tn_cache *principal)
{
    if (principal->has_others) {
        tn_lock_acquire(&tn_heaps_lock);
        for (size_t i = TN_KIND_PRIMARY + 1; i < principal->by_heap_count; i++) {
            if (principal->by_heap[i])
                recycle(principal->by_heap[i]);
            principal->by_heap[i] = NULL;
        }
        principal->has_others = false;
        tn_lock_release(&tn_heaps_lock);
    }
    recycle(principal);
}

/* Checks up to `count` caches, in rotation, for threads that exited without saying so. */
static void reap(tn_heap *primary, unsigned count)
{
    tn_lock_acquire(&primary->lock);
    for (count = count < primary->made_count ? count : primary->made_count; count; count--) {
        tn_cache *cache = primary->suspect ? primary->suspect : primary->made;
        primary->suspect = cache->next_made;
        if (tn_lifeline_reap(&cache->lifeline)) {
            tn_lock_release(&primary->lock);
            recycle_all(cache);
            tn_lock_acquire(&primary->lock);
        }
    }
    tn_lock_release(&primary->lock);
}

void tn_caches_reap(tn_heap *primary)
{
    reap(primary, UINT_MAX);
}

/* `principal` is NULL for the primary heap, whose cache is its own. */
static tn_cache *obtain(tn_heap *heap, tn_cache *principal)
{
    tn_lock_acquire(&heap->lock);
    tn_cache *cache = heap->idle;
    if (cache) {
        heap->idle = cache->next_idle;
    } else {
        tn_lock_release(&heap->lock);
        tn_account account = heap->account;
        account.is_quiet = true; /* a free can come here, and a thread can do without */
        cache = tn_metadata_alloc(&account, sizeof *cache);
        if (!cache)
            return NULL;
        tn_lock_acquire(&heap->lock);
        tn_cache_set_up(cache, heap);
        cache->next_made = heap->made;
        heap->made = cache;
        heap->made_count++;
    }
    if (!principal) {
        principal = cache;
        tn_lifeline_hold(&cache->lifeline);
    }
    TN_POKE(cache->principal, principal);
    principal->by_heap[heap->index] = cache;
    tn_lock_release(&heap->lock);
    return cache;
}

/* Returns the calling thread's primary cache, or &tn_no_cache if it cannot have one. */
static tn_cache *get_principal(void)
{
    if (tn_thread_cache != &tn_no_cache || tn_debug_mode || !tn_os_watch_thread())
        return tn_thread_cache;
    tn_heap *primary = tn_heap_of_kind(TN_KIND_PRIMARY);
    reap(primary, 2);
    tn_cache *cache = obtain(primary, NULL);
    return cache ? tn_thread_cache = cache : tn_thread_cache;
}

static bool lengthen_table(tn_cache *principal, size_t count)
{
    tn_cache **old = principal->by_heap;
    size_t old_size = principal->by_heap_count * sizeof(void *);
    tn_cache **table = tn_metadata_alloc(&tn_unpaid_account, count * sizeof(void *));
    if (!table)
        return false;
    tn_lock_acquire(&tn_heaps_lock);
    principal->by_heap = memcpy(table, old, old_size);
    principal->by_heap_count = count;
    tn_lock_release(&tn_heaps_lock);
    if (old != principal->first_by_heap)
        tn_metadata_free(&tn_unpaid_account, old, old_size);
    return true;
}

tn_cache *tn_cache_make(tn_heap *heap)
{
    tn_cache *principal = get_principal();
    if (principal == &tn_no_cache ||
        (heap->index >= principal->by_heap_count && !lengthen_table(principal, 2 * heap->index)))
        return &heap->shared;
    if (heap->index == TN_KIND_PRIMARY)
        return principal;
    principal->has_others = true;
    tn_cache *cache = obtain(heap, principal);
    return cache ? cache : &heap->shared;
}

void tn_cache_exit_thread(void)
{
    tn_cache *cache = tn_thread_cache;
    if (cache == &tn_no_cache)
        return;
    recycle_all(cache);
    tn_thread_cache = &tn_no_cache;
}

void tn_caches_trim_shared(tn_heap *heap)
{
    tn_small_trim(&heap->shared);
    for (size_t i = 0; i < TN_SHARD_COUNT; i++)
        if (TN_PEEK(heap->shards[i].idle))
            tn_arena_trim(&heap->shards[i]);
}

void tn_caches_trim(tn_heap *heap)
{
    tn_cache *cache = tn_cache_find(heap);
    if (cache) {
        tn_medium_flush(&cache->stash);
        tn_small_trim(cache);
    }
    tn_caches_trim_shared(heap);
}

/* In the child, the other threads' caches stay as they were, like those of threads that sleep. A
 * fast path may have been cut short in one, so nothing allocates from its pages again; they still
 * go back to the pool as their blocks are freed. */
void tn_caches_freeze(tn_heap *heap, bool frozen)
{
    if (frozen)
        tn_lock_freeze(&heap->lock, true);
    for (tn_cache *cache = heap->made; cache; cache = cache->next_made)
        tn_lock_freeze(&cache->lock, frozen);
    tn_lock_freeze(&heap->shared.lock, frozen);
    for (size_t i = 0; i < TN_SHARD_COUNT; i++)
        tn_lock_freeze(&heap->shards[i].lock, frozen);
    if (!frozen)
        tn_lock_freeze(&heap->lock, false);
}
