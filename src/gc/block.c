#include "gc/block.h"

#include "gc/heap.h"
#include "pool/pool.h"

#include <string.h>

/* In a heap that poisons, a freed block waits behind this many, so that its poison lasts. */
#define STRESS_QUARANTINE_BLOCKS 4

/* Blocks leave this much of the limit to the tables that grow during a collection. */
static size_t table_reserve(const tn_gc *gc)
{
    return tn_min(tn_account_ceiling(&gc->account) / 64, 4 * TN_MIB);
}

static size_t span_room(const tn_gc *gc)
{
    return tn_excess(tn_account_room(&gc->account), table_reserve(gc));
}

bool gc_ask_for_room(tn_gc *gc, size_t size)
{
    return tn_account_relieve(&gc->account, size + table_reserve(gc));
}

size_t gc_blocks_room(const tn_gc *gc)
{
    size_t room = tn_min(span_room(gc), TN_SPAN_MAX_BYTES);
    return tn_round_down(room, GC_BLOCK_BYTES) + gc->free_count * GC_BLOCK_BYTES;
}

gc_block *gc_span_take(tn_gc *gc, size_t size, bool *zeroed)
{
    if (size > span_room(gc))
        return NULL;
    tn_span *span = tn_pool_take(
        &gc->account, (tn_request){.size = size,
                                   .alignment = GC_BLOCK_BYTES,
                                   .use = size <= GC_BLOCK_BYTES ? TN_USE_DENSE : TN_USE_SPARSE,
                                   .zeroed = zeroed});
    if (!span)
        return NULL;
    tn_span_hold(span, gc, TN_SPAN_GC);
    tn_span_mark_inside(span, GC_BLOCK_BYTES);
    return (gc_block *)(void *)tn_span_start(span);
}

void gc_span_give(tn_gc *gc, gc_block *block)
{
    tn_span *span = tn_entry_at(block);
    gc_block_set_label(block, GC_LABEL_NONE);
    tn_span_clear_inside(span, GC_BLOCK_BYTES);
    tn_pool_give(&gc->account, span);
}

static gc_block *take_new(tn_gc *gc)
{
    bool zeroed;
    gc_block *block = gc_span_take(gc, GC_BLOCK_BYTES, &zeroed);
    return block && !zeroed ? memset(block, 0, sizeof *block) : block;
}

/* Returns one block, and puts the rest of a segment with the free ones. */
static gc_block *take_segment(tn_gc *gc)
{
    gc_block *first = take_new(gc), *block = first;
    for (size_t size = GC_BLOCK_BYTES; block && size < gc->segment_bytes; size += GC_BLOCK_BYTES) {
        if ((block = take_new(gc))) {
            tn_list_append(&gc->free_blocks, &block->link);
            gc->free_count++;
        }
    }
    return first;
}

void gc_block_renew_salt(tn_gc *gc, gc_block *block)
{
    block->salt = tn_scramble(++gc->salt_count);
}

gc_block *gc_block_take(tn_gc *gc, gc_label label)
{
    size_t held_back = gc->poisons ? STRESS_QUARANTINE_BLOCKS : 0;
    gc_block *block = gc->free_count > held_back ? NULL : take_segment(gc);
    if (!block && gc->free_count) {
        block = (gc_block *)tn_list_pop(&gc->free_blocks);
        gc->free_count--;
    }
    if (!block)
        return NULL;
    gc_block_set_label(block, label);
    gc_block_renew_salt(gc, block);
    return block;
}

void gc_block_visit_starts(gc_block *block, gc_object_visitor *visit, void *context)
{
    if (block->is_large)
        visit(context, gc_large_object(block));
    else
        for (size_t word = 0; (word = gc_bitmap_next(block->starts, word)) < GC_BLOCK_WORDS; word++)
            visit(context, gc_block_object(block, word));
}

void gc_block_give(tn_gc *gc, gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_NONE);
    block->is_unswept = block->has_kept = block->is_fixed = false;
    gc->free_count++;
    if (gc->poisons) {
        memset(block + 1, GC_POISON, GC_BLOCK_CAPACITY);
        tn_list_append(&gc->free_blocks, &block->link);
    } else {
        tn_list_push(&gc->free_blocks, &block->link); /* the last freed is the likeliest cached */
    }
}

void gc_blocks_release(tn_gc *gc, size_t keep_bytes)
{
    for (; gc->free_count > keep_bytes / GC_BLOCK_BYTES; gc->free_count--) {
        tn_link *link = gc->poisons ? gc->free_blocks.first : gc->free_blocks.last;
        tn_list_remove(&gc->free_blocks, link);
        gc_span_give(gc, (gc_block *)link);
    }
}

bool gc_blocks_make_way(tn_gc *gc)
{
    bool had_any = gc->free_count > 0;
    gc_blocks_release(gc, 0);
    return had_any;
}
