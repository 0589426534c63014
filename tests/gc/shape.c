#include "shape.h"

#define WORD(index) ((uint64_t)1 << (index))

enum { HUGE_RECORD = SHAPE_COUNT - 1 };

const tn_type_spec shapes[SHAPE_COUNT] = {
    {.id = 1, .name = "empty"},
    {.id = 2, .name = "leaf", .size = 21},
    {.id = 3, .name = "box", .size = 8, .values = WORD(0)},
    {.id = 4, .name = "pair", .size = 16, .refs = WORD(0) | WORD(1)},
    {.id = 5, .name = "record", .size = 44, .refs = WORD(1) | WORD(4), .values = WORD(2)},
    {.id = 6, .name = "wide", .size = 528, .refs = WORD(0) | WORD(63), .values = WORD(32)},
    {.id = 7, .name = "bytes", .tail = TN_TAIL_BYTES},
    {.id = 8, .name = "string", .size = 12, .refs = WORD(0), .tail = TN_TAIL_BYTES},
    {.id = 9, .name = "refs", .tail = TN_TAIL_REFS},
    {.id = 10, .name = "values", .tail = TN_TAIL_VALUES},
    {.id = 11,
     .name = "frame",
     .size = 24,
     .refs = WORD(2),
     .values = WORD(0),
     .tail = TN_TAIL_REFS},
    {.id = 12, .name = "huge record", .size = 90000, .refs = WORD(3), .values = WORD(60)},
};

const tagging taggings[TAGGING_COUNT] = {
    {"every value is a reference", 0, 0},
    {"odd words are integers", 1, 0},
    {"odd words are references", 1, 1},
    {"references are boxed in NaNs", 0xfffc000000000000, 0xfffc000000000000},
    {"doubles are offset", 0xffff000000000002, 0},
};

static size_t element_size(const tn_type_spec *shape)
{
    return shape->tail == TN_TAIL_BYTES ? 1 : 8;
}

size_t shape_size(const tn_type_spec *shape, size_t tail_count)
{
    return shape->size + tail_count * element_size(shape);
}

word_kind shape_word_kind(const tn_type_spec *shape, size_t index)
{
    if (index * 8 >= shape->size && shape->tail >= TN_TAIL_REFS)
        return shape->tail == TN_TAIL_REFS ? WORD_REF : WORD_VALUE;
    if (index >= 64)
        return WORD_RAW;
    return shape->refs & WORD(index)     ? WORD_REF
           : shape->values & WORD(index) ? WORD_VALUE
                                         : WORD_RAW;
}

static size_t pick_tail_bytes(rng *random)
{
    if (rng_one_in(random, 1500))
        return rng_between(random, LARGE_BYTES - 40, LARGE_BYTES + 16);
    if (rng_one_in(random, 1500))
        return rng_size(random, LARGE_BYTES, 600000);
    if (rng_one_in(random, 80))
        return rng_size(random, 500, 80000);
    return rng_one_in(random, 8) ? 0 : rng_size(random, 1, 500);
}

const tn_type_spec *shape_pick(rng *random, size_t *tail_count)
{
    size_t index = rng_one_in(random, 5000) ? HUGE_RECORD : rng_below(random, HUGE_RECORD);
    const tn_type_spec *shape = &shapes[index];
    *tail_count = shape->tail == TN_TAIL_NONE ? 0 : pick_tail_bytes(random) / element_size(shape);
    return shape;
}

uint64_t tagging_pick_reference(const tagging *tags, rng *random)
{
    uint64_t spare = rng_one_in(random, 2) ? rng_next(random) : 0;
    return (spare & ~ADDRESS_BITS & ~tags->mask) | tags->reference_tag;
}

uint64_t tagging_pick_immediate(const tagging *tags, rng *random, uint64_t lookalike)
{
    if (!tags->mask)
        return tagging_pick_reference(tags, random);
    uint64_t bits;
    do
        bits = rng_next(random) & ~ADDRESS_BITS;
    while ((bits & tags->mask) == tags->reference_tag);
    return bits | (lookalike & ADDRESS_BITS);
}
