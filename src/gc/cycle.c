/* The order of a cycle's phases, and what changes between them. See cycle.h for the whole story. */
#include "gc/collect.h"

#include <stdlib.h>

static const struct {
    bool (*run)(tn_gc *gc, gc_slice *slice);
    gc_need need;
} phases[] = {
    [GC_IDLE] = {NULL, GC_NEEDS_NOTHING},
    [GC_MARKING] = {gc_mark, GC_NEEDS_TIME},
    [GC_CLEARING] = {gc_clear, GC_NEEDS_STOP},
    [GC_JUDGING] = {gc_judge, GC_NEEDS_STOP},
    [GC_RESURRECTING] = {gc_resurrect, GC_NEEDS_STOP},
    [GC_BURYING] = {gc_bury, GC_NEEDS_STOP},
    [GC_RELEASING] = {gc_release, GC_NEEDS_STOP},
    [GC_FILING] = {gc_file, GC_NEEDS_STOP},
    [GC_SWEEPING] = {gc_sweep, GC_NEEDS_TIME},
    [GC_RELOCATING] = {gc_relocate, GC_NEEDS_ALL_OLD},
    [GC_CHOOSING] = {gc_sparse_choose, GC_NEEDS_TIME},
};

/* What the barrier and the weak loads do changes only while the world is stopped. */
static void enter(tn_gc *gc, gc_phase phase)
{
    bool did_filter = gc_filters_weak_loads(gc);
    bool is_recording = phase != GC_IDLE && phase <= GC_RELOCATING && gc->sparse.batches.first;
    TN_POKE(gc->phase, phase);
    TN_POKE(gc->noted_label, phase == GC_MARKING ? GC_LABEL_OLD
                             : is_recording      ? GC_LABEL_SPARSE
                                                 : GC_LABEL_NEVER);
    TN_POKE(gc->quiet_mask, gc->noted_label == GC_LABEL_NEVER ? GC_OLD : 0);
    gc->cycle.step = 0;
    if (did_filter != gc_filters_weak_loads(gc))
        GC_EACH_MUTATOR (mutator, gc)
            mutator->fast.impl_filters = !did_filter;
}

void gc_cycle_start(tn_gc *gc, bool is_sliced, bool is_for_room)
{
    gc->cycle = (gc_cycle){.marker = {.gc = gc, .tags = gc->tags},
                           .is_sliced = is_sliced,
                           .is_for_room = is_for_room,
                           .grown_before = gc->grown_bytes,
                           .external_before = gc_external_bytes(gc)};
    enter(gc, GC_MARKING);
    gc_mark_start(gc);
}

void gc_cycle_start_sweep(tn_gc *gc)
{
    gc_cycle *cycle = &gc->cycle;
    size_t old_bytes = gc_old_bytes(gc);
    gc->stats.live_bytes = gc_marker_live_bytes(&cycle->marker);
    gc->stats.full_collections++;
    gc->stats.sliced_collections += cycle->is_sliced;
    gc->grown_bytes = tn_excess(gc->grown_bytes, cycle->grown_before);
    cycle->freed_bytes = tn_excess(old_bytes, gc_old_bytes(gc));
    cycle->has_ended = true;
    gc->stats.fallbacks[TN_FALLBACK_TABLES] +=
        gc->has_goal && cycle->is_sliced && cycle->marker.has_searched;
    gc_marker_destroy(&cycle->marker);
    gc_old_start_sweep(gc, cycle->is_sliced);
    enter(gc, GC_SWEEPING);
    if (!cycle->is_sliced)
        gc_old_free_empty(gc);

    size_t unswept_bytes = cycle->is_sliced ? tn_excess(TN_PEEK(gc->budget.total.bytes),
                                                        gc_old_bytes(gc) + gc_free_bytes(gc))
                                            : gc_old_free_bytes(gc);
    gc->policy = gc_policy_after_full(
        gc->policy, &(gc_full_report){.live_bytes = gc->stats.live_bytes,
                                      .room_bytes = gc_blocks_room(gc) + unswept_bytes,
                                      .external_bytes = gc_external_bytes(gc),
                                      .allocated_bytes = gc->stats.allocated_bytes,
                                      .grown_bytes = gc->grown_bytes,
                                      .new_bytes = cycle->grown_before,
                                      .work = cycle->marker.work_bytes,
                                      .is_for_room = cycle->is_for_room,
                                      .was_helped = cycle->has_helped});
    gc_review_burden(gc);
}

gc_need gc_cycle_need(const tn_gc *gc)
{
    const gc_marker *marker = &gc->cycle.marker;
    if (gc->phase != GC_MARKING)
        return phases[gc->phase].need;
    return gc_mark_has_roots_left(gc)     ? GC_NEEDS_STOP
           : gc_marker_has_work(marker)   ? GC_NEEDS_TIME
           : gc_marker_needs_stop(marker) ? GC_NEEDS_STOP
                                          : GC_NEEDS_ALL_OLD;
}

static bool can_run(const tn_gc *gc, const gc_slice *slice, bool is_all_old)
{
    gc_need need = phases[gc->phase].need;
    return need == GC_NEEDS_TIME || (need == GC_NEEDS_STOP && gc_slice_is_stopped(slice)) ||
           (need == GC_NEEDS_ALL_OLD && is_all_old);
}

void gc_cycle_advance(tn_gc *gc, gc_slice *slice, bool is_all_old)
{
    while (can_run(gc, slice, is_all_old) && phases[gc->phase].run(gc, slice)) {
        if (gc->phase == GC_MARKING && !is_all_old)
            return;
        if (gc->phase == GC_MARKING && gc->cycle.is_sliced && gc->verifies && !gc_verify_marks(gc))
            abort();
        if (gc->phase == GC_FILING) {
            if (gc->cycle.is_sliced)
                gc_cycle_start_sweep(gc);
            return;
        }
        if (gc->phase == GC_SWEEPING && !gc->sparse.batches.first)
            enter(gc, GC_CHOOSING);
        else
            enter(gc, gc->phase == GC_CHOOSING ? GC_IDLE : gc->phase + 1);
        if (gc->phase == GC_CHOOSING && is_all_old)
            return; /* it needs no pause */
    }
}

void gc_cycle_end_now(tn_gc *gc)
{
    gc_sparse_drop(gc);
    if (gc->phase == GC_MARKING) {
        gc_mark_abandon(gc);
    } else if (gc_allocates_marked(gc)) {
        gc_slice slice = gc_slice_whole();
        gc_cycle_advance(gc, &slice, false);
        gc->sparse.is_open = false;
    }
    gc_finish_sweeps(gc);
    enter(gc, GC_IDLE);
}
