#include "heap/sampling.h"

#include "heap/medium.h"
#include "heap/shelf.h"

/* ---- Gates ---- */

void tn_gate_lift(tn_cache *cache, unsigned size_class)
{
    tn_page *page = cache->current[size_class];
    tn_gate *gate = &cache->gates[size_class];
    if (!gate->wound)
        return;
    unsigned listed_count = tn_page_count_free(page) + gate->hidden_count;
    size_t freed_count = tn_excess(gate->wound, page->countdown);
    tn_meter_pass(&gate->meter, tn_excess(gate->listed_count + freed_count, listed_count) *
                                    tn_page_block_size(page));
    if (gate->hidden)
        tn_page_append(page, gate->hidden);
    *gate = (tn_gate){.meter = gate->meter, .listed_count = (uint16_t)listed_count};
    tn_shelf_wind(cache, page, UINT16_MAX);
}

static bool make_gates(tn_cache *cache)
{
    tn_gate *gates = tn_metadata_alloc(&tn_unpaid_account, TN_GATES_BYTES);
    if (!gates)
        return false;
    tn_lock_acquire(&cache->lock);
    for (unsigned size_class = 1; size_class < TN_CLASS_LIMIT; size_class++)
        if (cache->current[size_class]->size_class == size_class)
            gates[size_class].listed_count =
                (uint16_t)tn_page_count_free(cache->current[size_class]);
    cache->gates = gates;
    tn_lock_release(&cache->lock);
    return true;
}

/* The list and the countdown share what is clear, so each stop leaves at most half of it. */
void tn_gate_lower(tn_cache *cache, unsigned size_class)
{
    if (!cache->gates && !make_gates(cache))
        return;
    tn_gate *gate = &cache->gates[size_class];
    tn_lock_acquire(&cache->lock);
    tn_gate_lift(cache, size_class);
    tn_page *page = cache->current[size_class];
    if (page != &tn_no_page) {
        size_t clear_count = gate->meter.clear_bytes / tn_page_block_size(page);
        size_t shown_count = tn_min(gate->listed_count, (clear_count + 1) / 2);
        if (shown_count < gate->listed_count && (gate->hidden = tn_page_cut(page, shown_count)))
            gate->hidden_count = (uint16_t)(gate->listed_count - shown_count);
        gate->wound = (uint16_t)tn_min(clear_count - shown_count + 1, UINT16_MAX);
        tn_shelf_wind(cache, page, gate->wound);
    }
    tn_lock_release(&cache->lock);
}

/* ---- Sampled blocks ---- */

enum { HEAP_SHIFT = 32 };

static tn_lock lock;
static tn_map by_address; /* a heap's index, above a sample */

/* Counts them by address, so that most frees need no lock. A count that has overflowed sticks. */
static uint8_t filter[1 << 16];

static uint8_t *count_of(uint64_t address)
{
    return &filter[tn_scramble(address) % sizeof filter];
}

static void recount(uint64_t address, int change)
{
    uint8_t *count = count_of(address);
    if (*count < UINT8_MAX)
        TN_POKE(*count, (uint8_t)(*count + change));
}

void tn_sampling_attach(const tn_heap *heap, const void *block, tn_sample sample)
{
    tn_lock_acquire(&lock);
    if (sample && tn_map_set(&by_address, (uintptr_t)block, heap->index << HEAP_SHIFT | sample))
        recount((uintptr_t)block, 1);
    else
        tn_sample_end(sample);
    tn_lock_release(&lock);
}

void *tn_sampling_try_small(tn_cache *cache, unsigned size_class)
{
    tn_meter *meter = &tn_thread_meter;
    if (!tn_cache_is_shared(cache) && cache->gates) {
        tn_lock_acquire(&cache->lock);
        tn_gate_lift(cache, size_class);
        tn_lock_release(&cache->lock);
        meter = &cache->gates[size_class].meter;
    }
    size_t size = (size_t)size_class * TN_GRANULE, weight_bytes = tn_meter_add(meter, size);
    /* In a page it would lie at a multiple of its size. */
    void *block = weight_bytes ? tn_medium_alloc_aligned(cache, size & -size, size) : NULL;
    if (block)
        tn_sampling_attach(cache->heap, block, tn_sample_take(TN_PART_HEAP, size, weight_bytes));
    return block;
}

void tn_sampling_add(tn_heap *heap, void *block, size_t size)
{
    size_t weight_bytes = tn_meter_add(&tn_thread_meter, size);
    if (weight_bytes)
        tn_sampling_attach(heap, block, tn_sample_take(TN_PART_HEAP, size, weight_bytes));
}

static tn_sample take_out(uint64_t address)
{
    tn_sample sample = (uint32_t)tn_map_remove(&by_address, address);
    if (sample)
        recount(address, -1);
    return sample;
}

tn_sample tn_sampling_detach(const void *block)
{
    if (!TN_PEEK(*count_of((uintptr_t)block)))
        return 0;
    tn_lock_acquire(&lock);
    tn_sample sample = take_out((uintptr_t)block);
    tn_lock_release(&lock);
    return sample;
}

void tn_sampling_forget_heap(const tn_heap *heap)
{
    tn_lock_acquire(&lock);
    TN_VECTOR_EACH (const tn_pair, pair, &by_address.pairs)
        while (pair->key && pair->value >> HEAP_SHIFT == heap->index)
            tn_sample_end(take_out(pair->key));
    tn_lock_release(&lock);
}

void tn_sampling_freeze(bool frozen)
{
    tn_lock_freeze(&lock, frozen);
}
