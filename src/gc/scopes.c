/* Blocking calls, bans on collection, and leaving either by longjmp. */
#include "base/check.h"
#include "gc/fibers.h"
#include "gc/heap.h"

#include <errno.h>

typedef struct blocking_call {
    void *(*work)(void *);
    void *value; /* its argument */
    void **result;
} blocking_call;

void gc_park_as_blocked(tn_fiber *current)
{
    gc_check_no_ban(&gc_this_thread);
    current->stack.top = current->blocking.top;
    current->stack.fake_frames = current->blocking.fake_frames;
    atomic_store_explicit(&gc_this_thread.is_blocked, true, memory_order_relaxed);
    gc_park();
}

static void call_blocked(void *argument)
{
    blocking_call *call = argument;
    tn_fiber *current = gc_this_thread.current;
    gc_blocking outer = current->blocking;
    current->blocking = (gc_blocking){current->stack.top, current->stack.fake_frames, 0};
    atomic_store_explicit(&gc_this_thread.is_blocked, true, memory_order_relaxed);
    gc_park();
    void *result = call->work(call->value);
    if (current->blocking.entry_count)
        tn_fatal("the work of tn_gc_blocking attached more often than it detached");
    gc_unpark();
    current->blocking = outer;
    *call->result = result;
}

void *tn_gc_blocking(tn_mutator *fast, void *(*work)(void *), void *argument)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_check_may_stop(mutator);
    gc_check_no_ban(mutator->thread);
    gc_mutator_interrupt(mutator); /* so that a use inside is caught */
    void *result;
    tn_os_stack_freeze(&mutator->thread->current->stack, call_blocked,
                       &(blocking_call){work, argument, &result});
    return result;
}

void tn_gc_forbid(tn_mutator *fast, const char *name)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_check_own(mutator);
    if (!mutator->thread->ban_depth++)
        mutator->thread->ban_name = name ? name : "unnamed";
    mutator->ban_depth++;
    TN_POKE(fast->impl_limit, NULL);
}

void tn_gc_permit(tn_mutator *fast)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_check_own(mutator);
    if (!mutator->ban_depth--)
        tn_fatal("tn_gc_permit has no tn_gc_forbid to end");
    mutator->thread->ban_depth--;
}

tn_gc_state tn_impl_gc_save(tn_mutator *fast)
{
    const gc_mutator *mutator = gc_mutator_of(fast);
    tn_fiber *current = mutator->thread->current;
    return (tn_gc_state){.impl_stack = current,
                         .impl_top = current->blocking.top,
                         .impl_fake_frames = current->blocking.fake_frames,
                         .impl_entry_count = current->blocking.entry_count,
                         .impl_attach_count = mutator->attach_count,
                         .impl_ban_depth = mutator->ban_depth};
}

void tn_gc_restore(tn_mutator *fast, const tn_gc_state *state)
{
    gc_mutator *mutator = gc_mutator_of(fast);
    gc_thread *thread = mutator->thread;
    tn_fiber *saved = state->impl_stack;
    gc_check_own(mutator);
    if (gc_thread_is_parked(thread))
        gc_unpark();
    gc_fiber_abandon(thread, saved);
    saved->blocking =
        (gc_blocking){state->impl_top, state->impl_fake_frames, state->impl_entry_count};
    mutator->attach_count = state->impl_attach_count;
    thread->ban_depth += state->impl_ban_depth - mutator->ban_depth;
    mutator->ban_depth = state->impl_ban_depth;
    gc_mutator_interrupt(mutator);
    if (saved->blocking.top && !saved->blocking.entry_count)
        gc_park_as_blocked(saved);
}
