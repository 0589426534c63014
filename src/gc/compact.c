/* Sliding compaction, which needs no free memory.
 *
 * The objects whose headers fall in one word of a block's bitmaps are a group, and move together.
 * While it runs, `starts` is a table with an entry for each group: an object's new address is the
 * entry plus the marked words before it in that bitmap word. A group with a pinned object stays,
 * and its entry gives instead the words that it spans, for later groups to step over.
 *
 * It plans, then updates every reference, then moves. Nothing moves toward the end of the list of
 * blocks, so nothing is overwritten before it has moved.
 */
#include "gc/collect.h"

#include <string.h>

typedef struct group {
    size_t first, end; /* the words that it spans */
    size_t word_count; /* those that are live */
    bool is_pinned;
} group;

typedef struct place {
    gc_block *block;
    size_t word;
} place;

static uint64_t pinned_entry(const group *pinned)
{
    return pinned->end << 32 | pinned->first << 16 | 1;
}

static bool is_pinned(uint64_t entry)
{
    return entry & 1;
}

static size_t pinned_first(uint64_t entry)
{
    return (uint16_t)(entry >> 16);
}

static size_t pinned_end(uint64_t entry)
{
    return entry >> 32;
}

static size_t marked_words_before(const uint64_t *marks, size_t word)
{
    return (size_t)__builtin_popcountll(marks[word / 64] & tn_low_bits(word % 64));
}

static size_t word_count_at(const gc_block *block, size_t word)
{
    return gc_word_count(gc_header(gc_block_object(block, word)));
}

static group read_group(const gc_block *block, size_t first)
{
    group found = {.first = first};
    for (size_t word = first; word / 64 == first / 64;
         word = gc_bitmap_next(block->marks, found.end)) {
        found.is_pinned |= (gc_header(gc_block_object(block, word)) & GC_KEPT) != 0;
        found.word_count += word_count_at(block, word);
        found.end = word + word_count_at(block, word);
    }
    return found;
}

/* Returns the end of the first pinned group in the way of `count` words at `at`, or 0. */
static size_t obstacle_end(place at, size_t count)
{
    for (size_t index = at.word / 64; index <= (at.word + count - 1) / 64; index++) {
        uint64_t entry = at.block->starts[index];
        if (is_pinned(entry) && pinned_first(entry) < at.word + count &&
            pinned_end(entry) > at.word)
            return pinned_end(entry);
    }
    return 0;
}

/* Never passes the group being placed, which always fits where it is. */
static char *reserve(place *at, size_t count)
{
    for (;;) {
        if (at->word + count > GC_BLOCK_WORDS)
            *at = (place){(gc_block *)at->block->link.next, GC_BLOCK_FIRST_WORD};
        size_t end = obstacle_end(*at, count);
        if (!end)
            break;
        at->word = end;
    }
    at->word += count;
    return gc_block_address(at->block, at->word - count);
}

static void plan(gc_block *block, place *at)
{
    memset(block->starts, 0, sizeof block->starts);
    for (size_t word = 0; (word = gc_bitmap_next(block->marks, word)) < GC_BLOCK_WORDS;) {
        group next = read_group(block, word);
        block->starts[word / 64] = next.is_pinned
                                       ? pinned_entry(&next)
                                       : (uintptr_t)reserve(at, next.word_count) -
                                             marked_words_before(block->marks, word) * GC_WORD;
        word = next.end;
    }
}

static char *new_base(const uint64_t *table, const uint64_t *marks, char *base)
{
    size_t word = gc_word_in_block(base);
    uint64_t entry = table[word / 64];
    return is_pinned(entry) ? base : (char *)entry + marked_words_before(marks, word) * GC_WORD;
}

static void redirect(void *context, gc_slot slot)
{
    const tn_gc *gc = context;
    gc_object *object = gc_slot_target(gc->tags, slot);
    const gc_block *block = gc_block_of(object);
    if (object && !block->is_large)
        gc_slot_redirect(slot,
                         gc_object_at(new_base(block->starts, block->marks, gc_base_of(object))));
}

static void redirect_slots(tn_gc *gc, gc_object *object)
{
    if (gc_header(object) & GC_TRACED)
        gc_visit_slots(gc->types.by_id, object, gc_header(object), redirect, gc);
}

static void redirect_block(tn_gc *gc, gc_block *block)
{
    for (size_t word = 0; (word = gc_bitmap_next(block->marks, word)) < GC_BLOCK_WORDS;
         word += word_count_at(block, word))
        redirect_slots(gc, gc_block_object(block, word));
}

/* The block may be its own objects' destination, so it works from a copy of the bitmaps. */
static void move(gc_block *block)
{
    uint64_t table[GC_BITMAP_LENGTH], marks[GC_BITMAP_LENGTH];
    memcpy(table, block->starts, sizeof table);
    memcpy(marks, block->marks, sizeof marks);
    memset(block->starts, 0, sizeof table);
    memset(block->marks, 0, sizeof marks);
    for (size_t word = 0; (word = gc_bitmap_next(marks, word)) < GC_BLOCK_WORDS;) {
        char *base = gc_block_address(block, word), *to = new_base(table, marks, base);
        uint64_t header = gc_header(gc_object_at(base));
        if (to != base)
            memmove(to, base, gc_footprint(header));
        else if (header & GC_KEPT)
            gc_set_header(gc_object_at(base), header & ~(uint64_t)GC_KEPT);
        gc_note_start(to);
        gc_mark_words(to, gc_word_count(header));
        word += gc_word_count(header);
    }
}

/* With empty blocks at the front of the list, every object that is not pinned moves. */
static void prepend_empty_blocks(tn_gc *gc)
{
    gc_block *block;
    for (size_t count = gc->stats.live_bytes / (GC_BLOCK_BYTES / 2) + 1;
         count && (block = gc_block_take(gc, GC_LABEL_OLD)); count--)
        tn_list_push(&gc->old.swept, &block->link);
}

void gc_compact(tn_gc *gc)
{
    if (gc->stress)
        prepend_empty_blocks(gc);
    place at = {(gc_block *)gc->old.swept.first, GC_BLOCK_FIRST_WORD};
    GC_EACH_BLOCK (block, &gc->old.swept)
        plan(block, &at);

    gc_roots_visit(&gc->roots, redirect, gc);
    GC_EACH_BLOCK (block, &gc->large.old)
        redirect_slots(gc, gc_large_object(block));
    GC_EACH_BLOCK (block, &gc->old.swept)
        redirect_block(gc, block);

    GC_EACH_BLOCK (block, &gc->old.swept)
        move(block);
}
