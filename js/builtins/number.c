/* Number. */
#include "builtins/primitive.h"

#include "text/numbers.h"

#include <float.h>

static bool is_number(js_value value)
{
    return js_is_number(value);
}

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_value number = call->argument_count ? js_argument(call, 0) : js_int(0);
    if (!js_is_number(number))
        number = js_to_numeric(rt, number);
    if (js_is_bigint(number))
        number = js_number(js_bigint_to_double(js_as_cell(number)));
    return js_wrap_if_constructing(rt, call, JS_NUMBER, number);
}

/* ---- Tests ---- */

typedef enum { IS_FINITE, IS_INTEGER, IS_SAFE_INTEGER, IS_NAN } number_test;

static js_value test(js_runtime *rt, js_frame *call)
{
    (void)rt;
    js_value value = js_argument(call, 0);
    number_test kind = (number_test)js_callee(call)->variant;
    if (js_is_int(value) || !js_is_number(value))
        return js_boolean(js_is_int(value) && kind != IS_NAN);
    double number = js_as_double(value);
    if (kind == IS_NAN)
        return js_boolean(isnan(number));
    double limit = kind == IS_SAFE_INTEGER ? JS_MAX_SAFE_INTEGER : DBL_MAX;
    return js_boolean(fabs(number) <= limit && (kind == IS_FINITE || number == trunc(number)));
}

/* ---- The prototype ---- */

static js_value value_of(js_runtime *rt, js_frame *call)
{
    return js_this_primitive(rt, call, is_number, "a number");
}

static js_value to_locale_string(js_runtime *rt, js_frame *call)
{
    return js_cell(js_to_string(rt, value_of(rt, call)));
}

static js_value to_string(js_runtime *rt, js_frame *call)
{
    js_value number = value_of(rt, call);
    unsigned radix = js_to_radix(rt, js_argument(call, 0));
    if (radix == 10)
        return js_cell(js_to_string(rt, number));
    char text[JS_RADIX_BUFFER_SIZE];
    js_format_radix(js_as_number(number), radix, text);
    return js_cell(js_string_of_ascii(rt, text));
}

static int check_digit_count(js_runtime *rt, double count, int minimum)
{
    if (count < minimum || count > JS_MAX_FORMAT_DIGITS)
        js_throw_range_error(rt, "The number of digits must be from %d to %d", minimum,
                             JS_MAX_FORMAT_DIGITS);
    return (int)count;
}

static js_value to_fixed(js_runtime *rt, js_frame *call)
{
    double number = js_as_number(value_of(rt, call));
    int count = check_digit_count(rt, js_to_integer(rt, js_argument(call, 0)), 0);
    char text[JS_DIGITS_BUFFER_SIZE];
    js_format_fixed(number, count, text);
    return js_cell(js_string_of_ascii(rt, text));
}

/* toPrecision if the variant is true, and toExponential if not. */
static js_value to_significant_digits(js_runtime *rt, js_frame *call)
{
    double number = js_as_number(value_of(rt, call));
    bool is_precision = js_callee(call)->variant, has_count = js_argument(call, 0) != JS_UNDEFINED;
    double count = js_to_integer(rt, js_argument(call, 0));
    char text[JS_DIGITS_BUFFER_SIZE];
    if (!isfinite(number) || (is_precision && !has_count))
        js_format_number(number, text);
    else if (is_precision)
        js_format_precision(number, check_digit_count(rt, count, 1), text);
    else
        js_format_exponential(number, has_count ? check_digit_count(rt, count, 0) : -1, text);
    return js_cell(js_string_of_ascii(rt, text));
}

static void share_global_function(js_runtime *rt, js_object *constructor, const char *name)
{
    js_key key = js_key_of_ascii(rt, name);
    js_value function = js_get(rt, js_builtin_of(rt, JS_GLOBAL_FUNCTIONS)->prototype, key);
    js_define(rt, constructor, key, function, JS_WRITABLE | JS_CONFIGURABLE);
}

static void finish(js_runtime *rt, js_builtin_objects *made)
{
    js_wrapper *prototype = (js_wrapper *)made->prototype;
    js_store(rt, prototype, &prototype->value, js_int(0));
    share_global_function(rt, made->constructor, "parseFloat");
    share_global_function(rt, made->constructor, "parseInt");
}

static const js_member statics[] = {
    JS_METHOD("isFinite", test, 1, .variant = IS_FINITE),
    JS_METHOD("isInteger", test, 1, .variant = IS_INTEGER),
    JS_METHOD("isNaN", test, 1, .variant = IS_NAN),
    JS_METHOD("isSafeInteger", test, 1, .variant = IS_SAFE_INTEGER),
    JS_CONSTANT("MAX_VALUE", DBL_MAX),
    JS_CONSTANT("MIN_VALUE", DBL_TRUE_MIN),
    JS_CONSTANT("NaN", NAN),
    JS_CONSTANT("NEGATIVE_INFINITY", -INFINITY),
    JS_CONSTANT("POSITIVE_INFINITY", INFINITY),
    JS_CONSTANT("MAX_SAFE_INTEGER", JS_MAX_SAFE_INTEGER),
    JS_CONSTANT("MIN_SAFE_INTEGER", -JS_MAX_SAFE_INTEGER),
    JS_CONSTANT("EPSILON", DBL_EPSILON),
    {0},
};

static const js_member members[] = {
    JS_METHOD("toExponential", to_significant_digits, 1, .variant = false),
    JS_METHOD("toFixed", to_fixed, 1),
    JS_METHOD("toLocaleString", to_locale_string, 0),
    JS_METHOD("toPrecision", to_significant_digits, 1, .variant = true),
    JS_METHOD("toString", to_string, 1),
    JS_METHOD("valueOf", value_of, 0),
    {0},
};

const js_builtin_spec js_number_builtin = {
    .name = "Number",
    .is_global = true,
    .instance_class = JS_CLASS_WRAPPER,
    .prototype_class = JS_CLASS_WRAPPER,
    .construct = construct,
    .length = 1,
    .statics = statics,
    .members = members,
    .finish = finish,
};
