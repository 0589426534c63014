/* Coroutines on swapcontext, as a runtime would write them, with the sanitizers' annotations. Their
 * contexts are off the stack, so the collector sees no register there. */
#ifndef TESTS_GC_COROUTINE_H
#define TESTS_GC_COROUTINE_H

#include "crowd.h"

#include <sys/mman.h>
#include <ucontext.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): each is present only under its sanitizer */
__attribute__((weak)) void __sanitizer_start_switch_fiber(void **fake, const void *low,
                                                          size_t size);
__attribute__((weak)) void __sanitizer_finish_switch_fiber(void *fake, const void **low,
                                                           size_t *size);
__attribute__((weak)) void *__tsan_get_current_fiber(void);
__attribute__((weak)) void *__tsan_create_fiber(unsigned flags);
__attribute__((weak)) void __tsan_destroy_fiber(void *fiber);
__attribute__((weak)) void __tsan_switch_to_fiber(void *fiber, unsigned flags);
/* NOLINTEND(bugprone-reserved-identifier) */

#define STACK_BYTES (256 * KIB)

typedef struct coroutine coroutine;
typedef void coroutine_body(coroutine *self);

struct coroutine {
    fixture heap; /* the view of whichever thread runs it */
    tn_fiber *fiber;
    coroutine_body *body;
    void *argument;
    long number;
    bool is_done;
    coroutine *caller, *peer; /* who resumed it, and the other side of its latest switch */
    ucontext_t context;
    const void *stack;
    size_t stack_size;
    void *fake_frames, *tsan_fiber;
};

static _Thread_local coroutine *coroutine_arriving;

/* Inlined, since ThreadSanitizer would take its return for one on the other stack. */
static inline __attribute__((always_inline)) void coroutine_depart(coroutine *from, coroutine *to)
{
    to->peer = from;
    coroutine_arriving = to;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(from->is_done ? NULL : &from->fake_frames, to->stack,
                                       to->stack_size);
    if (__tsan_switch_to_fiber)
        __tsan_switch_to_fiber(to->tsan_fiber, 0);
}

static inline void coroutine_arrive(coroutine *self)
{
    if (__sanitizer_finish_switch_fiber)
        __sanitizer_finish_switch_fiber(self->fake_frames, &self->peer->stack,
                                        &self->peer->stack_size);
}

static inline void coroutine_swap(void *argument)
{
    coroutine *from = argument, *to = from->peer;
    coroutine_depart(from, to);
    REQUIRE(swapcontext(&from->context, &to->context) == 0);
    coroutine_arrive(from);
}

static inline void coroutine_switch(coroutine *from, coroutine *to)
{
    from->peer = to;
    from->heap.mutator = tn_fiber_switch(from->heap.mutator, to->fiber, coroutine_swap, from);
}

static inline void resume(coroutine *self, coroutine *other)
{
    other->caller = self;
    other->heap.mutator = tn_gc_current(other->heap.gc);
    coroutine_switch(self, other);
}

static inline void yield(coroutine *self)
{
    coroutine_switch(self, self->caller);
}

static inline void coroutine_main(void)
{
    coroutine *self = coroutine_arriving;
    coroutine_arrive(self);
    self->body(self);
    self->is_done = true;
    coroutine *caller = self->caller;
    tn_fiber_switch(self->heap.mutator, caller->fiber, NULL, NULL);
    coroutine_depart(self, caller);
    setcontext(&caller->context);
}

static inline coroutine *coroutine_viewing(const fixture *heap)
{
    coroutine *self = TN_MUST(calloc(1, sizeof *self));
    self->heap = attach_to(heap);
    tn_gc_detach(self->heap.mutator);
    return self;
}

/* Stands for the calling thread's own stack; for `free`. The thread is attached. */
static inline coroutine *coroutine_of_thread(const fixture *heap)
{
    coroutine *self = coroutine_viewing(heap);
    self->tsan_fiber = __tsan_get_current_fiber ? __tsan_get_current_fiber() : NULL;
    return self;
}

static NOINLINE __attribute__((unused)) void coroutine_prepare(coroutine *self, void *stack)
{
    REQUIRE(getcontext(&self->context) == 0);
    self->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = STACK_BYTES};
    makecontext(&self->context, coroutine_main, 0);
    /* Or AddressSanitizer would clear the whole stack's shadow at each switch. */
    self->context.uc_stack = (stack_t){0};
}

static inline coroutine *coroutine_unregistered(const fixture *heap, coroutine_body *body)
{
    coroutine *self = coroutine_viewing(heap);
    void *stack =
        mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(stack != MAP_FAILED);
    self->body = body;
    self->stack = stack;
    self->stack_size = STACK_BYTES;
    self->tsan_fiber = __tsan_create_fiber ? __tsan_create_fiber(0) : NULL;
    coroutine_prepare(self, stack);
    return self;
}

static inline void coroutine_register(coroutine *self, void *owner)
{
    self->fiber =
        TN_MUST(tn_fiber_register(self->heap.mutator, (void *)self->stack, STACK_BYTES, owner));
}

static inline coroutine *coroutine_create(const fixture *heap, coroutine_body *body, long number)
{
    coroutine *self = coroutine_unregistered(heap, body);
    self->number = number;
    coroutine_register(self, NULL);
    return self;
}

/* For one whose fiber is gone. */
static inline void coroutine_free(coroutine *self)
{
    if (__tsan_destroy_fiber)
        __tsan_destroy_fiber(self->tsan_fiber);
    REQUIRE(munmap((void *)self->stack, STACK_BYTES) == 0);
    free(self);
}

static inline void coroutine_destroy(coroutine *self)
{
    tn_fiber_unregister(tn_gc_current(self->heap.gc), self->fiber);
    coroutine_free(self);
}

/* A body that keeps a new chain across each yield, until `argument` is set. */
static inline void hold_chains(coroutine *self)
{
    while (!self->argument) {
        struct node *chain = new_chain(&self->heap, self->number);
        yield(self);
        REQUIRE(self->heap.mutator == tn_gc_current(self->heap.gc));
        REQUIRE(chain_starts_at(chain, self->number));
    }
}

/* Has one that runs hold_chains check its last chain, and destroys it. */
static inline void finish_holder(coroutine *self, coroutine *holder)
{
    holder->argument = holder;
    resume(self, holder);
    REQUIRE(holder->is_done);
    coroutine_destroy(holder);
}

#endif
