/* The functions of the global object. */
#include "builtins/uri.h"

#include "text/numbers.h"

static js_value evaluate(js_runtime *rt, js_frame *call)
{
    return js_indirect_eval(rt, js_argument(call, 0));
}

static js_value is_finite(js_runtime *rt, js_frame *call)
{
    return js_boolean(isfinite(js_to_number(rt, js_argument(call, 0))));
}

static js_value is_nan(js_runtime *rt, js_frame *call)
{
    return js_boolean(isnan(js_to_number(rt, js_argument(call, 0))));
}

static js_value parse_float(js_runtime *rt, js_frame *call)
{
    js_value value = js_argument(call, 0);
    if (js_is_number(value))
        return js_number(js_as_number(value) + 0.0); /* the text of -0 is "0" */
    return js_number(js_unless_halted(
        rt, js_parse_float(js_string_chars(rt, js_to_string(rt, value)), &rt->interrupt)));
}

static js_value parse_int(js_runtime *rt, js_frame *call)
{
    js_value value = js_argument(call, 0), radix = js_argument(call, 1);
    if (js_is_number(value) && (radix == JS_UNDEFINED || radix == js_int(10))) {
        double number = js_as_number(value);
        if (fabs(number) >= 1 && fabs(number) < 0x1p53) /* its text has no exponent */
            return js_integer((int64_t)number);
    }
    js_string *text = js_to_string(rt, value);
    int32_t base = js_to_int32(rt, radix);
    return js_number(
        js_unless_halted(rt, js_parse_int(js_string_chars(rt, text), base, &rt->interrupt)));
}

static const js_member members[] = {
    JS_METHOD("eval", evaluate, 1, .role = JS_ROLE_EVAL),
    JS_METHOD("isFinite", is_finite, 1),
    JS_METHOD("isNaN", is_nan, 1),
    JS_METHOD("parseFloat", parse_float, 1),
    JS_METHOD("parseInt", parse_int, 2),
    JS_METHOD("decodeURI", js_decode_uri, 1, .variant = JS_WHOLE_URI),
    JS_METHOD("decodeURIComponent", js_decode_uri, 1, .variant = JS_URI_COMPONENT),
    JS_METHOD("encodeURI", js_encode_uri, 1, .variant = JS_WHOLE_URI),
    JS_METHOD("encodeURIComponent", js_encode_uri, 1, .variant = JS_URI_COMPONENT),
    JS_METHOD("escape", js_escape, 1),
    JS_METHOD("unescape", js_unescape, 1),
    {0},
};

const js_builtin_spec js_global_functions_builtin = {.name = "global functions",
                                                     .members = members};
