/* tn_describe_to, of every kind of address. */
#include <string.h>
#include <tenure/tenure.h>

#include "heap/debug.h"
#include "support/child.h"
#include "support/random.h"
#include "support/test.h"

__attribute__((format(printf, 2, 3))) static void assert_says(const void *address,
                                                              const char *format, ...)
{
    char line[320], expected[320];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(expected, sizeof expected, format, arguments);
    va_end(arguments);
    if (!strstr(tn_describe_to(address, line, sizeof line), expected))
        fail_msg("\"%s\" lacks \"%s\"", line, expected);
    assert_int_equal(strtoull(line, NULL, 16), (uintptr_t)address);
}

static void describe_blocks(const char *freed_small, const char *freed_large)
{
    static const size_t sizes[] = {40, 5000, 100 * KIB, MIB, 40 * MIB, 40 * MIB + 16 * KIB};
    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.name = "plugin"}));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char *block = TN_MUST(tn_heap_alloc(heap, sizes[i]));
        size_t capacity = tn_usable_size(block);
        const size_t offsets[] = {0, capacity / 2, capacity - 1};
        for (size_t j = 0; j < COUNT_OF(offsets); j++)
            assert_says(block + offsets[j],
                        "byte %zu of a live %zu-byte block at %p, in heap \"plugin\"", offsets[j],
                        capacity, (void *)block);
        tn_free(opaque_pointer(block));
        if (sizes[i] <= MIB)
            assert_says(block, "%s", sizes[i] < MIB ? freed_small : freed_large);
    }
    assert_says(opaque_pointer(tn_malloc(1)), "in heap \"primary\"");
    assert_says(heap, "in Tenure's own records");
}

static void test_heap_blocks(void)
{
    describe_blocks("of a free ", "in free memory of a pool");
    assert_says((char *)opaque_pointer(tn_malloc(5000)) - 1, "between blocks");
}

static void test_blocks_of_the_guard_heap(void)
{
    tn_debug_start(TN_DEBUG_HEAP_GUARD);
    describe_blocks("of a free ", "of a free ");
    assert_says((char *)opaque_pointer(tn_malloc(10)) - 1, "byte -1 of a live 10-byte block");
}

static void test_blocks_of_the_system_heap(void)
{
    tn_debug_start(TN_DEBUG_HEAP_SYSTEM);
    describe_blocks("not in Tenure's memory", "not in Tenure's memory");
}

static void test_zones_and_scratch(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(&(tn_zone_options){.name = "parser"}));
    char *block = TN_MUST(tn_zone_alloc(zone, 100));
    assert_says(block + 99, "in a block");
    assert_says(block, "in zone \"parser\" at %p", (void *)zone);
    assert_says(block + 1000, "in free space");
    assert_says((char *)TN_MUST(tn_zone_alloc(zone, MIB)) + MIB - 1, "in zone \"parser\"");
    tn_zone_destroy(zone);
    assert_says(block, "in a free chunk");
    TN_SCRATCH(scratch);
    assert_says(TN_MUST(tn_zone_alloc(scratch, 100)), "in scratch zone");
}

static void test_collected_objects(void)
{
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.name = "vm"}));
    tn_type text = tn_gc_define(gc, &(tn_type_spec){.name = "text", .tail = TN_TAIL_BYTES});
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    for (size_t size = 24; size < 4 * MIB; size *= 10) {
        char *object = TN_MUST(tn_new_array(mutator, text, size));
        assert_says(object, "in generation %d of collected heap \"vm\"", tn_generation_of(object));
        for (int age = 0; age < 4; age++) {
            assert_says(object + size - 1,
                        "byte %zu of a %zu-byte \"text\" at %p, in generation %d", size - 1, size,
                        (void *)object, tn_generation_of(object));
            tn_gc_collect(mutator, age < 2 ? 1 : 2);
        }
        assert_says(object, "in generation 2");
    }
    char *young = TN_MUST(tn_new_array(mutator, text, 8));
    assert_says(young, "in generation 0");
    assert_says(young + 64, "in no object, in collected heap \"vm\"");
}

static void test_addresses_of_others(void)
{
    static int global;
    int local = 0;
    TN_MUST(tn_malloc(1));
    const void *const addresses[] = {NULL, &global, &local, (void *)1, (void *)UINTPTR_MAX};
    for (size_t i = 0; i < COUNT_OF(addresses); i++)
        assert_says(addresses[i], " is not in Tenure's memory");
}

static void test_any_address_near_tenures_has_an_answer(void)
{
    rng random = rng_start();
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_type type = tn_gc_define(gc, &(tn_type_spec){.tail = TN_TAIL_BYTES});
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    for (int i = 0; i < 3000; i++) {
        size_t size = rng_size(&random, 1, 300 * KIB);
        void *block = i % 3 == 0   ? tn_malloc(size)
                      : i % 3 == 1 ? tn_zone_alloc(zone, size)
                                   : tn_new_array(mutator, type, size);
        if (i % 6 == 0)
            tn_free(opaque_pointer(block));
        if (i % 200 == 0)
            tn_zone_reset(zone);
        for (int probe = 0; probe < 10; probe++)
            assert_says((void *)((uintptr_t)block ^ rng_size(&random, 0, 8 * MIB)), " is ");
    }
}

static void describe_null(void *unused)
{
    tn_describe(unused);
}

static void test_the_line_is_cut_to_fit_or_printed(void)
{
    char line[8] = "-------";
    assert_string_equal(tn_describe_to(NULL, line, 0), "-------");
    assert_string_equal(tn_describe_to(NULL, line, 7), "0 is n");
    assert_string_equal(child_run(describe_null, NULL).errors, "0 is not in Tenure's memory\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_heap_blocks),
        CHILD_TEST(test_blocks_of_the_guard_heap),
        CHILD_TEST(test_blocks_of_the_system_heap),
        CHILD_TEST(test_zones_and_scratch),
        CHILD_TEST(test_collected_objects),
        CHILD_TEST(test_addresses_of_others),
        CHILD_TEST(test_any_address_near_tenures_has_an_answer),
        CHILD_TEST(test_the_line_is_cut_to_fit_or_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
