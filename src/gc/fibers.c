/* Registering fibers, and switching between them. */
#include "gc/fibers.h"

#include "base/check.h"
#include "gc/heap.h"

#include <errno.h>

static tn_list *list_of(const tn_fiber *fiber)
{
    return fiber->is_dirty ? &fiber->gc->fibers.dirty : &fiber->gc->fibers.clean;
}

void gc_fiber_set_dirty(tn_fiber *fiber, bool is_dirty)
{
    gc_pass_remove(&fiber->gc->fibers.pass, list_of(fiber), &fiber->link);
    fiber->is_dirty = is_dirty;
    tn_list_push(list_of(fiber), &fiber->link);
}

void gc_fiber_destroy(tn_fiber *fiber)
{
    if (fiber->waiting_at)
        *fiber->waiting_at = NULL;
    gc_pass_remove(&fiber->gc->fibers.pass, list_of(fiber), &fiber->link);
    tn_metadata_free(&fiber->gc->account, fiber, sizeof *fiber);
}

/* What scanning it takes, as bytes copied or marked. */
static size_t weight_of(const tn_fiber *fiber)
{
    return TN_KIB + (fiber->stack.top ? 2 * (size_t)(fiber->stack.high - fiber->stack.top) : 0);
}

bool gc_fibers_pass(tn_gc *gc, void (*visit)(tn_gc *gc, tn_fiber *fiber), gc_slice *slice)
{
    const tn_list *clean = &gc->fibers.clean;
    for (tn_link *link; (link = gc_pass_take(&gc->fibers.pass, &clean, 1));) {
        tn_fiber *fiber = TN_CONTAINER_OF(link, tn_fiber, link);
        size_t work = weight_of(fiber);
        visit(gc, fiber);
        if (!gc_slice_spend(slice, work))
            return false;
    }
    return true;
}

tn_fiber *tn_fiber_register(tn_mutator *fast, void *stack, size_t size, void *owner)
{
    tn_gc *gc = gc_mutator_of(fast)->gc;
    if (!stack || !size) {
        tn_message("cannot register a fiber: its stack is NULL or empty");
        return tn_fail(EINVAL);
    }
    gc_lock_for(fast, owner);
    tn_fiber *fiber = gc_alloc_record(gc, sizeof *fiber);
    if (fiber) {
        *fiber = (tn_fiber){.stack = {.low = stack, .high = (char *)stack + size},
                            .gc = gc,
                            .owner = owner,
                            .is_dirty = true};
        tn_list_append(list_of(fiber), &fiber->link);
    }
    gc_unlock(gc);
    if (!fiber)
        return tn_fail(ENOMEM);
    gc_add_burden(gc, weight_of(fiber));
    return fiber;
}

void tn_fiber_unregister(tn_mutator *fast, tn_fiber *fiber)
{
    tn_gc *gc = gc_mutator_of(fast)->gc;
    if (!fiber)
        return;
    if (fiber->gc != gc || fiber->is_running)
        tn_fatal("tn_fiber_unregister: the fiber is %s",
                 fiber->gc == gc ? "running" : "another heap's");
    gc_lock_for(fast, NULL);
    gc_fiber_destroy(fiber);
    gc_unlock(gc);
}

static void move_to(gc_thread *thread, tn_fiber *to)
{
    if (to->gc && !to->is_dirty) {
        gc_lock(to->gc);
        gc_fiber_set_dirty(to, true);
        gc_unlock(to->gc);
        gc_add_burden(to->gc, weight_of(to));
    }
    thread->current->is_running = false;
    to->is_running = true;
    thread->current = to;
}

void gc_fiber_abandon(gc_thread *thread, tn_fiber *to)
{
    thread->current->stack.top = to->stack.top = NULL;
    if (thread->current != to)
        thread->current->blocking = (gc_blocking){0};
    move_to(thread, to);
}

/* When this returns it may be on another thread, so it reads no thread-local after the swap. */
tn_mutator *tn_fiber_switch(tn_mutator *fast, tn_fiber *to, void (*swap)(void *), void *argument)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_thread *thread = mutator->thread;
    tn_fiber *from = thread->current;
    to = to ? to : &thread->own;
    if (thread != &gc_this_thread || gc_thread_is_parked(thread))
        gc_check_may_stop(mutator);
    if (to == from || (to->gc && (to->is_running || to->gc != mutator->gc)))
        tn_fatal("tn_fiber_switch: the fiber is %s",
                 to == from || to->is_running ? "running already" : "another heap's");
    to->resumer = fast;
    if (!swap) {
        gc_fiber_abandon(thread, to);
        return fast;
    }
    move_to(thread, to);
    gc_heed_burden(mutator);
    tn_os_stack_freeze(&from->stack, swap, argument);
    return from->gc ? from->resumer : fast; /* a thread's own stack serves all its heaps */
}
