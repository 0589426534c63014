/* The young collection.
 *
 * Pins come first, since an object that has been copied cannot be pinned. Copying is depth first,
 * which keeps a structure's nodes together. The copies still to be scanned are chained through the
 * bodies that they left behind, so that takes no memory. An object that cannot move, or for which
 * there is no room, is kept where it is and goes on the work list instead.
 */
#include "gc/collect.h"

#include <string.h>

typedef struct scavenger {
    gc_context young, old;    /* where the copies go */
    gc_object *abandoned;     /* the original of the last copy that is not yet scanned */
    uint64_t promote_mask;    /* an object with any of these header bits is promoted */
    size_t survived_bytes[2]; /* by generation */
    gc_object *holder;        /* the object being scanned if it is old, or NULL */
    gc_tags tags;
    const gc_type *types;
    tn_gc *gc;
    gc_young_space survivors;
    size_t aged_bytes;    /* kept in place, and still young */
    size_t no_room_bytes; /* a request at least this large has failed */
    bool has_grey;
} scavenger;

static bool is_promoted(const scavenger *s, uint64_t header)
{
    return header & s->promote_mask;
}

TN_INLINE void count_survivor(scavenger *s, uint64_t header)
{
    s->survived_bytes[(header & GC_AGED) != 0] += gc_footprint(header);
}

/* Returns the object's new header. */
static TN_NOINLINE uint64_t keep(scavenger *s, gc_object *object, uint64_t header)
{
    count_survivor(s, header);
    if (is_promoted(s, header)) {
        header |= GC_KEPT | GC_OLD | GC_WATCHED;
    } else {
        header |= GC_KEPT | GC_AGED;
        s->aged_bytes += gc_footprint(header);
    }
    gc_set_header(object, header);
    gc_block *block = gc_block_of(object);
    if (!(header & GC_LARGE)) {
        gc_note_start(gc_base_of(object));
        block->has_kept = true;
    }
    if (header & GC_TRACED &&
        !gc_worklist_push(&s->gc->worklist, &s->gc->account, (uintptr_t)object))
        s->has_grey = block->has_grey = true;
    return header;
}

static void pin(void *context, gc_object *object)
{
    uint64_t header = gc_header(object);
    if (!(header & (GC_OLD | GC_KEPT)))
        keep(context, object, header);
}

static TN_NOINLINE bool refill_old(scavenger *s, size_t size)
{
    if (size >= s->no_room_bytes)
        return false;
    gc_old_close(s->gc, &s->old);
    if (gc_old_open(s->gc, &s->old, size))
        return true;
    s->no_room_bytes = size;
    return false;
}

/* Once generation 1 has used its budget, or the last free block, everything is promoted. */
static TN_NOINLINE bool refill_young(scavenger *s, size_t size)
{
    gc_young_close(&s->survivors, &s->young);
    if (s->survivors.taken_bytes < s->gc->policy.budget_bytes[1] &&
        gc_young_open(s->gc, &s->survivors, GC_LABEL_SURVIVOR, &s->young, size, GC_CONTEXT_BYTES))
        return true;
    s->promote_mask = UINT64_MAX;
    return false;
}

TN_INLINE bool fits(const gc_context *context, size_t size)
{
    return size <= (size_t)(context->impl_limit - context->impl_cursor);
}

/* Most objects are a few words long: two overlapping moves do, with no loop to mispredict. */
TN_INLINE void copy_object(char *to, const char *from, size_t size)
{
    if (TN_LIKELY(size <= 32)) {
        __builtin_memcpy(to, from, 16);
        __builtin_memcpy(to + size - 16, from + size - 16, 16);
    } else if (size <= 64) {
        __builtin_memcpy(to, from, 32);
        __builtin_memcpy(to + size - 32, from + size - 32, 32);
    } else {
        memcpy(to, from, size);
    }
}

/* Copies an object that has not been seen yet. Returns its forwarding word, or else its header. */
TN_INLINE uint64_t evacuate(scavenger *s, gc_object *object, uint64_t header)
{
    size_t size = gc_footprint(header);
    uint64_t flags;
    char *base;
    if (!is_promoted(s, header) && (TN_LIKELY(fits(&s->young, size)) || refill_young(s, size))) {
        base = s->young.impl_cursor;
        s->young.impl_cursor = base + size;
        flags = GC_AGED;
    } else if (TN_LIKELY(fits(&s->old, size)) || refill_old(s, size)) {
        base = s->old.impl_cursor;
        s->old.impl_cursor = base + size;
        gc_note_start(base);
        flags = GC_OLD | GC_WATCHED;
    } else {
        return keep(s, object, header);
    }
    __builtin_prefetch(base + 512, 1);
    count_survivor(s, header);
    copy_object(base, gc_base_of(object), size);
    gc_set_header(gc_object_at(base), header | flags);
    uint64_t forwarding = (uintptr_t)gc_object_at(base) | GC_FORWARDED | (flags & GC_OLD);
    gc_set_header(object, forwarding);
    if (header & GC_TRACED) {
        gc_words_of(object)[0] = (uintptr_t)s->abandoned;
        s->abandoned = object;
    }
    return forwarding;
}

TN_INLINE gc_object *forwarded_to(uint64_t forwarding)
{
    return (gc_object *)(forwarding & GC_ADDRESS_MASK);
}

/* Brings the slot up to date, and returns whether what it refers to is still young. */
TN_INLINE bool update(scavenger *s, gc_slot slot)
{
    gc_object *object = gc_slot_target(s->tags, slot);
    gc_label label = gc_label_of(object);
    if (label != GC_LABEL_YOUNG)
        return label == GC_LABEL_SURVIVOR;
    if (!object)
        __builtin_unreachable(); /* NULL has no label */
    uint64_t header = gc_header(object);
    if (TN_LIKELY(!(header & (GC_FORWARDED | GC_OLD | GC_KEPT | GC_LARGE))))
        header = evacuate(s, object, header);
    else if (!(header & (GC_FORWARDED | GC_OLD | GC_KEPT)))
        header = keep(s, object, header);
    if (TN_LIKELY(header & GC_FORWARDED))
        gc_slot_redirect(slot, forwarded_to(header));
    return !(header & GC_OLD);
}

TN_INLINE void visit_inline(void *context, gc_slot slot)
{
    scavenger *s = context;
    if (update(s, slot) && s->holder)
        gc_remember(s->gc, &s->gc->remembered, s->holder, slot);
}

static TN_NOINLINE void visit(void *context, gc_slot slot)
{
    visit_inline(context, slot);
}

static TN_NOINLINE void scan_copies(scavenger *s)
{
    while (s->abandoned) {
        gc_object *original = s->abandoned, *copy = forwarded_to(gc_header(original));
        s->abandoned = (gc_object *)gc_words_of(original)[0];
        uint64_t header = gc_header(copy);
        s->holder = header & GC_OLD ? copy : NULL;
        gc_visit_slots(s->types, copy, header, visit_inline, s);
    }
}

/* For the slots of everything but copies. What each leads to is copied while it is in the cache. */
static void visit_deeply(void *context, gc_slot slot)
{
    scavenger *s = context;
    gc_object *holder = s->holder;
    visit(s, slot);
    if (s->abandoned) {
        scan_copies(s);
        s->holder = holder;
    }
}

static void scan(scavenger *s, gc_object *object)
{
    uint64_t header = gc_header(object);
    s->holder = header & GC_OLD ? object : NULL;
    gc_visit_slots(s->types, object, header, visit_deeply, s);
}

static void scan_cards(scavenger *s, gc_object *object)
{
    gc_cards table = gc_cards_of(object);
    const uint8_t *end = table.decks + table.deck_count;
    s->holder = object;
    for (uint8_t *deck = table.decks; (deck = memchr(deck, 1, (size_t)(end - deck))); deck++) {
        size_t first = (size_t)(deck - table.decks) * GC_DECK_CARDS;
        *deck = 0;
        for (size_t card = first; card < first + GC_DECK_CARDS; card++) {
            if (!table.cards[card])
                continue;
            table.cards[card] = 0;
            gc_visit_range(s->types, object, card * GC_CARD_WORDS, (card + 1) * GC_CARD_WORDS,
                           visit_deeply, s);
        }
    }
}

static void scan_remembered_objects(scavenger *s, const gc_worklist *objects)
{
    for (size_t i = 0; i < objects->count; i++) {
        gc_object *object = (gc_object *)objects->entries[i];
        if (i + 8 < objects->count)
            __builtin_prefetch(gc_base_of((gc_object *)objects->entries[i + 8]), 1);
        gc_forget(object);
        if (gc_header(object) & GC_LARGE)
            scan_cards(s, object);
        else
            scan(s, object);
    }
}

/* A remembered slot's holder is not known, so one that must stay remembered stays as a slot. */
static void scan_remembered_slots(scavenger *s, const gc_worklist *slots)
{
    gc_remembered *next = &s->gc->remembered;
    for (size_t i = 0; i < slots->count; i++) {
        if (i + 8 < slots->count)
            __builtin_prefetch((void *)slots->entries[i + 8], 1);
        if (update(s, gc_slot_of_entry(slots->entries[i])) &&
            !gc_worklist_push(&next->slots, &s->gc->account, slots->entries[i]))
            next->has_overflowed = true;
        scan_copies(s);
    }
}

static void scan_remembered(scavenger *s, const gc_remembered *set)
{
    scan_remembered_objects(s, &set->objects);
    scan_remembered_slots(s, &set->slots);
}

typedef void object_scanner(scavenger *s, gc_object *object);

/* Visits the objects in the block's `starts`, or its large one, that have all of `flags`. */
static void scan_flagged(scavenger *s, gc_block *block, uint64_t flags, object_scanner *scanner)
{
    if (block->is_large) {
        if ((gc_header(gc_large_object(block)) & flags) == flags)
            scanner(s, gc_large_object(block));
        return;
    }
    for (size_t word = 0; (word = gc_bitmap_next(block->starts, word)) < GC_BLOCK_WORDS; word++)
        if ((gc_header(gc_block_object(block, word)) & (flags | GC_FORWARDED)) == flags)
            scanner(s, gc_block_object(block, word));
}

static void forget_wholly(scavenger *s, gc_object *object)
{
    (void)s;
    gc_forget(object);
    if (gc_header(object) & GC_LARGE) {
        gc_cards table = gc_cards_of(object);
        memset(table.cards, 0, table.deck_count * (GC_DECK_CARDS + 1));
    }
}

/* Stands in for remembered sets that have overflowed. Scanning an object twice does no harm. */
static void scan_all_old(scavenger *s)
{
    tn_gc *gc = s->gc;
    tn_list *lists[] = {&gc->old.swept, &gc->young.blocks, &gc->large.old};
    gc_old_finish_sweep(gc);
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            scan_flagged(s, block, GC_OLD | GC_REMEMBERED, forget_wholly);
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            scan_flagged(s, block, GC_OLD | GC_TRACED, scan);
}

static void scan_old_roots(scavenger *s)
{
    tn_gc *gc = s->gc;
    bool is_incomplete = gc_remembered_is_incomplete(gc);
    gc_remembered carried = gc->remembered;
    gc->remembered = (gc_remembered){0};
    if (is_incomplete)
        scan_all_old(s);
    else
        scan_remembered(s, &carried);
    gc_remembered_destroy(gc, &carried);
    TN_LIST_EACH (link, &gc->mutators) {
        gc_remembered *set = &gc_mutator_of_link(link)->remembered;
        if (!is_incomplete)
            scan_remembered(s, set);
        gc_remembered_reset(gc, set);
    }
}

static void drain_worklist(scavenger *s)
{
    gc_worklist *work = &s->gc->worklist;
    while (work->count)
        scan(s, (gc_object *)work->entries[--work->count]);
}

static void scan_and_drain(scavenger *s, gc_object *object)
{
    scan(s, object);
    drain_worklist(s);
}

static void scan_kept(scavenger *s)
{
    tn_list *lists[] = {&s->gc->young.blocks, &s->gc->large.young};
    drain_worklist(s);
    while (s->has_grey) {
        s->has_grey = false;
        for (size_t i = 0; i < TN_COUNT_OF(lists); i++) {
            GC_EACH_BLOCK (block, lists[i]) {
                if (block->has_grey) {
                    block->has_grey = false;
                    scan_flagged(s, block, GC_KEPT | GC_TRACED, scan_and_drain);
                }
            }
        }
    }
}

void gc_scavenge(tn_gc *gc, gc_young_report *report, bool empty_young)
{
    scavenger s = {.promote_mask = report->mode == GC_YOUNG_AGE ? GC_AGED : UINT64_MAX,
                   .tags = gc->tags,
                   .types = gc->types.by_id,
                   .gc = gc,
                   .no_room_bytes = SIZE_MAX};
    gc_stacks_visit(gc, true, pin, &s);
    scan_old_roots(&s);
    s.holder = NULL;
    gc_roots_visit(&gc->roots, visit_deeply, &s);
    scan_kept(&s);

    gc_old_close(gc, &s.old);
    gc_young_close(&s.survivors, &s.young);
    gc_worklist_reset(&gc->worklist, &gc->account);
    gc->aged_bytes = s.survivors.taken_bytes + s.aged_bytes;
    gc_young_sweep(gc, &s.survivors, empty_young);
    gc_large_sweep_young(gc);
    report->survived_bytes = s.survived_bytes[0];
    report->aged_survived_bytes = s.survived_bytes[1];
}

static void forget_all(tn_gc *gc, gc_remembered *set)
{
    for (size_t i = 0; i < set->objects.count; i++)
        forget_wholly(NULL, (gc_object *)set->objects.entries[i]);
    gc_remembered_reset(gc, set);
}

/* Dead objects are promoted too. That is safe: none of their fields dangles, since nothing that
 * they could refer to has been freed or moved since they were last alive. */
void gc_promote_blindly(tn_gc *gc, gc_young_report *report)
{
    forget_all(gc, &gc->remembered);
    TN_LIST_EACH (link, &gc->mutators)
        forget_all(gc, &gc_mutator_of_link(link)->remembered);
    report->survived_bytes = gc_young_relabel(gc);
    gc->aged_bytes = 0;
}
