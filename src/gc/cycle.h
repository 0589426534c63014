/* A cycle collects generation 2: in one pause, or in slices while the program runs on.
 *
 * It starts from a young collection that leaves nothing young. From then until it sweeps, what is
 * promoted is born marked. Marking is by incremental update, and rides on the young collections:
 * the barrier remembers a store of an unmarked object as it would one of a young object, and a
 * young collection shades every old object that it meets in a root, a remembered slot or a
 * survivor. So marking is complete when the marker runs dry in the same pause as a young collection
 * that has again left nothing young. After that the program can reach no unmarked object:
 * tn_load_weak hides those that the weak slots still name.
 *
 * Whoever holds the heap's work lock may run a slice: the helper (helper.c), or an allocating
 * thread (pace.c). Tracing and sweeping go on beside the program; the other phases stop it for each
 * slice.
 */
#ifndef TN_GC_CYCLE_H
#define TN_GC_CYCLE_H

#include "gc/marker.h"

typedef enum gc_phase {
    GC_IDLE,
    GC_MARKING,      /* mark.c */
    GC_CLEARING,     /* settle.c, in the order of <tenure/gc/finalizers.h>: weak slots */
    GC_JUDGING,      /* weak handles, and finalizers */
    GC_RESURRECTING, /* what the finalizers will need */
    GC_BURYING,      /* fibers whose owners died */
    GC_RELEASING,    /* release hooks */
    GC_FILING,       /* anchors, for the queue or for relocation */
    GC_SWEEPING,     /* old.c */
    GC_RELOCATING,   /* relocate.c */
    GC_CHOOSING      /* sparse.c: the blocks that the next cycle will empty */
} gc_phase;

typedef struct gc_cycle {
    gc_marker marker;
    bool is_sliced;
    bool is_for_room;
    unsigned step;       /* within the phase, from 0 */
    size_t cursor;       /* among the objects with release hooks */
    size_t grown_before; /* the heap's `grown_bytes` when it started */
    size_t external_before;
    bool has_helped; /* the helper took part in the marking */
    bool has_ended;  /* its marking has, in the pause under way */
    size_t freed_bytes;
} gc_cycle;

/* All these need the work lock, and the world stopped with contexts closed unless they say not. */

/* Starts marking a heap that has nothing young, and shades the roots that have no barrier. */
void gc_cycle_start(tn_gc *gc, bool is_sliced, bool is_for_room);

/* Goes on until the slice is over, or the cycle needs what the slice lacks: the world stopped, or
 * with `is_all_old` a young collection in this pause that left nothing young. */
void gc_cycle_advance(tn_gc *gc, gc_slice *slice, bool is_all_old);

/* What the cycle waits for. The world need not be stopped. */
typedef enum gc_need { GC_NEEDS_NOTHING, GC_NEEDS_TIME, GC_NEEDS_STOP, GC_NEEDS_ALL_OLD } gc_need;
gc_need gc_cycle_need(const tn_gc *gc);

/* Leaves the heap idle and swept, with no sparse blocks. Marking that is under way is thrown away.
 */
void gc_cycle_end_now(tn_gc *gc);

/* Moves on from the end of GC_FILING, where a whole slice stops so that the heap can be compacted.
 */
void gc_cycle_start_sweep(tn_gc *gc);

/* ---- The phases, each of which returns whether it has finished ---- */

void gc_mark_start(tn_gc *gc);
bool gc_mark(tn_gc *gc, gc_slice *slice);
bool gc_mark_has_roots_left(const tn_gc *gc);
void gc_mark_abandon(tn_gc *gc);

bool gc_clear(tn_gc *gc, gc_slice *slice);
bool gc_judge(tn_gc *gc, gc_slice *slice);
bool gc_resurrect(tn_gc *gc, gc_slice *slice);
bool gc_bury(tn_gc *gc, gc_slice *slice);
bool gc_release(tn_gc *gc, gc_slice *slice);
bool gc_file(tn_gc *gc, gc_slice *slice);

/* Clears the dead from part of an object's weak slots, ahead of GC_CLEARING. Needs only the heap's
 * lock. */
void gc_clear_early(tn_gc *gc, gc_range range);

#endif
