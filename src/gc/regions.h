/* A compaction that can give way goes in rounds, each of which slides a run of regions and leaves a
 * valid heap. The old space's list of blocks is cut into GC_REGION_COUNT regions, and a survey
 * notes in every block which of them it refers to, so that a round reads only the blocks that it
 * must change. A set of regions is a mask. */
#ifndef TN_GC_REGIONS_H
#define TN_GC_REGIONS_H

#include "gc/heap.h"
#include "gc/layout.h"

#define GC_REGION_COUNT 64

typedef struct gc_regions {
    tn_gc *gc;
    const volatile uint32_t *hurry; /* with none, there is one round and no survey */
    unsigned next;                  /* the first that no round has taken */
    size_t outside_bytes;           /* what the slots outside the heap cost each round */
    size_t whole_bytes;             /* what a round would read if all blocks referred to it */
    size_t read_bytes;              /* by the rounds so far */
} gc_regions;

static inline uint64_t gc_region_of(const gc_block *block)
{
    return (uint64_t)1 << block->region;
}

/* The block of `object`, which may be NULL, if that is in a region; or NULL. */
static inline gc_block *gc_sliding_block_of(const gc_object *object)
{
    gc_block *block = gc_block_of(object);
    return object && !block->is_large && !block->is_fixed ? block : NULL;
}

/* Follows a marking. Returns false if it gave way. */
bool gc_regions_survey(gc_regions *regions);

/* Returns the next round's regions, or 0 when none is left. */
uint64_t gc_regions_take(gc_regions *regions);

/* Visits the slots of the marked objects of a block in any space. */
void gc_visit_marked_slots(tn_gc *gc, gc_block *block, gc_slot_visitor *visit, void *context);

#endif
