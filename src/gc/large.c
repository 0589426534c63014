#include "gc/large.h"

#include "gc/heap.h"

#include <string.h>

static size_t used_size(uint64_t header)
{
    return GC_LARGE_PAYLOAD_OFFSET - GC_WORD + gc_footprint(header) +
           gc_deck_count(header) * (GC_DECK_CARDS + 1);
}

size_t gc_large_span_size(uint64_t header)
{
    return tn_round_up(used_size(header), TN_UNIT_BYTES);
}

gc_object *gc_large_alloc(tn_gc *gc, uint64_t header)
{
    size_t size = gc_large_span_size(header);
    bool zeroed;
    gc_block *block = gc_span_take(gc, size, &zeroed);
    if (!block && gc_blocks_make_way(gc))
        block = gc_span_take(gc, size, &zeroed);
    if (!block)
        return NULL;
    if (!zeroed)
        memset(block, 0, used_size(header));
    block->is_large = true;
    gc_block_renew_salt(gc, block);
    if (gc->never_moves) {
        header |= GC_OLD | GC_WATCHED;
        gc_note_fixed(gc, (ptrdiff_t)gc_footprint(header));
    } else {
        gc->large.allocated_bytes += gc_footprint(header);
    }
    gc_block_set_label(block, gc->never_moves ? GC_LABEL_OLD : GC_LABEL_YOUNG);
    tn_list_push(gc->never_moves ? &gc->large.old : &gc->large.young, &block->link);
    gc_set_header(gc_large_object(block), header | GC_LARGE);
    return gc_large_object(block);
}

static void free_object(tn_gc *gc, tn_list *list, gc_block *block)
{
    gc_object *object = gc_large_object(block);
    if (gc->poisons)
        memset(gc_base_of(object), GC_POISON, tn_min(gc_footprint(gc_header(object)), TN_MIB));
    tn_list_remove(list, &block->link);
    gc_span_give(gc, block);
}

void gc_large_sweep_young(tn_gc *gc)
{
    GC_EACH_BLOCK (block, &gc->large.young) {
        gc_object *object = gc_large_object(block);
        uint64_t header = gc_header(object);
        if (!(header & GC_KEPT)) {
            free_object(gc, &gc->large.young, block);
            continue;
        }
        gc_set_header(object, header & ~(uint64_t)GC_KEPT);
        if (header & GC_OLD) {
            gc_block_set_label(block, GC_LABEL_OLD);
            tn_list_remove(&gc->large.young, &block->link);
            tn_list_push(&gc->large.old, &block->link);
        }
    }
    gc->large.allocated_bytes = 0;
}

void gc_large_sweep_old(tn_gc *gc)
{
    GC_EACH_BLOCK (block, &gc->large.old) {
        if (gc_is_marked(gc_large_object(block)))
            block->marks[0] = 0;
        else
            free_object(gc, &gc->large.old, block);
    }
}
