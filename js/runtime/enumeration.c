#include "runtime/enumeration.h"

#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/dictionary.h"
#include "runtime/keys.h"
#include "runtime/watch.h"

static bool may_inherit_keys(js_runtime *rt, const js_object *object)
{
    if (object->shape->flags & JS_SHAPE_EXOTIC_NAMES)
        return true;
    uint32_t depth = 0;
    for (js_object *above = object->shape->prototype; above; above = above->shape->prototype) {
        js_poll_along(rt, depth++);
        if (above->shape->flags & JS_SHAPE_EXOTIC_INDICES || above->elements->capacity)
            return true;
        js_watch(rt, above);
        if (above->dictionary->had_enumerable)
            return true;
    }
    return false;
}

static js_list keys_of_chain(js_runtime *rt, js_object *object)
{
    js_list keys = {0};
    js_dictionary *seen = js_new_dictionary(rt, 16);
    for (; object; object = js_get_prototype(rt, object)) {
        js_poll(rt);
        js_list own = js_own_keys(rt, object);
        for (uint32_t i = 0; i < own.count; js_poll_at(rt, i++)) {
            js_key key = own.items[i];
            js_descriptor found;
            if (js_is_symbol(key) || js_dictionary_find(seen, key) ||
                !js_get_own(rt, object, key, &found))
                continue;
            if (js_dictionary_is_full(seen))
                seen = js_dictionary_rebuild(rt, seen, 1);
            js_dictionary_add(rt, seen, key, JS_TRUE, 0);
            if (found.attributes & JS_ENUMERABLE)
                js_list_add(rt, &keys, key);
        }
    }
    return keys;
}

js_enumeration *js_new_enumeration(js_runtime *rt, js_value value)
{
    js_value *words = js_new_values(rt, sizeof(js_enumeration) / sizeof(js_value));
    js_enumeration *enumeration = (void *)words;
    js_list keys = {0};
    if (!js_is_nullish(value)) {
        js_object *object = js_to_object(rt, value);
        js_store_cell(rt, words, &enumeration->object, object);
        bool inherits = may_inherit_keys(rt, object);
        if (!inherits && js_has_only_slots(object))
            js_store_cell(rt, words, &enumeration->shape, object->shape);
        keys = inherits ? keys_of_chain(rt, object) : js_enumerable_keys(rt, object);
    }
    js_store_cell(rt, words, &enumeration->keys, keys.items);
    js_store(rt, words, &enumeration->count, js_int((int32_t)keys.count));
    return enumeration;
}

js_value js_enumeration_at(js_runtime *rt, const js_enumeration *enumeration, uint32_t index)
{
    js_key key = enumeration->keys[index];
    js_object *object = enumeration->object;
    bool is_there = object->shape->flags & JS_SHAPE_EXOTIC_NAMES || js_has(rt, object, key);
    return is_there ? js_key_to_value(rt, key) : JS_HOLE;
}
