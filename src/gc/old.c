#include "gc/old.h"

#include "gc/heap.h"
#include "gc/waiters.h"
#include "os/memory.h"

#include <string.h>

/* Sweeping this many blocks in vain shows that a new one is the quicker way. */
#define SWEEPS_BEFORE_GROWING 8

/* Under stress, an object that never moves goes somewhere in a hole this much larger than it needs.
 */
#define STRESS_SPREAD_BYTES TN_KIB

typedef struct gc_old_hole {
    size_t size;
    struct gc_old_hole *next;
} gc_old_hole;

static size_t bin_of(size_t size)
{
    return tn_log_scale(size / GC_WORD, 2);
}

static void list(gc_old_space *old, char *base, size_t size)
{
    if (size < sizeof(gc_old_hole))
        return;
    gc_old_hole *hole = (gc_old_hole *)(void *)base;
    size_t bin = bin_of(size);
    /* Atomic, as is all that is written where gc_publish may show the marker an object. */
    TN_POKE(hole->size, size);
    TN_POKE(hole->next, old->bins[bin]);
    old->bins[bin] = hole;
    old->occupied |= (uint64_t)1 << bin;
    old->hole_bytes += size;
}

void gc_old_add_hole(tn_gc *gc, char *base, size_t size)
{
    if (gc->poisons)
        memset(base, GC_POISON, size);
    if (size)
        list(gc_block_of(base)->is_fixed ? &gc->fixed : &gc->old, base, size);
}

static gc_old_hole *unlist(gc_old_space *old, size_t bin, gc_old_hole **link)
{
    gc_old_hole *hole = *link;
    TN_POKE(*link, hole->next);
    if (!old->bins[bin])
        old->occupied &= ~((uint64_t)1 << bin);
    old->hole_bytes -= hole->size;
    return hole;
}

static gc_old_hole *take_hole(gc_old_space *old, size_t size)
{
    size_t bin = bin_of(size);
    if (!old->bins[bin] || old->bins[bin]->size < size) {
        uint64_t larger = old->occupied & ~tn_low_bits(bin + 1);
        if (!larger)
            return NULL;
        bin = tn_lowest_bit(larger);
    }
    gc_old_hole *hole = unlist(old, bin, &old->bins[bin]);
    __builtin_prefetch(hole->next, 1);
    return hole;
}

static bool has_marks(const gc_block *block)
{
    return gc_bitmap_next(block->marks, 0) < GC_BLOCK_WORDS;
}

void gc_old_forget_dead(tn_gc *gc, gc_block *block)
{
    for (size_t i = 0; i < GC_BITMAP_LENGTH; i++) {
        block->starts[i] &= block->marks[i];
        block->marks[i] = 0;
    }
    block->epoch = gc->epoch;
    block->has_weak = false;
    gc_waiters_free(gc, block);
}

void gc_old_sweep_block(tn_gc *gc, gc_old_space *space, gc_block *block)
{
    for (size_t word = GC_BLOCK_FIRST_WORD;
         (word = tn_bitmap_find(block->marks, GC_BLOCK_WORDS, word, false)) < GC_BLOCK_WORDS;) {
        size_t end = gc_bitmap_next(block->marks, word);
        gc_old_add_hole(gc, gc_block_address(block, word), (end - word) * GC_WORD);
        word = end;
    }
    gc_old_forget_dead(gc, block);
    tn_list_append(&space->swept, &block->link);
}

static void free_block(tn_gc *gc, gc_old_space *space, gc_block *block)
{
    gc_old_forget_dead(gc, block);
    space->block_count--;
    gc_block_give(gc, block);
}

static bool sweep_one(tn_gc *gc, gc_old_space *space)
{
    gc_block *block = (gc_block *)tn_list_pop(&space->unswept);
    if (!block)
        return false;
    space->unswept_count = tn_excess(space->unswept_count, 1);
    if (!has_marks(block))
        free_block(gc, space, block);
    else if (space->is_fixed || !gc_sparse_set_aside(gc, block))
        gc_old_sweep_block(gc, space, block);
    return true;
}

void gc_old_add_block(const tn_gc *gc, gc_old_space *space, gc_block *block)
{
    block->has_kept = false;
    block->is_fixed = space->is_fixed;
    block->epoch = gc->epoch;
    gc_block_set_label(block, GC_LABEL_OLD);
    tn_list_append(&space->swept, &block->link);
    space->block_count++;
}

static gc_old_hole *sweep_for_hole(tn_gc *gc, gc_old_space *space, size_t size, size_t sweep_count)
{
    gc_old_hole *hole;
    while (!(hole = take_hole(space, size)) && sweep_count-- && sweep_one(gc, space))
        continue;
    return hole;
}

bool gc_old_open(tn_gc *gc, gc_old_space *space, gc_context *context, size_t size)
{
    gc_old_hole *hole = sweep_for_hole(gc, space, size, SWEEPS_BEFORE_GROWING);
    gc_block *block = hole ? NULL : gc_block_take(gc, GC_LABEL_NONE);
    if (!hole && !block && !(hole = sweep_for_hole(gc, space, size, SIZE_MAX)))
        block = gc_block_take(gc, GC_LABEL_NONE);
    if (block) {
        gc_old_add_block(gc, space, block);
        *context = (gc_context){(char *)(block + 1), (char *)block + GC_BLOCK_BYTES};
        return true;
    }
    if (!hole)
        return false;
    *context = (gc_context){(char *)hole, (char *)hole + hole->size};
    return true;
}

void gc_old_sweep_ahead(tn_gc *gc, size_t size)
{
    size_t enough_bytes = gc_free_bytes(gc) + gc->old.hole_bytes + size;
    size_t sweep_count = (size / GC_BLOCK_CAPACITY + 1) * SWEEPS_BEFORE_GROWING;
    while (gc_free_bytes(gc) + gc->old.hole_bytes < enough_bytes && sweep_count-- &&
           sweep_one(gc, &gc->old))
        continue;
}

void gc_old_close(gc_old_space *space, gc_context *context)
{
    list(space, context->cursor, (size_t)(context->limit - context->cursor));
    *context = (gc_context){0};
}

void gc_note_fixed(tn_gc *gc, ptrdiff_t bytes)
{
    gc->grown_bytes += (size_t)bytes;
    gc->stats.allocated_bytes += (size_t)bytes;
    gc_add_burden(gc, (size_t)bytes);
}

bool gc_fixed_open(tn_gc *gc, gc_context *context, size_t size, size_t ample_size)
{
    /* The last object's place would have a valid one again, under any stale pointer to it. */
    if (gc->stress && gc_old_open(gc, &gc->fixed, context, size + STRESS_SPREAD_BYTES)) {
        char *start = context->cursor;
        context->cursor += tn_scramble(gc->stress_count) % STRESS_SPREAD_BYTES / GC_WORD * GC_WORD;
        gc_old_close(&gc->fixed, &(gc_context){start, context->cursor});
    } else if (!gc_old_open(gc, &gc->fixed, context, size)) {
        return false;
    }
    size = tn_min(ample_size, (size_t)(context->limit - context->cursor));
    gc_old_close(&gc->fixed, &(gc_context){context->cursor + size, context->limit});
    context->limit = context->cursor + size;
    gc_note_fixed(gc, (ptrdiff_t)size);
    return true;
}

void gc_fixed_close(tn_gc *gc, char *start, gc_context *context)
{
    while (start < context->cursor) {
        uint64_t header = gc_header(gc_object_at(start));
        if (!gc_is_filler(header))
            gc_note_start(start);
        start += gc_footprint(header);
    }
    gc_note_fixed(gc, context->cursor - context->limit);
    gc_old_close(&gc->fixed, context);
}

static gc_block *block_with_largest_hole(const gc_old_space *old, size_t size)
{
    const gc_old_hole *largest = NULL;
    if (old->occupied)
        for (const gc_old_hole *hole = old->bins[tn_log2(old->occupied)]; hole; hole = hole->next)
            if (!largest || hole->size > largest->size)
                largest = hole;
    return largest && largest->size >= size ? gc_block_of(largest) : NULL;
}

gc_block *gc_old_lend_block(tn_gc *gc, size_t size)
{
    gc_old_space *old = &gc->old;
    gc_finish_sweeps(gc);
    gc_block *block = block_with_largest_hole(old, size);
    if (!block)
        return NULL;
    for (size_t bin = 0; bin < GC_HOLE_BINS; bin++) {
        for (gc_old_hole **link = &old->bins[bin]; *link;) {
            if (gc_block_of(*link) == block)
                unlist(old, bin, link);
            else
                link = &(*link)->next;
        }
    }
    tn_list_remove(&old->swept, &block->link);
    old->block_count--;
    return block;
}

size_t gc_old_marked_bytes(const gc_old_space *space)
{
    size_t bytes = 0;
    GC_EACH_BLOCK (block, &space->swept)
        bytes += has_marks(block) ? GC_BLOCK_BYTES : 0;
    return bytes;
}

void gc_old_start_sweep(tn_gc *gc, bool sets_sparse_aside)
{
    gc->epoch++;
    gc_old_space *spaces[] = {&gc->old, &gc->fixed};
    for (size_t i = 0; i < TN_COUNT_OF(spaces); i++)
        *spaces[i] = (gc_old_space){.unswept = spaces[i]->swept,
                                    .is_fixed = spaces[i]->is_fixed,
                                    .block_count = spaces[i]->block_count,
                                    .unswept_count = spaces[i]->block_count};
    tn_list_splice(&gc->large.unswept, &gc->large.old);
    GC_EACH_BLOCK (block, &gc->young.blocks)
        if (block->has_kept)
            memset(block->marks, 0, sizeof block->marks);
    gc->sparse.is_open = sets_sparse_aside;
    gc->has_resident_holes = true;
}

void gc_old_free_empty(tn_gc *gc)
{
    gc_old_space *spaces[] = {&gc->old, &gc->fixed};
    for (size_t i = 0; i < TN_COUNT_OF(spaces); i++) {
        GC_EACH_BLOCK (block, &spaces[i]->unswept) {
            if (has_marks(block))
                continue;
            tn_list_remove(&spaces[i]->unswept, &block->link);
            free_block(gc, spaces[i], block);
        }
        spaces[i]->unswept_count = spaces[i]->block_count;
    }
}

/* The threads allocate large and fixed objects meanwhile. */
static bool sweep_one_shared(tn_gc *gc, const gc_slice *slice)
{
    if (!gc_slice_is_stopped(slice))
        gc_lock(gc);
    bool has_swept = gc_large_sweep_one(gc) || sweep_one(gc, &gc->fixed);
    if (!gc_slice_is_stopped(slice))
        gc_unlock(gc);
    return has_swept;
}

bool gc_sweep(tn_gc *gc, gc_slice *slice)
{
    while (sweep_one(gc, &gc->old) || sweep_one_shared(gc, slice))
        if (!gc_slice_spend(slice, GC_STEP_WORK))
            return false;
    return true;
}

void gc_finish_sweeps(tn_gc *gc)
{
    gc_slice slice = gc_slice_whole();
    gc_sweep(gc, &slice);
}

size_t gc_old_free_bytes(const tn_gc *gc)
{
    const gc_old_space *space = gc->never_moves ? &gc->fixed : &gc->old;
    size_t unswept_guess = tn_excess(space->block_count * GC_BLOCK_CAPACITY, gc_old_bytes(gc));
    return tn_max(space->hole_bytes, space->unswept.first ? unswept_guess : 0);
}

typedef struct tour {
    gc_object_visitor *visit;
    void *context;
    bool is_young_block;
} tour;

static void visit_if_old(void *context, gc_object *object)
{
    const tour *wanted = context;
    if (!wanted->is_young_block || (gc_header(object) & (GC_OLD | GC_FORWARDED)) == GC_OLD)
        wanted->visit(wanted->context, object);
}

static void visit_block(void *context, gc_block *block)
{
    ((tour *)context)->is_young_block = gc_label_of(block) < GC_LABEL_OLD;
    gc_block_visit_starts(block, visit_if_old, context);
}

void gc_visit_old_objects(tn_gc *gc, gc_object_visitor *visit, void *context)
{
    gc_visit_blocks(gc, visit_block, &(tour){visit, context, false});
}

void gc_old_visit_holes(const gc_old_space *space, gc_hole_visitor *visit)
{
    for (size_t bin = 0; bin < GC_HOLE_BINS; bin++)
        for (const gc_old_hole *hole = space->bins[bin]; hole; hole = hole->next)
            visit(hole, hole->size);
}

static void discard_holes(tn_pool *pool, const gc_old_space *space)
{
    size_t page_size = tn_os_page_size();
    for (size_t bin = bin_of(2 * page_size); bin < GC_HOLE_BINS; bin++) {
        for (const gc_old_hole *hole = space->bins[bin]; hole; hole = hole->next) {
            char *start = tn_align_up(hole + 1, page_size);
            char *end = tn_align_down((const char *)hole + hole->size, page_size);
            if (start < end)
                tn_pool_discard_held(pool, tn_entry_at(gc_block_of(hole)), start,
                                     (size_t)(end - start), false);
        }
    }
}

void gc_discard_holes(tn_gc *gc)
{
    if (!gc->has_resident_holes || gc->account.pool->source == TN_SOURCE_CALLER)
        return;
    gc->has_resident_holes = false;
    gc_finish_sweeps(gc);
    discard_holes(gc->account.pool, &gc->old);
    discard_holes(gc->account.pool, &gc->fixed);
}
