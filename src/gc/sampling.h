/* The collector's part in the allocation profile (pool/sampler.h). A context ends before its
 * mutator's picked byte, so the object that holds that opens the next. A weak anchor then watches
 * the object, and its sample ends some time after that is cleared. */
#ifndef TN_GC_SAMPLING_H
#define TN_GC_SAMPLING_H

#include "gc/anchors.h"

/* Under the heap's lock. An anchor's node has its sample, and leads to the next. */
typedef struct gc_samples {
    tn_node *first;
    size_t count, reaped_count; /* the second is what the last reaping left */
} gc_samples;

/* Follows an allocation that took the heap's lock, once it holds none. */
void gc_sample(gc_mutator *mutator, gc_object *object, bool has_own_room);

/* Ends the samples of the dead, or of all. Needs the heap's lock. */
void gc_samples_reap(tn_gc *gc, bool ends_all);

/* Asks the calling thread's heaps for its stack. */
void gc_name_frames(tn_frames *frames);

#endif
