/* The eleven kinds of typed array, and the ways to make one. */
#include "builtins/arrays.h"
#include "builtins/library.h"

js_typed_array *js_new_view(js_runtime *rt, js_shape *shape, js_element_kind kind,
                            js_array_buffer *buffer, int64_t offset_bytes, int64_t length)
{
    js_typed_array *view = js_new_instance(rt, shape);
    js_store_cell(rt, view, &view->buffer, buffer);
    view->offset_bytes = (uint32_t)offset_bytes;
    view->length = (uint32_t)length;
    view->kind = kind;
    return view;
}

static js_typed_array *with_length(js_runtime *rt, js_shape *shape, js_element_kind kind,
                                   int64_t length)
{
    js_array_buffer *buffer = js_new_array_buffer(rt, js_size_of_elements(kind, length));
    return js_new_view(rt, shape, kind, buffer, 0, length);
}

js_typed_array *js_new_typed_array(js_runtime *rt, js_element_kind kind, int64_t length)
{
    return with_length(rt, js_builtin_of(rt, js_builtin_of_kind(kind))->shape, kind, length);
}

/* ---- The constructors ---- */

static void require_whole_elements(js_runtime *rt, js_element_kind kind, int64_t bytes,
                                   const char *what)
{
    size_t element_size = js_size_of_elements(kind, 1);
    if ((size_t)bytes & (element_size - 1))
        js_throw_range_error(rt, "The %s is not a multiple of %zu", what, element_size);
}

static js_typed_array *on_buffer(js_runtime *rt, const js_frame *call, js_shape *shape,
                                 js_element_kind kind)
{
    js_array_buffer *buffer = js_as_cell(js_argument(call, 0));
    int64_t offset_bytes = js_to_index(rt, js_argument(call, 1), "byte offset");
    require_whole_elements(rt, kind, offset_bytes, "byte offset");
    bool takes_rest = js_argument(call, 2) == JS_UNDEFINED;
    int64_t length = takes_rest ? 0 : js_to_index(rt, js_argument(call, 2), "typed array length");
    js_require_attached(rt, buffer);
    if (takes_rest)
        require_whole_elements(rt, kind, buffer->size_bytes, "buffer's length");
    if ((size_t)offset_bytes + js_size_of_elements(kind, length) > buffer->size_bytes)
        js_throw_range_error(rt, "The typed array would reach past the end of its buffer");
    if (takes_rest)
        length = (buffer->size_bytes - offset_bytes) >> js_element_shift(kind);
    return js_new_view(rt, shape, kind, buffer, offset_bytes, length);
}

static js_typed_array *copy_of(js_runtime *rt, js_shape *shape, js_element_kind kind,
                               js_typed_array *source)
{
    js_require_attached(rt, source->buffer);
    js_typed_array *array = with_length(rt, shape, kind, source->length);
    js_require_same_content(rt, kind, source->kind);
    js_typed_copy(rt, array, 0, source, 0, source->length);
    return array;
}

/* What an iterable yields, or else the array-like itself. */
static js_sequence sequence_of(js_runtime *rt, js_value source)
{
    js_value method = js_get_method(rt, source, JS_KEY(rt, symbol_iterator));
    js_object *object = method == JS_UNDEFINED ? js_to_object(rt, source)
                                               : &js_array_of_iterable(rt, source, method)->object;
    return (js_sequence){object, js_quick_length(rt, object)};
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    js_element_kind kind = (js_element_kind)js_callee(call)->variant;
    js_value source = js_argument(call, 0);
    int64_t length = js_is_object(source) ? 0 : js_to_index(rt, source, "typed array length");
    js_shape *shape = js_shape_for_new(rt, js_new_target(call), js_builtin_of_kind(kind));
    if (!js_is_object(source))
        return js_cell(with_length(rt, shape, kind, length));
    if (js_has_class(source, JS_CLASS_ARRAY_BUFFER))
        return js_cell(on_buffer(rt, call, shape, kind));
    if (js_has_class(source, JS_CLASS_TYPED_ARRAY))
        return js_cell(copy_of(rt, shape, kind, js_as_cell(source)));
    js_sequence values = sequence_of(rt, source);
    js_typed_array *array = with_length(rt, shape, kind, values.length);
    js_typed_copy_values(rt, array, 0, values.object, values.length);
    return js_cell(array);
}

/* ---- Through a script's constructor ---- */

/* TypedArrayCreateFromCtor. One argument is a length. */
static js_typed_array *create_with(js_runtime *rt, js_value constructor, uint32_t count,
                                   const js_value *arguments)
{
    js_object *made = js_construct(rt, constructor, constructor, count, arguments);
    if (js_class_of(made) != JS_CLASS_TYPED_ARRAY)
        js_throw_type_error(rt, "%s did not make a typed array",
                            js_describe_first(rt, constructor));
    js_typed_array *array = (js_typed_array *)made;
    js_require_attached(rt, array->buffer);
    if (count == 1 && array->length < js_as_number(arguments[0]))
        js_throw_type_error(rt, "%s made too short a typed array",
                            js_describe_first(rt, constructor));
    return array;
}

static js_typed_array *create_like(js_runtime *rt, js_typed_array *exemplar, js_value species,
                                   uint32_t count, const js_value *arguments)
{
    js_typed_array *array = create_with(rt, species, count, arguments);
    js_require_same_content(rt, array->kind, exemplar->kind);
    return array;
}

js_typed_array *js_typed_species_create(js_runtime *rt, js_typed_array *exemplar, int64_t length)
{
    js_builtin builtin = js_builtin_of_kind(exemplar->kind);
    js_value species = js_species_constructor(rt, &exemplar->object, builtin);
    return create_like(rt, exemplar, species, JS_ARGUMENTS(js_integer(length)));
}

js_typed_array *js_typed_species_view(js_runtime *rt, js_typed_array *exemplar, int64_t start,
                                      int64_t length)
{
    js_element_kind kind = exemplar->kind;
    js_array_buffer *buffer = exemplar->buffer;
    int64_t offset_bytes = exemplar->offset_bytes + (start << js_element_shift(kind));
    js_value species = js_species_constructor(rt, &exemplar->object, js_builtin_of_kind(kind));
    const js_builtin_objects *own = js_builtin_of(rt, js_builtin_of_kind(kind));
    if (species == js_cell(own->constructor) && buffer->data)
        return js_new_view(rt, own->shape, kind, buffer, offset_bytes, length);
    return create_like(rt, exemplar, species,
                       JS_ARGUMENTS(js_cell(buffer), js_integer(offset_bytes), js_integer(length)));
}

static js_value this_constructor(js_runtime *rt, const js_frame *call)
{
    if (!js_is_constructor(js_this(call)))
        js_throw_wrong_this(rt, "a constructor");
    return js_this(call);
}

js_value js_typed_from(js_runtime *rt, js_frame *call)
{
    js_value constructor = this_constructor(rt, call), mapper = js_argument(call, 1);
    if (mapper != JS_UNDEFINED)
        js_require_callable(rt, mapper);
    js_sequence values = sequence_of(rt, js_argument(call, 0));
    js_typed_array *array = create_with(rt, constructor, JS_ARGUMENTS(js_integer(values.length)));
    if (mapper == JS_UNDEFINED) {
        js_typed_copy_values(rt, array, 0, values.object, values.length);
        return js_cell(array);
    }
    for (int64_t i = 0; i < values.length; i++) {
        js_value value = js_get_element(rt, values.object, i);
        value = js_call(rt, mapper, js_argument(call, 2), JS_ARGUMENTS(value, js_integer(i)));
        js_typed_set(rt, array, i, value);
    }
    return js_cell(array);
}

js_value js_typed_of(js_runtime *rt, js_frame *call)
{
    js_typed_array *array =
        create_with(rt, this_constructor(rt, call), JS_ARGUMENTS(js_integer(call->argument_count)));
    for (uint32_t i = 0; i < call->argument_count; i++)
        js_typed_set(rt, array, i, js_argument(call, i));
    return js_cell(array);
}

/* ---- Tables ---- */

/* By js_element_shift. */
static const js_member sizes[][2] = {
    {JS_CONSTANT("BYTES_PER_ELEMENT", 1)},
    {JS_CONSTANT("BYTES_PER_ELEMENT", 2)},
    {JS_CONSTANT("BYTES_PER_ELEMENT", 4)},
    {JS_CONSTANT("BYTES_PER_ELEMENT", 8)},
};

#define TYPED_ARRAY(lower_name, text, kind, shift)            \
    const js_builtin_spec js_##lower_name##_array_builtin = { \
        .name = (text),                                       \
        .is_global = true,                                    \
        .parent = JS_TYPED_ARRAY,                             \
        .instance_class = JS_CLASS_TYPED_ARRAY,               \
        .construct = construct,                               \
        .length = 3,                                          \
        .variant = (kind),                                    \
        .statics = sizes[shift],                              \
        .members = sizes[shift],                              \
    }

TYPED_ARRAY(int8, "Int8Array", JS_INT8, 0);
TYPED_ARRAY(uint8, "Uint8Array", JS_UINT8, 0);
TYPED_ARRAY(uint8_clamped, "Uint8ClampedArray", JS_UINT8_CLAMPED, 0);
TYPED_ARRAY(int16, "Int16Array", JS_INT16, 1);
TYPED_ARRAY(uint16, "Uint16Array", JS_UINT16, 1);
TYPED_ARRAY(int32, "Int32Array", JS_INT32, 2);
TYPED_ARRAY(uint32, "Uint32Array", JS_UINT32, 2);
TYPED_ARRAY(float32, "Float32Array", JS_FLOAT32, 2);
TYPED_ARRAY(float64, "Float64Array", JS_FLOAT64, 3);
TYPED_ARRAY(bigint64, "BigInt64Array", JS_BIGINT64, 3);
TYPED_ARRAY(biguint64, "BigUint64Array", JS_BIGUINT64, 3);
