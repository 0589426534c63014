/* Fibers that carry their own scratch, with scopes open across each switch. */
#include <ucontext.h>

#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#else
#define __tsan_create_fiber(flags) NULL
#define __tsan_get_current_fiber() NULL
#define __tsan_switch_to_fiber(fiber, flags) (void)(fiber)
#endif

typedef struct context {
    ucontext_t registers;
    void *sanitizer;
} context;

typedef struct fiber {
    context own, resumer;
    tn_scratch *area;
    bool is_done;
    char stack[256 * KIB];
} fiber;

static fiber fibers[3];

static void swap(context *from, context *to)
{
    from->sanitizer = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(to->sanitizer, 0);
    REQUIRE(swapcontext(&from->registers, &to->registers) == 0);
}

/* Not inlined, so that no thread-local's address is kept across a switch. */
__attribute__((noinline)) static void descend(fiber *self, tn_zone *out, uint64_t depth)
{
    TN_SCRATCH_APART(scratch, depth % 3 ? out : NULL);
    uint64_t tag = (uintptr_t)self + depth;
    char *block = TN_MUST(tn_zone_alloc(scratch, 5000));
    pattern_fill(block, 5000, tag);
    swap(&self->own, &self->resumer);
    if (depth)
        descend(self, scratch, depth - 1);
    zone_fill(scratch, 20 * KIB);
    swap(&self->own, &self->resumer);
    REQUIRE(pattern_holds(block, 5000, tag));
}

static void run_fiber(int index)
{
    fiber *self = &fibers[index];
    descend(self, NULL, 4 + 2 * (uint64_t)index);
    self->is_done = true;
    swap(&self->own, &self->resumer);
}

static void *resume(void *argument)
{
    fiber *next = argument;
    TN_SCRATCH(scratch);
    char *block = TN_MUST(tn_zone_alloc(scratch, 5000));
    pattern_fill(block, 5000, 1);
    tn_scratch *before = tn_scratch_switch(next->area);
    swap(&next->resumer, &next->own);
    REQUIRE(tn_scratch_switch(before) == next->area);
    REQUIRE(tn_scratch_zone() == scratch && pattern_holds(block, 5000, 1));
    return NULL;
}

static void start_fiber(int index, tn_budget *budget)
{
    fiber *self = &fibers[index];
    self->area = TN_MUST(tn_scratch_create(&(tn_zone_options){.budget = budget}));
    self->own.sanitizer = __tsan_create_fiber(0);
    REQUIRE(getcontext(&self->own.registers) == 0);
    self->own.registers.uc_stack = (stack_t){.ss_sp = self->stack, .ss_size = sizeof self->stack};
    makecontext(&self->own.registers, (void (*)(void))run_fiber, 1, index);
}

/* Each fiber runs now on this thread and now on a new one. */
static void run_fibers(void *is_debugged)
{
    if (is_debugged)
        tn_impl_debug_start();
    rng random = rng_start();
    tn_budget *budget = budget_of(0);
    for (size_t i = 0; i < COUNT_OF(fibers); i++)
        start_fiber((int)i, budget);
    for (size_t left = COUNT_OF(fibers); left;) {
        fiber *next = &fibers[rng_below(&random, COUNT_OF(fibers))];
        if (next->is_done)
            continue;
        (void)(rng_one_in(&random, 2) ? resume(next) : thread_run(resume, next));
        left -= next->is_done;
    }
    REQUIRE(tn_usage_read(budget).scratch.bytes > 0);
    for (size_t i = 0; i < COUNT_OF(fibers); i++)
        tn_scratch_destroy(fibers[i].area);
    REQUIRE(tn_usage_read(budget).total.bytes == 0);
}

/* By status alone, since AddressSanitizer warns of any swapcontext. */
static void fibers_interleave_and_change_thread(void **state)
{
    for (int is_debugged = 0; is_debugged < 2; is_debugged++) {
        child_result result = child_run(run_fibers, is_debugged ? state : NULL);
        if (result.status)
            fail_msg("%s", result.errors);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fibers_interleave_and_change_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
