/* A stack of small records in chunks, so that adding one never copies the rest. Zeroed memory is an
 * empty pile. A pile's records are all of one size, a multiple of a word, and stay where they are.
 */
#ifndef TN_GC_PILE_H
#define TN_GC_PILE_H

#include "pool/metadata.h"

#define GC_PILE_RECORD_MAX_BYTES 2040

typedef struct gc_pile {
    struct gc_pile_chunk *top; /* never an empty one */
} gc_pile;

/* Returns the pile's copy of the record, or NULL when memory runs out. */
void *gc_pile_push(gc_pile *pile, const tn_account *account, const void *record, size_t size);

/* Returns false if the pile is empty. */
bool gc_pile_pop(gc_pile *pile, const tn_account *account, void *record, size_t size);

/* Moves all of `from` on top of `into`. */
void gc_pile_move(gc_pile *into, gc_pile *from);

/* Frees the top chunk. Returns false if there was none. */
bool gc_pile_shed(gc_pile *pile, const tn_account *account);

void gc_pile_destroy(gc_pile *pile, const tn_account *account);

#endif
