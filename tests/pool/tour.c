#include "tour.h"

#include <errno.h>
#include <tenure/tenure.h>

#include "pool/pool.h"
#include "support/pattern.h"
#include "support/thread.h"
#include "support/zeroed_blocks.h"

enum { CHECKED_BYTES = 200000 };

static size_t refusals;

static bool granted(const void *block)
{
    REQUIRE(block || errno == ENOMEM);
    refusals += !block;
    return block != NULL;
}

static size_t checked(size_t size)
{
    return size < CHECKED_BYTES ? size : CHECKED_BYTES;
}

static void grow_a_block(void)
{
    char *block = NULL;
    size_t size = 0;
    for (size_t wanted = 100; wanted < 100 * MIB; wanted *= 3) {
        char *grown = tn_realloc(block, wanted);
        block = granted(grown) ? grown : block;
        REQUIRE(pattern_holds(block, checked(size), 1));
        size = grown ? wanted : size;
        pattern_fill(block, checked(size), 1);
    }
    tn_free(block);
}

static void *take_zeroed(size_t size)
{
    void *block;
    return granted(block = tn_calloc(1, size)) ? block : NULL;
}

static void *tour_heap(void *unused)
{
    static const size_t sizes[] = {24, 700, 5000, 100000, 300000, 6 * MIB, 40 * MIB};
    use_zeroed_blocks(sizes, COUNT_OF(sizes), take_zeroed, checked);
    grow_a_block();
    return unused;
}

static void fill_a_zone(tn_zone *zone, size_t size)
{
    void *blocks[600];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        if (granted(blocks[i] = tn_zone_alloc(zone, size)))
            pattern_fill(blocks[i], 100, i);
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        REQUIRE(!blocks[i] || pattern_holds(blocks[i], 100, i));
}

static void tour_zone(const tn_zone_options *options, size_t size)
{
    tn_zone *zone = tn_zone_create(options);
    if (granted(zone))
        fill_a_zone(zone, size);
    tn_zone_destroy(zone);
}

static void tour_scratch(const tn_zone_options *options)
{
    tn_scratch *area = tn_scratch_create(options);
    if (!granted(area))
        return;
    tn_scratch *own = tn_scratch_switch(area);
    {
        TN_SCRATCH(scratch);
        fill_a_zone(scratch, 200);
    }
    tn_scratch_switch(own);
    tn_scratch_destroy(area);
}

static void tour_separate_heap(const tn_heap_options *options)
{
    tn_heap *heap = tn_heap_create(options);
    if (!granted(heap))
        return;
    for (size_t size = 10; size <= MIB; size *= 10) {
        void *block = tn_heap_calloc(heap, 1, size);
        REQUIRE(!granted(block) || pattern_is_zero(block, checked(size)));
    }
    tn_heap_destroy(heap);
}

/* A heap, a zone and a scratch area on `pool`, under one budget. */
static void tour_tenant(tn_pool *pool)
{
    tn_budget *budget = tn_budget_create(&(tn_budget_options){.limit_bytes = 8 * MIB});
    if (!granted(budget))
        return;
    tour_separate_heap(&(tn_heap_options){.pool = pool, .budget = budget});
    tour_zone(&(tn_zone_options){.pool = pool, .budget = budget}, 200);
    tour_scratch(&(tn_zone_options){.pool = pool, .budget = budget});
    REQUIRE(tn_usage_read(budget).total.bytes == 0);
    tn_budget_destroy(budget);
}

static void *tour_pools(void *unused)
{
    static char memory[3 * MIB];
    tn_pool *lent = tn_pool_create(memory, sizeof memory);
    if (granted(lent))
        tour_tenant(lent);
    tn_pool_destroy(lent);
    tour_tenant(tn_cage_of(TN_KIND_VALUE)->pool); /* the system's, if the cage was refused */
    return unused;
}

struct cell {
    struct cell *next;
    size_t number;
};

static void build_a_list(tn_mutator *mutator, tn_type type)
{
    struct cell *list = NULL;
    size_t count = 0;
    for (struct cell *cell; count < 2000; list = cell) {
        if (!granted(cell = tn_new_array(mutator, type, count % 500 ? 3000 : 200000)))
            break;
        cell->number = count++;
        tn_store(mutator, cell, &cell->next, list);
    }
    tn_gc_compact(mutator);
    REQUIRE(tn_gc_verify(mutator));
    for (; list; list = list->next)
        REQUIRE(list->number == --count);
    REQUIRE(count == 0);
}

static void tour_collector(void)
{
    tn_gc *gc = tn_gc_create(NULL);
    if (!granted(gc))
        return;
    tn_type type = tn_gc_define(gc, &(tn_type_spec){.size = sizeof(struct cell),
                                                    .refs = TN_REF(struct cell, next),
                                                    .tail = TN_TAIL_BYTES});
    tn_mutator *mutator = granted((void *)type) ? tn_gc_attach(gc) : NULL;
    if (type && granted(mutator))
        build_a_list(mutator, type);
    tn_gc_destroy(gc);
}

size_t tour_all_heaps(void)
{
    refusals = 0;
    thread_run(tour_heap, NULL);
    thread_run(tour_pools, NULL);
    tour_zone(NULL, 9000);
    tn_trim();
    tour_collector();
    tn_trim();
    tn_pool_check(&tn_system_pool);
    REQUIRE(tn_usage_read(NULL).total.bytes <=
            16 * KIB); /* the thread's cache is kept for the next */
    return refusals;
}
