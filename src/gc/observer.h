/* What the collector tells inspection, which lies above it. */
#ifndef TN_GC_OBSERVER_H
#define TN_GC_OBSERVER_H

#include "base/attributes.h"

#include <tenure/gc.h>

/* Sizes are bytes in objects. A slice has no cause, and none of the sizes after that. */
typedef struct gc_pause {
    tn_pause_kind kind;
    uint64_t start_ns, length_ns;
    const char *cause;
    size_t before_bytes, after_bytes, promoted_bytes;
    size_t young_bytes; /* of generation 0, before */

    bool is_stopped; /* the world is; without that, the rest is unset */
    size_t generation_bytes[3];

    bool ends_cycle; /* the marking that ran beside the program; the next two are of that */
    size_t cycle_freed_bytes;
    uint64_t cycle_slices_ns;
} gc_pause;

/* None of the heap's locks is held in these. */
typedef struct gc_observer {
    void (*paused)(tn_gc *gc, const gc_pause *pause);
    void (*exhausted)(tn_mutator *mutator);
    void (*ending)(tn_gc *gc);
} gc_observer;

/* NULL until something is to be inspected. */
extern TN_HIDDEN const gc_observer *gc_the_observer;

#endif
