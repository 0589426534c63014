/* Reflect: the internal methods, as functions. */
#include "builtins/library.h"
#include "builtins/properties.h"

static js_object *target_of(js_runtime *rt, const js_frame *call)
{
    return js_require_object(rt, js_argument(call, 0), "The target");
}

typedef struct property {
    js_object *target;
    js_key key;
} property;

static property property_of(js_runtime *rt, const js_frame *call)
{
    js_object *target = target_of(rt, call);
    return (property){target, js_to_key(rt, js_argument(call, 1))};
}

/* The argument at `index`, even if it is undefined, or else the target. */
static js_value argument_or_target(const js_frame *call, uint32_t index)
{
    return js_argument(call, index < call->argument_count ? index : 0);
}

static js_value apply(js_runtime *rt, js_frame *call)
{
    js_value function = js_require_callable(rt, js_argument(call, 0));
    js_list arguments = js_list_of_array_like(rt, js_argument(call, 2));
    return js_call(rt, function, js_argument(call, 1), arguments.count, arguments.items);
}

static js_value require_constructor(js_runtime *rt, js_value value)
{
    if (!js_is_constructor(value))
        js_throw_type_error(rt, "%s is not a constructor", js_describe_first(rt, value));
    return value;
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value constructor = require_constructor(rt, js_argument(call, 0));
    js_value new_target = require_constructor(rt, argument_or_target(call, 2));
    js_list arguments = js_list_of_array_like(rt, js_argument(call, 1));
    return js_cell(js_construct(rt, constructor, new_target, arguments.count, arguments.items));
}

static js_value define_property(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    js_descriptor wanted = js_to_descriptor(rt, js_argument(call, 2));
    return js_boolean(js_define_own(rt, named.target, named.key, &wanted));
}

static js_value delete_property(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    return js_boolean(js_delete(rt, named.target, named.key));
}

static js_value get(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    return js_get_with(rt, named.target, named.key, argument_or_target(call, 2));
}

static js_value set(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    return js_boolean(js_set_with(rt, named.target, named.key, js_argument(call, 2),
                                  argument_or_target(call, 3)));
}

static js_value has(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    return js_boolean(js_has(rt, named.target, named.key));
}

static js_value get_own_descriptor(js_runtime *rt, js_frame *call)
{
    property named = property_of(rt, call);
    return js_own_descriptor(rt, named.target, named.key);
}

static js_value own_keys(js_runtime *rt, js_frame *call)
{
    return js_array_of_keys(rt, js_own_keys(rt, target_of(rt, call)), JS_ALL_KEYS);
}

static js_value get_prototype_of(js_runtime *rt, js_frame *call)
{
    return js_cell_or(js_get_prototype(rt, target_of(rt, call)), JS_NULL);
}

static js_value set_prototype_of(js_runtime *rt, js_frame *call)
{
    js_object *target = target_of(rt, call);
    return js_boolean(js_set_prototype(rt, target, js_require_prototype(rt, js_argument(call, 1))));
}

static js_value is_extensible(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_is_extensible(rt, target_of(rt, call)));
}

static js_value prevent_extensions(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_prevent_extensions(rt, target_of(rt, call)));
}

static const js_member members[] = {JS_METHOD("apply", apply, 3),
                                    JS_METHOD("construct", construct, 2),
                                    JS_METHOD("defineProperty", define_property, 3),
                                    JS_METHOD("deleteProperty", delete_property, 2),
                                    JS_METHOD("get", get, 2),
                                    JS_METHOD("getOwnPropertyDescriptor", get_own_descriptor, 2),
                                    JS_METHOD("getPrototypeOf", get_prototype_of, 1),
                                    JS_METHOD("has", has, 2),
                                    JS_METHOD("isExtensible", is_extensible, 1),
                                    JS_METHOD("ownKeys", own_keys, 1),
                                    JS_METHOD("preventExtensions", prevent_extensions, 1),
                                    JS_METHOD("set", set, 3),
                                    JS_METHOD("setPrototypeOf", set_prototype_of, 2),
                                    JS_TAG("Reflect"),
                                    {0}};

const js_builtin_spec js_reflect_builtin = {
    .name = "Reflect", .is_global = true, .members = members};
