/* What the files of String share. */
#ifndef JS_BUILTINS_STRINGS_H
#define JS_BUILTINS_STRINGS_H

#include "runtime/runtime.h"
#include "text/unicode.h"

js_string *js_coerce_this_to_string(js_runtime *rt, const js_frame *call);

/* RequireObjectCoercible, and then ToString. */
JS_INLINE js_string *js_this_string(js_runtime *rt, const js_frame *call)
{
    js_value self = js_this(call);
    return JS_LIKELY(js_is_string(self)) ? js_as_string(self) : js_coerce_this_to_string(rt, call);
}

/* A place from 0 to `length`. Undefined gives `fallback`. */
JS_INLINE uint32_t js_to_position(js_runtime *rt, js_value value, uint32_t length,
                                  uint32_t fallback)
{
    if (JS_LIKELY(js_is_int(value)))
        return js_as_int(value) < 0 ? 0 : JS_MIN((uint32_t)js_as_int(value), length);
    return value == JS_UNDEFINED ? fallback : (uint32_t)js_to_clamped(rt, value, 0, length);
}

/* `chars` themselves, if a glance shows that they are in that form. */
js_chars js_normalized_chars(js_runtime *rt, js_chars chars, js_normal_form form);

/* The `variant` of the methods that work on one end or both. */
enum { JS_AT_START = 1, JS_AT_END = 2 };

js_native js_string_index_of, js_string_last_index_of, js_string_includes, js_string_has_affix;
js_native js_string_convert_case, js_string_trim, js_string_pad, js_string_repeat,
    js_string_normalize, js_string_is_well_formed, js_string_to_well_formed;
js_native js_string_locale_compare, js_string_iterate;

/* Annex B's. X(method, tag, attribute, length); the `variant` is JS_HTML_method. */
js_native js_string_wrap_in_tag;

/* clang-format off */
#define JS_HTML_METHODS(X)                                                                         \
    X(anchor, "a", "name", 1) X(big, "big", "", 0) X(blink, "blink", "", 0) X(bold, "b", "", 0)    \
    X(fixed, "tt", "", 0) X(fontcolor, "font", "color", 1) X(fontsize, "font", "size", 1)          \
    X(italics, "i", "", 0) X(link, "a", "href", 1) X(small, "small", "", 0)                        \
    X(strike, "strike", "", 0) X(sub, "sub", "", 0) X(sup, "sup", "", 0)
/* clang-format on */

#define X(method, tag, attribute, length) JS_HTML_##method,
enum { JS_HTML_METHODS(X) };
#undef X

#endif
