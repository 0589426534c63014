/* DataView. It is laid out as a typed array of bytes. */
#include "builtins/library.h"
#include "builtins/typed_arrays.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an element is the low end of a word");

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    if (!js_has_class(js_argument(call, 0), JS_CLASS_ARRAY_BUFFER))
        js_throw_type_error(rt, "A DataView needs an ArrayBuffer, not %s",
                            js_describe(rt, js_argument(call, 0)));
    js_array_buffer *buffer = js_as_cell(js_argument(call, 0));
    int64_t offset_bytes = js_to_index(rt, js_argument(call, 1), "byte offset");
    js_require_attached(rt, buffer);
    int64_t room = buffer->size_bytes - offset_bytes, length = room;
    if (room >= 0 && js_argument(call, 2) != JS_UNDEFINED)
        length = js_to_index(rt, js_argument(call, 2), "byte length");
    if (room < 0 || length > room)
        js_throw_range_error(rt, "The view would reach past the end of its buffer");
    js_shape *shape = js_shape_for_new(rt, js_new_target(call), JS_DATA_VIEW);
    js_require_attached(rt, buffer);
    return js_cell(js_new_view(rt, shape, JS_UINT8, buffer, offset_bytes, length));
}

JS_INLINE js_typed_array *this_view(js_runtime *rt, const js_frame *call)
{
    if (JS_UNLIKELY(!js_has_class(js_this(call), JS_CLASS_DATA_VIEW)))
        js_throw_wrong_this(rt, "a DataView");
    return js_as_cell(js_this(call));
}

static js_value buffer_of(js_runtime *rt, js_frame *call)
{
    return js_cell(this_view(rt, call)->buffer);
}

static js_value byte_length(js_runtime *rt, js_frame *call)
{
    const js_typed_array *view = this_view(rt, call);
    js_require_attached(rt, view->buffer);
    return js_integer(view->length);
}

static js_value byte_offset(js_runtime *rt, js_frame *call)
{
    const js_typed_array *view = this_view(rt, call);
    js_require_attached(rt, view->buffer);
    return js_integer(view->offset_bytes);
}

JS_INLINE int64_t offset_argument(js_runtime *rt, const js_frame *call)
{
    js_value value = js_argument(call, 0);
    return js_is_int(value) && js_as_int(value) >= 0 ? js_as_int(value)
                                                     : js_to_index(rt, value, "byte offset");
}

JS_INLINE void *locate(js_runtime *rt, const js_typed_array *view, int64_t offset_bytes,
                       js_element_kind kind)
{
    js_require_attached(rt, view->buffer);
    if ((size_t)offset_bytes + js_size_of_elements(kind, 1) > view->length)
        js_throw_range_error(rt, "The offset is outside the DataView");
    return js_buffer_bytes(rt, view->buffer, view->offset_bytes + (uint32_t)offset_bytes);
}

JS_INLINE uint64_t in_byte_order(uint64_t bits, js_element_kind kind, js_value is_little_endian)
{
    if (is_little_endian != JS_UNDEFINED && js_to_boolean(is_little_endian))
        return bits;
    return __builtin_bswap64(bits) >> (64 - 8 * js_size_of_elements(kind, 1));
}

static js_value get(js_runtime *rt, js_frame *call)
{
    js_element_kind kind = (js_element_kind)js_callee(call)->variant;
    const js_typed_array *view = this_view(rt, call);
    const void *address = locate(rt, view, offset_argument(rt, call), kind);
    uint64_t bits = js_load_bits(address, js_element_shift(kind), 0);
    bits = in_byte_order(bits, kind, js_argument(call, 1));
    return js_load_element(rt, kind, &bits);
}

static js_value set(js_runtime *rt, js_frame *call)
{
    js_element_kind kind = (js_element_kind)js_callee(call)->variant;
    const js_typed_array *view = this_view(rt, call);
    int64_t offset_bytes = offset_argument(rt, call);
    uint64_t bits = 0;
    js_store_element(kind, &bits, js_to_element(rt, kind, js_argument(call, 1)));
    bits = in_byte_order(bits, kind, js_argument(call, 2));
    js_store_bits(locate(rt, view, offset_bytes, kind), js_element_shift(kind), 0, bits);
    return JS_UNDEFINED;
}

const js_class_spec js_data_view_class = {
    .type = {.name = "DataView",
             .slot_names = "buffer",
             .size = sizeof(js_typed_array),
             .refs = TN_REF(js_typed_array, buffer)},
    .is_object = true,
};

#define ACCESSES(name, kind)                          \
    JS_METHOD("get" name, get, 1, .variant = (kind)), \
        JS_METHOD("set" name, set, 2, .variant = (kind))

static const js_member members[] = {
    JS_GETTER("buffer", buffer_of),
    JS_GETTER("byteLength", byte_length),
    JS_GETTER("byteOffset", byte_offset),
    ACCESSES("Int8", JS_INT8),
    ACCESSES("Uint8", JS_UINT8),
    ACCESSES("Int16", JS_INT16),
    ACCESSES("Uint16", JS_UINT16),
    ACCESSES("Int32", JS_INT32),
    ACCESSES("Uint32", JS_UINT32),
    ACCESSES("Float32", JS_FLOAT32),
    ACCESSES("Float64", JS_FLOAT64),
    ACCESSES("BigInt64", JS_BIGINT64),
    ACCESSES("BigUint64", JS_BIGUINT64),
    JS_TAG("DataView"),
    {0},
};

const js_builtin_spec js_data_view_builtin = {
    .name = "DataView",
    .is_global = true,
    .instance_class = JS_CLASS_DATA_VIEW,
    .construct = construct,
    .length = 1,
    .members = members,
};
