/* The order in which a marker turns to its lists. Ephemerons come last, so that few have to wait.
 */
#include "gc/heap.h"
#include "gc/waiters.h"
#include "os/workers.h"

/* A marker calls on the workers once it has been through this much, and has work to spare. */
#define SHARING_MIN_BYTES TN_MIB

#define SHADING_STEP_COUNT 64

void gc_marker_note_weak(gc_marker *m, gc_range range)
{
    TN_POKE(gc_block_of(range.object)->has_weak, true);
    if (!m->has_overflowed && !gc_pile_push(&m->unresolved, &m->gc->account, &range, sizeof range))
        m->has_overflowed = true;
}

/* Only a marker that is alone wakes what waits, or records slots. */
static void drain_some(gc_marker *m, const gc_slice *slice)
{
    bool may_share = gc_slice_is_whole(slice) && !m->gc->cycle.is_sliced && !m->waiters.top &&
                     tn_workers_allowed();
    size_t step = may_share ? (m->gc->stress ? TN_KIB : SHARING_MIN_BYTES)
                            : tn_min(GC_STEP_WORK, tn_max(tn_excess(slice->quota, slice->done), 1));
    gc_marker_drain(m, m->work_bytes + step);
    if (may_share && m->work.count > 1)
        gc_marker_lead(m);
}

static size_t shade_some(gc_marker *m)
{
    size_t count = 0;
    for (uintptr_t object; count < SHADING_STEP_COUNT &&
                           gc_pile_pop(&m->unshaded, &m->gc->account, &object, sizeof object);
         count++)
        gc_marker_shade(m, (gc_object *)object);
    return count * 4 * GC_WORD;
}

static size_t resolve_one(gc_marker *m)
{
    gc_range range;
    gc_pile_pop(&m->unresolved, &m->gc->account, &range, sizeof range);
    if (!m->has_overflowed && !gc_pile_push(&m->resolved, &m->gc->account, &range, sizeof range))
        m->has_overflowed = true;
    gc_resolve_range(m, range);
    return gc_range_work(range);
}

/* Returns the work that `work_bytes` does not count, or 0 if there was nothing to do. */
static size_t step(gc_marker *m, const gc_slice *slice)
{
    uintptr_t deferred;
    if (m->unshaded.top)
        return shade_some(m);
    if (m->work.count || m->spilled.top)
        drain_some(m, slice);
    else if (m->woken)
        gc_waiters_serve(m, &m->woken);
    else if (!m->wanted && m->woken_fibers)
        gc_waiters_serve(m, &m->woken_fibers);
    else if (!m->wanted && gc_pile_pop(&m->deferred, &m->gc->account, &deferred, sizeof deferred))
        gc_marker_scan_deferred(m, (gc_object *)deferred);
    else if (m->unresolved.top)
        return resolve_one(m);
    else if (!m->wanted && m->has_grey)
        gc_marker_find_lost_greys(m);
    else
        return 0;
    return GC_ITEM_WORK;
}

bool gc_marker_trace(gc_marker *m, gc_slice *slice)
{
    m->wanted = slice->wanted;
    while (!gc_marker_gives_way(m)) {
        size_t before = m->work_bytes, work = step(m, slice);
        if (!work && !(m->has_overflowed && !m->wanted && gc_resolve_all(m)))
            return !gc_marker_needs_stop(m) && !m->has_given_way;
        if (!gc_slice_spend(slice, work + m->work_bytes - before) &&
            (gc_marker_has_work(m) || gc_marker_needs_stop(m)))
            return false;
    }
    return false;
}

void gc_marker_destroy(gc_marker *m)
{
    gc_pile *piles[] = {&m->unshaded,   &m->spilled,  &m->deferred,
                        &m->unresolved, &m->resolved, &m->waiters};
    for (size_t i = 0; i < TN_COUNT_OF(piles); i++)
        gc_pile_destroy(piles[i], &m->gc->account);
    gc_worklist_destroy(&m->work, &m->gc->account);
}
