/* Asking for collections, and hearing how they went. */
#ifndef TENURE_GC_COLLECTION_H
#define TENURE_GC_COLLECTION_H

#include <tenure/gc/heaps.h>

/* Collects `generation` and all younger. 0 and 1 are always collected together: survivors of 0 go
 * to 1, and those of 1 to 2. Collecting 2 leaves every survivor in 2. It may also collect 2
 * unasked, if that is well over its budget. */
TN_API void tn_gc_collect(tn_mutator *mutator, int generation);

/* Trims the heap: collects everything, slides the survivors together and returns all free memory to
 * the system. Stops short if the heap's `hurry` word is set. */
TN_API void tn_gc_compact(tn_mutator *mutator);

/* Does the collector's work now rather than later, and returns by `deadline_ns`, a time on
 * CLOCK_MONOTONIC: for a game between frames, say. A young collection is begun only with a whole
 * pause goal to spare. Returns whether work is left. A `never_move` heap has none. */
TN_API bool tn_gc_work_until(tn_mutator *mutator, uint64_t deadline_ns);

/* Collects everything, and calls `visit` on each survivor while the other threads stay stopped. It
 * must return, and neither store nor reach a safepoint. */
TN_API void tn_gc_walk(tn_mutator *mutator, void (*visit)(void *object, void *context),
                       void *context);

/* Checks every object, slot, root and table. Returns false after a line on standard error that
 * names the first fault, such as a store that missed the barrier. Moves nothing. */
TN_API bool tn_gc_verify(tn_mutator *mutator);

/* Counts memory that objects own outside the heap, so that its growth brings on collections as
 * theirs does. A negative amount says that some was freed. Any thread; no safepoint. */
TN_API void tn_gc_add_external(tn_gc *gc, ptrdiff_t bytes);

typedef enum tn_pause_kind { TN_PAUSE_YOUNG, TN_PAUSE_SLICE, TN_PAUSE_FULL } tn_pause_kind;

/* Bucket `i` of a histogram counts the pauses of at most TN_PAUSE_BOUND_NS(i) that no earlier one
 * does; the last takes all the rest. Bucket 6 ends at a millisecond. */
#define TN_PAUSE_BUCKET_COUNT 16
#define TN_PAUSE_BOUND_NS(bucket) ((uint64_t)15625 << (bucket))

/* Why a heap with a pause goal stopped the program for as long as it took. */
typedef enum tn_fallback {
    TN_FALLBACK_LIMIT,  /* an allocation found no room */
    TN_FALLBACK_OUTRUN, /* memory grew far past its budget before marking ended */
    TN_FALLBACK_TABLES  /* the collector's own lists could not grow, or a fork cut them short */
} tn_fallback;

typedef struct tn_gc_stats {
    uint64_t young_collections; /* of generations 0 and 1 alone */
    uint64_t full_collections;
    uint64_t sliced_collections; /* full collections that ran beside the program */
    uint64_t compactions;        /* full collections that also compacted */
    uint64_t pause_total_ns;
    uint64_t pause_max_ns;
    uint64_t allocated_bytes; /* headers included; brought up to date by each collection */
    uint64_t promoted_bytes;  /* into generation 2 */
    size_t live_bytes;        /* found by the last full collection */
    size_t held_bytes;        /* what the limit counts */
    size_t peak_held_bytes;
    size_t budget_bytes[3]; /* what each generation may take in before it is collected */
    size_t limit_bytes;
    size_t external_bytes;
    size_t queued_finalizers;
    uint64_t parallel_copies; /* young collections that called on workers */
    uint64_t parallel_marks;  /* full ones that did */
    uint64_t fiber_scans;
    uint64_t helper_bytes;    /* marked by the helper thread, or its other work in proportion */
    uint64_t relocated_bytes; /* out of sparse blocks, as the program ran */
    uint64_t slowdowns;       /* slices that ended with the collector still behind */
    uint64_t fallbacks[8];    /* by tn_fallback, with room for more */
    uint64_t pauses[3][TN_PAUSE_BUCKET_COUNT]; /* by tn_pause_kind; the wait for threads included */
} tn_gc_stats;

TN_API void tn_impl_gc_stats_read(tn_gc *gc, tn_gc_stats *stats, size_t stats_size);

/* Returns the figures of `gc`. Any thread. */
static inline tn_gc_stats tn_gc_stats_read(tn_gc *gc)
{
    tn_gc_stats stats;
    tn_impl_gc_stats_read(gc, &stats, sizeof stats);
    return stats;
}

#endif
