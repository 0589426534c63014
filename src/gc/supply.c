#include "gc/supply.h"

#include "gc/heap.h"

#define DISCARD_STEP_BYTES TN_MIB

void gc_supply_aim(tn_gc *gc, size_t least_bytes, size_t ample_bytes, size_t most_bytes)
{
    TN_POKE(gc->supply.least_count, least_bytes / GC_BLOCK_BYTES);
    TN_POKE(gc->supply.ample_count, ample_bytes / GC_BLOCK_BYTES);
    TN_POKE(gc->supply.most_count, most_bytes / GC_BLOCK_BYTES);
}

bool gc_supply_is_short(const tn_gc *gc)
{
    return TN_PEEK(gc->supply.free_count) < TN_PEEK(gc->supply.least_count);
}

static bool has_surplus(const gc_supply *supply)
{
    return TN_PEEK(supply->free_count) > TN_PEEK(supply->most_count);
}

bool gc_supply_has_work(const tn_gc *gc)
{
    const gc_supply *supply = &gc->supply;
    size_t low_count = (TN_PEEK(supply->least_count) + TN_PEEK(supply->ample_count)) / 2;
    return TN_PEEK(supply->free_count) < low_count || has_surplus(supply) ||
           !tn_list_seems_empty(&supply->dead_spans);
}

void gc_supply_discard(tn_gc *gc, gc_block *block)
{
    gc_block_set_label(block, GC_LABEL_NONE);
    tn_lock_acquire(&gc->supply.lock);
    tn_list_append(&gc->supply.dead_spans, &block->link);
    tn_lock_release(&gc->supply.lock);
}

/* A pause may be looking an address up meanwhile, so the span first stops being the heap's. */
static void disown(tn_gc *gc, gc_block *block, bool has_lock)
{
    tn_span *span = tn_entry_at(block);
    if (tn_tag_kind(tn_span_tag(span)) != TN_SPAN_GC)
        return;
    if (!has_lock)
        gc_lock(gc);
    tn_span_clear_inside(span, GC_BLOCK_BYTES);
    tn_span_hold(span, NULL, TN_SPAN_METADATA);
    if (!has_lock)
        gc_unlock(gc);
}

static bool discard_some(tn_gc *gc, size_t most_bytes, bool has_lock)
{
    gc_supply *supply = &gc->supply;
    tn_lock_acquire(&supply->lock);
    gc_block *block = (gc_block *)tn_list_pop(&supply->dead_spans);
    tn_lock_release(&supply->lock);
    if (!block)
        return false;
    disown(gc, block, has_lock);
    tn_span *span = tn_entry_at(block);
    if (tn_span_size(span) <= most_bytes) {
        tn_pool_give(&gc->account, span);
    } else {
        tn_pool_resize(&gc->account, span, tn_span_size(span) - most_bytes);
        gc_supply_discard(gc, block);
    }
    return true;
}

static bool release_block(tn_gc *gc, size_t keep_count, bool has_lock)
{
    gc_supply *supply = &gc->supply;
    tn_lock_acquire(&supply->lock);
    tn_link *link = supply->free_count <= keep_count ? NULL
                    : gc->poisons                    ? supply->free_blocks.first
                                                     : supply->free_blocks.last;
    if (link) {
        tn_list_remove(&supply->free_blocks, link);
        TN_POKE(supply->free_count, supply->free_count - 1);
    }
    tn_lock_release(&supply->lock);
    if (link) {
        disown(gc, (gc_block *)link, has_lock);
        tn_pool_give(&gc->account, tn_entry_at(link));
    }
    return link != NULL;
}

bool gc_supply_step(tn_gc *gc, bool is_helper)
{
    gc_supply *supply = &gc->supply;
    if (!tn_lock_try(&supply->step_lock))
        return false;
    size_t wanted_count = is_helper ? TN_PEEK(supply->ample_count) : TN_PEEK(supply->least_count);
    bool has_done = discard_some(gc, DISCARD_STEP_BYTES, false);
    if (TN_PEEK(supply->free_count) < wanted_count) {
        has_done = gc_blocks_add_segment(gc, !is_helper);
        if (!has_done)
            gc_supply_aim(gc, 0, 0, SIZE_MAX);
    } else if (!has_done) {
        has_done = release_block(gc, TN_PEEK(supply->most_count), false);
    }
    tn_lock_release(&supply->step_lock);
    return has_done;
}

void gc_supply_release(tn_gc *gc, size_t keep_bytes)
{
    while (discard_some(gc, SIZE_MAX, true) || release_block(gc, keep_bytes / GC_BLOCK_BYTES, true))
        continue;
}
