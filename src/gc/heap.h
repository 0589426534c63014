/* A collected heap: a mostly-copying young generation over a mark-region old one.
 *
 * A mutator bumps through a context in a young block (context.h, young.h, alloc.c). When generation
 * 0 has used its budget, the world stops (mutator.h) for a young collection (scavenge.c). That pins
 * what the stacks point at (fibers.h), and copies what those, the roots (roots.h, anchors.h) and
 * the remembered slots (remember.h) lead to. Second survivors fill holes in old blocks (old.h).
 * When generation 2 has used its budget, a full collection first promotes every survivor, and then
 * marks (mark.c); the sweep is lazy. Both end by settling what is weak (weak.h). Compaction
 * (compact.c) slides the marked objects together. collect.c runs these steps, as policy.c advises.
 */
#ifndef TN_GC_HEAP_H
#define TN_GC_HEAP_H

#include "gc/anchors.h"
#include "gc/fibers.h"
#include "gc/large.h"
#include "gc/move.h"
#include "gc/old.h"
#include "gc/policy.h"
#include "gc/releases.h"
#include "gc/roots.h"
#include "pool/pool.h"

struct tn_gc {
    /* Fixed at creation. */
    gc_tags tags;
    size_t stress;
    bool verifies, poisons; /* the second under stress too */
    bool is_exact, never_moves;
    bool owns_pool;
    size_t large_bytes, segment_bytes;
    tn_gc_listener *listener;
    void *listener_context;
    tn_account account; /* on `budget` */

    gc_types types; /* changes under the lock */

    /* Atomic. */
    size_t external_bytes;
    size_t external_due_bytes; /* a collection is due when they reach this */
    size_t reported_peak_bytes;

    _Alignas(64) tn_budget budget; /* has the heap's name and limit */
    tn_link link;

    /* Whoever stops the world holds this throughout. It is taken before the other. */
    tn_lock world_lock;
    tn_lock turnstile;   /* held while waiting for that, so that its holder cannot cut in again */
    uint64_t stop_count; /* changes while the world is stopped */
    uint64_t stopping_ns;

    /* Guards the rest. No one waits for a thread while holding it, so a running one may take it. A
     * collection takes it once the world has stopped. */
    _Alignas(64) tn_lock lock;
    const gc_thread *collector; /* the thread that holds it for a collection, or NULL */
    tn_list mutators;
    size_t mutator_count;
    gc_roots roots;
    gc_anchors anchors;
    gc_fibers fibers;
    gc_releases releases;

    gc_young_space young;
    gc_old_space old;
    gc_old_space fixed; /* old objects that never move */
    gc_large_space large;
    size_t grown_bytes; /* of generation 2, since the last marking */
    tn_list free_blocks;
    size_t free_count;
    bool has_resident_holes; /* since they were last discarded */

    gc_remembered remembered; /* by the last collection, and by mutators that have left */
    gc_worklist worklist;
    size_t aged_bytes; /* in generation 1 */

    gc_policy policy;
    size_t stress_count; /* allocations so far */
    uint64_t salt_count;
    uint64_t resumed_ns; /* when the last collection ended */
    tn_gc_stats stats;

    bool is_ending;          /* tn_gc_destroy is running the finalizers */
    gc_mutator last_mutator; /* for that, when the heap has no room for another */
};

TN_COLD void gc_lock_slowly(tn_gc *gc);

static inline void gc_lock(tn_gc *gc)
{
    if (TN_UNLIKELY(!tn_lock_try(&gc->lock)))
        gc_lock_slowly(gc);
}

static inline void gc_unlock(tn_gc *gc)
{
    tn_lock_release(&gc->lock);
}

/* Locks and returns the mutator's heap. Ends the process unless its thread is running, and `object`
 * is NULL or in that heap. */
tn_gc *gc_lock_for(tn_mutator *fast, const void *object);

/* They are signed, so that freeing more than was added leaves nothing due. */
static inline size_t gc_external_bytes(const tn_gc *gc)
{
    size_t bytes = TN_PEEK(gc->external_bytes);
    return (ptrdiff_t)bytes < 0 ? 0 : bytes;
}

static inline bool gc_external_is_due(const tn_gc *gc)
{
    return gc_external_bytes(gc) >= TN_PEEK(gc->external_due_bytes);
}

#endif
