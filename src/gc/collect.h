/* Collections and their steps. The heap's lock is held throughout. */
#ifndef TN_GC_COLLECT_H
#define TN_GC_COLLECT_H

#include "gc/heap.h"

/* In order of thoroughness. */
typedef enum gc_collection {
    GC_COLLECT_DUE,   /* whatever the policy advises */
    GC_COLLECT_YOUNG, /* generations 0 and 1, each survivor ageing by one */
    GC_COLLECT_FULL,
    GC_COLLECT_COMPACT
} gc_collection;

static inline bool gc_old_is_due(const tn_gc *gc)
{
    return gc->old.grown_bytes >= gc->policy.budget_bytes[2];
}

/* Stops the world on behalf of the calling thread's `mutator`. Returns the kind that it ran. */
gc_collection gc_collect(gc_mutator *mutator, gc_collection kind);

/* The steps below need stacks frozen and contexts closed. */

/* Collects generations 0 and 1 in the way that `report->mode` says, and fills in the sizes. With
 * `empty_young`, which needs GC_YOUNG_PROMOTE, no young block is left. */
void gc_scavenge(tn_gc *gc, gc_young_report *report, bool empty_young);

/* The same for GC_YOUNG_RELABEL, which needs the remembered sets to be complete. */
void gc_promote_blindly(tn_gc *gc, gc_young_report *report);

/* Marks a heap that has only old objects and swept blocks, and returns the live bytes. With `pin`,
 * the small objects that stacks point at are left GC_KEPT. */
size_t gc_mark(tn_gc *gc, bool pin);

/* Slides the marked objects together, around the kept ones. They stay marked. */
void gc_compact(tn_gc *gc);

/* Returns false after a message. It needs no frozen stack. */
bool gc_verify(tn_gc *gc);

#endif
