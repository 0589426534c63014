/* A stack of small records in chunks, so that adding one never copies the rest. Zeroed memory is an
 * empty pile. A pile's records are all of one size, a multiple of a word, and stay where they are.
 */
#ifndef TN_GC_PILE_H
#define TN_GC_PILE_H

#include "pool/metadata.h"

#include <string.h>

#define GC_PILE_RECORD_MAX_BYTES 2040

typedef struct gc_pile_chunk {
    struct gc_pile_chunk *below;
    size_t used_bytes;
    char bytes[2 * GC_PILE_RECORD_MAX_BYTES];
} gc_pile_chunk;

typedef struct gc_pile {
    gc_pile_chunk *top; /* never an empty one */
} gc_pile;

bool gc_pile_add_chunk(gc_pile *pile, const tn_account *account);

/* Moves all of `from` on top of `into`. */
void gc_pile_move(gc_pile *into, gc_pile *from);

/* Frees the top chunk. Returns false if there was none. */
bool gc_pile_shed(gc_pile *pile, const tn_account *account);

void gc_pile_destroy(gc_pile *pile, const tn_account *account);

/* Returns the pile's copy of the record, or NULL when memory runs out. */
static inline void *gc_pile_push(gc_pile *pile, const tn_account *account, const void *record,
                                 size_t size)
{
    if ((!pile->top || size > sizeof pile->top->bytes - pile->top->used_bytes) &&
        !gc_pile_add_chunk(pile, account))
        return NULL;
    gc_pile_chunk *top = pile->top;
    top->used_bytes += size;
    return memcpy(top->bytes + top->used_bytes - size, record, size);
}

/* Returns false if the pile is empty. */
static inline bool gc_pile_pop(gc_pile *pile, const tn_account *account, void *record, size_t size)
{
    gc_pile_chunk *top = pile->top;
    if (!top)
        return false;
    top->used_bytes -= size;
    memcpy(record, top->bytes + top->used_bytes, size);
    if (!top->used_bytes)
        gc_pile_shed(pile, account);
    return true;
}

#endif
