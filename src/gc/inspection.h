/* How inspection gets at collected heaps. */
#ifndef TN_GC_INSPECTION_H
#define TN_GC_INSPECTION_H

#include "gc/heap.h"

typedef void gc_inspector(tn_gc *gc, void *context);

/* Collects everything, and calls `inspect` with the world stopped and the heap's locks held. Every
 * object is then live, old and in its block's `starts`. */
void gc_inspect(tn_mutator *mutator, gc_inspector *inspect, void *context);

typedef enum gc_occasion {
    GC_WHILE_RUNNING,
    GC_AT_DESTROY, /* in these two, the program may have let registered roots go out of being */
    GC_AT_EXIT
} gc_occasion;

/* The same from a thread that need not be attached. If it cannot stop the world, it says why on
 * standard error and returns false. With `accepts_dead` it may only glance. */
bool gc_inspect_heap(tn_gc *gc, gc_occasion occasion, bool accepts_dead, gc_inspector *inspect,
                     void *context);

/* Calls `inspect` under the heap's locks without collecting, if the old objects can be read just
 * now, dead ones too. The world is stopped. Returns whether it did. */
bool gc_glance(tn_gc *gc, gc_inspector *inspect, void *context);

/* Whether the calling thread is inside a collection, and so holds some heap's locks. */
bool gc_thread_is_collecting(void);

/* "name #serial", which tells heaps of one name apart. */
typedef struct gc_title {
    char text[56];
} gc_title;

gc_title gc_title_of(const tn_gc *gc);

#endif
