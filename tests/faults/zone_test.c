/* Zones, scratch areas and lists, on each kind of pool. */
#include <string.h>
#include <tenure/tenure.h>

#include "pools.h"
#include "support/pattern.h"
#include "support/thread.h"
#include "sweep.h"

enum { BLOCK_COUNT = 60, CHECKED_BYTES = 100 };

static size_t pending_cleanups;

static void clean_up(void *unused)
{
    (void)unused;
    pending_cleanups--;
}

static void fill(tn_zone *zone, size_t size)
{
    void *blocks[BLOCK_COUNT];
    for (size_t i = 0; i < BLOCK_COUNT; i++) {
        if (granted(blocks[i] = tn_zone_alloc_aligned(zone, (size_t)8 << i % 5, size)))
            pattern_fill(blocks[i], CHECKED_BYTES, i);
        pending_cleanups += granted(tn_zone_add_cleanup(zone, clean_up, NULL));
    }
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        REQUIRE(!blocks[i] || pattern_holds(blocks[i], CHECKED_BYTES, i));
}

static void grow_a_list(tn_zone *zone)
{
    TN_LIST(size_t) numbers = TN_LIST_ON(tn_zone_allocator(zone));
    for (size_t i = 0; i < 5000 && granted(TN_LIST_PUSH(&numbers, i));)
        i++;
    for (size_t i = 0; i < numbers.count; i++)
        REQUIRE(numbers.items[i] == i);
    const char *text;
    if (granted(text = tn_zone_printf(zone, "%70000d", 7)))
        REQUIRE(strlen(text) == 70000 && text[69999] == '7');
}

static void use_zone(const tn_zone_options *options, size_t size)
{
    tn_zone *zone;
    if (!granted(zone = tn_zone_create(options)))
        return;
    fill(zone, 200);
    tn_mark mark = tn_zone_mark(zone);
    size_t pending_at_mark = pending_cleanups;
    fill(zone, size);
    tn_zone_rewind(zone, mark);
    REQUIRE(pending_cleanups == pending_at_mark);
    grow_a_list(zone);
    tn_zone_reset(zone);
    fill(zone, 300);
    tn_zone_destroy(zone);
    REQUIRE(pending_cleanups == 0);
}

static void *use_scratch(void *unused)
{
    TN_SCRATCH(outer);
    fill(outer, 200);
    TN_SCRATCH_APART(inner, outer);
    fill(inner, 900);
    grow_a_list(outer);
    return unused;
}

static void use_area(const tn_zone_options *options)
{
    tn_scratch *area;
    if (!granted(area = tn_scratch_create(options)))
        return;
    tn_scratch *own = tn_scratch_switch(area);
    use_scratch(NULL);
    tn_scratch_switch(own);
    tn_scratch_destroy(area);
}

static void use_system_pool(void)
{
    char buffer[1024];
    use_zone(NULL, 30000);
    use_zone(&(tn_zone_options){.buffer = buffer, .buffer_bytes = sizeof buffer}, 200);
    use_area(NULL);
    thread_run(use_scratch, NULL);
    REQUIRE(pending_cleanups == 0);
}

static void use_pool(tn_pool *pool, tn_budget *budget)
{
    use_zone(&(tn_zone_options){.pool = pool, .budget = budget}, 200);
    use_area(&(tn_zone_options){.pool = pool, .budget = budget});
}

static void use_each_pool(void)
{
    use_on_each_pool(use_pool);
}

int main(void)
{
    static const scenario all[] = {
        {"zones and scratch", .work = use_system_pool, .least_calls = 4, .least_allocations = 30},
        {"zones and scratch, sampled", .work = use_system_pool, .is_sampled = true,
         .least_calls = 4, .least_allocations = 30},
        {"each pool", .work = use_each_pool, .least_calls = 10, .least_allocations = 30},
    };
    return sweep_all(all, COUNT_OF(all));
}
