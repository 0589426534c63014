/* The objects whose types have a release hook: the old ones first, and then the young. */
#ifndef TN_GC_RELEASES_H
#define TN_GC_RELEASES_H

#include "gc/types.h"
#include "gc/worklist.h"

typedef struct gc_releases {
    gc_worklist objects;
    size_t old_count;
} gc_releases;

/* Takes the heap's lock. Returns false when memory runs out. */
bool gc_releases_add(tn_gc *gc, gc_object *object);

/* Ends a young collection: calls the hook of each young object that it did not reach. */
void gc_releases_sweep_young(tn_gc *gc);

/* Calls the hook of an old one. The last old one takes its place. */
void gc_releases_remove(tn_gc *gc, size_t index);

void gc_releases_visit(tn_gc *gc, gc_slot_visitor *visit, void *context);

/* Calls every hook. */
void gc_releases_destroy(tn_gc *gc);

#endif
