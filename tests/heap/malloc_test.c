/* tn_malloc, tn_calloc, tn_aligned_alloc, tn_usable_size and tn_free, at their edges. */
#include <string.h>
#include <sys/mman.h>
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/extents.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/test.h"
#include "workload.h"

static const size_t sizes[] = {EDGE_SIZES};

/* Each would wrap, or fit no address space, once rounded up or given a header. */
static const size_t impossible_sizes[] = {
    SIZE_MAX,     SIZE_MAX - 8,     SIZE_MAX - 16,   SIZE_MAX - 4 * KIB, SIZE_MAX - 2 * MIB,
    SIZE_MAX / 2, SIZE_MAX / 2 + 1, (size_t)1 << 60, (size_t)1 << 57,
};

/* Holds several blocks at once, so that each has neighbours to damage. */
static void check_blocks(void *allocate(size_t, size_t), size_t alignment, size_t size)
{
    block_extent blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        char *block = allocate(alignment, size);
        assert_true(block_is_aligned(block, alignment));
        assert_true(block_is_aligned(block, 16));
        size_t usable = tn_usable_size(block);
        assert_true(usable >= size && usable > 0);
        block[0] = block[usable - 1] = (char)(i + 1);
        blocks[i] = (block_extent){block, usable};
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        assert_int_equal(tn_usable_size(blocks[i].start), blocks[i].size);
        assert_int_equal(blocks[i].start[0], i + 1);
        assert_int_equal(blocks[i].start[blocks[i].size - 1], i + 1);
    }
    assert_true(extents_are_disjoint(blocks, COUNT_OF(blocks)));
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        tn_free(blocks[i].start);
}

static void *allocate_plain(size_t alignment, size_t size)
{
    (void)alignment;
    return tn_malloc(size);
}

static void every_size_gets_an_aligned_block_of_its_own(void **state)
{
    (void)state;
    for (size_t size = 0; size <= 4 * SMALL_MAX; size++)
        check_blocks(allocate_plain, 16, size);
    for (size_t power = 8 * KIB; power <= 2 * MAPPED_MIN; power *= 2)
        for (size_t size = power - 17; size <= power + 17; size++)
            check_blocks(allocate_plain, 16, size);
}

static void rounding_wastes_at_most_a_quarter(void **state)
{
    (void)state;
    for (size_t size = 1; size <= 2 * MAPPED_MIN; size += 1 + size / 50) {
        void *block = tn_malloc(size);
        assert_in_range(tn_usable_size(block), size, size + size / 4 + 16);
        tn_free(block);
    }
}

static void null_has_no_size_and_may_be_freed(void **state)
{
    (void)state;
    tn_free(NULL);
    assert_int_equal(tn_usable_size(NULL), 0);
}

static void impossible_sizes_are_refused(void **state)
{
    (void)state;
    warm_up_all();
    for (size_t i = 0; i < COUNT_OF(impossible_sizes); i++) {
        size_t size = opaque_size(impossible_sizes[i]);
        assert_refused(tn_malloc(size), ENOMEM);
        assert_refused(tn_calloc(1, size), ENOMEM);
        for (size_t alignment = 1; alignment; alignment *= 2)
            assert_refused(tn_aligned_alloc(alignment, size), ENOMEM);
    }
    assert_refused(tn_aligned_alloc(SIZE_MAX / 2 + 1, 1), ENOMEM);
    assert_refused(tn_aligned_alloc((size_t)1 << 60, 1), ENOMEM);
}

static void calloc_refuses_a_product_that_overflows(void **state)
{
    (void)state;
    size_t half = opaque_size((size_t)1 << 32);
    assert_refused(tn_calloc(half, half), ENOMEM);
    assert_refused(tn_calloc(opaque_size(SIZE_MAX / 16 + 2), 16), ENOMEM);
    assert_refused(tn_calloc(16, opaque_size(SIZE_MAX / 16 + 2)), ENOMEM);
}

static void calloc_of_nothing_gives_a_block(void **state)
{
    (void)state;
    void *no_items = opaque_pointer(tn_calloc(0, opaque_size(SIZE_MAX)));
    void *empty_items = opaque_pointer(tn_calloc(opaque_size(SIZE_MAX), 0));
    assert_non_null(no_items);
    assert_non_null(empty_items);
    assert_ptr_not_equal(no_items, empty_items);
    tn_free(no_items);
    tn_free(empty_items);
}

static void dirty_and_free(void *block, size_t size)
{
    tn_free(opaque_pointer(memset(block, 0xff, size)));
}

static void calloc_zeroes_what_was_used_before(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (int round = 0; round < (sizes[i] <= MEDIUM_MAX ? 200 : 3); round++) {
            if (round % 3 == 2)
                tn_trim();
            void *block = TN_MUST(tn_calloc(sizes[i], 1));
            assert_true(pattern_is_zero(block, sizes[i]));
            dirty_and_free(block, sizes[i]);
        }
    }
}

/* The kernel keeps a locked page's contents when it is asked to drop them. */
static void calloc_zeroes_pages_that_were_locked(void **state)
{
    (void)state;
    char *block = TN_MUST(tn_malloc(MIB));
    char *locked = opaque_pointer(block + MIB / 2);
    assert_int_equal(mlock(locked, 1), 0);
    dirty_and_free(block, MIB);
    tn_trim();

    void *blocks[32];
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        blocks[i] = TN_MUST(tn_calloc(1, MIB));
        assert_true(pattern_is_zero(blocks[i], MIB));
    }
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        tn_free(blocks[i]);
    assert_int_equal(munlockall(), 0);
}

static void calloc_leaves_fresh_pages_untouched(void **state)
{
    (void)state;
    if (process_is_sanitized())
        skip();
    for (size_t size = MAPPED_MIN / 2; size <= 8 * MAPPED_MIN; size *= 4) {
        tn_trim();
        size_t before = process_resident_bytes();
        void *block = TN_MUST(tn_calloc(1, size));
        assert_in_range(process_resident_bytes(), 0, before + size / 4);
        tn_free(block);
    }
}

static void every_alignment_holds_at_every_size(void **state)
{
    (void)state;
    for (size_t alignment = 1; alignment <= 2 * MAPPED_MIN; alignment *= 2) {
        check_blocks(tn_aligned_alloc, alignment, 0);
        check_blocks(tn_aligned_alloc, alignment, alignment);
        for (size_t i = 0; i < COUNT_OF(sizes); i++)
            check_blocks(tn_aligned_alloc, alignment, sizes[i]);
    }
}

static void an_alignment_must_be_a_power_of_two(void **state)
{
    (void)state;
    static const size_t alignments[] = {0, 3, 12, 24, 48, 4 * KIB + 1, 3 * MIB, SIZE_MAX};
    for (size_t i = 0; i < COUNT_OF(alignments); i++)
        assert_refused(tn_aligned_alloc(alignments[i], 64), EINVAL);
}

static void free_preserves_errno(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *block = TN_MUST(tn_malloc(sizes[i]));
        assert_int_equal(mlock(block, 1), 0); /* so that giving its pages back fails */
        errno = EDOM;
        tn_free(block);
        assert_int_equal(errno, EDOM);
        assert_int_equal(munlockall(), 0);
    }
}

static void must_evaluates_its_call_once(void **state)
{
    (void)state;
    size_t calls = 0;
    /* NOLINTNEXTLINE(bugprone-macro-repeated-side-effects): the second is in a typeof */
    void *block = TN_MUST(tn_malloc(++calls));
    assert_int_equal(calls, 1);
    assert_true(tn_usable_size(block) >= 1);
    tn_free(block);
}

enum { MUST_LINE = __LINE__ + 3 };
static void demand_too_much(void *size)
{
    tn_free(TN_MUST(tn_malloc(*(size_t *)size)));
}

static void must_names_the_call_that_failed(void **state)
{
    (void)state;
    char line[512];
    (void)snprintf(line, sizeof line,
                   "tenure: out of memory: tn_malloc(*(size_t *)size) at %s:%d\n", __FILE__,
                   MUST_LINE);
    assert_child_aborts(demand_too_much, &(size_t){SIZE_MAX}, line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_size_gets_an_aligned_block_of_its_own),
        cmocka_unit_test(rounding_wastes_at_most_a_quarter),
        cmocka_unit_test(null_has_no_size_and_may_be_freed),
        cmocka_unit_test(impossible_sizes_are_refused),
        cmocka_unit_test(calloc_refuses_a_product_that_overflows),
        cmocka_unit_test(calloc_of_nothing_gives_a_block),
        cmocka_unit_test(calloc_leaves_fresh_pages_untouched),
        cmocka_unit_test(calloc_zeroes_what_was_used_before),
        cmocka_unit_test(calloc_zeroes_pages_that_were_locked),
        cmocka_unit_test(every_alignment_holds_at_every_size),
        cmocka_unit_test(an_alignment_must_be_a_power_of_two),
        cmocka_unit_test(free_preserves_errno),
        cmocka_unit_test(must_evaluates_its_call_once),
        cmocka_unit_test(must_names_the_call_that_failed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
