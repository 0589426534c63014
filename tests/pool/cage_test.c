/* Cages. Each test starts before any has been made. */
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "pool/pool.h"
#include "support/child.h"
#include "support/process.h"
#include "support/random.h"
#include "support/test.h"
#include "tenant.h"

static const tn_cage *open_cage(const char *size)
{
    assert_true(tn_set_option("TENURE_CAGE_SIZE", size));
    const tn_cage *cage = tn_cage_of(TN_KIND_VALUE);
    assert_true(tn_cage_is_on(cage));
    return cage;
}

static block_extent range_of(const tn_cage *cage)
{
    return (block_extent){(char *)cage->base, cage->mask + 1};
}

static void test_cages_are_aligned_and_beyond_each_others_reach(void)
{
    const tn_cage *value = open_cage(NULL), *primitive = tn_cage_of(TN_KIND_PRIMITIVE);
    assert_ptr_equal(tn_cage_of(TN_KIND_VALUE), value);
    assert_true(value->mask == 32 * GIB - 1 && primitive->mask == value->mask);
    assert_true(!(value->base & value->mask) && !(primitive->base & primitive->mask));
    block_extent reaches[] = {{(char *)value->base, 64 * GIB}, {(char *)primitive->base, 64 * GIB}};
    assert_true(extents_are_disjoint(reaches, 2));
    assert_false(tn_cage_is_on(tn_cage_of(TN_KIND_PRIMARY)));
}

static void test_a_wild_pointer_lands_inside(void)
{
    const tn_cage *cage = open_cage("100M");
    assert_int_equal(cage->mask, 128 * MIB - 1);
    rng random = rng_start();
    for (int i = 0; i < 10000; i++) {
        void *caged = tn_caged(cage, (void *)rng_next(&random));
        assert_in_range((uintptr_t)caged, cage->base, cage->base + cage->mask);
        assert_ptr_equal(tn_caged(cage, caged), caged);
    }
}

static void write_to(void *address)
{
    *(volatile char *)address = 1;
}

static void assert_write_faults(const void *address)
{
    child_result result = child_run(write_to, (void *)address);
    assert_true(WIFSIGNALED(result.status) && WTERMSIG(result.status) == SIGSEGV);
}

static void test_the_guard_faults_for_any_32_bit_index(void)
{
    const tn_cage *cage = open_cage("16M");
    uint64_t *last = NULL;
    for (void *block; (block = tn_heap_alloc(tn_heap_of(TN_KIND_VALUE), KIB));)
        last = block;
    assert_child_succeeds(write_to, last);
    for (int i = 0; i < 8; i++) /* these would settle in any gap */
        TN_MUST(tn_malloc(64 * MIB));
    uint64_t *top = tn_caged(cage, (void *)~(uintptr_t)7);
    for (uint64_t index = 1; index <= UINT32_MAX; index = index * 2 + 1)
        assert_write_faults(&top[index]);
    assert_write_faults(tn_caged(cage, NULL));
}

static void test_descriptors_are_read_only(void)
{
    assert_write_faults(&open_cage(NULL)->base);
    assert_true(tn_set_option("TENURE_CAGES", "off"));
    assert_write_faults(&tn_cage_of(TN_KIND_PRIMITIVE)->mask);
    assert_write_faults(&tn_cage_of(TN_KIND_PRIMARY)->base);
}

static void test_a_full_cage_refuses_and_recovers(void)
{
    const tn_cage *cage = open_cage("16M");
    for (size_t size = 1000; size < 2 * MIB; size *= 10)
        assert_in_range(tenant_fill_heap(cage->pool, range_of(cage), size, SIZE_MAX) * size,
                        12 * MIB, 14 * MIB);
    tn_heap *heap = tn_heap_of(TN_KIND_VALUE);
    assert_refused(tn_heap_alloc(heap, 15 * MIB), ENOMEM);
    void *whole = TN_MUST(tn_heap_alloc(heap, 14 * MIB));
    assert_refused(tn_heap_alloc(heap, 1), ENOMEM);
    assert_refused(tn_realloc(whole, 40 * MIB), ENOMEM);
    tn_free(whole);
    assert_non_null(tn_heap_alloc(heap, 1));
    tn_pool_check(cage->pool);
}

static void test_zones_and_collected_heaps_in_a_cage(void)
{
    const tn_cage *cage = open_cage("16M");
    tn_zone_destroy(TN_MUST(tn_zone_create(NULL)));
    tenant_fill_zone(NULL, (block_extent){NULL, SIZE_MAX / 2}, 500, 1000); /* leaves free chunks */
    for (size_t size = 500; size < MIB; size *= 400) {
        assert_true(tenant_fill_zone(cage->pool, range_of(cage), size, SIZE_MAX) * size > 10 * MIB);
        assert_true(tenant_fill_gc(cage->pool, range_of(cage), size, SIZE_MAX) * size > 8 * MIB);
    }
    assert_non_null(tn_heap_alloc(tn_heap_of(TN_KIND_VALUE), 14 * MIB));
}

static void assert_kinds_fall_back(void)
{
    for (tn_kind kind = TN_KIND_PRIMITIVE; kind <= TN_KIND_VALUE; kind++) {
        assert_ptr_equal(tn_heap_of(kind), tn_heap_of(TN_KIND_PRIMARY));
        const tn_cage *cage = tn_cage_of(kind);
        assert_true(!tn_cage_is_on(cage) && !cage->pool);
        void *block = TN_MUST(tn_heap_alloc(tn_heap_of(kind), 100));
        assert_ptr_equal(tn_caged(cage, block), block);
        tn_free(block);
    }
}

static void limit_address_space(void)
{
    rlim_t bytes = process_mapped_bytes() + GIB;
    REQUIRE(setrlimit(RLIMIT_AS, &(struct rlimit){bytes, bytes}) == 0);
}

static void test_kinds_fall_back_when_cages_are_off(void)
{
    assert_true(tn_set_option("TENURE_CAGES", "off"));
    assert_kinds_fall_back();
}

static void test_kinds_fall_back_when_address_space_is_short(void)
{
    limit_address_space();
    assert_kinds_fall_back();
}

static void require_a_cage(void *unused)
{
    (void)unused;
    limit_address_space();
    tn_set_option("TENURE_CAGES", "required");
    opaque_pointer(tn_heap_of(TN_KIND_PRIMITIVE));
}

static void test_a_required_cage_is_fatal_to_lack(void **state)
{
    (void)state;
    assert_child_aborts(require_a_cage, NULL,
                        "primitive cage and its guard, and TENURE_CAGES=required");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_cages_are_aligned_and_beyond_each_others_reach),
        CHILD_TEST(test_a_wild_pointer_lands_inside),
        CHILD_TEST(test_the_guard_faults_for_any_32_bit_index),
        CHILD_TEST(test_descriptors_are_read_only),
        CHILD_TEST(test_a_full_cage_refuses_and_recovers),
        CHILD_TEST(test_zones_and_collected_heaps_in_a_cage),
        CHILD_TEST(test_kinds_fall_back_when_cages_are_off),
        CHILD_TEST(test_kinds_fall_back_when_address_space_is_short),
        cmocka_unit_test(test_a_required_cage_is_fatal_to_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
