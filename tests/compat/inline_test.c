/* Does what the inline functions of 1.0 have left in compiled programs. The numbers are written
 * out, so that these tests do not follow the headers when those change. */
#include <stdio.h>
#include <string.h>
#include <tenure/tenure.h>

#include "support/test.h"

typedef uint64_t __attribute__((may_alias)) word;

static word *word_at(void *base, ptrdiff_t offset)
{
    return (word *)(void *)((char *)base + offset);
}

static void *old_zone_alloc(tn_zone *zone, size_t size)
{
    uint64_t cursor = *word_at(zone, 0);
    if (size > *word_at(zone, 8) - cursor)
        return tn_impl_zone_alloc(zone, 8, size);
    *word_at(zone, 0) = cursor + (size + 7) / 8 * 8;
    return (void *)cursor;
}

static void old_zone_reset(tn_zone *zone)
{
    if (*word_at(zone, 16))
        *word_at(zone, 0) = *word_at(zone, 16);
    else
        tn_impl_zone_reset(zone);
}

static void old_zone_rewind(tn_zone *zone, uint64_t cursor, uint64_t epoch)
{
    if (*word_at(zone, 32) == epoch)
        *word_at(zone, 0) = cursor;
    else
        tn_impl_zone_rewind(zone, (char *)cursor, epoch);
}

static void *old_new(tn_mutator *mutator, tn_type type)
{
    uint64_t cursor = *word_at(mutator, 0), next = cursor + (type >> 32) * 8;
    if (next > __atomic_load_n(word_at(mutator, 8), __ATOMIC_RELAXED))
        return tn_impl_new(mutator, type, 0);
    *word_at(mutator, 0) = next;
    *(word *)cursor = type;
    return (char *)cursor + 8;
}

static void old_store(tn_mutator *mutator, void *holder, ptrdiff_t offset, void *value)
{
    if (__atomic_load_n(word_at(holder, -8), __ATOMIC_RELAXED) & 2)
        tn_impl_store(mutator, holder, word_at(holder, offset), (uintptr_t)value, false);
    else
        *word_at(holder, offset) = (uintptr_t)value;
}

static void count_call(void *count)
{
    ++*(int *)count;
}

static void a_zone_bumps_rewinds_and_resets(void **state)
{
    (void)state;
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (int round = 0; round < 3; round++) {
        const char *kept = memcpy(TN_MUST(old_zone_alloc(zone, 5)), "kept", 5);
        uint64_t cursor = *word_at(zone, 0), epoch = *word_at(zone, 24);
        int cleanups = 0;
        assert_true(tn_zone_add_cleanup(zone, count_call, &cleanups));
        const char *copy = TN_MUST(tn_zone_strdup(zone, "copy"));
        for (int i = 0; i < 10000; i++)
            memset(TN_MUST(old_zone_alloc(zone, 37)), 0xff, 37);
        assert_string_equal(copy, "copy");

        old_zone_rewind(zone, cursor, epoch);
        assert_int_equal(cleanups, 1);
        assert_string_equal(kept, "kept");
        assert_true(tn_zone_add_cleanup(zone, count_call, &cleanups));
        old_zone_reset(zone);
        assert_int_equal(cleanups, 2);
    }
    tn_zone_destroy(zone);
}

static void a_header_has_the_size_the_id_and_the_tail(void **state)
{
    (void)state;
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    tn_type text = tn_gc_define(gc, &(tn_type_spec){.size = 3, .tail = TN_TAIL_BYTES, .id = 0x123});
    tn_type list = tn_gc_define(gc, &(tn_type_spec){.size = 8, .tail = TN_TAIL_REFS, .id = 0x456});
    const uint64_t flags = 0x3ff;
    assert_int_equal(text & ~flags, 0x0000000201235400);
    assert_int_equal(list & ~flags, 0x0000000204560800);
    assert_int_equal(*word_at(TN_MUST(tn_impl_new(mutator, text, 10)), -8) & ~flags,
                     0x0000000301233400);
    assert_int_equal(*word_at(TN_MUST(tn_impl_new(mutator, list, 10)), -8) & ~flags,
                     0x0000000c04560800);

    /* The largest size sends a type out of line. */
    tn_type aligned = tn_gc_define(gc, &(tn_type_spec){.size = 16, .alignment = 16});
    assert_int_equal(aligned >> 32, 0xffffffff);
    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
}

/* Each cell is stored into the one before, which a collection has often made old by then. */
static void objects_survive_inline_allocation_and_stores(void **state)
{
    (void)state;
    enum { NEXT = 0, NUMBER = 8, CELL_COUNT = 20000 };
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.verify = true}));
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    tn_type cell = tn_gc_define(gc, &(tn_type_spec){.size = 16, .refs = 1});
    void *first = TN_MUST(old_new(mutator, cell)), *last = first;
    for (uint64_t number = 1; number < CELL_COUNT; number++) {
        void *next = TN_MUST(old_new(mutator, cell));
        *word_at(next, NUMBER) = number;
        old_store(mutator, last, NEXT, next);
        last = next;
        if (number % 1000 == 0)
            tn_gc_collect(mutator, number % 3000 ? 1 : 2);
    }

    uint64_t count = 0;
    for (void *at = first; at; at = (void *)*word_at(at, NEXT))
        assert_int_equal(*word_at(at, NUMBER), count++);
    assert_int_equal(count, CELL_COUNT);
    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
}

static void the_version_has_its_numbers(void **state)
{
    (void)state;
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    assert_string_equal(text, TN_VERSION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zone_bumps_rewinds_and_resets),
        cmocka_unit_test(a_header_has_the_size_the_id_and_the_tail),
        cmocka_unit_test(objects_survive_inline_allocation_and_stores),
        cmocka_unit_test(the_version_has_its_numbers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
