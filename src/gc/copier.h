/* Copying young objects, by one thread or by a team.
 *
 * Copying is depth first, which keeps a structure's nodes together. The copies still to be scanned
 * are chained through the bodies that they left behind, so that takes no memory. An object that
 * cannot move, or for which there is no room, is kept where it is and goes on a work list instead.
 *
 * A copier starts alone, and follows each root to its end. Once it has copied enough to show that
 * the collection is large, it only chains what the remaining roots refer to, and then shares the
 * chain with the workers. In a team, a copier claims an object's header before it touches the
 * object.
 */
#ifndef TN_GC_COPIER_H
#define TN_GC_COPIER_H

#include "gc/dispatch.h"
#include "gc/layout.h"
#include "gc/remember.h"
#include "gc/team.h"
#include "gc/young.h"

typedef struct gc_promotion {
    gc_context room;
    char *start;
    size_t closed_bytes; /* promoted into its earlier contexts */
} gc_promotion;

typedef struct gc_copier {
    gc_context young;         /* where the copies go */
    gc_promotion old[2];      /* the second for the busy types */
    uint64_t busy_types;      /* policy.h */
    gc_object *abandoned;     /* the original of the last copy that is not yet scanned */
    uint64_t promote_mask;    /* an object with any of these header bits is promoted */
    size_t survived_bytes[2]; /* by generation */
    gc_object *holder;        /* the object being scanned if it is old, or NULL */
    gc_label noted_label;     /* the heap's */
    gc_tags tags;
    const gc_type *types;
    tn_gc *gc;
    gc_young_space *survivors;
    struct gc_weak *weak;
    gc_dispatch *dispatch;
    gc_remembered remembered; /* for the next collection */
    gc_worklist kept;
    gc_team *team;        /* NULL while it is alone */
    size_t alone_bytes;   /* it follows roots to their ends until it has copied this much */
    size_t aged_bytes;    /* kept in place, and still young */
    size_t no_room_bytes; /* a request at least this large has failed */
    bool has_grey;
    bool marks_promoted;
} gc_copier;

/* Keeps a young object in place. No object has been copied yet. */
void gc_copier_pin(gc_copier *copier, gc_object *object);

/* Each brings slots up to date, and remembers those of an old holder that stay young. All but the
 * first shade the old objects that they meet, if a marking is under way. */
void gc_copier_reach(gc_copier *copier, gc_object *holder, gc_slot slot);
void gc_copier_reach_root(void *copier, gc_slot slot);
void gc_copier_scan(gc_copier *copier, gc_range range);

/* For a slot in an old object that is not known. */
void gc_copier_reach_remembered(gc_copier *copier, gc_slot slot);

/* Scans all that has been copied or kept, and all that it leads to. */
void gc_copier_drain(gc_copier *copier);

/* Gives back what is left of its contexts. */
void gc_copier_close(gc_copier *copier);

/* Returns where `object` now is, or NULL if it is young and has not been reached. */
gc_object *gc_copier_survivor(gc_object *object);

#endif
