#include "gc/pile.h"

_Static_assert(sizeof(gc_pile_chunk) == 1 << TN_RECORD_MAX_SHIFT, "a chunk is the largest record");

bool gc_pile_add_chunk(gc_pile *pile, const tn_account *account)
{
    gc_pile_chunk *top = tn_metadata_alloc(account, sizeof *top);
    if (top) {
        top->below = pile->top;
        pile->top = top;
    }
    return top != NULL;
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
