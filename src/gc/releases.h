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

/* Calls the hook of each young object, or of each, for which `survivor` returns NULL. For the
 * others it returns the address that they now have. */
void gc_releases_sweep(tn_gc *gc, bool is_young, gc_object *(*survivor)(void *, gc_object *),
                       void *context);

void gc_releases_visit(tn_gc *gc, gc_slot_visitor *visit, void *context);

/* Calls every hook. */
void gc_releases_destroy(tn_gc *gc);

#endif
