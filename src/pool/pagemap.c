#include "pool/pagemap.h"

#include "base/check.h"
#include "os/memory.h"

struct tn_pagemap tn_pagemap;

static tn_leaf *spare_leaf;

/* Every leaf's index lies within these. */
static size_t first_leaf = TN_LEAF_COUNT, last_leaf;

#define LEAF_REACH ((size_t)1 << TN_LEAF_SHIFT)

static size_t leaf_mapping_size(void)
{
    return tn_round_up(sizeof(tn_leaf), tn_os_page_size());
}

tn_leaf *tn_pagemap_take_leaf(void)
{
    tn_leaf *leaf = __atomic_exchange_n(&spare_leaf, NULL, __ATOMIC_RELAXED);
    if (leaf)
        return leaf;
    leaf = tn_os_map(leaf_mapping_size(), 1);
    if (leaf)
        tn_os_allow_huge(leaf, leaf_mapping_size(), false);
    return leaf;
}

static void widen(size_t *bound, size_t (*choose)(size_t, size_t), size_t index)
{
    for (size_t seen = TN_PEEK(*bound); !__atomic_compare_exchange_n(
             bound, &seen, choose(seen, index), true, __ATOMIC_RELAXED, __ATOMIC_RELAXED);)
        continue;
}

void tn_pagemap_offer_leaf(const void *address, tn_leaf *leaf)
{
    widen(&first_leaf, tn_min, (uintptr_t)address >> TN_LEAF_SHIFT);
    widen(&last_leaf, tn_max, (uintptr_t)address >> TN_LEAF_SHIFT);
    uintptr_t absent = 0;
    if (__atomic_compare_exchange_n(&tn_pagemap.distances[(uintptr_t)address >> TN_LEAF_SHIFT],
                                    &absent, (uintptr_t)leaf - (uintptr_t)&tn_pagemap.absent, false,
                                    __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return;
    leaf = __atomic_exchange_n(&spare_leaf, leaf, __ATOMIC_RELAXED);
    if (leaf)
        tn_os_unmap(leaf, leaf_mapping_size());
}

void tn_span_mark_inside(const tn_span *span, size_t stride)
{
    for (char *at = tn_span_start(span) + stride; at < tn_span_end(span); at += stride)
        tn_entry_copy(at, span);
}

void tn_span_clear_inside(const tn_span *span, size_t stride)
{
    for (char *at = tn_span_start(span) + stride; at < tn_span_end(span); at += stride)
        tn_entry_clear(at);
}

static size_t unit_in_leaf(const void *address)
{
    return ((uintptr_t)address >> TN_UNIT_SHIFT) % TN_LEAF_UNITS;
}

static void record(const char *start, size_t size, bool ours)
{
    const char *end = tn_align_down(start + size, TN_UNIT_BYTES);
    for (const char *at = tn_align_up(start, TN_UNIT_BYTES); at < end;) {
        size_t unit = unit_in_leaf(at);
        size_t count = tn_min(64 - unit % 64, (size_t)(end - at) / TN_UNIT_BYTES);
        uint64_t bits = ~(uint64_t)0 >> (64 - count) << unit % 64;
        tn_leaf *leaf = tn_leaf_at(at);
        if (ours && __atomic_fetch_or(&leaf->ours[unit / 64], bits, __ATOMIC_RELAXED) & bits)
            tn_fatal("the memory of a pool, near %p, was unmapped before tn_pool_destroy",
                     (const void *)at);
        if (!ours && leaf != &tn_pagemap.absent)
            __atomic_fetch_and(&leaf->ours[unit / 64], ~bits, __ATOMIC_RELAXED);
        at += count * TN_UNIT_BYTES;
    }
}

bool tn_pagemap_add(const char *start, size_t size)
{
    if (!tn_pagemap_reaches(start + size))
        return false;
    for (const char *at = tn_align_down(start, LEAF_REACH); at < start + size; at += LEAF_REACH) {
        if (tn_leaf_at(at) != &tn_pagemap.absent)
            continue;
        tn_leaf *leaf = tn_pagemap_take_leaf();
        if (!leaf)
            return false;
        tn_pagemap_offer_leaf(at, leaf);
    }
    record(start, size, true);
    return true;
}

void tn_pagemap_remove(const char *start, size_t size)
{
    record(start, size, false);
}

void tn_pagemap_discard_inside(const char *start, size_t size)
{
    size_t described_by_page = tn_os_page_size() / TN_ENTRY_BYTES * TN_UNIT_BYTES;
    const char *end = tn_align_down(start + size - TN_UNIT_BYTES, described_by_page);
    for (const char *at = tn_align_up(start + TN_UNIT_BYTES, described_by_page); at < end;) {
        size_t step = tn_min((size_t)(end - at), LEAF_REACH - (uintptr_t)at % LEAF_REACH);
        tn_os_discard(tn_entry_at(at), step / TN_UNIT_BYTES * TN_ENTRY_BYTES);
        at += step;
    }
}

bool tn_pagemap_is_ours(const void *address)
{
    size_t unit = unit_in_leaf(address);
    return TN_PEEK(tn_leaf_at(address)->ours[unit / 64]) >> unit % 64 & 1;
}

const char *tn_pagemap_next_ours(const char *unit)
{
    uintptr_t at = tn_max((uintptr_t)unit, TN_PEEK(first_leaf) << TN_LEAF_SHIFT);
    while (at >> TN_LEAF_SHIFT <= TN_PEEK(last_leaf)) {
        tn_leaf *leaf = tn_leaf_at((void *)at);
        size_t index = unit_in_leaf((void *)at);
        uint64_t bits = TN_PEEK(leaf->ours[index / 64]) >> index % 64;
        if (bits)
            return (const char *)at + tn_lowest_bit(bits) * TN_UNIT_BYTES;
        at = tn_round_up(at + 1, leaf == &tn_pagemap.absent ? LEAF_REACH : 64 * TN_UNIT_BYTES);
    }
    return NULL;
}

tn_span *tn_pagemap_find(const void *address)
{
    if (!tn_pagemap_reaches(address))
        return NULL;
    const char *at = address;
    for (; !tn_span_tag(tn_entry_at(at)); at -= TN_UNIT_BYTES)
        if (!tn_pagemap_is_ours(at))
            return NULL;
    tn_span *entry = tn_entry_at(at);
    return (const char *)address < tn_span_end(entry) ? tn_entry_at(tn_span_start(entry)) : NULL;
}
