/* Choosing each request's route, and the public calls. See heap.h for the whole story. */
#include "heap/heap.h"

#include "base/check.h"
#include "heap/large.h"
#include "heap/medium.h"

#include <errno.h>
#include <string.h>
#include <tenure/heap.h>

static void *or_out_of_memory(void *block)
{
    return TN_LIKELY(block) ? block : tn_fail(ENOMEM);
}

void *tn_heap_alloc_slow(size_t size)
{
    tn_cache *cache = tn_cache_get();
    if (size <= TN_SMALL_MAX)
        return or_out_of_memory(tn_small_alloc(cache, tn_class_of(size)));
    if (size <= TN_MEDIUM_MAX)
        return or_out_of_memory(tn_medium_alloc(cache, size));
    return or_out_of_memory(tn_large_alloc(cache->heap, size, TN_GRANULE, NULL));
}

void *tn_heap_calloc(size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size))
        return tn_fail(ENOMEM);
    bool zeroed = false;
    void *block =
        TN_LIKELY(size <= TN_MEDIUM_MAX)
            ? tn_heap_alloc(size)
            : or_out_of_memory(tn_large_alloc(tn_cache_get()->heap, size, TN_GRANULE, &zeroed));
    return block && !zeroed ? memset(block, 0, size) : block;
}

void *tn_heap_alloc_aligned(size_t alignment, size_t size)
{
    if (alignment <= TN_GRANULE)
        return tn_heap_alloc(size);
    if (tn_max(size, alignment) <= TN_SMALL_MAX) {
        /* Blocks lie at multiples of their size. TN_SMALL_MAX itself always does. */
        size_t rounded = tn_round_up(size + !size, alignment);
        while ((size_t)tn_class_of(rounded) * TN_GRANULE % alignment)
            rounded += alignment;
        return tn_heap_alloc(rounded);
    }
    tn_cache *cache = tn_cache_get();
    if (size <= TN_MEDIUM_MAX && alignment < TN_UNIT_BYTES)
        return or_out_of_memory(tn_arena_alloc(cache->shard, size, alignment));
    return or_out_of_memory(tn_large_alloc(cache->heap, size, alignment, NULL));
}

typedef enum route { ROUTE_SMALL, ROUTE_MEDIUM, ROUTE_LARGE, ROUTE_FOREIGN } route;

TN_INLINE tn_span *entry_of(const void *wild)
{
    return tn_entry_at(tn_pagemap_reaches(wild) ? wild : NULL);
}

TN_INLINE bool is_page(uintptr_t tag)
{
    return tag && tn_tag_kind(tag) <= TN_SPAN_PAGE_SHARED;
}

/* Ends the process if `block` is in Tenure's memory, and no route leads to it. */
TN_INLINE route route_of(const void *block, tn_span **entry)
{
    *entry = entry_of(block);
    uintptr_t tag = tn_span_tag(*entry);
    if (is_page(tag))
        return ROUTE_SMALL;
    if (tn_tag_kind(tag) == TN_SPAN_ARENA)
        return ROUTE_MEDIUM;
    if (tn_large_capacity(*entry, block))
        return ROUTE_LARGE;
    tn_misuse_unless_foreign(block);
    return ROUTE_FOREIGN;
}

static TN_NOINLINE void free_by_route(void *block, const tn_foreign *foreign)
{
    tn_span *entry;
    switch (route_of(block, &entry)) {
    case ROUTE_SMALL:
        tn_small_free((tn_page *)entry, block);
        break;
    case ROUTE_MEDIUM:
        tn_medium_free(tn_thread_cache, tn_arena_live_piece(entry, block));
        break;
    case ROUTE_LARGE:
        tn_large_free(entry);
        break;
    case ROUTE_FOREIGN:
        foreign->free(block);
    }
}

void tn_heap_free_slow(void *block, const tn_foreign *foreign)
{
    if (!block)
        return;
    const tn_span *entry = entry_of(block);
    if (!is_page(tn_span_tag(entry)) || !tn_small_extend_chain((const tn_page *)entry, block))
        free_by_route(block, foreign);
}

/* Ends the process unless the block is live. */
TN_INLINE size_t capacity_of(route way, const tn_span *entry, const void *block)
{
    if (way == ROUTE_MEDIUM)
        return tn_piece_size(tn_arena_live_piece(entry, block)) - sizeof(tn_piece);
    if (way == ROUTE_LARGE)
        return tn_large_capacity(entry, block);
    tn_small_check_live((const tn_page *)entry, block);
    return tn_page_block_size((const tn_page *)entry);
}

size_t tn_heap_usable_size(const void *block, const tn_foreign *foreign)
{
    const tn_page *page = tn_heap_own_page(block);
    if (TN_LIKELY(page))
        return tn_page_block_size(page);
    if (!block)
        return 0;
    tn_span *entry;
    route way = route_of(block, &entry);
    return way == ROUTE_FOREIGN ? foreign->usable_size(block) : capacity_of(way, entry, block);
}

static void *move(void *block, size_t capacity, void *target, size_t size)
{
    if (!target)
        return size <= capacity ? block : tn_fail(ENOMEM);
    memcpy(target, block, tn_min(size, capacity));
    tn_heap_free(block, NULL);
    return target;
}

/* Copies only when the block can neither be resized where it lies nor be remapped. */
static void *resize(route way, tn_span *entry, void *block, size_t capacity, size_t size)
{
    if (way == ROUTE_MEDIUM && size > TN_SMALL_MAX && size <= TN_MEDIUM_MAX &&
        tn_arena_resize(tn_piece_of(block), size))
        return block;
    if (size <= TN_MEDIUM_MAX)
        return move(block, capacity, tn_heap_alloc(size), size);
    void *resized = way == ROUTE_LARGE ? tn_large_resize(entry, size) : NULL;
    if (resized)
        return resized;
    return move(block, capacity, tn_large_alloc_growing(tn_cache_get()->heap, size), size);
}

static bool small_block_suits(size_t capacity, size_t size)
{
    return size <= capacity && size + TN_GRANULE / 2 >= capacity / 2;
}

static TN_NOINLINE void *realloc_slow(void *block, size_t size, const tn_foreign *foreign)
{
    tn_span *entry;
    route way = route_of(block, &entry);
    if (way == ROUTE_FOREIGN)
        return foreign->realloc(block, size);
    size_t capacity = capacity_of(way, entry, block);
    if (way == ROUTE_SMALL ? small_block_suits(capacity, size)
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

void *tn_heap_realloc(void *block, size_t size, const tn_foreign *foreign)
{
    tn_page *page = tn_heap_own_page(block);
    if (TN_UNLIKELY(!page))
        return realloc_slow(block, size, foreign);
    size_t capacity = tn_page_block_size(page);
    if (small_block_suits(capacity, size))
        return block;
    char *target = tn_heap_alloc_fast(size);
    if (TN_UNLIKELY(!target))
        return realloc_slow(block, size, foreign);
    size_t kept = tn_min(size, capacity);
    if (kept > (size_t)8 * TN_GRANULE)
        memcpy(target, block, kept);
    else /* both blocks are whole granules */
        for (size_t offset = 0; offset < kept; offset += TN_GRANULE)
            __builtin_memcpy(target + offset, (char *)block + offset, TN_GRANULE);
    tn_heap_free_own(page, block);
    return target;
}

static void reject_free(void *block)
{
    tn_misuse_foreign(block);
}

static void *reject_realloc(void *block, size_t size)
{
    (void)size;
    tn_misuse_foreign(block);
}

static size_t reject_usable_size(const void *block)
{
    tn_misuse_foreign(block);
}

static const tn_foreign rejected = {reject_free, reject_realloc, reject_usable_size};

void *tn_malloc(size_t size)
{
    return tn_heap_alloc(size);
}

void *tn_calloc(size_t count, size_t size)
{
    return tn_heap_calloc(count, size);
}

void *tn_aligned_alloc(size_t alignment, size_t size)
{
    return tn_is_power_of_two(alignment) ? tn_heap_alloc_aligned(alignment, size) : tn_fail(EINVAL);
}

void *tn_realloc(void *block, size_t size)
{
    return block ? tn_heap_realloc(block, size, &rejected) : tn_heap_alloc(size);
}

void tn_free(void *block)
{
    tn_heap_free(block, &rejected);
}

size_t tn_usable_size(const void *block)
{
    return tn_heap_usable_size(block, &rejected);
}
