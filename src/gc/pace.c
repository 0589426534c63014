#include "gc/pace.h"

#include "gc/collect.h"

/* A heap smaller than this is not worth a thread. */
#define HELPER_MIN_BYTES (8 * TN_MIB)

/* One cycle finds the sparse blocks and the next empties them, which may leave others sparse. */
#define IDLE_CYCLES_MAX 2

#define SUPPLY_STEP_BYTES (256 * TN_KIB)

static size_t work_left(const tn_gc *gc)
{
    if (gc->phase >= GC_SWEEPING)
        return (gc->old.unswept_count + gc->fixed.unswept_count) * GC_STEP_WORK;
    return tn_excess(gc_policy_marking_work(&gc->policy, gc->cycle.grown_before),
                     gc->cycle.marker.work_bytes);
}

static void review_supply(tn_gc *gc)
{
    const size_t *budgets = gc->policy.budget_bytes;
    size_t young_bytes = budgets[0] + budgets[0] / 8 + budgets[1] + GC_BLOCK_BYTES;
    size_t most =
        young_bytes + gc->segment_bytes +
        tn_excess(tn_max(budgets[2], gc->policy.end_bytes), gc->grown_bytes + gc->old.hole_bytes);
    if (gc->never_moves) {
        gc_supply_release(gc, most);
        return;
    }
    size_t spare = tn_min(gc_old_bytes(gc) / 2, gc_blocks_room(gc) / 4);
    size_t least = tn_min(young_bytes, spare);
    size_t ample = least + (gc->pacer.has_helper ? tn_min(spare / 8, 8 * TN_MIB) : 0);
    gc_supply_aim(gc, least, ample, tn_max(most, ample + gc->segment_bytes));
}

void gc_pace_review(tn_gc *gc, size_t unallocated_bytes)
{
    gc_pacer *pacer = &gc->pacer;
    TN_POKE(pacer->has_helper, gc->goal_ns && gc->running_count <= tn_workers_allowed() &&
                                   (gc->stress || gc_old_bytes(gc) >= HELPER_MIN_BYTES));
    /* Threads that wait out each other's pauses and slices do as a helper would. */
    bool is_shared = pacer->has_helper || (gc->running_count > 1 && tn_workers_allowed());
    gc_pace pace = {0};
    if (gc->goal_ns && gc->phase != GC_IDLE)
        pace = gc_policy_pace(&gc->policy, (gc_progress){work_left(gc), gc->grown_bytes,
                                                         gc->phase >= GC_SWEEPING, is_shared});
    if (!is_shared)
        pace.tolerance = tn_min(pace.tolerance, GC_SLICE_LEAST_WORK);
    /* A collection that came early still stands for a whole generation's worth of progress. */
    ptrdiff_t debt =
        TN_PEEK(pacer->debt) + (ptrdiff_t)(unallocated_bytes * pace.per_young_kib / TN_KIB);
    ptrdiff_t bound = (ptrdiff_t)(4 * pace.tolerance + 16 * pace.per_young_kib);
    TN_POKE(pacer->debt, debt > bound ? bound : debt < -bound ? -bound : debt);
    TN_POKE(pacer->pace.per_young_kib, pace.per_young_kib);
    TN_POKE(pacer->pace.per_old_kib, pace.per_old_kib);
    TN_POKE(pacer->pace.tolerance, pace.tolerance);
    TN_POKE(pacer->need, gc->goal_ns ? (int)gc_cycle_need(gc) : GC_NEEDS_NOTHING);
    review_supply(gc);
}

void gc_pace_credit(tn_gc *gc, const gc_slice *slice)
{
    __atomic_fetch_sub(&gc->pacer.debt, (ptrdiff_t)slice->done, __ATOMIC_RELAXED);
    TN_POKE(gc->pacer.need, (int)gc_cycle_need(gc));
}

static void work_stopped(gc_mutator *mutator, void *slice)
{
    gc_collect_slice(mutator->gc, slice);
}

static bool is_far_behind(const gc_pacer *pacer)
{
    return TN_PEEK(pacer->debt) > 3 * (ptrdiff_t)TN_PEEK(pacer->pace.tolerance);
}

/* Other threads run on. If one of them has the work lock, this one can only be slowed by waiting.
 */
static void work_beside(const gc_mutator *mutator, gc_slice *slice, uint64_t start_ns)
{
    tn_gc *gc = mutator->gc;
    slice->wanted = &gc->work_wanted;
    bool has_lock;
    while (!(has_lock = tn_lock_try(&gc->work_lock)) && is_far_behind(&gc->pacer) &&
           !atomic_load(slice->wanted) && tn_os_now_ns() < slice->deadline_ns)
        tn_os_spin_while(&gc->work_lock.state, TN_LOCK_HELD);
    if (has_lock) {
        TN_POKE(gc->pacer.last_payer, mutator);
        gc_cycle_advance(gc, slice, false);
        gc_pace_credit(gc, slice);
        tn_lock_release(&gc->work_lock);
    } else if (tn_os_now_ns() - start_ns < TN_PAUSE_BOUND_NS(0)) {
        return;
    }
    gc_pause pause = {TN_PAUSE_SLICE, start_ns, .length_ns = tn_os_now_ns() - start_ns};
    gc_lock(gc);
    gc_count_pause(gc, &pause);
    gc_unlock(gc);
    gc_tell_of_pause(gc, &pause);
}

/* With one thread, stopping the world costs nothing. */
static void take_slice(gc_mutator *mutator, size_t quota, uint64_t deadline_ns)
{
    tn_gc *gc = mutator->gc;
    uint64_t start_ns = tn_os_now_ns();
    gc_slice slice = {.deadline_ns =
                          tn_min(deadline_ns, start_ns + gc_policy_slice_ns(gc->goal_ns)),
                      .quota = quota};
    if (TN_PEEK(gc->pacer.need) == GC_NEEDS_STOP || TN_PEEK(gc->mutator_count) == 1) {
        TN_POKE(gc->pacer.unattended_bytes, 0);
        gc_stop_world(mutator, GC_ALWAYS, work_stopped, &slice);
    } else {
        work_beside(mutator, &slice, start_ns);
        gc_safepoint(mutator);
    }
}

static bool has_slice_work(const tn_gc *gc)
{
    int need = TN_PEEK(gc->pacer.need);
    return need == GC_NEEDS_TIME || need == GC_NEEDS_STOP;
}

static void pay(gc_mutator *mutator, size_t size, bool is_old)
{
    tn_gc *gc = mutator->gc;
    gc_pacer *pacer = &gc->pacer;
    size_t rate = is_old ? TN_PEEK(pacer->pace.per_old_kib) : TN_PEEK(pacer->pace.per_young_kib);
    ptrdiff_t owed = (ptrdiff_t)(tn_min(size, TN_GIB) * rate / TN_KIB);
    ptrdiff_t tolerance = (ptrdiff_t)TN_PEEK(pacer->pace.tolerance);
    ptrdiff_t debt = __atomic_add_fetch(&pacer->debt, owed, __ATOMIC_RELAXED);
    bool is_waiting =
        TN_PEEK(pacer->need) == GC_NEEDS_STOP &&
        __atomic_add_fetch(&pacer->unattended_bytes, size, __ATOMIC_RELAXED) >= GC_YOUNG_MIN_BYTES;
    /* Or one thread would be the first to see each new debt, and do nothing else. */
    bool has_had_turn = TN_PEEK(pacer->last_payer) == mutator && TN_PEEK(gc->running_count) > 1;
    if (debt <= (has_had_turn ? 2 : 1) * tolerance && !is_waiting)
        return;
    take_slice(mutator,
               tn_max(debt > 0 ? (size_t)debt : 0, (is_waiting ? 8 : 1) * GC_SLICE_LEAST_WORK),
               UINT64_MAX);
    /* A large allocation takes as many steps as small ones of its total size would. */
    for (size_t rest = size; has_slice_work(gc) && TN_PEEK(pacer->debt) > tolerance;
         rest -= SUPPLY_STEP_BYTES) {
        __atomic_fetch_add(&gc->throttled_count, 1, __ATOMIC_RELAXED);
        if (rest <= SUPPLY_STEP_BYTES)
            break;
        take_slice(mutator, SIZE_MAX - 1, UINT64_MAX);
    }
}

typedef struct supply_errand {
    tn_gc *gc;
    bool has_done;
} supply_errand;

static void run_supply_errand(void *argument)
{
    supply_errand *errand = argument;
    errand->has_done = gc_supply_step(errand->gc, false);
}

/* Parked, so that another thread's pause does not wait for this one's page faults. */
static bool take_supply_step(const gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    if (TN_PEEK(gc->running_count) <= 1 || mutator->thread->ban_depth)
        return gc_supply_step(gc, false);
    supply_errand errand = {.gc = gc};
    gc_wait_parked(run_supply_errand, &errand);
    return errand.has_done;
}

static void supply(const gc_mutator *mutator, size_t size)
{
    tn_gc *gc = mutator->gc;
    bool has_helper = TN_PEEK(gc->pacer.has_helper);
    if (has_helper)
        gc_helper_prompt(gc);
    if (has_helper && size < SUPPLY_STEP_BYTES && !gc_supply_is_short(gc))
        return;
    for (size_t done = 0; done <= size && take_supply_step(mutator);)
        done += SUPPLY_STEP_BYTES;
}

void gc_pace_allocation(gc_mutator *mutator, size_t size, bool is_old)
{
    tn_gc *gc = mutator->gc;
    if (gc_supply_has_work(gc))
        supply(mutator, size);
    /* A ban in another heap must keep the thread running. */
    if (!has_slice_work(gc) || mutator->thread->ban_depth)
        return;
    if (gc->stresses_slices)
        take_slice(mutator, GC_ITEM_WORK + TN_PEEK(gc->budget.total.bytes) / 512, UINT64_MAX);
    else
        pay(mutator, size, is_old);
}

/* Changes whenever the program allocates, since the count in `stats` waits for a collection. */
static uint64_t allocation_mark(const tn_gc *gc)
{
    return gc->stats.allocated_bytes + gc->young.taken_bytes;
}

/* The cycles that idle time has started since the program last allocated. */
static size_t idle_cycle_count(const tn_gc *gc)
{
    return allocation_mark(gc) == gc->idle_mark ? gc->idle_cycle_count : 0;
}

/* What idle time should collect next, if anything. */
static bool find_idle_collection(tn_gc *gc, gc_collection *kind)
{
    gc_lock_all(gc);
    bool starts =
        gc->phase == GC_IDLE && gc_cycle_is_due(gc, true) && idle_cycle_count(gc) < IDLE_CYCLES_MAX;
    bool is_worthwhile = starts || gc_cycle_need(gc) == GC_NEEDS_ALL_OLD ||
                         gc->young.taken_bytes >= gc->policy.budget_bytes[0] / 2;
    gc_unlock_all(gc);
    *kind = starts ? GC_COLLECT_EARLY : GC_COLLECT_DUE;
    return is_worthwhile;
}

static void collect_idly(gc_mutator *mutator, void *kind)
{
    tn_gc *gc = mutator->gc;
    size_t count = idle_cycle_count(gc) + (*(gc_collection *)kind == GC_COLLECT_EARLY);
    gc_collect(gc, *(gc_collection *)kind, false, "idle");
    gc->idle_cycle_count = count;
    gc->idle_mark = allocation_mark(gc);
}

bool tn_gc_work_until(tn_mutator *fast, uint64_t deadline_ns)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    tn_gc *gc = mutator->gc;
    gc_safepoint(mutator);
    if (!gc->goal_ns)
        return false;
    for (gc_collection kind;;) {
        uint64_t now_ns = tn_os_now_ns();
        bool has_time = now_ns + gc->goal_ns <= deadline_ns;
        if (has_slice_work(gc)) {
            if (now_ns >= deadline_ns)
                return true;
            take_slice(mutator, SIZE_MAX - 1, deadline_ns);
        } else if (!has_time || !take_supply_step(mutator)) {
            if (!find_idle_collection(gc, &kind))
                return has_slice_work(gc);
            if (!has_time)
                return true;
            gc_stop_world(mutator, gc->stop_count, collect_idly, &kind);
        }
        gc_safepoint(mutator);
    }
}
