/* Sliding compaction, which needs no free memory.
 *
 * The objects whose headers fall in one word of a block's bitmaps are a group, and move together.
 * While it runs, `starts` is a table with an entry for each group: an object's new address is the
 * entry plus the marked words before it in that bitmap word. A group with a pinned object stays,
 * and its entry gives instead the words that it spans, for later groups to step over. In
 * an uneven group some object grows or needs aligning (move.h), so addresses are found by walking
 * it.
 *
 * It plans, then updates every reference, then moves. Nothing moves toward the end of the list of
 * blocks, so nothing is overwritten before it has moved. It takes those steps once for each round
 * (regions.h), and can stop between rounds. The blocks of earlier rounds are settled: their bitmaps
 * are true again, and their objects stay.
 */
#include "gc/collect.h"
#include "gc/regions.h"

#include <string.h>

typedef struct group {
    size_t first, end;  /* the words that it spans */
    size_t word_count;  /* those that are live */
    size_t slack_count; /* the most words that it can grow by */
    bool is_pinned;
} group;

typedef struct place {
    gc_block *block;
    size_t word;
} place;

typedef struct compactor {
    tn_gc *gc;
    place at;       /* where the next group may go */
    bool has_moves; /* in this round */
} compactor;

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

static uint64_t uneven_entry(const group *uneven, const char *to)
{
    return uneven->first % 64 << 56 | (uintptr_t)to | 2;
}

static bool is_uneven(uint64_t entry)
{
    return entry & 2;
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
        uint64_t header = gc_header(gc_block_object(block, word));
        found.is_pinned |= (header & GC_KEPT) != 0;
        found.slack_count += gc_move_slack(header) / GC_WORD;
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

/* The same in a settled block, where whatever lies ahead has stayed. */
static size_t settled_obstacle_end(place at, size_t count)
{
    size_t end = at.word + count;
    size_t first = tn_bitmap_find(at.block->marks, (end + 63) / 64 * 64, at.word, true);
    return first < end ? tn_bitmap_find(at.block->marks, GC_BLOCK_WORDS, first, false) : 0;
}

/* Moves `at` to where the group can go. Returns false if it could then overwrite itself. */
static bool find_place(place *at, const gc_block *home, const group *moving)
{
    size_t count = moving->word_count + moving->slack_count;
    for (;;) {
        if (at->block == home && at->word + moving->slack_count > moving->first)
            return false;
        if (at->word + count > GC_BLOCK_WORDS) {
            *at = (place){(gc_block *)at->block->link.next, GC_BLOCK_FIRST_WORD};
            continue;
        }
        size_t end =
            at->block->is_sliding ? obstacle_end(*at, count) : settled_obstacle_end(*at, count);
        if (!end)
            return true;
        at->word = end;
    }
}

/* Returns where the next object of an uneven group goes, and moves `next` past it. */
static char *step(char **next, uint64_t header)
{
    char *base = gc_aligned_base(*next, header);
    *next = base + gc_footprint(gc_moved_header(header));
    return base;
}

/* Returns where an uneven group has got to when it reaches the object at `end`. */
static char *walk_uneven(const gc_block *block, size_t word, char *next, size_t end)
{
    for (; word < end; word = gc_bitmap_next(block->marks, word + word_count_at(block, word)))
        step(&next, gc_header(gc_block_object(block, word)));
    return next;
}

/* `at` never goes back, so each obstacle is stepped over once. */
static uint64_t plan_group(compactor *c, const gc_block *block, const group *next)
{
    place *at = &c->at;
    if (next->is_pinned || !find_place(at, block, next))
        return pinned_entry(next);
    char *to = gc_block_address(at->block, at->word);
    size_t count = next->slack_count
                       ? (size_t)(walk_uneven(block, next->first, to, next->end) - to) / GC_WORD
                       : next->word_count;
    at->word += count;
    c->has_moves |= at->block != block || at->word != next->end || next->slack_count;
    return next->slack_count
               ? uneven_entry(next, to)
               : (uintptr_t)to - marked_words_before(block->marks, next->first) * GC_WORD;
}

static void plan(compactor *c, gc_block *block)
{
    memset(block->starts, 0, sizeof block->starts);
    for (size_t word = 0; (word = gc_bitmap_next(block->marks, word)) < GC_BLOCK_WORDS;) {
        group next = read_group(block, word);
        block->starts[word / 64] = plan_group(c, block, &next);
        word = next.end;
    }
}

static char *even_base(uint64_t entry, const uint64_t *marks, size_t word)
{
    return (char *)entry + marked_words_before(marks, word) * GC_WORD;
}

/* Before anything has moved. */
static char *new_base(const gc_block *block, const gc_object *object)
{
    size_t word = gc_word_in_block(gc_base_of(object));
    uint64_t entry = block->starts[word / 64];
    if (is_pinned(entry))
        return gc_base_of(object);
    if (!is_uneven(entry))
        return even_base(entry, block->marks, word);
    char *next =
        walk_uneven(block, word / 64 * 64 + (entry >> 56), (char *)(entry & GC_ADDRESS_MASK), word);
    return gc_aligned_base(next, gc_header(object));
}

static void redirect(void *context, gc_slot slot)
{
    const compactor *c = context;
    gc_object *object = gc_slot_target(c->gc->tags, slot);
    const gc_block *block = gc_movable_block_of(object);
    if (block && block->is_sliding)
        gc_slot_redirect(slot, gc_object_at(new_base(block, object)));
}

/* The block may be its own objects' destination, so it works from a copy of the bitmaps. */
static void move(tn_gc *gc, gc_block *block)
{
    uint64_t table[GC_BITMAP_LENGTH], marks[GC_BITMAP_LENGTH];
    memcpy(table, block->starts, sizeof table);
    memcpy(marks, block->marks, sizeof marks);
    memset(block->starts, 0, sizeof table);
    memset(block->marks, 0, sizeof marks);
    block->has_pinned = block->is_sliding = false;
    char *next = NULL;
    bool needs_salt = false;
    for (size_t word = 0; (word = gc_bitmap_next(marks, word)) < GC_BLOCK_WORDS;) {
        gc_object *object = gc_block_object(block, word);
        uint64_t header = gc_header(object), entry = table[word / 64];
        char *to = gc_base_of(object);
        size_t next_word = word + gc_word_count(header);
        if (!is_pinned(entry)) {
            if (is_uneven(entry) && word % 64 == entry >> 56)
                next = (char *)(entry & GC_ADDRESS_MASK);
            to = is_uneven(entry) ? step(&next, header) : even_base(entry, marks, word);
            if (to != gc_base_of(object) || is_uneven(entry))
                header = gc_move(to, object, header);
        }
        gc_set_header(gc_object_at(to), header & ~(uint64_t)GC_KEPT);
        gc_block_of(to)->referred |= block->referred;
        gc_note_start(to);
        gc_mark_words(to, gc_word_count(header));
        needs_salt |= gc_is_hashed_by_address(header);
        word = next_word;
    }
    /* Or an object would get the hash of the one whose place it has taken. */
    if (!needs_salt)
        gc_block_renew_salt(gc, block);
}

/* A blocked thread's frames may have changed since the marking, so a word may lead to the dead. */
static void pin(void *unused, gc_object *object)
{
    (void)unused;
    gc_block *block = gc_movable_block_of(object);
    if (!block || !gc_is_marked(object))
        return;
    gc_set_header(object, gc_header(object) | GC_KEPT);
    block->has_pinned = true;
}

static void pin_all(tn_gc *gc)
{
    gc_threads_visit(gc, false, pin, NULL);
    GC_EACH_FIBER (fiber, &gc->fibers.dirty)
        gc_fiber_visit(fiber, false, pin, NULL);
    GC_EACH_FIBER (fiber, &gc->fibers.clean)
        gc_fiber_visit(fiber, false, pin, NULL);
    GC_EACH_ANCHOR (anchor, &gc->anchors.lists[GC_ANCHOR_PIN][GC_ANCHOR_OLD])
        pin(NULL, gc_anchor_object(anchor));
}

/* With empty blocks at the front of the list, every object that is not pinned moves. */
static void prepend_empty_blocks(tn_gc *gc, size_t live_bytes)
{
    gc_block *block;
    for (size_t count = live_bytes / (GC_BLOCK_BYTES / 2) + 1;
         count && (block = gc_block_take(gc, GC_LABEL_OLD)); count--) {
        gc_old_add_block(gc, &gc->old, block);
        tn_list_remove(&gc->old.swept, &block->link);
        tn_list_push(&gc->old.swept, &block->link);
    }
}

/* For a block that no round reached. */
static void unpin(gc_block *block)
{
    block->has_pinned = false;
    for (size_t word = 0; (word = gc_bitmap_next(block->marks, word)) < GC_BLOCK_WORDS;
         word += word_count_at(block, word)) {
        gc_object *object = gc_block_object(block, word);
        gc_set_header(object, gc_header(object) & ~(uint64_t)GC_KEPT);
    }
}

static void run_round(compactor *c, gc_regions *regions, gc_block *first)
{
    c->has_moves = false;
    for (gc_block *block = first; block && block->is_sliding; block = (gc_block *)block->link.next)
        plan(c, block);
    if (c->has_moves)
        gc_regions_visit_slots(regions, redirect, c);
    for (gc_block *block = first; block && block->is_sliding; block = (gc_block *)block->link.next)
        move(c->gc, block);
}

bool gc_compact(tn_gc *gc, size_t live_bytes, const volatile uint32_t *hurry)
{
    if (gc->stress)
        prepend_empty_blocks(gc, live_bytes);
    gc_regions regions = {.gc = gc, .hurry = hurry};
    gc_regions_open(&regions);
    pin_all(gc);
    compactor c = {.gc = gc, .at = {regions.next, GC_BLOCK_FIRST_WORD}};
    for (gc_block *first; (first = gc_regions_take(&regions));)
        run_round(&c, &regions, first);
    GC_EACH_BLOCK (block, &gc->old.swept) {
        block->is_sliding = false;
        if (block->has_pinned)
            unpin(block);
    }
    gc_regions_close(&regions);
    return !regions.has_given_way;
}
