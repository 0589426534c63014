/* A mutator's allocation context: a run of a young block, or in a heap that never moves a hole in a
 * fixed one. It is opened and closed under the heap's lock, and zeroed and used without. */
#ifndef TN_GC_CONTEXT_H
#define TN_GC_CONTEXT_H

#include "gc/mutator.h"

/* Opens a context of at least `size` bytes; the last is closed. Returns false at the limit. */
bool gc_context_open(gc_mutator *mutator, size_t size);
void gc_context_zero(gc_mutator *mutator);

/* Places an object in a zeroed context. Returns NULL if it has no room. */
gc_object *gc_context_place(gc_mutator *mutator, uint64_t header);

/* It may be closed already. */
void gc_context_close(gc_mutator *mutator);

/* For a new mutator. */
void gc_context_set_closed(gc_mutator *mutator);

/* Makes a context fit to be closed, though its thread was cut off at any instruction. */
void gc_context_repair(gc_mutator *mutator);

/* Closes every mutator's, so that all objects can be found. */
void gc_close_contexts(tn_gc *gc);

#endif
