/* The elements of typed arrays: one at a time, in ranges, and as properties. */
#include "builtins/arrays.h"
#include "builtins/library.h"
#include "text/numbers.h"

js_value js_load_element(js_runtime *rt, js_element_kind kind, const void *address)
{
    if (kind == JS_BIGINT64)
        return js_cell(js_bigint_of_int64(rt, *(const int64_t *)address));
    if (kind == JS_BIGUINT64)
        return js_cell(js_bigint_of_uint64(rt, *(const uint64_t *)address));
    return js_load_number(kind, address, 0);
}

js_value js_typed_get(js_runtime *rt, const js_typed_array *array, int64_t index)
{
    if (!js_typed_has(array, (uint64_t)index))
        return JS_UNDEFINED;
    return js_load_element(rt, array->kind, js_element_address(rt, array, index));
}

void js_typed_set(js_runtime *rt, const js_typed_array *array, int64_t index, js_value value)
{
    js_value element = js_to_element(rt, array->kind, value);
    if (js_typed_has(array, (uint64_t)index))
        js_store_element(array->kind, js_element_address(rt, array, index), element);
}

/* ---- Ranges ---- */

/* Copies for as long as the source has dense numbers, and returns the index where it stopped. */
static int64_t copy_dense_numbers(js_runtime *rt, js_typed_array *target, int64_t at,
                                  const js_object *source, int64_t start, int64_t end)
{
    js_element_kind kind = target->kind;
    end = JS_MIN(end, source->elements->capacity);
    if (start >= end || js_holds_bigints(kind) || !js_typed_has(target, (uint64_t)(at + end - 1)))
        return start;
    void *bytes = js_element_address(rt, target, at);
    const js_value *items = js_items(source);
    for (; start < end && js_is_number(items[start]); start++)
        js_store_number(kind, bytes, (uint32_t)start, items[start]);
    return start;
}

void js_typed_copy_values(js_runtime *rt, js_typed_array *target, int64_t at, js_object *source,
                          int64_t count)
{
    for (int64_t i = 0; i < count; i++) {
        js_poll(rt);
        i = copy_dense_numbers(rt, target, at, source, i, JS_MIN(count, i + JS_BULK_STEP));
        if (i < count)
            js_typed_set(rt, target, at + i, js_get_element(rt, source, i));
    }
}

void js_require_same_content(js_runtime *rt, js_element_kind a, js_element_kind b)
{
    if (js_holds_bigints(a) != js_holds_bigints(b))
        js_throw_type_error(rt, "Cannot mix typed arrays of BigInts and of numbers");
}

static bool is_integer_kind(js_element_kind kind)
{
    return kind != JS_FLOAT32 && kind != JS_FLOAT64;
}

static bool conversion_keeps_bits(js_element_kind to, js_element_kind from)
{
    if (to == JS_UINT8_CLAMPED && from == JS_INT8)
        return false;
    return to == from || (is_integer_kind(to) && is_integer_kind(from) &&
                          js_element_shift(to) == js_element_shift(from));
}

void js_typed_copy(js_runtime *rt, js_typed_array *target, int64_t at, js_typed_array *source,
                   int64_t start, int64_t count)
{
    js_element_kind to_kind = target->kind, from_kind = source->kind;
    size_t size = js_size_of_elements(from_kind, count);
    void *to = js_element_address(rt, target, at), *from = js_element_address(rt, source, start);
    if (conversion_keeps_bits(to_kind, from_kind)) {
        js_move_bytes(rt, to, from, size);
        return;
    }
    if (target->buffer == source->buffer) {
        void *copy = js_new_bytes(rt, size);
        js_move_bytes(rt, copy, from, size);
        from = copy;
    }
    for (uint32_t i = 0; i < count; i++) {
        js_poll(rt);
        js_store_number(to_kind, to, i, js_load_number(from_kind, from, i));
    }
    tn_keep_alive(target);
}

/* ---- As properties ---- */

/* CanonicalNumericIndexString. A number that is no array index is no element's either, so it comes
 * out as -1. */
static bool is_numeric(js_key key, int64_t *index)
{
    *index = js_key_is_index(key) ? (int64_t)js_key_index(key) : -1;
    if (js_key_is_index(key))
        return true;
    if (!js_is_string(key) || js_as_string(key)->length >= JS_NUMBER_BUFFER_SIZE)
        return false;
    js_chars name = js_flat_chars(js_as_string(key));
    char text[JS_NUMBER_BUFFER_SIZE];
    js_format_number(js_chars_to_number(name, NULL), text);
    return js_chars_equal(name, js_chars_of_ascii(text)) ||
           js_chars_equal(name, js_chars_of_ascii("-0"));
}

static bool has_element(const js_object *object, int64_t index)
{
    return js_typed_has((const js_typed_array *)object, (uint64_t)index);
}

static bool get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    int64_t index;
    if (!is_numeric(key, &index))
        return js_ordinary_get_own(rt, object, key, found);
    if (!has_element(object, index))
        return false;
    *found = js_data_descriptor(js_typed_get(rt, (js_typed_array *)object, index), JS_ORDINARY);
    return true;
}

static bool define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    int64_t index;
    if (!is_numeric(key, &index))
        return js_ordinary_define_own(rt, object, key, wanted);
    if (!has_element(object, index) || wanted->given & ~wanted->attributes ||
        js_is_accessor_descriptor(wanted))
        return false;
    if (wanted->value)
        js_typed_set(rt, (js_typed_array *)object, index, wanted->value);
    return true;
}

static bool has(js_runtime *rt, js_object *object, js_key key)
{
    int64_t index;
    return is_numeric(key, &index) ? has_element(object, index) : js_ordinary_has(rt, object, key);
}

static js_value get(js_runtime *rt, js_object *object, js_key key, js_value receiver)
{
    int64_t index;
    return is_numeric(key, &index) ? js_typed_get(rt, (js_typed_array *)object, index)
                                   : js_ordinary_get(rt, object, key, receiver);
}

static bool set(js_runtime *rt, js_object *object, js_key key, js_value value, js_value receiver)
{
    int64_t index;
    if (!is_numeric(key, &index) || (receiver != js_cell(object) && has_element(object, index)))
        return js_ordinary_set(rt, object, key, value, receiver);
    if (receiver == js_cell(object))
        js_typed_set(rt, (js_typed_array *)object, index, value);
    return true;
}

static bool delete_own(js_runtime *rt, js_object *object, js_key key)
{
    int64_t index;
    return is_numeric(key, &index) ? !has_element(object, index)
                                   : js_ordinary_delete(rt, object, key);
}

static js_list own_keys(js_runtime *rt, js_object *object)
{
    js_list keys = {0};
    for (uint32_t i = 0; has_element(object, i); i++) {
        js_poll(rt);
        js_list_add(rt, &keys, js_index_key(i));
    }
    js_ordinary_own_keys(rt, object, &keys);
    return keys;
}

static const js_exotic exotic = {
    .get_own = get_own,
    .define_own = define_own,
    .has = has,
    .get = get,
    .set = set,
    .delete_own = delete_own,
    .own_keys = own_keys,
};

const js_class_spec js_typed_array_class = {
    .type = {.name = "TypedArray",
             .slot_names = "buffer",
             .size = sizeof(js_typed_array),
             .refs = TN_REF(js_typed_array, buffer)},
    .is_object = true,
    .exotic = &exotic,
};
