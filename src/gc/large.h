/* The large object space. Each object has a span to itself and never moves. It starts young like
 * any other, and grows old by a change of label; but one that would take too long to scan in a
 * pause is born old.
 *
 * One that has slots is followed in its span by its cards, a byte for each GC_CARD_WORDS of
 * payload, and then by a byte for each GC_DECK_CARDS of those, so that no scan reads all the cards.
 */
#ifndef TN_GC_LARGE_H
#define TN_GC_LARGE_H

#include "gc/block.h"

#define GC_CARD_WORDS 16
#define GC_DECK_CARDS 64
#define GC_LARGE_PAYLOAD_OFFSET 128

_Static_assert(GC_LARGE_PAYLOAD_OFFSET - GC_WORD >= offsetof(gc_block, marks[1]) &&
                   GC_LARGE_PAYLOAD_OFFSET / GC_WORD < 64,
               "a large object's marks are in the one word that its span has");

typedef struct gc_large_space {
    tn_list young, old, unswept;
    size_t allocated_bytes; /* since the last collection */
} gc_large_space;

typedef struct gc_cards {
    uint8_t *cards, *decks;
    size_t deck_count;
} gc_cards;

static inline gc_object *gc_large_object(const gc_block *block)
{
    return (gc_object *)((uintptr_t)block + GC_LARGE_PAYLOAD_OFFSET);
}

static inline size_t gc_deck_count(uint64_t header)
{
    return header & GC_TRACED ? gc_word_count(header) / GC_CARD_WORDS / GC_DECK_CARDS + 1 : 0;
}

static inline gc_cards gc_cards_of(const gc_object *object)
{
    uint64_t header = gc_header(object);
    uint8_t *cards = (uint8_t *)gc_base_of(object) + gc_footprint(header);
    size_t deck_count = gc_deck_count(header);
    return (gc_cards){cards, cards + deck_count * GC_DECK_CARDS, deck_count};
}

static inline size_t gc_card_of(const gc_object *object, const void *slot)
{
    return ((uintptr_t)slot - (uintptr_t)object) / GC_WORD / GC_CARD_WORDS;
}

/* The size of the span for an object with this header. */
size_t gc_large_span_size(uint64_t header);

bool gc_large_is_born_old(const tn_gc *gc, uint64_t header);

/* Returns a zeroed object, or NULL at the limit. */
gc_object *gc_large_alloc(tn_gc *gc, uint64_t header);

/* Ends a young collection: frees the young objects that it did not keep. */
void gc_large_sweep_young(tn_gc *gc);

/* Returns false if none is unswept. */
bool gc_large_sweep_one(tn_gc *gc);

/* Follows a marking: frees the objects that it did not mark, and leaves the others' marks. */
void gc_large_free_unmarked(tn_gc *gc);

#endif
