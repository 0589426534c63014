#include "fixture.h"

#include <string.h>

#include "support/extents.h"
#include "support/opaque.h"
#include "support/pattern.h"
#include "support/require.h"

int zone_set_up(void **state)
{
    *state = tn_zone_create(NULL);
    return *state ? 0 : -1;
}

int zone_tear_down(void **state)
{
    tn_zone_destroy(*state);
    return 0;
}

void zone_fill(tn_zone *zone, size_t total_bytes)
{
    enum { BLOCK_BYTES = 64 };
    for (size_t bytes = 0; bytes < total_bytes; bytes += BLOCK_BYTES)
        memset(TN_MUST(tn_zone_alloc(zone, BLOCK_BYTES)), 0xff, BLOCK_BYTES);
}

static char *allocate(tn_zone *zone, rng *random, size_t size)
{
    switch (rng_below(random, 8)) {
    case 0: {
        char *block = TN_MUST(tn_zone_calloc(zone, size, 1));
        REQUIRE(pattern_is_zero(block, size));
        return block;
    }
    case 1: {
        size_t alignment = (size_t)1 << rng_size(random, 0, rng_one_in(random, 50) ? 18 : 8);
        char *block = tn_zone_alloc_aligned(zone, alignment, size);
        REQUIRE(block_is_aligned(block, alignment));
        return block;
    }
    default:
        return tn_zone_alloc(zone, size);
    }
}

void zone_run_phase(tn_zone *zone, rng *random, size_t count, size_t max_size)
{
    block_extent *blocks = calloc(count + 1, sizeof *blocks);
    REQUIRE(blocks);
    uint64_t tag = rng_next(random);
    size_t total_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        size_t size = rng_size(random, 0, rng_one_in(random, 20) ? max_size : 128);
        blocks[i] = (block_extent){allocate(zone, random, size), size};
        REQUIRE(block_is_aligned(blocks[i].start, 8));
        pattern_fill(blocks[i].start, size, tag + i);
        total_bytes += size;
    }
    for (size_t i = 0; i < count; i++)
        REQUIRE(pattern_holds(blocks[i].start, blocks[i].size, tag + i));
    REQUIRE(extents_are_disjoint(blocks, count));
    REQUIRE(tn_zone_held_bytes(zone) >= total_bytes);
    free(blocks);
}

tn_budget *budget_of(size_t limit_bytes)
{
    return TN_MUST(tn_budget_create(&(tn_budget_options){.limit_bytes = limit_bytes}));
}

tn_zone *zone_with_limit(size_t limit_bytes)
{
    tn_budget *budget = budget_of(limit_bytes);
    tn_zone *zone = TN_MUST(tn_zone_create(&(tn_zone_options){.budget = budget}));
    tn_budget_destroy(budget);
    return zone;
}

size_t zone_bytes_left(void)
{
    tn_trim();
    tn_usage usage = tn_usage_read(NULL);
    return usage.zone.bytes + usage.scratch.bytes + usage.chunk_pool.bytes;
}

static char trail[64];

static void extend_trail(void *letter)
{
    size_t length = strlen(trail);
    REQUIRE(length + 1 < sizeof trail);
    trail[length] = *(char *)letter;
}

void trail_add(tn_zone *zone, char letter)
{
    REQUIRE(tn_zone_add_cleanup(zone, extend_trail, TN_MUST(tn_zone_strndup(zone, &letter, 1))));
}

bool trail_is(const char *letters)
{
    bool is_same = strcmp(trail, letters) == 0;
    if (!is_same)
        (void)fprintf(stderr, "the trail is \"%s\"\n", trail);
    memset(trail, 0, sizeof trail);
    return is_same;
}

void push_in_own_scope(int_list *list, int count)
{
    TN_SCRATCH(elsewhere);
    for (int i = 0; i < count; i++)
        REQUIRE(TN_LIST_PUSH(list, i));
}
