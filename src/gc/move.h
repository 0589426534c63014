/* What moving costs an object that is aligned or has been hashed.
 *
 * A hash is made from the object's address and its block's salt. At its next move the object gains
 * a word to keep it in, which its header counts as padding. An empty object has that word to spare.
 */
#ifndef TN_GC_MOVE_H
#define TN_GC_MOVE_H

#include "gc/block.h"

#define GC_SPARE_WORD ((uint64_t)GC_WORD << TN_IMPL_PADDING_SHIFT)

static inline uint64_t gc_hash_by_address(const gc_object *object)
{
    return tn_scramble((uintptr_t)object ^ gc_block_of(object)->salt);
}

static inline bool gc_is_hashed_by_address(uint64_t header)
{
    return (header & (GC_HASHED | GC_SPARE_WORD)) == GC_HASHED;
}

static inline uint64_t gc_moved_header(uint64_t header)
{
    return gc_is_hashed_by_address(header)
               ? header + GC_SPARE_WORD + ((uint64_t)1 << TN_IMPL_WORDS_SHIFT)
               : header;
}

/* The most room that an object can need beyond its footprint. */
static inline size_t gc_move_slack(uint64_t header)
{
    return (gc_is_hashed_by_address(header) ? GC_WORD : 0) + (header & GC_ALIGNED ? GC_WORD : 0);
}

/* The first place from `at` on where the object may start. */
static inline char *gc_aligned_base(char *at, uint64_t header)
{
    return header & GC_ALIGNED ? (char *)((uintptr_t)at | GC_WORD) : at;
}

/* Copies the payload of `object` to an object at `base`, which may overlap it, and returns the
 * header for the caller to give that. */
uint64_t gc_move(char *base, const gc_object *object, uint64_t header);

#endif
