/* A span can be reused without faults; a mapping can grow without copying. So a block gets a
 * mapping only when the pool would not keep its pages anyway, and it is huge or is growing. */
#include "heap/large.h"

#include "pool/mapping.h"

#define MAPPING_MIN_BYTES (32 * TN_MIB)
#define GROWING_MAPPING_MIN_BYTES TN_MIB

static void *alloc(tn_heap *heap, size_t size, size_t alignment, size_t mapping_min_bytes,
                   bool *zeroed)
{
    if (size > TN_SPAN_MAX_BYTES)
        return NULL;
    size = tn_round_up(size + !size, TN_UNIT_BYTES);
    bool wants_mapping = size >= mapping_min_bytes && size > tn_pool_cushion(heap->pool) / 4;
    tn_span *span = tn_pool_take(
        heap->pool, (tn_request){.budget = heap->budget,
                                 .size = size,
                                 .alignment = alignment,
                                 .use = wants_mapping ? TN_USE_RECYCLED : TN_USE_SPARSE,
                                 .zeroed = zeroed});
    if (span) {
        tn_span_hold(span, heap, TN_SPAN_LARGE);
        return tn_span_start(span);
    }
    tn_mapping *mapping =
        wants_mapping ? tn_mapping_create(heap->pool, heap->budget, size, alignment) : NULL;
    if (!mapping)
        return NULL;
    tn_span_hold(&mapping->span, heap, TN_SPAN_MAPPING);
    if (zeroed)
        *zeroed = true;
    return mapping->start;
}

void *tn_large_alloc(tn_heap *heap, size_t size, size_t alignment, bool *zeroed)
{
    return alloc(heap, size, alignment, MAPPING_MIN_BYTES, zeroed);
}

void *tn_large_alloc_growing(tn_heap *heap, size_t size)
{
    return alloc(heap, size, TN_GRANULE, GROWING_MAPPING_MIN_BYTES, NULL);
}

static tn_mapping *as_mapping(const tn_span *entry)
{
    return tn_tag_kind(tn_span_tag(entry)) == TN_SPAN_MAPPING ? (tn_mapping *)entry : NULL;
}

size_t tn_large_capacity(const tn_span *entry, const void *block)
{
    const tn_mapping *mapping = as_mapping(entry);
    if (mapping)
        return block == mapping->start ? mapping->size : 0;
    bool is_block =
        tn_tag_kind(tn_span_tag(entry)) == TN_SPAN_LARGE && block == tn_span_start(entry);
    return is_block ? tn_span_size(entry) : 0;
}

void *tn_large_resize(tn_span *entry, size_t size)
{
    tn_heap *heap = tn_tag_holder(tn_span_tag(entry));
    tn_mapping *mapping = as_mapping(entry);
    if (mapping) {
        mapping = tn_mapping_resize(heap->pool, heap->budget, mapping, size);
        return mapping ? mapping->start : NULL;
    }
    bool resized = size <= TN_SPAN_MAX_BYTES && tn_pool_resize(heap->pool, heap->budget, entry,
                                                               tn_round_up(size, TN_UNIT_BYTES));
    return resized ? tn_span_start(entry) : NULL;
}

void tn_large_free(tn_span *entry)
{
    tn_heap *heap = tn_tag_holder(tn_span_tag(entry));
    tn_mapping *mapping = as_mapping(entry);
    if (mapping)
        tn_mapping_destroy(heap->pool, heap->budget, mapping);
    else
        tn_pool_give(heap->pool, heap->budget, entry);
}
