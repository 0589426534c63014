/* A set of free spans of one kind, binned by size. Neighbours in one set are always merged.
 * The caller holds the lock of the pool that the set belongs to. */
#ifndef TN_POOL_FREE_SET_H
#define TN_POOL_FREE_SET_H

#include "pool/span.h"

#define TN_FREE_SET_BINS 256

typedef struct tn_free_set {
    _Alignas(16) tn_span_kind kind; /* the set's address and this make its spans' tag */
    size_t bytes;
    size_t split_bytes; /* of those, in no whole page: 0 unless pages are larger than units */
    uint64_t occupied[TN_FREE_SET_BINS / 64];
    tn_list bins[TN_FREE_SET_BINS];
} tn_free_set;

/* Adds a range in which no entry but the first is set. */
void tn_free_set_add(tn_free_set *set, char *start, size_t size);

/* Returns one of the smallest spans with room for an aligned range, or NULL. */
tn_span *tn_free_set_fit(const tn_free_set *set, size_t size, size_t alignment);

/* Returns one of the largest spans, or NULL. */
tn_span *tn_free_set_largest(const tn_free_set *set);

/* The same, of those that hold a whole page of the system. */
tn_span *tn_free_set_largest_paged(const tn_free_set *set);

/* Returns how much of a span is whole pages, and where they start. */
size_t tn_span_whole_pages(const tn_span *span, char **start);

/* Return the set's span that starts at `address`, where some span ends, or the reverse; or NULL. */
tn_span *tn_free_set_starting_at(const tn_free_set *set, const char *address);
tn_span *tn_free_set_ending_at(const tn_free_set *set, const char *address);

/* Takes a range out of `span`, and returns it as a busy span. The rest stays in the set. */
tn_span *tn_free_set_cut(tn_free_set *set, tn_span *span, char *start, size_t size);

/* Ends the process unless the set's invariants hold. */
void tn_free_set_check(const tn_free_set *set);

#endif
