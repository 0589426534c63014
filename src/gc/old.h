/* The old space: mark-region blocks, whose holes are refilled by bump allocation.
 *
 * A marking leaves every block unswept. Sweeping one reads only its bitmaps, and is put off until
 * promotion needs its holes or a slice gets to it. A heap has two such spaces. Promotion fills one,
 * under the work lock, and objects that never move are born in the other, under the heap's.
 */
#ifndef TN_GC_OLD_H
#define TN_GC_OLD_H

#include "gc/slice.h"
#include "gc/young.h"

#define GC_HOLE_BINS 56 /* four for each power of two, up to a block */

typedef struct gc_old_space {
    tn_list swept, unswept;
    bool is_fixed;
    size_t block_count;   /* sparse ones too */
    size_t unswept_count; /* about */
    size_t hole_bytes;    /* in the bins */
    uint64_t occupied;
    struct gc_old_hole *bins[GC_HOLE_BINS];
} gc_old_space;

/* Opens a context on one of the smallest holes of at least `size` bytes. Whoever fills it notes
 * each object's start. Returns false at the limit. */
bool gc_old_open(tn_gc *gc, gc_old_space *space, gc_context *context, size_t size);
void gc_old_close(gc_old_space *space, gc_context *context);

/* Adds a block whose starts are right and whose marks are clear unless a cycle has set them. Its
 * holes are added apart. */
void gc_old_add_block(const tn_gc *gc, gc_old_space *space, gc_block *block);
void gc_old_add_hole(tn_gc *gc, char *base, size_t size);

/* Removes a block that has a hole of `size` bytes, and returns it; or NULL. */
gc_block *gc_old_lend_block(tn_gc *gc, size_t size);

/* Sweeps an unswept block that is on no list; or only drops its dead from the bitmaps. */
void gc_old_sweep_block(tn_gc *gc, gc_old_space *space, gc_block *block);
void gc_old_forget_dead(tn_gc *gc, gc_block *block);

/* Sweeps about as far as promoting `size` bytes would, which shows whether they would fill holes or
 * take whole blocks. */
void gc_old_sweep_ahead(tn_gc *gc, size_t size);

/* Follows a marking: the size of the blocks that have a mark. */
size_t gc_old_marked_bytes(const gc_old_space *space);

void gc_old_visit_holes(const gc_old_space *space, gc_hole_visitor *visit);

/* The rest are for both spaces, and for the large objects. */

/* Follows a marking, and leaves every block unswept. */
void gc_old_start_sweep(tn_gc *gc, bool sets_sparse_aside);

/* Sweeps just the blocks that have no mark. */
void gc_old_free_empty(tn_gc *gc);

/* The sweeping phase. */
bool gc_sweep(tn_gc *gc, gc_slice *slice);
void gc_finish_sweeps(tn_gc *gc);

/* About what is free in the blocks that new old objects go to, swept or not. */
size_t gc_old_free_bytes(const tn_gc *gc);

/* Visits every old object, marked or not, those in young blocks too. No block is unswept. */
void gc_visit_old_objects(tn_gc *gc, gc_object_visitor *visit, void *context);

/* Gives the system the pages inside the holes. */
void gc_discard_holes(tn_gc *gc);

/* Opens a context of `size` to `ample_size` bytes in the fixed space. Returns false at the limit.
 */
bool gc_fixed_open(tn_gc *gc, gc_context *context, size_t size, size_t ample_size);

/* Notes the objects from `start` to the cursor, and takes back the rest. */
void gc_fixed_close(tn_gc *gc, char *start, gc_context *context);

/* Counts bytes that were born old. */
void gc_note_fixed(tn_gc *gc, ptrdiff_t bytes);

#endif
