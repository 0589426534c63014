/* Roots: registered ranges, which are exact, and stacks, which are guessed at and so pin. */
#ifndef TN_GC_ROOTS_H
#define TN_GC_ROOTS_H

#include "gc/types.h"

/* The registered ranges, as a treap in address order. None overlap, so no slot is updated twice. */
typedef struct gc_roots {
    struct gc_root_range *top;
} gc_roots;

typedef void gc_object_visitor(void *context, gc_object *object);

void gc_roots_visit(const gc_roots *roots, gc_slot_visitor *visit, void *context);

/* Visits, perhaps more than once, each object that a word of a frozen stack points at, into or
 * just past. With `young_only` it may skip those in old blocks. */
void gc_stacks_visit(tn_gc *gc, bool young_only, gc_object_visitor *visit, void *context);

void gc_roots_destroy(tn_gc *gc);

#endif
