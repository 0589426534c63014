/* Boolean. */
#include "builtins/primitive.h"

static bool is_boolean(js_value value)
{
    return js_is_boolean(value);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value truth = js_boolean(js_to_boolean(js_argument(call, 0)));
    return js_wrap_if_constructing(rt, call, JS_BOOLEAN, truth);
}

static js_value value_of(js_runtime *rt, js_frame *call)
{
    return js_this_primitive(rt, call, is_boolean, "a boolean");
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    return js_cell(js_to_string(rt, value_of(rt, call)));
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_wrapper *prototype = (js_wrapper *)made->prototype;
    js_store(rt, prototype, &prototype->value, JS_FALSE);
}

static const js_member members[] = {
    JS_METHOD("toString", to_string, 0),
    JS_METHOD("valueOf", value_of, 0),
    {0},
};

const js_builtin_spec js_boolean_builtin = {
    .name = "Boolean",
    .is_global = true,
    .instance_class = JS_CLASS_WRAPPER,
    .prototype_class = JS_CLASS_WRAPPER,
    .construct = construct,
    .length = 1,
    .members = members,
    .finish = finish,
};
