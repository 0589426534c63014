/* An object as inspection shows it: a name, and edges with names. They come from the heap's
 * `name_object`, and for the rest from the object's type. */
#ifndef TN_GC_PORTRAIT_H
#define TN_GC_PORTRAIT_H

#include "gc/heap.h"

#define GC_NAME_BYTES 128

typedef enum gc_edge_kind {
    GC_EDGE_PROPERTY = TN_SLOT_PROPERTY,
    GC_EDGE_VARIABLE = TN_SLOT_VARIABLE,
    GC_EDGE_INTERNAL = TN_SLOT_INTERNAL,
    GC_EDGE_WEAK,
    GC_EDGE_ELEMENT /* has an index in place of a name */
} gc_edge_kind;

typedef struct gc_edge {
    gc_edge_kind kind;
    const char *name; /* valid during the visit */
    size_t index;
    gc_object *target;
} gc_edge;

typedef void gc_edge_visitor(void *context, const gc_edge *edge);

typedef struct gc_portrait {
    tn_object_role role;
    size_t size_bytes; /* with its header, and what it owns outside the heap */
    char name[GC_NAME_BYTES];
} gc_portrait;

/* Within gc_inspect; or within gc_glance, where `visit` is NULL. */
void gc_portray(tn_gc *gc, gc_object *object, gc_portrait *portrait, gc_edge_visitor *visit,
                void *context);

/* The name that the object is counted under. */
const char *gc_class_of(const gc_portrait *portrait);

#endif
