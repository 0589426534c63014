#include "gc/dispatch.h"

#include "gc/heap.h"

typedef struct run {
    const char *start, *end;
} run;

static void mark(run promoted)
{
    gc_mark_words(promoted.start, (size_t)(promoted.end - promoted.start) / GC_WORD);
}

/* Recording a slot would need the lock back each time. */
void gc_dispatch_lend(gc_dispatch *dispatch)
{
    tn_gc *gc = dispatch->gc;
    dispatch->is_lent = gc->phase == GC_MARKING &&
                        (TN_PEEK(gc->pacer.has_helper) || gc->running_count > 1) &&
                        !gc->sparse.batches.first && gc_marker_has_work(&gc->cycle.marker);
    if (dispatch->is_lent) {
        tn_lock_release(&gc->work_lock);
        atomic_fetch_sub(&gc->work_wanted, 1);
    }
}

void gc_dispatch_finish(gc_dispatch *dispatch)
{
    tn_gc *gc = dispatch->gc;
    if (!dispatch->is_lent)
        return;
    dispatch->is_lent = false;
    gc_demand_work_lock(gc);
    for (run promoted; gc_pile_pop(&dispatch->runs, &gc->account, &promoted, sizeof promoted);)
        mark(promoted);
    gc_pile_move(&gc->cycle.marker.unshaded, &dispatch->targets);
}

/* Returns whether the news can wait. */
static bool put_off(gc_dispatch *dispatch, gc_pile *pile, const void *news, size_t size)
{
    if (dispatch->is_lent && !gc_pile_push(pile, &dispatch->gc->account, news, size))
        gc_dispatch_finish(dispatch);
    return dispatch->is_lent;
}

/* Reading a mark often misses the cache, so that too is left to the marker. */
void gc_dispatch_shade(gc_dispatch *dispatch, gc_object *object)
{
    if (dispatch->gc->phase == GC_MARKING && gc_label_of(object) >= GC_LABEL_OLD &&
        !put_off(dispatch, &dispatch->targets, (const void *)&object, sizeof(void *)))
        gc_marker_shade(&dispatch->gc->cycle.marker, object);
}

void gc_dispatch_target(gc_dispatch *dispatch, gc_object *holder, gc_slot slot, gc_object *target)
{
    gc_dispatch_shade(dispatch, target);
    if (holder && gc_label_of(target) == GC_LABEL_SPARSE)
        gc_sparse_record(dispatch->gc, holder, slot, target);
}

void gc_dispatch_promoted(gc_dispatch *dispatch, const char *start, const char *end)
{
    run promoted = {start, end};
    if (!put_off(dispatch, &dispatch->runs, &promoted, sizeof promoted))
        mark(promoted);
}
