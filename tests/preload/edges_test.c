/* Where programs have come to rely on what glibc's allocator does. */
#include <malloc.h>
#include <unistd.h>

#include "loaded.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

#ifdef __GLIBC__
#define STACK_POINTER_MESSAGE "free(): invalid pointer"
#else
#define STACK_POINTER_MESSAGE "tenure: free of foreign pointer"
#endif

static void check_and_free(void *block, size_t alignment, size_t size)
{
    assert_true(block_is_aligned(block, alignment));
    assert_true(malloc_usable_size(block) >= size);
    free(block);
}

static void size_zero_gives_a_block(void **state)
{
    (void)state;
    size_t zero = opaque_size(0);
    void *first = malloc(zero), *second = malloc(zero), *aligned = NULL;
    assert_ptr_not_equal(first, second);
    check_and_free(first, 16, 0);
    check_and_free(second, 16, 0);
    check_and_free(calloc(zero, zero), 16, 0);
    check_and_free(realloc(NULL, zero), 16, 0);
    check_and_free(memalign(64, zero), 64, 0);
    check_and_free(pvalloc(zero), (size_t)getpagesize(), 0);
    assert_int_equal(posix_memalign(&aligned, 64, zero), 0);
    check_and_free(aligned, 64, 0);
}

static void realloc_to_zero_frees(void **state)
{
    (void)state;
    size_t before = drop_in_held_bytes();
    for (size_t size = 16; size <= 64 * MIB; size *= 4) {
        assert_null(realloc(malloc(size), opaque_size(0)));
        assert_null(reallocarray(malloc(size), opaque_size(0), 8));
    }
    assert_in_range(drop_in_held_bytes(), 0, before + 2 * MIB);
}

static void oversized_requests_are_refused(void **state)
{
    (void)state;
    static const size_t sizes[] = {SIZE_MAX, SIZE_MAX - 100, SIZE_MAX / 2 + 1, GIB * GIB};
    char *block = strdup("kept");
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        size_t size = opaque_size(sizes[i]);
        assert_refused(malloc(size), ENOMEM);
        assert_refused(calloc(1, size), ENOMEM);
        assert_refused(calloc(size, 16), ENOMEM);
        assert_refused(realloc(opaque_pointer(block), size), ENOMEM);
        assert_refused(reallocarray(opaque_pointer(block), size, 16), ENOMEM);
        assert_refused(memalign(64, size), ENOMEM);
        assert_refused(aligned_alloc(64, size), ENOMEM);
        assert_refused(valloc(size), ENOMEM);
        assert_refused(pvalloc(size), ENOMEM);
        void *result = block;
        assert_int_equal(posix_memalign(&result, 64, size), ENOMEM);
        assert_ptr_equal(result, block);
    }
    assert_string_equal(block, "kept");
    free(block);
}

static void every_block_is_16_aligned(void **state)
{
    (void)state;
    void *blocks[100];
    for (size_t size = 1; size <= 2 * KIB; size++) {
        for (size_t i = 0; i < COUNT_OF(blocks); i++)
            blocks[i] = i % 2 ? malloc(size) : memalign(8, size);
        for (size_t i = 0; i < COUNT_OF(blocks); i++)
            check_and_free(blocks[i], 16, size);
    }
}

static void memalign_rounds_its_alignment_up(void **state)
{
    (void)state;
    for (size_t size = 1; size <= MIB; size *= 4) {
        check_and_free(memalign(opaque_size(0), size), 16, size);
        check_and_free(memalign(opaque_size(48), size), 64, size);
        check_and_free(memalign(opaque_size(5000), size), 8 * KIB, size);
    }
    assert_refused(memalign(opaque_size(SIZE_MAX), 1), EINVAL);
}

static void aligned_alloc_takes_any_size(void **state)
{
    (void)state;
    check_and_free(aligned_alloc(64, opaque_size(10)), 64, 10);
    check_and_free(aligned_alloc(MIB, opaque_size(1)), MIB, 1);
}

static void posix_memalign_checks_its_alignment(void **state)
{
    (void)state;
    static const size_t invalid[] = {0, 1, 4, 12, 24, SIZE_MAX};
    void *block = NULL;
    for (size_t i = 0; i < COUNT_OF(invalid); i++) {
        assert_int_equal(posix_memalign(&block, invalid[i], 64), EINVAL);
        assert_null(block);
    }
    for (size_t alignment = sizeof(void *); alignment <= GIB; alignment *= 2) {
        assert_int_equal(posix_memalign(&block, alignment, 100), 0);
        check_and_free(memset(block, 1, 100), alignment, 100);
    }
}

static void page_forms_use_the_systems_page_size(void **state)
{
    (void)state;
    size_t page = (size_t)getpagesize();
    check_and_free(valloc(1), page, 1);
    check_and_free(pvalloc(1), page, page);
    check_and_free(pvalloc(page + 1), page, 2 * page);
}

static void contents_are_zeroed_and_kept(void **state)
{
    (void)state;
    for (size_t count = 1; count <= 100000; count *= 10) {
        free(memset(malloc(count * 24), 0xff, count * 24));
        void *block = calloc(count, 24);
        assert_true(pattern_is_zero(block, count * 24));
        pattern_fill(block, count * 24, count);
        block = reallocarray(block, count, 100);
        assert_true(pattern_holds(block, count * 24, count));
        check_and_free(block, 16, count * 100);
    }
}

static void null_has_no_size_and_free_preserves_errno(void **state)
{
    (void)state;
    assert_int_equal(malloc_usable_size(NULL), 0);
    for (size_t size = 0; size <= 128 * MIB; size = size * 4 + 16) {
        void *block = size ? malloc(size) : NULL;
        errno = EDOM;
        free(block);
        assert_int_equal(errno, EDOM);
    }
}

static void free_twice(void *size)
{
    void *block = malloc(*(size_t *)size), *copy = opaque_pointer(block);
    free(block);
    free(copy);
}

static void resize_freed(void *size)
{
    void *block = malloc(*(size_t *)size), *copy = opaque_pointer(block);
    free(block);
    free(realloc(copy, 100));
}

static void free_interior(void *size)
{
    char *block = malloc(*(size_t *)size);
    free(opaque_pointer(block + 16));
    free(block);
}

/* None of these may be mistaken for a block of glibc's. */
static void misuse_is_named_in_every_size_range(void **state)
{
    (void)state;
    for (size_t size = 64; size <= 64 * MIB; size *= 4) {
        assert_child_aborts(free_twice, &size, "tenure: double free of 0x");
        assert_child_aborts(resize_freed, &size, "tenure: double free of 0x");
        assert_child_aborts(free_interior, &size, "tenure: free of interior pointer 0x");
    }
}

static void free_local(void *unused)
{
    (void)unused;
    _Alignas(16) char local[64] = {0};
    free(opaque_pointer(local + 32));
}

static void a_stack_pointer_is_stopped(void **state)
{
    (void)state;
    assert_child_aborts(free_local, NULL, STACK_POINTER_MESSAGE);
}

int main(void)
{
    require_drop_in();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(size_zero_gives_a_block),
        cmocka_unit_test(realloc_to_zero_frees),
        cmocka_unit_test(oversized_requests_are_refused),
        cmocka_unit_test(every_block_is_16_aligned),
        cmocka_unit_test(memalign_rounds_its_alignment_up),
        cmocka_unit_test(aligned_alloc_takes_any_size),
        cmocka_unit_test(posix_memalign_checks_its_alignment),
        cmocka_unit_test(page_forms_use_the_systems_page_size),
        cmocka_unit_test(contents_are_zeroed_and_kept),
        cmocka_unit_test(null_has_no_size_and_free_preserves_errno),
        cmocka_unit_test(misuse_is_named_in_every_size_range),
        cmocka_unit_test(a_stack_pointer_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
