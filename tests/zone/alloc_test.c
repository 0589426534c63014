/* Each form of zone allocation, at its edges. */
#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

static void blocks_follow_one_another_at_multiples_of_eight(void **state)
{
    char *expected = tn_zone_alloc(*state, 8);
    assert_true(block_is_aligned(expected, 8));
    expected += 8;
    for (size_t size = 1; size <= 64; size++) {
        assert_ptr_equal(tn_zone_alloc(*state, size), expected);
        expected += (size + 7) / 8 * 8;
    }
}

static void check_empty_blocks(tn_zone *zone)
{
    assert_true(block_is_aligned(tn_zone_alloc(zone, 0), 8));
    assert_true(block_is_aligned(tn_zone_calloc(zone, 0, SIZE_MAX), 8));
    assert_true(block_is_aligned(tn_zone_calloc(zone, SIZE_MAX, 0), 8));
    assert_true(block_is_aligned(TN_ZONE_NEW_ARRAY(zone, long, 0), 8));
    assert_true(block_is_aligned(tn_zone_alloc_aligned(zone, 4 * KIB, 0), 4 * KIB));
}

static void size_zero_is_never_null(void **state)
{
    check_empty_blocks(*state);
    zone_fill(*state, MIB);
    check_empty_blocks(*state);
    tn_zone_reset(*state);
    check_empty_blocks(*state);
}

/* A block between two others, as the first blocks of a new zone. */
static void check_block(size_t alignment, size_t size)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (int round = 0; round < 2; round++) {
        char *block = tn_zone_alloc_aligned(zone, alignment, size);
        char *next = TN_MUST(tn_zone_alloc(zone, 24));
        assert_true(block_is_aligned(block, alignment));
        assert_true(block_is_aligned(block, 8));
        assert_true(block_is_aligned(next, 8));
        assert_true(tn_zone_held_bytes(zone) >= size + 24);
        pattern_fill(next, 24, 1);
        size_t edge = size < 256 ? size : 256;
        pattern_fill(block, edge, 2);
        pattern_fill(block + size - edge, edge, 3);
        assert_true(pattern_holds(next, 24, 1));
        assert_true((uintptr_t)next >= (uintptr_t)block + size ||
                    (uintptr_t)next < (uintptr_t)block);
    }
    tn_zone_destroy(zone);
}

/* Somewhere in these runs is the largest block that each size of chunk can hold. */
static void sizes_around_every_chunk_size_fit(void **state)
{
    (void)state;
    for (size_t power = 4 * KIB; power <= 64 * MIB; power *= 2)
        for (size_t size = power - 130; size <= power + 9; size += power <= MIB ? 1 : 23)
            check_block(8, size);
}

static void every_alignment_holds(void **state)
{
    (void)state;
    for (size_t alignment = 1; alignment <= 16 * MIB; alignment *= 2) {
        for (size_t size = 1; size <= 4 * MIB; size = size * 5 + 2)
            check_block(alignment, size);
        check_block(alignment, alignment);
    }
}

static void an_alignment_must_be_a_power_of_two(void **state)
{
    static const size_t alignments[] = {0, 3, 6, 12, 24, 4 * KIB + 1, SIZE_MAX};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < COUNT_OF(alignments); i++) {
            assert_refused(tn_zone_alloc_aligned(*state, alignments[i], 8), EINVAL);
            assert_refused(tn_zone_alloc_aligned(*state, alignments[i], 0), EINVAL);
        }
        zone_fill(*state, 64);
    }
}

typedef struct wide {
    _Alignas(128) char bytes[200];
} wide;

static void check_refusals(tn_zone *zone)
{
    static const size_t sizes[] = {SIZE_MAX,       SIZE_MAX - 6, SIZE_MAX - 7,     SIZE_MAX - 64,
                                   SIZE_MAX - MIB, SIZE_MAX / 2, SIZE_MAX / 2 + 1, GIB * GIB};
    size_t held = tn_zone_held_bytes(zone);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t size = opaque_size(sizes[i]);
        assert_refused(tn_zone_alloc(zone, size), ENOMEM);
        assert_refused(tn_zone_calloc(zone, 1, size), ENOMEM);
        for (size_t alignment = 1; alignment; alignment *= 2)
            assert_refused(tn_zone_alloc_aligned(zone, alignment, size), ENOMEM);
    }
    assert_refused(tn_zone_alloc_aligned(zone, SIZE_MAX / 2 + 1, 8), ENOMEM);
    /* Each product wraps to a small number. */
    assert_refused(tn_zone_calloc(zone, opaque_size(4 * GIB), 4 * GIB), ENOMEM);
    assert_refused(TN_ZONE_NEW_ARRAY(zone, long, opaque_size(SIZE_MAX / 8 + 2)), ENOMEM);
    assert_refused(TN_ZONE_NEW_ARRAY(zone, wide, opaque_size(SIZE_MAX / 256 + 2)), ENOMEM);
    assert_int_equal(tn_zone_held_bytes(zone), held);
}

static void impossible_requests_leave_the_zone_as_it_was(void **state)
{
    check_refusals(*state);
    char *block = TN_MUST(tn_zone_alloc(*state, 40));
    pattern_fill(block, 40, 1);
    check_refusals(*state);
    assert_ptr_equal(tn_zone_alloc(*state, 8), block + 40);
    assert_true(pattern_holds(block, 40, 1));
}

static void zeroed_forms_clear_what_was_used_before(void **state)
{
    for (size_t count = 1; count <= 10000; count *= 10) {
        zone_fill(*state, 4 * MIB);
        tn_zone_reset(*state);
        assert_true(pattern_is_zero(TN_MUST(tn_zone_calloc(*state, count, 13)), count * 13));
        assert_true(pattern_is_zero(TN_MUST(TN_ZONE_NEW(*state, wide)), sizeof(wide)));
        wide *array = TN_MUST(TN_ZONE_NEW_ARRAY(*state, wide, count));
        assert_true(pattern_is_zero(array, count * sizeof *array));
    }
}

static void typed_forms_follow_their_type(void **state)
{
    _Static_assert(_Generic(TN_ZONE_NEW(*state, wide), wide * : true, default : false), "typed");
    _Static_assert(sizeof *TN_ZONE_NEW(*state, int[5]) == 5 * sizeof(int), "any type name");
    for (size_t count = 1; count < 200; count++) {
        assert_true(block_is_aligned(TN_ZONE_NEW_ARRAY(*state, char, count), 8));
        assert_true(block_is_aligned(TN_ZONE_NEW(*state, long double), _Alignof(long double)));
        assert_true(block_is_aligned(TN_ZONE_NEW_ARRAY(*state, wide, count), _Alignof(wide)));
    }
}

static void typed_forms_evaluate_each_argument_once(void **state)
{
    tn_zone *zones[] = {*state, NULL};
    tn_zone **zone = zones;
    size_t count = 3;
    int *array = TN_ZONE_NEW_ARRAY(*zone++, int, count++);
    assert_non_null(array);
    assert_ptr_equal(zone, zones + 1);
    assert_int_equal(count, 4);
}

static void demand_too_much(void *zone)
{
    opaque_pointer(TN_MUST(tn_zone_alloc(zone, SIZE_MAX)));
}

static void must_names_the_call_that_failed(void **state)
{
    assert_child_aborts(demand_too_much, *state,
                        "tenure: out of memory: tn_zone_alloc(zone, SIZE_MAX) at " __FILE__ ":");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(blocks_follow_one_another_at_multiples_of_eight),
        ZONE_TEST(size_zero_is_never_null),
        cmocka_unit_test(sizes_around_every_chunk_size_fit),
        cmocka_unit_test(every_alignment_holds),
        ZONE_TEST(an_alignment_must_be_a_power_of_two),
        ZONE_TEST(impossible_requests_leave_the_zone_as_it_was),
        ZONE_TEST(zeroed_forms_clear_what_was_used_before),
        ZONE_TEST(typed_forms_follow_their_type),
        ZONE_TEST(typed_forms_evaluate_each_argument_once),
        ZONE_TEST(must_names_the_call_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
