/* Types are data, so tracing an object makes no indirect call. A plain type is two masks and a
 * tail. Any other has a layout as well, and is traced out of line (layout.h). */
#ifndef TN_GC_TYPES_H
#define TN_GC_TYPES_H

#include "gc/object.h"

typedef struct gc_type {
    uint64_t refs, values;    /* a bit for each of the first 64 words */
    struct gc_layout *layout; /* if not NULL, it alone describes the slots */
    uint64_t header;          /* 0 while the id is free; set last */
    tn_type token;            /* what the program knows it by */
    size_t element_bytes;     /* 0 with no tail */
    void (*release)(tn_gc *gc, void *object);
    char *name; /* followed by each slot's, and then by an empty one */
} gc_type;

/* Mutators read the table with no lock, so one that has been outgrown is kept. */
typedef struct gc_type_table {
    size_t capacity;
    struct gc_type_table *outgrown;
    _Alignas(64) gc_type by_id[];
} gc_type_table;

typedef struct gc_types {
    gc_type_table *table; /* or NULL */
    size_t taken_below;   /* no id between 0 and this is free */
} gc_types;

/* Acquire, twice: pairs with the releases in types.c. */
static inline const gc_type *gc_types_find(const gc_types *types, uint64_t header)
{
    const gc_type_table *table = __atomic_load_n(&types->table, __ATOMIC_ACQUIRE);
    unsigned id = gc_type_id(header);
    return table && id < table->capacity &&
                   __atomic_load_n(&table->by_id[id].header, __ATOMIC_ACQUIRE)
               ? &table->by_id[id]
               : NULL;
}

/* For the types of the objects that exist already. */
static inline const gc_type *gc_types_by_id(const gc_types *types)
{
    const gc_type_table *table = __atomic_load_n(&types->table, __ATOMIC_ACQUIRE);
    return table ? table->by_id : NULL;
}

/* Ends the process unless `token` is a type of the heap. */
const gc_type *gc_type_of_token(const tn_gc *gc, tn_type token);

/* Returns the header of such an object, or 0 with errno set. */
uint64_t gc_header_for(const gc_type *type, size_t count);

/* The name of the fixed part's slot at `word`, or NULL. */
const char *gc_slot_name(const gc_type *type, size_t word);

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

/* These two take a plain type. */
TN_INLINE void gc_visit_plain(const gc_type *type, gc_object *object, uint64_t header,
                              gc_slot_visitor *visit, void *context)
{
    tn_impl_word *words = gc_words_of(object);
    gc_visit_mask(words, type->refs, false, visit, context);
    gc_visit_mask(words, type->values, true, visit, context);
    if (gc_tail(header) >= TN_TAIL_REFS)
        gc_visit_tail(type, words, 0, tn_impl_size(header) / GC_WORD, visit, context);
}

/* Visits the slots among the payload's words `from` to `to`, which may lie past its end. */
TN_INLINE void gc_visit_plain_range(const gc_type *type, gc_object *object, size_t from, size_t to,
                                    gc_slot_visitor *visit, void *context)
{
    uint64_t header = gc_header(object);
    tn_impl_word *words = gc_words_of(object);
    if (from < 64) {
        uint64_t within = ~tn_low_bits(from) & (to < 64 ? tn_low_bits(to) : UINT64_MAX);
        gc_visit_mask(words, type->refs & within, false, visit, context);
        gc_visit_mask(words, type->values & within, true, visit, context);
    }
    if (gc_tail(header) >= TN_TAIL_REFS)
        gc_visit_tail(type, words, from, tn_min(to, tn_impl_size(header) / GC_WORD), visit,
                      context);
}

#endif
