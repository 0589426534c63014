/* The kinds of object that random programs make, and the ways that they tag values. */
#ifndef TESTS_GC_SHAPE_H
#define TESTS_GC_SHAPE_H

#include <tenure/gc.h>

#include "support/random.h"

#define ADDRESS_BITS ((uint64_t)0x0000fffffffffff8)

enum { SHAPE_COUNT = 21, TAGGING_COUNT = 5, LARGE_BYTES = 85000 };

typedef enum word_kind { WORD_RAW, WORD_REF, WORD_VALUE } word_kind;

/* A dependent word follows its key. */
typedef enum word_hold { HOLD_STRONG, HOLD_WEAK, HOLD_KEY, HOLD_DEPENDENT } word_hold;

typedef struct tagging {
    const char *name;
    uint64_t mask, reference_tag;
} tagging;

/* The id of each is its index plus one. */
extern const tn_type_spec shapes[SHAPE_COUNT];
extern const tagging taggings[TAGGING_COUNT];

/* Objects with the release hook that it has yet to be called on. Their maker counts them in. */
extern _Atomic size_t shape_unreleased_count;

size_t shape_element_size(const tn_type_spec *shape);
size_t shape_size(const tn_type_spec *shape, size_t tail_count);
word_kind shape_word_kind(const tn_type_spec *shape, size_t index);
word_hold shape_word_hold(const tn_type_spec *shape, size_t index);

/* Unless NULL, each trace callback calls this, on whichever thread it runs. */
extern void (*shape_on_trace)(void);

/* Returns a shape and sets `tail_count`: mostly a small object, at times a mid-size or large one.
 */
const tn_type_spec *shape_pick(rng *random, size_t *tail_count);

/* Returns the bits, other than the address, of a value that is a reference. */
uint64_t tagging_pick_reference(const tagging *tags, rng *random);

/* Returns a value that is no reference, but has the address bits of `lookalike`; or, where every
 * value is a reference, a NULL one. */
uint64_t tagging_pick_immediate(const tagging *tags, rng *random, uint64_t lookalike);

#endif
