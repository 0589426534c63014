/* What the files of the typed arrays and DataView share. */
#ifndef JS_BUILTINS_TYPED_ARRAYS_H
#define JS_BUILTINS_TYPED_ARRAYS_H

#include "builtins/buffers.h"

JS_INLINE bool js_holds_bigints(js_element_kind kind)
{
    return kind >= JS_BIGINT64;
}

JS_INLINE js_builtin js_builtin_of_kind(js_element_kind kind)
{
    return (js_builtin)(JS_INT8_ARRAY + kind);
}

JS_INLINE size_t js_size_of_elements(js_element_kind kind, int64_t count)
{
    return (size_t)count << js_element_shift(kind);
}

/* The buffer is not detached. */
JS_INLINE void *js_element_address(const js_runtime *rt, const js_typed_array *array, int64_t index)
{
    size_t offset_bytes = array->offset_bytes + js_size_of_elements(array->kind, index);
    return js_buffer_bytes(rt, array->buffer, (uint32_t)offset_bytes);
}

typedef uint16_t js_unaligned_16 __attribute__((aligned(1)));
typedef uint32_t js_unaligned_32 __attribute__((aligned(1)));
typedef uint64_t js_unaligned_64 __attribute__((aligned(1)));

/* An element of 1 << `shift` bytes, whatever its kind and alignment. */
JS_INLINE uint64_t js_load_bits(const void *bytes, unsigned shift, size_t index)
{
    switch (shift) {
    case 0:
        return ((const uint8_t *)bytes)[index];
    case 1:
        return ((const js_unaligned_16 *)bytes)[index];
    case 2:
        return ((const js_unaligned_32 *)bytes)[index];
    default:
        return ((const js_unaligned_64 *)bytes)[index];
    }
}

JS_INLINE void js_store_bits(void *bytes, unsigned shift, size_t index, uint64_t bits)
{
    switch (shift) {
    case 0:
        ((uint8_t *)bytes)[index] = (uint8_t)bits;
        break;
    case 1:
        ((js_unaligned_16 *)bytes)[index] = (uint16_t)bits;
        break;
    case 2:
        ((js_unaligned_32 *)bytes)[index] = (uint32_t)bits;
        break;
    default:
        ((js_unaligned_64 *)bytes)[index] = bits;
    }
}

/* ---- Elements: typed_elements.c ---- */

/* ToNumber or ToBigInt, as the kind needs. */
JS_INLINE js_value js_to_element(js_runtime *rt, js_element_kind kind, js_value value)
{
    if (js_holds_bigints(kind))
        return js_cell(js_to_bigint(rt, value));
    return js_is_number(value) ? value : js_number(js_convert_to_number(rt, value));
}

js_value js_load_element(js_runtime *rt, js_element_kind kind, const void *address);

/* `element` is from js_to_element. */
JS_INLINE void js_store_element(js_element_kind kind, void *address, js_value element)
{
    if (js_holds_bigints(kind))
        *(uint64_t *)address = js_bigint_low_bits(js_as_cell(element));
    else
        js_store_number(kind, address, 0, element);
}

/* TypedArrayGetElement and TypedArraySetElement, for any index. */
js_value js_typed_get(js_runtime *rt, const js_typed_array *array, int64_t index);
void js_typed_set(js_runtime *rt, const js_typed_array *array, int64_t index, js_value value);

/* Sets `count` elements from `at` on to the first of an array-like. */
void js_typed_copy_values(js_runtime *rt, js_typed_array *target, int64_t at, js_object *source,
                          int64_t count);

/* The same for a range of a typed array. Neither is detached, and the range fits in both. */
void js_typed_copy(js_runtime *rt, js_typed_array *target, int64_t at, js_typed_array *source,
                   int64_t start, int64_t count);

/* Throws a TypeError if only one of the kinds holds BigInts. */
void js_require_same_content(js_runtime *rt, js_element_kind a, js_element_kind b);

/* ---- Making them: typed_constructors.c ---- */

/* A typed array or a DataView, as the shape says. The range lies within the buffer. */
js_typed_array *js_new_view(js_runtime *rt, js_shape *shape, js_element_kind kind,
                            js_array_buffer *buffer, int64_t offset_bytes, int64_t length);

/* TypedArraySpeciesCreate, with a length and with a part of the exemplar's buffer. */
js_typed_array *js_typed_species_create(js_runtime *rt, js_typed_array *exemplar, int64_t length);
js_typed_array *js_typed_species_view(js_runtime *rt, js_typed_array *exemplar, int64_t start,
                                      int64_t length);

js_native js_typed_from, js_typed_of;

/* ---- Methods ---- */

JS_INLINE js_typed_array *js_this_typed_array(js_runtime *rt, const js_frame *call)
{
    if (JS_UNLIKELY(!js_has_class(js_this(call), JS_CLASS_TYPED_ARRAY)))
        js_throw_wrong_this(rt, "a typed array");
    return js_as_cell(js_this(call));
}

/* ValidateTypedArray. */
JS_INLINE js_typed_array *js_this_attached_array(js_runtime *rt, const js_frame *call)
{
    js_typed_array *array = js_this_typed_array(rt, call);
    js_require_attached(rt, array->buffer);
    return array;
}

/* In numeric order, in place. It is not detached. */
void js_typed_sort(js_runtime *rt, js_typed_array *array);

#endif
