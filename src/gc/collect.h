/* Collections and their steps. The world is stopped throughout. */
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
    return gc->grown_bytes >= gc->policy.budget_bytes[2];
}

/* Takes the heap's lock meanwhile. Returns the kind that it ran. */
gc_collection gc_collect(tn_gc *gc, gc_collection kind, bool is_for_room);

/* Tells the listener if the heap has grown. The calling thread is running. */
void gc_report_growth(gc_mutator *mutator);

/* The steps below need the heap's lock, and contexts closed. */

/* Collects generations 0 and 1 in the way that `report->mode` says, and fills in the sizes. With
 * `empty_young`, which needs GC_YOUNG_PROMOTE and a marking to follow, no young block is left. */
void gc_scavenge(tn_gc *gc, gc_young_report *report, bool empty_young);

/* The same for GC_YOUNG_RELABEL, which needs the remembered sets to be complete. */
void gc_promote_blindly(tn_gc *gc, gc_young_report *report);

/* Marks a heap that has only old objects and swept blocks, and returns the live bytes. */
size_t gc_mark(tn_gc *gc);

/* Slides the marked objects together, around the pinned ones. They stay marked. */
void gc_compact(tn_gc *gc);

/* Returns false after a message. */
bool gc_verify(tn_gc *gc);

#endif
