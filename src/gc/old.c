#include "gc/old.h"

#include "gc/heap.h"
#include "os/memory.h"

#include <string.h>

/* Sweeping this many blocks in vain shows that a new one is the quicker way. */
#define SWEEPS_BEFORE_GROWING 16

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
    *hole = (gc_old_hole){.size = size, .next = old->bins[bin]};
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
    *link = hole->next;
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

static bool sweep_one(tn_gc *gc, gc_old_space *space)
{
    gc_block *block = (gc_block *)tn_list_pop(&space->unswept);
    if (!block)
        return false;
    for (size_t word = GC_BLOCK_FIRST_WORD;
         (word = tn_bitmap_find(block->marks, GC_BLOCK_WORDS, word, false)) < GC_BLOCK_WORDS;) {
        size_t end = gc_bitmap_next(block->marks, word);
        gc_old_add_hole(gc, gc_block_address(block, word), (end - word) * GC_WORD);
        word = end;
    }
    for (size_t i = 0; i < GC_BITMAP_LENGTH; i++) {
        block->starts[i] &= block->marks[i];
        block->marks[i] = 0;
    }
    block->is_unswept = false;
    tn_list_append(&space->swept, &block->link);
    return true;
}

void gc_old_add_block(gc_old_space *space, gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_OLD);
    block->has_kept = false;
    block->is_fixed = space->is_fixed;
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
    gc_block *block = hole ? NULL : gc_block_take(gc, GC_LABEL_OLD);
    if (block) {
        gc_old_add_block(space, block);
        *context = (gc_context){(char *)(block + 1), (char *)block + GC_BLOCK_BYTES};
        return true;
    }
    if (!hole && !(hole = sweep_for_hole(gc, space, size, SIZE_MAX)))
        return false;
    *context = (gc_context){(char *)hole, (char *)hole + hole->size};
    return true;
}

void gc_old_close(gc_old_space *space, gc_context *context)
{
    list(space, context->impl_cursor, (size_t)(context->impl_limit - context->impl_cursor));
    *context = (gc_context){0};
}

void gc_note_fixed(tn_gc *gc, ptrdiff_t bytes)
{
    gc->grown_bytes += (size_t)bytes;
    gc->stats.allocated_bytes += (size_t)bytes;
}

bool gc_fixed_open(tn_gc *gc, gc_context *context, size_t size, size_t ample_size)
{
    if (!gc_old_open(gc, &gc->fixed, context, size))
        return false;
    size = tn_min(ample_size, (size_t)(context->impl_limit - context->impl_cursor));
    gc_old_close(&gc->fixed, &(gc_context){context->impl_cursor + size, context->impl_limit});
    context->impl_limit = context->impl_cursor + size;
    gc_note_fixed(gc, (ptrdiff_t)size);
    return true;
}

void gc_fixed_close(tn_gc *gc, char *start, gc_context *context)
{
    while (start < context->impl_cursor) {
        uint64_t header = gc_header(gc_object_at(start));
        if (!gc_is_filler(header))
            gc_note_start(start);
        start += gc_footprint(header);
    }
    gc_note_fixed(gc, context->impl_cursor - context->impl_limit);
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

static bool has_marks(const gc_block *block)
{
    return gc_bitmap_next(block->marks, 0) < GC_BLOCK_WORDS;
}

size_t gc_old_marked_bytes(const gc_old_space *space)
{
    size_t bytes = 0;
    GC_EACH_BLOCK (block, &space->swept)
        bytes += has_marks(block) ? GC_BLOCK_BYTES : 0;
    return bytes;
}

void gc_old_start_sweep(tn_gc *gc, gc_old_space *space)
{
    tn_list marked = space->swept;
    *space = (gc_old_space){.is_fixed = space->is_fixed};
    for (gc_block *block; (block = (gc_block *)tn_list_pop(&marked));) {
        if (has_marks(block)) {
            block->is_unswept = true;
            tn_list_append(&space->unswept, &block->link);
            space->block_count++;
        } else {
            memset(block->starts, 0, sizeof block->starts);
            gc_block_give(gc, block);
        }
    }
}

void gc_finish_sweeps(tn_gc *gc)
{
    while (sweep_one(gc, &gc->old) || sweep_one(gc, &gc->fixed))
        continue;
}

void gc_visit_old_objects(tn_gc *gc, gc_object_visitor *visit, void *context)
{
    tn_list *lists[] = {&gc->old.swept, &gc->fixed.swept, &gc->large.old};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            gc_block_visit_starts(block, visit, context);
}

static void discard_holes(const gc_old_space *space)
{
    size_t page_size = tn_os_page_size();
    for (size_t bin = bin_of(2 * page_size); bin < GC_HOLE_BINS; bin++) {
        for (const gc_old_hole *hole = space->bins[bin]; hole; hole = hole->next) {
            char *start = tn_align_up(hole + 1, page_size);
            char *end = tn_align_down((const char *)hole + hole->size, page_size);
            if (start < end)
                tn_os_discard(start, (size_t)(end - start));
        }
    }
}

void gc_discard_holes(tn_gc *gc)
{
    if (!gc->has_resident_holes || gc->account.pool->source == TN_SOURCE_CALLER)
        return;
    gc->has_resident_holes = false;
    gc_finish_sweeps(gc);
    discard_holes(&gc->old);
    discard_holes(&gc->fixed);
}
