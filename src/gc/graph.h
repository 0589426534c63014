/* A heap as a graph, within gc_inspect. Objects are numbered in the order that they are visited,
 * and an object's number is found from its block's `starts`, so nothing is kept for each. */
#ifndef TN_GC_GRAPH_H
#define TN_GC_GRAPH_H

#include "gc/portrait.h"
#include "os/vector.h"

typedef enum gc_root_kind {
    GC_ROOTS_REGISTERED,
    GC_ROOTS_HANDLES,
    GC_ROOTS_FINALIZERS,
    GC_ROOTS_STACKS,
    GC_ROOT_KIND_COUNT
} gc_root_kind;

extern const char gc_root_names[GC_ROOT_KIND_COUNT][20];

typedef struct gc_graph {
    tn_gc *gc;
    size_t object_count;
    tn_vector ranks;   /* for each word of each `starts`, how many objects come before it */
    tn_vector stacked; /* what the stacks lead to, read once: a blocked thread may change its own */
    bool has_failed;
} gc_graph;

/* Returns false if memory runs out. It is to be closed either way. */
bool gc_graph_open(gc_graph *graph, tn_gc *gc);
void gc_graph_close(gc_graph *graph);

void gc_graph_visit(const gc_graph *graph, gc_object_visitor *visit, void *context);
size_t gc_graph_number(const gc_graph *graph, const gc_object *object);

/* May visit an object more than once. */
void gc_graph_visit_roots(const gc_graph *graph, gc_root_kind kind, gc_object_visitor *visit,
                          void *context);

#endif
