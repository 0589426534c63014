/* The verifier. It checks the blocks and their tables first, so that it can then trust lookups to
 * check the slots. It reports the first fault and moves nothing. */
#include "base/text.h"
#include "gc/collect.h"
#include "gc/layout.h"

#include <stdlib.h>

typedef struct verifier {
    tn_gc *gc;
    gc_object *holder; /* of the slots being checked; NULL for roots */
    size_t remembered_count;
    bool is_incomplete; /* a remembered set has overflowed, so nothing need be in one */
    bool has_failed;
} verifier;

static TN_PRINTF(2) void fail(verifier *v, const char *format, ...)
{
    if (v->has_failed)
        return;
    v->has_failed = true;
    va_list arguments;
    va_start(arguments, format);
    tn_vmessage(format, arguments);
    va_end(arguments);
}

static const char *type_name(const verifier *v, const gc_object *object)
{
    return gc_types_find(&v->gc->types, gc_header(object))->name;
}

static bool has_sound_flags(const tn_gc *gc, uint64_t header, const gc_block *block)
{
    bool is_watched = header & GC_WATCHED, is_remembered = header & GC_REMEMBERED;
    if (gc_is_unwatched(header))
        header &= ~(uint64_t)GC_IN_VIEW;
    if (header & (GC_FORWARDED | GC_KEPT) || ((header & GC_LARGE) != 0) != block->is_large)
        return false;
    if (!(header & GC_OLD))
        return (gc_label_of(block) == GC_LABEL_YOUNG || gc->never_moves) && !is_watched &&
               !is_remembered;
    return block->is_large ? is_watched || is_remembered : is_watched != is_remembered;
}

/* `room` is how far the object may reach. */
static void check_header(verifier *v, const gc_block *block, const gc_object *object, size_t room)
{
    uint64_t header = gc_header(object);
    const gc_type *type = gc_types_find(&v->gc->types, header);
    if (!type || gc_word_count(header) < 2 || gc_footprint(header) > room ||
        gc_tail(header) != gc_tail(type->header) || (header ^ type->header) & GC_TRACED ||
        tn_impl_size(header) < tn_impl_size(type->header) ||
        (gc_tail(header) == TN_TAIL_NONE && tn_impl_size(header) != tn_impl_size(type->header)) ||
        (header ^ type->header) & GC_ALIGNED ||
        gc_aligned_base(gc_base_of(object), header) != gc_base_of(object) ||
        !has_sound_flags(v->gc, header, block))
        fail(v, "damaged object header at %p (%#zx): the object before it may have overflowed",
             (const void *)object, (size_t)header);
    v->remembered_count += (header & GC_REMEMBERED) != 0;
}

static void check_young_block(verifier *v, gc_block *block)
{
    uint64_t headers[GC_BITMAP_LENGTH] = {0};
    for (size_t word = GC_BLOCK_FIRST_WORD; word < GC_BLOCK_WORDS && !v->has_failed;) {
        gc_object *object = gc_block_object(block, word);
        uint64_t header = gc_header(object);
        size_t room = (GC_BLOCK_WORDS - word) * GC_WORD;
        bool is_sound_filler = !(uint32_t)header && header && gc_footprint(header) <= room;
        if (!is_sound_filler)
            check_header(v, block, object, room);
        if (header & GC_OLD && !(tn_bitmap_test(block->starts, word) && block->has_kept))
            fail(v, "the old object at %p is missing from its block's starts", (void *)object);
        tn_bitmap_set(headers, word);
        word += gc_word_count(header);
    }
    for (size_t i = 0; i < GC_BITMAP_LENGTH; i++)
        if (block->starts[i] & ~headers[i] || (block->marks[i] && !gc_allocates_marked(v->gc)))
            fail(v, "stray bits in the bitmaps of young block %p", (void *)block);
    for (size_t brick = 0; brick < GC_BRICK_COUNT; brick++) {
        size_t word = block->bricks[brick];
        if (word > tn_max(brick * GC_BRICK_BYTES / GC_WORD, GC_BLOCK_FIRST_WORD) ||
            !tn_bitmap_test(headers, word))
            fail(v, "brick %zu of block %p does not lead to a header", brick, (void *)block);
    }
}

/* The next object in an old block that the last marking did not find dead. */
static size_t next_old(const verifier *v, const gc_block *block, size_t word)
{
    while ((word = gc_bitmap_next(block->starts, word)) < GC_BLOCK_WORDS &&
           gc_is_unswept(v->gc, block) && !tn_bitmap_test(block->marks, word))
        word++;
    return word;
}

static void check_old_block(verifier *v, gc_block *block)
{
    if (next_old(v, block, 0) < GC_BLOCK_FIRST_WORD ||
        (!gc_is_unswept(v->gc, block) && !gc_allocates_marked(v->gc) &&
         gc_bitmap_next(block->marks, 0) < GC_BLOCK_WORDS))
        fail(v, "stray bits in the bitmaps of old block %p", (void *)block);
    for (size_t word = next_old(v, block, 0), next; word < GC_BLOCK_WORDS && !v->has_failed;
         word = next) {
        next = next_old(v, block, word + 1);
        check_header(v, block, gc_block_object(block, word), (next - word) * GC_WORD);
    }
}

static void check_large(verifier *v, gc_block *block)
{
    gc_object *object = gc_large_object(block);
    check_header(v, block, object, tn_span_size(tn_entry_at(block)));
    if (v->has_failed)
        return;
    gc_cards table = gc_cards_of(object);
    for (size_t card = 0; card < table.deck_count * GC_DECK_CARDS; card++)
        if (table.cards[card] &&
            !(table.cards[card] == 1 && table.decks[card / GC_DECK_CARDS] == 1 &&
              gc_header(object) & GC_REMEMBERED))
            fail(v, "card %zu of the %s at %p is dirty, and no collection would find it", card,
                 type_name(v, object), (void *)object);
}

static void check_block(verifier *v, gc_block *block)
{
    if (block->is_large)
        check_large(v, block);
    else if (gc_label_of(block) == GC_LABEL_YOUNG)
        check_young_block(v, block);
    else
        check_old_block(v, block);
}

static int compare_entries(const void *a, const void *b)
{
    uintptr_t left = *(const uintptr_t *)a, right = *(const uintptr_t *)b;
    return (left > right) - (left < right);
}

/* Sorts the slots, for has_slot. Returns how many objects the set lists. */
static size_t check_remembered(verifier *v, gc_remembered *set)
{
    if (set->slots.count)
        qsort(set->slots.entries, set->slots.count, sizeof(uintptr_t), compare_entries);
    for (size_t i = 0; i < set->objects.count && !v->has_failed; i++) {
        gc_object *object = (gc_object *)set->objects.entries[i];
        if (gc_find_object(v->gc, (uintptr_t)object) != object ||
            !(gc_header(object) & GC_REMEMBERED))
            fail(v, "%p is remembered, and is not an old object's start", (void *)object);
    }
    return set->objects.count;
}

static bool has_slot(const gc_remembered *set, gc_slot slot)
{
    uintptr_t entry = gc_slot_entry(slot);
    return set->slots.count &&
           bsearch(&entry, set->slots.entries, set->slots.count, sizeof entry, compare_entries);
}

static bool is_remembered(const verifier *v, gc_slot slot)
{
    uint64_t header = gc_header(v->holder);
    if (v->is_incomplete ||
        (header & GC_REMEMBERED &&
         (!(header & GC_WATCHED) || gc_cards_of(v->holder).cards[gc_card_of(v->holder, slot.at)])))
        return true;
    GC_EACH_MUTATOR (mutator, v->gc)
        if (has_slot(&mutator->remembered, slot))
            return true;
    return has_slot(&v->gc->remembered, slot);
}

/* A reference may be remembered as a value that reads the same. A value remembered as a reference
 * is a fault, since a number may take its place before the next collection. */
static bool is_covered(const verifier *v, gc_slot slot, const gc_object *target)
{
    gc_slot as_value = {slot.at, true};
    return is_remembered(v, slot) ||
           (gc_slot_target(v->gc->tags, as_value) == target && is_remembered(v, as_value));
}

static const char *describe_slot(const verifier *v, gc_slot slot, char *buffer, size_t size)
{
    tn_text text = {buffer, size};
    size_t offset = (uintptr_t)slot.at - (uintptr_t)v->holder;
    if (!v->holder)
        tn_text_add(&text, "the root at %p", (void *)slot.at);
    else if (offset < tn_size_of(v->holder))
        tn_text_add(&text, "offset %zu of the %.100s at %p", offset, type_name(v, v->holder),
                    (void *)v->holder);
    else
        tn_text_add(&text, "the traced slot at %p of the %.100s at %p", (void *)slot.at,
                    type_name(v, v->holder), (void *)v->holder);
    return buffer;
}

static void reject_target(verifier *v, const char *place, const gc_object *target)
{
    const tn_gc *home = gc_heap_at(target);
    const tn_span *span = home ? NULL : tn_pagemap_find(target);
    bool is_free = span && tn_tag_kind(tn_span_tag(span)) >= TN_SPAN_DIRTY;
    if (home && home != v->gc)
        fail(v, "reference to another heap: %s holds %p, which is in heap \"%s\" and not in \"%s\"",
             place, (const void *)target, home->budget.name.text, v->gc->budget.name.text);
    else if (is_free || (home && !gc_find_object(v->gc, (uintptr_t)target)))
        fail(v,
             "stale pointer: %s holds %p, whose object has moved or died; it was kept where the "
             "collector could not see it",
             place, (const void *)target);
    else
        fail(v, "bad reference: %s holds %p, where no object of this heap starts", place,
             (const void *)target);
}

static void check_slot(void *context, gc_slot slot)
{
    verifier *v = context;
    gc_object *target = gc_slot_target(v->gc->tags, slot);
    if (!target || v->has_failed)
        return;
    char place[200];
    if (gc_find_object(v->gc, (uintptr_t)target) != target)
        reject_target(v, describe_slot(v, slot, place, sizeof place), target);
    else if (v->holder && gc_header(v->holder) & GC_OLD && gc_is_young(target) &&
             !is_covered(v, slot, target))
        fail(v, "missed barrier: %s was given a young %.100s without %s",
             describe_slot(v, slot, place, sizeof place), type_name(v, target),
             slot.is_value ? "tn_store_value" : "tn_store");
}

/* Its release hook may have freed what its trace callback would read. */
static bool may_be_released(const tn_gc *gc, const gc_object *object)
{
    return gc->phase >= GC_RELEASING && gc_allocates_marked(gc) && gc_is_unmarked(object);
}

static void check_slots(verifier *v, gc_object *object)
{
    v->holder = object;
    if (!gc_is_filler(gc_header(object)) && !may_be_released(v->gc, object))
        gc_visit_slots(gc_types_by_id(&v->gc->types), object, check_slot, v);
}

static void check_slots_in(verifier *v, gc_block *block)
{
    if (block->is_large)
        check_slots(v, gc_large_object(block));
    else if (gc_label_of(block) == GC_LABEL_YOUNG)
        for (size_t word = GC_BLOCK_FIRST_WORD; word < GC_BLOCK_WORDS;
             word += gc_word_count(gc_header(gc_block_object(block, word))))
            check_slots(v, gc_block_object(block, word));
    else
        for (size_t word = 0; (word = next_old(v, block, word)) < GC_BLOCK_WORDS; word++)
            check_slots(v, gc_block_object(block, word));
}

static bool is_dead_large(const verifier *v, const gc_block *block)
{
    return block->is_large && gc_is_unswept(v->gc, block) && !gc_is_marked(gc_large_object(block));
}

static void check_tables(void *context, gc_block *block)
{
    verifier *v = context;
    if (gc_label_of(block) < GC_LABEL_YOUNG || (block->has_grey && !gc_allocates_marked(v->gc)) ||
        (gc_label_of(block) == GC_LABEL_SPARSE) != (block->batch != NULL))
        fail(v, "block %p is on the wrong list", (void *)block);
    if (!v->has_failed && !is_dead_large(v, block))
        check_block(v, block);
}

static void check_contents(void *context, gc_block *block)
{
    verifier *v = context;
    if (!v->has_failed && !is_dead_large(v, block))
        check_slots_in(v, block);
}

bool gc_verify(tn_gc *gc)
{
    verifier v = {.gc = gc, .is_incomplete = gc_remembered_is_incomplete(gc)};
    gc_visit_blocks(gc, check_tables, &v);

    size_t listed_count = check_remembered(&v, &gc->remembered);
    GC_EACH_MUTATOR (mutator, gc)
        listed_count += check_remembered(&v, &mutator->remembered);
    if (listed_count != v.remembered_count && !v.is_incomplete)
        fail(&v, "%zu objects are flagged as remembered, and %zu are listed", v.remembered_count,
             listed_count);

    gc_visit_outside_slots(gc, check_slot, &v);
    gc_visit_blocks(gc, check_contents, &v);
    return !v.has_failed;
}

/* ---- Marking again ----
 *
 * A second marking would reach an object that the first did not exactly if a root, or a strong slot
 * of a marked object, leads to one. So this one needs no bitmap of its own. */

static void check_marked_slot(void *context, gc_slot slot)
{
    verifier *v = context;
    gc_object *target = gc_slot_target(v->gc->tags, slot);
    char place[200];
    if (gc_is_unmarked(target))
        fail(v,
             "missed by marking: the %.100s at %p, which %s holds; it was put there without "
             "tn_store, or read from a weak slot without tn_load_weak",
             type_name(v, target), (void *)target, describe_slot(v, slot, place, sizeof place));
}

static void check_marked_ephemeron(void *context, const gc_record *record, tn_impl_word *words)
{
    if (!gc_is_unmarked(gc_slot_target(((verifier *)context)->gc->tags, gc_key_of(record, words))))
        gc_record_visit(record, words, GC_DEPENDENT, check_marked_slot, context);
}

static void check_marked_object(void *context, gc_object *object)
{
    verifier *v = context;
    const gc_layout *layout = gc_layout_of(v->gc, object);
    v->holder = object;
    if (!gc_is_marked(object))
        return;
    if (!layout) {
        gc_visit_slots(gc_types_by_id(&v->gc->types), object, check_marked_slot, v);
        return;
    }
    gc_layout_visit(layout, gc_whole(object), GC_STRONG, check_marked_slot, v);
    gc_layout_visit_ephemerons(layout, gc_whole(object), check_marked_ephemeron, v);
}

/* An object that never moves may have been born, unmarked, under a stray word of a stack that had
 * been scanned already. */
static void check_marked_on_stack(void *context, gc_object *object)
{
    if (gc_is_unmarked(object) && !gc_block_of(object)->is_fixed)
        fail(context,
             "missed by marking: the %.100s at %p, which a fiber's stack holds; it was put there "
             "while the fiber was suspended",
             type_name(context, object), (void *)object);
}

/* The threads' stacks have just been read, and a blocked one's may change at any time. */
bool gc_verify_marks(tn_gc *gc)
{
    verifier v = {.gc = gc};
    gc_roots_visit(&gc->roots, check_marked_slot, &v);
    const gc_anchor_kind kinds[] = {GC_ANCHOR_STRONG, GC_ANCHOR_PIN, GC_ANCHOR_QUEUED};
    for (size_t i = 0; i < TN_COUNT_OF(kinds); i++)
        gc_anchors_visit(gc, kinds[i], GC_ANCHOR_OLD, check_marked_slot, &v);
    GC_EACH_FIBER (fiber, &gc->fibers.clean)
        if (!gc_is_unmarked(fiber->owner))
            gc_fiber_visit(fiber, false, check_marked_on_stack, &v);
    gc_visit_old_objects(gc, check_marked_object, &v);
    return !v.has_failed;
}
