/* Seeded random programs on 1 to 8 threads at once. SOAK_SECONDS=N goes on for that long, with ever
 * new seeds and longer programs. TEST_BRIEF=1 runs only as much as under a sanitizer. */
#include "program.h"

#include <time.h>

#include "support/process.h"
#include "support/test.h"

static const struct {
    tn_gc_options options;
    size_t step_count; /* of all threads together */
} modes[] = {
    {{.stress = 5, .verify = true}, 2000},
    {{.stress = 61}, 12000},
    {{.stress = 200, .verify = true, .exact_only = true}, 12000},
    {{0}, 60000},
    {{.verify = true, .young_bytes = 64 << 10, .large_bytes = 4 << 10}, 20000},
    {{.never_move = true, .stress = 300, .verify = true}, 12000},
    {{.limit_bytes = 3 << 20}, 40000},
    {{.stress_slices = true, .verify = true}, 8000},
    {{.stress_slices = true, .stress = 9, .exact_only = true, .large_bytes = 4 << 10}, 20000},
    {{.stress_slices = true, .stress = 17, .limit_bytes = 4 << 20}, 20000},
    {{.pause_goal_us = 50}, 60000},
    {{.pause_goal_us = TN_ZERO}, 40000},
};

static uint64_t sliced_count, relocated_bytes;

static void run_mode(rng *random, size_t mode, size_t thread_count, size_t percent)
{
    trial plan = {modes[mode].options, &taggings[rng_below(random, TAGGING_COUNT)], thread_count,
                  modes[mode].step_count * percent / 100 / thread_count,
                  .collects = rng_one_in(random, 3)};
    /* Teams and the helper need workers, however few the cores. */
    static const char *const thread_counts[] = {"1", "3", "10"};
    REQUIRE(
        tn_set_option("TENURE_THREADS", thread_counts[rng_below(random, COUNT_OF(thread_counts))]));
    tn_gc_stats stats = trial_run(random, plan).stats;
    assert_true(stats.young_collections + stats.full_collections > 0);
    sliced_count += stats.sliced_collections;
    relocated_bytes += stats.relocated_bytes;
}

static void test_each_mode_on_each_count_of_threads(void **state)
{
    (void)state;
    rng random = rng_start();
    bool is_brief = process_is_sanitized() || getenv("TEST_BRIEF");
    for (size_t thread_count = 1; thread_count <= PROGRAMS_MAX; thread_count++)
        for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
            if ((mode + thread_count) % (is_brief ? 4 : 2) == 0)
                run_mode(&random, mode, thread_count, is_brief ? 20 : 50);
    assert_true(sliced_count > 0 && relocated_bytes > 0);
}

static void test_soak(void **state)
{
    (void)state;
    const char *seconds = getenv("SOAK_SECONDS");
    rng random = rng_start();
    size_t count = 0;
    for (time_t end = time(NULL) + (seconds ? strtol(seconds, NULL, 10) : 0);
         !count || time(NULL) < end; count++)
        run_mode(&random, rng_below(&random, COUNT_OF(modes)),
                 rng_between(&random, 1, PROGRAMS_MAX), seconds ? rng_size(&random, 100, 800) : 30);
    print_message("%zu trials\n", count);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_each_mode_on_each_count_of_threads),
        cmocka_unit_test(test_soak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
