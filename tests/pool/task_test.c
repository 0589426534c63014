/* Tasks on the workers. */
#include <sched.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/wait.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "base/attributes.h"
#include "os/fault.h"
#include "os/workers.h"
#include "support/child.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

static atomic_int step_count, wanted_count, is_inside, may_leave;

static void await(atomic_int *word, int least)
{
    while (atomic_load(word) < least)
        sched_yield();
}

static tn_task *start(bool (*step)(void *), const char *thread_count)
{
    tn_workers_are_forbidden = false; /* this child's parent has one thread */
    REQUIRE(tn_set_option("TENURE_THREADS", thread_count));
    return TN_MUST(tn_task_create(step, &step_count));
}

static bool count_up(void *count)
{
    REQUIRE(!atomic_exchange(&is_inside, true));
    tn_free(opaque_pointer(TN_MUST(tn_malloc(100 * KIB))));
    sched_yield();
    atomic_store(&is_inside, false);
    return atomic_fetch_add((atomic_int *)count, 1) + 1 < atomic_load(&wanted_count);
}

static void test_steps_follow_posts_one_at_a_time(void)
{
    size_t thread_count = process_thread_count();
    tn_task *task = start(count_up, "4");
    assert_int_equal(process_thread_count(), thread_count);
    for (int round = 0; round < 100; round++) {
        int goal = atomic_fetch_add(&wanted_count, 3) + 3;
        assert_true(tn_task_post(task) && tn_task_post(task));
        await(&step_count, goal);
    }
    tn_task_destroy(task);
}

static void test_destroying_ends_endless_work(void)
{
    tn_task *task = start(count_up, "2");
    wanted_count = INT32_MAX;
    assert_true(tn_task_post(task));
    await(&step_count, 10);
    tn_task_destroy(task);
    assert_false(is_inside);
}

static void test_no_worker(void)
{
    tn_task *task = start(count_up, "1");
    assert_false(tn_task_post(task));
    REQUIRE(tn_set_option("TENURE_THREADS", "2"));
    tn_fault_arm(TN_CALL_THREAD, 1, true);
    assert_false(tn_task_post(task));
    assert_true(tn_fault_disarm());
    tn_task_destroy(task);
    assert_int_equal(step_count, 0);
}

static bool use_stack(void *count)
{
    char frame[256 * KIB];
    memset(opaque_pointer(frame), 1, sizeof frame);
    atomic_fetch_add((atomic_int *)count, *(char *)opaque_pointer(frame));
    return false;
}

static void test_the_stack_is_large_whatever_the_default(void)
{
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 128 * KIB);
    assert_int_equal(pthread_setattr_default_np(&small), 0);
    tn_task *task = start(use_stack, "2");
    assert_true(tn_task_post(task));
    await(&step_count, 1);
    tn_task_destroy(task);
}

static bool linger(void *count)
{
    atomic_fetch_add((atomic_int *)count, 1);
    while (!atomic_load(&may_leave))
        usleep(1000);
    return false;
}

static void test_collections_do_not_wait_for_a_step(void)
{
    tn_task *task = start(linger, "2");
    assert_true(tn_task_post(task));
    await(&step_count, 1);
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_type pair = tn_gc_define(gc, &(tn_type_spec){.name = "pair", .size = 16, .refs = 1});
    tn_mutator *m = TN_MUST(tn_gc_attach(gc));
    void **list = NULL;
    size_t length = 0;
    for (size_t i = 0; i < 500000; i++) {
        void **head = TN_MUST(tn_new(m, pair));
        tn_store(m, head, &head[0], list);
        list = head;
    }
    tn_gc_collect(m, 2);
    for (; list; list = list[0])
        length++;
    assert_int_equal(length, 500000);
    tn_gc_detach(m);
    tn_gc_destroy(gc);
    atomic_store(&may_leave, true);
    tn_task_destroy(task);
}

static void test_a_fork_falls_between_steps(void)
{
    tn_task *task = start(count_up, "2");
    wanted_count = INT32_MAX;
    assert_true(tn_task_post(task));
    for (int round = 0, status; round < 30; round++) {
        await(&step_count, step_count + 1);
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            REQUIRE(!is_inside);
            int goal = step_count + 2;
            if (tn_task_post(task))
                await(&step_count, goal);
            else
                REQUIRE(TN_UNDER_TSAN);
            tn_task_destroy(task);
            _exit(0);
        }
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    tn_task_destroy(task);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CHILD_TEST(test_steps_follow_posts_one_at_a_time),
                                       CHILD_TEST(test_destroying_ends_endless_work),
                                       CHILD_TEST(test_no_worker),
                                       CHILD_TEST(test_the_stack_is_large_whatever_the_default),
                                       CHILD_TEST(test_collections_do_not_wait_for_a_step),
                                       CHILD_TEST(test_a_fork_falls_between_steps)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
