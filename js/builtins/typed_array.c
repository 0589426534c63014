/* %TypedArray%, and those of its methods that it does not share with Array. */
#include "builtins/arrays.h"
#include "builtins/library.h"

static js_value construct(js_runtime *rt, js_frame *call)
{
    (void)call;
    js_throw_type_error(rt, "TypedArray is abstract: use Uint8Array or one of its kin");
}

/* ---- Getters ---- */

static js_value buffer_of(js_runtime *rt, js_frame *call)
{
    return js_cell(js_this_typed_array(rt, call)->buffer);
}

static js_value length_of(js_runtime *rt, js_frame *call)
{
    return js_integer(js_attached_length(js_this_typed_array(rt, call)));
}

static js_value byte_length(js_runtime *rt, js_frame *call)
{
    const js_typed_array *self = js_this_typed_array(rt, call);
    return js_integer((int64_t)js_size_of_elements(self->kind, js_attached_length(self)));
}

static js_value byte_offset(js_runtime *rt, js_frame *call)
{
    const js_typed_array *self = js_this_typed_array(rt, call);
    return js_integer(self->buffer->data ? self->offset_bytes : 0);
}

static js_value tag(js_runtime *rt, js_frame *call)
{
    if (!js_has_class(js_this(call), JS_CLASS_TYPED_ARRAY))
        return JS_UNDEFINED;
    const js_typed_array *self = js_as_cell(js_this(call));
    return js_key_of_ascii(rt, rt->library->builtins[js_builtin_of_kind(self->kind)]->name);
}

/* ---- Ranges ---- */

static js_value fill(js_runtime *rt, js_frame *call)
{
    js_typed_array *self = js_this_attached_array(rt, call);
    js_value element = js_to_element(rt, self->kind, js_argument(call, 0));
    int64_t start = js_to_relative(rt, js_argument(call, 1), self->length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 2), self->length, self->length);
    js_require_attached(rt, self->buffer);
    if (start < end) {
        void *bytes = js_element_address(rt, self, start);
        js_store_element(self->kind, bytes, element);
        js_repeat_bytes(rt, bytes, js_size_of_elements(self->kind, 1),
                        js_size_of_elements(self->kind, end - start));
    }
    return js_cell(self);
}

static void require_room(js_runtime *rt, const js_typed_array *target, int64_t at, int64_t count)
{
    if (at + count > target->length)
        js_throw_range_error(rt, "The source does not fit in the typed array at that offset");
}

static js_value set(js_runtime *rt, js_frame *call)
{
    js_typed_array *self = js_this_typed_array(rt, call);
    int64_t at = js_to_clamped(rt, js_argument(call, 1), -1, JS_MAX_SAFE_INTEGER);
    if (at < 0)
        js_throw_range_error(rt, "The offset is negative");
    js_require_attached(rt, self->buffer);
    js_object *source = js_to_object(rt, js_argument(call, 0));
    if (js_class_of(source) == JS_CLASS_TYPED_ARRAY) {
        js_typed_array *typed = (js_typed_array *)source;
        js_require_attached(rt, typed->buffer);
        js_require_same_content(rt, self->kind, typed->kind);
        require_room(rt, self, at, typed->length);
        js_typed_copy(rt, self, at, typed, 0, typed->length);
    } else {
        int64_t count = js_quick_length(rt, source);
        require_room(rt, self, at, count);
        js_typed_copy_values(rt, self, at, source, count);
    }
    return JS_UNDEFINED;
}

/* For a slice onto the same buffer, which must read what it has just written. */
static void copy_in_order(js_runtime *rt, js_typed_array *target, js_typed_array *source,
                          int64_t start, int64_t count)
{
    unsigned shift = js_element_shift(source->kind);
    void *to = js_typed_bytes(rt, target), *from = js_element_address(rt, source, start);
    for (uint32_t i = 0; i < count; i++) {
        js_poll(rt);
        if (target->kind == source->kind || js_holds_bigints(source->kind))
            js_store_bits(to, shift, i, js_load_bits(from, shift, i));
        else
            js_store_number(target->kind, to, i, js_load_number(source->kind, from, i));
    }
}

static js_value slice(js_runtime *rt, js_frame *call)
{
    js_typed_array *self = js_this_attached_array(rt, call);
    int64_t start = js_to_relative(rt, js_argument(call, 0), self->length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 1), self->length, self->length);
    js_typed_array *result = js_typed_species_create(rt, self, JS_MAX(end - start, 0));
    if (start >= end)
        return js_cell(result);
    js_require_attached(rt, self->buffer);
    if (result->buffer == self->buffer)
        copy_in_order(rt, result, self, start, end - start);
    else
        js_typed_copy(rt, result, 0, self, start, end - start);
    return js_cell(result);
}

static js_value subarray(js_runtime *rt, js_frame *call)
{
    js_typed_array *self = js_this_typed_array(rt, call);
    int64_t length = js_attached_length(self);
    int64_t start = js_to_relative(rt, js_argument(call, 0), length, 0);
    int64_t end = js_to_relative(rt, js_argument(call, 1), length, length);
    return js_cell(js_typed_species_view(rt, self, start, JS_MAX(end - start, 0)));
}

/* ---- In place, or in a copy ---- */

static js_typed_array *copy_of(js_runtime *rt, js_typed_array *source)
{
    js_typed_array *copy = js_new_typed_array(rt, source->kind, source->length);
    js_typed_copy(rt, copy, 0, source, 0, source->length);
    return copy;
}

static js_typed_array *this_or_copy(js_runtime *rt, const js_frame *call)
{
    js_typed_array *self = js_this_attached_array(rt, call);
    return js_has_variant(call, JS_GIVES_COPY) ? copy_of(rt, self) : self;
}

static js_value reverse(js_runtime *rt, js_frame *call)
{
    js_typed_array *array = this_or_copy(rt, call);
    void *bytes = js_typed_bytes(rt, array);
    unsigned shift = js_element_shift(array->kind);
    for (size_t low = 0, end = array->length; low + 1 < end; low++, end--) {
        uint64_t lower = js_load_bits(bytes, shift, low);
        js_store_bits(bytes, shift, low, js_load_bits(bytes, shift, end - 1));
        js_store_bits(bytes, shift, end - 1, lower);
        js_poll(rt);
    }
    return js_cell(array);
}

static void sort_with(js_runtime *rt, js_typed_array *array, js_value comparator)
{
    js_value *values = js_new_values(rt, array->length);
    for (uint32_t i = 0; i < array->length; i++)
        js_store(rt, values, &values[i], js_get_element(rt, &array->object, i));
    const uint32_t *order = js_sorted_order(rt, values, array->length, comparator);
    for (uint32_t i = 0; i < array->length; i++) {
        js_poll(rt);
        js_typed_set(rt, array, i, values[order[i]]);
    }
}

static js_value sort(js_runtime *rt, js_frame *call)
{
    js_value comparator = js_comparator_of(rt, call);
    js_typed_array *array = this_or_copy(rt, call);
    if (comparator == JS_UNDEFINED)
        js_typed_sort(rt, array);
    else
        sort_with(rt, array, comparator);
    return js_cell(array);
}

static js_value with(js_runtime *rt, js_frame *call)
{
    js_typed_array *self = js_this_attached_array(rt, call);
    int64_t index = js_to_offset(rt, js_argument(call, 0), self->length);
    js_value element = js_to_element(rt, self->kind, js_argument(call, 1));
    if (!js_typed_has(self, (uint64_t)index))
        js_throw_range_error(rt, "Index %s is outside the typed array",
                             js_describe(rt, js_argument(call, 0)));
    js_typed_array *copy = copy_of(rt, self);
    js_typed_set(rt, copy, index, element);
    return js_cell(copy);
}

/* ---- Tables ---- */

static const js_member statics[] = {
    JS_METHOD("from", js_typed_from, 1),
    JS_METHOD("of", js_typed_of, 0),
    JS_GETTER("@@species", js_return_this),
    {0},
};

static const js_member members[] = {
    JS_GETTER("buffer", buffer_of),
    JS_GETTER("byteLength", byte_length),
    JS_GETTER("byteOffset", byte_offset),
    JS_GETTER("length", length_of, .role = JS_ROLE_TYPED_ARRAY_LENGTH),
    JS_SEQUENCE_METHODS(JS_FOR_TYPED_ARRAY),
    JS_METHOD("fill", fill, 1),
    JS_METHOD("reverse", reverse, 0),
    JS_METHOD("set", set, 1),
    JS_METHOD("slice", slice, 2),
    JS_METHOD("sort", sort, 1),
    JS_METHOD("subarray", subarray, 2),
    JS_METHOD("toReversed", reverse, 0, .variant = JS_GIVES_COPY),
    JS_METHOD("toSorted", sort, 1, .variant = JS_GIVES_COPY),
    JS_METHOD("values", js_array_iterate, 0, .variant = JS_FOR_TYPED_ARRAY | JS_ITERATE_VALUES),
    JS_METHOD("with", with, 2),
    JS_ALIAS("@@iterator", "values"),
    JS_GETTER("@@toStringTag", tag),
    {0},
};

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_builtin_of(rt, JS_ARRAY);
    js_define(rt, made->prototype, JS_KEY(rt, toString),
              js_current_realm(rt)->slots[JS_REALM_ARRAY_TO_STRING], JS_HIDDEN);
}

const js_builtin_spec js_typed_array_builtin = {
    .name = "TypedArray",
    .construct = construct,
    .statics = statics,
    .members = members,
    .finish = finish,
};
