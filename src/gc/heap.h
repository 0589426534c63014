/* A collected heap: a mostly-copying young generation over a mark-region old one.
 *
 * A mutator bumps through a context in a young block (context.h, young.h, alloc.c). When generation
 * 0 has used its budget, the world stops (mutator.h) for a young collection (scavenge.c). That pins
 * what the stacks point at (fibers.h), and copies what those, the roots (roots.h, anchors.h) and
 * the remembered slots (remember.h) lead to. Second survivors fill holes in old blocks (old.h).
 * When generation 2 nears its budget, a cycle marks and sweeps it (cycle.h): in slices that keep to
 * the pause goal (pace.h), or in one pause. Sparse blocks are emptied a few at a time (sparse.h),
 * or all objects slid together (compact.c). collect.c runs the pauses, as policy.c advises.
 *
 * Locks, outermost first: the world's, the pause's, the one that halts supply steps, the work lock,
 * the heap's, the supply's. A step waits only for the last, as its halter may hold the rest.
 */
#ifndef TN_GC_HEAP_H
#define TN_GC_HEAP_H

#include "gc/anchors.h"
#include "gc/cycle.h"
#include "gc/fibers.h"
#include "gc/large.h"
#include "gc/move.h"
#include "gc/old.h"
#include "gc/pace.h"
#include "gc/policy.h"
#include "gc/releases.h"
#include "gc/roots.h"
#include "gc/sampling.h"
#include "gc/sparse.h"
#include "gc/supply.h"
#include "pool/pool.h"

struct tn_gc {
    /* Fixed at creation. */
    gc_tags tags;
    bool has_goal;
    /* With no goal, what sizes slices and batches all the same. 0 if the heap never moves. */
    uint64_t goal_ns;
    size_t stress;
    bool stresses_slices;
    bool verifies, poisons; /* the second under stress too */
    bool is_exact, never_moves;
    bool owns_pool;
    size_t large_bytes, segment_bytes;
    tn_gc_listener *listener;
    void *listener_context;
    const volatile uint32_t *hurry; /* or NULL */
    void (*survey_object)(const void *object, void *context);
    void (*name_object)(tn_namer *namer, const void *object, void *context);
    void (*name_frames)(tn_frames *frames, void *context);
    void *naming_context;
    size_t serial;      /* from 1, in the process */
    tn_account account; /* on `budget` */

    gc_types types; /* changes under the lock */

    /* The barrier reads these. They change under the work lock. */
    gc_phase phase;
    gc_label noted_label; /* a young collection has to hear of targets with this label or a later */
    uint64_t quiet_mask;  /* GC_OLD while that is GC_LABEL_NEVER, and otherwise 0 */
    size_t burden_due_bytes;

    /* Atomic. */
    _Alignas(64) size_t
        burden_bytes; /* what else the next young collection has to do, as bytes copied */
    uint64_t throttled_count, helper_work;
    size_t external_bytes;
    size_t external_due_bytes; /* a collection is due when they reach this */
    size_t reported_peak_bytes;

    _Alignas(64) tn_budget budget; /* has the heap's name and limit */
    tn_link link;
    atomic_int visitor_count; /* it stays on the list of heaps until this is 0 (client.c) */
    bool is_closed;           /* to visitors; under that list's lock */

    /* Whoever stops the world holds this throughout. It is taken before the other. */
    tn_lock world_lock;
    tn_lock turnstile;   /* held while waiting for that, so that its holder cannot cut in again */
    uint64_t stop_count; /* changes while the world is stopped */
    uint64_t stopping_ns;
    tn_lock pause_lock;   /* held by a collection, which lends the work lock; a fork waits for it */
    size_t running_count; /* threads that were not blocked at the last stop */
    bool has_told_of_cycle;

    /* Guards the cycle, the marks and the spaces that promotion fills. Its holder lets go soon once
     * `work_wanted` is not 0. */
    _Alignas(64) tn_lock work_lock;
    atomic_int work_wanted;
    _Alignas(64) gc_cycle cycle;
    gc_old_space old;
    gc_sparse_space sparse;
    uint16_t epoch; /* of sweeping; changes while the world is stopped */

    _Alignas(64) gc_pacer pacer;
    _Alignas(64) gc_supply supply;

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
    gc_old_space fixed; /* old objects that never move */
    gc_large_space large;
    size_t grown_bytes;      /* of generation 2, since the last marking */
    bool has_resident_holes; /* since they were last discarded */

    gc_remembered remembered; /* by the last collection, and by mutators that have left */
    gc_worklist worklist;
    size_t aged_bytes; /* in generation 1 */

    gc_policy policy;
    size_t stress_count; /* allocations so far */
    uint64_t salt_count;
    uint64_t resumed_ns; /* when the last collection ended */
    tn_gc_stats stats;
    size_t idle_cycle_count; /* started by idle time, with no allocation in between */
    uint64_t idle_mark;      /* how much had been allocated at its last collection */

    /* For inspection. */
    gc_samples samples;
    tn_map odd_ids; /* by hash (identity.h) */
    tn_node *twins;
    uint64_t drawn_id_count;
    uint64_t counted_ns, summary_due_ns; /* the trace's; they change while the world is stopped */
    uint64_t cycle_slices_ns;
    bool has_met_limit;

    bool is_ending; /* tn_gc_destroy is running the finalizers */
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

void gc_lock_work(tn_gc *gc);

/* The same, and leaves `work_wanted` raised. */
void gc_demand_work_lock(tn_gc *gc);

static inline void gc_lock_all(tn_gc *gc)
{
    gc_lock_work(gc);
    gc_lock(gc);
}

static inline void gc_unlock_all(tn_gc *gc)
{
    gc_unlock(gc);
    tn_lock_release(&gc->work_lock);
}

/* Locks and returns the mutator's heap. Ends the process unless its thread is running, and `object`
 * is NULL or in that heap. */
tn_gc *gc_lock_for(tn_mutator *fast, const void *object);

static inline const gc_layout *gc_layout_of(const tn_gc *gc, const gc_object *object)
{
    return gc_types_by_id(&gc->types)[gc_type_id(gc_header(object))].layout;
}

static inline bool gc_has_callback(const tn_gc *gc, const gc_object *object)
{
    const gc_layout *layout = gc_layout_of(gc, object);
    return layout && layout->trace;
}

static inline bool gc_is_unswept(const tn_gc *gc, const gc_block *block)
{
    return gc_label_of(block) >= GC_LABEL_OLD && block->epoch != gc->epoch;
}

static inline bool gc_allocates_marked(const tn_gc *gc)
{
    gc_phase phase = TN_PEEK(gc->phase);
    return phase >= GC_MARKING && phase < GC_SWEEPING;
}

static inline bool gc_filters_weak_loads(const tn_gc *gc)
{
    gc_phase phase = TN_PEEK(gc->phase);
    return phase == GC_CLEARING || phase == GC_JUDGING;
}

/* Live at the last marking, and promoted since. */
static inline size_t gc_old_bytes(const tn_gc *gc)
{
    return gc->stats.live_bytes + gc->grown_bytes;
}

/* In objects, dead or alive, by generation and in all. */
static inline void gc_generation_bytes(const tn_gc *gc, size_t bytes[static 3])
{
    bytes[0] = gc->young.taken_bytes + gc->large.allocated_bytes;
    bytes[1] = gc->aged_bytes;
    bytes[2] = gc_old_bytes(gc);
}

static inline size_t gc_used_bytes(const tn_gc *gc)
{
    size_t bytes[3];
    gc_generation_bytes(gc, bytes);
    return bytes[0] + bytes[1] + bytes[2];
}

static inline size_t gc_free_bytes(const tn_gc *gc)
{
    return TN_PEEK(gc->supply.free_count) * GC_BLOCK_BYTES;
}

static inline void gc_add_burden(tn_gc *gc, size_t bytes)
{
    if (gc->goal_ns)
        __atomic_fetch_add(&gc->burden_bytes, bytes, __ATOMIC_RELAXED);
}

/* After the policy has changed. */
static inline void gc_review_burden(tn_gc *gc)
{
    TN_POKE(gc->burden_due_bytes, gc->goal_ns ? gc->policy.budget_bytes[0] : SIZE_MAX);
}

static inline bool gc_burden_is_due(const tn_gc *gc)
{
    return TN_PEEK(gc->burden_bytes) >= TN_PEEK(gc->burden_due_bytes);
}

/* Has the thread's next safepoint collect, if that is due. */
static inline void gc_heed_burden(gc_mutator *mutator)
{
    if (TN_UNLIKELY(gc_burden_is_due(mutator->gc)))
        TN_POKE(mutator->fast.impl_limit, NULL);
}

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

/* Whether a collection is due for something other than allocation. */
static inline bool gc_is_prompted(const tn_gc *gc)
{
    return gc_external_is_due(gc) || gc_burden_is_due(gc);
}

#endif
