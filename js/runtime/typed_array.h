/* Buffers and their views. The bytes live in the primitive cage, and every access finds them by
 * js_buffer_bytes: so even a damaged pointer, offset or index reaches only the cage or its guard.
 */
#ifndef JS_RUNTIME_TYPED_ARRAY_H
#define JS_RUNTIME_TYPED_ARRAY_H

#include "runtime/convert.h"
#include "runtime/object.h"

#define JS_MAX_BUFFER_BYTES ((uint32_t)INT32_MAX)

/* The bytes are freed when it dies: call tn_keep_alive on it, or on a view, after their last use
 * if anything in between allocates. */
typedef struct js_array_buffer {
    js_object object;
    void *data; /* NULL if, and only if, it is detached */
    uint32_t size_bytes;
} js_array_buffer;

typedef enum js_element_kind {
    JS_INT8,
    JS_UINT8,
    JS_UINT8_CLAMPED,
    JS_INT16,
    JS_UINT16,
    JS_INT32,
    JS_UINT32,
    JS_FLOAT32,
    JS_FLOAT64,
    JS_BIGINT64,
    JS_BIGUINT64
} js_element_kind;

/* A DataView has this layout too, as bytes. */
typedef struct js_typed_array {
    js_object object;
    js_array_buffer *buffer;
    uint32_t offset_bytes;
    uint32_t length; /* as made; means nothing once the buffer is detached */
    js_element_kind kind;
} js_typed_array;

/* The buffer is not detached. */
JS_INLINE void *js_buffer_bytes(const js_runtime *rt, const js_array_buffer *buffer,
                                uint32_t offset_bytes)
{
    return tn_caged(&rt->cage, (const char *)buffer->data + offset_bytes);
}

JS_INLINE void *js_typed_bytes(const js_runtime *rt, const js_typed_array *array)
{
    return js_buffer_bytes(rt, array->buffer, array->offset_bytes);
}

JS_INLINE bool js_typed_has(const js_typed_array *array, uint64_t index)
{
    return index < array->length && array->buffer->data;
}

/* `kind` is not one of the BigInt kinds. */
JS_INLINE js_value js_load_number(js_element_kind kind, const void *bytes, uint32_t index)
{
    switch (kind) {
    case JS_INT8:
        return js_int(((const int8_t *)bytes)[index]);
    case JS_UINT8:
    case JS_UINT8_CLAMPED:
        return js_int(((const uint8_t *)bytes)[index]);
    case JS_INT16:
        return js_int(((const int16_t *)bytes)[index]);
    case JS_UINT16:
        return js_int(((const uint16_t *)bytes)[index]);
    case JS_INT32:
        return js_int(((const int32_t *)bytes)[index]);
    case JS_UINT32:
        return js_integer(((const uint32_t *)bytes)[index]);
    case JS_FLOAT32:
        return js_foreign_double(((const float *)bytes)[index]);
    default:
        return js_foreign_double(((const double *)bytes)[index]);
    }
}

JS_INLINE int32_t js_number_to_int32(js_value number)
{
    return JS_LIKELY(js_is_int(number)) ? js_as_int(number)
                                        : js_double_to_int32(js_as_double(number));
}

JS_INLINE uint8_t js_clamp_to_byte(double number)
{
    return number > 0 ? (number < 255 ? (uint8_t)lrint(number) : 255) : 0;
}

/* Likewise; `number` is one. */
JS_INLINE void js_store_number(js_element_kind kind, void *bytes, uint32_t index, js_value number)
{
    switch (kind) {
    case JS_INT8:
    case JS_UINT8:
        ((uint8_t *)bytes)[index] = (uint8_t)js_number_to_int32(number);
        break;
    case JS_UINT8_CLAMPED:
        ((uint8_t *)bytes)[index] = js_clamp_to_byte(js_as_number(number));
        break;
    case JS_INT16:
    case JS_UINT16:
        ((uint16_t *)bytes)[index] = (uint16_t)js_number_to_int32(number);
        break;
    case JS_INT32:
    case JS_UINT32:
        ((int32_t *)bytes)[index] = js_number_to_int32(number);
        break;
    case JS_FLOAT32:
        ((float *)bytes)[index] = (float)js_as_number(number);
        break;
    default:
        ((double *)bytes)[index] = js_as_number(number);
    }
}

#endif
