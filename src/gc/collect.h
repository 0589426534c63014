/* Pauses, and their steps. The world is stopped throughout. */
#ifndef TN_GC_COLLECT_H
#define TN_GC_COLLECT_H

#include "gc/heap.h"
#include "gc/observer.h"

/* In order of thoroughness. */
typedef enum gc_collection {
    GC_COLLECT_DUE,   /* whatever the policy advises */
    GC_COLLECT_EARLY, /* the same, but an idle heap starts a sliced cycle */
    GC_COLLECT_YOUNG, /* generations 0 and 1, each survivor ageing by one; DUE if 2 is overdue */
    GC_COLLECT_FULL,
    GC_COLLECT_COMPACT
} gc_collection;

/* Whether generation 2 should be collected; with `has_time`, at least soon. Needs both locks. */
bool gc_cycle_is_due(const tn_gc *gc, bool has_time);

/* Each takes the heap's locks meanwhile. The first returns the kind that it completed: all
 * give way to the `hurry` word, except a GC_COLLECT_FULL that is not for room. `cause` is for the
 * log, or NULL if the heap is collecting by itself. */
gc_collection gc_collect(tn_gc *gc, gc_collection kind, bool is_for_room, const char *cause);
void gc_collect_slice(tn_gc *gc, gc_slice *slice);

/* With the world stopped: takes the heap's locks and closes the contexts; and lets go. */
void gc_begin_pause(tn_gc *gc);
void gc_end_pause(tn_gc *gc);

/* Tells the listener if the heap has grown. The calling thread is running. */
void gc_report_growth(gc_mutator *mutator);

/* Needs the heap's lock, and the world may be running. */
void gc_count_pause(tn_gc *gc, const gc_pause *pause);

/* With no lock held. */
void gc_tell_of_pause(tn_gc *gc, const gc_pause *pause);

/* The steps below need both locks, and contexts closed. */

typedef enum gc_sequel {
    GC_THEN_RESUME,
    GC_THEN_START, /* a cycle, so no young block is left; needs GC_YOUNG_PROMOTE */
    GC_THEN_FINISH /* a whole cycle, which will also judge the young objects with finalizers */
} gc_sequel;

/* Collects generations 0 and 1 in the way that `report->mode` says, and fills in the sizes. */
void gc_scavenge(tn_gc *gc, gc_young_report *report, gc_sequel sequel);

/* The same for GC_YOUNG_RELABEL, which needs the remembered sets to be complete, and no cycle to be
 * relying on them. */
void gc_promote_blindly(tn_gc *gc, gc_young_report *report);

/* Slides the marked objects together, around the pinned ones. They stay marked. Returns false
 * if it gave way to `hurry`, which may be NULL. */
bool gc_compact(tn_gc *gc, size_t live_bytes, const volatile uint32_t *hurry);

/* Each returns false after a message. The second is for the end of a marking. */
bool gc_verify(tn_gc *gc);
bool gc_verify_marks(tn_gc *gc);

#endif
