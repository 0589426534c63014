/* Suspended fibers beside a workload on Tenure. Each holds the only reference to a node, and checks
 * that node whenever it is resumed. They take turns, and never finish. */
#ifndef BENCH_GC_SUSPENDED_H
#define BENCH_GC_SUSPENDED_H

#include "gc/tree.h"

#include <sys/mman.h>
#include <ucontext.h>

_Static_assert(THREAD_COUNT == 1, "the fibers belong to one thread");

enum { FIBER_COUNT = 100000, FIBER_STACK_BYTES = 16384, OPERATIONS_PER_RESUME = 4 };

static struct fiber {
    tn_fiber *registration;
    ucontext_t context;
} fibers[FIBER_COUNT];

static ucontext_t thread_context;
static size_t running_index;

/* For the fiber that starts next, which takes it before any safepoint. */
static struct node *handed_node;

static void swap_in(void *context)
{
    swapcontext(&thread_context, context);
}

static void swap_out(void *context)
{
    swapcontext(context, &thread_context);
}

static void fiber_main(void)
{
    const struct node *held = handed_node;
    while (held->value == running_index)
        tn_fiber_switch(mutator, NULL, swap_out, &fibers[running_index].context);
    errx(EXIT_FAILURE, "fiber %zu lost its node", running_index);
}

static void fiber_resume(size_t index)
{
    running_index = index;
    tn_fiber_switch(mutator, fibers[index].registration, swap_in, &fibers[index].context);
}

static void fiber_create(struct fiber *fiber, void *stack)
{
    fiber->registration = must(tn_fiber_register(mutator, stack, FIBER_STACK_BYTES, NULL));
    if (getcontext(&fiber->context) != 0)
        err(EXIT_FAILURE, "getcontext");
    fiber->context.uc_stack = (stack_t){.ss_sp = stack, .ss_size = FIBER_STACK_BYTES};
    makecontext(&fiber->context, fiber_main, 0);
}

static inline void fibers_start(void)
{
    char *stacks = mmap(NULL, (size_t)FIBER_COUNT * FIBER_STACK_BYTES, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    if (stacks == MAP_FAILED)
        err(EXIT_FAILURE, "cannot map the fibers' stacks");
    for (size_t i = 0; i < FIBER_COUNT; i++) {
        fiber_create(&fibers[i], stacks + i * FIBER_STACK_BYTES);
        handed_node = node_create(NULL, NULL, i);
        fiber_resume(i);
    }
}

static inline void fibers_step(uint64_t operation)
{
    if (operation % OPERATIONS_PER_RESUME == 0)
        fiber_resume(operation / OPERATIONS_PER_RESUME % FIBER_COUNT);
}

#endif
