#include "gc/pile.h"

#include <string.h>

typedef struct gc_pile_chunk {
    struct gc_pile_chunk *below;
    size_t used_bytes;
    char bytes[2 * GC_PILE_RECORD_MAX_BYTES];
} gc_pile_chunk;

_Static_assert(sizeof(gc_pile_chunk) == 1 << TN_RECORD_MAX_SHIFT, "a chunk is the largest record");

void *gc_pile_push(gc_pile *pile, const tn_account *account, const void *record, size_t size)
{
    gc_pile_chunk *top = pile->top;
    if (!top || size > sizeof top->bytes - top->used_bytes) {
        if (!(top = tn_metadata_alloc(account, sizeof *top)))
            return NULL;
        top->below = pile->top;
        pile->top = top;
    }
    top->used_bytes += size;
    return memcpy(top->bytes + top->used_bytes - size, record, size);
}

bool gc_pile_pop(gc_pile *pile, const tn_account *account, void *record, size_t size)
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

void gc_pile_move(gc_pile *into, gc_pile *from)
{
    gc_pile_chunk **bottom = &from->top;
    while (*bottom)
        bottom = &(*bottom)->below;
    *bottom = into->top;
    into->top = from->top;
    from->top = NULL;
}

bool gc_pile_shed(gc_pile *pile, const tn_account *account)
{
    gc_pile_chunk *top = pile->top;
    if (top)
        pile->top = top->below;
    tn_metadata_free(account, top, sizeof *top);
    return top != NULL;
}

void gc_pile_destroy(gc_pile *pile, const tn_account *account)
{
    while (gc_pile_shed(pile, account))
        continue;
}
