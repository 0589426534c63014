/* Code among threads, across forks, and where the system forbids it. */
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.h"
#include "support/child.h"
#include "support/exec_policy.h"
#include "support/test.h"
#include "support/thread.h"

static tn_code *space;
static _Atomic(char *) newest;
static atomic_bool is_over;

static void *run_on(void *first)
{
    for (int last = 0; !atomic_load(&is_over);) {
        int value = call(atomic_load(&newest));
        REQUIRE(call(first) == 0 && value >= last);
        last = value;
    }
    return NULL;
}

static void test_threads_run_on_beside_writes(void)
{
    space = TN_MUST(tn_code_create(NULL));
    newest = install(space, 16, 0);
    pthread_t runner = thread_start(run_on, newest);
    for (uint16_t i = 1; i < 3000; i++)
        atomic_store(&newest, install(space, 32, i));
    atomic_store(&is_over, true);
    thread_join(runner);
    tn_code_destroy(space);
}

static void *churn(void *unused)
{
    for (uint16_t i = 0; !atomic_load(&is_over); i++) {
        char *block = install(space, 48, i);
        REQUIRE(call(block) == i);
        tn_code_free(block);
    }
    return unused;
}

/* Each side rewrites the same block and takes new ones, while the other is alive. */
static void diverge(char *shared, uint16_t value, int to_other, int from_other)
{
    char token = 0, *own = install(space, 16, value);
    REQUIRE(try_rewrite(space, shared, value));
    REQUIRE(write(to_other, &token, 1) == 1 && read(from_other, &token, 1) == 1);
    REQUIRE(call(shared) == value && call(own) == value);
    tn_code_free(own);
}

static void test_a_fork_shares_nothing(void)
{
    space = TN_MUST(tn_code_create(NULL));
    char *shared = install(space, 16, 0);
    int down[2], up[2], status;
    REQUIRE(pipe(down) == 0 && pipe(up) == 0);
    pthread_t churner = thread_start(churn, NULL);
    for (uint16_t round = 1; round < 40; round++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            REQUIRE(call(shared) == round - 1);
            diverge(shared, 1000, up[1], down[0]);
            _exit(0);
        }
        diverge(shared, round, down[1], up[0]);
        REQUIRE(waitpid(child, &status, 0) == child && status == 0);
    }
    atomic_store(&is_over, true);
    thread_join(churner);
    tn_code_destroy(space);
}

static void expect_refusal(bool (*deny)(void))
{
    space = TN_MUST(tn_code_create(NULL));
    char *block = install(space, 16, 1);
    if (deny()) {
        assert_refused(tn_code_create(NULL), EPERM);
        assert_false(try_rewrite(space, block, 2));
        assert_int_equal(errno, EPERM);
    } else {
        print_message("this system cannot impose the policy\n");
    }
    assert_int_equal(call(block), 1);
    tn_code_destroy(space);
}

static void test_refusal_by_prctl(void)
{
    expect_refusal(deny_exec_by_prctl);
}

static void test_refusal_by_seccomp(void)
{
    expect_refusal(deny_exec_by_seccomp);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_threads_run_on_beside_writes), CHILD_TEST(test_a_fork_shares_nothing),
        CHILD_TEST(test_refusal_by_prctl), CHILD_TEST(test_refusal_by_seccomp)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
