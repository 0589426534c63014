/* Pools over the caller's memory. */
#include <string.h>
#include <sys/mman.h>

#include "pool/pool.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"
#include "tenant.h"

enum { MARGIN = 64 };

static char memory[4 * MIB];

/* Lends all but the margins, full of other data, to each kind of tenant that fits. */
static void exercise(char *start, size_t size)
{
    pattern_fill(start, size, 1);
    pattern_fill(start + size - MARGIN, MARGIN, 2);
    block_extent range = {start + MARGIN, size - (size_t)2 * MARGIN};
    tn_pool *pool = TN_MUST(tn_pool_create(range.start, range.size));
    size_t least = size < MIB ? 1 : size / 2;
    for (size_t each = 200; each < size / 10; each *= 30) {
        assert_true(tenant_fill_heap(pool, range, each, SIZE_MAX) * each >= least);
        assert_true(tenant_fill_zone(pool, range, each, SIZE_MAX) * each >= least);
    }
    if (size >= 3 * MIB)
        assert_true(tenant_fill_gc(pool, range, 200, SIZE_MAX) * 200 >= size / 4);
    tn_pool_check(pool);
    tn_trim();
    tn_pool_destroy(pool);
    assert_true(pattern_holds(start, MARGIN, 1) && pattern_holds(start + size - MARGIN, MARGIN, 2));
    memset(start, 0, size);
}

static void test_static_memory_twice_and_unaligned(void)
{
    exercise(memory, sizeof memory);
    exercise(memory + 3, sizeof memory - 12345);
}

static void test_the_stack(void)
{
    char local[300 * KIB];
    exercise(local, sizeof local);
}

static void test_a_mapping_that_the_system_may_use_again(void)
{
    char *mapped = mmap(NULL, 4 * MIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(mapped != MAP_FAILED);
    exercise(mapped, 4 * MIB);
    assert_null(tn_pagemap_find(mapped + MIB));
    assert_int_equal(munmap(mapped, 4 * MIB), 0);
    for (int i = 0; i < 8; i++)
        TN_MUST(tn_malloc(2 * MIB));
}

static void test_blocks_of_a_heap(void)
{
    static const size_t sizes[] = {120 * KIB, 200 * KIB, 3 * MIB, 40 * MIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *before = TN_MUST(tn_malloc(5000)), *block = TN_MUST(tn_malloc(sizes[i]));
        void *after = TN_MUST(tn_malloc(5000));
        size_t used = tn_min(sizes[i], 3 * MIB);
        exercise((char *)block + sizes[i] - used, used);
        assert_true(tn_usable_size(block) >= sizes[i]);
        tn_free(before);
        tn_free(block);
        tn_free(after);
    }
    tn_trim();
    tn_pool_check(&tn_system_pool);
    assert_in_range(tn_usage_read(NULL).total.bytes, 0, 16 * KIB);
}

static void test_blocks_of_a_zone(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (size_t size = 120 * KIB; size < 4 * MIB; size *= 3)
        exercise(TN_MUST(tn_zone_alloc(zone, size)), size);
    tn_zone_destroy(zone);
    tn_trim();
    tn_pool_check(&tn_system_pool);
}

static void test_a_pool_in_a_pool(void)
{
    tn_pool *outer = TN_MUST(tn_pool_create(memory, sizeof memory));
    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.pool = outer}));
    exercise(TN_MUST(tn_heap_alloc(heap, MIB)), MIB);
    tn_heap_destroy(heap);
    tn_pool_destroy(outer);
}

static void test_records_are_inside_too(void)
{
    tn_pool *pool = TN_MUST(tn_pool_create(memory, sizeof memory));
    void *records[] = {tn_heap_create(&(tn_heap_options){.pool = pool}),
                       tn_zone_create(&(tn_zone_options){.pool = pool}),
                       tn_gc_create(&(tn_gc_options){.pool = pool})};
    for (size_t i = 0; i < COUNT_OF(records); i++)
        assert_in_range((uintptr_t)records[i] - (uintptr_t)memory, 0, sizeof memory - 1);
}

typedef size_t filler(tn_pool *pool, block_extent range, size_t size, size_t most);

static void assert_enough_anywhere(filler *fill, size_t size, size_t period)
{
    for (size_t offset = 0; offset < period; offset += period / 16 - 1) {
        block_extent range = {tn_align_up(memory, period) + period - offset, size};
        tn_pool *pool = TN_MUST(tn_pool_create(range.start, size));
        assert_int_equal(fill(pool, range, 64, 100), 100);
        tn_pool_destroy(pool);
    }
}

/* The sizes are those of docs/pool.md. */
static void test_the_least_for_a_zone(void)
{
    assert_enough_anywhere(tenant_fill_zone, 64 * KIB, 16 * KIB);
}

static void test_the_least_for_a_heap(void)
{
    assert_enough_anywhere(tenant_fill_heap, 96 * KIB + 16 * KIB, 16 * KIB);
}

static void test_the_least_for_a_collected_heap(void)
{
    assert_enough_anywhere(tenant_fill_gc, 2 * MIB, 256 * KIB);
}

static void create_in_vain(void *range)
{
    assert_refused(tn_pool_create(((block_extent *)range)->start, ((block_extent *)range)->size),
                   EINVAL);
}

static void assert_no_pool(void *start, size_t size, const char *reason)
{
    child_result result = child_run(create_in_vain, &(block_extent){start, size});
    assert_int_equal(result.status, 0);
    assert_non_null(strstr(result.errors, reason));
}

static void test_bad_memory_is_refused(void)
{
    assert_no_pool(NULL, MIB, "is NULL");
    assert_no_pool(memory, 64 * KIB - 1, "below 64 KiB");
    assert_no_pool(memory, SIZE_MAX, "above 4 TiB");
    char *block = TN_MUST(tn_malloc(MIB)), *freed = TN_MUST(tn_malloc(MIB));
    assert_no_pool(block, 2 * MIB, "not one block");
    tn_free(opaque_pointer(freed));
    assert_no_pool(freed, MIB, "not one block");
    TN_MUST(tn_pool_create(block, MIB));
    assert_no_pool(block, MIB, "in another pool");
    TN_MUST(tn_pool_create(memory + MIB, MIB));
    assert_no_pool(memory + MIB, MIB, "in another pool");
    assert_no_pool(memory, 3 * MIB, "in another pool");
}

static void destroy(void *pool)
{
    tn_pool_destroy(pool);
}

static void test_a_pool_in_use_cannot_be_destroyed(void)
{
    tn_pool *pool = TN_MUST(tn_pool_create(memory, sizeof memory));
    TN_MUST(tn_zone_create(&(tn_zone_options){.pool = pool}));
    assert_child_aborts(destroy, pool, "still uses the pool");
    assert_child_aborts(destroy, &tn_system_pool, "not from tn_pool_create");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_static_memory_twice_and_unaligned),
        CHILD_TEST(test_the_stack),
        CHILD_TEST(test_a_mapping_that_the_system_may_use_again),
        CHILD_TEST(test_blocks_of_a_heap),
        CHILD_TEST(test_blocks_of_a_zone),
        CHILD_TEST(test_a_pool_in_a_pool),
        CHILD_TEST(test_records_are_inside_too),
        CHILD_TEST(test_the_least_for_a_zone),
        CHILD_TEST(test_the_least_for_a_heap),
        CHILD_TEST(test_the_least_for_a_collected_heap),
        CHILD_TEST(test_bad_memory_is_refused),
        CHILD_TEST(test_a_pool_in_use_cannot_be_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
