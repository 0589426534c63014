#include "runtime/convert.h"

#include "runtime/bigint.h"
#include "runtime/bulk.h"
#include "text/numbers.h"

js_value js_ordinary_to_primitive(js_runtime *rt, js_object *object, js_hint hint)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        bool wants_string = (hint == JS_HINT_STRING) == !attempt;
        js_value method =
            js_get(rt, object, wants_string ? JS_KEY(rt, toString) : JS_KEY(rt, valueOf));
        if (!js_is_callable(method))
            continue;
        js_value result = js_call(rt, method, js_cell(object), 0, NULL);
        if (!js_is_object(result))
            return result;
    }
    js_throw_type_error(rt, "Cannot convert object to primitive value");
}

js_value js_to_primitive(js_runtime *rt, js_value value, js_hint hint)
{
    if (!js_is_object(value))
        return value;
    js_value method = js_get_method(rt, value, JS_KEY(rt, symbol_toPrimitive));
    if (method == JS_UNDEFINED)
        return js_ordinary_to_primitive(rt, js_as_object(value), hint);

    js_value name = hint == JS_HINT_STRING   ? JS_KEY(rt, string)
                    : hint == JS_HINT_NUMBER ? JS_KEY(rt, number)
                                             : JS_KEY(rt, default);
    js_value result = js_call(rt, method, value, 1, &name);
    if (js_is_object(result))
        js_throw_type_error(rt, "Cannot convert object to primitive value");
    return result;
}

bool js_convert_to_boolean(js_value value)
{
    if (js_is_number(value))
        return fabs(js_as_number(value)) > 0;
    if (!js_is_cell(value))
        return value == JS_TRUE;
    if (js_is_string(value))
        return js_as_string(value)->length;
    return !js_is_bigint(value) || ((js_bigint *)value)->limb_count;
}

double js_convert_to_number(js_runtime *rt, js_value value)
{
    value = js_to_primitive(rt, value, JS_HINT_NUMBER);
    if (js_is_number(value))
        return js_as_number(value);
    if (!js_is_cell(value))
        return value == JS_UNDEFINED ? (double)NAN : (double)(value == JS_TRUE);
    if (js_is_string(value))
        return js_unless_halted(
            rt, js_chars_to_number(js_string_chars(rt, js_as_string(value)), &rt->interrupt));
    js_throw_type_error(rt, "Cannot convert a %s value to a number",
                        js_is_symbol(value) ? "Symbol" : "BigInt");
}

js_value js_to_numeric(js_runtime *rt, js_value value)
{
    value = js_to_primitive(rt, value, JS_HINT_NUMBER);
    return js_is_number(value) || js_is_bigint(value) ? value
                                                      : js_number(js_convert_to_number(rt, value));
}

int32_t js_wrap_large_double(double number)
{
    return isfinite(number) ? (int32_t)(int64_t)fmod(number, 0x1p32) : 0;
}

double js_to_integer(js_runtime *rt, js_value value)
{
    if (js_is_int(value))
        return js_as_int(value);
    double number = js_to_number(rt, value);
    return isnan(number) ? 0 : trunc(number) + 0.0;
}

int64_t js_to_clamped(js_runtime *rt, js_value value, int64_t low, int64_t high)
{
    if (JS_LIKELY(js_is_int(value)))
        return JS_MAX(low, JS_MIN(js_as_int(value), high));
    double number = js_to_integer(rt, value);
    return number <= (double)low ? low : number >= (double)high ? high : (int64_t)number;
}

int64_t js_to_relative(js_runtime *rt, js_value value, int64_t length, int64_t fallback)
{
    if (value == JS_UNDEFINED)
        return fallback;
    int64_t index = js_to_clamped(rt, value, -length - 1, length);
    return index < 0 ? JS_MAX(index + length, 0) : index;
}

int64_t js_to_length(js_runtime *rt, js_value value)
{
    return js_to_clamped(rt, value, 0, JS_MAX_SAFE_INTEGER);
}

int64_t js_to_index(js_runtime *rt, js_value value, const char *what)
{
    double number = js_to_integer(rt, value);
    if (number < 0 || number > (double)JS_MAX_SAFE_INTEGER)
        js_throw_range_error(rt, "Invalid %s: %s", what, js_describe(rt, js_number(number)));
    return (int64_t)number;
}

js_string *js_convert_to_string(js_runtime *rt, js_value value)
{
    value = js_to_primitive(rt, value, JS_HINT_STRING);
    if (js_is_number(value)) {
        char text[JS_NUMBER_BUFFER_SIZE];
        size_t length = js_is_int(value) ? js_format_integer(js_as_int(value), text)
                                         : js_format_number(js_as_double(value), text);
        return js_new_string(rt, (js_chars){.data = text, .length = (uint32_t)length});
    }
    if (js_is_boolean(value))
        return js_string_of_ascii(rt, value == JS_TRUE ? "true" : "false");
    if (js_is_nullish(value))
        return js_as_string(value == JS_NULL ? JS_KEY(rt, null) : JS_KEY(rt, undefined));
    if (js_is_symbol(value))
        js_throw_type_error(rt, "Cannot convert a Symbol value to a string");
    return js_is_string(value) ? js_as_string(value)
                               : js_bigint_to_string(rt, js_as_cell(value), 10);
}

js_object *js_convert_to_object(js_runtime *rt, js_value value)
{
    if (js_is_nullish(value))
        js_throw_type_error(rt, "Cannot convert %s to an object", js_describe(rt, value));
    return js_new_wrapper(rt, js_builtin_of(rt, js_wrapper_builtin(value))->shape, value);
}

js_key js_convert_to_key(js_runtime *rt, js_value value)
{
    if (js_is_string(value))
        return js_key_of_string(rt, js_as_string(value));
    if (js_is_number(value)) {
        double number = js_as_number(value);
        if (number >= 0 && number <= JS_MAX_INDEX && number == (uint32_t)number)
            return js_index_key((uint32_t)number);
    }
    value = js_to_primitive(rt, value, JS_HINT_STRING);
    return js_is_symbol(value) ? value : js_key_of_string(rt, js_to_string(rt, value));
}

js_type_test js_type_of(js_value value)
{
    if (js_is_number(value))
        return JS_TYPE_NUMBER;
    if (!js_is_cell(value))
        return value == JS_UNDEFINED ? JS_TYPE_UNDEFINED
               : value == JS_NULL    ? JS_TYPE_OBJECT
                                     : JS_TYPE_BOOLEAN;
    if (js_is_object(value))
        return js_is_callable(value) ? JS_TYPE_FUNCTION : JS_TYPE_OBJECT;
    return js_is_string(value)   ? JS_TYPE_STRING
           : js_is_symbol(value) ? JS_TYPE_SYMBOL
                                 : JS_TYPE_BIGINT;
}
