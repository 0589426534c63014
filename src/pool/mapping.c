#include "pool/mapping.h"

#include "os/memory.h"
#include "pool/sampler.h"

_Static_assert(sizeof(tn_mapping) <= TN_ENTRY_BYTES, "a mapping is described in its entry");

static tn_mapping *describe(char *start, size_t size, uintptr_t tag)
{
    tn_mapping *mapping = (tn_mapping *)tn_entry_at(start);
    mapping->start = start;
    mapping->size = size;
    tn_span_set_extent(&mapping->span, start, size + (uintptr_t)start % TN_UNIT_BYTES);
    TN_POKE(mapping->span.tag, tag);
    return mapping;
}

static void forget(tn_mapping *mapping)
{
    tn_pagemap_remove(mapping->start, mapping->size);
    tn_entry_clear(mapping->start);
}

/* The cushion learns from mappings too, so that a program that cycles them is served by spans. */
static void count(tn_pool *pool, size_t old_size, size_t new_size)
{
    tn_lock_acquire(&pool->lock);
    pool->mapping_bytes += new_size - old_size;
    tn_cushion_note_returned(&pool->cushion, tn_excess(old_size, new_size));
    tn_pool_note_fresh(pool, tn_excess(new_size, old_size), false);
    tn_lock_release(&pool->lock);
}

/* All or none: mremap cannot move a range whose parts were advised differently. */
static void advise(tn_pool *pool, char *start, size_t size)
{
    tn_lock_acquire(&pool->lock);
    bool is_dense = tn_density_grant(&pool->density, size) == size;
    if (!is_dense)
        tn_density_watch(&pool->density, start, size);
    is_dense &= tn_price_favours_huge(&pool->price);
    tn_lock_release(&pool->lock);
    tn_os_allow_huge(start, size, is_dense);
}

static char *map(size_t size, size_t alignment)
{
    char *start = tn_os_map(size, alignment);
    if (!start || tn_pagemap_add(start, size))
        return start;
    tn_os_unmap(start, size);
    return NULL;
}

tn_mapping *tn_mapping_create(const tn_account *account, size_t size, size_t alignment)
{
    tn_pool *pool = account->pool;
    if (tn_max(size, alignment) > TN_SPAN_MAX_BYTES)
        return NULL;
    size = tn_round_up(size, tn_os_page_size());
    if (!tn_account_charge(account, size))
        return NULL;
    char *start = map(size, alignment);
    if (!start) {
        tn_pool_make_room(pool);
        start = map(size, alignment);
    }
    if (!start) {
        tn_account_refund(account, size);
        return NULL;
    }
    tn_account_note_peak(account);
    count(pool, 0, size);
    advise(pool, start, size);
    return describe(start, size, tn_tag(NULL, TN_SPAN_BUSY));
}

static tn_mapping *remap(tn_mapping *mapping, size_t new_size)
{
    tn_leaf *leaf = tn_pagemap_take_leaf();
    if (!leaf)
        return NULL;
    char *start = mapping->start;
    size_t size = mapping->size;
    uintptr_t tag = tn_span_tag(&mapping->span);
    forget(mapping);
    char *moved = tn_os_remap(start, size, new_size);
    if (moved) {
        start = moved;
        size = new_size;
    }
    tn_pagemap_offer_leaf(start, leaf);
    tn_pagemap_add(start, size); /* should it fail, only the naming of interior pointers suffers */
    mapping = describe(start, size, tag);
    return moved ? mapping : NULL;
}

tn_mapping *tn_mapping_resize(const tn_account *account, tn_mapping *mapping, size_t size)
{
    tn_pool *pool = account->pool;
    if (size > TN_SPAN_MAX_BYTES)
        return NULL;
    size = tn_round_up(size, tn_os_page_size());
    size_t old_size = mapping->size, growth = tn_excess(size, old_size);
    if (size == old_size)
        return mapping;
    if (!tn_account_charge(account, growth))
        return NULL;
    tn_mapping *resized = remap(mapping, size);
    if (!resized && growth) {
        tn_pool_make_room(pool);
        resized = remap(mapping, size);
    }
    if (!resized) {
        tn_account_refund(account, growth);
        return NULL;
    }
    tn_account_refund(account, tn_excess(old_size, size));
    tn_account_note_peak(account);
    count(pool, old_size, size);
    return resized;
}

void tn_mapping_destroy(const tn_account *account, tn_mapping *mapping)
{
    tn_pool *pool = account->pool;
    char *start = mapping->start;
    size_t size = mapping->size;
    forget(mapping);
    count(pool, size, 0);
    tn_lock_acquire(&pool->lock);
    tn_density_note_release(&pool->density, start, size);
    tn_lock_release(&pool->lock);
    tn_account_refund(account, size);
    if (!tn_os_unmap(start, size))
        tn_os_discard(start, size); /* the address space is lost, but not the memory */
    tn_note_activity(false);
}

tn_span *tn_span_find(const void *address)
{
    tn_span *before = tn_pagemap_find((const void *)((uintptr_t)address - TN_UNIT_BYTES));
    const tn_mapping *mapping = (const tn_mapping *)before;
    bool holds = before && tn_tag_kind(tn_span_tag(before)) == TN_SPAN_MAPPING &&
                 (uintptr_t)address - (uintptr_t)mapping->start < mapping->size;
    return holds ? before : tn_pagemap_find(address);
}
