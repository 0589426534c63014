/* Pacing: who does a cycle's work, and when.
 *
 * Each allocation adds to a debt, at the rate that would just finish the cycle within its budget,
 * and each slice pays some off. The helper pays as fast as it can. An allocating thread takes a
 * slice when the debt has grown, or now and then while the cycle waits for the world to stop. The
 * nearer the budget's end, the higher the rate, until a slice precedes every new allocation
 * context.
 */
#ifndef TN_GC_PACE_H
#define TN_GC_PACE_H

#include "gc/mutator.h"
#include "gc/policy.h"
#include "gc/slice.h"
#include "os/workers.h"

/* All atomic. */
typedef struct gc_pacer {
    gc_pace pace;
    ptrdiff_t debt;
    size_t unattended_bytes;      /* allocated since the last slice that stopped the world */
    int need;                     /* a gc_need, as of the last slice or pause */
    bool has_helper;              /* a core was spare at the last pause */
    const gc_mutator *last_payer; /* took the last slice beside others; it may have left since */
    tn_job job;
} gc_pacer;

/* Before an allocation of `size` bytes, with no lock held. A safepoint. */
void gc_pace_allocation(gc_mutator *mutator, size_t size, bool is_old);

/* Ends a collection: sets the pace and the supply for what follows. */
void gc_pace_review(tn_gc *gc, size_t unallocated_bytes);

/* Ends a slice. Needs the work lock. */
void gc_pace_credit(tn_gc *gc, const gc_slice *slice);

/* Posts the helper's job if there is something for it to do. Needs no lock. */
void gc_helper_prompt(tn_gc *gc);

bool gc_helper_step(tn_job *job);

/* For a thread that is parked at a safepoint, if it has a core to itself. */
void gc_help_while_held(tn_gc *gc);

#endif
