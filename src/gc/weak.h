/* What happens once a collection has traced from its strong roots, young or full alike: ephemerons,
 * weak slots and handles, finalizers, fibers with owners, and release hooks, in the order that
 * <tenure/gc/finalizers.h> gives.
 *
 * Tracing skips weak slots and ephemerons, and notes where they are. Two plain passes settle most
 * ephemerons. If they do not, each that is left waits in a table under its key, and the key's
 * header gets GC_AWAITED, so that reaching it wakes them: a chain then costs no more than its
 * length. With no memory for the table, a marking links them to their keys (key_links.h), and a
 * young collection keeps them.
 */
#ifndef TN_GC_WEAK_H
#define TN_GC_WEAK_H

#include "gc/fibers.h"
#include "gc/layout.h"
#include "pool/table.h"

typedef struct gc_weak gc_weak;

/* How a kind of collection traces. Each is given the gc_weak that is part of its own state. */
typedef struct gc_weak_calls {
    /* Returns where `object` now is, or NULL if it has not been reached. */
    gc_object *(*survivor)(gc_weak *weak, gc_object *object);
    /* Treats a slot as strong, and may put off scanning its target. `holder` may be NULL. */
    void (*reach)(gc_weak *weak, gc_object *holder, gc_slot slot);
    /* Scans all that was put off. */
    void (*drain)(gc_weak *weak);
    /* NULL in a young collection, which takes every dirty fiber for a root. */
    void (*scan_fiber)(gc_weak *weak, tn_fiber *fiber);
} gc_weak_calls;

struct gc_weak {
    tn_gc *gc;
    const gc_weak_calls *calls;
    bool queues_finalizers; /* or else their objects are kept for a marking to judge */

    tn_lock lock; /* for workers to note with */
    gc_range *ranges;
    size_t range_count, range_capacity;
    bool has_overflowed; /* a marking then finds the ranges again among all marked objects */

    tn_table waiting;
    tn_node *woken;
    gc_object *holder; /* of the slots being visited */
    bool has_progressed, is_registering, has_unregistered;
    bool is_resurrecting;
};

/* Notes a part of an object whose layout `has_weak`. If it returns false, a young collection must
 * treat those slots as strong. */
bool gc_weak_note(gc_weak *weak, gc_range range);

/* For an object that had GC_AWAITED and has been reached, by the address that it had. */
void gc_weak_wake(gc_weak *weak, gc_object *key);

/* Does all the rest, and frees what `weak` holds. */
void gc_weak_finish(gc_weak *weak);

#endif
