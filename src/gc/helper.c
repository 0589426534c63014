/* The helper: a job for the process's workers, which marks, sweeps and supplies while the program
 * runs. It gives up the work lock whenever someone wants that. A thread that waits out another's
 * pause does as it does. */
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

typedef enum attempt { FOUND_NOTHING, WORKED, SHUT_OUT } attempt;

static attempt try_slice(tn_gc *gc, uint64_t length_ns, bool is_helper)
{
    if (!has_cycle_work(gc))
        return FOUND_NOTHING;
    if (atomic_load(&gc->work_wanted) || !tn_lock_try(&gc->work_lock))
        return SHUT_OUT;
    gc_slice slice = {
        .deadline_ns = tn_os_now_ns() + length_ns, .quota = SIZE_MAX, .wanted = &gc->work_wanted};
    gc->cycle.has_helped |= is_helper && gc->phase == GC_MARKING;
    gc_cycle_advance(gc, &slice, false);
    gc_pace_credit(gc, &slice);
    tn_lock_release(&gc->work_lock);
    if (is_helper)
        __atomic_fetch_add(&gc->helper_work, slice.done, __ATOMIC_RELAXED);
    return slice.done ? WORKED : FOUND_NOTHING;
}

void gc_help_while_held(tn_gc *gc)
{
    uint64_t end_ns = tn_os_now_ns() + PATIENCE_NS;
    if (!has_cycle_work(gc) || TN_PEEK(gc->running_count) > tn_workers_allowed() + 1)
        return;
    while (atomic_load(&gc_this_thread.state) != GC_PARKED && !tn_workers_are_enlisted() &&
           tn_os_now_ns() < end_ns)
        if (try_slice(gc, STEP_NS / 32, false) != WORKED)
            tn_os_relax();
}

bool gc_helper_step(tn_job *job)
{
    tn_gc *gc = TN_CONTAINER_OF(job, tn_gc, pacer.job);
    uint64_t start_ns = tn_os_now_ns(), busy_ns = start_ns;
    while (TN_PEEK(gc->pacer.has_helper) && !tn_workers_are_enlisted()) {
        bool has_supplied = gc_supply_step(gc, true);
        attempt outcome = try_slice(gc, STEP_NS / 4, true);
        if (outcome == WORKED || has_supplied) {
            busy_ns = tn_os_now_ns();
        } else if (outcome == FOUND_NOTHING || tn_os_now_ns() - busy_ns > PATIENCE_NS) {
            return false;
        } else {
            tn_os_relax();
            continue;
        }
        if (tn_os_now_ns() - start_ns > STEP_NS)
            return true;
    }
    return TN_PEEK(gc->pacer.has_helper);
}
