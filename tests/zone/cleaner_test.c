/* The chunk pool, and the cleaner that prunes it. */
#include <string.h>
#include <unistd.h>

#include "fixture.h"
#include "support/child.h"
#include "support/cushion.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "zone/chunk.h"

/* Leaves more than five chunks of each size in the shared pool. */
static void *stock_the_pool(void *unused)
{
    tn_zone *zones[10];
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        zone_fill(zones[i] = TN_MUST(tn_zone_create(NULL)), 700 * KIB);
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        tn_zone_destroy(zones[i]);
    return unused;
}

static bool pool_holds(size_t small, size_t medium, size_t large)
{
    return tn_chunks_pooled(TN_CHUNK_SMALL) == small &&
           tn_chunks_pooled(TN_CHUNK_MEDIUM) == medium && tn_chunks_pooled(TN_CHUNK_LARGE) == large;
}

static void wait_for_a_cleaning(void)
{
    while (!pool_holds(5, 5, 5))
        usleep(1000);
}

static void *use_one_chunk(void *unused)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    void *block = TN_MUST(tn_zone_alloc(zone, 8));
    tn_zone_destroy(zone);
    (void)unused;
    return block;
}

static void a_chunk_passes_from_thread_to_thread(void)
{
    void *block = thread_run(use_one_chunk, NULL);
    REQUIRE(pool_holds(1, 0, 0));
    REQUIRE(thread_run(use_one_chunk, NULL) == block);
    REQUIRE(pool_holds(1, 0, 0));
}

static void *stock_and_clean(void *unused)
{
    for (uint64_t round = 0; round < 3; round++) {
        stock_the_pool(unused);
        tn_cleaner_tick(round * 5000);
    }
    return stock_the_pool(unused);
}

static void the_pool_stays_capped_among_threads(void)
{
    thread_run_many(4, stock_and_clean, NULL, 0);
    assert_in_range(tn_chunks_pooled(TN_CHUNK_SMALL), 5, 64);
    assert_in_range(tn_chunks_pooled(TN_CHUNK_MEDIUM), 5, 16);
    assert_in_range(tn_chunks_pooled(TN_CHUNK_LARGE), 5, 8);
    tn_trim();
    REQUIRE(pool_holds(0, 0, 0));
    assert_int_equal(tn_usage_read(NULL).chunk_pool.bytes, 0);
}

static void five_chunks_stay_after_five_seconds(void)
{
    for (uint64_t start = 70000; start <= 80000; start += 5000) {
        thread_run(stock_the_pool, NULL);
        if (start == 70000)
            assert_int_equal(tn_cleaner_tick(start), 5000);
        assert_int_equal(tn_cleaner_tick(start + 4999), 1);
        REQUIRE(pool_holds(20, 16, 8));
        assert_int_equal(tn_cleaner_tick(start + 5000), 5000);
        REQUIRE(pool_holds(5, 5, 5));
    }
}

static void the_period_and_the_count_are_options(void)
{
    REQUIRE(tn_set_option("TENURE_CLEANER_PERIOD", "100"));
    REQUIRE(tn_set_option("TENURE_CLEANER_CHUNKS", "9"));
    thread_run(stock_the_pool, NULL);
    assert_int_equal(tn_cleaner_tick(0), 100);
    assert_int_equal(tn_cleaner_tick(99), 1);
    REQUIRE(pool_holds(20, 16, 9));
    tn_cleaner_tick(100);
    REQUIRE(pool_holds(9, 9, 9));
    REQUIRE(tn_set_option("TENURE_CLEANER_CHUNKS", "0"));
    tn_cleaner_tick(200);
    REQUIRE(pool_holds(0, 0, 0));
}

static void a_clock_that_goes_back_starts_a_new_period(void)
{
    thread_run(stock_the_pool, NULL);
    tn_cleaner_tick(1000000);
    assert_int_equal(tn_cleaner_tick(10), 5000);
    REQUIRE(pool_holds(20, 16, 8));
    tn_cleaner_tick(5010);
    REQUIRE(pool_holds(5, 5, 5));
}

static void an_idle_cushion_is_returned(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    memset(TN_MUST(tn_zone_alloc(zone, 2 * MIB)), 1, 2 * MIB);
    tn_zone_destroy(zone);
    tn_cleaner_tick(0);
    REQUIRE(tn_usage_read(NULL).cushion_bytes >= 2 * MIB);
    tn_cleaner_tick(5000);
    tn_cleaner_tick(10000);
    assert_int_equal(tn_usage_read(NULL).cushion_bytes, cushion_in_split_pages());
}

static void wait_for_thread_count(size_t count)
{
    while (process_thread_count() != count) /* a joined thread leaves the list a moment later */
        usleep(1000);
}

static void the_thread_starts_once_cleans_and_stops(void)
{
    REQUIRE(tn_set_option("TENURE_CLEANER_PERIOD", "2"));
    for (int round = 0; round < 2; round++) {
        tn_cleaner_stop();
        thread_run(stock_the_pool, NULL);
        usleep(10000);
        REQUIRE(pool_holds(20, 16, 8));
        REQUIRE(tn_cleaner_start() && tn_cleaner_start());
        wait_for_a_cleaning();
    }
    size_t count = process_thread_count();
    tn_cleaner_stop();
    wait_for_thread_count(count - 1);
}

static void a_stop_does_not_wait_for_the_period(void)
{
    REQUIRE(tn_set_option("TENURE_CLEANER_PERIOD", "100000000"));
    thread_run(stock_the_pool, NULL);
    for (int round = 0; round < 50; round++) {
        REQUIRE(tn_cleaner_start());
        tn_cleaner_stop();
    }
    REQUIRE(pool_holds(20, 16, 8));
}

static void clean_in_the_child(void *unused)
{
    tn_cleaner_stop();
    stock_the_pool(unused);
    if (process_is_sanitized()) /* they cannot start a thread after such a fork */
        return;
    REQUIRE(process_thread_count() == 1 && tn_cleaner_start());
    wait_for_a_cleaning();
    tn_cleaner_stop();
}

static void the_child_of_a_fork_may_start_its_own(void)
{
    REQUIRE(tn_set_option("TENURE_CLEANER_PERIOD", "1") && tn_cleaner_start());
    for (int round = 0; round < 5; round++) {
        stock_the_pool(NULL);
        assert_child_succeeds(clean_in_the_child, NULL);
    }
    wait_for_a_cleaning();
    tn_cleaner_stop();
}

static void the_environment_starts_the_thread(void)
{
    REQUIRE(setenv("TENURE_CLEANER", "1", 1) == 0 && setenv("TENURE_CLEANER_PERIOD", "2", 1) == 0);
    REQUIRE(execl("/proc/self/exe", "cleaner_test", "wait", NULL) == 0);
}

int main(int argument_count, char **arguments)
{
    if (argument_count > 1 && strcmp(arguments[1], "wait") == 0) {
        thread_run(stock_the_pool, NULL);
        while (tn_chunks_pooled(TN_CHUNK_MEDIUM) > 5)
            usleep(1000);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        CHILD_TEST(a_chunk_passes_from_thread_to_thread),
        CHILD_TEST(the_pool_stays_capped_among_threads),
        CHILD_TEST(five_chunks_stay_after_five_seconds),
        CHILD_TEST(the_period_and_the_count_are_options),
        CHILD_TEST(a_clock_that_goes_back_starts_a_new_period),
        CHILD_TEST(an_idle_cushion_is_returned),
        CHILD_TEST(the_thread_starts_once_cleans_and_stops),
        CHILD_TEST(a_stop_does_not_wait_for_the_period),
        CHILD_TEST(the_child_of_a_fork_may_start_its_own),
        CHILD_TEST(the_environment_starts_the_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
