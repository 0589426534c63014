/* The marking phase: the roots, and then what they lead to (marker.h). Stacks and registered roots
 * are read again by each young collection. Old anchors and clean fibers are read once, in slices.
 */
#include "gc/collect.h"
#include "gc/waiters.h"

#include <string.h>

enum { SHADING_ANCHORS, SCANNING_FIBERS, TRACING };

static void shade_object(void *marker, gc_object *object)
{
    gc_marker_shade(marker, object);
}

static void shade_slot(void *context, gc_slot slot)
{
    gc_marker *marker = context;
    gc_marker_shade(marker, gc_slot_target(marker->tags, slot));
}

static void shade_anchor(tn_gc *gc, gc_anchor *anchor)
{
    gc_marker_shade(&gc->cycle.marker, gc_anchor_object(anchor));
}

static void resolve_fiber(tn_gc *gc, tn_fiber *fiber)
{
    gc_resolve_fiber(&gc->cycle.marker, fiber);
}

void gc_mark_start(tn_gc *gc)
{
    gc_marker *marker = &gc->cycle.marker;
    gc_threads_visit(gc, false, shade_object, marker);
    gc_roots_visit(&gc->roots, shade_slot, marker);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty)
        resolve_fiber(gc, fiber);
}

bool gc_mark_has_roots_left(const tn_gc *gc)
{
    return gc->cycle.step < TRACING;
}

bool gc_mark(tn_gc *gc, gc_slice *slice)
{
    gc_cycle *cycle = &gc->cycle;
    const unsigned kinds = 1 << GC_ANCHOR_STRONG | 1 << GC_ANCHOR_PIN | 1 << GC_ANCHOR_QUEUED;
    if (gc_slice_is_stopped(slice)) {
        cycle->step +=
            cycle->step == SHADING_ANCHORS && gc_anchors_pass(gc, kinds, shade_anchor, slice);
        cycle->step += cycle->step == SCANNING_FIBERS && gc_fibers_pass(gc, resolve_fiber, slice);
    }
    return gc_marker_trace(&cycle->marker, slice) && !gc_mark_has_roots_left(gc);
}

static void wipe(void *gc, gc_block *block)
{
    memset(block->marks, 0, block->is_large ? sizeof *block->marks : sizeof block->marks);
    block->has_grey = false;
    gc_waiters_free(gc, block);
}

void gc_mark_abandon(tn_gc *gc)
{
    gc_visit_blocks(gc, wipe, gc);
    const tn_list *lists[] = {&gc->fibers.dirty, &gc->fibers.clean};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_FIBER (fiber, lists[i])
            fiber->waiting_at = NULL;
    gc->anchors.pass = (gc_pass){0};
    gc->fibers.pass = (gc_pass){0};
    gc_marker_destroy(&gc->cycle.marker);
}
