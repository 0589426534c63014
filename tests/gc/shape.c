#include "shape.h"

#define WORD(index) ((uint64_t)1 << (index))

enum { HUGE_RECORD = SHAPE_COUNT - 1 };

_Atomic size_t shape_unreleased_count;

static const tn_field far_fields[] = {{520, 64, TN_FIELD_REF}, {1000, 40, TN_FIELD_VALUE}};

void (*shape_on_trace)(void);

static void trace_even_words(void *object, tn_tracer *tracer)
{
    if (shape_on_trace)
        shape_on_trace();
    for (size_t i = 0; i < tn_size_of(object) / 8; i += 2)
        tn_trace_value(tracer, (tn_value *)object + i);
}

static void count_out(tn_gc *gc, void *object)
{
    (void)gc;
    (void)object;
    shape_unreleased_count--;
}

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
    {.id = 12, .name = "aligned", .size = 24, .refs = WORD(0) | WORD(2), .alignment = 16},
    {.id = 13,
     .name = "weak box",
     .size = 24,
     .refs = WORD(0),
     .values = WORD(2),
     .weak = WORD(1) | WORD(2)},
    {.id = 14, .name = "weak refs", .tail = TN_TAIL_WEAK_REFS},
    {.id = 15, .name = "ephemeron", .size = 16, .key = WORD(0), .refs = WORD(1)},
    {.id = 16,
     .name = "entries",
     .tail = TN_TAIL_STRUCTS,
     .element = {.size = 24, .key = WORD(0), .values = WORD(0) | WORD(1)}},
    {.id = 17,
     .name = "structs",
     .size = 8,
     .tail = TN_TAIL_STRUCTS,
     .element = {.size = 24, .refs = WORD(0), .values = WORD(2)}},
    {.id = 18, .name = "far", .size = 1040, .fields = far_fields, .field_count = 2},
    {.id = 19, .name = "traced", .size = 16, .tail = TN_TAIL_BYTES, .trace = trace_even_words},
    {.id = 20, .name = "owner", .size = 16, .refs = WORD(1), .release = count_out},
    {.id = 21, .name = "huge record", .size = 90000, .refs = WORD(3), .values = WORD(60)},
};

const tagging taggings[TAGGING_COUNT] = {
    {"every value is a reference", 0, 0},
    {"odd words are integers", 1, 0},
    {"odd words are references", 1, 1},
    {"references are boxed in NaNs", 0xfffc000000000000, 0xfffc000000000000},
    {"doubles are offset", 0xffff000000000002, 0},
};

size_t shape_element_size(const tn_type_spec *shape)
{
    return shape->tail == TN_TAIL_STRUCTS ? shape->element.size
           : shape->tail == TN_TAIL_BYTES ? 1
                                          : 8;
}

size_t shape_size(const tn_type_spec *shape, size_t tail_count)
{
    return shape->size + tail_count * shape_element_size(shape);
}

/* Returns the struct that a word is in, and sets `bit` to the word's in that one's masks. */
static tn_element_spec part_at(const tn_type_spec *shape, size_t index, uint64_t *bit)
{
    tn_element_spec part = {
        .refs = shape->refs, .values = shape->values, .weak = shape->weak, .key = shape->key};
    if (index * 8 >= shape->size && shape->tail >= TN_TAIL_REFS) {
        index = (index - shape->size / 8) % (shape_element_size(shape) / 8);
        part = shape->tail == TN_TAIL_STRUCTS
                   ? shape->element
                   : (tn_element_spec){.refs = shape->tail == TN_TAIL_REFS,
                                       .values = shape->tail == TN_TAIL_VALUES,
                                       .weak = shape->tail == TN_TAIL_WEAK_REFS};
    }
    *bit = index < 64 ? WORD(index) : 0;
    return part;
}

word_kind shape_word_kind(const tn_type_spec *shape, size_t index)
{
    if (shape->trace)
        return index % 2 ? WORD_RAW : WORD_VALUE;
    for (size_t i = 0; i < shape->field_count; i++)
        if (index * 8 - shape->fields[i].offset < shape->fields[i].size)
            return shape->fields[i].kind == TN_FIELD_REF ? WORD_REF : WORD_VALUE;
    uint64_t bit;
    tn_element_spec part = part_at(shape, index, &bit);
    return part.values & bit                          ? WORD_VALUE
           : (part.refs | part.weak | part.key) & bit ? WORD_REF
                                                      : WORD_RAW;
}

word_hold shape_word_hold(const tn_type_spec *shape, size_t index)
{
    uint64_t bit;
    tn_element_spec part = part_at(shape, index, &bit);
    return part.key & bit        ? HOLD_KEY
           : part.key << 1 & bit ? HOLD_DEPENDENT
           : part.weak & bit     ? HOLD_WEAK
                                 : HOLD_STRONG;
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
    *tail_count =
        shape->tail == TN_TAIL_NONE ? 0 : pick_tail_bytes(random) / shape_element_size(shape);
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
