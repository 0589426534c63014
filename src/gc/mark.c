/* Marking the old space: the roots, then what they lead to (marker.h), then the weak rest (weak.h).
 */
#include "gc/collect.h"
#include "gc/marker.h"

typedef struct marking {
    gc_weak weak;
    gc_marker marker;
} marking;

static gc_marker *marker_of(gc_weak *weak)
{
    return &TN_CONTAINER_OF(weak, marking, weak)->marker;
}

static void shade_object(void *marker, gc_object *object)
{
    gc_marker_shade(marker, object);
}

static void shade_slot(void *context, gc_slot slot)
{
    gc_marker *marker = context;
    gc_marker_shade(marker, gc_slot_target(marker->tags, slot));
}

static gc_object *survivor(gc_weak *weak, gc_object *object)
{
    (void)weak;
    return gc_is_marked(object) ? object : NULL;
}

static void reach(gc_weak *weak, gc_object *holder, gc_slot slot)
{
    (void)holder;
    shade_slot(marker_of(weak), slot);
}

/* Only a marker that is alone wakes what waits. */
static void drain(gc_weak *weak)
{
    gc_marker_drain(marker_of(weak), !weak->is_registering);
}

static void scan_fiber(gc_weak *weak, tn_fiber *fiber)
{
    fiber->is_scanned = true;
    gc_fiber_visit(fiber, false, shade_object, marker_of(weak));
}

static void scan_ownerless(gc_weak *weak, const tn_list *fibers)
{
    GC_EACH_FIBER (fiber, fibers)
        if (!fiber->owner)
            scan_fiber(weak, fiber);
}

size_t gc_mark(tn_gc *gc)
{
    static const gc_weak_calls calls = {survivor, reach, drain, scan_fiber};
    marking all = {.weak = {.gc = gc, .calls = &calls, .queues_finalizers = true},
                   .marker = {.work = gc->worklist,
                              .gc = gc,
                              .tags = gc->tags,
                              .types = gc_types_by_id(&gc->types),
                              .weak = &all.weak}};
    gc_marker *marker = &all.marker;
    gc_threads_visit(gc, false, shade_object, marker);
    scan_ownerless(&all.weak, &gc->fibers.dirty);
    scan_ownerless(&all.weak, &gc->fibers.clean);
    gc_roots_visit(&gc->roots, shade_slot, marker);
    gc_anchors_visit(gc, GC_ANCHOR_STRONG, true, shade_slot, marker);
    gc_anchors_visit(gc, GC_ANCHOR_PIN, true, shade_slot, marker);
    gc_anchors_visit(gc, GC_ANCHOR_QUEUED, true, shade_slot, marker);
    gc_weak_finish(&all.weak);
    gc->worklist = marker->work;
    gc_worklist_reset(&gc->worklist, &gc->account);
    return marker->live_bytes;
}
