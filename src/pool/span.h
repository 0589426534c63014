/* A span is a run of whole units of address space, described by its entry in the page map. */
#ifndef TN_POOL_SPAN_H
#define TN_POOL_SPAN_H

#include "base/bits.h"
#include "base/list.h"

#define TN_UNIT_SHIFT 14
#define TN_UNIT_BYTES ((size_t)1 << TN_UNIT_SHIFT)
#define TN_SPAN_COUNT_BITS 30

/* Larger requests are refused at once. Sums of a few such sizes cannot overflow an extent. */
#define TN_SPAN_MAX_BYTES ((size_t)1 << 42)

typedef enum tn_span_kind {
    TN_SPAN_PAGE,        /* small heap blocks; 0, so that the tag is just the owning cache */
    TN_SPAN_PAGE_SHARED, /* the same, but every free must take the owner's lock */
    TN_SPAN_ARENA,       /* medium heap blocks */
    TN_SPAN_LARGE,       /* one heap block */
    TN_SPAN_MAPPING,     /* one heap block in a mapping of its own */
    TN_SPAN_ZONE,
    TN_SPAN_GC,
    TN_SPAN_CODE, /* in a reservation of its own */
    TN_SPAN_METADATA,
    TN_SPAN_DIRTY, /* free, and probably resident */
    TN_SPAN_CLEAN, /* free, not resident, and zero */
    TN_SPAN_BUSY,  /* on its way between the pool and a holder */
    TN_SPAN_KIND_MASK = 15
} tn_span_kind;

/* An entry has TN_ENTRY_BYTES. A holder may keep more there, in a struct that starts with this.
 *
 * A span's first entry is always set. Its others are either 0 in `tag` or copies of the first's
 * `tag` and `extent`: a free span copies to its last entry, and a holder to those it will look up.
 */
typedef struct tn_span {
    tn_link link;    /* for whoever holds the span */
    uintptr_t tag;   /* the holder, 16-aligned, plus the kind; read by any thread */
    uint64_t extent; /* the first unit's number, above the count of units */
} tn_span;

#define TN_ENTRY_BYTES 64

static inline tn_span *tn_span_of_link(tn_link *link)
{
    return (tn_span *)link;
}

static inline uintptr_t tn_tag(const void *holder, tn_span_kind kind)
{
    return (uintptr_t)holder | kind;
}

static inline tn_span_kind tn_tag_kind(uintptr_t tag)
{
    return (tn_span_kind)(tag & TN_SPAN_KIND_MASK);
}

static inline void *tn_tag_holder(uintptr_t tag)
{
    return (void *)(tag & ~(uintptr_t)TN_SPAN_KIND_MASK);
}

static inline uintptr_t tn_span_tag(const tn_span *span)
{
    return TN_PEEK(span->tag);
}

/* Release: a free on another thread may follow the tag to a holder that it has never met, and takes
 * no lock first. Its partner is that address dependency, which spares each free an acquire. */
static inline void tn_span_hold(tn_span *span, const void *holder, tn_span_kind kind)
{
    __atomic_store_n(&span->tag, tn_tag(holder, kind), __ATOMIC_RELEASE);
}

static inline char *tn_span_start(const tn_span *span)
{
    return (char *)(TN_PEEK(span->extent) >> TN_SPAN_COUNT_BITS << TN_UNIT_SHIFT);
}

static inline size_t tn_span_size(const tn_span *span)
{
    return (TN_PEEK(span->extent) & tn_low_bits(TN_SPAN_COUNT_BITS)) << TN_UNIT_SHIFT;
}

static inline char *tn_span_end(const tn_span *span)
{
    return tn_span_start(span) + tn_span_size(span);
}

static inline void tn_span_set_extent(tn_span *span, const void *start, size_t size)
{
    TN_POKE(span->extent,
            (uintptr_t)start >> TN_UNIT_SHIFT << TN_SPAN_COUNT_BITS | size >> TN_UNIT_SHIFT);
}

#endif
