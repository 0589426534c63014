/* Attaching and detaching. A heap's list of mutators changes under both of its locks. */
#include "base/check.h"
#include "gc/context.h"
#include "gc/fibers.h"
#include "gc/heap.h"
#include "os/thread.h"

#include <errno.h>
#include <unistd.h>

static gc_mutator *mutator_of(tn_link *thread_link)
{
    return TN_CONTAINER_OF(thread_link, gc_mutator, thread_link);
}

gc_mutator *gc_mutator_find(tn_gc *gc)
{
    gc_thread *thread = &gc_this_thread;
    TN_LIST_EACH (link, &thread->mutators) {
        if (mutator_of(link)->gc != gc)
            continue;
        if (link->previous) { /* the next search is likely to be for the same */
            tn_lock_acquire(&thread->lock);
            tn_list_remove(&thread->mutators, link);
            tn_list_push(&thread->mutators, link);
            tn_lock_release(&thread->lock);
        }
        return mutator_of(link);
    }
    return NULL;
}

tn_mutator *tn_gc_current(tn_gc *gc)
{
    gc_mutator *mutator = gc_mutator_find(gc);
    return mutator ? &mutator->fast : NULL;
}

static void join(void *argument)
{
    gc_mutator *mutator = argument;
    tn_gc *gc = mutator->gc;
    gc_lock(gc);
    tn_list_append(&gc->mutators, &mutator->heap_link);
    TN_POKE(gc->mutator_count, gc->mutator_count + 1);
    mutator->fast.impl_filters = gc_filters_weak_loads(gc);
    gc_unlock(gc);
}

/* Under the heap's lock. */
static void remove_mutator(gc_mutator *mutator)
{
    tn_gc *gc = mutator->gc;
    gc_context_close(mutator);
    gc_remembered_merge(gc, &gc->remembered, &mutator->remembered);
    tn_list_remove(&gc->mutators, &mutator->heap_link);
    TN_POKE(gc->mutator_count, gc->mutator_count - 1);
    if (!mutator->is_lent)
        tn_metadata_free(&gc->account, mutator, sizeof *mutator);
}

static void leave(void *argument)
{
    gc_mutator *mutator = argument;
    tn_gc *gc = mutator->gc;
    gc_lock(gc);
    remove_mutator(mutator);
    gc_unlock(gc);
}

static void detach_wholly(gc_mutator *mutator)
{
    gc_thread *thread = mutator->thread;
    if (thread->current->gc == mutator->gc)
        tn_fatal("a thread left a heap while it was running one of that heap's fibers");
    tn_lock_acquire(&thread->lock);
    tn_list_remove(&thread->mutators, &mutator->thread_link);
    tn_lock_release(&thread->lock);
    gc_with_world_lock(mutator->gc, leave, mutator);
}

/* The thread may have been cancelled in a blocking call, or have exited from a fiber. */
static void exit_thread(void)
{
    gc_thread *thread = &gc_this_thread;
    if (gc_thread_is_parked(thread))
        gc_unpark();
    gc_fiber_abandon(thread, &thread->own);
    thread->own.blocking = (gc_blocking){0};
    thread->ban_depth = 0;
    while (thread->mutators.first)
        detach_wholly(mutator_of(thread->mutators.first));
}

/* Returns 0 or an errno. Nothing fails once exit_thread is due, since that needs `current`. */
static int ready_thread(gc_thread *thread)
{
    int error = thread->current ? 0 : tn_os_stack_find(&thread->own.stack);
    error = error ? error : tn_os_call_at_late_exit(exit_thread);
    if (error || thread->current)
        return error;
    thread->current = &thread->own;
    thread->handle = pthread_self();
    thread->id = gettid();
    return 0;
}

static gc_mutator *add_mutator(tn_gc *gc, gc_mutator *storage)
{
    gc_thread *thread = &gc_this_thread;
    int error = ready_thread(thread);
    if (error && error != ENOMEM)
        tn_message("cannot attach to a collected heap: cannot find this thread's stack, or hear of "
                   "its exit: %s",
                   strerror(error));
    if (error)
        return tn_fail(error);
    gc_mutator *mutator = storage ? storage : tn_metadata_alloc(&gc->account, sizeof *mutator);
    if (!mutator)
        return tn_fail(ENOMEM);
    *mutator = (gc_mutator){.gc = gc, .thread = thread, .is_lent = storage != NULL};
    gc_context_set_closed(mutator);
    gc_with_world_lock(gc, join, mutator);
    tn_lock_acquire(&thread->lock);
    tn_list_push(&thread->mutators, &mutator->thread_link);
    tn_lock_release(&thread->lock);
    return mutator;
}

/* These two count the attaches inside a blocking call. */
static void enter(gc_thread *thread)
{
    gc_blocking *blocking = thread->current ? &thread->current->blocking : NULL;
    if (blocking && blocking->top && !blocking->entry_count++)
        gc_unpark();
    if (gc_thread_is_parked(thread))
        tn_fatal("tn_gc_attach was called inside one of the collector's callbacks");
}

static void reblock(gc_thread *thread)
{
    tn_fiber *current = thread->current;
    if (current && current->blocking.top && !--current->blocking.entry_count)
        gc_park_as_blocked(current);
}

gc_mutator *gc_attach(tn_gc *gc, gc_mutator *storage)
{
    enter(&gc_this_thread);
    gc_mutator *mutator = gc_mutator_find(gc);
    if (mutator || (mutator = add_mutator(gc, storage)))
        mutator->attach_count++;
    else
        reblock(&gc_this_thread);
    return mutator;
}

tn_mutator *tn_gc_attach(tn_gc *gc)
{
    gc_mutator *mutator = gc_attach(gc, NULL);
    return mutator ? &mutator->fast : NULL;
}

void gc_detach(gc_mutator *mutator, bool wholly)
{
    if (wholly || mutator->attach_count == 1 || mutator->thread != &gc_this_thread ||
        gc_thread_is_parked(mutator->thread))
        gc_check_may_stop(mutator);
    if (wholly || !--mutator->attach_count)
        detach_wholly(mutator);
    else if (gc_this_thread.current->blocking.entry_count == 1)
        gc_mutator_interrupt(mutator); /* so that a later use is caught */
    reblock(&gc_this_thread);
}

void tn_gc_detach(tn_mutator *fast)
{
    gc_detach(gc_mutator_of(fast), false);
}

/* A thread that was running may have been halfway through a barrier or an allocation. Its
 * remembered set counts as overflowed, so the next young collection reads every old object. */
void gc_drop_other_threads(tn_gc *gc)
{
    gc->world_lock = gc->turnstile = (tn_lock){0};
    GC_EACH_MUTATOR (mutator, gc) {
        if (mutator->thread == &gc_this_thread)
            continue;
        if (!gc_thread_is_parked(mutator->thread)) {
            gc_context_repair(mutator);
            gc_remembered_salvage(&mutator->remembered);
        }
        remove_mutator(mutator);
    }
    /* A thread that was halfway through a switch had yet to make its new fiber `current`. */
    GC_EACH_FIBER (fiber, &gc->fibers.dirty) {
        if (fiber->is_running && fiber != gc_this_thread.current) {
            fiber->is_running = false;
            fiber->stack.top = NULL;
        }
    }
}

void gc_thread_forked(void)
{
    gc_thread *thread = &gc_this_thread;
    atomic_fetch_and(&thread->state, GC_PARKED);
    thread->lock = (tn_lock){0};
    thread->id = gettid();
}
