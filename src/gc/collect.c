#include "gc/collect.h"

#include "gc/context.h"
#include "os/clock.h"

#include <stdlib.h>

static size_t old_bytes(const tn_gc *gc)
{
    return gc->stats.live_bytes + gc->grown_bytes;
}

/* What is free in the blocks that new old objects go to, swept or not. */
static size_t old_free_bytes(const tn_gc *gc)
{
    const gc_old_space *space = gc->never_moves ? &gc->fixed : &gc->old;
    size_t unswept_guess = tn_excess(space->block_count * GC_BLOCK_CAPACITY, old_bytes(gc));
    return tn_max(space->hole_bytes, space->unswept.first ? unswept_guess : 0);
}

static gc_young_mode mode_for(tn_gc *gc, gc_collection kind)
{
    if (kind != GC_COLLECT_DUE)
        return kind == GC_COLLECT_YOUNG ? GC_YOUNG_AGE : GC_YOUNG_PROMOTE;
    gc_young_mode mode = gc_policy_young_mode(&gc->policy, old_free_bytes(gc));
    /* Relabelling would promote short-lived large objects and owners of external memory unseen, and
     * stress wants all to move. */
    bool must_trace = gc->large.young.first || gc_external_is_due(gc) || gc->stress ||
                      gc_remembered_is_incomplete(gc);
    return mode == GC_YOUNG_RELABEL && must_trace ? GC_YOUNG_PROMOTE : mode;
}

static void collect_young(tn_gc *gc, gc_collection kind, uint64_t start_ns)
{
    gc_young_report report = {.mode = mode_for(gc, kind),
                              .allocated_bytes = gc->young.taken_bytes + gc->large.allocated_bytes,
                              .aged_bytes = gc->aged_bytes,
                              .run_ns = tn_excess(start_ns, gc->resumed_ns)};
    if (report.mode == GC_YOUNG_RELABEL)
        gc_promote_blindly(gc, &report);
    else
        gc_scavenge(gc, &report, kind >= GC_COLLECT_FULL);
    gc_anchors_promote(gc);
    size_t promoted_bytes = report.survived_bytes + report.aged_survived_bytes - gc->aged_bytes;
    gc->grown_bytes += promoted_bytes;
    gc->stats.promoted_bytes += promoted_bytes;
    gc->stats.allocated_bytes += report.allocated_bytes;

    report.pause_ns = tn_os_now_ns() - start_ns;
    report.old_bytes = old_bytes(gc);
    report.room_bytes = gc_blocks_room(gc);
    report.external_bytes = gc_external_bytes(gc);
    gc->policy = gc_policy_after_young(gc->policy, &report);
}

/* Returns whether it compacted. */
static bool collect_old(tn_gc *gc, bool must_compact, bool is_for_room)
{
    gc_finish_sweeps(gc);
    gc_full_report report = {.live_bytes = gc_mark(gc),
                             .allocated_bytes = gc->stats.allocated_bytes,
                             .external_bytes = gc_external_bytes(gc),
                             .is_for_room = is_for_room};
    gc->stats.live_bytes = report.live_bytes;
    gc->grown_bytes = 0;
    gc_large_sweep_old(gc);
    bool compacts = !gc->never_moves &&
                    (must_compact ||
                     gc_policy_wants_compaction(report.live_bytes, gc_old_marked_bytes(&gc->old)));
    if (compacts)
        gc_compact(gc);
    gc_old_start_sweep(gc, &gc->old);
    gc_old_start_sweep(gc, &gc->fixed);
    if (gc->poisons)
        gc_finish_sweeps(gc);
    gc->has_resident_holes = true;
    gc->stats.full_collections++;
    gc->stats.compactions += compacts;
    report.room_bytes = gc_blocks_room(gc) + old_free_bytes(gc);
    gc->policy = gc_policy_after_full(gc->policy, &report);
    return compacts;
}

/* Keeps the free blocks that the budgets say will be needed before the next marking. */
static void release_surplus(tn_gc *gc)
{
    const size_t *budgets = gc->policy.budget_bytes;
    size_t growth = tn_excess(budgets[2], gc->grown_bytes + old_free_bytes(gc));
    gc_blocks_release(gc, budgets[0] + budgets[0] / 8 + budgets[1] + growth + GC_BLOCK_BYTES +
                              gc->segment_bytes);
}

static void count_pause(tn_gc *gc, tn_pause_kind kind, uint64_t ns)
{
    size_t bucket = 0;
    while (bucket < TN_PAUSE_BUCKET_COUNT - 1 && ns > TN_PAUSE_BOUND_NS(bucket))
        bucket++;
    gc->stats.pauses[kind][bucket]++;
    gc->stats.pause_total_ns += ns;
    gc->stats.pause_max_ns = tn_max(gc->stats.pause_max_ns, ns);
}

static void verify_or_stop(tn_gc *gc)
{
    if (gc->verifies && !gc_verify(gc))
        abort();
}

static void tell(tn_gc *gc, tn_gc_event_kind kind, int generation)
{
    if (gc->listener)
        gc->listener(gc, &(tn_gc_event){kind, generation, TN_PEEK(gc->budget.total.bytes)},
                     gc->listener_context);
}

void gc_report_growth(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    size_t peak = TN_PEEK(gc->budget.total.peak_bytes);
    if (peak <= TN_PEEK(gc->reported_peak_bytes))
        return;
    TN_POKE(gc->reported_peak_bytes, peak);
    tn_gc_forbid(&mutator->fast, "the collector's listener");
    tell(gc, TN_GC_GREW, 0);
    tn_gc_permit(&mutator->fast);
}

static void lock_and_close(tn_gc *gc)
{
    gc_lock(gc);
    gc_close_contexts(gc);
}

static gc_collection choose(tn_gc *gc, gc_collection kind)
{
    lock_and_close(gc);
    bool is_full =
        gc->never_moves ||
        (kind == GC_COLLECT_DUE &&
         (gc_old_is_due(gc) || gc_policy_wants_full(&gc->policy, gc->stats.allocated_bytes)));
    gc_unlock(gc);
    return is_full && kind < GC_COLLECT_FULL ? GC_COLLECT_FULL : kind;
}

gc_collection gc_collect(tn_gc *gc, gc_collection kind, bool is_for_room)
{
    kind = choose(gc, kind);
    int generation = kind >= GC_COLLECT_FULL ? 2 : 1;
    tell(gc, TN_GC_STARTING, generation);
    gc_lock(gc);
    TN_POKE(gc->collector, &gc_this_thread);
    verify_or_stop(gc);

    uint64_t start_ns = gc->verifies ? tn_os_now_ns() : tn_max(gc->stopping_ns, gc->resumed_ns);
    if (!gc->never_moves)
        collect_young(gc, kind, start_ns);
    if (kind < GC_COLLECT_FULL)
        gc->stats.young_collections++;
    else if (collect_old(gc, kind == GC_COLLECT_COMPACT, is_for_room))
        kind = GC_COLLECT_COMPACT;
    release_surplus(gc);
    TN_POKE(gc->external_due_bytes,
            gc_policy_external_due(&gc->policy, gc_external_bytes(gc), gc->never_moves));

    gc->resumed_ns = tn_os_now_ns();
    count_pause(gc, kind < GC_COLLECT_FULL ? TN_PAUSE_YOUNG : TN_PAUSE_FULL,
                gc->resumed_ns - start_ns);
    verify_or_stop(gc);
    TN_POKE(gc->collector, NULL);
    gc_unlock(gc);
    tell(gc, TN_GC_ENDED, generation);
    return kind;
}
