#include "heap/route.h"

#include "base/check.h"
#include "heap/large.h"
#include "heap/medium.h"
#include "heap/sampling.h"
#include "heap/small.h"

#include <errno.h>
#include <string.h>

static void *or_out_of_memory(void *block)
{
    return TN_LIKELY(block) ? block : tn_fail(ENOMEM);
}

/* For a block that is not small. */
TN_INLINE void *hand_out(const tn_cache *cache, void *block, size_t size)
{
    if (tn_is_sampling() && block)
        tn_sampling_add(cache->heap, block, size);
    return or_out_of_memory(block);
}

TN_INLINE void take_back(const void *block)
{
    if (tn_is_sampling())
        tn_sample_end(tn_sampling_detach(block));
}

void *tn_route_alloc(tn_cache *cache, size_t size)
{
    if (size > TN_MEDIUM_MAX)
        return hand_out(cache, tn_large_alloc(cache->heap, size, TN_GRANULE, NULL), size);
    if (size > TN_SMALL_MAX)
        return hand_out(cache, tn_medium_alloc(cache, size), size);
    void *block = tn_cache_is_shared(cache) ? NULL : tn_cache_pop(cache, size);
    return block ? block : or_out_of_memory(tn_small_alloc(cache, tn_class_of(size)));
}

void *tn_route_alloc_zeroed(tn_cache *cache, size_t size)
{
    bool zeroed = false;
    void *block =
        size <= TN_MEDIUM_MAX
            ? tn_route_alloc(cache, size)
            : hand_out(cache, tn_large_alloc(cache->heap, size, TN_GRANULE, &zeroed), size);
    return block && !zeroed ? memset(block, 0, size) : block;
}

void *tn_route_alloc_aligned(tn_cache *cache, size_t alignment, size_t size)
{
    if (alignment <= TN_GRANULE)
        return tn_route_alloc(cache, size);
    if (tn_max(size, alignment) <= TN_SMALL_MAX) {
        /* Blocks lie at multiples of their size. TN_SMALL_MAX itself always does. */
        size_t rounded = tn_round_up(size + !size, alignment);
        while ((size_t)tn_class_of(rounded) * TN_GRANULE % alignment)
            rounded += alignment;
        return tn_route_alloc(cache, rounded);
    }
    if (size <= TN_MEDIUM_MAX && alignment < TN_UNIT_BYTES)
        return hand_out(cache, tn_medium_alloc_aligned(cache, alignment, size), size);
    return hand_out(cache, tn_large_alloc(cache->heap, size, alignment, NULL), size);
}

typedef enum route { ROUTE_SMALL, ROUTE_MEDIUM, ROUTE_LARGE, ROUTE_FOREIGN } route;

/* Ends the process if `block` is in Tenure's memory, and no route leads to it. */
TN_INLINE route route_of(const void *block, tn_span **entry)
{
    *entry = tn_entry_of_wild(block);
    uintptr_t tag = tn_span_tag(*entry);
    if (tn_tag_is_page(tag))
        return ROUTE_SMALL;
    if (tn_tag_kind(tag) == TN_SPAN_ARENA)
        return ROUTE_MEDIUM;
    if (tn_large_capacity(*entry, block))
        return ROUTE_LARGE;
    tn_misuse_unless_foreign(block);
    return ROUTE_FOREIGN;
}

tn_heap *tn_heap_of_span(const tn_span *span)
{
    uintptr_t tag = tn_span_tag(span);
    void *holder = tn_tag_holder(tag);
    if (tn_tag_is_page(tag))
        return ((tn_cache *)holder)->heap;
    if (tn_tag_kind(tag) == TN_SPAN_ARENA)
        return TN_CONTAINER_OF(((tn_shard *)holder)->account, tn_heap, account);
    return holder;
}

void tn_route_free(void *block, const tn_foreign *foreign)
{
    tn_span *entry;
    switch (route_of(block, &entry)) {
    case ROUTE_SMALL:
        tn_small_free((tn_page *)entry, block);
        break;
    case ROUTE_MEDIUM:
        take_back(block);
        tn_medium_free(tn_cache_or_shared(tn_heap_of_span(entry)),
                       tn_arena_live_piece(entry, block));
        break;
    case ROUTE_LARGE:
        take_back(block);
        tn_large_free(entry);
        break;
    case ROUTE_FOREIGN:
        TN_ASSERT(foreign);
        foreign->free(block);
    }
}

/* Ends the process unless the block is live. */
TN_INLINE size_t capacity_of(route way, const tn_span *entry, const void *block)
{
    if (way == ROUTE_MEDIUM)
        return tn_piece_capacity(tn_arena_live_piece(entry, block));
    if (way == ROUTE_LARGE)
        return tn_large_capacity(entry, block);
    tn_small_check_live((const tn_page *)entry, block);
    return tn_page_block_size((const tn_page *)entry);
}

size_t tn_route_usable_size(const void *block, const tn_foreign *foreign)
{
    tn_span *entry;
    route way = route_of(block, &entry);
    return way == ROUTE_FOREIGN ? foreign->usable_size(block) : capacity_of(way, entry, block);
}

static void *move(void *block, size_t capacity, void *target, size_t size)
{
    if (!target)
        return size <= capacity ? block : tn_fail(ENOMEM);
    memcpy(target, block, tn_min(size, capacity));
    tn_page *page = tn_own_page(block, true);
    if (page)
        tn_free_own(page, block);
    else
        tn_route_free(block, NULL);
    return target;
}

/* The sample is set aside first: once a mapping has moved, another thread may get its address. */
static void *resize_large(const tn_cache *cache, tn_span *entry, void *block, size_t size)
{
    tn_sample sample = tn_is_sampling() ? tn_sampling_detach(block) : 0;
    void *resized = tn_large_resize(entry, size);
    if (resized)
        tn_sample_end(sample);
    else if (sample)
        tn_sampling_attach(cache->heap, block, sample);
    return resized;
}

/* Copies only when the block can neither be resized where it lies nor be remapped. */
static void *resize(route way, tn_span *entry, void *block, size_t capacity, size_t size)
{
    tn_cache *cache = tn_cache_get(tn_heap_of_span(entry));
    if (way == ROUTE_MEDIUM && size > TN_SMALL_MAX && size <= TN_MEDIUM_MAX &&
        tn_medium_resize(cache, tn_piece_of(block), size)) {
        take_back(block);
        return hand_out(cache, block, size);
    }
    if (size <= TN_MEDIUM_MAX)
        return move(block, capacity, tn_route_alloc(cache, size), size);
    void *resized = way == ROUTE_LARGE ? resize_large(cache, entry, block, size) : NULL;
    if (resized)
        return hand_out(cache, resized, size);
    void *target = tn_large_alloc_growing(cache->heap, size);
    return move(block, capacity, target ? hand_out(cache, target, size) : NULL, size);
}

void *tn_route_realloc(void *block, size_t size, const tn_foreign *foreign)
{
    tn_span *entry;
    route way = route_of(block, &entry);
    if (way == ROUTE_FOREIGN)
        return foreign->realloc(block, size);
    size_t capacity = capacity_of(way, entry, block);
    if (way == ROUTE_SMALL ? tn_small_block_suits(capacity, size)
                           : size <= capacity && size >= capacity - capacity / 8)
        return block;

    /* A block that creeps up gets room to go on, which keeps the total work linear. */
    size_t ample = capacity + capacity / 8;
    if (size > capacity && size < ample) {
        void *resized = resize(way, entry, block, capacity, ample);
        if (resized)
            return resized;
    }
    return resize(way, entry, block, capacity, size);
}
