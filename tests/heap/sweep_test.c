/* The pages between live medium blocks return to the system, and the blocks stay whole. */
#include <string.h>
#include <tenure/tenure.h>

#include "os/memory.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

enum { BLOCK_BYTES = 5000, BLOCK_COUNT = 6400, SURVIVOR_STRIDE = 40 };

static char *blocks[BLOCK_COUNT];

static void leave_survivors(tn_heap *heap)
{
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        blocks[i] = TN_MUST(tn_heap_alloc(heap, BLOCK_BYTES));
        pattern_fill(blocks[i], BLOCK_BYTES, i);
    }
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        if (i % SURVIVOR_STRIDE)
            tn_free(blocks[i]);
}

/* Looks half way between each two survivors. */
static size_t resident_percent(void)
{
    size_t count = 0;
    for (size_t i = SURVIVOR_STRIDE / 2; i < BLOCK_COUNT; i += SURVIVOR_STRIDE)
        count += tn_os_resident_bytes(blocks[i], 1) > 0;
    return count * 100 / (BLOCK_COUNT / SURVIVOR_STRIDE);
}

/* The page in which an arena starts stays, and the larger it is, the more looks fall in one. */
static size_t swept_percent(void)
{
    return tn_os_page_size() > 16 * KIB ? 30 : 15;
}

static void assert_survivors_whole(void)
{
    for (size_t i = 0; i < BLOCK_COUNT; i += SURVIVOR_STRIDE)
        assert_true(pattern_holds(blocks[i], BLOCK_BYTES, i));
}

static tn_heap *start(const char *period_ms)
{
    REQUIRE(tn_set_option("TENURE_CLEANER_PERIOD", period_ms));
    return tn_heap_of(TN_KIND_PRIMARY);
}

static void trim_takes_the_holes_and_they_serve_again(void)
{
    tn_heap *heap = start("1000000");
    leave_survivors(heap);
    assert_in_range(resident_percent(), 90, 100);
    assert_in_range(tn_trim(), 16 * MIB, 40 * MIB);
    assert_in_range(resident_percent(), 0, swept_percent());
    assert_int_equal(tn_trim(), 0);
    tn_free(opaque_pointer(TN_MUST(tn_malloc(2 * KIB))));
    assert_in_range(tn_trim(), 0, tn_os_page_size());
    size_t held = heap_held_bytes();
    rng random = rng_start();
    chain_build(&random, 16 * MIB, 2 * KIB, 20 * KIB);
    assert_int_equal(heap_held_bytes(), held);
    assert_survivors_whole();
}

static void the_cleaner_takes_holes_that_a_period_left_alone(void)
{
    leave_survivors(start("1000000"));
    tn_cleaner_tick(0);
    tn_cleaner_tick(1000000);
    assert_in_range(resident_percent(), 90, 100);
    tn_cleaner_tick(2000000);
    assert_in_range(resident_percent(), 0, swept_percent());
    assert_survivors_whole();
}

static void use_small_blocks(void)
{
    rng random = {1};
    chain_free(chain_build(&random, MIB, 500, 1000));
}

/* These two end only once the memory has gone back. */
static void a_busy_heap_sweeps_itself(void)
{
    leave_survivors(start("1"));
    while (resident_percent() > swept_percent())
        use_small_blocks();
    assert_survivors_whole();
}

static void a_busy_heap_sheds_an_idle_cushion(void)
{
    start("1000000");
    for (int i = 0; i < 3; i++)
        tn_free(memset(opaque_pointer(TN_MUST(tn_malloc(24 * MIB))), 1, 24 * MIB));
    assert_in_range(tn_usage_read(NULL).cushion_bytes, 20 * MIB, 64 * MIB);
    start("1");
    while (tn_usage_read(NULL).cushion_bytes > 8 * MIB)
        use_small_blocks();
}

/* That would be slow, and no help: the arenas stay charged. */
static void a_refusal_at_a_limit_leaves_the_holes(void)
{
    tn_heap *heap = start("1000000");
    leave_survivors(heap);
    tn_budget_set_limit(tn_heap_budget(heap), 40 * MIB);
    assert_refused(tn_malloc(30 * MIB), ENOMEM);
    assert_in_range(resident_percent(), 90, 100);
}

static void the_callers_memory_is_left_alone(void)
{
    const size_t size = 48 * MIB;
    tn_pool *pool = TN_MUST(tn_pool_create(TN_MUST(tn_malloc(size)), size));
    leave_survivors(TN_MUST(tn_heap_create(&(tn_heap_options){.pool = pool})));
    tn_trim();
    assert_int_equal(resident_percent(), 100);
}

static void *churn(void *unused)
{
    rng random = rng_start();
    struct {
        char *bytes;
        size_t size;
    } held[64] = {0};
    for (size_t turn = 0; turn < 10000; turn++) {
        size_t i = rng_between(&random, 0, COUNT_OF(held) - 1);
        REQUIRE(pattern_holds(held[i].bytes, held[i].size, i));
        tn_free(held[i].bytes);
        held[i].size = rng_between(&random, SMALL_MAX, turn / 500 % 2 ? 2 * KIB : 40 * KIB);
        held[i].bytes = TN_MUST(tn_malloc(held[i].size));
        pattern_fill(held[i].bytes, held[i].size, i);
        if (turn % 200 == 0)
            tn_trim();
    }
    return unused;
}

static void sweeps_spare_what_other_threads_use(void)
{
    start("1");
    REQUIRE(tn_cleaner_start());
    thread_run_many(3, churn, NULL, 0);
    tn_cleaner_stop();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(trim_takes_the_holes_and_they_serve_again),
        CHILD_TEST(the_cleaner_takes_holes_that_a_period_left_alone),
        CHILD_TEST(a_busy_heap_sweeps_itself),
        CHILD_TEST(a_busy_heap_sheds_an_idle_cushion),
        CHILD_TEST(a_refusal_at_a_limit_leaves_the_holes),
        CHILD_TEST(the_callers_memory_is_left_alone),
        CHILD_TEST(sweeps_spare_what_other_threads_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
