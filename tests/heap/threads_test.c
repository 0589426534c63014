/* What threads hold: when new, idle, asleep and gone. Each test starts in an unused heap. */
#include <semaphore.h>
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

/* For the heap's own tables. */
#define SLACK_BYTES (256 * KIB)

static pthread_barrier_t barrier;

/* Lets the main thread look while all the others stand still. */
static void stand_for_inspection(void)
{
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
}

static size_t held_while_threads_stand(unsigned count, thread_body *body)
{
    pthread_t threads[100];
    REQUIRE(count <= COUNT_OF(threads) && pthread_barrier_init(&barrier, NULL, count + 1) == 0);
    for (size_t i = 0; i < count; i++)
        threads[i] = thread_start(body, NULL);
    pthread_barrier_wait(&barrier);
    size_t held = heap_held_bytes();
    pthread_barrier_wait(&barrier);
    for (size_t i = 0; i < count; i++)
        thread_join(threads[i]);
    return held;
}

static void assert_all_comes_back(void)
{
    tn_trim();
    assert_in_range(heap_held_bytes(), 0, SLACK_BYTES);
}

static void *stand_only(void *unused)
{
    stand_for_inspection();
    return unused;
}

static void a_thread_that_never_allocates_costs_nothing(void)
{
    size_t before = heap_held_bytes();
    assert_int_equal(held_while_threads_stand(16, stand_only), before);
}

static void *use_lightly_and_stand(void *unused)
{
    void *blocks[200];
    rng random = {0};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = TN_MUST(tn_malloc(rng_between(&random, 16, 1537)));
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        tn_free(blocks[i]);
    return stand_only(unused);
}

static void idle_threads_hold_little(void)
{
    enum { THREADS = 100 };
    assert_in_range(held_while_threads_stand(THREADS, use_lightly_and_stand), 0,
                    64 * KIB * THREADS);
}

static void *warm_up_and_stand(void *unused)
{
    warm_up_all();
    return stand_only(unused);
}

static void caches_are_given_back_at_exit(void)
{
    assert_true(held_while_threads_stand(16, warm_up_and_stand) > SLACK_BYTES);
    assert_all_comes_back();
}

static void *leave_one_block(void *tag)
{
    warm_up(64);
    void *block = TN_MUST(tn_malloc(64));
    pattern_fill(block, 64, *(size_t *)tag);
    return block;
}

static void pages_of_exited_threads_are_used_again(void)
{
    void *blocks[500];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = thread_run(leave_one_block, &i);
    assert_in_range(heap_held_bytes(), 0, MIB); /* a page each would be eight times that */
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_true(pattern_holds(blocks[i], 64, i));
        tn_free(blocks[i]);
    }
    assert_all_comes_back();
}

/* Each frees too few blocks to fill a batch, and allocates none. */
static void frees_by_brief_threads_arrive(void)
{
    rng random = rng_start();
    for (int i = 0; i < 400; i++)
        thread_run(chain_free, chain_build(&random, 4 * SMALL_MAX, SMALL_MAX / 2, 2 * SMALL_MAX));
    assert_all_comes_back();
}

/* Passes one chain at a time from a producer to a consumer. */
static struct {
    sem_t empty, full;
    chain *blocks;
} belt;

static void *consume(void *unused)
{
    for (;;) {
        REQUIRE(sem_wait(&belt.full) == 0);
        chain *blocks = belt.blocks;
        sem_post(&belt.empty);
        if (!blocks)
            return unused;
        chain_free(blocks);
    }
}

static void produce(chain *blocks)
{
    REQUIRE(sem_wait(&belt.empty) == 0);
    belt.blocks = blocks;
    sem_post(&belt.full);
}

static void a_producer_gets_back_what_its_consumer_frees(void)
{
    rng random = rng_start();
    REQUIRE(sem_init(&belt.empty, 0, 1) == 0 && sem_init(&belt.full, 0, 0) == 0);
    pthread_t consumer = thread_start(consume, NULL);
    for (size_t high = 64; high <= MEDIUM_MAX; high *= 8)
        for (int i = 0; i < 200; i++)
            produce(chain_build(&random, 128 * KIB, 16, high));
    produce(NULL);
    thread_join(consumer);
    assert_in_range(tn_usage_read(NULL).heap.peak_bytes, 128 * KIB, 12 * MIB);
    assert_all_comes_back();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(a_thread_that_never_allocates_costs_nothing),
        CHILD_TEST(idle_threads_hold_little),
        CHILD_TEST(caches_are_given_back_at_exit),
        CHILD_TEST(pages_of_exited_threads_are_used_again),
        CHILD_TEST(frees_by_brief_threads_arrive),
        CHILD_TEST(a_producer_gets_back_what_its_consumer_frees),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
