/* Blocks that an RTLD_DEEPBIND library took from glibc arrive at the drop-in, and go back. */
#include <malloc.h>

#include "loaded.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"

static void *(*glibc_allocate)(size_t);
static size_t (*glibc_bytes_in_use)(void);

/* What glibc's own caches may keep. */
#define CACHED_BYTES (64 * KIB)

static int load_library(void **state)
{
    *state = dlopen(LIBRARY, RTLD_NOW | RTLD_DEEPBIND);
    REQUIRE(*state);
    LOAD_FUNCTION(glibc_allocate, *state, "deepbind_allocate");
    LOAD_FUNCTION(glibc_bytes_in_use, *state, "deepbind_bytes_in_use");
    return 0;
}

static void free_returns_them_to_glibc(void **state)
{
    (void)state;
    for (size_t size = 16; size <= 64 * MIB; size *= 4) {
        size_t before = glibc_bytes_in_use();
        void *block = glibc_allocate(size);
        assert_true(glibc_bytes_in_use() >= before + size);
        assert_in_range(malloc_usable_size(block), size, size + 64 * KIB);
        errno = EDOM;
        free(block);
        assert_int_equal(errno, EDOM);
        assert_in_range(glibc_bytes_in_use(), 0, before + CACHED_BYTES);
    }
}

static void realloc_keeps_their_contents(void **state)
{
    (void)state;
    for (size_t size = 16; size <= 4 * MIB; size *= 4) {
        void *block = glibc_allocate(size);
        pattern_fill(block, size, size);
        assert_refused(realloc(opaque_pointer(block), opaque_size(SIZE_MAX)), ENOMEM);
        block = realloc(block, 3 * size);
        assert_true(pattern_holds(block, size, size));
        block = reallocarray(block, size / 2, 1);
        assert_true(pattern_holds(block, size / 2, size));
        assert_null(realloc(block, opaque_size(0)));
    }
    assert_in_range(glibc_bytes_in_use(), 0, CACHED_BYTES);
}

/* The kernel gives glibc the very addresses that the drop-in has just unmapped. */
static void addresses_that_the_drop_in_gave_up_are_glibcs(void **state)
{
    (void)state;
    for (size_t shortfall = 0; shortfall <= 64 * KIB; shortfall += 4 * KIB) {
        free(malloc(64 * MIB));
        free(glibc_allocate(64 * MIB - shortfall));
        assert_in_range(glibc_bytes_in_use(), 0, CACHED_BYTES);
    }
}

static void *free_block(void *block)
{
    free(block);
    return NULL;
}

static void another_thread_may_free_them(void **state)
{
    (void)state;
    thread_run(free_block, glibc_allocate(100));
    thread_run(free_block, glibc_allocate(MIB));
    assert_in_range(glibc_bytes_in_use(), 0, CACHED_BYTES);
}

int main(void)
{
    require_drop_in();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_returns_them_to_glibc),
        cmocka_unit_test(realloc_keeps_their_contents),
        cmocka_unit_test(addresses_that_the_drop_in_gave_up_are_glibcs),
        cmocka_unit_test(another_thread_may_free_them),
    };
    return cmocka_run_group_tests(tests, load_library, NULL);
}
