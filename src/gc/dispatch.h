/* What a young collection has to tell the cycle under way: the old objects that it met, and what it
 * promoted.
 *
 * While it copies, it lends the work lock to the helper, which goes on marking. So it gathers its
 * news and takes the lock back to deliver them. Meanwhile the marker may find a copy before its
 * mark and scan it, which does no harm. No block that was young is labelled old until the lock is
 * back for good, so a young pointer that the marker has just read is never taken for an old one.
 */
#ifndef TN_GC_DISPATCH_H
#define TN_GC_DISPATCH_H

#include "gc/object.h"

#define GC_DISPATCH_CAPACITY 256

typedef struct gc_dispatch {
    tn_gc *gc;
    bool is_lent;
    size_t target_count, run_count;
    gc_object *targets[GC_DISPATCH_CAPACITY];
    struct {
        const char *start, *end;
    } runs[GC_DISPATCH_CAPACITY / 2];
} gc_dispatch;

void gc_dispatch_start(gc_dispatch *dispatch, tn_gc *gc);

/* Lends the work lock, if the helper can use it. */
void gc_dispatch_lend(gc_dispatch *dispatch);

/* Takes it back, and delivers everything. */
void gc_dispatch_finish(gc_dispatch *dispatch);

/* Does with an old target all that scanning would. `holder` is NULL for a slot that needs no
 * record. */
void gc_dispatch_target(gc_dispatch *dispatch, gc_object *holder, gc_slot slot, gc_object *target);

/* As gc_marker_shade, while a marking is under way. */
void gc_dispatch_shade(gc_dispatch *dispatch, gc_object *object);

/* Has the objects from `start` to `end` marked. */
void gc_dispatch_promoted(gc_dispatch *dispatch, const char *start, const char *end);

#endif
