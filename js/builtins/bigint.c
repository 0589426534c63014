/* BigInt. The arithmetic is in runtime/. */
#include "builtins/primitive.h"

static bool is_bigint(js_value value)
{
    return js_is_bigint(value);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    if (call->flags & JS_FRAME_CONSTRUCTS)
        js_throw_type_error(rt, "BigInt is not a constructor; call it without new");
    js_value value = js_argument(call, 0);
    if (js_is_int(value))
        return js_cell(js_bigint_of_int64(rt, js_as_int(value)));
    value = js_to_primitive(rt, value, JS_HINT_NUMBER);
    if (js_is_number(value))
        return js_cell(js_bigint_of_double(rt, js_as_number(value)));
    return js_cell(js_to_bigint(rt, value));
}

/* The variant says whether the result is signed. */
static js_value wrap(js_runtime *rt, js_frame *call)
{
    int64_t bits = js_to_index(rt, js_argument(call, 0), "number of bits");
    js_bigint *number = js_to_bigint(rt, js_argument(call, 1));
    return js_cell(js_bigint_wrap(rt, number, (uint64_t)bits, js_callee(call)->variant));
}

static js_value value_of(js_runtime *rt, js_frame *call)
{
    return js_this_primitive(rt, call, is_bigint, "a BigInt");
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    js_bigint *number = js_as_cell(value_of(rt, call));
    return js_cell(js_bigint_to_string(rt, number, js_to_radix(rt, js_argument(call, 0))));
}

static js_value to_locale_string(js_runtime *rt, js_frame *call)
{
    return js_cell(js_to_string(rt, value_of(rt, call)));
}

static const js_member statics[] = {
    JS_METHOD("asIntN", wrap, 2, .variant = true),
    JS_METHOD("asUintN", wrap, 2, .variant = false),
    {0},
};

static const js_member members[] = {
    JS_METHOD("toLocaleString", to_locale_string, 0),
    JS_METHOD("toString", to_string, 0),
    JS_METHOD("valueOf", value_of, 0),
    JS_TAG("BigInt"),
    {0},
};

const js_builtin_spec js_bigint_builtin = {
    .name = "BigInt",
    .is_global = true,
    .instance_class = JS_CLASS_WRAPPER,
    .construct = construct,
    .length = 1,
    .statics = statics,
    .members = members,
};
