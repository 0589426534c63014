/* A span can be reused without faults; a mapping can grow without copying. So a block gets a
 * mapping only when the pool would not keep its pages anyway, and it is huge or is growing. */
#include "heap/large.h"

#include "pool/mapping.h"

#define MAPPING_MIN_BYTES (32 * TN_MIB)
#define GROWING_MAPPING_MIN_BYTES TN_MIB

static tn_mapping *as_mapping(const tn_span *entry)
{
    return tn_tag_kind(tn_span_tag(entry)) == TN_SPAN_MAPPING ? (tn_mapping *)entry : NULL;
}

static char *block_of(const tn_span *entry)
{
    return as_mapping(entry) ? as_mapping(entry)->start : tn_span_start(entry);
}

static size_t capacity_of(const tn_span *entry)
{
    return as_mapping(entry) ? as_mapping(entry)->size : tn_span_size(entry);
}

/* Adds to, or removes from, the blocks that destroying the heap must free. */
static void edit_list(tn_heap *heap, void (*edit)(tn_list *, tn_link *), tn_span *entry)
{
    if (!heap->seat)
        return;
    tn_lock_acquire(&heap->lock);
    edit(&heap->large, &entry->link);
    tn_lock_release(&heap->lock);
}

static void *hand_out(tn_heap *heap, tn_span *entry, tn_span_kind kind)
{
    tn_span_hold(entry, heap, kind);
    edit_list(heap, tn_list_push, entry);
    tn_tally_add(&heap->tally,
                 &(tn_tally){.allocations = 1, .allocated_bytes = capacity_of(entry)});
    return block_of(entry);
}

static void *alloc(tn_heap *heap, size_t size, size_t alignment, size_t mapping_min_bytes,
                   bool *zeroed)
{
    if (size > TN_SPAN_MAX_BYTES)
        return NULL;
    size = tn_round_up(size + !size, TN_UNIT_BYTES);
    const tn_account *account = &heap->account;
    bool wants_mapping = size >= mapping_min_bytes && account->pool == &tn_system_pool &&
                         size > tn_pool_cushion(account->pool) / 4;
    /* Past a limit, the attempt at a mapping is the one that calls the handlers. */
    tn_span *span = wants_mapping && size > tn_account_room(account)
                        ? NULL
                        : tn_pool_take(account, (tn_request){.size = size,
                                                             .alignment = alignment,
                                                             .use = wants_mapping ? TN_USE_RECYCLED
                                                                                  : TN_USE_SPARSE,
                                                             .zeroed = zeroed});
    if (span)
        return hand_out(heap, span, TN_SPAN_LARGE);
    tn_mapping *mapping = wants_mapping ? tn_mapping_create(account, size, alignment) : NULL;
    if (!mapping)
        return NULL;
    if (zeroed)
        *zeroed = true;
    return hand_out(heap, &mapping->span, TN_SPAN_MAPPING);
}

void *tn_large_alloc(tn_heap *heap, size_t size, size_t alignment, bool *zeroed)
{
    return alloc(heap, size, alignment, MAPPING_MIN_BYTES, zeroed);
}

void *tn_large_alloc_growing(tn_heap *heap, size_t size)
{
    return alloc(heap, size, TN_GRANULE, GROWING_MAPPING_MIN_BYTES, NULL);
}

size_t tn_large_capacity(const tn_span *entry, const void *block)
{
    bool is_large = as_mapping(entry) || tn_tag_kind(tn_span_tag(entry)) == TN_SPAN_LARGE;
    return is_large && block == block_of(entry) ? capacity_of(entry) : 0;
}

static tn_span *remap(tn_heap *heap, tn_mapping *mapping, size_t size)
{
    edit_list(heap, tn_list_remove, &mapping->span);
    tn_mapping *moved = tn_mapping_resize(&heap->account, mapping, size);
    edit_list(heap, tn_list_push, moved ? &moved->span : &mapping->span);
    return moved ? &moved->span : NULL;
}

void *tn_large_resize(tn_span *entry, size_t size)
{
    tn_heap *heap = tn_tag_holder(tn_span_tag(entry));
    size_t before = capacity_of(entry);
    if (as_mapping(entry))
        entry = remap(heap, as_mapping(entry), size);
    else if (size > TN_SPAN_MAX_BYTES ||
             !tn_pool_resize(&heap->account, entry, tn_round_up(size, TN_UNIT_BYTES)))
        entry = NULL;
    if (!entry)
        return NULL;
    tn_tally_add(&heap->tally, &(tn_tally){.allocated_bytes = tn_excess(capacity_of(entry), before),
                                           .freed_bytes = tn_excess(before, capacity_of(entry))});
    return block_of(entry);
}

void tn_large_free(tn_span *entry)
{
    tn_heap *heap = tn_tag_holder(tn_span_tag(entry));
    edit_list(heap, tn_list_remove, entry);
    tn_tally_add(&heap->tally, &(tn_tally){.frees = 1, .freed_bytes = capacity_of(entry)});
    if (as_mapping(entry))
        tn_mapping_destroy(&heap->account, as_mapping(entry));
    else
        tn_pool_give(&heap->account, entry);
}
