/* The objects that stand for primitives. */
#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/realm.h"

js_builtin js_wrapper_builtin(js_value primitive)
{
    if (js_is_string(primitive))
        return JS_STRING;
    if (js_is_number(primitive))
        return JS_NUMBER;
    return js_is_boolean(primitive) ? JS_BOOLEAN : js_is_symbol(primitive) ? JS_SYMBOL : JS_BIGINT;
}

js_object *js_new_wrapper(js_runtime *rt, js_shape *shape, js_value primitive)
{
    js_wrapper *wrapper = js_new_instance(rt, shape);
    js_store(rt, wrapper, &wrapper->value, primitive);
    if (js_is_string(primitive))
        js_define(rt, &wrapper->object, JS_KEY(rt, length),
                  js_integer(js_as_string(primitive)->length), 0);
    return &wrapper->object;
}

static js_string *wrapped(const js_object *object)
{
    return js_as_string(((const js_wrapper *)object)->value);
}

static bool is_character(const js_object *object, js_key key)
{
    return js_key_is_index(key) && js_key_index(key) < wrapped(object)->length;
}

static bool get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    if (!is_character(object, key))
        return js_ordinary_get_own(rt, object, key, found);
    *found = js_data_descriptor(js_get_from(rt, js_cell(wrapped(object)), key), JS_ENUMERABLE);
    return true;
}

static bool define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    if (!is_character(object, key))
        return js_ordinary_define_own(rt, object, key, wanted);
    js_descriptor current;
    return get_own(rt, object, key, &current) && js_descriptor_allows(rt, &current, wanted);
}

static js_list own_keys(js_runtime *rt, js_object *object)
{
    js_list keys = {0};
    for (uint32_t i = 0; i < wrapped(object)->length; js_poll_at(rt, i++))
        js_list_add(rt, &keys, js_index_key(i));
    js_ordinary_own_keys(rt, object, &keys);
    return keys;
}

const js_class_spec js_wrapper_class = {.type = {.name = "wrapper",
                                                 .slot_names = "value",
                                                 .size = sizeof(js_wrapper),
                                                 .values = TN_REF(js_wrapper, value)},
                                        .is_object = true};

const js_class_spec js_string_wrapper_class = {
    .type = {.name = "String",
             .slot_names = "value",
             .size = sizeof(js_wrapper),
             .values = TN_REF(js_wrapper, value)},
    .is_object = true,
    .exotic =
        &(const js_exotic){.get_own = get_own, .define_own = define_own, .own_keys = own_keys}};
