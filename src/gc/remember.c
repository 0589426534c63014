#include "gc/remember.h"

#include "gc/heap.h"
#include "gc/layout.h"

/* Bounds what a program that stores without allocating can pile up. */
#define SLOT_COUNT_MAX ((size_t)1 << 18)

/* What each kind of record will cost a young collection, as bytes copied. */
#define ENTRY_BURDEN 48
#define CARD_BURDEN 128
#define BURDEN_STEP_BYTES (4 * TN_KIB)

static void bill(tn_gc *gc, gc_remembered *set, size_t bytes)
{
    set->unbilled_bytes += bytes;
    if (set->unbilled_bytes >= BURDEN_STEP_BYTES) {
        gc_add_burden(gc, set->unbilled_bytes);
        set->unbilled_bytes = 0;
    }
}

/* Other threads may be changing the header too. Only the one that sets the flag lists the object.
 */
static void list(tn_gc *gc, gc_remembered *set, gc_object *holder, uint64_t cleared)
{
    uint64_t header = gc_header(holder);
    uint64_t added = GC_REMEMBERED | (cleared && TN_PEEK(gc->phase) == GC_MARKING ? GC_IN_VIEW : 0);
    while (header != ((header | GC_REMEMBERED) & ~cleared) &&
           !__atomic_compare_exchange_n(gc_words_of(holder) - 1, &header,
                                        (header | added) & ~cleared, true, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
        continue;
    if (!(header & GC_REMEMBERED) &&
        !gc_worklist_push(&set->objects, &gc->account, (uintptr_t)holder))
        set->has_overflowed = true;
    if (header & cleared)
        bill(gc, set, ENTRY_BURDEN + gc_footprint(header));
}

void gc_remember_whole(tn_gc *gc, gc_remembered *set, gc_object *holder)
{
    if (gc_header(holder) & GC_TRACED && !gc->never_moves)
        list(gc, set, holder, GC_WATCHED);
}

void gc_remember_range(tn_gc *gc, gc_remembered *set, gc_object *holder, const void *start,
                       size_t size)
{
    uint64_t header = gc_header(holder);
    if (!(header & GC_LARGE) || !(header & GC_TRACED) || gc->never_moves ||
        gc_has_callback(gc, holder)) {
        gc_remember_whole(gc, set, holder);
        return;
    }
    gc_cards table = gc_cards_of(holder);
    size_t last = gc_card_of(holder, (const char *)start + size - 1);
    for (size_t card = gc_card_of(holder, start); card <= last; card++) {
        if (!TN_PEEK(table.cards[card]))
            bill(gc, set, CARD_BURDEN);
        TN_POKE(table.cards[card], 1);
        TN_POKE(table.decks[card / GC_DECK_CARDS], 1);
    }
    list(gc, set, holder, 0);
}

/* A slot remembered alone counts as strong, and must stay where it is. */
static bool suits_slots(const tn_gc *gc, const gc_object *holder)
{
    const gc_layout *layout = gc_layout_of(gc, holder);
    return !layout || (!layout->has_weak && !layout->trace);
}

void gc_remember(tn_gc *gc, gc_remembered *set, gc_object *holder, gc_slot slot)
{
    uint64_t header = gc_header(holder);
    if (!(header & GC_WATCHED))
        return;
    if (gc_is_remembered_whole(header))
        list(gc, set, holder, GC_WATCHED);
    else if (set->slots.count >= SLOT_COUNT_MAX || !suits_slots(gc, holder) ||
             !gc_worklist_push(&set->slots, &gc->account, gc_slot_entry(slot)))
        gc_remember_range(gc, set, holder, slot.at, GC_WORD);
    else
        bill(gc, set, ENTRY_BURDEN);
}

void gc_forget_wholly(gc_object *object)
{
    uint64_t header = gc_header(object);
    gc_forget(object);
    if (header & GC_LARGE) {
        gc_cards table = gc_cards_of(object);
        memset(table.cards, 0, table.deck_count * (GC_DECK_CARDS + 1));
    }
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
    if (from->has_overflowed || into->slots.count + from->slots.count > 2 * SLOT_COUNT_MAX ||
        !move_entries(gc, &into->objects, &from->objects) ||
        !move_entries(gc, &into->slots, &from->slots))
        into->has_overflowed = true;
    gc_remembered_destroy(gc, from);
}

void gc_remembered_salvage(gc_remembered *set)
{
    gc_worklist_salvage(&set->objects);
    gc_worklist_salvage(&set->slots);
    set->has_overflowed = true;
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

bool gc_remembered_is_incomplete(tn_gc *gc)
{
    GC_EACH_MUTATOR (mutator, gc)
        if (mutator->remembered.has_overflowed)
            return true;
    return gc->remembered.has_overflowed;
}
