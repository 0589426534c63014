/* The phases between marking and sweeping, which deal with what refers to the dead from outside, or
 * weakly. The world is stopped for each slice, and no object becomes marked except by resurrection.
 */
#include "gc/collect.h"
#include "gc/waiters.h"

#include <limits.h>

#define RELEASE_HOOK_WORK (4 * GC_ITEM_WORK)

typedef struct clearing {
    tn_gc *gc;
    gc_object *holder; /* NULL unless the slots that stay are to be recorded for relocation */
} clearing;

static void clear(void *context, gc_slot slot)
{
    if (gc_slot_target(((const clearing *)context)->gc->tags, slot))
        gc_slot_redirect(slot, NULL);
}

static void clear_if_dead(void *context, gc_slot slot)
{
    const clearing *c = context;
    const gc_object *target = gc_slot_target(c->gc->tags, slot);
    if (gc_is_unmarked(target))
        gc_slot_redirect(slot, NULL);
    else if (c->holder && gc_label_of(target) == GC_LABEL_SPARSE)
        gc_sparse_record(c->gc, c->holder, slot, target);
}

static void clear_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    if (gc_is_unmarked(
            gc_slot_target(((const clearing *)context)->gc->tags, gc_key_of(record, words))))
        gc_record_visit(record, words, GC_ALL_SLOTS, clear, context);
}

static void clear_range(clearing c, gc_range range)
{
    const gc_layout *layout = gc_layout_of(c.gc, range.object);
    gc_layout_visit_ephemerons(layout, range, clear_ephemeron, &c);
    gc_layout_visit(layout, range, GC_ALL_SLOTS & ~GC_STRONG, clear_if_dead, &c);
}

void gc_clear_early(tn_gc *gc, gc_range range)
{
    clear_range((clearing){gc, NULL}, range);
}

static void clear_object(void *gc, gc_object *object)
{
    clear_range((clearing){gc, object}, gc_whole(object));
}

bool gc_clear(tn_gc *gc, gc_slice *slice)
{
    gc_marker *marker = &gc->cycle.marker;
    for (gc_range range; gc_pile_pop(&marker->resolved, &gc->account, &range, sizeof range);) {
        clear_range((clearing){gc, range.object}, range);
        if (!gc_slice_spend(slice, gc_range_work(range)))
            return false;
    }
    if (marker->has_overflowed)
        gc_visit_weak_holders(gc, clear_object, gc);
    return true;
}

static void judge(tn_gc *gc, gc_anchor *anchor)
{
    if (!gc_is_unmarked(gc_anchor_object(anchor)))
        return;
    if (anchor->kind == GC_ANCHOR_WEAK)
        anchor->handle.impl_object = NULL;
    else
        gc_anchor_move(gc, anchor, GC_ANCHOR_DOOMED, GC_ANCHOR_OLD);
}

bool gc_judge(tn_gc *gc, gc_slice *slice)
{
    return gc_anchors_pass(gc, 1 << GC_ANCHOR_WEAK | 1 << GC_ANCHOR_FINALIZER, judge, slice);
}

static void shade(tn_gc *gc, gc_anchor *anchor)
{
    gc_marker_shade(&gc->cycle.marker, gc_anchor_object(anchor));
}

bool gc_resurrect(tn_gc *gc, gc_slice *slice)
{
    gc_cycle *cycle = &gc->cycle;
    cycle->marker.is_resurrecting = true;
    cycle->marker.hurry = NULL; /* weak slots have been cleared */
    if (!gc->anchors.lists[GC_ANCHOR_DOOMED][GC_ANCHOR_OLD].first)
        return true;
    cycle->step += !cycle->step && gc_anchors_pass(gc, 1 << GC_ANCHOR_DOOMED, shade, slice);
    return cycle->step && gc_marker_trace(&cycle->marker, slice);
}

static void bury(tn_gc *gc, tn_fiber *fiber)
{
    (void)gc;
    if (gc_is_unmarked(fiber->owner))
        gc_fiber_destroy(fiber);
}

/* A dirty one could turn clean behind the pass. */
bool gc_bury(tn_gc *gc, gc_slice *slice)
{
    if (!gc->cycle.step++)
        GC_EACH_FIBER (fiber, &gc->fibers.dirty)
            bury(gc, fiber);
    return gc_fibers_pass(gc, bury, slice);
}

/* It goes down the old objects, so whichever takes a dead one's place has been seen or is new. */
bool gc_release(tn_gc *gc, gc_slice *slice)
{
    gc_cycle *cycle = &gc->cycle;
    gc_releases *releases = &gc->releases;
    if (gc->never_moves)
        releases->old_count = releases->objects.count;
    if (!cycle->step++)
        cycle->cursor = releases->old_count;
    while (cycle->cursor) {
        bool is_dead = gc_is_unmarked((gc_object *)releases->objects.entries[--cycle->cursor]);
        if (is_dead)
            gc_releases_remove(gc, cycle->cursor);
        if (!gc_slice_spend(slice, is_dead ? RELEASE_HOOK_WORK : GC_ITEM_WORK))
            return false;
    }
    while (gc_pile_shed(&cycle->marker.waiters, &gc->account))
        if (!gc_slice_spend(slice, GC_ITEM_WORK))
            return false;
    return true;
}

static void file(tn_gc *gc, gc_anchor *anchor)
{
    gc_anchor_kind due = gc->is_ending ? GC_ANCHOR_FINALIZER : GC_ANCHOR_QUEUED;
    gc_anchor_file(gc, anchor, anchor->kind == GC_ANCHOR_DOOMED ? due : anchor->kind);
}

bool gc_file(tn_gc *gc, gc_slice *slice)
{
    gc_cycle *cycle = &gc->cycle;
    bool relocates = gc->sparse.batches.first != NULL;
    if (!cycle->step) {
        if (!gc_anchors_pass(gc, relocates ? UINT_MAX : 1 << GC_ANCHOR_DOOMED, file, slice))
            return false;
        cycle->step++;
        cycle->cursor = gc->releases.old_count;
    }
    while (relocates && cycle->cursor) {
        gc_sparse_record_release(gc, --cycle->cursor);
        if (!gc_slice_spend(slice, GC_ITEM_WORK))
            return false;
    }
    return true;
}
