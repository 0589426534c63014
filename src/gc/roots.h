/* Registered roots: ranges of slots, and functions that report them. */
#ifndef TN_GC_ROOTS_H
#define TN_GC_ROOTS_H

#include "gc/types.h"
#include "os/stack.h"

/* The registered ranges, as a treap in address order. None overlap, so no slot is updated twice. */
typedef struct gc_roots {
    struct gc_root_range *top;
    struct gc_root_range *traced; /* another, by context */
} gc_roots;

void gc_roots_visit(const gc_roots *roots, gc_slot_visitor *visit, void *context);

/* Visits every exact slot outside the heap's objects, weak ones included: those, the anchors, the
 * fibers' owners and the objects with release hooks. */
void gc_visit_outside_slots(tn_gc *gc, gc_slot_visitor *visit, void *context);

/* For a heap's last collection. Removes the ranges that have been freed or overwritten, and those
 * on `ended`, a stack whose frames may have returned, or NULL. Returns NULL, or why the roots
 * cannot be trusted. The world is stopped, with contexts closed. */
const char *gc_roots_drop_stale(tn_gc *gc, const tn_stack *ended);

void gc_roots_destroy(tn_gc *gc);

#endif
