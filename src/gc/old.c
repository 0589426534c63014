#include "gc/old.h"

#include "gc/heap.h"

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

void gc_old_add_hole(tn_gc *gc, char *base, size_t size)
{
    if (gc->stress)
        memset(base, GC_POISON, size);
    if (size < sizeof(gc_old_hole))
        return;
    gc_old_space *old = &gc->old;
    gc_old_hole *hole = (gc_old_hole *)(void *)base;
    size_t bin = bin_of(size);
    *hole = (gc_old_hole){.size = size, .next = old->bins[bin]};
    old->bins[bin] = hole;
    old->occupied |= (uint64_t)1 << bin;
    old->hole_bytes += size;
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

static bool sweep_one(tn_gc *gc)
{
    gc_block *block = (gc_block *)tn_list_pop(&gc->old.unswept);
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
    tn_list_append(&gc->old.swept, &block->link);
    return true;
}

void gc_old_add_block(tn_gc *gc, gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_OLD);
    block->has_kept = false;
    tn_list_append(&gc->old.swept, &block->link);
    gc->old.block_count++;
}

static gc_old_hole *sweep_for_hole(tn_gc *gc, size_t size, size_t sweep_count)
{
    gc_old_hole *hole;
    while (!(hole = take_hole(&gc->old, size)) && sweep_count-- && sweep_one(gc))
        continue;
    return hole;
}

bool gc_old_open(tn_gc *gc, gc_context *context, size_t size)
{
    gc_old_hole *hole = sweep_for_hole(gc, size, SWEEPS_BEFORE_GROWING);
    gc_block *block = hole ? NULL : gc_block_take(gc, GC_LABEL_OLD);
    if (block) {
        gc_old_add_block(gc, block);
        *context = (gc_context){(char *)(block + 1), (char *)block + GC_BLOCK_BYTES};
        return true;
    }
    if (!hole && !(hole = sweep_for_hole(gc, size, SIZE_MAX)))
        return false;
    *context = (gc_context){(char *)hole, (char *)hole + hole->size};
    return true;
}

void gc_old_close(tn_gc *gc, gc_context *context)
{
    if (context->impl_cursor < context->impl_limit)
        gc_old_add_hole(gc, context->impl_cursor,
                        (size_t)(context->impl_limit - context->impl_cursor));
    *context = (gc_context){0};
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
    gc_old_finish_sweep(gc);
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

void gc_old_start_sweep(tn_gc *gc)
{
    tn_list marked = gc->old.swept;
    gc->old = (gc_old_space){0};
    for (gc_block *block; (block = (gc_block *)tn_list_pop(&marked));) {
        if (gc_bitmap_next(block->marks, 0) == GC_BLOCK_WORDS) {
            memset(block->starts, 0, sizeof block->starts);
            gc_block_give(gc, block);
        } else {
            block->is_unswept = true;
            tn_list_append(&gc->old.unswept, &block->link);
            gc->old.block_count++;
        }
    }
}

void gc_old_finish_sweep(tn_gc *gc)
{
    while (sweep_one(gc))
        continue;
}
