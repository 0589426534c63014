/* Finding the object at an address. */
#include "base/check.h"
#include "gc/heap.h"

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
    return bits ? gc_block_object(block, index * 64 + tn_log2(bits)) : NULL;
}

/* Steps over the unused part of each context, and stops at a header that a collection has moved. */
static gc_object *peek_to(const tn_gc *gc, const gc_block *block, size_t at, size_t word)
{
    while (at <= word) {
        const char *base = gc_block_address(block, at);
        uint64_t header = gc_header(gc_object_at(base));
        size_t count = header & GC_FORWARDED ? 0 : gc_word_count(header);
        GC_EACH_MUTATOR (mutator, gc)
            if (mutator->fast.impl_cursor == base && mutator->end > base)
                count = (size_t)(mutator->end - base) / GC_WORD;
        if (!count)
            return NULL;
        if (at + count > word)
            return gc_is_filler(header) ? NULL : gc_object_at(base);
        at += count;
    }
    return NULL;
}

typedef enum manner { WALKING, PEEKING, BY_STARTS } manner;

TN_INLINE gc_object *find(tn_gc *gc, const char *at, manner how)
{
    /* A span with no label may be changing hands. */
    gc_label label = tn_pagemap_reaches(at) ? gc_label_of(at) : GC_LABEL_NONE;
    if (label == GC_LABEL_NONE || gc_heap_at(at) != gc)
        return NULL;
    TN_ASSERT(gc);
    gc_block *block = gc_block_of(at);
    if (label == GC_LABEL_INSIDE)
        label = gc_label_of(block = (gc_block *)(void *)tn_span_start(tn_entry_at(block)));
    size_t word = gc_word_in_block(at);
    gc_object *object = NULL;
    if (label < GC_LABEL_YOUNG)
        return NULL;
    if (block->is_large)
        object = gc_large_object(block);
    else if (label > GC_LABEL_YOUNG || how == BY_STARTS)
        object = start_before(block, word);
    else if (word >= GC_BLOCK_FIRST_WORD)
        object = how == PEEKING
                     ? peek_to(gc, block, block->bricks[word * GC_WORD / GC_BRICK_BYTES], word)
                     : walk_to(block, word);
    if (!object || (gc_is_unswept(gc, block) && !gc_is_marked(object)))
        return NULL;
    uint64_t header = gc_header(object);
    if (how == BY_STARTS &&
        (header & GC_FORWARDED || (label == GC_LABEL_YOUNG && !(header & GC_OLD))))
        return NULL;
    return (uintptr_t)at - (uintptr_t)gc_base_of(object) < gc_footprint(header) ? object : NULL;
}

gc_object *gc_find_object(tn_gc *gc, uintptr_t address)
{
    return find(gc, (const char *)address, WALKING);
}

gc_object *gc_find_old_object(tn_gc *gc, const void *address)
{
    return find(gc, address, BY_STARTS);
}

gc_object *gc_peek_object(tn_gc *gc, const void *address)
{
    GC_EACH_MUTATOR (mutator, gc)
        if ((const char *)address >= mutator->start && (const char *)address < mutator->end)
            return peek_to(gc, gc_block_of(address), gc_word_in_block(mutator->start),
                           gc_word_in_block(address));
    return find(gc, address, PEEKING);
}
