/* tn_usage_read and tn_usage_print. Each test starts with nothing allocated. */
#include <stdatomic.h>
#include <string.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "support/child.h"
#include "support/cushion.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"

static tn_usage read_consistent_usage(void)
{
    tn_usage usage = tn_usage_read(NULL);
    assert_int_equal(usage.total.bytes, usage.heap.bytes + usage.zone.bytes + usage.scratch.bytes +
                                            usage.gc.bytes + usage.chunk_pool.bytes);
    const tn_held parts[] = {usage.total, usage.heap, usage.zone, usage.gc};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_in_range(parts[i].peak_bytes, parts[i].bytes, usage.total.peak_bytes);
    assert_true(usage.reserved_bytes >= usage.total.bytes + usage.cushion_bytes);
    return usage;
}

static void nothing_is_held_before_first_use(void)
{
    tn_usage usage = read_consistent_usage();
    assert_int_equal(usage.total.peak_bytes, 0);
    assert_int_equal(usage.cushion_bytes, 0);
}

static void heap_blocks_count_as_heap(void)
{
    static void *blocks[1024];
    size_t peak = 0;
    for (size_t size = 512; size <= 64 * MIB; size *= 4) {
        size_t count = size < MIB ? COUNT_OF(blocks) : 2;
        for (size_t i = 0; i < count; i++)
            blocks[i] = TN_MUST(tn_malloc(size));
        tn_usage usage = read_consistent_usage();
        assert_in_range(usage.heap.bytes, count * size, count * size * 5 / 4 + MIB);
        assert_int_equal(usage.total.bytes, usage.heap.bytes);
        peak = usage.heap.bytes > peak ? usage.heap.bytes : peak;

        for (size_t i = 0; i < count; i++)
            tn_free(blocks[i]);
        tn_trim();
        usage = read_consistent_usage();
        assert_in_range(usage.heap.bytes, 0, 128 * KIB);
        assert_in_range(usage.heap.peak_bytes, peak, peak + MIB);
    }
}

static void a_resized_block_counts_at_its_new_size(void)
{
    static const size_t sizes[] = {MIB, 8 * MIB, 40 * MIB, 300 * MIB, 50 * MIB, 2 * MIB};
    void *block = NULL;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        block = TN_MUST(tn_realloc(block, sizes[i]));
        assert_in_range(read_consistent_usage().heap.bytes, sizes[i], sizes[i] * 3 / 2);
    }
}

static void zone_chunks_count_as_zone(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (size_t size = 8; size <= 8 * MIB; size *= 2)
        assert_non_null(tn_zone_alloc(zone, size));
    tn_usage usage = read_consistent_usage();
    assert_in_range(usage.zone.bytes, tn_zone_held_bytes(zone), tn_zone_held_bytes(zone) + MIB);
    assert_int_equal(usage.total.bytes, usage.zone.bytes + usage.chunk_pool.bytes);
}

static void the_total_peak_is_that_of_the_sum(void)
{
    tn_free(TN_MUST(tn_malloc(20 * MIB)));
    tn_trim();
    assert_non_null(tn_zone_alloc(TN_MUST(tn_zone_create(NULL)), 10 * MIB));
    tn_usage usage = read_consistent_usage();
    assert_in_range(usage.zone.peak_bytes, 10 * MIB, 12 * MIB);
    assert_in_range(usage.total.peak_bytes, 20 * MIB, 24 * MIB);
}

static void freed_pages_count_as_cushion(void)
{
    tn_free(opaque_pointer(memset(TN_MUST(tn_malloc(256 * KIB)), 1, 256 * KIB)));
    assert_true(read_consistent_usage().cushion_bytes >= 256 * KIB);
    tn_trim();
    assert_int_equal(read_consistent_usage().cushion_bytes, cushion_in_split_pages());
}

/* As a program does that was built against an older or a newer header. */
static void a_caller_gets_only_as_much_as_its_struct_holds(void)
{
    assert_non_null(tn_malloc(MIB));
    tn_usage usages[2];
    pattern_fill(usages, sizeof usages, 1);
    tn_usage untouched = usages[0];
    tn_impl_usage_read(NULL, usages, offsetof(tn_usage, zone));
    assert_int_equal(usages[0].heap.bytes, tn_usage_read(NULL).heap.bytes);
    assert_int_equal(usages[0].zone.bytes, untouched.zone.bytes);

    tn_impl_usage_read(NULL, usages, sizeof usages);
    assert_true(pattern_is_zero(&usages[1], sizeof usages[1]));
}

static atomic_bool done;

static void *allocate_and_free(void *unused)
{
    for (int i = 0; i < 5000; i++)
        tn_free(TN_MUST(tn_malloc(MIB)));
    atomic_store(&done, true);
    return unused;
}

static void figures_can_be_read_while_others_allocate(void)
{
    pthread_t other = thread_start(allocate_and_free, NULL);
    do
        assert_in_range(tn_usage_read(NULL).heap.bytes, 0, 4 * MIB);
    while (!atomic_load(&done));
    thread_join(other);
}

static void print_writes_the_table_and_allocates_nothing(void)
{
    int ends[2];
    REQUIRE(pipe(ends) == 0);
    tn_usage_print(ends[1]);
    assert_int_equal(tn_usage_read(NULL).total.peak_bytes, 0);
    char table[2048] = {0};
    assert_true(read(ends[0], table, sizeof table - 1) > 0);
    static const char *const rows[] = {"\nheap ", "\nzone ", "\ngc ", "\ntotal "};
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_non_null(strstr(table, rows[i]));
}

static void print_to_a_closed_file_returns(void)
{
    tn_usage_print(-1);
    nothing_is_held_before_first_use();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(nothing_is_held_before_first_use),
        CHILD_TEST(heap_blocks_count_as_heap),
        CHILD_TEST(a_resized_block_counts_at_its_new_size),
        CHILD_TEST(zone_chunks_count_as_zone),
        CHILD_TEST(the_total_peak_is_that_of_the_sum),
        CHILD_TEST(freed_pages_count_as_cushion),
        CHILD_TEST(a_caller_gets_only_as_much_as_its_struct_holds),
        CHILD_TEST(figures_can_be_read_while_others_allocate),
        CHILD_TEST(print_writes_the_table_and_allocates_nothing),
        CHILD_TEST(print_to_a_closed_file_returns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
