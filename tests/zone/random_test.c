/* Seeded random phases, in one thread and on zones that many threads pass around. */
#include <stdatomic.h>

#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"

enum { THREADS = 16, WITNESS_BYTES = 3000 };

/* A zone at rest, with a block that shows whether another zone was given its memory. */
typedef struct parked_zone {
    pthread_mutex_t lock;
    tn_zone *zone;
    void *witness;
    uint64_t tag;
} parked_zone;

static parked_zone parked[24];

static void check_witness(const parked_zone *place)
{
    REQUIRE(!place->zone || pattern_holds(place->witness, WITNESS_BYTES, place->tag));
}

static void use(parked_zone *place, rng *random)
{
    static const size_t keeps[] = {0, 0, TN_ZERO, 20 * KIB, 4 * MIB};
    check_witness(place);
    if (!place->zone || rng_one_in(random, 4)) {
        tn_zone_destroy(place->zone);
        tn_zone_options options = {.keep_bytes = keeps[rng_below(random, COUNT_OF(keeps))]};
        place->zone = TN_MUST(tn_zone_create(&options));
    } else if (!rng_one_in(random, 4)) {
        tn_zone_reset(place->zone);
    }
    place->witness = TN_MUST(tn_zone_alloc(place->zone, WITNESS_BYTES));
    place->tag = rng_next(random);
    pattern_fill(place->witness, WITNESS_BYTES, place->tag);
    zone_run_phase(place->zone, random, rng_size(random, 0, 2000), rng_size(random, 1, 2 * MIB));
}

static void *run_phases(void *random)
{
    for (int phase = 0; phase < (process_is_sanitized() ? 15 : 60); phase++) {
        parked_zone *place = &parked[rng_below(random, COUNT_OF(parked))];
        pthread_mutex_lock(&place->lock);
        use(place, random);
        pthread_mutex_unlock(&place->lock);
        if (rng_one_in(random, 50))
            tn_trim();
    }
    return NULL;
}

static int set_up(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(parked); i++)
        parked[i] = (parked_zone){.lock = PTHREAD_MUTEX_INITIALIZER};
    return 0;
}

/* tn_trim cannot reach another thread's cache, so this also shows that exits gave theirs back. */
static void assert_all_comes_back(void)
{
    for (size_t i = 0; i < COUNT_OF(parked); i++) {
        check_witness(&parked[i]);
        tn_zone_destroy(parked[i].zone);
    }
    assert_int_equal(zone_bytes_left(), 0);
}

static void in_one_thread(void **state)
{
    (void)state;
    rng random = rng_start();
    for (int round = 0; round < 40; round++)
        run_phases(&random);
    assert_all_comes_back();
}

static void passed_among_many_threads(void **state)
{
    (void)state;
    rng random = rng_start(), randoms[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        randoms[i] = rng_split(&random);
    for (int generation = 0; generation < 4; generation++)
        thread_run_many(THREADS, run_phases, randoms, sizeof *randoms);
    assert_all_comes_back();
}

static atomic_bool stopping;

static void *cycle_zone(void *unused)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (size_t size = KIB; size <= 2 * MIB; size *= 2)
        *(char *)TN_MUST(tn_zone_alloc(zone, size)) = 1;
    tn_zone_destroy(zone);
    return unused;
}

static void *cycle_zones(void *unused)
{
    while (!atomic_load(&stopping))
        cycle_zone(unused);
    return unused;
}

static void cycle_and_trim(void *unused)
{
    cycle_zone(unused);
    tn_trim();
}

static void across_fork_while_another_thread_works(void **state)
{
    (void)state;
    pthread_t other = thread_start(cycle_zones, NULL);
    for (int i = 0; i < 50; i++)
        assert_child_succeeds(cycle_and_trim, NULL);
    atomic_store(&stopping, true);
    thread_join(other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(in_one_thread, set_up),
        cmocka_unit_test_setup(passed_among_many_threads, set_up),
        cmocka_unit_test(across_fork_while_another_thread_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
