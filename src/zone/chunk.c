/* A chunk comes from the thread's cache, else from the shared chunk pool, else from the pool. Both
 * caches are small: what overflows them is still resident in the pool, where any heap can use it.
 *
 * A small chunk is half a unit. Its other half waits on a list, and the unit goes back to the pool
 * when both are free.
 */
#include "zone/chunk.h"

#include "os/thread.h"
#include "pool/pool.h"

enum { SMALL, MEDIUM, LARGE, SIZE_COUNT };

static const struct {
    size_t size;
    unsigned per_thread, shared;
} standards[SIZE_COUNT] = {
    [SMALL] = {TN_CHUNK_SMALL, 4, 16},
    [MEDIUM] = {TN_CHUNK_MEDIUM, 2, 8},
    [LARGE] = {TN_CHUNK_LARGE, 0, 2},
};

typedef struct chunk_stack {
    tn_chunk *top;
    unsigned count;
} chunk_stack;

typedef struct halved_unit {
    tn_span span;
    tn_chunk *free_half; /* not NULL exactly while the unit is on `halved_units` */
} halved_unit;

_Static_assert(2 * TN_CHUNK_SMALL == TN_UNIT_BYTES, "two small chunks share a unit");

static TN_THREAD_LOCAL chunk_stack own[SIZE_COUNT];
static tn_lock lock; /* guards the two below */
static chunk_stack shared[SIZE_COUNT];
static tn_list halved_units;

/* SIZE_COUNT for a size that is not standard. */
static size_t standard_of(size_t size)
{
    size_t standard = 0;
    while (standard < SIZE_COUNT && standards[standard].size != size)
        standard++;
    return standard;
}

static tn_chunk *pop(chunk_stack *stack)
{
    tn_chunk *chunk = stack->top;
    if (chunk) {
        stack->top = chunk->next;
        stack->count--;
    }
    return chunk;
}

static bool push(chunk_stack *stack, unsigned capacity, tn_chunk *chunk)
{
    if (stack->count >= capacity)
        return false;
    chunk->next = stack->top;
    stack->top = chunk;
    stack->count++;
    return true;
}

static tn_chunk *take_shared(size_t standard)
{
    tn_lock_acquire(&lock);
    tn_chunk *chunk = pop(&shared[standard]);
    if (!chunk && standard == SMALL && halved_units.first) {
        halved_unit *unit = (halved_unit *)tn_list_pop(&halved_units);
        chunk = unit->free_half;
        unit->free_half = NULL;
    }
    tn_lock_release(&lock);
    return chunk;
}

/* Returns whether the other half was free too, so that the whole unit now is. */
static bool release_half(tn_chunk *chunk)
{
    halved_unit *unit = (halved_unit *)tn_entry_at(chunk);
    tn_lock_acquire(&lock);
    bool is_whole = unit->free_half != NULL;
    if (is_whole)
        tn_list_remove(&halved_units, &unit->span.link);
    else
        tn_list_push(&halved_units, &unit->span.link);
    unit->free_half = chunk;
    tn_lock_release(&lock);
    return is_whole;
}

static tn_chunk *take_from_pool(size_t size, tn_use use)
{
    tn_span *span = tn_pool_take(
        &tn_system_pool,
        (tn_request){.budget = &tn_budget_zone, .size = tn_max(size, TN_UNIT_BYTES), .use = use});
    if (!span)
        return NULL;
    tn_span_hold(span, NULL, TN_SPAN_ZONE);
    char *start = tn_span_start(span);
    if (size == TN_CHUNK_SMALL) {
        ((halved_unit *)span)->free_half = NULL;
        release_half((tn_chunk *)(void *)(start + size));
    }
    return (tn_chunk *)(void *)start;
}

static void give_to_pool(tn_chunk *chunk)
{
    if (chunk->size != TN_CHUNK_SMALL || release_half(chunk))
        tn_pool_give(&tn_system_pool, &tn_budget_zone, tn_entry_at(chunk));
}

tn_chunk *tn_chunk_take(size_t size)
{
    size_t standard = standard_of(size);
    tn_chunk *chunk = NULL;
    if (standard < SIZE_COUNT && !(chunk = pop(&own[standard])))
        chunk = take_shared(standard);
    /* Only a zone that has outgrown the smaller sizes has shown that it fills its chunks. */
    if (!chunk)
        chunk = take_from_pool(size, standard == LARGE ? TN_USE_DENSE : TN_USE_SPARSE);
    if (chunk)
        *chunk = (tn_chunk){.size = size};
    return chunk;
}

static void give_shared(size_t standard, tn_chunk *chunk)
{
    tn_lock_acquire(&lock);
    bool is_cached = push(&shared[standard], standards[standard].shared, chunk);
    tn_lock_release(&lock);
    if (!is_cached)
        give_to_pool(chunk);
}

void tn_chunk_give(tn_chunk *chunk)
{
    size_t standard = standard_of(chunk->size);
    if (standard == SIZE_COUNT)
        give_to_pool(chunk);
    else if (!tn_os_watch_thread() || !push(&own[standard], standards[standard].per_thread, chunk))
        give_shared(standard, chunk);
}

static void share_own(void)
{
    for (size_t standard = 0; standard < SIZE_COUNT; standard++)
        for (tn_chunk *chunk; (chunk = pop(&own[standard]));)
            give_shared(standard, chunk);
}

static void trim(void)
{
    share_own();
    for (size_t standard = 0; standard < SIZE_COUNT; standard++) {
        tn_lock_acquire(&lock);
        chunk_stack cached = shared[standard];
        shared[standard] = (chunk_stack){0};
        tn_lock_release(&lock);
        for (tn_chunk *chunk; (chunk = pop(&cached));)
            give_to_pool(chunk);
    }
}

static void freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}

const tn_client tn_zone_client = {.trim = trim, .thread_exit = share_own, .freeze = freeze};
