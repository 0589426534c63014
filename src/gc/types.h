/* Types are data, so tracing an object makes no indirect call. */
#ifndef TN_GC_TYPES_H
#define TN_GC_TYPES_H

#include "gc/object.h"

typedef struct gc_type {
    uint64_t refs, values; /* a bit for each of the first 64 words */
    tn_type header;        /* 0 while the id is free */
    char *name;
} gc_type;

typedef struct gc_types {
    gc_type *by_id;
    size_t capacity;
    size_t taken_below; /* no id between 0 and this is free */
} gc_types;

static inline const gc_type *gc_types_find(const gc_types *types, uint64_t header)
{
    unsigned id = gc_type_id(header);
    return id < types->capacity && types->by_id[id].header ? &types->by_id[id] : NULL;
}

void gc_types_destroy(tn_gc *gc);

/* Visitors are inlined along with the loops below. */
typedef void gc_slot_visitor(void *context, gc_slot slot);

TN_INLINE void gc_visit_mask(tn_impl_word *words, uint64_t mask, bool is_value,
                             gc_slot_visitor *visit, void *context)
{
    for (; mask; mask &= mask - 1)
        visit(context, (gc_slot){&words[tn_lowest_bit(mask)], is_value});
}

/* Visits the tail's slots among the payload's words `from` to `to`. */
TN_INLINE void gc_visit_tail(const gc_type *type, tn_impl_word *words, size_t from, size_t to,
                             gc_slot_visitor *visit, void *context)
{
    from = tn_max(from, tn_impl_size(type->header) / GC_WORD);
    if (gc_tail(type->header) == TN_TAIL_REFS)
        for (size_t i = from; i < to; i++)
            visit(context, (gc_slot){&words[i], false});
    else
        for (size_t i = from; i < to; i++)
            visit(context, (gc_slot){&words[i], true});
}

TN_INLINE void gc_visit_slots(const gc_type *by_id, gc_object *object, uint64_t header,
                              gc_slot_visitor *visit, void *context)
{
    const gc_type *type = &by_id[gc_type_id(header)];
    tn_impl_word *words = gc_words_of(object);
    gc_visit_mask(words, type->refs, false, visit, context);
    gc_visit_mask(words, type->values, true, visit, context);
    if (gc_tail(header) >= TN_TAIL_REFS)
        gc_visit_tail(type, words, 0, gc_word_count(header) - 1, visit, context);
}

/* Visits the slots among the payload's words `from` to `to`, which may lie past its end. */
TN_INLINE void gc_visit_range(const gc_type *by_id, gc_object *object, size_t from, size_t to,
                              gc_slot_visitor *visit, void *context)
{
    uint64_t header = gc_header(object);
    const gc_type *type = &by_id[gc_type_id(header)];
    tn_impl_word *words = gc_words_of(object);
    if (from < 64) {
        uint64_t within = ~tn_low_bits(from) & (to < 64 ? tn_low_bits(to) : UINT64_MAX);
        gc_visit_mask(words, type->refs & within, false, visit, context);
        gc_visit_mask(words, type->values & within, true, visit, context);
    }
    if (gc_tail(header) >= TN_TAIL_REFS)
        gc_visit_tail(type, words, from, tn_min(to, gc_word_count(header) - 1), visit, context);
}

#endif
