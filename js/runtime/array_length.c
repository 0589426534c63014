#include "runtime/array_length.h"

#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/storage.h"

void js_throw_invalid_array_length(js_runtime *rt)
{
    js_throw_range_error(rt, "Invalid array length");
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
        js_throw_invalid_array_length(rt);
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
