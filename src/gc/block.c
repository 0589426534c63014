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
    return tn_round_down(room, GC_BLOCK_BYTES) + gc_free_bytes(gc);
}

gc_block *gc_span_take(tn_gc *gc, size_t size, bool is_hurried, bool *zeroed)
{
    if (size > span_room(gc))
        return NULL;
    tn_span *span = tn_pool_take(
        &gc->account, (tn_request){.size = size,
                                   .alignment = GC_BLOCK_BYTES,
                                   .use = size <= GC_BLOCK_BYTES ? TN_USE_DENSE : TN_USE_SPARSE,
                                   .is_hurried = is_hurried,
                                   .zeroed = zeroed});
    if (!span)
        return NULL;
    tn_span_hold(span, gc, TN_SPAN_GC);
    tn_span_mark_inside(span, GC_BLOCK_BYTES);
    return (gc_block *)(void *)tn_span_start(span);
}

void gc_span_label_inside(gc_block *block, gc_label label)
{
    for (size_t offset = GC_BLOCK_BYTES; offset < tn_span_size(tn_entry_at(block));
         offset += GC_BLOCK_BYTES)
        gc_block_set_label((gc_block *)(void *)((char *)block + offset), label);
}

void gc_span_hide(gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_NONE);
    gc_span_label_inside(block, GC_LABEL_NONE);
    tn_span_clear_inside(tn_entry_at(block), GC_BLOCK_BYTES);
}

void gc_span_give(tn_gc *gc, gc_block *block)
{
    gc_span_hide(block);
    tn_pool_give(&gc->account, tn_entry_at(block));
}

static void add_free(tn_gc *gc, gc_block *block, bool is_next)
{
    gc_supply *supply = &gc->supply;
    tn_lock_acquire(&supply->lock);
    (is_next ? tn_list_push : tn_list_append)(&supply->free_blocks, &block->link);
    TN_POKE(supply->free_count, supply->free_count + 1);
    tn_lock_release(&supply->lock);
}

static gc_block *take_free(tn_gc *gc)
{
    gc_supply *supply = &gc->supply;
    tn_lock_acquire(&supply->lock);
    gc_block *block = (gc_block *)tn_list_pop(&supply->free_blocks);
    TN_POKE(supply->free_count, supply->free_count - (block != NULL));
    tn_lock_release(&supply->lock);
    return block;
}

bool gc_blocks_add_segment(tn_gc *gc, bool is_hurried)
{
    size_t size = 0;
    bool zeroed;
    for (gc_block *block; size < gc->segment_bytes &&
                          (block = gc_span_take(gc, GC_BLOCK_BYTES, is_hurried, &zeroed));
         size += GC_BLOCK_BYTES)
        add_free(gc, zeroed ? block : memset(block, 0, sizeof *block), gc->poisons);
    return size > 0;
}

bool gc_blocks_reserve(tn_gc *gc, size_t count)
{
    while (TN_PEEK(gc->supply.free_count) < count)
        if (!gc_blocks_add_segment(gc, gc->has_goal))
            return false;
    return true;
}

void gc_block_renew_salt(tn_gc *gc, gc_block *block)
{
    block->salt = tn_scramble(++gc->salt_count);
}

gc_block *gc_block_take(tn_gc *gc, gc_label label)
{
    size_t held_back = gc->poisons ? STRESS_QUARANTINE_BLOCKS : 0;
    gc_block *block;
    bool has_room;
    do /* the helper may give the last one back meanwhile */
        has_room =
            TN_PEEK(gc->supply.free_count) > held_back || gc_blocks_add_segment(gc, gc->has_goal);
    while (!(block = take_free(gc)) && has_room);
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
    block->has_kept = block->is_fixed = false;
    block->rest_count = 0;
    if (gc->poisons)
        memset(block + 1, GC_POISON, GC_BLOCK_CAPACITY);
    add_free(gc, block, !gc->poisons); /* the last freed is the likeliest cached */
}

bool gc_blocks_make_way(tn_gc *gc)
{
    bool had_any = gc_free_bytes(gc) || !tn_list_seems_empty(&gc->supply.dead_spans);
    gc_supply_aim(gc, 0, 0, SIZE_MAX);
    gc_supply_release(gc, 0);
    return had_any;
}

void *gc_alloc_record(tn_gc *gc, size_t size)
{
    void *record = tn_metadata_alloc(&gc->account, size);
    return record || !gc_blocks_make_way(gc) ? record : tn_metadata_alloc(&gc->account, size);
}

void gc_visit_blocks(tn_gc *gc, void (*visit)(void *context, gc_block *block), void *context)
{
    const tn_list *lists[] = {&gc->young.blocks, &gc->old.swept,     &gc->old.unswept,
                              &gc->fixed.swept,  &gc->fixed.unswept, &gc->large.young,
                              &gc->large.old,    &gc->large.unswept, &gc->sparse.aside,
                              &gc->sparse.blocks};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            visit(context, block);
}
