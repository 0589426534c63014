/* Emptying sparse blocks, a batch at a time: copy every marked object, then redirect the recorded
 * slots, the roots and the copies' own slots. See sparse.h for the whole story. */
#include "base/check.h"
#include "gc/collect.h"
#include "gc/evacuate.h"

#include <string.h>

/* Enough for a sparse block's objects, though each grew by two words and they packed badly. */
#define RESERVE_BLOCKS 3

typedef struct relocation {
    tn_gc *gc;
    gc_batch *batch;
    gc_context to;
    gc_object *copy; /* whose slots are being visited */
} relocation;

static void stick_if_in_batch(void *context, gc_object *object)
{
    if (gc_label_of(object) == GC_LABEL_SPARSE && gc_block_of(object)->batch == context)
        gc_sparse_stick(object);
}

static void copy(void *context, gc_object *object)
{
    relocation *r = context;
    uint64_t header = gc_header(object);
    size_t size = gc_footprint(header) + gc_move_slack(header);
    if (!gc_fits(&r->to, size)) {
        gc_old_close(&r->gc->old, &r->to);
        bool is_open = gc_old_open(r->gc, &r->gc->old, &r->to, size);
        TN_CHECK(is_open);
    }
    char *base = gc_aligned_base(r->to.cursor, header);
    header = gc_move(base, object, header);
    gc_set_header(gc_object_at(base), header);
    gc_note_start(base);
    r->to.cursor = base + gc_footprint(header);
    r->gc->stats.relocated_bytes += gc_footprint(header);
    gc_set_header(object, (uintptr_t)gc_object_at(base) | GC_FORWARDED);
}

static void redirect(void *context, gc_slot slot)
{
    const gc_object *target = gc_slot_target(((const relocation *)context)->gc->tags, slot);
    if (gc_label_of(target) == GC_LABEL_EMPTIED)
        gc_slot_redirect(slot, gc_forwarded_to(gc_header(target)));
}

static void redirect_or_record(void *context, gc_slot slot)
{
    const relocation *r = context;
    const gc_object *target = gc_slot_target(r->gc->tags, slot);
    if (gc_label_of(target) == GC_LABEL_SPARSE && gc_block_of(target)->batch != r->batch)
        gc_sparse_record(r->gc, r->copy, slot, target);
    else
        redirect(context, slot);
}

static void scan_copy(void *context, gc_object *original)
{
    relocation *r = context;
    r->copy = gc_forwarded_to(gc_header(original));
    gc_visit_slots(gc_types_by_id(&r->gc->types), r->copy, redirect_or_record, r);
}

/* A record inside an object that has moved is out of date, and its copy has made another. */
static void redirect_record(relocation *r, uintptr_t record)
{
    tn_gc *gc = r->gc;
    if (record & GC_RECORD_RELEASE)
        redirect(r, (gc_slot){&gc->releases.objects.entries[record / 8], false});
    else if (gc_label_of((void *)record) == GC_LABEL_EMPTIED)
        return;
    else if (record & GC_RECORD_HOLDER)
        gc_visit_slots(gc_types_by_id(&gc->types), (gc_object *)(record - GC_RECORD_HOLDER),
                       redirect, r);
    else
        redirect(r, gc_slot_of_entry(record));
}

#define EACH_BLOCK_OF(block, r)                                      \
    for (gc_block *block = (gc_block *)(r)->gc->sparse.blocks.first; \
         block && block->batch == (r)->batch; block = (gc_block *)block->link.next)

static void relocate_batch(relocation *r)
{
    tn_gc *gc = r->gc;
    gc_threads_visit(gc, false, stick_if_in_batch, r->batch);
    EACH_BLOCK_OF (block, r) {
        if (block->is_stuck || !gc_blocks_reserve(gc, RESERVE_BLOCKS))
            continue;
        gc_old_forget_dead(gc, block);
        gc_block_visit_starts(block, copy, r);
        gc_block_set_label(block, GC_LABEL_EMPTIED);
    }
    gc_old_close(&gc->old, &r->to);

    for (uintptr_t record; gc_pile_pop(&r->batch->records, &gc->account, &record, sizeof record);)
        redirect_record(r, record);
    gc_roots_visit(&gc->roots, redirect, r);
    GC_EACH_ANCHOR (anchor, &r->batch->anchors)
        redirect(r, gc_anchor_slot(anchor));
    EACH_BLOCK_OF (block, r)
        if (gc_label_of(block) == GC_LABEL_EMPTIED)
            gc_block_visit_starts(block, scan_copy, r);

    EACH_BLOCK_OF (block, r) {
        if (gc_label_of(block) != GC_LABEL_EMPTIED)
            continue;
        memset(block->starts, 0, sizeof block->starts);
        if (gc->poisons)
            memset(block + 1, GC_POISON, GC_BLOCK_CAPACITY);
    }
}

/* Another batch is begun only if there is time for one as long as the last. */
bool gc_relocate(tn_gc *gc, gc_slice *slice)
{
    for (gc_batch *batch; (batch = (gc_batch *)gc->sparse.batches.first);) {
        uint64_t start_ns = tn_os_now_ns();
        size_t work = batch->live_bytes;
        if (!batch->is_dropped)
            relocate_batch(&(relocation){.gc = gc, .batch = batch});
        gc_sparse_end_batch(gc);
        if (!gc_slice_spend(slice, work) || 2 * tn_os_now_ns() - start_ns > slice->deadline_ns)
            break;
    }
    return !gc->sparse.batches.first;
}
