#include "pool/survey.h"

#include "pool/mapping.h"

_Static_assert(sizeof(tn_noted_span) <= TN_ENTRY_BYTES, "a note is kept in the entry");

enum { KIND_SHIFT = 36, CHECK_SHIFT = 40 };

/* An entry keeps whatever its last holder left there. */
static uint64_t check_of(const tn_span *span)
{
    return tn_scramble(tn_span_tag(span) ^ TN_PEEK(span->extent)) >> CHECK_SHIFT;
}

void tn_survey_note(const tn_plot *plot)
{
    tn_noted_span *entry = tn_noted_span_at(plot->start);
    TN_POKE(entry->note, plot->used_bytes | (uint64_t)plot->kind << KIND_SHIFT |
                             check_of(&entry->span) << CHECK_SHIFT);
    if (plot->kind == TN_PLOT_CODE)
        TN_POKE(entry->holders[0], plot->committed_bytes);
}

static TN_NOINLINE TN_UNSANITIZED void copy_entry(tn_entry *copy, const volatile uint64_t *words)
{
    for (size_t i = 0; i < TN_COUNT_OF(copy->words); i++)
        copy->words[i] = words[i];
}

static tn_plot plot_of(const tn_entry *entry)
{
    static const uint8_t kinds[TN_SPAN_KIND_MASK + 1] = {
        [TN_SPAN_PAGE] = TN_PLOT_SMALL,       [TN_SPAN_PAGE_SHARED] = TN_PLOT_SMALL,
        [TN_SPAN_ARENA] = TN_PLOT_MEDIUM,     [TN_SPAN_LARGE] = TN_PLOT_LARGE,
        [TN_SPAN_MAPPING] = TN_PLOT_LARGE,    [TN_SPAN_ZONE] = TN_PLOT_ZONE,
        [TN_SPAN_GC] = TN_PLOT_SPARE_BLOCKS,  [TN_SPAN_CODE] = TN_PLOT_CODE,
        [TN_SPAN_METADATA] = TN_PLOT_RECORDS, [TN_SPAN_DIRTY] = TN_PLOT_CUSHION,
        [TN_SPAN_CLEAN] = TN_PLOT_RETURNED,   [TN_SPAN_BUSY] = TN_PLOT_CUSHION};
    tn_span_kind kind = tn_tag_kind(entry->span.tag);
    tn_plot plot = {.start = tn_span_start(&entry->span),
                    .size = tn_span_size(&entry->span),
                    .kind = kinds[kind]};
    if (kind == TN_SPAN_MAPPING) {
        plot.start = ((const tn_mapping *)entry)->start;
        plot.size = ((const tn_mapping *)entry)->size;
    }
    plot.committed_bytes = kind == TN_SPAN_CLEAN ? 0 : plot.size;
    plot.used_bytes = kind >= TN_SPAN_DIRTY || kind == TN_SPAN_GC ? 0 : plot.size;

    uint64_t note = entry->noted.note;
    bool takes_notes = kind == TN_SPAN_ARENA || kind == TN_SPAN_GC || kind == TN_SPAN_CODE;
    if (takes_notes && note >> CHECK_SHIFT == check_of(&entry->span)) {
        plot.kind = (tn_plot_kind)tn_min(note >> KIND_SHIFT & 15, TN_PLOT_RETURNED);
        if (kind == TN_SPAN_CODE)
            plot.committed_bytes = tn_min(entry->noted.holders[0], plot.size);
        plot.used_bytes = tn_min(note & tn_low_bits(KIND_SHIFT), plot.committed_bytes);
    }
    return plot;
}

/* Returns where to look next. */
static const char *visit_unit(const char *unit, tn_plot_visitor *visit, void *context)
{
    tn_entry entry;
    copy_entry(&entry, (const void *)tn_entry_at(unit));
    if (!entry.span.tag || tn_span_start(&entry.span) != unit || !tn_span_size(&entry.span))
        return unit + TN_UNIT_BYTES;
    tn_plot plot = plot_of(&entry);
    if (tn_align_down(plot.start, TN_UNIT_BYTES) == unit && plot.size <= TN_SPAN_MAX_BYTES)
        visit(context, plot, &entry);
    return tn_span_end(&entry.span);
}

/* A mapping may start in a unit that is only partly Tenure's, just before those that are. */
void tn_survey(tn_plot_visitor *visit, void *context)
{
    for (const char *at = (const char *)TN_UNIT_BYTES; (at = tn_pagemap_next_ours(at));) {
        const char *before = at - TN_UNIT_BYTES;
        const char *next = tn_pagemap_is_ours(before) ? at : visit_unit(before, visit, context);
        at = next > at ? next : visit_unit(at, visit, context);
    }
}
