/* A slice is a stretch of a cycle's work that ends at a deadline, at a quota, or when someone else
 * wants the heap's work lock. Work is counted in bytes marked, or in what takes as long. */
#ifndef TN_GC_SLICE_H
#define TN_GC_SLICE_H

#include "base/attributes.h"
#include "base/bits.h"
#include "os/clock.h"

#include <stdatomic.h>

#define GC_ITEM_WORK 256           /* for a record that is likely to miss the cache */
#define GC_STEP_WORK (16 * TN_KIB) /* between looks at the clock */

typedef struct gc_slice {
    uint64_t deadline_ns;
    size_t quota;
    atomic_int *wanted; /* NULL when the world is stopped, and the heap's lock held too */
    size_t done, next_look;
    bool is_over;
} gc_slice;

/* Whether the embedder wants a full collection to give way. `hurry` may be NULL. */
static inline bool gc_is_raised(const volatile uint32_t *hurry)
{
    return hurry && TN_PEEK(*hurry);
}

/* All that there is to do, with the world stopped. */
static inline gc_slice gc_slice_whole(void)
{
    return (gc_slice){.deadline_ns = UINT64_MAX, .quota = SIZE_MAX};
}

static inline bool gc_slice_is_whole(const gc_slice *slice)
{
    return slice->deadline_ns == UINT64_MAX && slice->quota == SIZE_MAX;
}

static inline bool gc_slice_is_stopped(const gc_slice *slice)
{
    return !slice->wanted;
}

/* Counts work that was done, and returns whether there may be more. */
static inline bool gc_slice_spend(gc_slice *slice, size_t work)
{
    slice->done += work;
    slice->is_over |= slice->wanted && atomic_load_explicit(slice->wanted, memory_order_relaxed);
    if (slice->done >= slice->next_look) {
        slice->next_look = tn_min(slice->done + GC_STEP_WORK, slice->quota);
        slice->is_over |= slice->done >= slice->quota ||
                          (slice->deadline_ns < UINT64_MAX && tn_os_now_ns() >= slice->deadline_ns);
    }
    return !slice->is_over;
}

#endif
