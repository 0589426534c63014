/* Clocks, stacks and time zones. */
#include "platform/clock.h"
#include "platform/stack.h"
#include "platform/time_zone.h"
#include "support/random.h"
#include "support/test.h"
#include "support/thread.h"

#include <stdlib.h>
#include <time.h>

#define HOUR_MS INT64_C(3600000)

/* Midnight on the two days of 2024 when clocks changed in the zone below. */
#define SPRING_MS INT64_C(1710028800000)
#define AUTUMN_MS INT64_C(1730592000000)

static int use_eastern_time(void **state)
{
    (void)state;
    setenv("TZ", "EST5EDT,M3.2.0,M11.1.0", 1);
    tzset();
    return 0;
}

static void clocks_tell_the_time(void **state)
{
    (void)state;
    assert_true(llabs(js_clock_wall_ms() / 1000 - time(NULL)) < 60);
    uint64_t start = js_clock_monotonic_ns();
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
    assert_true(js_clock_monotonic_ns() - start >= 1000000);
    assert_int_not_equal(js_random_seed(), js_random_seed());
}

static void *check_stack_bottom(void *argument)
{
    pthread_attr_t attributes;
    void *bottom;
    size_t size;
    REQUIRE(pthread_getattr_np(pthread_self(), &attributes) == 0);
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    REQUIRE(js_stack_bottom() == (uintptr_t)bottom);
    return argument;
}

static void each_thread_has_the_stack_that_libc_reports(void **state)
{
    check_stack_bottom(state);
    thread_run(check_stack_bottom, state);
}

static void skipped_and_repeated_times_take_the_earlier_offset(void **state)
{
    (void)state;
    js_time_zone_cache cache = {0};
    assert_int_equal(js_time_zone_to_utc(&cache, SPRING_MS + 2 * HOUR_MS), SPRING_MS + 7 * HOUR_MS);
    assert_int_equal(js_time_zone_to_utc(&cache, SPRING_MS + 4 * HOUR_MS), SPRING_MS + 8 * HOUR_MS);
    assert_int_equal(js_time_zone_to_utc(&cache, AUTUMN_MS + 1 * HOUR_MS), AUTUMN_MS + 5 * HOUR_MS);
    assert_int_equal(js_time_zone_to_utc(&cache, AUTUMN_MS + 2 * HOUR_MS), AUTUMN_MS + 7 * HOUR_MS);

    char name[JS_TIME_ZONE_NAME_SIZE];
    js_time_zone_name(SPRING_MS + 7 * HOUR_MS - 1, name);
    assert_string_equal(name, "EST");
    js_time_zone_name(SPRING_MS + 7 * HOUR_MS, name);
    assert_string_equal(name, "EDT");
}

static void the_cache_never_changes_an_answer(void **state)
{
    (void)state;
    rng random = rng_start();
    js_time_zone_cache cache = {0};
    int64_t now = SPRING_MS;
    for (int step = 0; step < 50000; step++) {
        int64_t distance = (int64_t)rng_size(&random, 1, 300 * 24 * HOUR_MS);
        now += rng_one_in(&random, 2) ? distance : -distance;
        assert_int_equal(js_time_zone_offset_ms(&cache, now),
                         js_time_zone_offset_ms(&(js_time_zone_cache){0}, now));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clocks_tell_the_time),
        cmocka_unit_test(each_thread_has_the_stack_that_libc_reports),
        cmocka_unit_test(skipped_and_repeated_times_take_the_earlier_offset),
        cmocka_unit_test(the_cache_never_changes_an_answer),
    };
    return cmocka_run_group_tests(tests, use_eastern_time, NULL);
}
