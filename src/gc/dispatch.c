#include "gc/dispatch.h"

#include "gc/heap.h"

void gc_dispatch_start(gc_dispatch *dispatch, tn_gc *gc)
{
    dispatch->gc = gc;
    dispatch->is_lent = false;
    dispatch->target_count = dispatch->run_count = 0;
}

static void lend(tn_gc *gc)
{
    tn_lock_release(&gc->work_lock);
    atomic_fetch_sub(&gc->work_wanted, 1);
}

/* Recording a slot would need the lock back each time. */
void gc_dispatch_lend(gc_dispatch *dispatch)
{
    tn_gc *gc = dispatch->gc;
    dispatch->is_lent = gc->phase == GC_MARKING && TN_PEEK(gc->pacer.has_helper) &&
                        !gc->sparse.batches.first && gc_marker_has_work(&gc->cycle.marker);
    if (dispatch->is_lent)
        lend(gc);
}

static void deliver(gc_dispatch *dispatch, bool lends_again)
{
    tn_gc *gc = dispatch->gc;
    if (dispatch->is_lent)
        gc_demand_work_lock(gc);
    for (size_t i = 0; i < dispatch->run_count; i++)
        gc_mark_words(dispatch->runs[i].start,
                      (size_t)(dispatch->runs[i].end - dispatch->runs[i].start) / GC_WORD);
    for (size_t i = 0; i < dispatch->target_count; i++)
        gc_marker_shade(&gc->cycle.marker, dispatch->targets[i]);
    dispatch->target_count = dispatch->run_count = 0;
    dispatch->is_lent &= lends_again;
    if (dispatch->is_lent)
        lend(gc);
}

void gc_dispatch_finish(gc_dispatch *dispatch)
{
    deliver(dispatch, false);
}

void gc_dispatch_shade(gc_dispatch *dispatch, gc_object *object)
{
    if (dispatch->gc->phase != GC_MARKING || !gc_is_unmarked(object))
        return;
    dispatch->targets[dispatch->target_count++] = object;
    if (dispatch->target_count == TN_COUNT_OF(dispatch->targets))
        deliver(dispatch, true);
}

void gc_dispatch_target(gc_dispatch *dispatch, gc_object *holder, gc_slot slot, gc_object *target)
{
    gc_dispatch_shade(dispatch, target);
    if (holder && gc_label_of(target) == GC_LABEL_SPARSE)
        gc_sparse_record(dispatch->gc, holder, slot, target);
}

void gc_dispatch_promoted(gc_dispatch *dispatch, const char *start, const char *end)
{
    dispatch->runs[dispatch->run_count].start = start;
    dispatch->runs[dispatch->run_count++].end = end;
    if (dispatch->run_count == TN_COUNT_OF(dispatch->runs))
        deliver(dispatch, true);
}
