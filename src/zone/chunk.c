/* A chunk comes from the thread's cache, else from the shared chunk pool, else from the system
 * pool. Both caches are capped: what overflows them is still resident, where any heap can use it.
 * The process pays for a pooled chunk, and its cost moves to a zone's budget with it. Zones on
 * other pools take their chunks straight from those.
 *
 * A small chunk is half a unit. Its other half waits on a list, and the unit goes back to the pool
 * when both are free.
 */
#include "zone/chunk.h"

#include "base/options.h"
#include "os/thread.h"
#include "pool/pool.h"

enum { SMALL, MEDIUM, LARGE, SIZE_COUNT };

static const struct {
    size_t size;
    size_t per_thread, shared; /* the caps; the second is at least what a cleaning keeps */
} standards[SIZE_COUNT] = {
    [SMALL] = {TN_CHUNK_SMALL, 4, 64},
    [MEDIUM] = {TN_CHUNK_MEDIUM, 2, 16},
    [LARGE] = {TN_CHUNK_LARGE, 0, 8},
};

typedef struct chunk_stack {
    tn_chunk *top;
    size_t count;
} chunk_stack;

typedef struct halved_unit {
    tn_span span;
    tn_chunk *free_half; /* not NULL exactly while the unit is on `halved_units` */
} halved_unit;

_Static_assert(2 * TN_CHUNK_SMALL == TN_UNIT_BYTES, "two small chunks share a unit");

static const tn_account pooled = {
    .pool = &tn_system_pool, .budget = &tn_root_budget, .part = TN_PART_CHUNK_POOL};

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

static bool push(chunk_stack *stack, size_t capacity, tn_chunk *chunk)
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

/* Moves a chunk's cost from the chunk pool to `account`, unless that would pass a limit; or back.
 */
static bool bill(const tn_account *account, size_t size)
{
    if (tn_budget_charge(account->budget, &tn_root_budget, account->part, size))
        return false;
    tn_budget_reclassify(TN_PART_CHUNK_POOL, account->part, size);
    tn_account_note_peak(account);
    return true;
}

static void unbill(const tn_account *account, size_t size)
{
    tn_budget_refund(account->budget, &tn_root_budget, account->part, size);
    tn_budget_reclassify(account->part, TN_PART_CHUNK_POOL, size);
}

static tn_chunk *take_new(const tn_account *account, size_t size, size_t needed)
{
    /* Only a zone that has outgrown the smaller sizes has shown that it fills its chunks. */
    tn_request request = {.size = tn_round_up(size, TN_UNIT_BYTES),
                          .use = size == TN_CHUNK_LARGE ? TN_USE_DENSE : TN_USE_SPARSE};
    tn_span *span = tn_pool_take_up_to(account, request, tn_round_up(needed, TN_UNIT_BYTES));
    if (!span)
        return NULL;
    tn_chunk *chunk = (tn_chunk *)(void *)tn_span_start(span);
    bool is_half = size == TN_CHUNK_SMALL && account->pool == &tn_system_pool;
    *chunk = (tn_chunk){.size = is_half ? size : tn_span_size(span)};
    tn_span_hold(span, NULL, TN_SPAN_ZONE);
    if (is_half) {
        tn_chunk *other = (tn_chunk *)(void *)tn_chunk_end(chunk);
        *other = *chunk;
        unbill(account, size);
        ((halved_unit *)span)->free_half = NULL;
        release_half(other);
    }
    return chunk;
}

static void give_to_pool(tn_chunk *chunk)
{
    if (chunk->size != TN_CHUNK_SMALL || release_half(chunk))
        tn_pool_give(&pooled, tn_entry_at(chunk));
}

static void give_shared(size_t standard, tn_chunk *chunk)
{
    size_t capacity = tn_max(standards[standard].shared, tn_option_get(TN_OPTION_CLEANER_CHUNKS));
    tn_lock_acquire(&lock);
    bool is_cached = push(&shared[standard], capacity, chunk);
    tn_lock_release(&lock);
    if (!is_cached)
        give_to_pool(chunk);
}

static size_t standard_in(const tn_account *account, size_t size)
{
    return account->pool == &tn_system_pool ? standard_of(size) : SIZE_COUNT;
}

tn_chunk *tn_chunk_take(const tn_account *account, size_t size, size_t needed)
{
    size_t standard = standard_in(account, size);
    tn_chunk *chunk = NULL;
    /* As in tn_pool_take_up_to, a large chunk leaves room for whoever shares the limit. */
    bool is_affordable = account->budget == &tn_root_budget || standard == SMALL ||
                         size <= tn_budget_room(account->budget) / 2;
    if (standard < SIZE_COUNT && is_affordable && !(chunk = pop(&own[standard])))
        chunk = take_shared(standard);
    if (chunk && bill(account, size))
        return chunk;
    if (chunk)
        give_shared(standard, chunk);
    return take_new(account, size, needed);
}

void tn_chunk_give(const tn_account *account, tn_chunk *chunk)
{
    size_t standard = standard_in(account, chunk->size);
    if (standard == SIZE_COUNT) {
        tn_pool_give(account, tn_entry_at(chunk));
        return;
    }
    chunk->zone = NULL;
    unbill(account, chunk->size);
    if (!tn_os_watch_thread() || !push(&own[standard], standards[standard].per_thread, chunk))
        give_shared(standard, chunk);
}

const tn_chunk *tn_chunk_at(const tn_span *span, const char *address)
{
    const tn_chunk *first = (const tn_chunk *)(void *)tn_span_start(span);
    return tn_chunk_holds(first, address) ? first : (const tn_chunk *)(void *)tn_chunk_end(first);
}

size_t tn_chunks_pooled(size_t size)
{
    tn_lock_acquire(&lock);
    size_t count = shared[standard_of(size)].count;
    tn_lock_release(&lock);
    return count;
}

void tn_chunks_share_own(void)
{
    for (size_t standard = 0; standard < SIZE_COUNT; standard++)
        for (tn_chunk *chunk; (chunk = pop(&own[standard]));)
            give_shared(standard, chunk);
}

static void prune_to(size_t keep_count)
{
    for (size_t standard = 0; standard < SIZE_COUNT; standard++) {
        chunk_stack surplus = {0};
        tn_lock_acquire(&lock);
        while (shared[standard].count > keep_count)
            push(&surplus, SIZE_MAX, pop(&shared[standard]));
        tn_lock_release(&lock);
        for (tn_chunk *chunk; (chunk = pop(&surplus));)
            give_to_pool(chunk);
    }
}

void tn_chunks_trim(const tn_budget *within)
{
    if (within != &tn_root_budget)
        return;
    tn_chunks_share_own();
    prune_to(0);
}

void tn_chunks_prune(void)
{
    tn_chunks_share_own();
    prune_to(tn_option_get(TN_OPTION_CLEANER_CHUNKS));
}

void tn_chunks_freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}
