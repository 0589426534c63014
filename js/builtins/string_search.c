/* The methods that look for one string in another. */
#include "builtins/regexp.h"
#include "builtins/strings.h"

static js_string *needle_that_is_no_regexp(js_runtime *rt, const js_frame *call)
{
    js_value needle = js_argument(call, 0);
    if (js_is_object(needle) && js_is_regexp(rt, needle))
        js_throw_type_error(rt, "The text to look for must not be a regular expression");
    return js_to_string(rt, needle);
}

static int32_t find(js_runtime *rt, js_string *self, js_string *needle, js_value position)
{
    uint32_t start = js_to_position(rt, position, self->length, 0);
    return js_chars_find(rt, js_string_chars(rt, self), js_string_chars(rt, needle), start);
}

js_value js_string_index_of(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    return js_int(find(rt, self, js_to_string(rt, js_argument(call, 0)), js_argument(call, 1)));
}

js_value js_string_includes(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_string *needle = needle_that_is_no_regexp(rt, call);
    return js_boolean(find(rt, self, needle, js_argument(call, 1)) >= 0);
}

static bool is_at(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start)
{
    return js_same_chars(rt, js_chars_slice(haystack, start, start + needle.length), needle);
}

/* startsWith and endsWith. */
js_value js_string_has_affix(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_string *needle = needle_that_is_no_regexp(rt, call);
    bool is_suffix = js_callee(call)->variant == JS_AT_END;
    uint32_t place =
        js_to_position(rt, js_argument(call, 1), self->length, is_suffix ? self->length : 0);
    if (needle->length > (is_suffix ? place : self->length - place))
        return JS_FALSE;
    return js_boolean(is_at(rt, js_string_chars(rt, self), js_string_chars(rt, needle),
                            is_suffix ? place - needle->length : place));
}

/* Slides a polynomial hash of the window leftward from `start`, where the needle fits. So text that
 * nearly matches everywhere still takes linear time. */
static int32_t find_last(js_runtime *rt, js_chars haystack, js_chars needle, uint32_t start)
{
    const uint64_t base = 0x9e3779b97f4a7c15;
    uint64_t wanted = 0, hash = 0, leaving_weight = 1;
    for (uint32_t i = needle.length; i--;) {
        js_poll(rt);
        wanted = wanted * base + js_chars_at(needle, i);
        hash = hash * base + js_chars_at(haystack, start + i);
        leaving_weight *= base;
    }
    while (hash != wanted || !is_at(rt, haystack, needle, start)) {
        if (!start--)
            return -1;
        js_poll(rt);
        hash = hash * base + js_chars_at(haystack, start) -
               leaving_weight * js_chars_at(haystack, start + needle.length);
    }
    return (int32_t)start;
}

static int32_t find_last_byte(js_runtime *rt, const uint8_t *bytes, uint8_t wanted, uint32_t end)
{
    while (end) {
        uint32_t step = JS_MIN(end, (uint32_t)JS_BULK_STEP);
        end -= step;
        const uint8_t *found = memrchr(bytes + end, wanted, step);
        if (found)
            return (int32_t)(found - bytes);
        js_poll(rt);
    }
    return -1;
}

js_value js_string_last_index_of(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_chars needle = js_string_chars(rt, js_to_string(rt, js_argument(call, 0)));
    js_value given = js_argument(call, 1);
    double position = given == JS_UNDEFINED ? NAN : js_to_number(rt, given);
    if (needle.length > self->length)
        return js_int(-1);
    uint32_t start = self->length - needle.length;
    if (position < start)
        start = position > 0 ? (uint32_t)position : 0;
    js_chars haystack = js_string_chars(rt, self);
    if (needle.length == 1 && !needle.is_wide && !haystack.is_wide)
        return js_int(find_last_byte(rt, haystack.narrow, needle.narrow[0], start + 1));
    return js_int(find_last(rt, haystack, needle, start));
}
