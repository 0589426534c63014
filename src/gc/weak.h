/* What happens once a young collection has traced from its strong roots: ephemerons, weak slots and
 * handles, finalizers, fibers with owners, and release hooks, in the order that
 * <tenure/gc/finalizers.h> gives. Old objects count as alive; settle.c judges those.
 *
 * Copying skips weak slots and ephemerons, and notes where they are. Two plain passes settle most
 * ephemerons. If they do not, each that is left waits in a table under its key, and the key's
 * header gets GC_AWAITED, so that reaching it wakes them: a chain then costs no more than its
 * length. One for which the table has no room is kept.
 */
#ifndef TN_GC_WEAK_H
#define TN_GC_WEAK_H

#include "gc/copier.h"
#include "pool/table.h"

typedef struct gc_weak {
    tn_gc *gc;
    gc_copier *copier;
    bool queues_finalizers; /* or else their objects are kept for a marking to judge */

    tn_lock lock; /* for workers to note with */
    gc_range *ranges;
    size_t range_count, range_capacity;
    bool has_overflowed;

    tn_table waiting;
    tn_node *woken;
    gc_object *holder; /* of the slots being visited */
    bool has_progressed, is_registering, has_unregistered;
    bool is_resurrecting;
} gc_weak;

/* Notes a part of an object whose layout `has_weak`. If it returns false, those slots are strong in
 * this collection. */
bool gc_weak_note(gc_weak *weak, gc_range range);

/* For an object that had GC_AWAITED and has been reached, by the address that it had. */
void gc_weak_wake(gc_weak *weak, const gc_object *key);

/* Does all the rest, and frees what `weak` holds. */
void gc_weak_finish(gc_weak *weak);

#endif
