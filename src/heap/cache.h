/* A cache is what one thread owns of a heap. Each heap also has a shared one, used under its lock,
 * for new threads, for sizes that a thread seldom asks for, and for the pages of dead threads. */
#ifndef TN_HEAP_CACHE_H
#define TN_HEAP_CACHE_H

#include "heap/arena.h"
#include "heap/page.h"
#include "os/thread.h"

#define TN_OUTBOX_CHAINS 16
#define TN_SHARD_COUNT 8
#define TN_STASH_BINS 64

/* Medium blocks that a thread has freed and may want again (medium.c). */
typedef struct tn_stash {
    size_t bytes;           /* at most allowance_bytes */
    size_t allowance_bytes; /* grows with each miss */
    size_t hit_count, miss_count;
    size_t use_count_at_overflow; /* their sum when the stash last overflowed */
    tn_listed_piece *bins[TN_STASH_BINS];
} tn_stash;

/* Blocks that a thread has freed for other owners (small_free.c). Neighbours tend to die together,
 * so each class gathers a chain until a block of another page comes. */
typedef struct tn_outbox {
    tn_chain open[TN_CLASS_LIMIT];
    tn_chain closed[TN_OUTBOX_CHAINS];
    unsigned closed_count;
    bool is_used;
} tn_outbox;

/* Caches are never freed, so a thread that read a page's owner may always lock it; it then checks
 * that the page still has that owner. A thread's cache is locked before the shared one. */
typedef struct tn_cache {
    /* Only the cache's own thread touches these. */
    _Alignas(64) tn_page *current[TN_CLASS_LIMIT]; /* by size in granules; or &tn_no_page */
    uint8_t shared_uses[TN_CLASS_LIMIT];           /* blocks taken from shared pages, by class */
    tn_outbox outbox;
    tn_stash stash;

    /* These do not change while a thread has the cache. */
    struct tn_heap *heap;
    tn_shard *shard;

    /* The heap's lock guards these. */
    struct tn_cache *next_made, *next_idle;
    tn_lifeline lifeline;

    _Alignas(64) tn_lock lock; /* guards the rest, and the pages */
    unsigned spare_count;
    tn_list spare, full;
    tn_list partial[TN_CLASS_LIMIT]; /* oldest first, so that pages gather frees while they wait */
} tn_cache;

typedef struct tn_heap {
    tn_lock lock; /* guards the lists of caches, and is taken before any cache's */
    bool is_ready;
    unsigned made_count;
    tn_cache *made, *idle;
    tn_cache *suspect; /* the next in `made` to be checked for a dead thread */
    tn_pool *pool;
    tn_budget *budget;
    tn_cache shared;
    tn_shard shards[TN_SHARD_COUNT];
} tn_heap;

/* A page with no free block, and a cache that owns nothing. They stand in for absent ones, so that
 * the fast paths need no test for those. Neither is ever written. */
extern TN_HIDDEN tn_page tn_no_page;
extern TN_HIDDEN tn_cache tn_no_cache;

/* The calling thread's cache for the primary heap, or &tn_no_cache. */
extern TN_HIDDEN TN_THREAD_LOCAL tn_cache *tn_thread_cache;

/* A copy of that cache's `current`, one load nearer. */
extern TN_HIDDEN TN_THREAD_LOCAL tn_page *tn_thread_pages[TN_CLASS_LIMIT];

/* Makes the calling thread's cache. Returns the shared one when the thread cannot have its own. */
tn_cache *tn_cache_make(void);

static inline tn_cache *tn_cache_get(void)
{
    tn_cache *cache = tn_thread_cache;
    return TN_LIKELY(cache != &tn_no_cache) ? cache : tn_cache_make();
}

static inline bool tn_cache_is_shared(const tn_cache *cache)
{
    return cache == &cache->heap->shared;
}

/* Whether the thread has asked for the class often enough to deserve pages of its own. */
static inline bool tn_cache_is_warm(const tn_cache *cache, unsigned size_class)
{
    return cache->shared_uses[size_class] >= 32;
}

#endif
