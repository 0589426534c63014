/* The page map: an entry for every unit of the address space, in a two-level table.
 *
 * Spans are described in the entries themselves, so a lookup ends at the descriptor, and splitting
 * a span cannot fail for want of one. Leaves are never freed. The root holds each leaf's distance
 * from one shared leaf of zeroes, so a lookup needs no test for an absent leaf, and the table is
 * ready before any code has run.
 */
#ifndef TN_POOL_PAGEMAP_H
#define TN_POOL_PAGEMAP_H

#include "pool/span.h"

#define TN_ADDRESS_BITS 48
#define TN_LEAF_SHIFT 30
#define TN_LEAF_COUNT ((size_t)1 << (TN_ADDRESS_BITS - TN_LEAF_SHIFT))
#define TN_LEAF_UNITS ((size_t)1 << (TN_LEAF_SHIFT - TN_UNIT_SHIFT))

/* Each aligned stretch of 2^TN_LABEL_SHIFT bytes has a byte for its holder's use: dense enough to
 * stay in the cache where entries would not. A holder puts its labels back to 0. */
#define TN_LABEL_SHIFT 18
#define TN_LEAF_LABELS ((size_t)1 << (TN_LEAF_SHIFT - TN_LABEL_SHIFT))

typedef struct tn_leaf {
    _Alignas(TN_ENTRY_BYTES) char entries[TN_LEAF_UNITS][TN_ENTRY_BYTES];
    uint8_t labels[TN_LEAF_LABELS];
    uint64_t ours[TN_LEAF_UNITS / 64]; /* the units that Tenure has mapped */
} tn_leaf;

extern TN_HIDDEN struct tn_pagemap {
    tn_leaf absent;
    /* Untouched pages share one frame, and AMD's caches miss each time that a line is read by
     * another address. So NULL's distance must not lie at the same offset in a page as its label or
     * its entry. */
    char skew[128];
    uintptr_t distances[TN_LEAF_COUNT];
} tn_pagemap;

TN_INLINE bool tn_pagemap_reaches(const void *address)
{
    return (uintptr_t)address >> TN_LEAF_SHIFT < TN_LEAF_COUNT;
}

/* These three take any address that the map reaches. */
TN_INLINE tn_leaf *tn_leaf_at(const void *address)
{
    /* A distance changes once, to a leaf of zeroes like the one it replaces, so either value will
     * do. gcc folds only a plain load into the addition. */
    size_t index = (uintptr_t)address >> TN_LEAF_SHIFT;
    uintptr_t distance =
        TN_UNDER_TSAN ? TN_PEEK(tn_pagemap.distances[index]) : tn_pagemap.distances[index];
    return (tn_leaf *)((uintptr_t)&tn_pagemap.absent + distance);
}

TN_INLINE tn_span *tn_entry_at(const void *address)
{
    size_t offset = (uint32_t)(uintptr_t)address / (TN_UNIT_BYTES / TN_ENTRY_BYTES) &
                    (TN_LEAF_UNITS - 1) * TN_ENTRY_BYTES;
    return (tn_span *)((uintptr_t)tn_leaf_at(address) + offset);
}

TN_INLINE uint8_t *tn_label_at(const void *address)
{
    return &tn_leaf_at(address)->labels[((uintptr_t)address >> TN_LABEL_SHIFT) % TN_LEAF_LABELS];
}

/* Makes the entry for `address`, inside `span`, lead to it; or lead nowhere again. */
static inline void tn_entry_copy(const void *address, const tn_span *span)
{
    tn_span *entry = tn_entry_at(address);
    TN_POKE(entry->extent, TN_PEEK(span->extent));
    TN_POKE(entry->tag, tn_span_tag(span));
}

static inline void tn_entry_clear(const void *address)
{
    TN_POKE(tn_entry_at(address)->tag, 0);
}

/* Makes the entries at each `stride` bytes inside `span` lead to it; or lead nowhere again. */
void tn_span_mark_inside(const tn_span *span, size_t stride);
void tn_span_clear_inside(const tn_span *span, size_t stride);

/* Makes the entries of a new mapping writable and records its whole units as Tenure's. Returns
 * false, with nothing recorded, when memory runs out. */
bool tn_pagemap_add(const char *start, size_t size);

/* Whether the unit of `address`, which the map reaches, is so recorded. */
bool tn_pagemap_is_ours(const void *address);

/* The first such unit from `unit` on, or NULL. */
const char *tn_pagemap_next_ours(const char *unit);

/* Undoes the record. Call it before unmapping, since another thread may map the range next. */
void tn_pagemap_remove(const char *start, size_t size);

/* For a caller that cannot back out once it learns an address: take a leaf first, then offer it,
 * after which the entry for `address` is writable. */
tn_leaf *tn_pagemap_take_leaf(void);
void tn_pagemap_offer_leaf(const void *address, tn_leaf *leaf);

/* Gives the system the memory of the entries inside a span of the caller's, where none is set. */
void tn_pagemap_discard_inside(const char *start, size_t size);

/* Returns the span that holds `address`, a wild one included, or NULL. It searches, so it suits
 * diagnostics; the answer holds only while the span is not changing hands. */
tn_span *tn_pagemap_find(const void *address);

#endif
