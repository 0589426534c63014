/* A random program's view of one block: it knows what the block must hold, and checks that
 * whenever it resizes or frees it. */
#ifndef TESTS_HEAP_MODEL_H
#define TESTS_HEAP_MODEL_H

#include <tenure/heap.h>

#include "support/random.h"

/* All zero is an empty slot. */
typedef struct model_slot {
    char *block;
    size_t capacity;
    uint64_t tag;
} model_slot;

/* Fills an empty slot by any of the allocators; resizes or frees a full one. */
void model_step(model_slot *slot, rng *random, size_t size);

/* The same, by the allocators that take a heap; by the primary's own for NULL. */
void model_step_in(tn_heap *heap, model_slot *slot, rng *random, size_t size);

/* The same, but returns false if memory runs out, which must leave the slot as it was. */
bool model_try_step(tn_heap *heap, model_slot *slot, rng *random, size_t size);

/* Checks and frees the block, if there is one. */
void model_clear(model_slot *slot);

/* Checks the contents of all the blocks, and that no two overlap. */
void model_check_all(const model_slot *slots, size_t count);

#endif
