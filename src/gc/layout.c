/* Checking a spec's slots, and turning them into a layout. */
#include "gc/layout.h"

#include "pool/metadata.h"

#include <stdlib.h>

static tn_element_spec fixed_part_of(const tn_type_spec *spec)
{
    return (tn_element_spec){spec->size, spec->refs,   spec->values,     spec->weak,
                             spec->key,  spec->fields, spec->field_count};
}

static tn_element_spec element_of(const tn_type_spec *spec)
{
    tn_tail tail = spec->tail;
    if (tail == TN_TAIL_STRUCTS)
        return spec->element;
    if (tail <= TN_TAIL_BYTES)
        return (tn_element_spec){0};
    bool is_value = tail == TN_TAIL_VALUES || tail == TN_TAIL_WEAK_VALUES;
    return (tn_element_spec){
        .size = GC_WORD, .refs = !is_value, .values = is_value, .weak = tail >= TN_TAIL_WEAK_REFS};
}

static uint64_t masked_slots(const tn_element_spec *part)
{
    return part->refs | part->values | part->weak | part->key;
}

static bool has_slots(const tn_element_spec *part)
{
    return masked_slots(part) || part->field_count;
}

static const char *fault_in_part(const tn_element_spec *part)
{
    uint64_t slots = masked_slots(part);
    if (part->size > GC_OBJECT_MAX_BYTES)
        return "its size is 32 GiB or more";
    if (slots && (tn_log2(slots) + 1) * GC_WORD > part->size)
        return "a field in .refs, .values, .weak or .key lies beyond .size";
    if (part->refs & part->values)
        return "a field is in both .refs and .values";
    if (part->key & (part->key - 1))
        return ".key has more than one field";
    if (part->field_count && !part->fields)
        return ".fields is NULL";
    for (size_t i = 0; i < part->field_count; i++) {
        const tn_field *field = &part->fields[i];
        if (!field->size || (field->offset | field->size) % GC_WORD)
            return "an entry of .fields is not whole, aligned words";
        if (field->size > tn_excess(part->size, field->offset))
            return "an entry of .fields lies beyond .size";
        if ((unsigned)field->kind > TN_FIELD_WEAK_VALUE)
            return "an entry of .fields has no tn_field_kind";
    }
    return NULL;
}

const char *gc_layout_fault(const tn_type_spec *spec)
{
    if ((unsigned)spec->tail > TN_TAIL_STRUCTS)
        return ".tail is not a tn_tail";
    if ((spec->tail == TN_TAIL_STRUCTS) != (spec->element.size || has_slots(&spec->element)))
        return "TN_TAIL_STRUCTS and .element go together";
    tn_element_spec fixed = fixed_part_of(spec), element = element_of(spec);
    if (has_slots(&element) && (spec->size | element.size) % GC_WORD)
        return "a tail of references or values needs a .size that is a multiple of 8";
    const char *fault = fault_in_part(&fixed);
    return fault ? fault : fault_in_part(&element);
}

bool gc_layout_is_needed(const tn_type_spec *spec)
{
    tn_element_spec element = element_of(spec);
    return spec->weak || spec->key || spec->field_count || spec->trace ||
           (spec->tail > TN_TAIL_VALUES && has_slots(&element));
}

static size_t run_count_of(const tn_element_spec *part)
{
    return (size_t)__builtin_popcountll(masked_slots(part) & ~part->key) + part->field_count;
}

static int compare_runs(const void *a, const void *b)
{
    uint32_t left = ((const gc_run *)a)->word, right = ((const gc_run *)b)->word;
    return (left > right) - (left < right);
}

static gc_record compile(const tn_element_spec *part, gc_run *runs, bool *has_weak)
{
    gc_record record = {.runs = runs, .word_count = has_slots(part) ? part->size / GC_WORD : 0};
    for (uint64_t rest = masked_slots(part); rest; rest &= rest - 1) {
        uint64_t bit = rest & -rest;
        gc_run run = {tn_lowest_bit(bit), 1, part->values & bit, part->weak & bit};
        *(part->key & bit ? &record.key : &runs[record.run_count++]) = run;
    }
    for (size_t i = 0; i < part->field_count; i++) {
        const tn_field *field = &part->fields[i];
        runs[record.run_count++] =
            (gc_run){(uint32_t)(field->offset / GC_WORD), (uint32_t)(field->size / GC_WORD),
                     field->kind == TN_FIELD_VALUE || field->kind == TN_FIELD_WEAK_VALUE,
                     field->kind >= TN_FIELD_WEAK_REF};
    }
    qsort(runs, record.run_count, sizeof *runs, compare_runs);
    *has_weak |= part->key != 0;
    for (size_t i = 0; i < record.run_count; i++)
        *has_weak |= runs[i].is_weak;
    return record;
}

gc_layout *gc_layout_create(const tn_account *account, const tn_type_spec *spec)
{
    tn_element_spec fixed = fixed_part_of(spec), element = element_of(spec);
    size_t size =
        sizeof(gc_layout) + (run_count_of(&fixed) + run_count_of(&element)) * sizeof(gc_run);
    gc_layout *layout = tn_metadata_alloc(account, size);
    if (!layout)
        return NULL;
    layout->size_bytes = size;
    layout->trace = spec->trace;
    layout->fixed = compile(&fixed, layout->runs, &layout->has_weak);
    layout->fixed.word_count = spec->size / GC_WORD;
    layout->element = compile(&element, layout->runs + layout->fixed.run_count, &layout->has_weak);
    return layout;
}

static bool overlaps(const gc_record *record)
{
    for (size_t i = 0; i < record->run_count; i++) {
        const gc_run *run = &record->runs[i];
        if ((i && run[-1].word + run[-1].count > run->word) ||
            (record->key.count && record->key.word - run->word < run->count))
            return true;
    }
    return false;
}

bool gc_layout_has_overlap(const gc_layout *layout)
{
    return overlaps(&layout->fixed) || overlaps(&layout->element);
}
