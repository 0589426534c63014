/* Freed memory returns to the system: by itself after a burst, and wholly on tn_trim. Each test
 * starts in an unused heap. */
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/cushion.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

static void assert_growth_within(size_t resident_before, size_t bytes)
{
    tn_usage usage = tn_usage_read(NULL);
    assert_in_range(usage.heap.bytes + usage.cushion_bytes, 0, bytes);
    if (!process_is_sanitized())
        assert_in_range(process_resident_bytes(), 0, resident_before + bytes);
}

static void free_here(chain *blocks)
{
    chain_free(blocks);
}

/* The thread that allocated sleeps meanwhile, and makes no call afterwards. */
static void free_elsewhere(chain *blocks)
{
    thread_run(chain_free, blocks);
}

static void free_half_elsewhere_first(chain *blocks)
{
    free_elsewhere(chain_split(blocks));
    free_here(blocks);
}

static void free_half_here_first(chain *blocks)
{
    free_here(chain_split(blocks));
    free_elsewhere(blocks);
}

/* The last blocks to go are far apart, so each that a cache keeps would hold a page. */
static void free_scattered(chain *blocks)
{
    while (blocks->next)
        chain_free(chain_split(blocks));
    chain_free(blocks);
}

typedef struct burst {
    size_t low, high; /* of block sizes */
    void (*free_all)(chain *);
} burst;

static void check_burst(void *argument)
{
    const burst *plan = argument;
    rng random = rng_start();
    size_t bytes = process_is_sanitized() ? 32 * MIB : 128 * MIB;
    size_t before = process_resident_bytes();
    chain *blocks = chain_build(&random, bytes, plan->low, plan->high);
    assert_true(process_resident_bytes() >= before + bytes - MIB);
    plan->free_all(blocks);
    assert_growth_within(before, 16 * MIB);
}

static void run_burst(void **state)
{
    assert_child_succeeds(check_burst, *state);
}

static void repeated_bursts_leave_a_bounded_cushion(void)
{
    rng random = rng_start();
    size_t before = process_resident_bytes();
    for (int i = 0; i < (process_is_sanitized() ? 2 : 10); i++)
        chain_free(chain_build(&random, 128 * MIB, SMALL_MAX / 2, SMALL_MAX));
    assert_growth_within(before, 96 * MIB);
    tn_trim();
    assert_growth_within(before, 4 * MIB);
}

static void pages_freed_at_one_size_serve_any_other(void)
{
    rng random = rng_start();
    for (size_t size = 64; size <= 4 * MIB; size *= 4)
        chain_free(chain_build(&random, 16 * MIB, size, size));
    assert_in_range(tn_usage_read(NULL).heap.peak_bytes, 16 * MIB, 24 * MIB);
}

static void freed_medium_blocks_merge(void)
{
    rng random = rng_start();
    chain *survivors = chain_build(&random, 16 * MIB, 2 * KIB, 4 * KIB);
    /* One block in 64 stays, which keeps most of the pages with the heap. */
    for (int i = 0; i < 6; i++)
        chain_free(chain_split(survivors));
    chain_build(&random, 8 * MIB, 30 * KIB, 40 * KIB);
    assert_in_range(heap_held_bytes(), 8 * MIB, 20 * MIB);
}

static void holes_between_large_blocks_add_few_mappings(void)
{
    size_t before = process_mapping_count();
    static void *blocks[2000];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = TN_MUST(tn_malloc(2 * MEDIUM_MAX));
    for (size_t i = 0; i < COUNT_OF(blocks); i += 2)
        tn_free(blocks[i]);
    tn_trim();
    assert_in_range(process_mapping_count(), 0, before + COUNT_OF(blocks) / 10);
}

static void trim_of_an_unused_heap_gives_nothing(void)
{
    assert_int_equal(tn_trim(), 0);
}

static void trim_gives_back_every_free_page(void)
{
    rng random = rng_start();
    size_t before = process_resident_bytes();
    /* In some rounds, emptying the caches overfills the cushion. That part counts too. */
    for (int round = 0; round < 20; round++) {
        warm_up_all();
        chain_free(chain_build(&random, rng_between(&random, MIB, 8 * MIB), 16, 2 * MEDIUM_MAX));
        size_t cushion = tn_usage_read(NULL).cushion_bytes;
        size_t given = tn_trim();
        assert_in_range(given, cushion ? cushion : 1, SIZE_MAX);
        assert_int_equal(tn_usage_read(NULL).cushion_bytes, cushion_in_split_pages());
        assert_growth_within(before, MIB);
        assert_int_equal(tn_trim(), 0);
    }
}

static void trim_spares_live_blocks(void)
{
    static const size_t sizes[] = {16, SMALL_MAX, 3 * KIB, 50 * KIB, MEDIUM_MAX + 1};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *blocks[300];
        for (size_t j = 0; j < COUNT_OF(blocks); j++) {
            blocks[j] = TN_MUST(tn_malloc(sizes[i]));
            pattern_fill(blocks[j], sizes[i], j);
        }
        for (size_t j = 0; j < COUNT_OF(blocks); j++)
            if (j % 7)
                tn_free(blocks[j]);
        tn_trim();
        for (size_t j = 0; j < COUNT_OF(blocks); j += 7)
            assert_true(pattern_holds(blocks[j], sizes[i], j));
    }
}

#define BURST(range, low, high, free_all)                                                     \
    {                                                                                         \
        .name = #range "_burst_" #free_all, .test_func = run_burst, .initial_state = &(burst) \
        {                                                                                     \
            low, high, free_all                                                               \
        }                                                                                     \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        BURST(small, 16, SMALL_MAX, free_here),
        BURST(small, 16, SMALL_MAX, free_elsewhere),
        BURST(small, 16, SMALL_MAX, free_half_elsewhere_first),
        BURST(small, 16, SMALL_MAX, free_half_here_first),
        BURST(small, 16, SMALL_MAX, free_scattered),
        BURST(medium, SMALL_MAX, 8 * KIB, free_here),
        BURST(medium, SMALL_MAX, MEDIUM_MAX, free_elsewhere),
        BURST(medium, SMALL_MAX, MEDIUM_MAX, free_half_elsewhere_first),
        BURST(medium, SMALL_MAX, 8 * KIB, free_half_here_first),
        BURST(medium, SMALL_MAX, 8 * KIB, free_scattered),
        BURST(large, MEDIUM_MAX, 4 * MIB, free_here),
        BURST(large, MEDIUM_MAX, 4 * MIB, free_half_here_first),
        BURST(mapped, MAPPED_MIN, 2 * MAPPED_MIN, free_elsewhere),
        CHILD_TEST(repeated_bursts_leave_a_bounded_cushion),
        CHILD_TEST(pages_freed_at_one_size_serve_any_other),
        CHILD_TEST(freed_medium_blocks_merge),
        CHILD_TEST(holes_between_large_blocks_add_few_mappings),
        CHILD_TEST(trim_of_an_unused_heap_gives_nothing),
        CHILD_TEST(trim_gives_back_every_free_page),
        CHILD_TEST(trim_spares_live_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
