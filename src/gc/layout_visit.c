#include "gc/layout.h"

void tn_trace_ref(tn_tracer *tracer, void *slot)
{
    tracer->visit(tracer->context, (gc_slot){slot, false});
}

void tn_trace_value(tn_tracer *tracer, tn_value *slot)
{
    tracer->visit(tracer->context, (gc_slot){slot, true});
}

/* The first run that ends after `word`. */
static const gc_run *run_from(const gc_record *record, size_t word)
{
    size_t low = 0;
    for (size_t high = word ? record->run_count : 0; low < high;) {
        size_t middle = (low + high) / 2;
        if ((size_t)record->runs[middle].word + record->runs[middle].count <= word)
            low = middle + 1;
        else
            high = middle;
    }
    return record->runs + low;
}

TN_INLINE void visit_record(const gc_record *record, tn_impl_word *words, size_t from, size_t to,
                            unsigned sets, gc_slot_visitor *visit, void *context)
{
    unsigned strong = record->key.count ? GC_DEPENDENT : GC_STRONG;
    if (sets & GC_KEYS && record->key.count && record->key.word >= from && record->key.word < to)
        visit(context, gc_key_of(record, words));
    const gc_run *end = record->runs + record->run_count;
    for (const gc_run *run = run_from(record, from); run < end && run->word < to; run++)
        if (sets & (run->is_weak ? GC_WEAK : strong))
            for (size_t i = tn_max(run->word, from); i < tn_min((size_t)run->word + run->count, to);
                 i++)
                visit(context, (gc_slot){&words[i], run->is_value});
}

void gc_record_visit(const gc_record *record, tn_impl_word *words, unsigned sets,
                     gc_slot_visitor *visit, void *context)
{
    visit_record(record, words, 0, SIZE_MAX, sets, visit, context);
}

/* The words at which the elements that `range` touches start and end. */
static gc_range elements_in(const gc_layout *layout, gc_range range)
{
    size_t first = layout->fixed.word_count, stride = layout->element.word_count;
    if (stride)
        range.from = first + tn_excess(range.from, first) / stride * stride;
    range.to = stride ? tn_min(range.to, tn_impl_size(gc_header(range.object)) / GC_WORD) : 0;
    return range;
}

static bool has_any(const gc_record *record, unsigned sets)
{
    bool found = record->key.count && sets & GC_KEYS;
    for (size_t i = 0; !found && i < record->run_count; i++)
        found = sets & (record->runs[i].is_weak ? GC_WEAK
                        : record->key.count     ? GC_DEPENDENT
                                                : GC_STRONG);
    return found;
}

void gc_layout_visit(const gc_layout *layout, gc_range range, unsigned sets, gc_slot_visitor *visit,
                     void *context)
{
    tn_impl_word *words = gc_words_of(range.object);
    if (layout->trace && !range.from && sets & GC_STRONG)
        layout->trace(range.object, &(tn_tracer){visit, context});
    visit_record(&layout->fixed, words, range.from, range.to, sets, visit, context);
    if (!has_any(&layout->element, sets))
        return;
    gc_range tail = elements_in(layout, range);
    for (size_t at = tail.from; at < tail.to; at += layout->element.word_count)
        visit_record(&layout->element, words + at, tn_excess(range.from, at), range.to - at, sets,
                     visit, context);
}

void gc_layout_visit_ephemerons(const gc_layout *layout, gc_range range,
                                gc_ephemeron_visitor *visit, void *context)
{
    tn_impl_word *words = gc_words_of(range.object);
    if (layout->fixed.key.count && range.from < layout->fixed.word_count)
        visit(context, &layout->fixed, words);
    if (!layout->element.key.count)
        return;
    gc_range tail = elements_in(layout, range);
    for (size_t at = tail.from; at < tail.to; at += layout->element.word_count)
        visit(context, &layout->element, words + at);
}
