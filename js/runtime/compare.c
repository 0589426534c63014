/* Equality and order. */
#include "runtime/bigint.h"
#include "runtime/convert.h"

bool js_strictly_equal(js_runtime *rt, js_value a, js_value b)
{
    if (js_is_number(a))
        return js_is_number(b) && js_as_number(a) == js_as_number(b);
    if (a == b || !js_is_cell(a | b))
        return a == b;
    if (js_is_string(a))
        return js_is_string(b) && js_string_equal(rt, js_as_string(a), js_as_string(b));
    return js_is_bigint(a) && js_is_bigint(b) &&
           js_bigint_compare(js_as_cell(a), js_as_cell(b)) == JS_EQUAL;
}

bool js_same_value_zero(js_runtime *rt, js_value a, js_value b)
{
    return js_strictly_equal(rt, a, b) ||
           (js_is_number(a) && js_is_number(b) && isnan(js_as_number(a)) && isnan(js_as_number(b)));
}

bool js_same_value(js_runtime *rt, js_value a, js_value b)
{
    if (js_is_number(a) && js_is_number(b) && js_as_number(a) == 0)
        return js_double(js_as_number(a)) == js_double(js_as_number(b));
    return js_same_value_zero(rt, a, b);
}

static js_order reversed(js_order order)
{
    return order == JS_LESS ? JS_GREATER : order == JS_GREATER ? JS_LESS : order;
}

static js_order compare_with_bigint(js_runtime *rt, const js_bigint *a, js_value b)
{
    if (js_is_string(b))
        b = js_cell(js_bigint_parse(rt, js_string_chars(rt, js_as_string(b))));
    if (!b)
        return JS_UNORDERED;
    return js_is_bigint(b) ? js_bigint_compare(a, js_as_cell(b))
                           : js_bigint_compare_double(a, js_to_number(rt, b));
}

js_order js_compare(js_runtime *rt, js_value a, js_value b)
{
    a = js_to_primitive(rt, a, JS_HINT_NUMBER);
    b = js_to_primitive(rt, b, JS_HINT_NUMBER);
    if (js_is_string(a) && js_is_string(b)) {
        int order = js_string_compare(rt, js_as_string(a), js_as_string(b));
        return order < 0 ? JS_LESS : order > 0 ? JS_GREATER : JS_EQUAL;
    }
    if (js_is_bigint(a))
        return compare_with_bigint(rt, js_as_cell(a), b);
    if (js_is_bigint(b))
        return reversed(compare_with_bigint(rt, js_as_cell(b), a));
    double left = js_to_number(rt, a), right = js_to_number(rt, b);
    return left < right    ? JS_LESS
           : left > right  ? JS_GREATER
           : left == right ? JS_EQUAL
                           : JS_UNORDERED;
}

bool js_loosely_equal(js_runtime *rt, js_value a, js_value b)
{
    if (js_is_nullish(a) || js_is_nullish(b))
        return js_is_nullish(a) && js_is_nullish(b);
    if (js_is_object(a) && js_is_object(b))
        return a == b;
    if (js_is_object(a) || js_is_object(b))
        return js_loosely_equal(rt, js_to_primitive(rt, a, JS_HINT_DEFAULT),
                                js_to_primitive(rt, b, JS_HINT_DEFAULT));
    if (js_is_symbol(a) || js_is_symbol(b) || (js_is_string(a) && js_is_string(b)))
        return js_strictly_equal(rt, a, b);
    return js_compare(rt, a, b) == JS_EQUAL;
}
