/* What a young collection has to tell the cycle under way: the old objects that it met, and what it
 * promoted.
 *
 * While it copies, it lends the work lock to whoever will go on marking, and keeps its news until
 * it has the lock back. Meanwhile the marker may find a copy before its mark and scan it, which
 * does no harm. No block that was young is labelled old until then, so a young pointer that the
 * marker has just read is never taken for an old one.
 */
#ifndef TN_GC_DISPATCH_H
#define TN_GC_DISPATCH_H

#include "gc/object.h"
#include "gc/pile.h"

typedef struct gc_dispatch {
    tn_gc *gc;
    bool is_lent;
    gc_pile targets, runs;
} gc_dispatch;

/* Lends the work lock, if anyone can use it. */
void gc_dispatch_lend(gc_dispatch *dispatch);

/* Takes it back. From then on, news is delivered at once. */
void gc_dispatch_finish(gc_dispatch *dispatch);

/* Does with an old target all that scanning would. `holder` is NULL for a slot that needs no
 * record. */
void gc_dispatch_target(gc_dispatch *dispatch, gc_object *holder, gc_slot slot, gc_object *target);

/* As gc_marker_shade, if a marking is under way. */
void gc_dispatch_shade(gc_dispatch *dispatch, gc_object *object);

/* Has the objects from `start` to `end` marked. */
void gc_dispatch_promoted(gc_dispatch *dispatch, const char *start, const char *end);

#endif
