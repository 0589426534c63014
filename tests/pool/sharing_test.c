/* Pages that one heap frees serve the other two, and the process does not grow. */
#include <string.h>
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/process.h"
#include "support/test.h"

#define PHASE_BYTES (48 * MIB)
#define SLACK_BYTES (PHASE_BYTES / 4)
#define BLOCK_BYTES 256

typedef struct footprint {
    size_t resident_bytes, reserved_bytes;
} footprint;

/* Each phase fills its heap, takes the footprint, and frees it all. Nothing is trimmed. */
typedef footprint phase(void);

static footprint measure(void)
{
    REQUIRE(tn_usage_read(NULL).total.bytes >= PHASE_BYTES);
    return (footprint){process_resident_bytes(), tn_usage_read(NULL).reserved_bytes};
}

static footprint fill_heap(void)
{
    void **list = NULL;
    for (size_t i = 0; i < PHASE_BYTES / BLOCK_BYTES; i++) {
        void **block = memset(TN_MUST(tn_malloc(BLOCK_BYTES)), 1, BLOCK_BYTES);
        *block = list;
        list = block;
    }
    footprint full = measure();
    for (void **next; list; list = next) {
        next = *list;
        tn_free(list);
    }
    return full;
}

static footprint fill_zone(void)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    for (size_t i = 0; i < PHASE_BYTES / BLOCK_BYTES; i++)
        memset(TN_MUST(tn_zone_alloc(zone, BLOCK_BYTES)), 1, BLOCK_BYTES);
    footprint full = measure();
    tn_zone_destroy(zone);
    return full;
}

/* The heap itself lives on: a collection is what frees the pages. */
static footprint fill_collector(void)
{
    static void *list;
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.limit_bytes = PHASE_BYTES + 4 * MIB}));
    tn_type type = tn_gc_define(gc, &(tn_type_spec){.size = BLOCK_BYTES - 8, .refs = 1});
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    void **ring = list =
        TN_MUST(tn_new_array(mutator, tn_gc_define(gc, &(tn_type_spec){.tail = TN_TAIL_REFS}),
                             PHASE_BYTES / BLOCK_BYTES / 4));
    REQUIRE(tn_gc_add_roots(gc, &list, 1));
    /* Short chains, so that a stale word on the stack keeps little alive. */
    for (size_t i = 0; i < PHASE_BYTES / BLOCK_BYTES; i++) {
        void **cell = TN_MUST(tn_new(mutator, type));
        tn_store(mutator, cell, cell, ring[i / 4]);
        tn_store(mutator, ring, &ring[i / 4], cell);
    }
    footprint full = measure();
    for (size_t i = 0; i < PHASE_BYTES / BLOCK_BYTES / 4; i++)
        tn_store(mutator, ring, &ring[i], NULL);
    tn_gc_collect(mutator, 2);
    REQUIRE(tn_gc_remove_roots(gc, &list));
    tn_gc_detach(mutator);
    return full;
}

static void run_in_order(void *argument)
{
    phase **order = argument;
    footprint first = order[0]();
    for (size_t i = 1; i < 3; i++) {
        footprint later = order[i]();
        REQUIRE(later.reserved_bytes <= first.reserved_bytes);
        REQUIRE(process_is_sanitized() ||
                later.resident_bytes <= first.resident_bytes + SLACK_BYTES);
    }
}

static void test_each_heap_feeds_the_others(void **state)
{
    (void)state;
    phase *phases[] = {fill_heap, fill_zone, fill_collector};
    for (size_t first = 0; first < 3; first++) {
        for (size_t step = 1; step <= 2; step++) {
            phase *order[] = {phases[first], phases[(first + step) % 3],
                              phases[(first + 2 * step) % 3]};
            assert_child_succeeds(run_in_order, order);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_each_heap_feeds_the_others)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
