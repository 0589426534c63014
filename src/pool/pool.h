/* A pool: address space, handed out as spans.
 *
 * The system pool maps regions that grow with it, and keeps no record of them: a free range is in
 * one of two sets, dirty or clean, and adjacent regions merge like any neighbours. A request is
 * served from dirty memory if it can be, which is how one heap's freed pages reach the others; then
 * from clean memory; then from a new region. Dirty memory beyond the cushion goes back to the
 * system as it is freed (release.c). A cage's pool opens its regions from one reservation (cage.c).
 * A pool over the caller's memory has no regions, and all that is free in it stays dirty (lent.c).
 *
 * Locks, outermost first: the heaps' own, the list of pools, metadata, the pool. A call that
 * obtains memory may drop the heaps' caches, so its caller holds none of them. No call here changes
 * errno.
 */
#ifndef TN_POOL_POOL_H
#define TN_POOL_POOL_H

#include "os/lock.h"
#include "pool/account.h"
#include "pool/cushion.h"
#include "pool/density.h"
#include "pool/free_set.h"
#include "pool/metadata.h"
#include "pool/pagemap.h"
#include "pool/price.h"

typedef enum tn_source { TN_SOURCE_SYSTEM, TN_SOURCE_CAGE, TN_SOURCE_CALLER } tn_source;

struct tn_pool {
    tn_source source;
    char *start, *end;    /* NULL in the system pool */
    size_t account_count; /* open on the caller's memory; atomic */
    tn_link link;
    tn_slabs slabs;

    _Alignas(64) tn_lock lock; /* guards the rest */
    size_t reserved_bytes;     /* in regions: dirty.bytes + clean.bytes + what is held or busy */
    size_t mapping_bytes;      /* in mappings of their own */
    size_t stuck_bytes;        /* dirty memory that the system would not take back */
    size_t discarded_bytes;    /* ever; tn_trim reports its growth */
    size_t idle_bytes;         /* the least that was dirty since the last cleaning */
    uint64_t shed_due_ns;      /* when the next is, if no cleaner comes first */
    size_t peak_used_bytes;
    size_t dense_bytes;   /* ever taken fresh for dense use */
    bool has_huge_ranges; /* some range was left allowing huge pages */
    tn_cushion cushion;
    tn_density density;
    tn_price price;
    tn_free_set dirty, clean;
};

/* The pool on the system's memory. */
extern TN_HIDDEN tn_pool tn_system_pool;

typedef enum tn_use {
    TN_USE_SPARSE,  /* much of it may never be touched */
    TN_USE_MIXED,   /* most of it will be: dense enough for a pool that has huge pages anyway */
    TN_USE_DENSE,   /* all of it will be touched soon, so it is worth faulting in at once */
    TN_USE_RECYCLED /* only dirty memory will do */
} tn_use;

typedef struct tn_request {
    size_t size;      /* whole units */
    size_t alignment; /* 0 for a unit's */
    tn_use use;
    bool is_hurried; /* the caller cannot wait for a huge page's fault */
    bool *zeroed;    /* if not NULL, is told whether the span is known to be zero */
} tn_request;

/* Returns a busy span, charged to the account, for the caller to tag; or NULL. */
tn_span *tn_pool_take(const tn_account *account, tn_request request);

/* The same, but settles for `least_size` when more is not to be had, and presses no limit for it.
 */
tn_span *tn_pool_take_up_to(const tn_account *account, tn_request request, size_t least_size);

/* Takes back a span, whose holder has cleared any entries and labels that it set inside it. */
void tn_pool_give(const tn_account *account, tn_span *span);

/* The same for one that its holder has kept idle for a while already: the cushion does not get it.
 */
void tn_pool_give_idle(const tn_account *account, tn_span *span);

/* Moves the end of a held span. Growing fails unless enough free memory follows it. */
bool tn_pool_resize(const tn_account *account, tn_span *span, size_t new_size);

/* Returns the size of the cushion. */
size_t tn_pool_cushion(tn_pool *pool);

/* Gives the system all dirty memory and forgets the cushion's growth. */
void tn_pool_trim(tn_pool *pool);

/* Gives the system the dirty memory that has lain unused since the last call. */
void tn_pool_shed_idle(tn_pool *pool);

/* The same where no cleaner runs: a short step of it, once its period has passed. */
void tn_pool_shed_step_if_due(tn_pool *pool, uint64_t now_ns);

/* Gives the system whole pages inside a held span, which stays held and charged. Counting them in
 * `discarded_bytes` costs a system call, since some may have gone before. */
void tn_pool_discard_held(tn_pool *pool, const tn_span *span, char *start, size_t size,
                          bool is_counted);

/* Returns the bytes that are free in a pool of fixed size; SIZE_MAX for the system pool. */
size_t tn_pool_room(tn_pool *pool);

/* Drops every cache and unmaps the free address space, after the system has refused more. */
void tn_pool_make_room(tn_pool *pool);

/* Ends the process unless the pool's invariants hold. */
void tn_pool_check(tn_pool *pool);

/* The callers of the rest hold the lock. */

/* Makes a range, in which no entry but the first is set, free and dirty. */
void tn_pool_add_dirty(tn_pool *pool, char *start, size_t size);

/* Notes that `size` bytes that were not resident are now counted as used. May let go of the lock.
 */
void tn_pool_note_fresh(tn_pool *pool, size_t size, bool is_big_span);

static inline size_t tn_pool_used(const tn_pool *pool)
{
    return pool->reserved_bytes - pool->dirty.bytes - pool->clean.bytes + pool->mapping_bytes;
}

#endif
