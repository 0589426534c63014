/* Fails each system call in turn, once and from then on, in a process that has mapped nothing. */
#include "os/fault.h"

#include <sys/wait.h>
#include <unistd.h>

#include "support/child.h"
#include "support/process.h"
#include "support/test.h"
#include "tour.h"

enum { UNTOUCHED = 10, ABSORBED, REFUSED };

typedef struct trial {
    unsigned calls;
    long nth;
    bool lasting;
} trial;

static void run_trial(void *argument)
{
    const trial *plan = argument;
    tn_fault_arm(plan->calls, plan->nth, plan->lasting);
    size_t refusals = tour_all_heaps();
    bool has_struck = tn_fault_disarm();
    REQUIRE(has_struck || refusals == 0);
    if (refusals)
        REQUIRE(tour_all_heaps() == 0);
    _exit(!has_struck ? UNTOUCHED : refusals ? REFUSED : ABSORBED);
}

/* Returns how many of the trials had a request refused. */
static long sweep(unsigned calls, bool lasting)
{
    long refused_count = 0;
    /* Late calls are repeats of early ones, so the steps lengthen. */
    long stride_ratio = process_is_sanitized() ? 1 : 16;
    for (trial plan = {calls, 1, lasting};; plan.nth += 1 + plan.nth / stride_ratio) {
        child_result result = child_run(run_trial, &plan);
        int outcome = WIFEXITED(result.status) ? WEXITSTATUS(result.status) : -1;
        if (outcome < UNTOUCHED || outcome > REFUSED || result.errors[0])
            fail_msg("call %ld of %#x: status %#x: %s", plan.nth, calls, (unsigned)result.status,
                     result.errors);
        if (outcome == UNTOUCHED) {
            assert_true(plan.nth > 1);
            return refused_count;
        }
        refused_count += outcome == REFUSED;
    }
}

static void test_a_refused_mapping_is_a_clean_failure(void **state)
{
    (void)state;
    sweep(TN_CALL_MAP, false);
    assert_true(sweep(TN_CALL_MAP, true) > 0);
}

static void test_other_memory_calls_are_never_needed(void **state)
{
    (void)state;
    const unsigned calls[] = {TN_CALL_UNMAP, TN_CALL_REMAP, TN_CALL_DISCARD, TN_CALL_ADVISE};
    for (size_t i = 0; i < COUNT_OF(calls); i++)
        assert_int_equal(sweep(calls[i], false), 0);
}

static void test_everything_failing_at_once(void **state)
{
    (void)state;
    assert_true(sweep(TN_CALL_ANY, true) > 0);
}

static void test_thread_calls_failing(void **state)
{
    (void)state;
    assert_true(sweep(TN_CALL_THREAD, true) > 0); /* attaching needs the stack's bounds */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_refused_mapping_is_a_clean_failure),
        cmocka_unit_test(test_other_memory_calls_are_never_needed),
        cmocka_unit_test(test_everything_failing_at_once),
        cmocka_unit_test(test_thread_calls_failing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
