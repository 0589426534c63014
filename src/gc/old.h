/* The old space: mark-region blocks, whose holes are refilled by bump allocation.
 *
 * A marking leaves every block unswept. Sweeping one reads only its bitmaps, and is put off until
 * promotion needs its holes or the next marking starts.
 */
#ifndef TN_GC_OLD_H
#define TN_GC_OLD_H

#include "gc/young.h"

#define GC_HOLE_BINS 64

typedef struct gc_old_space {
    tn_list swept, unswept;
    size_t block_count;
    size_t grown_bytes; /* since the last marking, large objects included */
    size_t hole_bytes;  /* in the bins */
    uint64_t occupied;
    struct gc_old_hole *bins[GC_HOLE_BINS];
} gc_old_space;

/* Opens a context on one of the smallest holes of at least `size` bytes. Whoever fills it notes
 * each object's start. Returns false at the limit. */
bool gc_old_open(tn_gc *gc, gc_context *context, size_t size);
void gc_old_close(tn_gc *gc, gc_context *context);

/* Adds a block whose starts are right and whose marks are clear. Its holes are added apart. */
void gc_old_add_block(tn_gc *gc, gc_block *block);
void gc_old_add_hole(tn_gc *gc, char *base, size_t size);

/* Removes a block that has a hole of `size` bytes, and returns it; or NULL. */
gc_block *gc_old_lend_block(tn_gc *gc, size_t size);

/* Follows a marking: frees the blocks with no mark, and leaves the rest unswept. */
void gc_old_start_sweep(tn_gc *gc);
void gc_old_finish_sweep(tn_gc *gc);

#endif
