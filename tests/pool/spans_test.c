#include "pool/pool.h"

#include <string.h>
#include <sys/mman.h>

#include "os/memory.h"
#include "support/child.h"
#include "support/extents.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/random.h"
#include "support/test.h"
#include "tenant.h"

enum { SLOTS = 200 };

static tn_pool *const pool = &tn_system_pool;
static rng seeded;

#define ACCOUNT(its_budget) (&(tn_account){.pool = pool, .budget = (its_budget)})

static tn_span *take(tn_budget *budget, size_t size)
{
    return tn_pool_take(ACCOUNT(budget), (tn_request){.size = size});
}

/* Touches one word in each unit, and returns whether each held `before`. */
static bool restamp(const tn_span *span, uintptr_t before, uintptr_t after)
{
    bool was_stamped = true;
    for (char *unit = tn_span_start(span); unit < tn_span_end(span); unit += TN_UNIT_BYTES) {
        was_stamped &= *(uintptr_t *)(void *)unit == before;
        *(uintptr_t *)(void *)unit = after;
    }
    return was_stamped;
}

static tn_span *take_any(rng *random, tn_budget *budget)
{
    bool zeroed;
    tn_request request = {.size = rng_size(random, 1, 200) * TN_UNIT_BYTES,
                          .alignment = TN_UNIT_BYTES
                                       << (rng_one_in(random, 4) ? rng_below(random, 9) : 0),
                          .use = rng_one_in(random, 2) ? TN_USE_DENSE : TN_USE_SPARSE,
                          .zeroed = &zeroed};
    tn_span *span = tn_pool_take(ACCOUNT(budget), request);
    REQUIRE(span && tn_span_size(span) == request.size);
    REQUIRE(tn_is_aligned(tn_span_start(span), request.alignment));
    REQUIRE(restamp(span, 0, (uintptr_t)span) || !zeroed);
    return span;
}

static void check_all(tn_span *const *spans, const tn_budget *budget, rng *random)
{
    block_extent extents[SLOTS];
    size_t count = 0, bytes = 0;
    for (size_t i = 0; i < SLOTS; i++) {
        if (!spans[i])
            continue;
        block_extent extent = extents[count++] =
            (block_extent){tn_span_start(spans[i]), tn_span_size(spans[i])};
        bytes += extent.size;
        REQUIRE(tn_pagemap_find(extent.start + rng_below(random, extent.size)) == spans[i]);
    }
    REQUIRE(extents_are_disjoint(extents, count) && budget->total.bytes == bytes);
    tn_pool_check(pool);
}

static void test_random_spans(void)
{
    rng *random = &seeded;
    tn_budget budget = {0};
    tn_span *spans[SLOTS] = {0};
    for (size_t step = 0; step < 4000; step++) {
        tn_span **slot = &spans[rng_below(random, SLOTS)];
        if (!*slot) {
            *slot = take_any(random, &budget);
            continue;
        }
        REQUIRE(restamp(*slot, (uintptr_t)*slot, 1));
        if (rng_one_in(random, 3)) {
            size_t size = rng_size(random, 1, 200) * TN_UNIT_BYTES, before = tn_span_size(*slot);
            bool resized = tn_pool_resize(ACCOUNT(&budget), *slot, size);
            REQUIRE(resized ? tn_span_size(*slot) == size
                            : size > before && tn_span_size(*slot) == before);
            restamp(*slot, 0, (uintptr_t)*slot);
        } else {
            tn_pool_give(ACCOUNT(&budget), *slot);
            *slot = NULL;
        }
        if (rng_one_in(random, 300))
            tn_pool_make_room(pool);
        if (rng_one_in(random, 50))
            check_all(spans, &budget, random);
    }
}

/* On the system's pool, and on memory that is lent and so has no pages to keep whole. */
static void house_each_tenant(void)
{
    static char memory[4 * MIB];
    tn_pool *lent = TN_MUST(tn_pool_create(memory, sizeof memory));
    for (size_t size = 200; size < MIB; size *= 30) {
        for (int is_lent = 0; is_lent < 2; is_lent++) {
            tn_pool *home = is_lent ? lent : NULL;
            block_extent range = is_lent ? (block_extent){memory, sizeof memory}
                                         : (block_extent){NULL, SIZE_MAX / 2};
            size_t count = MIB / size;
            REQUIRE(tenant_fill_heap(home, range, size, count) == count);
            REQUIRE(tenant_fill_zone(home, range, size, count) == count);
            REQUIRE(tenant_fill_gc(home, range, size, count) == count);
        }
    }
    tn_pool_destroy(lent);
    tn_trim();
    tn_pool_check(&tn_system_pool);
    REQUIRE(tn_usage_read(NULL).total.bytes <= 16 * KIB); /* the thread's cache */
}

static void test_pages_of_16_kib(void)
{
    tn_os_pretend_page_size(16 * KIB);
    house_each_tenant();
    test_random_spans();
}

static void test_pages_of_64_kib(void)
{
    tn_os_pretend_page_size(64 * KIB);
    house_each_tenant();
    test_random_spans();
}

/* Units come and go in any order, and each page goes back as soon as its last one has. */
static void test_large_pages_go_back_unit_by_unit(void)
{
    enum { COUNT = 2000, PAGE_BYTES = 64 << 10 };
    static tn_span *spans[COUNT];
    tn_os_pretend_page_size(PAGE_BYTES);
    for (size_t step = 0; step < 4 * COUNT; step++) {
        tn_span **slot = &spans[rng_below(&seeded, COUNT)];
        if (*slot)
            tn_pool_give(ACCOUNT(NULL), *slot);
        *slot = *slot ? NULL : take(NULL, rng_between(&seeded, 1, 3) * TN_UNIT_BYTES);
        if (step % 100 == 0) {
            tn_pool_trim(pool);
            tn_pool_check(pool);
            REQUIRE(pool->dirty.bytes == pool->dirty.split_bytes);
        }
    }
    for (size_t i = 0; i < COUNT; i++)
        if (spans[i])
            tn_pool_give(ACCOUNT(NULL), spans[i]);
    REQUIRE(pool->dirty.bytes <= tn_pool_cushion(pool));
    tn_pool_trim(pool);
    REQUIRE(pool->clean.bytes == pool->reserved_bytes);
}

static void test_free_spans_merge(void)
{
    tn_span *spans[128];
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        spans[i] = take(NULL, TN_UNIT_BYTES);
    char *first = tn_span_start(spans[0]);
    for (size_t i = 0; i < COUNT_OF(spans); i++)
        tn_pool_give(ACCOUNT(NULL), spans[i * 37 % COUNT_OF(spans)]);
    REQUIRE(tn_span_start(take(NULL, COUNT_OF(spans) * TN_UNIT_BYTES)) == first);
}

static void test_regions_grow_and_mappings_stay_few(void)
{
    size_t mapping_count = process_mapping_count();
    REQUIRE(take(NULL, TN_UNIT_BYTES) && pool->reserved_bytes <= 4 * MIB);
    for (size_t i = 0; i < 4096; i++)
        REQUIRE(
            tn_pool_take(ACCOUNT(NULL),
                         (tn_request){.size = MIB, .use = i < 128 ? TN_USE_DENSE : TN_USE_SPARSE}));
    REQUIRE(pool->reserved_bytes < 4 * GIB + 512 * MIB);
    REQUIRE(process_is_sanitized() || process_mapping_count() < mapping_count + 32);
}

static void test_wild_addresses_have_no_span(void)
{
    char *start = tn_span_start(take(NULL, MIB));
    const uintptr_t wild[] = {0,
                              1,
                              (uintptr_t)&start,
                              (uintptr_t)&seeded,
                              UINTPTR_MAX,
                              (uintptr_t)start | (uintptr_t)1 << 48,
                              ((uintptr_t)1 << 48) - 1};
    for (size_t i = 0; i < COUNT_OF(wild); i++)
        REQUIRE(!tn_pagemap_find((const void *)wild[i]));
}

static void test_a_parents_limit_holds_over_its_children(void)
{
    tn_budget parent = {.limit_bytes = 3 * MIB};
    tn_budget left = {.parent = &parent, .limit_bytes = 2 * MIB}, right = {.parent = &parent};
    tn_span *span = take(&left, 2 * MIB);
    REQUIRE(span && !take(&left, TN_UNIT_BYTES));
    REQUIRE(tn_budget_room(&right) == MIB && !take(&right, 2 * MIB));
    REQUIRE(right.total.bytes == 0 && right.total.peak_bytes == 0 && parent.total.bytes == 2 * MIB);
    tn_pool_give(ACCOUNT(&left), span);
    REQUIRE(take(&right, 3 * MIB) && parent.total.peak_bytes == 3 * MIB &&
            left.total.peak_bytes == 2 * MIB);
}

static size_t cushion_after_a_burst(size_t size)
{
    tn_pool_give(ACCOUNT(NULL), take(NULL, size));
    return pool->dirty.bytes;
}

static void test_the_cushion_is_earned_and_capped(void)
{
    REQUIRE(cushion_after_a_burst(32 * MIB) <= TN_CUSHION_BASE_BYTES);
    REQUIRE(cushion_after_a_burst(32 * MIB) >= 28 * MIB);
    for (int i = 0; i < 4; i++)
        REQUIRE(cushion_after_a_burst(512 * MIB) <= TN_CUSHION_CAP_BYTES);
    REQUIRE(tn_trim() > 0 && pool->dirty.bytes == 0);
    REQUIRE(cushion_after_a_burst(32 * MIB) <= TN_CUSHION_BASE_BYTES);
}

static void test_locked_pages_are_not_taken_for_zero(void)
{
    tn_span *span = take(NULL, TN_UNIT_BYTES);
    char *start = tn_span_start(span);
    if (process_is_sanitized()) /* they make mlock do nothing */
        return;
    REQUIRE(mlock(start, TN_UNIT_BYTES) == 0);
    pattern_fill(start, TN_UNIT_BYTES, 1);
    tn_pool_give(ACCOUNT(NULL), span);
    REQUIRE(tn_trim() == 0);
    bool zeroed;
    span = tn_pool_take(ACCOUNT(NULL), (tn_request){.size = TN_UNIT_BYTES, .zeroed = &zeroed});
    REQUIRE(tn_span_start(span) == start && !zeroed);
}

static void test_filled_blocks_vouch_for_only_so_many_sparse_ones(void)
{
    memset(tn_span_start(take(NULL, 16 * MIB)), 1, 16 * MIB);
    size_t resident_bytes = process_resident_bytes();
    for (int i = 0; i < 100; i++) {
        char *start = tn_span_start(take(NULL, 8 * MIB));
        start[0] = start[8 * MIB - 1] = 1;
    }
    REQUIRE(process_is_sanitized() || process_resident_bytes() < resident_bytes + 48 * MIB);
}

int main(void)
{
    seeded = rng_start();
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_random_spans),
        CHILD_TEST(test_pages_of_16_kib),
        CHILD_TEST(test_pages_of_64_kib),
        CHILD_TEST(test_large_pages_go_back_unit_by_unit),
        CHILD_TEST(test_free_spans_merge),
        CHILD_TEST(test_regions_grow_and_mappings_stay_few),
        CHILD_TEST(test_wild_addresses_have_no_span),
        CHILD_TEST(test_a_parents_limit_holds_over_its_children),
        CHILD_TEST(test_the_cushion_is_earned_and_capped),
        CHILD_TEST(test_filled_blocks_vouch_for_only_so_many_sparse_ones),
        CHILD_TEST(test_locked_pages_are_not_taken_for_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
