/* tn_realloc, within each range of sizes and between them. */
#include <sys/mman.h>
#include <tenure/tenure.h>

#include "support/pattern.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

static const size_t sizes[] = {1,          40,  SMALL_MAX, SMALL_MAX + 1, 20 * KIB,
                               MEDIUM_MAX, MIB, 9 * MIB,   MAPPED_MIN + 1};

static void *filled_block(size_t size)
{
    void *block = TN_MUST(tn_malloc(size));
    pattern_fill(block, size, size);
    return block;
}

static void null_allocates(void **state)
{
    (void)state;
    for (size_t size = 0; size <= MAPPED_MIN; size = size * 8 + 1) {
        void *block = tn_realloc(NULL, size);
        assert_true(block_is_aligned(block, 16));
        assert_true(tn_usable_size(block) >= size);
        tn_free(block);
    }
}

static void size_zero_leaves_a_smallest_block(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *block = tn_realloc(TN_MUST(tn_malloc(sizes[i])), 0);
        assert_non_null(block);
        assert_in_range(tn_usable_size(block), 1, 64);
        tn_free(block);
    }
}

/* A program may fill a block's whole capacity, so that is what must survive. */
static void check_resize(void *block, size_t new_size)
{
    size_t capacity = tn_usable_size(block);
    size_t kept = capacity < new_size ? capacity : new_size;
    uint64_t tag = capacity + new_size;
    pattern_fill(block, kept, tag);
    char *resized = opaque_pointer(tn_realloc(block, new_size));
    assert_true(block_is_aligned(resized, 16));
    assert_true(pattern_holds(resized, kept, tag));
    assert_in_range(tn_usable_size(resized), new_size, 2 * new_size + 64);
    resized[tn_usable_size(resized) - 1] = 1;
    tn_free(resized);
}

static void contents_survive_between_any_two_sizes(void **state)
{
    (void)state;
    for (size_t from = 0; from < COUNT_OF(sizes); from++) {
        for (size_t to = 0; to < COUNT_OF(sizes); to++) {
            void *block = TN_MUST(tn_malloc(sizes[from]));
            size_t neighbour_size = sizes[from] < MIB ? sizes[from] : MIB;
            void *neighbour = filled_block(neighbour_size);
            check_resize(block, sizes[to]);
            assert_true(pattern_holds(neighbour, neighbour_size, neighbour_size));
            tn_free(neighbour);
        }
    }
}

static void aligned_blocks_can_be_resized(void **state)
{
    (void)state;
    for (size_t alignment = 32; alignment <= 8 * MIB; alignment *= 8) {
        for (size_t size = 24; size <= 2 * MIB; size *= 16) {
            check_resize(TN_MUST(tn_aligned_alloc(alignment, size)), size * 3);
            check_resize(TN_MUST(tn_aligned_alloc(alignment, size)), size / 3);
        }
    }
    check_resize(TN_MUST(tn_aligned_alloc(8 * MIB, MAPPED_MIN)), 2 * MAPPED_MIN);
}

static void a_refusal_leaves_the_block_untouched(void **state)
{
    (void)state;
    static const size_t impossible[] = {SIZE_MAX, SIZE_MAX - 4 * KIB, SIZE_MAX / 2, GIB * GIB};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        void *block = filled_block(sizes[i]);
        size_t capacity = tn_usable_size(block);
        size_t held = heap_held_bytes();
        for (size_t j = 0; j < COUNT_OF(impossible); j++)
            assert_refused(tn_realloc(block, opaque_size(impossible[j])), ENOMEM);
        assert_in_range(heap_held_bytes(), capacity, held);
        assert_int_equal(tn_usable_size(block), capacity);
        assert_true(pattern_holds(block, sizes[i], sizes[i]));
        tn_free(block);
    }
}

static size_t next_step(size_t size)
{
    return size + 1 + size / 16;
}

/* Each step has a pattern of its own, so that a step costs only what it adds. */
static void check_steps(const char *buffer, size_t end)
{
    for (size_t size = 0; size < end; size = next_step(size))
        assert_true(pattern_holds(buffer + size, next_step(size) - size, size));
}

static void a_buffer_grows_and_shrinks_in_steps(void **state)
{
    (void)state;
    char *buffer = NULL;
    size_t size = 0;
    for (; size < 2 * MAPPED_MIN; size = next_step(size)) {
        buffer = TN_MUST(tn_realloc(buffer, next_step(size)));
        pattern_fill(buffer + size, next_step(size) - size, size);
    }
    while (size > 16) {
        check_steps(buffer, size - size / 8);
        size -= size / 3;
        buffer = TN_MUST(tn_realloc(buffer, size));
    }
    tn_free(buffer);
}

static void shrinking_gives_the_rest_back(void **state)
{
    (void)state;
    for (size_t size = 8 * MIB; size <= 2 * MAPPED_MIN; size *= 8) {
        void *block = filled_block(size);
        size_t before = heap_held_bytes();
        block = TN_MUST(tn_realloc(block, size / 8));
        assert_in_range(heap_held_bytes(), size / 8, before - size / 2);
        assert_true(pattern_holds(block, size / 8, size));
        tn_free(block);
    }
}

static void a_huge_block_grows_without_being_copied(void **state)
{
    (void)state;
    if (process_is_sanitized())
        skip();
    char *block = TN_MUST(tn_malloc(2 * MAPPED_MIN));
    block[0] = 7;
    size_t before = process_resident_bytes();
    block = TN_MUST(tn_realloc(block, 8 * MAPPED_MIN));
    assert_in_range(process_resident_bytes(), 0, before + 8 * MIB);
    assert_int_equal(block[0], 7);
    tn_free(block);
}

/* Locking one page splits the mapping in three, which mremap then refuses to grow. */
static void a_partly_locked_huge_block_still_grows(void **state)
{
    (void)state;
    char *block = TN_MUST(tn_malloc(MAPPED_MIN));
    assert_int_equal(mlock(block + MIB, 1), 0);
    check_resize(block, 2 * MAPPED_MIN);
    assert_int_equal(munlockall(), 0);
}

static void *allocate_elsewhere(void *size)
{
    warm_up(*(size_t *)size);
    return tn_malloc(*(size_t *)size);
}

static void another_threads_block_can_be_resized(void **state)
{
    (void)state;
    for (size_t size = 48; size <= MIB; size *= 8) {
        check_resize(thread_run(allocate_elsewhere, &size), size * 2);
        check_resize(thread_run(allocate_elsewhere, &size), size / 3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(null_allocates),
        cmocka_unit_test(size_zero_leaves_a_smallest_block),
        cmocka_unit_test(contents_survive_between_any_two_sizes),
        cmocka_unit_test(aligned_blocks_can_be_resized),
        cmocka_unit_test(a_refusal_leaves_the_block_untouched),
        cmocka_unit_test(a_buffer_grows_and_shrinks_in_steps),
        cmocka_unit_test(shrinking_gives_the_rest_back),
        cmocka_unit_test(a_huge_block_grows_without_being_copied),
        cmocka_unit_test(a_partly_locked_huge_block_still_grows),
        cmocka_unit_test(another_threads_block_can_be_resized),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
