#include "gc/block.h"

#include "gc/heap.h"
#include "pool/pool.h"

#include <string.h>

/* Under stress, a freed block waits behind this many, so that its poison lasts. */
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
    tn_lock_release(&gc->lock);
    bool has_more = tn_account_relieve(&gc->account, size + table_reserve(gc));
    tn_lock_acquire(&gc->lock);
    return has_more;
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

gc_block *gc_block_take(tn_gc *gc, gc_label label)
{
    size_t held_back = gc->stress ? STRESS_QUARANTINE_BLOCKS : 0;
    gc_block *block = gc->free_count > held_back ? NULL : take_new(gc);
    if (!block && gc->free_count) {
        block = (gc_block *)tn_list_pop(&gc->free_blocks);
        gc->free_count--;
    }
    if (block)
        gc_block_set_label(block, label);
    return block;
}

void gc_block_give(tn_gc *gc, gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_NONE);
    block->is_unswept = block->has_kept = false;
    gc->free_count++;
    if (gc->stress) {
        memset(block + 1, GC_POISON, GC_BLOCK_CAPACITY);
        tn_list_append(&gc->free_blocks, &block->link);
    } else {
        tn_list_push(&gc->free_blocks, &block->link); /* the last freed is the likeliest cached */
    }
}

void gc_blocks_release(tn_gc *gc, size_t keep_bytes)
{
    for (; gc->free_count > keep_bytes / GC_BLOCK_BYTES; gc->free_count--) {
        tn_link *link = gc->stress ? gc->free_blocks.first : gc->free_blocks.last;
        tn_list_remove(&gc->free_blocks, link);
        gc_span_give(gc, (gc_block *)link);
    }
}

/* Leaves each brick that it passes as exact as can be, for the next lookup. */
static gc_object *walk_to(gc_block *block, size_t word)
{
    const size_t brick_words = GC_BRICK_BYTES / GC_WORD;
    size_t last_brick = word / brick_words;
    for (size_t at = block->bricks[last_brick];;) {
        uint64_t header = gc_header(gc_block_object(block, at));
        size_t end = at + gc_word_count(header);
        if (end > word)
            return gc_is_filler(header) ? NULL : gc_block_object(block, at);
        for (size_t brick = (at + brick_words - 1) / brick_words; brick * brick_words <= end;
             brick++)
            block->bricks[brick] = (uint16_t)(brick * brick_words < end ? at : end);
        at = end;
    }
}

static gc_object *start_before(const gc_block *block, size_t word)
{
    size_t index = word / 64;
    uint64_t bits = block->starts[index] & UINT64_MAX >> (63 - word % 64);
    while (!bits && index)
        bits = block->starts[--index];
    gc_object *object = bits ? gc_block_object(block, index * 64 + tn_log2(bits)) : NULL;
    return object && (!block->is_unswept || gc_is_marked(object)) ? object : NULL;
}

/* Steps over the unused part of each context, and stops at a header that a collection has moved. */
static gc_object *peek_to(const tn_gc *gc, const gc_block *block, size_t word)
{
    for (size_t at = block->bricks[word / (GC_BRICK_BYTES / GC_WORD)]; at <= word;) {
        const char *base = gc_block_address(block, at);
        uint64_t header = gc_header(gc_object_at(base));
        size_t count = header & GC_FORWARDED ? 0 : gc_word_count(header);
        TN_LIST_EACH (link, &gc->mutators) {
            const gc_context *context = &gc_mutator_of_link(link)->context;
            if (context->impl_cursor == base && context->impl_limit > base)
                count = (size_t)(context->impl_limit - base) / GC_WORD;
        }
        if (!count)
            return NULL;
        if (at + count > word)
            return gc_is_filler(header) ? NULL : gc_object_at(base);
        at += count;
    }
    return NULL;
}

TN_INLINE gc_object *find(tn_gc *gc, const char *at, bool is_peek)
{
    if (!tn_pagemap_reaches(at))
        return NULL;
    tn_span *entry = tn_entry_at(gc_block_of(at));
    if (tn_span_tag(entry) != tn_tag(gc, TN_SPAN_GC))
        return NULL;

    gc_block *block = (gc_block *)(void *)tn_span_start(entry);
    size_t word = gc_word_in_block(at);
    gc_object *object = NULL;
    if (block->is_large)
        object = gc_large_object(block);
    else if (word >= GC_BLOCK_FIRST_WORD && gc_label_of(block) == GC_LABEL_YOUNG)
        object = is_peek ? peek_to(gc, block, word) : walk_to(block, word);
    else if (gc_label_of(block) == GC_LABEL_OLD)
        object = start_before(block, word);
    bool holds =
        object && (uintptr_t)at - (uintptr_t)gc_base_of(object) < gc_footprint(gc_header(object));
    return holds ? object : NULL;
}

gc_object *gc_find_object(tn_gc *gc, uintptr_t address)
{
    return find(gc, (const char *)address, false);
}

gc_object *gc_peek_object(tn_gc *gc, const void *address)
{
    return find(gc, address, true);
}
