/* The slots of types that masks do not cover: big structs, arrays of structs, weak slots,
 * ephemerons and callbacks. An object is a fixed part and then elements, and each of those is a
 * record. */
#ifndef TN_GC_LAYOUT_H
#define TN_GC_LAYOUT_H

#include "gc/types.h"
#include "pool/account.h"

/* Neighbouring slots of one kind. */
typedef struct gc_run {
    uint32_t word, count;
    bool is_value, is_weak;
} gc_run;

typedef struct gc_record {
    const gc_run *runs; /* in order, and without the key */
    size_t run_count;
    size_t word_count;
    gc_run key; /* its count is 0 unless the record is an ephemeron */
} gc_record;

typedef struct gc_layout {
    gc_record fixed, element;
    tn_trace_function *trace;
    bool has_weak; /* slots or keys */
    size_t size_bytes;
    gc_run runs[];
} gc_layout;

struct tn_tracer {
    gc_slot_visitor *visit;
    void *context;
};

/* Part of an object: the payload's words `from` to `to`, which may lie past its end. */
typedef struct gc_range {
    gc_object *object;
    size_t from, to;
} gc_range;

static inline gc_range gc_whole(gc_object *object)
{
    return (gc_range){object, 0, SIZE_MAX};
}

/* What visiting it counts for in a slice. */
static inline size_t gc_range_work(gc_range range)
{
    return 256 +
           (tn_min(range.to, gc_word_count(gc_header(range.object))) - range.from) * 4 * GC_WORD;
}

/* Sets of slots. */
enum {
    GC_STRONG = 1,
    GC_WEAK = 2,
    GC_KEYS = 4,
    GC_DEPENDENT = 8, /* an ephemeron's strong slots, which GC_STRONG leaves out */
    GC_ALL_SLOTS = 15
};

/* Returns what is wrong with the spec's slots, or NULL. */
const char *gc_layout_fault(const tn_type_spec *spec);

bool gc_layout_is_needed(const tn_type_spec *spec);

/* Returns NULL when memory runs out. */
gc_layout *gc_layout_create(const tn_account *account, const tn_type_spec *spec);

/* Whether a slot is declared twice. */
bool gc_layout_has_overlap(const gc_layout *layout);

/* Visits the slots of the `sets` that are in `range`. A callback's are in its first word. */
void gc_layout_visit(const gc_layout *layout, gc_range range, unsigned sets, gc_slot_visitor *visit,
                     void *context);

void gc_record_visit(const gc_record *record, tn_impl_word *words, unsigned sets,
                     gc_slot_visitor *visit, void *context);

/* Visits each ephemeron that has a word in `range`. */
typedef void gc_ephemeron_visitor(void *context, const gc_record *record, tn_impl_word *words);
void gc_layout_visit_ephemerons(const gc_layout *layout, gc_range range,
                                gc_ephemeron_visitor *visit, void *context);

static inline gc_slot gc_key_of(const gc_record *record, tn_impl_word *words)
{
    return (gc_slot){&words[record->key.word], record->key.is_value};
}

/* Visits every slot of an object of any type, once. */
TN_INLINE void gc_visit_slots(const gc_type *by_id, gc_object *object, gc_slot_visitor *visit,
                              void *context)
{
    uint64_t header = gc_header(object);
    const gc_type *type = &by_id[gc_type_id(header)];
    if (!(header & GC_TRACED))
        return;
    if (type->layout)
        gc_layout_visit(type->layout, gc_whole(object), GC_ALL_SLOTS, visit, context);
    else
        gc_visit_plain(type, object, header, visit, context);
}

#endif
