/* The specification's conversions and comparisons. */
#ifndef JS_RUNTIME_CONVERT_H
#define JS_RUNTIME_CONVERT_H

#include "runtime/string.h"

typedef enum js_hint { JS_HINT_DEFAULT, JS_HINT_NUMBER, JS_HINT_STRING } js_hint;

js_value js_to_primitive(js_runtime *rt, js_value value, js_hint hint);
js_value js_ordinary_to_primitive(js_runtime *rt, js_object *object, js_hint hint);

/* The slow halves of the inline functions below. */
bool js_convert_to_boolean(js_value value);
double js_convert_to_number(js_runtime *rt, js_value value);
js_string *js_convert_to_string(js_runtime *rt, js_value value);
js_object *js_convert_to_object(js_runtime *rt, js_value value);
js_key js_convert_to_key(js_runtime *rt, js_value value);
int32_t js_wrap_large_double(double number);

JS_INLINE bool js_to_boolean(js_value value)
{
    return js_is_boolean(value) ? value == JS_TRUE : js_convert_to_boolean(value);
}

JS_INLINE double js_to_number(js_runtime *rt, js_value value)
{
    return JS_LIKELY(js_is_number(value)) ? js_as_number(value) : js_convert_to_number(rt, value);
}

/* A number or a BigInt. */
js_value js_to_numeric(js_runtime *rt, js_value value);

JS_INLINE int32_t js_double_to_int32(double number)
{
    return JS_LIKELY(fabs(number) < 0x1p63) ? (int32_t)(int64_t)number
                                            : js_wrap_large_double(number);
}

/* Cast it for ToUint32 and the narrower ones. */
JS_INLINE int32_t js_to_int32(js_runtime *rt, js_value value)
{
    return JS_LIKELY(js_is_int(value)) ? js_as_int(value)
                                       : js_double_to_int32(js_to_number(rt, value));
}

/* ToIntegerOrInfinity. */
double js_to_integer(js_runtime *rt, js_value value);

/* ToIntegerOrInfinity, and then kept within `low` and `high`. */
int64_t js_to_clamped(js_runtime *rt, js_value value, int64_t low, int64_t high);

/* As slice takes its arguments: from the end if negative, and kept within 0 and `length`. Undefined
 * gives `fallback`. */
int64_t js_to_relative(js_runtime *rt, js_value value, int64_t length, int64_t fallback);

/* As `at` takes its argument: from the end if negative, and perhaps outside 0 and `length`. */
JS_INLINE int64_t js_to_offset(js_runtime *rt, js_value value, int64_t length)
{
    int64_t index = JS_LIKELY(js_is_int(value))
                        ? js_as_int(value)
                        : js_to_clamped(rt, value, -length - 1, JS_MAX_SAFE_INTEGER);
    return index < 0 ? index + length : index;
}

int64_t js_to_length(js_runtime *rt, js_value value);

/* ToIndex. `what` is for the RangeError, such as "byte offset". */
int64_t js_to_index(js_runtime *rt, js_value value, const char *what);

JS_INLINE js_string *js_to_string(js_runtime *rt, js_value value)
{
    return JS_LIKELY(js_is_string(value)) ? js_as_string(value) : js_convert_to_string(rt, value);
}

/* For a primitive it makes a js_wrapper, in the current realm. */
JS_INLINE js_object *js_to_object(js_runtime *rt, js_value value)
{
    return JS_LIKELY(js_is_object(value)) ? js_as_object(value) : js_convert_to_object(rt, value);
}

/* A wrapper with that shape, from js_shape_for_new. A string's gets its `length`. */
js_object *js_new_wrapper(js_runtime *rt, js_shape *shape, js_value primitive);

JS_INLINE bool js_is_name(js_value value)
{
    const uint32_t flags = JS_CELL_PRIMITIVE | JS_CELL_KEY;
    return js_is_cell(value) && (js_cell_flags(value) & flags) == flags;
}

JS_INLINE js_key js_to_key(js_runtime *rt, js_value value)
{
    if (js_is_name(value) || (js_is_int(value) && js_as_int(value) >= 0))
        return value;
    return js_convert_to_key(rt, value);
}

js_type_test js_type_of(js_value value);

bool js_strictly_equal(js_runtime *rt, js_value a, js_value b);
bool js_loosely_equal(js_runtime *rt, js_value a, js_value b);
bool js_same_value(js_runtime *rt, js_value a, js_value b);
bool js_same_value_zero(js_runtime *rt, js_value a, js_value b);

#endif
