#include "model.h"

#include <errno.h>
#include <tenure/tenure.h>

#include "support/extents.h"
#include "support/opaque.h"
#include "support/pattern.h"
#include "support/require.h"

/* A big block is written only at its ends, to keep the run quick. */
#define HEAD_BYTES (32 * KIB)
#define TAIL_BYTES (4 * KIB)

static size_t head_of(size_t size)
{
    return size <= HEAD_BYTES + TAIL_BYTES ? size : HEAD_BYTES;
}

static size_t tail_of(size_t size)
{
    return head_of(size) == size ? 0 : TAIL_BYTES;
}

static bool adopt(model_slot *slot, char *block, size_t size, uint64_t tag)
{
    if (!block) {
        REQUIRE(errno == ENOMEM);
        return false;
    }
    REQUIRE(block_is_aligned(block, 16));
    size_t capacity = tn_usable_size(block);
    REQUIRE(capacity >= size);
    pattern_fill(block, head_of(capacity), tag);
    pattern_fill(block + capacity - tail_of(capacity), tail_of(capacity), ~tag);
    *slot = (model_slot){block, capacity, tag};
    return true;
}

/* Checks as much of the slot's contents as lies in the first `size` bytes of `block`. */
static void check_contents(const model_slot *slot, const char *block, size_t size)
{
    size_t head = head_of(slot->capacity), tail = tail_of(slot->capacity);
    REQUIRE(pattern_holds(block, head < size ? head : size, slot->tag));
    if (size >= slot->capacity)
        REQUIRE(pattern_holds(block + slot->capacity - tail, tail, ~slot->tag));
}

static void check(const model_slot *slot)
{
    REQUIRE(tn_usable_size(slot->block) == slot->capacity);
    check_contents(slot, slot->block, slot->capacity);
}

static char *allocate(tn_heap *heap, rng *random, size_t size)
{
    switch (rng_below(random, 8)) {
    case 0: {
        char *block = heap ? tn_heap_calloc(heap, 1, size) : tn_calloc(1, size);
        REQUIRE(!block || pattern_is_zero(block, head_of(size)));
        REQUIRE(!block || pattern_is_zero(block + size - tail_of(size), tail_of(size)));
        return block;
    }
    case 1: {
        size_t alignment = (size_t)1 << rng_size(random, 0, rng_one_in(random, 50) ? 22 : 12);
        char *block =
            heap ? tn_heap_alloc_aligned(heap, alignment, size) : tn_aligned_alloc(alignment, size);
        REQUIRE(!block || block_is_aligned(block, alignment));
        return block;
    }
    default:
        return heap ? tn_heap_alloc(heap, size) : tn_malloc(size);
    }
}

static bool resize(model_slot *slot, size_t size, uint64_t tag)
{
    check(slot);
    char *block = tn_realloc(slot->block, size);
    if (block)
        check_contents(slot, block, size);
    return adopt(slot, block, size, tag);
}

void model_step(model_slot *slot, rng *random, size_t size)
{
    model_step_in(NULL, slot, random, size);
}

void model_step_in(tn_heap *heap, model_slot *slot, rng *random, size_t size)
{
    REQUIRE(model_try_step(heap, slot, random, size));
}

bool model_try_step(tn_heap *heap, model_slot *slot, rng *random, size_t size)
{
    uint64_t tag = rng_next(random);
    errno = 0;
    if (!slot->block)
        return adopt(slot, allocate(heap, random, size), size, tag);
    if (rng_one_in(random, 8))
        return resize(slot, size, tag);
    if (rng_one_in(random, 8)) /* a near size, which may well be had in place */
        return resize(slot, rng_between(random, slot->capacity * 3 / 4, slot->capacity * 5 / 4),
                      tag);
    model_clear(slot);
    return true;
}

void model_clear(model_slot *slot)
{
    if (slot->block)
        check(slot);
    tn_free(slot->block);
    *slot = (model_slot){0};
}

void model_check_all(const model_slot *slots, size_t count)
{
    block_extent *extents = calloc(count, sizeof *extents);
    REQUIRE(extents);
    for (size_t i = 0; i < count; i++) {
        if (slots[i].block)
            check(&slots[i]);
        extents[i] = (block_extent){slots[i].block, slots[i].capacity};
    }
    REQUIRE(extents_are_disjoint(extents, count));
    free(extents);
}
