/* The young space: blocks that are handed out, a context at a time, from a list of holes.
 *
 * An object's age is in its header, so generations 0 and 1 share blocks. An object that is pinned
 * stays in its block, which is reused around it; on its second survival it grows old where it is,
 * so that the old objects which refer to it need not stay remembered. A block that gathers many
 * such residents joins the old space.
 */
#ifndef TN_GC_YOUNG_H
#define TN_GC_YOUNG_H

#include "gc/block.h"

#define GC_CONTEXT_BYTES (16 * TN_KIB)

/* A run of memory to bump through. Until it is closed, its block cannot be walked. */
typedef struct gc_context {
    char *cursor, *limit;
} gc_context;

typedef struct gc_young_space {
    tn_list blocks;
    struct gc_young_hole *holes;
    size_t taken_bytes;   /* in contexts, less what was given back */
    size_t skipped_bytes; /* in holes too small for a request */
} gc_young_space;

/* Opens a context of `size` to `ample_size` bytes, not zeroed. Any new block gets `label`. Returns
 * false at the limit. */
bool gc_young_open(tn_gc *gc, gc_young_space *space, gc_label label, gc_context *context,
                   size_t size, size_t ample_size);

/* Takes back what is left of a context, which may be closed already. */
void gc_young_close(gc_young_space *space, gc_context *context);

/* Ends a young collection. The heap's young blocks are freed, or rebuilt around the objects kept
 * in them, and `survivors` becomes the young space. With `retire_all`, which needs every kept
 * object to be old, those blocks all join the old space. */
void gc_young_sweep(tn_gc *gc, gc_young_space *survivors, bool retire_all);

/* Makes every young block, and every object in one, old. Returns the bytes promoted. */
size_t gc_young_relabel(tn_gc *gc);

void gc_young_visit_holes(const gc_young_space *space, gc_hole_visitor *visit);

/* The last resort at the limit: takes back an old block with a hole of `size` bytes. */
bool gc_young_borrow(tn_gc *gc, size_t size);

#endif
