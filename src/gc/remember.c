#include "gc/remember.h"

#include "gc/heap.h"

/* Above this, scanning a whole object for the sake of one store would cost too much. */
#define SMALL_WORDS_MAX 64

/* Bounds what a program that stores without allocating can pile up. */
#define SLOT_COUNT_MAX ((size_t)1 << 18)

void gc_remember(tn_gc *gc, gc_remembered *set, gc_object *holder, gc_slot slot)
{
    uint64_t header = gc_header(holder);
    if (!(header & GC_WATCHED))
        return;
    if (gc_word_count(header) > SMALL_WORDS_MAX && set->slots.count < SLOT_COUNT_MAX &&
        gc_worklist_push(&set->slots, &gc->account, gc_slot_entry(slot)))
        return;

    if (header & GC_LARGE) {
        gc_cards table = gc_cards_of(holder);
        size_t card = gc_card_of(holder, slot.at);
        table.cards[card] = table.decks[card / GC_DECK_CARDS] = 1;
        if (header & GC_REMEMBERED)
            return;
    } else {
        header &= ~(uint64_t)GC_WATCHED;
    }
    gc_set_header(holder, header | GC_REMEMBERED);
    if (!gc_worklist_push(&set->objects, &gc->account, (uintptr_t)holder))
        set->has_overflowed = true;
}

void tn_impl_store(tn_mutator *context, void *holder, void *at, uint64_t word, bool is_value)
{
    gc_mutator *mutator = gc_mutator_of(context);
    tn_gc *gc = mutator->gc;
    gc_slot slot = {at, is_value};
    if (gc_is_young(gc_decode(gc->tags, word, is_value)) &&
        !gc_is_young(gc_slot_target(gc->tags, slot))) /* or else it is remembered already */
        gc_remember(gc, &mutator->remembered, holder, slot);
    TN_POKE(*slot.at, word);
}

static bool move_entries(tn_gc *gc, gc_worklist *into, const gc_worklist *from)
{
    for (size_t i = 0; i < from->count; i++)
        if (!gc_worklist_push(into, &gc->account, from->entries[i]))
            return false;
    return true;
}

void gc_remembered_merge(tn_gc *gc, gc_remembered *into, gc_remembered *from)
{
    if (from->has_overflowed || into->slots.count > SLOT_COUNT_MAX ||
        !move_entries(gc, &into->objects, &from->objects) ||
        !move_entries(gc, &into->slots, &from->slots))
        into->has_overflowed = true;
    gc_remembered_destroy(gc, from);
}

void gc_remembered_reset(tn_gc *gc, gc_remembered *set)
{
    gc_worklist_reset(&set->objects, &gc->account);
    gc_worklist_reset(&set->slots, &gc->account);
    set->has_overflowed = false;
}

void gc_remembered_destroy(tn_gc *gc, gc_remembered *set)
{
    gc_worklist_destroy(&set->objects, &gc->account);
    gc_worklist_destroy(&set->slots, &gc->account);
    set->has_overflowed = false;
}
