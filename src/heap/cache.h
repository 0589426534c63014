/* A cache is what one thread owns of a heap. Each heap also has a shared one, used under its lock,
 * for new threads, for sizes that a thread seldom asks for, and for the pages of dead threads. */
#ifndef TN_HEAP_CACHE_H
#define TN_HEAP_CACHE_H

#include "heap/arena.h"
#include "heap/page.h"
#include "os/thread.h"

#include <tenure/heap.h>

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

/* Caches last as long as their heap, so a thread that read a page's owner may always lock it; it
 * then checks that the page still has that owner. A thread's cache is locked before the shared one.
 *
 * A thread's cache for the primary heap is its principal, which lists its caches for all heaps. */
typedef struct tn_cache {
    /* Only the cache's own thread touches these. */
    _Alignas(64) tn_page *current[TN_CLASS_LIMIT]; /* by size in granules; or &tn_no_page */
    uint8_t shared_uses[TN_CLASS_LIMIT];           /* blocks taken from shared pages, by class */
    tn_outbox outbox;
    tn_stash stash;
    tn_tally medium;
    bool has_others; /* a principal that may list some */

    /* These do not change while a thread has the cache. */
    _Alignas(64) tn_heap *heap;
    tn_shard *shard;
    struct tn_cache *principal; /* NULL when no thread has it */

    /* A principal's table, by heap index. It moves, and loses entries, under tn_heaps_lock. */
    struct tn_cache **by_heap;
    size_t by_heap_count;
    struct tn_cache *first_by_heap[8];

    /* The heap's lock guards these. */
    struct tn_cache *next_made, *next_idle;
    tn_lifeline lifeline;

    _Alignas(64) tn_lock lock; /* guards the rest, and the pages */
    unsigned spare_count;
    uint64_t wound_count, wound_bytes; /* its small frees, plus its pages' countdowns (census.c) */
    tn_list spare, full;
    struct tn_gate *gates;           /* by class (sampling.h); or NULL */
    tn_list partial[TN_CLASS_LIMIT]; /* oldest first, so that pages gather frees while they wait */
} tn_cache;

/* What the debug heap keeps for each heap, under the ledger's lock. */
typedef struct tn_debug_state {
    tn_list live;
    tn_list quarantine; /* oldest first */
    size_t quarantine_bytes;
    tn_tally tally;
} tn_debug_state;

struct tn_heap {
    size_t index; /* its tn_kind, or a number above those that no other heap has */
    tn_account account;
    tn_name name;
    struct tn_seat *seat; /* NULL for a ready-made heap, which is never destroyed */
    tn_link link;

    _Alignas(64) tn_lock lock; /* guards the next five, and is taken before any cache's */
    unsigned made_count;
    tn_cache *made, *idle;
    tn_cache *suspect; /* the next in `made` to be checked for a dead thread */
    tn_list large;     /* kept only if it has a seat */

    tn_tally tally; /* of large blocks, and of the medium ones of threads with no cache */
    tn_debug_state debug;
    tn_cache shared;
    tn_shard shards[TN_SHARD_COUNT];
};

/* Keeps every heap from being destroyed (registry.c). It is taken before any heap's own lock. */
extern TN_HIDDEN tn_lock tn_heaps_lock;

/* tn_heap_of, by a name that does not go through the exported symbols. */
tn_heap *tn_heap_of_kind(tn_kind kind);

/* A page with no free block, and a cache that owns nothing. They stand in for absent ones, so that
 * the fast paths need no test for those. Neither is ever written. */
extern TN_HIDDEN tn_page tn_no_page;
extern TN_HIDDEN tn_cache tn_no_cache;

/* The calling thread's cache for the primary heap, or &tn_no_cache. */
extern TN_HIDDEN TN_THREAD_LOCAL tn_cache *tn_thread_cache;

/* A copy of that cache's `current`, one load nearer. */
extern TN_HIDDEN TN_THREAD_LOCAL tn_page *tn_thread_pages[TN_CLASS_LIMIT];

/* Returns the calling thread's cache for `heap`, or NULL. */
TN_INLINE tn_cache *tn_cache_find(const tn_heap *heap)
{
    const tn_cache *principal = tn_thread_cache;
    return TN_LIKELY(heap->index < principal->by_heap_count) ? principal->by_heap[heap->index]
                                                             : NULL;
}

/* Makes that cache. Returns the shared one when the thread cannot have its own. */
tn_cache *tn_cache_make(tn_heap *heap);

static inline tn_cache *tn_cache_get(tn_heap *heap)
{
    tn_cache *cache = tn_cache_find(heap);
    return TN_LIKELY(cache) ? cache : tn_cache_make(heap);
}

static inline tn_cache *tn_cache_or_shared(tn_heap *heap)
{
    tn_cache *cache = tn_cache_find(heap);
    return TN_LIKELY(cache) ? cache : &heap->shared;
}

TN_INLINE bool tn_cache_is_own(const tn_cache *cache)
{
    return TN_PEEK(cache->principal) == tn_thread_cache;
}

/* Returns a small block if the calling thread's `cache` has one at hand, or NULL. */
TN_INLINE void *tn_cache_pop(tn_cache *cache, size_t size)
{
    return tn_page_pop(cache->current[(size + TN_GRANULE - 1) / TN_GRANULE]);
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

/* Readies zeroed memory as a cache. The heap's lock is held, or no thread knows the heap yet. */
void tn_cache_set_up(tn_cache *cache, tn_heap *heap);

void tn_cache_exit_thread(void);

/* Passes on the caches of every thread that has exited without saying so. */
void tn_caches_reap(tn_heap *primary);

/* Give the pool what the heap's shared caches hold, and for the second the calling thread's too. */
void tn_caches_trim_shared(tn_heap *heap);
void tn_caches_trim(tn_heap *heap);

void tn_caches_freeze(tn_heap *heap, bool frozen);

#endif
