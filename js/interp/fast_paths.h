/* The small functions that handlers are made of. */
#ifndef JS_INTERP_FAST_PATHS_H
#define JS_INTERP_FAST_PATHS_H

#include "interp/slow_paths.h"
#include "runtime/typed_array.h"

/* ---- Operators ---- */

JS_INLINE bool js_are_ints(js_value a, js_value b)
{
    return JS_LIKELY(js_is_int(a & b));
}

JS_INLINE bool js_are_numbers(js_value a, js_value b)
{
    return JS_LIKELY(js_is_number(a)) && JS_LIKELY(js_is_number(b));
}

/* These return false unless the result is an int32. */

JS_INLINE bool js_add_ints(int32_t a, int32_t b, int32_t *result)
{
    return JS_LIKELY(!__builtin_add_overflow(a, b, result));
}

JS_INLINE bool js_subtract_ints(int32_t a, int32_t b, int32_t *result)
{
    return JS_LIKELY(!__builtin_sub_overflow(a, b, result));
}

JS_INLINE bool js_multiply_ints(int32_t a, int32_t b, int32_t *result)
{
    return JS_LIKELY(!__builtin_mul_overflow(a, b, result)) && (JS_LIKELY(*result) || (a | b) >= 0);
}

JS_INLINE bool js_remainder_of_ints(int32_t a, int32_t b, int32_t *result)
{
    if (JS_UNLIKELY(b <= 0))
        return false;
    *result = a % b;
    return JS_LIKELY(a >= 0) || *result;
}

JS_INLINE js_value js_unsigned_noting(uint16_t *pc, uint32_t number)
{
    if (JS_LIKELY(number <= INT32_MAX))
        return js_int((int32_t)number);
    js_note_seen(pc, JS_SEEN_WIDE);
    return js_double(number);
}

/* The hole is false. */
JS_INLINE bool js_is_truthy(js_value value)
{
    if (value <= JS_UNDEFINED)
        return value == JS_TRUE;
    if (js_is_int(value))
        return js_as_int(value);
    return js_is_object(value) || js_convert_to_boolean(value);
}

JS_INLINE bool js_passes_type_test(js_value value, js_type_test test)
{
    if (test == JS_TYPE_STRING)
        return js_is_string(value);
    if (test == JS_TYPE_FUNCTION)
        return js_is_callable(value);
    if (test == JS_TYPE_NUMBER)
        return js_is_number(value);
    if (test == JS_TYPE_UNDEFINED)
        return value == JS_UNDEFINED;
    return test == JS_TYPE_ANY_OBJECT ? js_is_object(value) : js_type_of(value) == test;
}

typedef enum js_answer { JS_NO, JS_YES, JS_UNKNOWN } js_answer;

/* For `===`. */
JS_INLINE js_answer js_same_at_once(uint16_t *pc, js_value a, js_value b)
{
    if (js_is_number(a | b))
        return js_are_ints(a, b) ? a == b : JS_UNKNOWN;
    js_note_seen(pc, JS_SEEN_IDENTITY);
    if (a == b || !js_is_cell(a | b))
        return a == b;
    uint32_t shared = js_cell_flags(a) & js_cell_flags(b) & (JS_CELL_PRIMITIVE | JS_CELL_KEY);
    return shared == JS_CELL_PRIMITIVE ? JS_UNKNOWN : JS_NO;
}

/* For `==`. */
JS_INLINE js_answer js_equal_at_once(uint16_t *pc, js_value a, js_value b)
{
    if (js_is_int(a & b))
        return a == b;
    if (js_is_object(a) && js_is_object(b)) {
        js_note_seen(pc, JS_SEEN_IDENTITY);
        return a == b;
    }
    if (!js_is_string(a) || !js_is_string(b))
        return JS_UNKNOWN;
    js_note_seen(pc, JS_SEEN_STRING);
    return js_same_at_once(pc, a, b);
}

/* For either, when `b` is an int. */
JS_INLINE js_answer js_int_at_once(uint16_t *pc, js_value a, js_value b)
{
    (void)pc;
    return JS_LIKELY(js_is_int(a)) ? js_as_int(a) == js_as_int(b) : JS_UNKNOWN;
}

JS_INLINE js_answer js_same_string_at_once(uint16_t *pc, js_value value, js_value atom)
{
    (void)pc;
    if (value == atom || !js_is_string(value))
        return value == atom;
    const js_string *string = js_as_string(value);
    return string->flags & JS_STRING_ATOM || string->length != js_as_string(atom)->length
               ? JS_NO
               : JS_UNKNOWN;
}

/* ---- Properties ---- */

/* A primitive's first word is no shape, and an empty site's shape is NULL. */
JS_INLINE bool js_fits_site(js_value base, const js_site *site)
{
    return JS_LIKELY(js_is_cell(base)) && JS_LIKELY(js_as_object(base)->shape == site->shape);
}

/* The one of several sites that is for that cell, or NULL. */
JS_INLINE js_site *js_matching_site(const js_site *several, js_value cell)
{
    js_site *site = js_as_cell(several->target), *end = site + several->index;
    do
        if (site->shape == js_as_object(cell)->shape)
            return site;
    while (++site < end);
    return NULL;
}

/* A negative int is then past every capacity and length. */
JS_INLINE uint32_t js_as_index(js_value key)
{
    return (uint32_t)key;
}

/* The unit at an index, or -1 if it is past the end or the string is a rope. */
JS_INLINE int32_t js_unit_at_once(const js_string *string, uint32_t index)
{
    if (JS_UNLIKELY(index >= string->length || string->flags & JS_STRING_ROPE))
        return -1;
    if (string->flags & JS_STRING_SLICE) {
        const js_indirect_string *slice = (const void *)string;
        index += slice->offset;
        string = slice->left;
    }
    return js_chars_at(js_flat_chars(string), index);
}

/* The one-character string there, or the hole. */
JS_INLINE js_value js_character_at_once(const js_runtime *rt, const js_string *string,
                                        uint32_t index)
{
    uint32_t unit = (uint32_t)js_unit_at_once(string, index);
    return unit < JS_COUNT_OF(rt->roots.characters) ? js_cell(rt->roots.characters[unit]) : JS_HOLE;
}

/* `base` as a typed array of numbers that has the element, or NULL. */
JS_INLINE const js_typed_array *js_typed_with(js_value base, js_value key)
{
    const js_typed_array *array = js_as_cell(base);
    return JS_LIKELY(js_is_int(key) && js_has_class(base, JS_CLASS_TYPED_ARRAY) &&
                     js_typed_has(array, js_as_index(key)) && array->kind < JS_BIGINT64)
               ? array
               : NULL;
}

/* ---- Allocation. The caller may write to each new cell plainly, until it next allocates. ---- */

/* `shape` is of JS_CLASS_OBJECT, with all its properties inline. */
JS_INLINE js_plain_object *js_allocate_object(js_runtime *rt, js_shape *shape, uint32_t capacity)
{
    js_plain_object *plain = js_new_cell_with_tail(rt, JS_CLASS_OBJECT, capacity);
    tn_will_change(rt->mutator, plain);
    plain->object.shape = shape;
    plain->object.elements = rt->roots.no_elements;
    return plain;
}

JS_INLINE js_scope *js_allocate_scope(js_runtime *rt, js_scope *parent, uint32_t slot_count)
{
    js_scope *scope = js_new_cell_with_tail(rt, JS_CLASS_SCOPE, slot_count);
    js_store_cell(rt, scope, &scope->parent, parent);
    return scope;
}

/* ---- Scopes ---- */

JS_INLINE js_scope *js_scope_or_null(js_value value)
{
    return value == JS_UNDEFINED ? NULL : js_as_cell(value);
}

JS_INLINE js_scope *js_outer_scope(const js_frame *frame, unsigned depth)
{
    js_scope *scope = ((js_function *)frame->callee)->scope;
    while (depth--)
        scope = scope->parent;
    return scope;
}

#endif
