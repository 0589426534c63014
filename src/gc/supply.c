#include "gc/supply.h"

#include "gc/heap.h"

#define DISCARD_STEP_BYTES TN_MIB
#define HELPER_RELEASE_COUNT 16 /* blocks in a step */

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

static void add_dead_span(gc_supply *supply, gc_block *block)
{
    tn_lock_acquire(&supply->lock);
    tn_list_append(&supply->dead_spans, &block->link);
    tn_lock_release(&supply->lock);
}

void gc_supply_discard(tn_gc *gc, gc_block *block)
{
    gc_span_hide(block);
    add_dead_span(&gc->supply, block);
}

static bool discard_some(tn_gc *gc, size_t most_bytes)
{
    gc_supply *supply = &gc->supply;
    tn_lock_acquire(&supply->lock);
    gc_block *block = (gc_block *)tn_list_pop(&supply->dead_spans);
    tn_lock_release(&supply->lock);
    if (!block)
        return false;
    tn_span *span = tn_entry_at(block);
    if (tn_span_size(span) <= most_bytes) {
        tn_pool_give(&gc->account, span);
    } else {
        tn_pool_resize(&gc->account, span, tn_span_size(span) - most_bytes);
        add_dead_span(supply, block);
    }
    return true;
}

static bool release_block(tn_gc *gc, size_t keep_count, bool is_idle)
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
    if (link)
        (is_idle ? tn_pool_give_idle : tn_pool_give)(&gc->account, tn_entry_at(link));
    return link != NULL;
}

/* Counts on each other step to bring a segment, and leaves giving back to the first. */
static bool step(tn_gc *gc, bool is_helper, size_t other_step_count)
{
    gc_supply *supply = &gc->supply;
    size_t wanted_count = is_helper ? TN_PEEK(supply->ample_count) : TN_PEEK(supply->least_count);
    size_t coming_count = other_step_count * (gc->segment_bytes / GC_BLOCK_BYTES);
    bool has_done = !other_step_count && discard_some(gc, DISCARD_STEP_BYTES);
    if (TN_PEEK(supply->free_count) + coming_count < wanted_count) {
        has_done = gc_blocks_add_segment(gc, !is_helper && gc->has_goal);
        if (!has_done)
            gc_supply_aim(gc, 0, 0, SIZE_MAX);
    } else if (!has_done && !other_step_count) {
        for (size_t i = is_helper ? HELPER_RELEASE_COUNT : 1;
             i && release_block(gc, TN_PEEK(supply->most_count), true); i--)
            has_done = true;
    }
    return has_done;
}

bool gc_supply_step(tn_gc *gc, bool is_helper)
{
    gc_supply *supply = &gc->supply;
    if (!tn_lock_try(&supply->step_lock))
        return false;
    int other_step_count = atomic_fetch_add(&supply->step_count, 1);
    tn_lock_release(&supply->step_lock);
    bool has_done = step(gc, is_helper, (size_t)other_step_count);
    /* Publishes the step: pairs with the load in await_steps. */
    atomic_fetch_sub(&supply->step_count, 1);
    if (atomic_load(&supply->sleeper_count))
        tn_os_wake_all(&supply->step_count);
    return has_done;
}

static void await_steps(gc_supply *supply)
{
    for (int count; (count = atomic_load(&supply->step_count));)
        tn_os_await_counted(&supply->step_count, count, &supply->sleeper_count);
}

void gc_supply_halt(tn_gc *gc)
{
    tn_lock_acquire(&gc->supply.step_lock);
    await_steps(&gc->supply);
}

void gc_supply_resume(tn_gc *gc)
{
    tn_lock_release(&gc->supply.step_lock);
}

void gc_supply_freeze(tn_gc *gc, bool frozen)
{
    tn_lock_freeze(&gc->supply.step_lock, frozen);
    if (frozen)
        await_steps(&gc->supply);
}

void gc_supply_release(tn_gc *gc, size_t keep_bytes)
{
    while (discard_some(gc, SIZE_MAX) || release_block(gc, keep_bytes / GC_BLOCK_BYTES, false))
        continue;
}
