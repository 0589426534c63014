/* A program that links libtenure.so and runs on the drop-in has one pool. */
#include <malloc.h>
#include <tenure/tenure.h>

#include "loaded.h"
#include "support/test.h"

static void blocks_pass_between_the_two_interfaces(void **state)
{
    (void)state;
    for (size_t size = 16; size <= 64 * MIB; size *= 4) {
        void *block = malloc(size);
        assert_int_equal(tn_usable_size(block), malloc_usable_size(block));
        tn_free(block);
        free(realloc(TN_MUST(tn_malloc(size)), 2 * size));
    }
    assert_in_range(tn_usage_read(NULL).heap.bytes, 0, 4 * MIB);
}

static void one_report_covers_malloc_and_zones(void **state)
{
    (void)state;
    void *block = malloc(8 * MIB);
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    assert_non_null(tn_zone_alloc(zone, 8 * MIB));
    tn_usage usage = tn_usage_read(NULL);
    assert_true(usage.heap.bytes >= 8 * MIB && usage.zone.bytes >= 8 * MIB);
    tn_zone_destroy(zone);
    free(block);
}

static void the_linked_library_stays_unused(void **state)
{
    (void)state;
    void *linked = dlopen(LIBRARY, RTLD_NOW | RTLD_NOLOAD);
    assert_non_null(linked);
    assert_int_equal(library_usage(linked).reserved_bytes, 0);
}

int main(void)
{
    require_drop_in();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_pass_between_the_two_interfaces),
        cmocka_unit_test(one_report_covers_malloc_and_zones),
        cmocka_unit_test(the_linked_library_stays_unused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
