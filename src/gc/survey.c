#include "gc/survey.h"

#include "pool/survey.h"

/* Counting the holes reads far less than counting the objects would. */
static uint64_t *free_bytes_of(const void *inside_block)
{
    return &tn_noted_span_at(gc_block_of(inside_block))->holders[GC_HOLDER_SCRATCH];
}

static void start_count(void *unused, gc_block *block)
{
    (void)unused;
    TN_POKE(*free_bytes_of(block), 0);
}

static void count_hole(const void *hole, size_t size)
{
    TN_POKE(*free_bytes_of(hole), *free_bytes_of(hole) + size);
}

static void add_footprint(void *sum, gc_object *object)
{
    uint64_t header = gc_header(object);
    *(size_t *)sum += header & GC_FORWARDED ? 0 : gc_footprint(header);
}

static size_t used_bytes(const tn_gc *gc, gc_block *block)
{
    size_t bytes = 0;
    if (block->is_large && gc_is_unswept(gc, block) && !gc_is_marked(gc_large_object(block)))
        return 0;
    if (!block->is_large && gc_is_unswept(gc, block))
        for (size_t i = 0; i < GC_BITMAP_LENGTH; i++)
            bytes += (size_t)__builtin_popcountll(block->marks[i]) * GC_WORD;
    else if (block->is_large || gc_label_of(block) == GC_LABEL_SPARSE)
        gc_block_visit_starts(block, add_footprint, &bytes);
    else
        bytes = tn_excess(GC_BLOCK_CAPACITY, *free_bytes_of(block));
    return bytes;
}

static void note_block(void *gc, gc_block *block)
{
    tn_survey_note(&(tn_plot){.start = (const char *)block,
                              .used_bytes = used_bytes(gc, block),
                              .kind = block->is_large                     ? TN_PLOT_LARGE_OBJECTS
                                      : gc_label_of(block) < GC_LABEL_OLD ? TN_PLOT_YOUNG
                                      : block->is_fixed && !((tn_gc *)gc)->never_moves
                                          ? TN_PLOT_PINNED
                                          : TN_PLOT_OLD});
}

static void note_spares(gc_supply *supply)
{
    tn_lock_acquire(&supply->lock);
    const tn_list *lists[] = {&supply->free_blocks, &supply->dead_spans};
    for (size_t i = 0; i < TN_COUNT_OF(lists); i++)
        GC_EACH_BLOCK (block, lists[i])
            tn_survey_note(&(tn_plot){.start = (const char *)block, .kind = TN_PLOT_SPARE_BLOCKS});
    tn_lock_release(&supply->lock);
}

static void count_pin(void *context, gc_slot slot)
{
    gc_figures *figures = context;
    gc_object *object = (gc_object *)TN_PEEK(*slot.at);
    if (object) {
        figures->pin_count++;
        add_footprint(&figures->pinned_bytes, object);
    }
}

gc_figures gc_survey(tn_gc *gc)
{
    gc_visit_blocks(gc, start_count, NULL);
    gc_young_visit_holes(&gc->young, count_hole);
    gc_old_visit_holes(&gc->old, count_hole);
    gc_old_visit_holes(&gc->fixed, count_hole);
    gc_visit_blocks(gc, note_block, gc);
    note_spares(&gc->supply);

    gc_figures figures = {.gc = gc,
                          .title = gc_title_of(gc),
                          .held_bytes = TN_PEEK(gc->budget.total.bytes),
                          .limit_bytes = gc->budget.limit_bytes,
                          .external_bytes = gc_external_bytes(gc),
                          .aged_bytes = gc->aged_bytes};
    memcpy(figures.budget_bytes, gc->policy.budget_bytes, sizeof figures.budget_bytes);
    gc_anchors_visit(gc, GC_ANCHOR_PIN, GC_ANCHOR_YOUNG, count_pin, &figures);
    gc_anchors_visit(gc, GC_ANCHOR_PIN, GC_ANCHOR_OLD, count_pin, &figures);
    return figures;
}
