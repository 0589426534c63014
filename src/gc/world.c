/* Parking, and stopping the world. See mutator.h for the whole story. */
#include "base/check.h"
#include "gc/heap.h"
#include "os/clock.h"

#include <errno.h>
#include <sched.h>

#define HOLD_UP_SECONDS 3
#define NUDGE_PERIOD_MS 10

TN_THREAD_LOCAL gc_thread gc_this_thread;

/* These two publish all that the thread has written, and show it all that a collection has: they
 * pair with the load in await_parking, and with the end of the hold in stop_and_work. */
void gc_park(void)
{
    gc_thread *thread = &gc_this_thread;
    if (atomic_fetch_or(&thread->state, GC_PARKED))
        tn_os_wake_all(&thread->state);
}

/* See let_wake. */
static void set_unparking(bool is_unparking)
{
    atomic_store_explicit(&gc_this_thread.is_unparking, is_unparking, memory_order_relaxed);
}

void gc_unpark(void)
{
    gc_thread *thread = &gc_this_thread;
    set_unparking(true);
    atomic_store_explicit(&thread->is_blocked, false, memory_order_relaxed);
    for (int state;
         !atomic_compare_exchange_strong(&thread->state, (state = GC_PARKED, &state), 0);)
        tn_os_await_change(&thread->state, state);
    set_unparking(false);
}

typedef struct errand {
    void (*work)(void *);
    void *argument;
    tn_gc *gc;
} errand;

static void park_for(void *argument)
{
    const errand *job = argument;
    set_unparking(!job->work);
    gc_park();
    if (job->work)
        job->work(job->argument);
    else
        gc_help_while_held(job->gc);
    gc_unpark();
}

void gc_check_no_ban(const gc_thread *thread)
{
    if (thread->ban_depth)
        tn_fatal("a safepoint was reached where collection is forbidden, by \"%s\"",
                 thread->ban_name);
}

static void run_parked(void (*work)(void *), void *argument)
{
    gc_thread *thread = &gc_this_thread;
    gc_check_no_ban(thread);
    tn_os_stack_freeze(&thread->current->stack, park_for, &(errand){work, argument, NULL});
}

void gc_wait_parked(void (*wait)(void *), void *argument)
{
    if (gc_this_thread.mutators.first && !gc_thread_is_parked(&gc_this_thread))
        run_parked(wait, argument);
    else
        wait(argument);
}

bool gc_thread_may_stop(void)
{
    gc_thread *thread = &gc_this_thread;
    return !thread->ban_depth &&
           (!gc_thread_is_parked(thread) ||
            (thread->current->blocking.top && !thread->current->blocking.entry_count));
}

void gc_check_own(const gc_mutator *mutator)
{
    if (TN_UNLIKELY(mutator->thread != &gc_this_thread))
        tn_fatal("a mutator was used by a thread other than the one that attached it");
}

void gc_check_may_stop(const gc_mutator *mutator)
{
    gc_check_own(mutator);
    if (TN_UNLIKELY(mutator->ban_depth))
        gc_check_no_ban(mutator->thread);
    if (TN_UNLIKELY(gc_thread_is_parked(mutator->thread)))
        tn_fatal(
            "a mutator was used inside tn_gc_blocking without tn_gc_attach, or inside one of the "
            "collector's callbacks");
}

/* A collector holds the thread and then interrupts it; this stores and then looks. Both are
 * sequentially consistent, so an interruption that is overwritten here is made again. */
void gc_mutator_resume(gc_mutator *mutator)
{
    if (mutator->ban_depth)
        return;
    __atomic_store_n(&mutator->fast.impl_limit, mutator->end, __ATOMIC_SEQ_CST);
    if (atomic_load(&mutator->thread->state) || gc_is_prompted(mutator->gc))
        gc_mutator_interrupt(mutator);
}

void gc_safepoint(gc_mutator *mutator)
{
    gc_check_may_stop(mutator);
    /* A ban in another heap must keep the thread running, and will end soon. */
    if (TN_UNLIKELY(atomic_load(&mutator->thread->state)) && !mutator->thread->ban_depth)
        tn_os_stack_freeze(&mutator->thread->current->stack, park_for,
                           &(errand){.gc = mutator->gc});
    if (TN_UNLIKELY(!TN_PEEK(mutator->fast.impl_limit)))
        gc_mutator_resume(mutator);
}

static void lock_world_for(void *argument)
{
    const errand *job = argument;
    /* A release hook or a listener may reach a cancellation point, with the world stopped. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    tn_lock_acquire(&job->gc->turnstile);
    tn_lock_acquire(&job->gc->world_lock);
    tn_lock_release(&job->gc->turnstile);
    job->work(job->argument);
    set_unparking(true);
    tn_lock_release(&job->gc->world_lock);
    pthread_setcancelstate(cancel_state, NULL);
}

void gc_with_world_lock(tn_gc *gc, void (*work)(void *), void *argument)
{
    if (!tn_lock_try(&gc->world_lock)) {
        run_parked(lock_world_for, &(errand){work, argument, gc});
        return;
    }
    work(argument);
    tn_lock_release(&gc->world_lock);
}

/* The thread may be busy in any of its heaps. */
static void nudge(gc_thread *thread)
{
    tn_lock_acquire(&thread->lock);
    TN_LIST_EACH (link, &thread->mutators)
        gc_mutator_interrupt(TN_CONTAINER_OF(link, gc_mutator, thread_link));
    tn_lock_release(&thread->lock);
}

static void name_laggard(const tn_gc *gc, const gc_thread *thread)
{
    char name[16] = "";
    int saved_errno = errno;
    pthread_getname_np(thread->handle, name, sizeof name);
    errno = saved_errno;
    tn_message("thread %d (\"%s\") has kept a collection of heap \"%s\" waiting for %d seconds: it "
               "needs tn_gc_poll in a long loop, or tn_gc_blocking around a wait",
               thread->id, name, gc->budget.name.text, HOLD_UP_SECONDS);
}

/* Returns whether it had to name the thread. It then waits on only if `is_patient`. */
static bool await_parking(const tn_gc *gc, gc_thread *thread, bool may_name, bool is_patient)
{
    uint64_t start_ns = 0;
    bool has_named = false;
    for (int state;
         (is_patient || !has_named) && !((state = atomic_load(&thread->state)) & GC_PARKED);) {
        if (tn_os_spin_while(&thread->state, state))
            continue;
        nudge(thread);
        start_ns = start_ns ? start_ns : tn_os_now_ns();
        if (may_name && !has_named && (tn_os_now_ns() - start_ns) / 1000000000 >= HOLD_UP_SECONDS) {
            name_laggard(gc, thread);
            has_named = true;
        }
        tn_os_sleep_while(&thread->state, state, NUDGE_PERIOD_MS);
    }
    return has_named;
}

/* A thread takes longer to wake than the next collection takes to hold it again, so without this
 * one that collects in a loop would starve the others. */
static void let_wake(gc_thread *thread)
{
    while (atomic_load(&thread->is_unparking) && atomic_load(&thread->state) == GC_PARKED)
        sched_yield();
}

typedef struct stop {
    gc_mutator *mutator;
    uint64_t seen_count;
    void (*work)(gc_mutator *, void *);
    void *argument;
} stop;

static void work_while_stopped(const stop *wanted)
{
    tn_gc *gc = wanted->mutator->gc;
    gc->stop_count++;
    size_t running_count = 0;
    GC_EACH_MUTATOR (mutator, gc)
        running_count += !atomic_load(&mutator->thread->is_blocked);
    TN_POKE(gc->running_count, running_count);
    wanted->work(wanted->mutator, wanted->argument);
}

static void stop_and_work(void *argument)
{
    const stop *wanted = argument;
    tn_gc *gc = wanted->mutator->gc;
    if (wanted->seen_count < GC_UNLESS_HELD_UP && wanted->seen_count != gc->stop_count)
        return;
    GC_EACH_MUTATOR (mutator, gc)
        let_wake(mutator->thread);
    gc->stopping_ns = tn_os_now_ns();
    atomic_fetch_add(&gc->work_wanted, 1);
    GC_EACH_MUTATOR (mutator, gc) {
        atomic_fetch_add(&mutator->thread->state, GC_HOLD);
        gc_mutator_interrupt(mutator);
    }
    bool is_patient = wanted->seen_count != GC_UNLESS_HELD_UP, is_late = false;
    GC_EACH_MUTATOR (mutator, gc)
        if (is_patient || !is_late)
            is_late |= await_parking(gc, mutator->thread, !is_late, is_patient);
    if (is_patient || !is_late)
        work_while_stopped(wanted);
    atomic_fetch_sub(&gc->work_wanted, 1);

    GC_EACH_MUTATOR (mutator, gc) {
        atomic_fetch_sub(&mutator->thread->state, GC_HOLD);
        if (mutator != wanted->mutator)
            tn_os_wake_all(&mutator->thread->state);
    }
}

void gc_stop_world(gc_mutator *mutator, uint64_t seen_count, void (*work)(gc_mutator *, void *),
                   void *argument)
{
    gc_check_may_stop(mutator);
    /* Another thread is about to do the same. Waiting for its lock would be slower to wake from. */
    if (seen_count < GC_UNLESS_HELD_UP && atomic_load(&mutator->gc->world_lock.state) &&
        !mutator->thread->ban_depth && tn_os_spin_while(&mutator->thread->state, 0)) {
        gc_safepoint(mutator);
        return;
    }
    stop wanted = {mutator, seen_count, work, argument};
    run_parked(lock_world_for, &(errand){stop_and_work, &wanted, mutator->gc});
    gc_helper_prompt(mutator->gc);
}
