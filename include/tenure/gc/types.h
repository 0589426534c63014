/* Types tell the collector where an object's references are. */
#ifndef TENURE_GC_TYPES_H
#define TENURE_GC_TYPES_H

#include <tenure/gc/heaps.h>

/* A type of one heap; never 0. Specs with the same id and layout give equal types in all heaps. */
typedef uint64_t tn_type;

#define TN_TYPE_ID_MAX 65535

/* The bit for `field` in a mask. It does not compile unless the field is one aligned word within
 * the first 512 bytes. */
#define TN_REF(type, field)                                                                 \
    ((uint64_t)sizeof(char[offsetof(type, field) < 512 && offsetof(type, field) % 8 == 0 && \
                                   sizeof(__typeof__(((type *)0)->field)) == 8              \
                               ? 1                                                          \
                               : -1])                                                       \
     << offsetof(type, field) / 8)

typedef enum tn_field_kind {
    TN_FIELD_REF,
    TN_FIELD_VALUE,
    TN_FIELD_WEAK_REF,
    TN_FIELD_WEAK_VALUE
} tn_field_kind;

/* Slots at any offset, for structs that a mask cannot cover. */
typedef struct tn_field {
    size_t offset, size; /* in bytes, both multiples of 8 */
    tn_field_kind kind;
} tn_field;

/* The initializer of a tn_field for `field`, which is one slot or an array of them. */
#define TN_FIELD(type, field, kind)                                           \
    {                                                                         \
        offsetof(type, field), sizeof(__typeof__(((type *)0)->field)), (kind) \
    }

/* What follows a type's fixed part, in objects from tn_new_array. */
typedef enum tn_tail {
    TN_TAIL_NONE,
    TN_TAIL_BYTES, /* never scanned */
    TN_TAIL_REFS,
    TN_TAIL_VALUES,
    TN_TAIL_WEAK_REFS,
    TN_TAIL_WEAK_VALUES,
    TN_TAIL_STRUCTS /* as `element` describes them */
} tn_tail;

/* The struct of a TN_TAIL_STRUCTS. Its fields mean what they do in tn_type_spec. */
typedef struct tn_element_spec {
    size_t size;
    uint64_t refs, values, weak, key;
    const tn_field *fields;
    size_t field_count;
} tn_element_spec;

typedef struct tn_tracer tn_tracer;

/* Reports each slot of an object, or of some roots, exactly once. It may run on any thread while
 * the program is stopped. It reads no other collected object, and calls only the two below. */
typedef void tn_trace_function(void *object, tn_tracer *tracer);

/* `slot` holds NULL or a reference. The collector may change it. */
TN_API void tn_trace_ref(tn_tracer *tracer, void *slot);
TN_API void tn_trace_value(tn_tracer *tracer, tn_value *slot);

typedef struct tn_type_spec {
    const char *name; /* for messages; copied, as all that the spec points at is */
    size_t size;      /* of the fixed part; the tail starts here */
    uint64_t refs;    /* fields that hold NULL or a reference: TN_REF(...) | TN_REF(...) */
    uint64_t values;  /* fields that hold a tn_value, likewise */
    tn_tail tail;
    unsigned id; /* 1 to TN_TYPE_ID_MAX, for tn_id_of; the default is the lowest that is free */

    /* For snapshots, as in "left, right": the fixed part's slots, in the order that they lie in. */
    const char *slot_names;

    /* Fields that keep nothing alive. When its target dies, such a field becomes NULL, and a value
     * keeps its tag bits. Each is a reference unless it is also in `values`. See tn_load_weak. */
    uint64_t weak;

    /* One field, likewise, that makes the struct an ephemeron: its other slots, but for a tail and
     * a callback's, keep their targets alive only while the key's target lives, and their
     * references are cleared with the key. A key that refers to nothing counts as alive. */
    uint64_t key;

    const tn_field *fields; /* further slots */
    size_t field_count;

    tn_element_spec element;

    size_t alignment; /* 8, the default, or 16 */

    /* Finds the slots that the above cannot: beside a tag, or in a buffer that the object owns.
     * Call tn_will_change before writing those. It first sees the object zeroed. */
    tn_trace_function *trace;

    /* Frees what a dead object owns outside the heap, within the collection that finds it dead,
     * after any finalizer. The object's references are stale by then. It may call tn_free and
     * tn_gc_add_external, and nothing else of the collector's. */
    void (*release)(tn_gc *gc, void *object);
} tn_type_spec;

TN_API tn_type tn_impl_gc_define(tn_gc *gc, const tn_type_spec *spec, size_t spec_size);

/* Adds a type to `gc`. Any thread, at any time. Returns 0 with ENOMEM, or with EINVAL and a line
 * on standard error that says what is wrong with `spec`. */
static inline tn_type tn_gc_define(tn_gc *gc, const tn_type_spec *spec)
{
    return tn_impl_gc_define(gc, spec, sizeof *spec);
}

/* Returns the type of `object`, which is in `gc`. */
TN_API tn_type tn_type_of(tn_gc *gc, const void *object);

/* Returns the name of `type`, valid as long as `gc`. */
TN_API const char *tn_type_name(tn_gc *gc, tn_type type);

#endif
