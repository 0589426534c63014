#include "gc/collect.h"

#include "os/clock.h"

#include <stdlib.h>

typedef struct request {
    tn_gc *gc;
    gc_collection kind;
} request;

static size_t old_bytes(const tn_gc *gc)
{
    return gc->stats.live_bytes + gc->old.grown_bytes;
}

/* What is free in old blocks, swept or not. */
static size_t old_free_bytes(const tn_gc *gc)
{
    size_t unswept_guess = tn_excess(gc->old.block_count * GC_BLOCK_CAPACITY, old_bytes(gc));
    return tn_max(gc->old.hole_bytes, gc->old.unswept.first ? unswept_guess : 0);
}

static gc_young_mode mode_for(tn_gc *gc, gc_collection kind)
{
    if (kind != GC_COLLECT_DUE)
        return kind == GC_COLLECT_YOUNG ? GC_YOUNG_AGE : GC_YOUNG_PROMOTE;
    gc_young_mode mode = gc_policy_young_mode(&gc->policy, old_free_bytes(gc));
    /* Relabelling would promote short-lived large objects unseen, and stress wants all to move. */
    bool must_trace = gc->large.young.first || gc->stress || gc_remembered_is_incomplete(gc);
    return mode == GC_YOUNG_RELABEL && must_trace ? GC_YOUNG_PROMOTE : mode;
}

static void collect_young(tn_gc *gc, gc_collection kind, uint64_t start_ns)
{
    gc_young_report report = {.mode = mode_for(gc, kind),
                              .allocated_bytes = gc->young.taken_bytes + gc->large.allocated_bytes,
                              .aged_bytes = gc->aged_bytes,
                              .run_ns = start_ns - gc->resumed_ns};
    if (report.mode == GC_YOUNG_RELABEL)
        gc_promote_blindly(gc, &report);
    else
        gc_scavenge(gc, &report, kind >= GC_COLLECT_FULL);
    size_t promoted_bytes = report.survived_bytes + report.aged_survived_bytes - gc->aged_bytes;
    gc->old.grown_bytes += promoted_bytes;
    gc->stats.promoted_bytes += promoted_bytes;
    gc->stats.allocated_bytes += report.allocated_bytes;

    report.pause_ns = tn_os_now_ns() - start_ns;
    report.old_bytes = old_bytes(gc);
    report.room_bytes = gc_blocks_room(gc);
    gc->policy = gc_policy_after_young(gc->policy, &report);
}

static void collect_old(tn_gc *gc, bool compact)
{
    gc_old_finish_sweep(gc);
    gc->stats.live_bytes = gc_mark(gc, compact);
    gc_large_sweep_old(gc);
    if (compact)
        gc_compact(gc);
    gc_old_start_sweep(gc);
    if (gc->stress)
        gc_old_finish_sweep(gc); /* which poisons the dead */
    gc->stats.full_collections++;
    gc->stats.compactions += compact;
    gc->policy = gc_policy_after_full(gc->policy, gc->stats.live_bytes,
                                      gc_blocks_room(gc) + old_free_bytes(gc));
}

/* Keeps the free blocks that the budgets say will be needed before the next marking. */
static void release_surplus(tn_gc *gc)
{
    const size_t *budgets = gc->policy.budget_bytes;
    size_t growth = tn_excess(budgets[2], gc->old.grown_bytes + old_free_bytes(gc));
    gc_blocks_release(gc, budgets[0] + budgets[0] / 8 + budgets[1] + growth + 2 * GC_BLOCK_BYTES);
}

static void verify_or_stop(tn_gc *gc)
{
    if (gc->verifies && !gc_verify(gc))
        abort();
}

static void run(void *argument)
{
    request *wanted = argument;
    tn_gc *gc = wanted->gc;
    gc_close_contexts(gc);
    verify_or_stop(gc);

    uint64_t start_ns = tn_os_now_ns();
    if (wanted->kind == GC_COLLECT_DUE && gc_old_is_due(gc))
        wanted->kind = GC_COLLECT_FULL;
    collect_young(gc, wanted->kind, start_ns);
    if (wanted->kind >= GC_COLLECT_FULL)
        collect_old(gc, wanted->kind == GC_COLLECT_COMPACT);
    else
        gc->stats.young_collections++;
    release_surplus(gc);

    gc->resumed_ns = tn_os_now_ns();
    gc->stats.pause_total_ns += gc->resumed_ns - start_ns;
    gc->stats.pause_max_ns = tn_max(gc->stats.pause_max_ns, gc->resumed_ns - start_ns);
    verify_or_stop(gc);
}

gc_collection gc_collect(gc_mutator *mutator, gc_collection kind)
{
    request wanted = {mutator->gc, kind};
    tn_os_stack_freeze(&mutator->stack, run, &wanted);
    return wanted.kind;
}

/* A program that asks for a full collection has ended a phase, so the other heaps get the pages. */
static void collect_on_request(tn_mutator *context, gc_collection kind)
{
    gc_mutator *mutator = gc_mutator_of(context);
    tn_gc *gc = mutator->gc;
    tn_lock_acquire(&gc->lock);
    gc_collect(mutator, kind);
    if (kind >= GC_COLLECT_FULL)
        gc_blocks_release(gc, 0);
    tn_lock_release(&gc->lock);
}

void tn_gc_collect(tn_mutator *mutator, int generation)
{
    collect_on_request(mutator, generation >= 2 ? GC_COLLECT_FULL : GC_COLLECT_YOUNG);
}

void tn_gc_compact(tn_mutator *mutator)
{
    collect_on_request(mutator, GC_COLLECT_COMPACT);
    tn_pool_trim(gc_mutator_of(mutator)->gc->account.pool);
}
