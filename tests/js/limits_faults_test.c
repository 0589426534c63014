/* Cuts each script short at each of its allocations in turn, and runs it again. A real limit is met
 * only where the heap takes a block; here the linker sends every allocation through this file. */
#include "limits_runs.h"
#include "support/test.h"

#include <string.h>

typedef enum fault { FAIL_ONCE, FAIL_FROM_THEN_ON, INTERRUPT } fault;

static struct {
    tn_js *js; /* NULL while no fault is planned */
    fault kind;
    long countdown;
} plan;

static bool is_refused(void)
{
    if (!plan.js || --plan.countdown > 0)
        return false;
    if (plan.kind == INTERRUPT)
        tn_js_interrupt(plan.js);
    return plan.kind == FAIL_FROM_THEN_ON || (plan.kind == FAIL_ONCE && !plan.countdown);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */
__typeof__(tn_impl_gc_create) __real_tn_impl_gc_create, __wrap_tn_impl_gc_create;
__typeof__(tn_impl_new) __real_tn_impl_new, __wrap_tn_impl_new;
__typeof__(tn_new_pinned) __real_tn_new_pinned, __wrap_tn_new_pinned;

/* Under stress, no allocation is done inline. */
tn_gc *__wrap_tn_impl_gc_create(const tn_gc_options *options, size_t size)
{
    tn_gc_options stressed = *options;
    stressed.stress = 1000;
    return __real_tn_impl_gc_create(&stressed, size);
}

void *__wrap_tn_impl_new(tn_mutator *mutator, tn_type type, size_t count)
{
    return is_refused() ? NULL : __real_tn_impl_new(mutator, type, count);
}

void *__wrap_tn_new_pinned(tn_mutator *mutator, tn_type type, size_t count)
{
    return is_refused() ? NULL : __real_tn_new_pinned(mutator, type, count);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
 */

/* Returns whether the script came to its `nth` allocation. */
static bool cut_short(const exercise *script, fault kind, long nth)
{
    tn_js *js = plan.js = limited_runtime(0);
    plan.kind = kind;
    plan.countdown = nth;
    tn_js_value result = run_to_end(js, script->source);
    plan.js = NULL;
    if (result)
        tn_js_resume(js);
    const char *first = text_of_run(js, result);
    if (strcmp(first, script->gives) != 0 &&
        strcmp(first, kind == INTERRUPT ? INTERRUPTED : OUT_OF_MEMORY) != 0)
        fail_msg("%s, cut at allocation %ld: %s", script->name, nth, first);

    forget_failure(js);
    const char *second = outcome(js, script->source);
    if (strcmp(second, script->gives) != 0)
        fail_msg("%s, after a cut at allocation %ld: %s", script->name, nth, second);
    tn_js_destroy(js);
    return plan.countdown <= 0;
}

static void cut_everywhere(fault kind)
{
    for (const exercise *script = workout(); script->name; script++) {
        long nth = 1;
        while (cut_short(script, kind, nth))
            nth++;
        assert_true(nth > 50);
    }
}

static void any_one_allocation_may_fail(void **state)
{
    (void)state;
    cut_everywhere(FAIL_ONCE);
}

static void all_allocations_from_any_one_may_fail(void **state)
{
    (void)state;
    cut_everywhere(FAIL_FROM_THEN_ON);
}

static void an_interrupt_may_come_at_any_allocation(void **state)
{
    (void)state;
    cut_everywhere(INTERRUPT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_allocation_may_fail),
        cmocka_unit_test(all_allocations_from_any_one_may_fail),
        cmocka_unit_test(an_interrupt_may_come_at_any_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
