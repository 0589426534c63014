/* Sparse blocks, and the references into them.
 *
 * A sweep sets aside the blocks that are mostly free. If they waste enough, they take no
 * allocation, and the next cycle empties them: its marking, and the young collections from then on,
 * record each slot that refers into one, in that block's batch. A batch is small enough to relocate
 * in one pause (relocate.c), and is dropped if it gathers too many slots. A block that something
 * pins is stuck.
 *
 * Every recorded slot is in an object that the cycle found alive, and the blocks that were emptied
 * are not reused until the last batch has gone. So no record can lead into some other object. All
 * of this is under the work lock.
 */
#ifndef TN_GC_SPARSE_H
#define TN_GC_SPARSE_H

#include "gc/block.h"
#include "gc/pile.h"
#include "gc/slice.h"

#define GC_SPARSE_MAX_BYTES (GC_BLOCK_CAPACITY / 100 * 45)

/* A batch's record is a slot's entry (remember.h), or has one of these bits. */
enum {
    GC_RECORD_HOLDER = 2, /* an object whose slots a callback reports */
    GC_RECORD_RELEASE = 4 /* with an index among the objects with release hooks, times 8 */
};

typedef struct gc_batch {
    tn_link link;
    gc_pile records;
    size_t record_count;
    uintptr_t last_record;
    tn_list anchors;
    size_t live_bytes;
    bool is_dropped;
} gc_batch;

typedef struct gc_sparse_space {
    tn_list aside; /* unswept */
    size_t aside_free_bytes;
    tn_list blocks; /* in the order of their batches */
    tn_list batches;
    tn_list emptied;
    bool is_open; /* the sweep under way sets blocks aside */
} gc_sparse_space;

/* Returns whether it took an unswept block that is on no list. */
bool gc_sparse_set_aside(tn_gc *gc, gc_block *block);

/* The phase that makes batches of those, or else gives them back. */
bool gc_sparse_choose(tn_gc *gc, gc_slice *slice);

/* `target` is in a sparse block, and `holder` is old and will live through this cycle. */
void gc_sparse_record(tn_gc *gc, gc_object *holder, gc_slot slot, const gc_object *target);
void gc_sparse_record_release(tn_gc *gc, size_t index);

/* Keeps any object, or NULL, where it is in this cycle. */
static inline void gc_sparse_stick(const gc_object *object)
{
    if (gc_label_of(object) == GC_LABEL_SPARSE)
        gc_block_of(object)->is_stuck = true;
}

/* Frees the first batch. Those of its blocks that are still sparse go back to the old space. */
void gc_sparse_end_batch(tn_gc *gc);

/* Gives up all sparse blocks. The world is stopped. */
void gc_sparse_drop(tn_gc *gc);

/* The phase that empties them. Nothing is young, or remembered. */
bool gc_relocate(tn_gc *gc, gc_slice *slice);

#endif
