#include "builtins/properties.h"

static const struct {
    uint8_t key, attribute;
} flag_fields[] = {{JS_KEY_writable, JS_WRITABLE},
                   {JS_KEY_enumerable, JS_ENUMERABLE},
                   {JS_KEY_configurable, JS_CONFIGURABLE}};

/* The hole if it is absent. */
static js_value read_field(js_runtime *rt, js_object *object, js_key key)
{
    return js_has(rt, object, key) ? js_get(rt, object, key) : JS_HOLE;
}

static void read_flag(js_runtime *rt, js_object *object, js_key key, uint8_t attribute,
                      js_descriptor *descriptor)
{
    js_value flag = read_field(rt, object, key);
    if (!flag)
        return;
    descriptor->given |= attribute;
    if (js_to_boolean(flag))
        descriptor->attributes |= attribute;
}

static js_value read_accessor(js_runtime *rt, js_object *object, js_key key)
{
    js_value function = read_field(rt, object, key);
    if (function && function != JS_UNDEFINED && !js_is_callable(function))
        js_throw_type_error(rt, "A descriptor's %s must be a function, not %s",
                            js_describe_key(rt, key), js_describe(rt, function));
    return function;
}

js_descriptor js_to_descriptor(js_runtime *rt, js_value value)
{
    js_object *object = js_require_object(rt, value, "A property descriptor");
    js_descriptor descriptor = {0};
    read_flag(rt, object, JS_KEY(rt, enumerable), JS_ENUMERABLE, &descriptor);
    read_flag(rt, object, JS_KEY(rt, configurable), JS_CONFIGURABLE, &descriptor);
    descriptor.value = read_field(rt, object, JS_KEY(rt, value));
    read_flag(rt, object, JS_KEY(rt, writable), JS_WRITABLE, &descriptor);
    descriptor.getter = read_accessor(rt, object, JS_KEY(rt, get));
    descriptor.setter = read_accessor(rt, object, JS_KEY(rt, set));
    if (js_is_accessor_descriptor(&descriptor) && js_is_data_descriptor(&descriptor))
        js_throw_type_error(rt, "A descriptor cannot have get or set as well as value or writable");
    return descriptor;
}

js_value js_from_descriptor(js_runtime *rt, const js_descriptor *descriptor)
{
    js_object *object = js_new_object(rt, 4);
    if (descriptor->value)
        js_create(rt, object, JS_KEY(rt, value), descriptor->value);
    if (descriptor->getter)
        js_create(rt, object, JS_KEY(rt, get), descriptor->getter);
    if (descriptor->setter)
        js_create(rt, object, JS_KEY(rt, set), descriptor->setter);
    for (size_t i = 0; i < JS_COUNT_OF(flag_fields); i++)
        if (descriptor->given & flag_fields[i].attribute)
            js_create(rt, object, rt->roots.keys[flag_fields[i].key],
                      js_boolean(descriptor->attributes & flag_fields[i].attribute));
    return js_cell(object);
}

js_value js_own_descriptor(js_runtime *rt, js_object *object, js_key key)
{
    js_descriptor found;
    return js_get_own(rt, object, key, &found) ? js_from_descriptor(rt, &found) : JS_UNDEFINED;
}

bool js_is_own_enumerable(js_runtime *rt, js_object *object, js_key key)
{
    js_descriptor found;
    return js_get_own(rt, object, key, &found) && found.attributes & JS_ENUMERABLE;
}

js_value js_array_of_keys(js_runtime *rt, js_list keys, js_key_kinds kinds)
{
    js_array *array = js_new_array(rt, kinds & JS_STRING_KEYS ? keys.count : 0);
    for (uint32_t i = 0; i < keys.count; i++) {
        js_poll(rt);
        if (js_kind_of_key(keys.items[i]) & kinds)
            js_array_push(rt, array, js_key_to_value(rt, keys.items[i]));
    }
    return js_cell(array);
}

js_object *js_require_object(js_runtime *rt, js_value value, const char *what)
{
    if (!js_is_object(value))
        js_throw_type_error(rt, "%s must be an object, not %s", what, js_describe(rt, value));
    return js_as_object(value);
}

js_object *js_require_prototype(js_runtime *rt, js_value value)
{
    if (value == JS_NULL)
        return NULL;
    if (!js_is_object(value))
        js_throw_type_error(rt, "A prototype must be an object or null, not %s",
                            js_describe(rt, value));
    return js_as_object(value);
}

static const char *why_prototype_is_refused(const js_object *object, const js_object *prototype)
{
    if (js_class_of(object) == JS_CLASS_PROXY || js_class_of(object) == JS_CLASS_CALLABLE_PROXY)
        return "the proxy refused";
    if (object->shape->flags & JS_SHAPE_CLOSED)
        return "the object is not extensible";
    for (; prototype; prototype = prototype->shape->prototype)
        if (prototype == object)
            return "the object would inherit from itself";
    return "this object's cannot change";
}

void js_set_prototype_or_throw(js_runtime *rt, js_object *object, js_object *prototype)
{
    if (!js_set_prototype(rt, object, prototype))
        js_throw_type_error(rt, "Cannot set the prototype: %s",
                            why_prototype_is_refused(object, prototype));
}
