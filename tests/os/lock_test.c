#include "os/lock.h"

#include <sched.h>

#include "os/fault.h"
#include "support/test.h"
#include "support/thread.h"

enum { THREADS = 4, ROUNDS = 20000 };

static tn_lock lock;
static size_t counter;

static void *count(void *unused)
{
    for (size_t round = 0; round < ROUNDS; round++) {
        tn_lock_acquire(&lock);
        size_t before = counter;
        if (round % 500 == 0)
            sched_yield(); /* so that the others stop spinning */
        counter = before + 1;
        tn_lock_release(&lock);
    }
    return unused;
}

static void assert_exclusion(void)
{
    counter = 0;
    thread_run_many(THREADS, count, NULL, 0);
    assert_int_equal(counter, THREADS * ROUNDS);
}

static void test_it_excludes(void **state)
{
    (void)state;
    assert_exclusion();
}

static void test_it_excludes_when_it_cannot_sleep(void **state)
{
    (void)state;
    tn_fault_arm(TN_CALL_WAIT, 1, true);
    assert_exclusion();
    tn_fault_disarm();
}

static void test_only_the_freezing_thread_passes_a_frozen_lock(void **state)
{
    (void)state;
    counter = 0;
    tn_lock_freeze(&lock, true);
    pthread_t other = thread_start(count, NULL);
    count(NULL);
    assert_int_equal(counter, ROUNDS);
    assert_false(tn_lock_try(&lock));
    tn_lock_freeze(&lock, false);
    thread_join(other);
    assert_int_equal(counter, 2 * ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_it_excludes),
        cmocka_unit_test(test_it_excludes_when_it_cannot_sleep),
        cmocka_unit_test(test_only_the_freezing_thread_passes_a_frozen_lock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
