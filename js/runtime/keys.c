#include "runtime/keys.h"

#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/site.h"

/* A radix sort: qsort would allocate outside the limit, and hear no interrupt. */
static const uint32_t *sorted(js_runtime *rt, uint32_t *indices, uint32_t count)
{
    uint32_t ordered = 1;
    while (ordered < count && indices[ordered - 1] < indices[ordered])
        js_poll_at(rt, ordered++);
    if (ordered >= count)
        return indices;
    uint32_t *spare = js_new_bytes(rt, count * sizeof *spare);
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t starts[UINT8_MAX + 2] = {0}, *from = indices;
        for (uint32_t i = 0; i < count; js_poll_at(rt, i++))
            starts[(uint8_t)(from[i] >> shift) + 1]++;
        if (starts[1] == count)
            continue;
        for (unsigned digit = 1; digit <= UINT8_MAX; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; js_poll_at(rt, i++))
            spare[starts[(uint8_t)(from[i] >> shift)]++] = from[i];
        indices = spare;
        spare = from;
    }
    return indices;
}

/* In this file, only properties that have all the `required` attributes are listed. */
static void list_indices(js_runtime *rt, js_object *object, unsigned required, js_list *keys)
{
    for (uint32_t i = 0; i < object->elements->capacity; js_poll_at(rt, i++))
        if (js_items(object)[i])
            js_list_add(rt, keys, js_index_key(i));
    if (!(object->shape->flags & JS_SHAPE_SPARSE))
        return;

    const js_dictionary *dictionary = object->dictionary;
    uint32_t *indices = js_new_bytes(rt, dictionary->count * sizeof *indices), count = 0;
    for (uint32_t i = 0; i < dictionary->used; js_poll_at(rt, i++)) {
        const js_entry *entry = &dictionary->entries[i];
        if (js_key_is_index(entry->key) && (entry->link & required) == required)
            indices[count++] = js_key_index(entry->key);
    }
    const uint32_t *in_order = sorted(rt, indices, count);
    for (uint32_t i = 0; i < count; js_poll_at(rt, i++))
        js_list_add(rt, keys, js_index_key(in_order[i]));
}

/* `kind` is JS_CELL_STRING or JS_CELL_SYMBOL. */
static bool is_listed(js_key key, unsigned attributes, uint32_t kind, unsigned required)
{
    return key && !js_key_is_index(key) && js_cell_flags(key) & kind && !js_is_private_name(key) &&
           (attributes & required) == required;
}

static void list_names(js_runtime *rt, js_object *object, uint32_t kind, unsigned required,
                       js_list *keys)
{
    if (object->shape->flags & JS_SHAPE_DICTIONARY) {
        const js_dictionary *dictionary = object->dictionary;
        for (uint32_t i = 0; i < dictionary->used; js_poll_at(rt, i++))
            if (is_listed(dictionary->entries[i].key, dictionary->entries[i].link, kind, required))
                js_list_add(rt, keys, dictionary->entries[i].key);
        return;
    }

    uint32_t first = keys->count;
    for (const js_shape *step = object->shape; step->parent; step = step->parent)
        if (is_listed(step->key, step->attributes, kind, required))
            js_list_add(rt, keys, step->key);
    for (uint32_t end = keys->count; first + 1 < end; first++, end--) {
        js_key key = keys->items[first];
        js_store(rt, keys->items, &keys->items[first], keys->items[end - 1]);
        js_store(rt, keys->items, &keys->items[end - 1], key);
    }
}

void js_ordinary_own_keys(js_runtime *rt, js_object *object, js_list *keys)
{
    list_indices(rt, object, 0, keys);
    js_ordinary_own_names(rt, object, keys);
}

void js_ordinary_own_names(js_runtime *rt, js_object *object, js_list *keys)
{
    js_settle(rt, object);
    if (object->shape->class == JS_CLASS_ARRAY)
        js_list_add(rt, keys, JS_KEY(rt, length));
    list_names(rt, object, JS_CELL_STRING, 0, keys);
    list_names(rt, object, JS_CELL_SYMBOL, 0, keys);
}

static bool is_enumerable(js_runtime *rt, js_object *object, js_key key)
{
    js_descriptor own;
    return js_get_own(rt, object, key, &own) && own.attributes & JS_ENUMERABLE;
}

js_list js_enumerable_keys(js_runtime *rt, js_object *object)
{
    js_list keys = {0};
    if (js_has_only_slots(object)) {
        keys.items = js_shape_enumerable_keys(rt, object->shape);
        keys.count = keys.capacity = js_values_count(keys.items);
    } else if (object->shape->flags & JS_SHAPE_EXOTIC_INDICES) {
        js_list all = js_own_keys(rt, object);
        for (uint32_t i = 0; i < all.count; js_poll_at(rt, i++))
            if (!js_is_symbol(all.items[i]) && is_enumerable(rt, object, all.items[i]))
                js_list_add(rt, &keys, all.items[i]);
    } else {
        list_indices(rt, object, JS_ENUMERABLE, &keys);
        list_names(rt, object, JS_CELL_STRING, JS_ENUMERABLE, &keys);
    }
    return keys;
}

js_list js_enumerable_own_keys(js_runtime *rt, js_object *object)
{
    bool is_shared = js_has_only_slots(object);
    js_list keys = js_enumerable_keys(rt, object);
    for (uint32_t i = 0; !is_shared && i < keys.count; js_poll_at(rt, i++))
        if (js_key_is_index(keys.items[i]))
            js_store(rt, keys.items, &keys.items[i], js_key_to_value(rt, keys.items[i]));
    return keys;
}

static bool contains(const js_list *list, js_key key)
{
    for (uint32_t i = 0; list && i < list->count; i++)
        if (list->items[i] == key)
            return true;
    return false;
}

void js_copy_properties(js_runtime *rt, js_object *target, js_value source, const js_list *excluded)
{
    if (js_is_nullish(source))
        return;
    js_object *from = js_to_object(rt, source);
    js_list keys = js_own_keys(rt, from);
    for (uint32_t i = 0; i < keys.count; i++) {
        js_poll(rt);
        js_key key = keys.items[i];
        js_descriptor own;
        if (contains(excluded, key) || !js_get_own(rt, from, key, &own) ||
            !(own.attributes & JS_ENUMERABLE))
            continue;
        bool is_known = own.value && !js_exotic_for(rt, from, key);
        js_create(rt, target, key, is_known ? own.value : js_get(rt, from, key));
    }
}
