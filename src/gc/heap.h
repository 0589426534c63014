/* A collected heap: a mostly-copying young generation over a mark-region old one.
 *
 * A mutator bumps through a context in a young block (young.h, alloc.c). When generation 0 has used
 * its budget, a young collection (scavenge.c) pins what the stacks point at, and copies what those,
 * the registered roots (roots.h) and the remembered slots (remember.h) lead to. Second survivors
 * fill holes in old blocks (old.h). When generation 2 has used its budget, a full collection first
 * promotes every survivor, and then marks (mark.c); the sweep is lazy. Compaction (compact.c)
 * slides the marked objects together. collect.c runs these steps, as policy.c advises.
 */
#ifndef TN_GC_HEAP_H
#define TN_GC_HEAP_H

#include "gc/large.h"
#include "gc/old.h"
#include "gc/policy.h"
#include "gc/remember.h"
#include "gc/roots.h"
#include "os/stack.h"
#include "pool/pool.h"

#include <pthread.h>

/* What an attached thread has to itself, and uses without the heap's lock. */
typedef struct gc_mutator {
    gc_context context;
    tn_gc *gc;
    gc_remembered remembered;
    tn_link link;
    tn_stack stack;
    pthread_t thread;
    size_t attach_count;
} gc_mutator;

struct tn_gc {
    /* Fixed at creation. */
    gc_tags tags;
    size_t stress;
    bool verifies;
    tn_account account; /* on `budget` */

    tn_budget budget; /* has the heap's name and limit */
    tn_link link;

    tn_lock lock; /* guards the rest; a collection holds it throughout */
    tn_list mutators;
    gc_types types;
    gc_roots roots;

    gc_young_space young;
    gc_old_space old;
    gc_large_space large;
    tn_list free_blocks;
    size_t free_count;

    gc_remembered remembered; /* by the last collection, and by mutators that have left */
    gc_worklist worklist;
    size_t aged_bytes; /* in generation 1 */

    gc_policy policy;
    size_t stress_count; /* allocations so far */
    uint64_t resumed_ns; /* when the last collection ended */
    tn_gc_stats stats;
};

static inline gc_mutator *gc_mutator_of(tn_mutator *context)
{
    return TN_CONTAINER_OF(context, gc_mutator, context);
}

static inline gc_mutator *gc_mutator_of_link(tn_link *link)
{
    return TN_CONTAINER_OF(link, gc_mutator, link);
}

/* Closes every mutator's context, so that young blocks can be walked. */
void gc_close_contexts(tn_gc *gc);

/* Whether the barrier or the last collection has failed to record something. */
bool gc_remembered_is_incomplete(tn_gc *gc);

#endif
