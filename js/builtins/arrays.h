/* What the files of Array share, with one another and with %TypedArray%.
 *
 * A method follows the specification's steps, through helpers that look at the dense elements
 * first and so stay right whatever a callback does. Where no script can run, whole ranges of plain
 * elements are moved at once. */
#ifndef JS_BUILTINS_ARRAYS_H
#define JS_BUILTINS_ARRAYS_H

#include "builtins/typed_arrays.h"

/* Bits of a method's `variant`. Those below them are the method's own. */
enum {
    JS_FOR_TYPED_ARRAY = 1 << 4,
    JS_FROM_END = 1 << 5,
    JS_GIVES_INDEX = 1 << 6,
    JS_GIVES_COPY = 1 << 7,
    JS_OWN_VARIANT_MASK = JS_FOR_TYPED_ARRAY - 1
};

JS_INLINE bool js_has_variant(const js_frame *call, int bit)
{
    return js_callee(call)->variant & bit;
}

/* ---- Reading ---- */

/* A method's `this`, and the length that it had when the method began. */
typedef struct js_sequence {
    js_object *object;
    int64_t length;
} js_sequence;

JS_INLINE int64_t js_quick_length(js_runtime *rt, js_object *object)
{
    return js_class_of(object) == JS_CLASS_ARRAY ? ((js_array *)object)->length
                                                 : js_length_of(rt, object);
}

JS_INLINE js_sequence js_this_array_like(js_runtime *rt, const js_frame *call)
{
    js_object *object = js_to_object(rt, js_this(call));
    return (js_sequence){object, js_quick_length(rt, object)};
}

/* For a method that %TypedArray% has too. */
JS_INLINE js_sequence js_this_sequence(js_runtime *rt, const js_frame *call)
{
    if (!js_has_variant(call, JS_FOR_TYPED_ARRAY))
        return js_this_array_like(rt, call);
    js_typed_array *array = js_this_attached_array(rt, call);
    return (js_sequence){&array->object, array->length};
}

js_value js_find_element_slowly(js_runtime *rt, js_object *object, int64_t index);
js_value js_get_element_slowly(js_runtime *rt, js_object *object, int64_t index);

/* HasProperty and then Get: the hole if there is no such element. Polls unless it is dense. */
JS_INLINE js_value js_find_element(js_runtime *rt, js_object *object, int64_t index)
{
    js_value value = js_dense_at(object, (uint64_t)index);
    return JS_LIKELY(value) ? value : js_find_element_slowly(rt, object, index);
}

/* Get, likewise. */
JS_INLINE js_value js_get_element(js_runtime *rt, js_object *object, int64_t index)
{
    js_value value = js_dense_at(object, (uint64_t)index);
    return JS_LIKELY(value) ? value : js_get_element_slowly(rt, object, index);
}

/* `value` as an array with plain elements and a place for each, or NULL. */
JS_INLINE js_array *js_as_dense_array(js_runtime *rt, js_value value)
{
    js_array *array = js_as_plain_array(rt, value);
    return array && array->length <= array->object.elements->capacity ? array : NULL;
}

/* ---- Writing ---- */

/* CreateDataPropertyOrThrow. */
JS_INLINE void js_create_element(js_runtime *rt, js_object *object, int64_t index, js_value value)
{
    js_array *array = js_as_plain_array(rt, js_cell(object));
    if (JS_UNLIKELY(!array || index >= object->elements->capacity)) {
        js_create_index(rt, object, index, value);
        return;
    }
    js_store(rt, object->elements, &js_items(object)[index], value);
    if (index >= array->length)
        array->length = (uint32_t)index + 1;
}

void js_set_length(js_runtime *rt, js_object *object, int64_t length);

/* Throws a TypeError if an array-like cannot be that long. */
void js_require_safe_length(js_runtime *rt, int64_t length);

/* ---- Making arrays: array.c ---- */

/* Whether the array inherits the current realm's own `constructor`, with its @@species, and has no
 * @@isConcatSpreadable. May be false though all that holds. */
bool js_is_pristine_array(js_runtime *rt, js_object *object);

/* The constructor that ArraySpeciesCreate would use, or undefined for a plain array. */
js_value js_array_species(js_runtime *rt, js_object *original);

/* The same for the `this` of Array.from and its kin. */
js_value js_array_maker(js_runtime *rt, js_value this_value);

/* `constructor` is from either. A `length` that is negative is not passed. */
js_object *js_make_array(js_runtime *rt, js_value constructor, int64_t length);

/* ArrayCreate, with a place for each element: a RangeError past JS_MAX_DENSE_LENGTH. */
js_object *js_new_dense_array(js_runtime *rt, int64_t length);

/* All that `iterable` yields. `method` is its @@iterator. */
js_array *js_array_of_iterable(js_runtime *rt, js_value iterable, js_value method);

/* A new array, for the elements of `source` from `start` to `end`. */
js_object *js_array_species_slice(js_runtime *rt, js_object *source, int64_t start, int64_t end);

/* What splice and toSpliced are asked to do. */
typedef struct js_splice {
    int64_t start, removed, added, new_length;
} js_splice;

js_splice js_read_splice(js_runtime *rt, const js_frame *call, int64_t length);

/* ---- Sorting: array_sort.c ---- */

/* The first argument, which must be undefined or a function. */
js_value js_comparator_of(js_runtime *rt, const js_frame *call);

/* The indices of `values` in stable order. With no comparator they are compared as strings. */
const uint32_t *js_sorted_order(js_runtime *rt, const js_value *values, uint32_t count,
                                js_value comparator);

/* ---- The methods ---- */

enum { JS_VISIT_ALL, JS_VISIT_EVERY, JS_VISIT_SOME };
enum { JS_JOIN, JS_JOIN_LOCALLY };

js_native js_array_append, js_array_pop, js_array_shift, js_array_unshift, js_array_splice,
    js_array_reverse, js_array_fill;
js_native js_array_concat, js_array_slice, js_array_flat, js_array_flat_map, js_array_to_reversed,
    js_array_to_spliced, js_array_with;
js_native js_array_sort, js_array_to_string, js_array_from_async;

/* These serve typed arrays too. */
js_native js_array_visit, js_array_find, js_array_reduce, js_array_map, js_array_filter;
js_native js_array_at, js_array_search, js_array_copy_within, js_array_join, js_array_iterate;

/* clang-format off */
#define JS_SEQUENCE_METHODS(bits)                                                                  \
    JS_METHOD("at", js_array_at, 1, .variant = (bits)),                                            \
    JS_METHOD("copyWithin", js_array_copy_within, 2, .variant = (bits)),                           \
    JS_METHOD("entries", js_array_iterate, 0, .variant = (bits) | JS_ITERATE_ENTRIES),             \
    JS_METHOD("every", js_array_visit, 1, .variant = (bits) | JS_VISIT_EVERY),                     \
    JS_METHOD("filter", js_array_filter, 1, .variant = (bits)),                                    \
    JS_METHOD("find", js_array_find, 1, .variant = (bits)),                                        \
    JS_METHOD("findIndex", js_array_find, 1, .variant = (bits) | JS_GIVES_INDEX),                  \
    JS_METHOD("findLast", js_array_find, 1, .variant = (bits) | JS_FROM_END),                      \
    JS_METHOD("findLastIndex", js_array_find, 1,                                                   \
              .variant = (bits) | JS_FROM_END | JS_GIVES_INDEX),                                   \
    JS_METHOD("forEach", js_array_visit, 1, .variant = (bits) | JS_VISIT_ALL),                     \
    JS_METHOD("includes", js_array_search, 1, .variant = (bits)),                                  \
    JS_METHOD("indexOf", js_array_search, 1, .variant = (bits) | JS_GIVES_INDEX),                  \
    JS_METHOD("join", js_array_join, 1, .variant = (bits) | JS_JOIN),                              \
    JS_METHOD("keys", js_array_iterate, 0, .variant = (bits) | JS_ITERATE_KEYS),                   \
    JS_METHOD("lastIndexOf", js_array_search, 1,                                                   \
              .variant = (bits) | JS_FROM_END | JS_GIVES_INDEX),                                   \
    JS_METHOD("map", js_array_map, 1, .variant = (bits)),                                          \
    JS_METHOD("reduce", js_array_reduce, 1, .variant = (bits)),                                    \
    JS_METHOD("reduceRight", js_array_reduce, 1, .variant = (bits) | JS_FROM_END),                 \
    JS_METHOD("some", js_array_visit, 1, .variant = (bits) | JS_VISIT_SOME),                       \
    JS_METHOD("toLocaleString", js_array_join, 0, .variant = (bits) | JS_JOIN_LOCALLY)
/* clang-format on */

#endif
