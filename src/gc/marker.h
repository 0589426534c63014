/* Tracing the old space: by one thread, beside the program or not, or by a team while it is
 * stopped.
 *
 * An object that is found goes on the work list, perhaps more than once, and whoever then sets its
 * second mark bit scans it. One with only its first bit is grey: it was shaded from outside, or a
 * work list had no room for it, and it can be found again from its block's bitmaps. Objects wait in
 * a short queue between the list and their scan, while their memory is fetched. Large objects are
 * scanned a part at a time.
 *
 * It leaves to the next young collection whatever is young, and the slots of an unwatched object.
 */
#ifndef TN_GC_MARKER_H
#define TN_GC_MARKER_H

#include "gc/fibers.h"
#include "gc/layout.h"
#include "gc/pile.h"
#include "gc/slice.h"

typedef struct gc_marker {
    gc_worklist work;
    tn_gc *gc;
    gc_tags tags;
    gc_object *holder;              /* of the slots being visited */
    size_t work_bytes;              /* that it has been through */
    size_t unscanned_bytes;         /* marked, less that; modulo 2^64 */
    struct gc_team *team;           /* NULL while it is alone */
    atomic_int *wanted;             /* the slice's; NULL while the world is stopped */
    const volatile uint32_t *hurry; /* NULL unless the marking can be thrown away */
    bool has_given_way;             /* so it must be */
    bool has_linked;                /* some key, in this search */
    bool is_resurrecting;           /* every slot is strong */
    bool is_linking;                /* ephemerons wait in their keys (key_links.h) */
    bool has_grey;                  /* that no list holds */
    bool has_searched;              /* the heap, for what no list held */
    bool has_overflowed;            /* weak slots or waiters that no list holds */

    gc_pile unshaded;   /* objects that a young collection met */
    gc_pile spilled;    /* from the work list */
    gc_pile deferred;   /* objects whose callbacks need the world stopped */
    gc_pile unresolved; /* ranges with weak slots or keys */
    gc_pile resolved;   /* the same, once each ephemeron is shaded or waiting */
    gc_pile waiters;    /* waiters.h */
    struct gc_waiter *woken, *woken_fibers;
} gc_marker;

static inline size_t gc_marker_live_bytes(const gc_marker *marker)
{
    return marker->work_bytes + marker->unscanned_bytes;
}

static inline bool gc_marker_has_work(const gc_marker *marker)
{
    return marker->work.count || marker->unshaded.top || marker->spilled.top ||
           marker->unresolved.top || marker->woken;
}

static inline bool gc_marker_needs_stop(const gc_marker *marker)
{
    return marker->deferred.top || marker->woken_fibers || marker->has_grey;
}

/* Once this is true, the marker drops work. */
static inline bool gc_marker_gives_way(gc_marker *marker)
{
    marker->has_given_way |= gc_is_raised(marker->hurry);
    return marker->has_given_way;
}

/* `object` may be young, or NULL. */
void gc_marker_shade(gc_marker *marker, gc_object *object);

/* Notes a part of a marked object whose layout `has_weak`. */
void gc_marker_note_weak(gc_marker *marker, gc_range range);

/* Scans what has been shaded, and what that leads to. A whole slice may call on the workers.
 * Returns whether nothing is left. */
bool gc_marker_trace(gc_marker *marker, gc_slice *slice);

/* Frees its lists. */
void gc_marker_destroy(gc_marker *marker);

/* ---- For trace.c ---- */

/* Goes on until the work list is empty, `work_bytes` reaches `enough_bytes`, the work lock is
 * wanted or the marker gives way. */
void gc_marker_drain(gc_marker *marker, size_t enough_bytes);

/* The same to the end, with the workers. Returns false, having done nothing, if there are none. */
bool gc_marker_lead(gc_marker *marker);

/* Scans a marked object that no list holds. */
void gc_marker_scan_deferred(gc_marker *marker, gc_object *object);
void gc_marker_find_lost_greys(gc_marker *marker);

#endif
