/* Making, listing and destroying heaps. */
#include "heap/registry.h"

#include "base/sized.h"
#include "heap/census.h"
#include "heap/debug.h"
#include "heap/large.h"
#include "heap/sampling.h"
#include "heap/small.h"
#include "heap/sweep.h"

#include <errno.h>

enum { KIND_COUNT = TN_KIND_VALUE + 1 };

/* Keeps a heap's index for the next one, so that the threads' tables stay short. */
typedef struct tn_seat {
    struct tn_seat *next;
    size_t index;
} tn_seat;

tn_lock tn_heaps_lock;
static tn_list heaps;
static tn_seat *free_seats;
static size_t index_count = KIND_COUNT;

static tn_heap *by_kind[KIND_COUNT];
static tn_budget kind_budgets[KIND_COUNT];
static tn_heap kind_heaps[KIND_COUNT];

static tn_heap *heap_of(tn_link *link)
{
    return TN_CONTAINER_OF(link, tn_heap, link);
}

/* Under tn_heaps_lock. */
static void enrol(tn_heap *heap, size_t index, tn_account account, tn_name name)
{
    heap->index = index;
    heap->account = account;
    heap->name = name;
    tn_cache_set_up(&heap->shared, heap);
    tn_list_append(&heaps, &heap->link);
}

static void set_up_kind(tn_kind kind)
{
    static const tn_name names[KIND_COUNT] = {{"primary"}, {"primitive"}, {"value"}};
    tn_pool *pool = tn_cage_of(kind)->pool;
    tn_heap *heap = pool || kind == TN_KIND_PRIMARY ? &kind_heaps[kind] : by_kind[TN_KIND_PRIMARY];
    tn_lock_acquire(&tn_heaps_lock);
    if (!heap->account.pool) {
        tn_budget *budget = &kind_budgets[kind];
        *budget = (tn_budget){.parent = &tn_root_budget, .name = names[kind]};
        tn_budget_join(budget);
        enrol(heap, kind, tn_account_open(pool, budget, TN_PART_HEAP), budget->name);
    }
    /* Release: pairs with the acquire in ready_heap. */
    __atomic_store_n(&by_kind[kind], heap, __ATOMIC_RELEASE);
    tn_lock_release(&tn_heaps_lock);
}

static tn_heap *ready_heap(tn_kind kind)
{
    return (size_t)kind < KIND_COUNT ? __atomic_load_n(&by_kind[kind], __ATOMIC_ACQUIRE) : NULL;
}

static TN_COLD tn_heap *first_heap_of(tn_kind kind)
{
    if (!ready_heap(TN_KIND_PRIMARY))
        set_up_kind(TN_KIND_PRIMARY);
    set_up_kind(kind);
    return ready_heap(kind);
}

tn_heap *tn_heap_of_kind(tn_kind kind)
{
    tn_heap *heap = ready_heap(kind);
    return TN_LIKELY(heap) ? heap : first_heap_of(kind);
}

tn_heap *tn_heap_of(tn_kind kind)
{
    return tn_heap_of_kind(kind);
}

tn_budget *tn_heap_budget(tn_heap *heap)
{
    return heap->account.budget == &tn_root_budget ? NULL : heap->account.budget;
}

static tn_seat *take_seat(void)
{
    tn_lock_acquire(&tn_heaps_lock);
    tn_seat *seat = free_seats;
    if (seat)
        free_seats = seat->next;
    tn_lock_release(&tn_heaps_lock);
    if (!seat && (seat = tn_metadata_alloc(&tn_unpaid_account, sizeof *seat)))
        seat->index = __atomic_fetch_add(&index_count, 1, __ATOMIC_RELAXED);
    return seat;
}

tn_heap *tn_impl_heap_create(const tn_heap_options *given, size_t given_size)
{
    tn_heap_options options;
    tn_copy_sized(&options, sizeof options, given, given_size);
    tn_account account = tn_account_open(options.pool, options.budget, TN_PART_HEAP);
    tn_heap *heap = tn_metadata_alloc(&account, sizeof *heap);
    if (!heap || !(heap->seat = take_seat())) {
        tn_metadata_free(&account, heap, sizeof *heap);
        tn_account_close(&account);
        return tn_fail(ENOMEM);
    }
    tn_lock_acquire(&tn_heaps_lock);
    enrol(heap, heap->seat->index, account, tn_name_make(options.name, "unnamed"));
    tn_lock_release(&tn_heaps_lock);
    return heap;
}

/* After this no thread can reach the heap by trimming, by exiting or through its table. */
static void withdraw(tn_heap *heap)
{
    tn_lock_acquire(&tn_heaps_lock);
    tn_tally tally = tn_census_take(heap);
    tally.frees = tally.allocations;
    tally.freed_bytes = tally.allocated_bytes;
    for (tn_budget *budget = heap->account.budget; budget; budget = budget->parent)
        tn_tally_add(&budget->retired, &tally);
    for (tn_cache *cache = heap->made; cache; cache = cache->next_made)
        if (cache->principal)
            cache->principal->by_heap[heap->index] = NULL;
    tn_list_remove(&heaps, &heap->link);
    heap->seat->next = free_seats;
    free_seats = heap->seat;
    tn_lock_release(&tn_heaps_lock);
}

void tn_heap_destroy(tn_heap *heap)
{
    if (!heap)
        return;
    if (!heap->seat)
        tn_fatal("tn_heap_destroy: the %s heap is not from tn_heap_create", heap->name.text);
    if (tn_debug_covers(heap))
        tn_debug_forget(heap);
    if (tn_is_sampling())
        tn_sampling_forget_heap(heap);
    withdraw(heap);

    tn_account account = heap->account;
    tn_small_discard(&heap->shared);
    for (tn_cache *cache; (cache = heap->made);) {
        heap->made = cache->next_made;
        tn_small_discard(cache);
        tn_metadata_free(&account, cache, sizeof *cache);
    }
    for (size_t i = 0; i < TN_SHARD_COUNT; i++)
        tn_arena_discard(&heap->shards[i]);
    while (heap->large.first)
        tn_large_free(tn_span_of_link(heap->large.first));
    tn_metadata_free(&account, heap, sizeof *heap);
    tn_account_close(&account);
}

void tn_heaps_tally(const tn_budget *budget, tn_tally *sum)
{
    tn_lock_acquire(&tn_heaps_lock);
    tn_tally_add(sum, &budget->retired);
    TN_LIST_EACH (link, &heaps) {
        if (tn_budget_is_within(heap_of(link)->account.budget, budget)) {
            tn_tally tally = tn_census_take(heap_of(link));
            tn_tally_add(sum, &tally);
        }
    }
    tn_lock_release(&tn_heaps_lock);
}

void tn_heaps_survey(tn_class_counts *counts)
{
    tn_lock_acquire(&tn_heaps_lock);
    TN_LIST_EACH (link, &heaps)
        tn_census_survey(heap_of(link), counts);
    tn_lock_release(&tn_heaps_lock);
}

static void trim(const tn_budget *within)
{
    tn_heap *primary = ready_heap(TN_KIND_PRIMARY);
    if (primary)
        tn_caches_reap(primary);
    tn_lock_acquire(&tn_heaps_lock);
    TN_LIST_EACH (link, &heaps)
        if (tn_budget_is_within(heap_of(link)->account.budget, within))
            tn_caches_trim(heap_of(link));
    tn_lock_release(&tn_heaps_lock);
}

static void visit_shards(void (*visit)(tn_shard *))
{
    tn_lock_acquire(&tn_heaps_lock);
    TN_LIST_EACH (link, &heaps)
        for (size_t i = 0; i < TN_SHARD_COUNT; i++)
            visit(&heap_of(link)->shards[i]);
    tn_lock_release(&tn_heaps_lock);
}

static void hollow(void)
{
    visit_shards(tn_sweep_all_now);
}

static void prune(void)
{
    tn_lock_acquire(&tn_heaps_lock);
    TN_LIST_EACH (link, &heaps)
        tn_caches_trim_shared(heap_of(link));
    tn_lock_release(&tn_heaps_lock);
    visit_shards(tn_sweep_shard);
}

static void freeze(bool frozen)
{
    tn_debug_freeze(frozen);
    if (frozen)
        tn_lock_freeze(&tn_heaps_lock, true);
    TN_LIST_EACH (link, &heaps)
        tn_caches_freeze(heap_of(link), frozen);
    if (!frozen)
        tn_lock_freeze(&tn_heaps_lock, false);
    tn_sampling_freeze(frozen);
}

const tn_client tn_heap_client = {.trim = trim,
                                  .hollow = hollow,
                                  .prune = prune,
                                  .thread_exit = tn_cache_exit_thread,
                                  .freeze = freeze,
                                  .describe = tn_census_describe};
