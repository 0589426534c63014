#include "gc/young.h"

#include "gc/heap.h"

#include <string.h>

/* A block with more old residents than this is too broken up to allocate from quickly. */
#define RESIDENTS_MAX 64

typedef struct gc_young_hole {
    tn_impl_word filler;
    struct gc_young_hole *next;
} gc_young_hole;

/* Points the bricks that start within a run at its first word. */
static void lay_bricks(char *base, size_t size)
{
    gc_block *block = gc_block_of(base);
    size_t offset = (size_t)(base - (char *)block);
    for (size_t brick = (offset + GC_BRICK_BYTES - 1) / GC_BRICK_BYTES;
         brick * GC_BRICK_BYTES < offset + size; brick++)
        block->bricks[brick] = (uint16_t)(offset / GC_WORD);
}

/* Makes the bricks that lead to a header which is about to go lead to an earlier one. They are the
 * first after it, if there are any. */
static void lead_bricks_back(const char *gone, const char *earlier)
{
    gc_block *block = gc_block_of(gone);
    size_t word = gc_word_in_block(gone);
    for (size_t brick = (word * GC_WORD + GC_BRICK_BYTES - 1) / GC_BRICK_BYTES;
         brick < GC_BRICK_COUNT && block->bricks[brick] == word; brick++)
        block->bricks[brick] = (uint16_t)gc_word_in_block(earlier);
}

/* Makes a run, which may be empty, a filler; and offers it for allocation if it can be listed. */
static void add_hole(gc_young_space *space, char *base, size_t size)
{
    if (size)
        gc_write_filler(base, size);
    if (size >= sizeof(gc_young_hole)) {
        gc_young_hole *hole = (gc_young_hole *)(void *)base;
        hole->next = space->holes;
        space->holes = hole;
    }
}

static size_t pop_hole(gc_young_space *space)
{
    gc_young_hole *hole = space->holes;
    space->holes = hole->next;
    return gc_footprint(hole->filler);
}

static void add_block(gc_young_space *space, gc_block *block)
{
    tn_list_push(&space->blocks, &block->link);
    for (size_t brick = 0; brick < GC_BRICK_COUNT; brick++)
        block->bricks[brick] = GC_BLOCK_FIRST_WORD;
}

bool gc_young_open(tn_gc *gc, gc_young_space *space, gc_label label, gc_context *context,
                   size_t size, size_t ample_size)
{
    while (space->holes && gc_footprint(space->holes->filler) < size)
        space->skipped_bytes += pop_hole(space);
    if (!space->holes) {
        gc_block *block = gc_block_take(gc, label);
        if (!block)
            return false;
        add_block(space, block);
        add_hole(space, (char *)(block + 1), GC_BLOCK_CAPACITY);
    }
    char *base = (char *)space->holes;
    size_t hole_size = pop_hole(space);
    size = tn_clamp(ample_size, size, hole_size);
    add_hole(space, base + size, hole_size - size);
    lay_bricks(base, size);
    space->taken_bytes += size;
    *context = (gc_context){.cursor = base, .limit = base + size};
    return true;
}

void gc_young_close(gc_young_space *space, gc_context *context)
{
    size_t size = (size_t)(context->limit - context->cursor);
    space->taken_bytes -= size;
    if (size && context->limit == (char *)space->holes) {
        size += pop_hole(space);
        lead_bricks_back(context->limit, context->cursor);
    }
    add_hole(space, context->cursor, size);
    *context = (gc_context){0};
}

void gc_young_visit_holes(const gc_young_space *space, gc_hole_visitor *visit)
{
    for (const gc_young_hole *hole = space->holes; hole; hole = hole->next)
        visit(hole, gc_footprint(hole->filler));
}

typedef struct kept_census {
    size_t young_count, old_count, old_bytes;
    bool needs_salt; /* one is hashed by its address */
} kept_census;

/* Drops the starts of the objects that died or moved, and counts the rest. */
static kept_census review_kept(gc_block *block)
{
    kept_census census = {0};
    for (size_t word = 0; (word = gc_bitmap_next(block->starts, word)) < GC_BLOCK_WORDS; word++) {
        gc_object *object = gc_block_object(block, word);
        uint64_t header = gc_header(object);
        if (header & GC_FORWARDED || !(header & (GC_KEPT | GC_OLD))) {
            tn_bitmap_clear(block->starts, word);
            continue;
        }
        gc_set_header(object, header & ~(uint64_t)GC_KEPT);
        census.needs_salt |= gc_is_hashed_by_address(header);
        if (header & GC_OLD) {
            census.old_count++;
            census.old_bytes += gc_footprint(header);
        } else {
            census.young_count++;
        }
    }
    return census;
}

typedef void gap_visitor(tn_gc *gc, char *base, size_t size);

/* Visits the runs before, between and after the objects in `starts`, empty ones included. */
static void visit_gaps(tn_gc *gc, gc_block *block, gap_visitor *visit)
{
    for (size_t word = GC_BLOCK_FIRST_WORD;;) {
        size_t next = gc_bitmap_next(block->starts, word);
        visit(gc, gc_block_address(block, word), (next - word) * GC_WORD);
        if (next == GC_BLOCK_WORDS)
            return;
        word = next + gc_word_count(gc_header(gc_block_object(block, next)));
    }
}

static void reuse_gap(tn_gc *gc, char *base, size_t size)
{
    if (size) {
        add_hole(&gc->young, base, size);
        lay_bricks(base, size);
    }
}

/* Reusing what was just vacated would put valid objects under stale pointers. */
static void poison_gap(tn_gc *gc, char *base, size_t size)
{
    (void)gc;
    if (size)
        gc_write_filler(memset(base, GC_POISON, size), size);
}

static void keep_young(tn_gc *gc, gc_block *block, gap_visitor *treat_gap)
{
    block->has_kept = true;
    add_block(&gc->young, block);
    visit_gaps(gc, block, treat_gap);
}

static void retire(tn_gc *gc, gc_block *block)
{
    gc_old_add_block(gc, &gc->old, block);
    visit_gaps(gc, block, gc_old_add_hole);
}

void gc_young_sweep(tn_gc *gc, gc_young_space *survivors, bool retire_all)
{
    tn_list swept = gc->young.blocks;
    gc->young = (gc_young_space){.blocks = survivors->blocks, .holes = survivors->holes};
    GC_EACH_BLOCK (block, &gc->young.blocks)
        gc_block_set_label(block, GC_LABEL_YOUNG);

    /* Oldest first, so that the block last written is the first to be reused. */
    for (gc_block *block; (block = (gc_block *)swept.last);) {
        tn_list_remove(&swept, &block->link);
        kept_census kept = block->has_kept ? review_kept(block) : (kept_census){0};
        /* Under one salt, each round of objects would get the same hashes. At the limit, though,
         * any block is better than none. */
        bool is_crowded = (kept.old_count > RESIDENTS_MAX || kept.old_bytes > GC_BLOCK_BYTES / 2 ||
                           kept.needs_salt) &&
                          gc_blocks_room(gc);
        if (!kept.needs_salt)
            gc_block_renew_salt(gc, block);
        if (!kept.young_count && !kept.old_count) {
            gc_block_give(gc, block);
        } else if (!kept.young_count && (retire_all || is_crowded)) {
            retire(gc, block);
            gc->grown_bytes += GC_BLOCK_CAPACITY - kept.old_bytes;
        } else if (kept.young_count && is_crowded) {
            keep_young(gc, block, poison_gap); /* takes no more, and so can retire next time */
        } else {
            keep_young(gc, block, gc->poisons ? poison_gap : reuse_gap);
        }
    }
}

size_t gc_young_relabel(tn_gc *gc)
{
    size_t promoted_bytes = 0;
    for (gc_block *block; (block = (gc_block *)tn_list_pop(&gc->young.blocks));) {
        gc_old_add_block(gc, &gc->old, block);
        for (char *base = (char *)(block + 1); base < (char *)block + GC_BLOCK_BYTES;) {
            __builtin_prefetch(base + 512, 1);
            uint64_t header = gc_header(gc_object_at(base));
            if (gc_is_filler(header)) {
                gc_old_add_hole(gc, base, gc_footprint(header));
            } else if (!(header & GC_OLD)) {
                gc_set_header(gc_object_at(base), header | GC_OLD | GC_WATCHED);
                gc_note_start(base);
                promoted_bytes += gc_footprint(header);
            }
            base += gc_footprint(header);
        }
    }
    gc->young = (gc_young_space){0};
    return promoted_bytes;
}

bool gc_young_borrow(tn_gc *gc, size_t size)
{
    gc_block *block = gc_old_lend_block(gc, size);
    if (!block)
        return false;
    gc_block_set_label(block, GC_LABEL_YOUNG);
    keep_young(gc, block, reuse_gap);
    return true;
}
