#include "gc/large.h"

#include "gc/heap.h"
#include "gc/waiters.h"

#include <string.h>

#define CLEARED_AT_ONCE_BYTES TN_MIB

/* The pool takes back this much quickly, and has it ready for the next. */
#define QUICK_RETURN_BYTES (2 * TN_MIB)

static size_t used_size(uint64_t header)
{
    return GC_LARGE_PAYLOAD_OFFSET - GC_WORD + gc_footprint(header) +
           gc_deck_count(header) * (GC_DECK_CARDS + 1);
}

size_t gc_large_span_size(uint64_t header)
{
    return tn_round_up(used_size(header), TN_UNIT_BYTES);
}

bool gc_large_is_born_old(const tn_gc *gc, uint64_t header)
{
    return gc->never_moves || (gc->has_goal && header & GC_TRACED &&
                               gc_footprint(header) > gc_policy_safe_bytes(gc->goal_ns));
}

/* Returns false if it gave way, as only a huge one does. */
static bool clear(const tn_gc *gc, char *start, size_t size)
{
    for (size_t done = 0; done < size; done += CLEARED_AT_ONCE_BYTES) {
        if (done && gc_is_raised(gc->hurry))
            return false;
        memset(start + done, 0, tn_min(size - done, CLEARED_AT_ONCE_BYTES));
    }
    return true;
}

gc_object *gc_large_alloc(tn_gc *gc, uint64_t header)
{
    size_t size = gc_large_span_size(header);
    bool zeroed;
    gc_block *block = gc_span_take(gc, size, gc->has_goal, &zeroed);
    if (!block && gc_blocks_make_way(gc))
        block = gc_span_take(gc, size, gc->has_goal, &zeroed);
    if (!block)
        return NULL;
    if (!zeroed && !clear(gc, (char *)block, used_size(header))) {
        gc_span_give(gc, block);
        return NULL;
    }
    block->is_large = true;
    gc_block_renew_salt(gc, block);
    block->epoch = gc->epoch;
    bool is_old = gc_large_is_born_old(gc, header);
    header |= GC_LARGE | (is_old ? GC_OLD | GC_WATCHED : 0);
    gc_set_header(gc_large_object(block), header);
    if (is_old) {
        gc_note_fixed(gc, (ptrdiff_t)gc_footprint(header));
        if (gc_allocates_marked(gc))
            gc_mark_object(gc_large_object(block), header);
    } else {
        gc->large.allocated_bytes += gc_footprint(header);
        gc_add_burden(gc, header & GC_TRACED ? gc_footprint(header) / 4 : 0);
    }
    gc_span_label_inside(block, GC_LABEL_INSIDE);
    gc_block_set_label(block, is_old ? GC_LABEL_OLD : GC_LABEL_YOUNG);
    tn_list_push(is_old ? &gc->large.old : &gc->large.young, &block->link);
    gc_publish(); /* before any slot leads a marker here */
    return gc_large_object(block);
}

static void free_object(tn_gc *gc, tn_list *list, gc_block *block)
{
    gc_object *object = gc_large_object(block);
    if (gc->poisons)
        memset(gc_base_of(object), GC_POISON, tn_min(gc_footprint(gc_header(object)), TN_MIB));
    tn_list_remove(list, &block->link);
    gc_waiters_free(gc, block);
    if (gc->goal_ns && (gc_label_of(block) == GC_LABEL_OLD ||
                        tn_span_size(tn_entry_at(block)) > QUICK_RETURN_BYTES))
        gc_supply_discard(gc, block);
    else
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
            block->epoch = gc->epoch;
            gc_block_set_label(block, GC_LABEL_OLD);
            tn_list_remove(&gc->large.young, &block->link);
            tn_list_push(&gc->large.old, &block->link);
        }
    }
    gc->large.allocated_bytes = 0;
}

bool gc_large_sweep_one(tn_gc *gc)
{
    gc_block *block = (gc_block *)gc->large.unswept.first;
    if (block && gc_is_marked(gc_large_object(block))) {
        block->marks[0] = 0;
        block->epoch = gc->epoch;
        gc_waiters_free(gc, block);
        tn_list_push(&gc->large.old, tn_list_pop(&gc->large.unswept));
    } else if (block) {
        free_object(gc, &gc->large.unswept, block);
    }
    return block != NULL;
}

void gc_large_free_unmarked(tn_gc *gc)
{
    GC_EACH_BLOCK (block, &gc->large.old)
        if (!gc_is_marked(gc_large_object(block)))
            free_object(gc, &gc->large.old, block);
}
