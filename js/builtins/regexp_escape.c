/* Writing text so that it can stand in a regular expression. */
#include "builtins/regexp.h"

#include "text/unicode.h"

/* Adds what follows the backslash in an escape for `unit`. */
static void add_escape_body(js_runtime *rt, js_builder *out, uint32_t unit)
{
    char text[8];
    if (unit - '\t' <= '\r' - '\t')
        snprintf(text, sizeof text, "%c", "tnvfr"[unit - '\t']);
    else if (unit <= 0xff)
        snprintf(text, sizeof text, "x%02x", unit);
    else
        snprintf(text, sizeof text, "u%04x", (uint16_t)unit);
    js_builder_add_ascii(rt, out, text);
}

js_string *js_escape_pattern(js_runtime *rt, js_string *source)
{
    if (!source->length)
        return js_string_of_ascii(rt, "(?:)");
    js_chars chars = js_string_chars(rt, source);
    js_builder out = {0};
    js_builder_reserve(rt, &out, chars.length, false);
    bool is_escaped = false, is_in_class = false;
    for (uint32_t i = 0; i < chars.length; i++) {
        uint16_t unit = js_chars_at(chars, i);
        if (!is_escaped && (js_is_line_terminator(unit) || (unit == '/' && !is_in_class)))
            js_builder_add_unit(rt, &out, '\\');
        if (js_is_line_terminator(unit))
            add_escape_body(rt, &out, unit);
        else
            js_builder_add_unit(rt, &out, unit);
        if (!is_escaped && (unit == '[' || unit == ']'))
            is_in_class = unit == '[';
        is_escaped = !is_escaped && unit == '\\';
    }
    return js_builder_finish(rt, &out);
}

static bool needs_code(uint32_t code, bool is_first)
{
    return (is_first && (code - '0' < 10 || (code | 0x20) - 'a' < 26)) ||
           js_is_among(code, ",-=<>#&!%:;@~'`\"") || js_is_space_or_line_terminator(code) ||
           js_is_lead_surrogate(code) || js_is_trail_surrogate(code);
}

js_value js_regexp_escape_method(js_runtime *rt, js_frame *call)
{
    js_value text = js_argument(call, 0);
    if (!js_is_string(text))
        js_throw_type_error(rt, "RegExp.escape takes a string, not %s", js_describe(rt, text));
    js_chars chars = js_string_chars(rt, js_as_string(text));
    js_builder out = {0};
    for (uint32_t i = 0; i < chars.length; js_poll(rt)) {
        uint32_t code = js_chars_code_point_at(chars, i);
        bool is_coded = needs_code(code, i == 0);
        if (is_coded || js_is_among(code, "^$\\.*+?()[]{}|/"))
            js_builder_add_unit(rt, &out, '\\');
        if (is_coded)
            add_escape_body(rt, &out, code);
        else
            js_builder_add_code_point(rt, &out, code);
        i += code > UINT16_MAX ? 2 : 1;
    }
    return js_cell(js_builder_finish(rt, &out));
}
