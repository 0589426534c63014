#include "gc/sparse.h"

#include "gc/heap.h"

/* A block that could not be emptied is left out of this many sweeps' choices. */
#define REST_SWEEPS 3

enum { UNDECIDED, GIVING_BACK, BATCHING };

static size_t marked_bytes(const gc_block *block)
{
    size_t count = 0;
    for (size_t i = 0; i < GC_BITMAP_LENGTH && count * GC_WORD <= GC_SPARSE_MAX_BYTES; i++)
        count += block->marks[i] == UINT64_MAX ? 64 : (size_t)__builtin_popcountll(block->marks[i]);
    return count * GC_WORD;
}

bool gc_sparse_set_aside(tn_gc *gc, gc_block *block)
{
    if (block->rest_count) {
        block->rest_count--;
        return false;
    }
    size_t live_bytes = gc->sparse.is_open ? marked_bytes(block) : SIZE_MAX;
    if (live_bytes > GC_SPARSE_MAX_BYTES)
        return false;
    tn_list_append(&gc->sparse.aside, &block->link);
    gc->sparse.aside_free_bytes += GC_BLOCK_CAPACITY - live_bytes;
    return true;
}

static bool add_to_batch(tn_gc *gc, gc_block *block)
{
    gc_sparse_space *sparse = &gc->sparse;
    size_t live_bytes = marked_bytes(block) + 4 * GC_ITEM_WORK;
    gc_batch *batch = (gc_batch *)sparse->batches.last;
    if (!batch || batch->live_bytes + live_bytes > gc_policy_batch_bytes(gc->goal_ns)) {
        if (!(batch = tn_metadata_alloc(&gc->account, sizeof *batch)))
            return false;
        tn_list_append(&sparse->batches, &batch->link);
    }
    batch->live_bytes += live_bytes;
    gc_old_forget_dead(gc, block);
    block->batch = batch;
    block->is_stuck = false;
    gc_block_set_label(block, GC_LABEL_SPARSE);
    tn_list_append(&sparse->blocks, &block->link);
    return true;
}

static bool free_emptied(tn_gc *gc, gc_slice *slice)
{
    for (gc_block *block; (block = (gc_block *)tn_list_pop(&gc->sparse.emptied));) {
        gc_block_give(gc, block);
        if (!gc_slice_spend(slice, 4 * GC_ITEM_WORK))
            return false;
    }
    return true;
}

bool gc_sparse_choose(tn_gc *gc, gc_slice *slice)
{
    gc_sparse_space *sparse = &gc->sparse;
    if (!free_emptied(gc, slice) || !gc_sweep(gc, slice))
        return false;
    sparse->is_open = false;
    if (gc->cycle.step == UNDECIDED)
        gc->cycle.step =
            gc->stresses_slices || gc_policy_wants_relocation(&gc->policy, sparse->aside_free_bytes,
                                                              gc->old.hole_bytes)
                ? BATCHING
                : GIVING_BACK;
    for (gc_block *block; (block = (gc_block *)tn_list_pop(&sparse->aside));) {
        if (gc->cycle.step == GIVING_BACK || !add_to_batch(gc, block))
            gc_old_sweep_block(gc, &gc->old, block);
        if (!gc_slice_spend(slice, GC_STEP_WORK))
            return false;
    }
    sparse->aside_free_bytes = 0;
    return true;
}

static void add_record(tn_gc *gc, const gc_object *target, uintptr_t record)
{
    gc_batch *batch = gc_block_of(target)->batch;
    if (batch->is_dropped || record == batch->last_record)
        return;
    batch->last_record = record;
    batch->is_dropped = ++batch->record_count > gc_policy_batch_records(gc->goal_ns) ||
                        !gc_pile_push(&batch->records, &gc->account, &record, sizeof record);
}

/* A block's objects move together, and their copies are scanned. */
void gc_sparse_record(tn_gc *gc, gc_object *holder, gc_slot slot, const gc_object *target)
{
    if (gc_block_of(holder) != gc_block_of(target))
        add_record(gc, target,
                   gc_has_callback(gc, holder) ? (uintptr_t)holder | GC_RECORD_HOLDER
                                               : gc_slot_entry(slot));
}

void gc_sparse_record_release(tn_gc *gc, size_t index)
{
    const gc_object *object = (gc_object *)gc->releases.objects.entries[index];
    if (gc_label_of(object) == GC_LABEL_SPARSE)
        add_record(gc, object, index * 8 | GC_RECORD_RELEASE);
}

void gc_sparse_end_batch(tn_gc *gc)
{
    gc_sparse_space *sparse = &gc->sparse;
    gc_batch *batch = (gc_batch *)tn_list_pop(&sparse->batches);
    for (gc_block *block; (block = (gc_block *)sparse->blocks.first) && block->batch == batch;) {
        tn_list_pop(&sparse->blocks);
        block->batch = NULL;
        if (gc_label_of(block) == GC_LABEL_EMPTIED) {
            tn_list_append(&sparse->emptied, &block->link);
            gc->old.block_count--;
            continue;
        }
        gc_block_set_label(block, GC_LABEL_OLD);
        block->rest_count = REST_SWEEPS;
        tn_list_append(gc_is_unswept(gc, block) ? &gc->old.unswept : &gc->old.swept, &block->link);
    }
    gc_anchors_unbatch(gc, &batch->anchors);
    gc_pile_destroy(&batch->records, &gc->account);
    tn_metadata_free(&gc->account, batch, sizeof *batch);
}

void gc_sparse_drop(tn_gc *gc)
{
    gc_sparse_space *sparse = &gc->sparse;
    while (sparse->batches.first)
        gc_sparse_end_batch(gc);
    gc_slice slice = gc_slice_whole();
    free_emptied(gc, &slice);
    tn_list_splice(&gc->old.unswept, &sparse->aside);
    *sparse = (gc_sparse_space){0};
}
