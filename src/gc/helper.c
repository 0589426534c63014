/* The helper: a job for the process's workers, which marks, sweeps and supplies while the program
 * runs. It gives up the work lock whenever someone wants that. */
#include "gc/collect.h"

/* A step is short, so that the worker can serve other heaps and parallel collections too. */
#define STEP_NS 1000000

/* Waking costs the pausing thread more than this costs a spare core. */
#define PATIENCE_NS 2000000

static bool has_cycle_work(const tn_gc *gc)
{
    int need = TN_PEEK(gc->pacer.need);
    return need == GC_NEEDS_TIME || (need == GC_NEEDS_STOP && TN_PEEK(gc->phase) == GC_MARKING);
}

void gc_helper_prompt(tn_gc *gc)
{
    if (TN_PEEK(gc->pacer.has_helper) && (has_cycle_work(gc) || gc_supply_has_work(gc)))
        tn_workers_post(&gc->pacer.job);
}

/* Returns whether there was anything to do. */
static bool take_slice(tn_gc *gc)
{
    gc_slice slice = {
        .deadline_ns = tn_os_now_ns() + STEP_NS / 4, .quota = SIZE_MAX, .wanted = &gc->work_wanted};
    gc->cycle.has_helped |= gc->phase == GC_MARKING;
    gc_cycle_advance(gc, &slice, false);
    gc_pace_credit(gc, &slice);
    tn_lock_release(&gc->work_lock);
    __atomic_fetch_add(&gc->helper_work, slice.done, __ATOMIC_RELAXED);
    return slice.done > 0;
}

bool gc_helper_step(tn_job *job)
{
    tn_gc *gc = TN_CONTAINER_OF(job, tn_gc, pacer.job);
    uint64_t start_ns = tn_os_now_ns(), busy_ns = start_ns;
    while (TN_PEEK(gc->pacer.has_helper) && !tn_workers_are_enlisted()) {
        bool has_supplied = gc_supply_step(gc, true);
        bool may_work = has_cycle_work(gc);
        if (may_work && !atomic_load(&gc->work_wanted) && tn_lock_try(&gc->work_lock)) {
            may_work = take_slice(gc);
            busy_ns = tn_os_now_ns();
        } else if (may_work && !has_supplied) {
            int wanted = atomic_load(&gc->work_wanted);
            tn_os_spin_while(wanted ? &gc->work_wanted : &gc->work_lock.state,
                             wanted ? wanted : TN_LOCK_HELD);
            if (tn_os_now_ns() - busy_ns > PATIENCE_NS)
                return false;
            continue;
        }
        if (!may_work && !has_supplied)
            return false;
        if (tn_os_now_ns() - start_ns > STEP_NS)
            return true;
    }
    return TN_PEEK(gc->pacer.has_helper);
}
