/* The drop-in supplies every name that programs call, and the rarely used ones work. */
#include <malloc.h>
#include <unistd.h>

#include "loaded.h"
#include "support/child.h"
#include "support/process.h"
#include "support/test.h"

/* Large enough to show in the heap's figures at once. */
#define PROBE_BYTES (8 * MIB)

static void every_name_is_the_drop_ins(void **state)
{
    (void)state;
    static const char *const names[] = {
        "malloc",
        "free",
        "calloc",
        "realloc",
        "aligned_alloc",
        "malloc_usable_size",
        "memalign",
        "posix_memalign",
        "pvalloc",
        "valloc",
        "reallocarray",
        "free_sized",
        "free_aligned_sized",
        "cfree",
        "malloc_trim",
        "mallopt",
        "mallinfo",
        "mallinfo2",
        "malloc_stats",
        "malloc_info",
        "__libc_malloc",
        "__libc_free",
        "__libc_calloc",
        "__libc_realloc",
        "__libc_memalign",
        "__libc_valloc",
        "__libc_pvalloc",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (!drop_in_supplies(names[i]))
            fail_msg("%s does not come from the drop-in", names[i]);
}

static void *assert_held(void *block, size_t alignment)
{
    assert_true(block_is_aligned(block, alignment));
    assert_true(drop_in_held_bytes() >= PROBE_BYTES);
    return block;
}

static void assert_released(void)
{
    assert_true(drop_in_held_bytes() < PROBE_BYTES);
}

static void the_libc_forms_use_the_same_heap(void **state)
{
    (void)state;
    size_t page = (size_t)getpagesize();
    void *(*by_size)(size_t), *(*by_two_sizes)(size_t, size_t), *(*resize)(void *, size_t);
    void (*release)(void *);
    LOAD_FUNCTION(by_size, RTLD_DEFAULT, "__libc_malloc");
    free(assert_held(by_size(PROBE_BYTES), 16));
    LOAD_FUNCTION(by_size, RTLD_DEFAULT, "__libc_valloc");
    free(assert_held(by_size(PROBE_BYTES), page));
    LOAD_FUNCTION(by_size, RTLD_DEFAULT, "__libc_pvalloc");
    free(assert_held(by_size(PROBE_BYTES), page));
    LOAD_FUNCTION(by_two_sizes, RTLD_DEFAULT, "__libc_calloc");
    free(assert_held(by_two_sizes(PROBE_BYTES / 8, 8), 16));
    LOAD_FUNCTION(by_two_sizes, RTLD_DEFAULT, "__libc_memalign");
    free(assert_held(by_two_sizes(MIB, PROBE_BYTES), MIB));
    LOAD_FUNCTION(resize, RTLD_DEFAULT, "__libc_realloc");
    LOAD_FUNCTION(release, RTLD_DEFAULT, "__libc_free");
    release(assert_held(resize(malloc(8), PROBE_BYTES), 16));
    assert_released();
}

static void every_form_of_free_frees(void **state)
{
    (void)state;
    void (*old_free)(void *), (*sized)(void *, size_t), (*aligned_sized)(void *, size_t, size_t);
    LOAD_FUNCTION(old_free, RTLD_DEFAULT, "cfree");
    LOAD_FUNCTION(sized, RTLD_DEFAULT, "free_sized");
    LOAD_FUNCTION(aligned_sized, RTLD_DEFAULT, "free_aligned_sized");
    old_free(NULL);
    sized(NULL, 0);
    aligned_sized(NULL, 64, 0);
    old_free(assert_held(malloc(PROBE_BYTES), 16));
    sized(assert_held(malloc(PROBE_BYTES), 16), PROBE_BYTES);
    aligned_sized(assert_held(aligned_alloc(64, PROBE_BYTES), 64), 64, PROBE_BYTES);
    assert_released();
}

static void libc_itself_allocates_here(void **state)
{
    (void)state;
    char *text = NULL;
    assert_int_equal(asprintf(&text, "%*d", (int)PROBE_BYTES, 1), PROBE_BYTES);
    free(assert_held(text, 16));
    assert_released();
}

static void malloc_trim_says_whether_it_gave_anything_back(void **state)
{
    (void)state;
    free(memset(malloc(256 * KIB), 1, 256 * KIB));
    assert_int_equal(malloc_trim(0), 1);
    assert_int_equal(malloc_trim(0), 0);
    assert_int_equal(library_usage(RTLD_DEFAULT).cushion_bytes, 0);
}

static void mallopt_accepts_the_usual_settings(void **state)
{
    (void)state;
    assert_int_equal(mallopt(M_ARENA_MAX, 1), 1);
    assert_int_equal(mallopt(M_MMAP_THRESHOLD, 65536), 1);
}

static void mallinfo_describes_this_heap(void **state)
{
    (void)state;
    struct mallinfo (*read_narrow)(void); /* the header marks it deprecated */
    LOAD_FUNCTION(read_narrow, RTLD_DEFAULT, "mallinfo");
    void *block = malloc(PROBE_BYTES);
    struct mallinfo2 wide = mallinfo2();
    struct mallinfo narrow = read_narrow();
    assert_in_range(wide.uordblks + wide.hblkhd, PROBE_BYTES, 2 * PROBE_BYTES);
    assert_true(wide.arena >= wide.uordblks);
    assert_int_equal(narrow.uordblks, wide.uordblks);
    free(block);
    wide = mallinfo2();
    assert_true(wide.uordblks + wide.hblkhd < PROBE_BYTES);
}

static void print_stats(void *unused)
{
    (void)unused;
    malloc_stats();
}

static void malloc_stats_prints_the_table(void **state)
{
    (void)state;
    child_result result = child_run(print_stats, NULL);
    assert_int_equal(result.status, 0);
    assert_non_null(strstr(result.errors, "\nheap "));
}

static void malloc_info_writes_one_element(void **state)
{
    (void)state;
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    assert_int_not_equal(malloc_info(1, stream), 0);
    assert_int_equal(malloc_info(0, stream), 0);
    assert_int_equal(fclose(stream), 0);
    assert_ptr_equal(strstr(text, "<malloc version="), text);
    assert_non_null(strstr(text, "</malloc>"));
    free(text);
}

static void no_thread_is_started(void **state)
{
    (void)state;
    static void *blocks[16384];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = memset(malloc(i + 1), 1, i + 1);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    assert_int_equal(process_thread_count(), 1);
}

int main(void)
{
    require_drop_in();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_name_is_the_drop_ins),
        cmocka_unit_test(the_libc_forms_use_the_same_heap),
        cmocka_unit_test(every_form_of_free_frees),
        cmocka_unit_test(libc_itself_allocates_here),
        cmocka_unit_test(malloc_trim_says_whether_it_gave_anything_back),
        cmocka_unit_test(mallopt_accepts_the_usual_settings),
        cmocka_unit_test(mallinfo_describes_this_heap),
        cmocka_unit_test(malloc_stats_prints_the_table),
        cmocka_unit_test(malloc_info_writes_one_element),
        cmocka_unit_test(no_thread_is_started),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
