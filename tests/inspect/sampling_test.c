/* What must stay as it was while allocations are sampled. */
#include <tenure/tenure.h>

#include "pool/sampler.h"
#include "support/child.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

static void start_sampling(void)
{
    REQUIRE(tn_set_option("TENURE_PROFILE_PERIOD", "4K"));
    tn_profile_start();
}

static void test_counts_stay_exact(void)
{
    static void *blocks[3000];
    rng random = rng_start();
    tn_usage expected = tn_usage_read(NULL);
    for (size_t step = 0; step < 200000; step++) {
        if (step == 20000) /* with pages in every state */
            start_sampling();
        void **block = &blocks[rng_below(&random, rng_one_in(&random, 2) ? 4 : COUNT_OF(blocks))];
        if (*block) {
            expected.frees++;
            expected.freed_bytes += tn_usable_size(*block);
            tn_free(*block);
            *block = NULL;
        } else {
            *block = TN_MUST(tn_malloc(rng_size(&random, 1, rng_one_in(&random, 50) ? MIB : 200)));
            expected.allocations++;
            expected.allocated_bytes += tn_usable_size(*block);
        }
        if (!rng_one_in(&random, 200))
            continue;
        tn_usage usage = tn_usage_read(NULL);
        assert_int_equal(usage.allocations, expected.allocations);
        assert_int_equal(usage.frees, expected.frees);
        assert_int_equal(usage.allocated_bytes, expected.allocated_bytes);
        assert_int_equal(usage.freed_bytes, expected.freed_bytes);
    }
}

static void test_a_zones_last_block_grows_in_place(void)
{
    start_sampling();
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    char *block = NULL;
    for (size_t size = 0; size < MIB; size += 64) {
        block = TN_MUST(tn_zone_realloc(zone, block, size, size + 64));
        assert_true(tn_zone_held_bytes(zone) < 8 * MIB);
    }
    tn_zone_destroy(zone);
}

static void test_a_rewind_after_a_block_has_shrunk_leaves_the_zone_its_limit(void)
{
    start_sampling();
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    char *block = TN_MUST(tn_zone_alloc(zone, 64));
    tn_mark mark = tn_zone_mark(zone);
    assert_ptr_equal(tn_zone_realloc(zone, block, 64, 8), block);
    tn_zone_rewind(zone, mark);
    assert_non_null(tn_zone_alloc(zone, MIB));
    assert_true(tn_zone_held_bytes(zone) >= MIB);
    tn_zone_destroy(zone);
}

static void add_in_use(const tn_samples *samples, void *sum)
{
    TN_VECTOR_EACH (const tn_site, site, &samples->sites)
        *(uint64_t *)sum += site->in_use.bytes;
}

static uint64_t sampled_bytes(void)
{
    uint64_t sum = 0;
    tn_sampler_read(add_in_use, &sum);
    return sum;
}

/* A block of two periods is always sampled, and stands for itself. */
static void test_a_sample_outlives_a_refused_realloc(void)
{
    start_sampling();
    const size_t sizes[] = {10000, 500000, 40 * MIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *block = TN_MUST(tn_malloc(sizes[i]));
        assert_refused(tn_realloc(opaque_pointer(block), opaque_size(SIZE_MAX / 4)), ENOMEM);
        assert_int_equal(sampled_bytes(), sizes[i]);
        block = TN_MUST(tn_realloc(block, 2 * sizes[i]));
        assert_int_equal(sampled_bytes(), 2 * sizes[i]);
        tn_free(block);
        assert_int_equal(sampled_bytes(), 0);
    }
}

static void free_twice(void *unused)
{
    (void)unused;
    REQUIRE(tn_set_option("TENURE_PROFILE_PERIOD", "1"));
    tn_profile_start();
    void *block = TN_MUST(tn_malloc(48)), *again = opaque_pointer(block);
    tn_free(block);
    tn_free(again);
}

static void test_a_sampled_block_cannot_be_freed_twice(void **state)
{
    (void)state;
    assert_child_aborts(free_twice, NULL, "double free");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_counts_stay_exact),
        CHILD_TEST(test_a_zones_last_block_grows_in_place),
        CHILD_TEST(test_a_rewind_after_a_block_has_shrunk_leaves_the_zone_its_limit),
        CHILD_TEST(test_a_sample_outlives_a_refused_realloc),
        cmocka_unit_test(test_a_sampled_block_cannot_be_freed_twice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
