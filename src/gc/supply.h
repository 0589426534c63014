/* Memory comes from the pool and goes back between pauses, in small steps: by the helper if there
 * is one, and else by whoever allocates. Steps may overlap each other and young collections, since
 * a first touch can cost more than all that the program does with the memory. */
#ifndef TN_GC_SUPPLY_H
#define TN_GC_SUPPLY_H

#include "gc/block.h"
#include "os/lock.h"

typedef struct gc_supply {
    /* During a step a block is on no list, so a fork and a full collection halt steps. One starts
     * only under this lock, which is taken before the work lock and the heap's. */
    tn_lock step_lock;
    atomic_int step_count, sleeper_count; /* steps under way, and who waits for them */

    /* A leaf, for the lists. The counts are atomic. */
    tn_lock lock;
    tn_list free_blocks;
    tn_list dead_spans; /* of large objects */
    size_t free_count;
    size_t least_count; /* the next pause may need this many */
    size_t ample_count; /* the helper keeps this many */
    size_t most_count;
} gc_supply;

/* Sets the counts. With a `most_bytes` of SIZE_MAX, no step gives a block back. */
void gc_supply_aim(tn_gc *gc, size_t least_bytes, size_t ample_bytes, size_t most_bytes);

/* What there is for the helper to do, and what cannot wait for it. */
bool gc_supply_has_work(const tn_gc *gc);
bool gc_supply_is_short(const tn_gc *gc);

/* Called with no lock. Returns whether it did anything. */
bool gc_supply_step(tn_gc *gc, bool is_helper);

/* Waits until no step is under way, and lets none start; and lets them. */
void gc_supply_halt(tn_gc *gc);
void gc_supply_resume(tn_gc *gc);

/* The same around a fork. */
void gc_supply_freeze(tn_gc *gc, bool frozen);

/* Leaves the span of a dead large object to later steps. */
void gc_supply_discard(tn_gc *gc, gc_block *block);

/* Gives the pool those spans, and the free blocks but for `keep_bytes` of them. */
void gc_supply_release(tn_gc *gc, size_t keep_bytes);

#endif
