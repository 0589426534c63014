/* Stacks as roots. What a word of one points at, into or just past is kept, and stays in place.
 *
 * A suspended fiber is dirty until a young collection finds that it leads to nothing young, and is
 * skipped by young collections from then until it runs again.
 */
#ifndef TN_GC_FIBERS_H
#define TN_GC_FIBERS_H

#include "gc/block.h"
#include "gc/mutator.h"
#include "gc/pass.h"
#include "gc/slice.h"

typedef struct gc_fibers {
    tn_list dirty, clean;
    gc_pass pass;
} gc_fibers;

/* The body may remove `fiber`, and no other. */
#define GC_EACH_FIBER(fiber, list)    \
    TN_LIST_EACH (fiber##_link, list) \
        for (tn_fiber *fiber = TN_CONTAINER_OF(fiber##_link, tn_fiber, link); fiber; fiber = NULL)

/* These may visit an object more than once. With `young_only` they may skip those in old blocks. */

/* Visits what the attached threads' own and current stacks lead to, and the objects in their hands.
 */
void gc_threads_visit(tn_gc *gc, bool young_only, gc_object_visitor *visit, void *context);

/* The same for a fiber, unless it is running. */
void gc_fiber_visit(tn_fiber *fiber, bool young_only, gc_object_visitor *visit, void *context);

/* Goes on visiting the clean fibers. Returns whether it has met them all. */
bool gc_fibers_pass(tn_gc *gc, void (*visit)(tn_gc *gc, tn_fiber *fiber), gc_slice *slice);

/* Under the heap's lock. */
void gc_fiber_set_dirty(tn_fiber *fiber, bool is_dirty);
void gc_fiber_destroy(tn_fiber *fiber);

/* Notes that the calling thread has jumped to `to`, and out of whichever fiber it was on for good.
 */
void gc_fiber_abandon(gc_thread *thread, tn_fiber *to);

#endif
