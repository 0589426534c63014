/* A compaction that can give way goes in rounds, each of which slides a run of blocks and leaves a
 * valid heap. A round first lists the slots that refer into its blocks, which changes nothing and
 * can be abandoned. What is left to do is then bounded by the size of the run and of the list.
 *
 * To spare the search, the old space's blocks are cut into GC_REGION_COUNT regions, and a survey
 * notes in every block which of them it refers to. A set of regions is a mask. */
#ifndef TN_GC_REGIONS_H
#define TN_GC_REGIONS_H

#include "gc/heap.h"
#include "gc/layout.h"

#define GC_REGION_COUNT 64

typedef struct gc_regions {
    tn_gc *gc;
    const volatile uint32_t *hurry;
    gc_block *next;  /* the first that no round has taken, or NULL */
    uint64_t round;  /* the regions of the blocks that are sliding */
    uintptr_t *list; /* slots (remember.h); with no list there is one round, and no survey */
    size_t count, capacity;
    const tn_account *payer; /* for the list */
    size_t allowed_bytes;    /* that searches may yet read */
    bool has_given_way;
} gc_regions;

/* The block of `object`, which may be NULL, if that is in the old space; or NULL. */
static inline gc_block *gc_movable_block_of(const gc_object *object)
{
    gc_block *block = gc_block_of(object);
    return object && !block->is_large && !block->is_fixed ? block : NULL;
}

/* Follows a marking. Moves the blocks that are to stay to the front of the list, before `next`. */
void gc_regions_open(gc_regions *regions);
void gc_regions_close(gc_regions *regions);

/* Sets `is_sliding` in the next round's blocks, and returns the first; or NULL if there is to be no
 * other round. */
gc_block *gc_regions_take(gc_regions *regions);

/* Visits at least the slots that refer into the round's blocks, once each. */
void gc_regions_visit_slots(gc_regions *regions, gc_slot_visitor *visit, void *context);

#endif
