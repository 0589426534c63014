#include "gc/collect.h"

#include "gc/context.h"
#include "os/clock.h"

#include <stdlib.h>

/* What a pause is to do besides its young collection. */
typedef struct agenda {
    gc_collection kind;
    const char *cause; /* of a fallback, or NULL */
    bool starts_cycle;
    bool needs_all_old;             /* so that the cycle under way can go on */
    const volatile uint32_t *hurry; /* NULL if it may not give way */
} agenda;

/* Relabelling would promote short-lived large objects and owners of external memory unseen, and
 * stress wants all to move. */
static bool must_trace(tn_gc *gc)
{
    return gc->large.young.first || gc_external_is_due(gc) || gc->stress ||
           gc_remembered_is_incomplete(gc) || gc_allocates_marked(gc) ||
           gc->noted_label != GC_LABEL_NEVER;
}

static gc_young_mode mode_for(tn_gc *gc, agenda plan)
{
    if (plan.kind == GC_COLLECT_YOUNG)
        return GC_YOUNG_AGE;
    if (plan.kind >= GC_COLLECT_FULL || plan.starts_cycle || plan.needs_all_old)
        return GC_YOUNG_PROMOTE;
    gc_young_mode mode = gc_policy_young_mode(&gc->policy, gc->old.hole_bytes);
    if (mode != GC_YOUNG_RELABEL)
        return mode;
    if (must_trace(gc))
        return GC_YOUNG_PROMOTE;
    gc_old_sweep_ahead(gc, gc->young.taken_bytes);
    return gc_policy_young_mode(&gc->policy, gc->old.hole_bytes);
}

/* Returns how much of generation 0's budget was left. */
static size_t collect_young(tn_gc *gc, agenda plan, uint64_t start_ns)
{
    gc_young_report report = {.mode = mode_for(gc, plan),
                              .allocated_bytes = gc->young.taken_bytes + gc->large.allocated_bytes,
                              .burden_bytes = gc->young.taken_bytes + TN_PEEK(gc->burden_bytes),
                              .aged_bytes = gc->aged_bytes,
                              .run_ns = tn_excess(start_ns, gc->resumed_ns)};
    uint64_t stopped_ns = tn_os_now_ns();
    size_t unallocated_bytes = tn_excess(gc->policy.budget_bytes[0], report.allocated_bytes);
    if (report.mode == GC_YOUNG_RELABEL)
        gc_promote_blindly(gc, &report);
    else
        gc_scavenge(gc, &report,
                    plan.kind >= GC_COLLECT_FULL ? GC_THEN_FINISH
                    : plan.starts_cycle          ? GC_THEN_START
                                                 : GC_THEN_RESUME);
    gc_anchors_promote(gc);
    report.promoted_bytes = report.survived_bytes + report.aged_survived_bytes - gc->aged_bytes;
    gc->grown_bytes += report.promoted_bytes;
    gc->stats.promoted_bytes += report.promoted_bytes;
    gc->stats.allocated_bytes += report.allocated_bytes;

    report.pause_ns = tn_os_now_ns() - start_ns;
    report.work_ns = report.pause_ns - (stopped_ns - start_ns);
    report.old_bytes = gc_old_bytes(gc);
    report.room_bytes = gc_blocks_room(gc);
    report.external_bytes = gc_external_bytes(gc);
    report.is_relocating = gc->phase == GC_RELOCATING;
    gc->policy = gc_policy_after_young(gc->policy, &report);
    return unallocated_bytes;
}

/* Returns the most thorough kind that it completed. */
static gc_collection collect_old(tn_gc *gc, agenda plan, bool is_for_room)
{
    gc_slice slice = gc_slice_whole();
    if (gc->never_moves)
        gc_anchors_promote(gc);
    gc_cycle_start(gc, false, is_for_room);
    gc->cycle.marker.hurry = plan.hurry;
    gc_cycle_advance(gc, &slice, true);
    if (gc->cycle.marker.has_given_way) {
        gc_cycle_end_now(gc);
        return GC_COLLECT_YOUNG;
    }
    gc_large_free_unmarked(gc);
    size_t live_bytes = gc_marker_live_bytes(&gc->cycle.marker);
    bool compacts =
        !gc->never_moves && (plan.kind == GC_COLLECT_COMPACT ||
                             gc_policy_wants_compaction(live_bytes, gc_old_marked_bytes(&gc->old)));
    compacts = compacts && gc_compact(gc, live_bytes, plan.hurry);
    gc->stats.compactions += compacts;
    gc_supply_release(gc, SIZE_MAX);
    gc_cycle_start_sweep(gc);
    if (gc->poisons)
        gc_finish_sweeps(gc);
    return compacts ? GC_COLLECT_COMPACT : gc->never_moves ? plan.kind : GC_COLLECT_FULL;
}

/* In what is left of a young collection's pause, and at least for a little. */
static void continue_cycle(tn_gc *gc, agenda plan, uint64_t start_ns)
{
    if (plan.starts_cycle)
        gc_cycle_start(gc, true, true);
    if (!plan.needs_all_old && gc_cycle_need(gc) != GC_NEEDS_STOP)
        return;
    uint64_t slice_ns = gc_policy_slice_ns(gc->goal_ns);
    gc_slice slice = {.deadline_ns =
                          tn_max(start_ns + slice_ns * 3 / 2, tn_os_now_ns() + slice_ns / 4),
                      .quota = gc->stresses_slices  ? GC_STEP_WORK
                               : plan.needs_all_old ? SIZE_MAX
                                                    : GC_SLICE_LEAST_WORK};
    gc_cycle_advance(gc, &slice, plan.needs_all_old);
    gc_pace_credit(gc, &slice);
}

void gc_count_pause(tn_gc *gc, const gc_pause *pause)
{
    uint64_t ns = pause->length_ns;
    size_t bucket = 0;
    while (bucket < TN_PAUSE_BUCKET_COUNT - 1 && ns > TN_PAUSE_BOUND_NS(bucket))
        bucket++;
    gc->stats.pauses[pause->kind][bucket]++;
    gc->cycle_slices_ns += pause->kind == TN_PAUSE_SLICE && gc->has_told_of_cycle ? ns : 0;
    gc->stats.pause_total_ns += ns;
    gc->stats.pause_max_ns = tn_max(gc->stats.pause_max_ns, ns);
}

void gc_tell_of_pause(tn_gc *gc, const gc_pause *pause)
{
    const gc_observer *observer = TN_PEEK(gc_the_observer);
    if (observer)
        observer->paused(gc, pause);
}

/* Comes before another cycle can start in the same pause. */
static void note_cycles_end(tn_gc *gc, gc_pause *pause)
{
    if (gc->cycle.is_sliced && gc->cycle.has_ended) {
        pause->ends_cycle = true;
        pause->cycle_freed_bytes = gc->cycle.freed_bytes;
        pause->cycle_slices_ns = gc->cycle_slices_ns;
    }
    gc->cycle.has_ended = false;
}

/* For one in which the world was stopped. */
static void finish_record(tn_gc *gc, gc_pause *pause, uint64_t end_ns)
{
    pause->length_ns = end_ns - pause->start_ns;
    gc_count_pause(gc, pause);
    gc_generation_bytes(gc, pause->generation_bytes);
    pause->is_stopped = true;
    note_cycles_end(gc, pause);
    if (!gc_allocates_marked(gc))
        gc->cycle_slices_ns = 0;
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

void gc_begin_pause(tn_gc *gc)
{
    gc_lock_all(gc);
    gc_close_contexts(gc);
    TN_POKE(gc->collector, &gc_this_thread);
}

void gc_end_pause(tn_gc *gc)
{
    bool was_marking = gc->has_told_of_cycle;
    gc->has_told_of_cycle = gc_allocates_marked(gc);
    TN_POKE(gc->collector, NULL);
    gc_unlock_all(gc);
    if (was_marking != gc->has_told_of_cycle)
        tell(gc, was_marking ? TN_GC_CYCLE_ENDED : TN_GC_CYCLE_STARTED, 2);
}

bool gc_cycle_is_due(const tn_gc *gc, bool has_time)
{
    return gc->grown_bytes >= gc_policy_trigger(&gc->policy) / (has_time ? 2 : 1) ||
           (gc->stresses_slices && !has_time) ||
           (gc->phase == GC_IDLE && gc->sparse.batches.first) ||
           gc_policy_wants_full(&gc->policy, gc->stats.allocated_bytes);
}

static agenda fall_back(tn_gc *gc, gc_collection kind, tn_fallback cause)
{
    static const char names[][8] = {[TN_FALLBACK_LIMIT] = "limit",
                                    [TN_FALLBACK_OUTRUN] = "outrun",
                                    [TN_FALLBACK_TABLES] = "tables"};
    gc->stats.fallbacks[cause] += gc->has_goal;
    return (agenda){.kind = kind, .cause = names[cause]};
}

static agenda draw_up(tn_gc *gc, gc_collection kind, bool is_for_room)
{
    if (gc->never_moves)
        return (agenda){.kind = kind < GC_COLLECT_FULL ? GC_COLLECT_FULL : kind};
    if (kind >= GC_COLLECT_FULL)
        return is_for_room ? fall_back(gc, kind, TN_FALLBACK_LIMIT) : (agenda){.kind = kind};
    if (gc_remembered_is_incomplete(gc) && gc->phase == GC_MARKING)
        return fall_back(gc, GC_COLLECT_FULL, TN_FALLBACK_TABLES);
    /* Or a program that asks before generation 0 ever fills would never collect generation 2. */
    if (kind == GC_COLLECT_YOUNG && gc_policy_is_overdue(&gc->policy, gc->grown_bytes))
        kind = GC_COLLECT_DUE;
    if (kind == GC_COLLECT_YOUNG)
        return (agenda){.kind = kind};
    bool is_due = kind == GC_COLLECT_EARLY || gc_cycle_is_due(gc, false);
    /* With no core to spare, one pause in which all of them mark is the quickest way. */
    if (is_due && !gc->has_goal && !TN_PEEK(gc->pacer.has_helper) && !gc_allocates_marked(gc) &&
        kind == GC_COLLECT_DUE && !gc->stresses_slices)
        return (agenda){.kind = GC_COLLECT_FULL};
    if (gc->phase == GC_MARKING && gc_cycle_need(gc) != GC_NEEDS_ALL_OLD &&
        gc_policy_is_outrun(&gc->policy, tn_excess(gc->grown_bytes, gc->cycle.grown_before),
                            tn_excess(gc_external_bytes(gc), gc->cycle.external_before)))
        return fall_back(gc, GC_COLLECT_FULL, TN_FALLBACK_OUTRUN);
    return (agenda){.kind = kind,
                    .starts_cycle = gc->phase == GC_IDLE && is_due,
                    .needs_all_old = gc_cycle_need(gc) == GC_NEEDS_ALL_OLD};
}

/* Of a collection that the heap starts by itself. */
static const char *find_cause(const tn_gc *gc)
{
    bool is_early = gc->young.taken_bytes < gc->policy.budget_bytes[0] / 2;
    return gc_external_is_due(gc)             ? "external"
           : gc->stress                       ? "stress"
           : is_early && gc_burden_is_due(gc) ? "stores"
                                              : "allocation";
}

static gc_collection collect(tn_gc *gc, agenda plan, bool is_for_room, gc_pause *pause)
{
    verify_or_stop(gc);
    uint64_t start_ns = gc->verifies ? tn_os_now_ns() : tn_max(gc->stopping_ns, gc->resumed_ns);
    bool is_full = plan.kind >= GC_COLLECT_FULL;
    uint64_t promoted_before = gc->stats.promoted_bytes;
    *pause = (gc_pause){.kind = is_full ? TN_PAUSE_FULL : TN_PAUSE_YOUNG,
                        .start_ns = start_ns,
                        .cause = plan.cause ? plan.cause : find_cause(gc),
                        .before_bytes = gc_used_bytes(gc),
                        .young_bytes = gc->young.taken_bytes + gc->large.allocated_bytes};
    if (is_full || gc_remembered_is_incomplete(gc)) {
        gc->stats.fallbacks[TN_FALLBACK_TABLES] += !is_full && gc->has_goal;
        gc_cycle_end_now(gc);
        note_cycles_end(gc, pause);
        plan.needs_all_old = false;
    }
    size_t unallocated_bytes = gc->never_moves ? 0 : collect_young(gc, plan, start_ns);
    if (is_full)
        plan.kind = collect_old(gc, plan, is_for_room);
    pause->after_bytes = gc_used_bytes(gc);
    pause->promoted_bytes = gc->stats.promoted_bytes - promoted_before;
    if (!is_full)
        continue_cycle(gc, plan, start_ns);
    gc->stats.young_collections += !is_full;

    gc_pace_review(gc, unallocated_bytes);
    TN_POKE(gc->external_due_bytes,
            gc_policy_external_due(&gc->policy, gc_external_bytes(gc), gc->never_moves));
    TN_POKE(gc->burden_bytes,
            gc->has_goal ? tn_min(gc->aged_bytes, gc->policy.budget_bytes[0] / 2) : 0);
    gc_review_burden(gc);
    gc->resumed_ns = tn_os_now_ns();
    finish_record(gc, pause, gc->resumed_ns);
    /* An allocation that finds no room collects more than once in one stop. */
    if (!gc->verifies)
        gc->stats.pause_max_ns = tn_max(gc->stats.pause_max_ns, gc->resumed_ns - gc->stopping_ns);
    verify_or_stop(gc);
    return plan.kind;
}

gc_collection gc_collect(tn_gc *gc, gc_collection kind, bool is_for_room, const char *cause)
{
    gc_lock_all(gc);
    agenda plan = draw_up(gc, kind, is_for_room);
    gc_unlock_all(gc);
    plan.cause = plan.cause ? plan.cause : cause;
    plan.hurry = kind != GC_COLLECT_FULL || is_for_room ? gc->hurry : NULL;
    bool is_full = plan.kind >= GC_COLLECT_FULL;
    tell(gc, TN_GC_STARTING, is_full ? 2 : 1);
    tn_lock_acquire(&gc->pause_lock);
    if (is_full)
        gc_supply_halt(gc);
    gc_begin_pause(gc);
    gc_pause pause;
    kind = collect(gc, plan, is_for_room, &pause);
    if (is_full)
        gc_supply_resume(gc);
    tn_lock_release(&gc->pause_lock);
    gc_end_pause(gc);
    gc_tell_of_pause(gc, &pause);
    tell(gc, TN_GC_ENDED, is_full ? 2 : 1);
    return kind;
}

void gc_collect_slice(tn_gc *gc, gc_slice *slice)
{
    gc_begin_pause(gc);
    gc_cycle_advance(gc, slice, false);
    gc_pace_credit(gc, slice);
    gc_pause pause = {.kind = TN_PAUSE_SLICE, .start_ns = gc->stopping_ns};
    finish_record(gc, &pause, tn_os_now_ns());
    gc_end_pause(gc);
    gc_tell_of_pause(gc, &pause);
}
