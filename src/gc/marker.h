/* Tracing the old space, by one thread or by a team.
 *
 * Alone, a marker sets an object's first mark bit when it finds it, without touching it, and the
 * rest when it scans it. In a team, finding sets nothing, and whoever sets the second bit scans.
 * Either way an object with only its first bit is grey, and one that a work list had no room for is
 * found again from its block's bitmaps. Objects wait in a short queue between the list and their
 * scan, while their memory is fetched. Large objects are scanned a slice at a time.
 */
#ifndef TN_GC_MARKER_H
#define TN_GC_MARKER_H

#include "gc/team.h"
#include "gc/weak.h"

typedef struct gc_marker {
    gc_worklist work;
    tn_gc *gc;
    gc_tags tags;
    const gc_type *types;
    gc_weak *weak;
    gc_team *team; /* NULL while it is alone */
    size_t live_bytes;
    bool has_grey;
} gc_marker;

void gc_marker_shade(gc_marker *marker, gc_object *object);

/* Scans all that has been shaded, and all that it leads to. It may call on the workers. */
void gc_marker_drain(gc_marker *marker, bool may_share);

#endif
