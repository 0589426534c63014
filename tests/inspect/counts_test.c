/* Exact counts of blocks and bytes. Each test starts with nothing allocated. */
#include <string.h>
#include <tenure/tenure.h>
#include <unistd.h>

#include "support/child.h"
#include "support/test.h"
#include "support/thread.h"

typedef struct batch {
    tn_heap *heap;
    size_t size, count;
    uint64_t bytes, freed_bytes;
    void *blocks[3000];
} batch;

static void *allocate(void *argument)
{
    batch *work = argument;
    for (size_t i = 0; i < work->count; i++) {
        work->blocks[i] = TN_MUST(tn_heap_alloc(work->heap, work->size));
        work->bytes += tn_usable_size(work->blocks[i]);
    }
    return NULL;
}

static void *free_half(void *argument)
{
    batch *work = argument;
    for (size_t i = 0; i < work->count; i += 2) {
        work->freed_bytes += tn_usable_size(work->blocks[i]);
        tn_free(work->blocks[i]);
    }
    return NULL;
}

static void assert_counts(const tn_budget *budget, tn_usage expected)
{
    tn_usage usage = tn_usage_read(budget);
    assert_int_equal(usage.allocations, expected.allocations);
    assert_int_equal(usage.frees, expected.frees);
    assert_int_equal(usage.allocated_bytes, expected.allocated_bytes);
    assert_int_equal(usage.freed_bytes, expected.freed_bytes);
}

/* Every size range, allocated and freed by this thread and by ones that exit. */
static tn_usage churn(tn_heap *heap)
{
    static const size_t sizes[] = {0, 100, KIB, 3000, 100 * KIB, MIB, 40 * MIB};
    tn_usage sum = {0};
    for (size_t i = 0; i < 4 * COUNT_OF(sizes); i++) {
        batch work = {.heap = heap, .size = sizes[i / 4]};
        work.count = work.size < 4 * KIB ? COUNT_OF(work.blocks) : 2;
        i & 1 ? thread_run(allocate, &work) : allocate(&work);
        i & 2 ? thread_run(free_half, &work) : free_half(&work);
        sum.allocations += work.count;
        sum.frees += work.count / 2;
        sum.allocated_bytes += work.bytes;
        sum.freed_bytes += work.freed_bytes;
        assert_counts(tn_heap_budget(heap), sum);
    }
    return sum;
}

static void test_the_process_counts_the_primary_heap(void)
{
    tn_usage sum = churn(tn_heap_of(TN_KIND_PRIMARY));
    assert_counts(NULL, sum);
    tn_trim();
    assert_counts(NULL, sum);
}

static void test_a_budget_counts_its_descendants_also_once_destroyed(void)
{
    tn_budget *parent = TN_MUST(tn_budget_create(NULL));
    tn_budget *child = TN_MUST(tn_budget_create(&(tn_budget_options){.parent = parent}));
    tn_budget *sibling = TN_MUST(tn_budget_create(&(tn_budget_options){.parent = parent}));
    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.budget = child}));
    tn_usage sum = churn(heap);
    assert_counts(parent, sum);
    assert_counts(sibling, (tn_usage){0});

    tn_heap_destroy(heap);
    sum.frees = sum.allocations;
    sum.freed_bytes = sum.allocated_bytes;
    assert_counts(child, sum);
    tn_budget_destroy(child);
    assert_counts(parent, sum);
    assert_counts(NULL, sum);
}

/* More than a page's 16-bit countdown holds. */
static void test_a_long_run_in_one_page(void)
{
    const uint64_t count = 200000;
    for (uint64_t i = 0; i < count; i++)
        tn_free(opaque_pointer(tn_malloc(32)));
    assert_counts(NULL, (tn_usage){.allocations = count,
                                   .frees = count,
                                   .allocated_bytes = 32 * count,
                                   .freed_bytes = 32 * count});
}

static void test_zone_and_scratch_bytes_are_apart(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    {
        TN_SCRATCH(scratch);
        for (size_t i = 0; i < 4 * KIB; i++) {
            TN_MUST(tn_zone_alloc(zone, 256));
            TN_MUST(tn_zone_alloc(scratch, KIB));
        }
        tn_usage usage = tn_usage_read(NULL);
        assert_in_range(usage.zone.bytes, MIB, 2 * MIB);
        assert_in_range(usage.scratch.bytes, 4 * MIB, 5 * MIB);
        assert_true(usage.heap.bytes == 0 && usage.allocations == 0);
    }
    tn_zone_destroy(zone);
    assert_int_equal(tn_usage_read(NULL).zone.bytes, 0);
    assert_in_range(tn_usage_read(NULL).scratch.bytes, 0, MIB);
}

static void assert_row(const char *table, const char *label, long first)
{
    const char *row = strstr(table, label);
    REQUIRE(row);
    assert_int_equal(strtol(row + strlen(label), NULL, 10), first);
}

static void test_a_difference_is_printed_with_its_sign(void)
{
    void *first = TN_MUST(tn_malloc(MIB)), *second = TN_MUST(tn_malloc(2 * MIB));
    tn_usage before = tn_usage_read(NULL);
    tn_free(first);
    tn_free(second);
    TN_MUST(tn_malloc(MIB));
    tn_usage after = tn_usage_read(NULL);

    int ends[2];
    char table[2048] = {0};
    REQUIRE(pipe(ends) == 0);
    tn_usage_print_change(ends[1], &before, &after);
    assert_true(read(ends[0], table, sizeof table - 1) > 0);
    assert_row(table, "\nallocated ", 1);
    assert_row(table, "\nfreed ", 2);
    assert_row(table, "\nlive ", -1);
    assert_row(table, "\nheap ", -(long)(2 * MIB));
    assert_row(table, "\nzone ", 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_the_process_counts_the_primary_heap),
        CHILD_TEST(test_a_budget_counts_its_descendants_also_once_destroyed),
        CHILD_TEST(test_a_long_run_in_one_page),
        CHILD_TEST(test_zone_and_scratch_bytes_are_apart),
        CHILD_TEST(test_a_difference_is_printed_with_its_sign),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
