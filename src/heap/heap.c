/* The calls that allocate and free, public and for the drop-in. */
#include "heap/heap.h"

#include "base/check.h"
#include "heap/debug.h"
#include "pool/sampler.h"

#include <errno.h>
#include <string.h>

/* For a thread that has no cache for `heap`. */
static TN_NOINLINE void *alloc_uncached(tn_heap *heap, size_t alignment, size_t size, bool zeroed)
{
    TN_NOTE_CALLER();
    heap = heap ? heap : tn_heap_of_kind(TN_KIND_PRIMARY);
    if (tn_debug_covers(heap))
        return tn_debug_alloc(heap, alignment, size, zeroed);
    tn_cache *cache = tn_cache_make(heap);
    return zeroed ? tn_route_alloc_zeroed(cache, size)
                  : tn_route_alloc_aligned(cache, alignment, size);
}

void *tn_primary_alloc_slow(size_t size)
{
    TN_NOTE_CALLER();
    tn_cache *cache = tn_thread_cache;
    return TN_LIKELY(cache != &tn_no_cache) ? tn_route_alloc(cache, size)
                                            : alloc_uncached(NULL, TN_GRANULE, size, false);
}

void *tn_primary_calloc(size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size))
        return tn_fail(ENOMEM);
    void *block = tn_primary_alloc_fast(size);
    if (TN_LIKELY(block))
        return memset(block, 0, size);
    TN_NOTE_CALLER();
    tn_cache *cache = tn_thread_cache;
    return TN_LIKELY(cache != &tn_no_cache) ? tn_route_alloc_zeroed(cache, size)
                                            : alloc_uncached(NULL, TN_GRANULE, size, true);
}

void *tn_primary_alloc_aligned(size_t alignment, size_t size)
{
    TN_NOTE_CALLER();
    tn_cache *cache = tn_thread_cache;
    return TN_LIKELY(cache != &tn_no_cache) ? tn_route_alloc_aligned(cache, alignment, size)
                                            : alloc_uncached(NULL, alignment, size, false);
}

void tn_heap_free_slow(void *block, const tn_foreign *foreign)
{
    if (!block)
        return;
    const tn_span *entry = tn_entry_of_wild(block);
    if (tn_tag_is_page(tn_span_tag(entry)) &&
        tn_small_extend_chain(tn_thread_cache, (const tn_page *)entry, block))
        return;
    if (TN_UNLIKELY(tn_debug_mode))
        tn_debug_free(block, foreign);
    else
        tn_route_free(block, foreign);
}

size_t tn_heap_usable_size(const void *block, const tn_foreign *foreign)
{
    const tn_page *page = tn_own_page(block, false);
    if (TN_LIKELY(page))
        return tn_page_block_size(page);
    if (!block)
        return 0;
    return tn_debug_mode ? tn_debug_usable_size(block, foreign)
                         : tn_route_usable_size(block, foreign);
}

static TN_NOINLINE void *realloc_slow(void *block, size_t size, const tn_foreign *foreign)
{
    TN_NOTE_CALLER();
    return tn_debug_mode ? tn_debug_realloc(block, size, foreign)
                         : tn_route_realloc(block, size, foreign);
}

void *tn_heap_realloc(void *block, size_t size, const tn_foreign *foreign)
{
    tn_page *page = tn_own_page(block, false);
    if (TN_UNLIKELY(!page))
        return realloc_slow(block, size, foreign);
    size_t capacity = tn_page_block_size(page);
    if (tn_small_block_suits(capacity, size))
        return block;
    char *target = tn_primary_alloc_fast(size);
    if (TN_UNLIKELY(!target))
        return realloc_slow(block, size, foreign);
    size_t kept = tn_min(size, capacity);
    if (kept > (size_t)8 * TN_GRANULE)
        memcpy(target, block, kept);
    else /* both blocks are whole granules */
        for (size_t offset = 0; offset < kept; offset += TN_GRANULE)
            __builtin_memcpy(target + offset, (char *)block + offset, TN_GRANULE);
    tn_free_own(page, block);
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
    return tn_primary_alloc(size);
}

void *tn_calloc(size_t count, size_t size)
{
    return tn_primary_calloc(count, size);
}

void *tn_aligned_alloc(size_t alignment, size_t size)
{
    return tn_is_power_of_two(alignment) ? tn_primary_alloc_aligned(alignment, size)
                                         : tn_fail(EINVAL);
}

void *tn_realloc(void *block, size_t size)
{
    return block ? tn_heap_realloc(block, size, &rejected) : tn_primary_alloc(size);
}

void tn_free(void *block)
{
    tn_page *page = tn_own_page(block, true);
    if (TN_LIKELY(page))
        tn_free_own(page, block);
    else
        tn_heap_free_slow(block, &rejected);
}

size_t tn_usable_size(const void *block)
{
    return tn_heap_usable_size(block, &rejected);
}

void *tn_heap_alloc(tn_heap *heap, size_t size)
{
    tn_cache *cache = tn_cache_find(heap);
    if (TN_UNLIKELY(!cache))
        return alloc_uncached(heap, TN_GRANULE, size, false);
    void *block = TN_LIKELY(size <= TN_SMALL_MAX) ? tn_cache_pop(cache, size) : NULL;
    if (TN_LIKELY(block))
        return block;
    TN_NOTE_CALLER();
    return tn_route_alloc(cache, size);
}

void *tn_heap_calloc(tn_heap *heap, size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size))
        return tn_fail(ENOMEM);
    TN_NOTE_CALLER();
    tn_cache *cache = tn_cache_find(heap);
    return cache ? tn_route_alloc_zeroed(cache, size)
                 : alloc_uncached(heap, TN_GRANULE, size, true);
}

void *tn_heap_alloc_aligned(tn_heap *heap, size_t alignment, size_t size)
{
    if (!tn_is_power_of_two(alignment))
        return tn_fail(EINVAL);
    TN_NOTE_CALLER();
    tn_cache *cache = tn_cache_find(heap);
    return cache ? tn_route_alloc_aligned(cache, alignment, size)
                 : alloc_uncached(heap, alignment, size, false);
}

static void *resize_in_heap(void *heap, void *block, size_t old_size, size_t new_size,
                            size_t alignment)
{
    if (!new_size) {
        tn_free(block);
        return NULL;
    }
    if (block && alignment <= TN_GRANULE)
        return tn_realloc(block, new_size);
    void *target = tn_heap_alloc_aligned(heap, alignment, new_size);
    if (target && block) {
        memcpy(target, block, tn_min(old_size, new_size));
        tn_free(block);
    }
    return target;
}

tn_allocator tn_heap_allocator(tn_heap *heap)
{
    return (tn_allocator){resize_in_heap, heap};
}
