/* Making arrays, reading array-likes, and the rules of an array's length. */
#include "runtime/array_length.h"

#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/storage.h"

enum { MOST_RESERVED_HOLES = 1 << 22 };

const js_class_spec js_array_class = {.type = {.name = "Array", .size = sizeof(js_array)},
                                      .is_object = true};

static js_array *new_array(js_runtime *rt, js_shape *shape, uint32_t capacity)
{
    js_array *array = js_new_instance(rt, shape);
    js_init_elements(rt, &array->object, NULL, capacity);
    return array;
}

js_array *js_new_array(js_runtime *rt, uint32_t capacity)
{
    return new_array(rt, js_builtin_of(rt, JS_ARRAY)->shape, capacity);
}

js_array *js_new_array_of(js_runtime *rt, const js_value *values, uint32_t count)
{
    js_array *array = js_new_array(rt, 0);
    js_init_elements(rt, &array->object, values, count);
    array->length = count;
    return array;
}

static _Noreturn void throw_invalid_length(js_runtime *rt)
{
    js_throw_range_error(rt, "Invalid array length");
}

js_array *js_new_array_with_length(js_runtime *rt, js_shape *shape, int64_t length)
{
    if (length < 0 || length > UINT32_MAX)
        throw_invalid_length(rt);
    js_array *array = new_array(rt, shape, length <= MOST_RESERVED_HOLES ? (uint32_t)length : 0);
    array->length = (uint32_t)length;
    return array;
}

bool js_is_array(js_runtime *rt, js_value value)
{
    while (js_has_class(value, JS_CLASS_PROXY) || js_has_class(value, JS_CLASS_CALLABLE_PROXY))
        value = js_proxy_target(rt, js_as_object(value));
    return js_has_class(value, JS_CLASS_ARRAY);
}

int64_t js_length_of(js_runtime *rt, js_object *object)
{
    if (js_class_of(object) == JS_CLASS_ARRAY)
        return ((js_array *)object)->length;
    return js_to_length(rt, js_get(rt, object, JS_KEY(rt, length)));
}

js_list js_list_of_array_like(js_runtime *rt, js_value value)
{
    if (!js_is_object(value))
        js_throw_type_error(rt, "Expected an array-like object, not %s", js_describe(rt, value));
    js_object *object = js_as_object(value);
    int64_t length = js_length_of(rt, object);
    if (length > JS_MAX_ARGUMENTS)
        js_throw_range_error(rt, "Too many arguments: the most is %d", JS_MAX_ARGUMENTS);
    js_list list = {js_new_values(rt, (size_t)length), 0, (uint32_t)length};
    for (int64_t i = 0; i < length; js_poll_at(rt, (uint64_t)i++))
        js_list_add(rt, &list, js_get_index(rt, object, i));
    return list;
}

js_descriptor js_array_length_descriptor(const js_array *array)
{
    bool is_fixed = array->object.shape->flags & JS_SHAPE_FIXED_LENGTH;
    return js_data_descriptor(js_integer(array->length), is_fixed ? 0 : JS_WRITABLE);
}

/* Deletes from the end, and stops after an element that cannot be deleted. */
static void shorten_sparse(js_runtime *rt, js_array *array, uint32_t length)
{
    js_object *object = &array->object;
    js_dictionary *dictionary = object->dictionary;
    if (array->length - length < dictionary->used) {
        while (array->length > length &&
               js_ordinary_delete(rt, object, js_index_key(array->length - 1)))
            js_poll_at(rt, --array->length);
        return;
    }

    js_list doomed = {0};
    for (uint32_t i = 0; i < dictionary->used; js_poll_at(rt, i++)) {
        const js_entry *entry = &dictionary->entries[i];
        if (!js_key_is_index(entry->key) || js_key_index(entry->key) < length)
            continue;
        if (js_entry_attributes(entry) & JS_CONFIGURABLE)
            js_list_add(rt, &doomed, entry->key);
        else
            length = js_key_index(entry->key) + 1;
    }
    for (uint32_t i = 0; i < doomed.count; js_poll_at(rt, i++))
        if (js_key_index(doomed.items[i]) >= length)
            js_remove_own(rt, object, doomed.items[i]);
    array->length = length;
}

static uint32_t to_array_length(js_runtime *rt, js_value value)
{
    uint32_t length = (uint32_t)js_to_int32(rt, value);
    if (length != js_to_number(rt, value))
        throw_invalid_length(rt);
    return length;
}

bool js_define_array_length(js_runtime *rt, js_array *array, const js_descriptor *wanted)
{
    js_descriptor converted = *wanted;
    uint32_t length = wanted->value ? to_array_length(rt, wanted->value) : array->length;
    converted.value = wanted->value ? js_integer(length) : JS_HOLE;
    js_descriptor current = js_array_length_descriptor(array);
    if (!js_descriptor_allows(rt, &current, &converted))
        return false;

    js_object *object = &array->object;
    if (object->shape->flags & JS_SHAPE_SPARSE && length < array->length)
        shorten_sparse(rt, array, length);
    else
        js_array_resize(rt, array, length);
    if (wanted->given & ~wanted->attributes & JS_WRITABLE) {
        js_make_sparse(rt, object);
        js_make_dictionary(rt, object, JS_SHAPE_FIXED_LENGTH);
    }
    return array->length == length;
}
