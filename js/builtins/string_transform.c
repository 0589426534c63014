/* The methods that make a changed copy of a string. */
#include "builtins/strings.h"
#include "text/utf8.h"

static void *unit_address(js_string *string, size_t index)
{
    return string->data + (index << js_flat_chars(string).is_wide);
}

/* ---- Case ---- */

/* Final sigma looks past the others at its neighbours, and a surrogate needs its partner. */
static bool needs_context(uint16_t unit)
{
    enum { CAPITAL_SIGMA = 0x3a3 };
    return unit == CAPITAL_SIGMA || js_is_lead_surrogate(unit) || js_is_trail_surrogate(unit) ||
           js_unicode_is_case_ignorable(unit);
}

/* The next part of `chars` that can be converted by itself. Interrupts are heard between parts. */
static js_chars case_part(js_runtime *rt, js_chars chars, uint32_t start)
{
    uint32_t end = JS_MIN(chars.length, start + JS_BULK_STEP);
    js_poll(rt);
    while (chars.is_wide && end < chars.length &&
           (needs_context(chars.wide[end - 1]) || needs_context(chars.wide[end])))
        js_poll_at(rt, end++);
    return js_chars_slice(chars, start, end);
}

js_value js_string_convert_case(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_chars chars = js_string_chars(rt, self), part;
    js_case target = (js_case)js_callee(call)->variant;
    js_case_measure whole = {0};
    for (uint32_t start = 0; start < chars.length; start += part.length) {
        part = case_part(rt, chars, start);
        js_case_measure measure = js_unicode_measure_case(part, target);
        whole.length += measure.length;
        whole.is_wide |= measure.is_wide;
        whole.is_changed |= measure.is_changed;
    }
    if (!whole.is_changed)
        return js_cell(self);

    js_string *result = js_new_blank_string(rt, whole.length, whole.is_wide);
    size_t written = 0;
    for (uint32_t start = 0;; start += part.length) {
        part = case_part(rt, chars, start);
        js_unicode_convert_case(part, target, unit_address(result, written), whole.is_wide);
        if (start + part.length == chars.length)
            return js_cell(result);
        written += js_unicode_measure_case(part, target).length;
    }
}

/* ---- Trimming, padding and repeating ---- */

js_value js_string_trim(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_chars chars = js_string_chars(rt, self);
    int32_t ends = js_callee(call)->variant;
    uint32_t start = 0, end = chars.length;
    for (; ends & JS_AT_START && start < end &&
           js_is_space_or_line_terminator(js_chars_at(chars, start));
         start++)
        js_poll(rt);
    for (; ends & JS_AT_END && start < end &&
           js_is_space_or_line_terminator(js_chars_at(chars, end - 1));
         end--)
        js_poll(rt);
    return js_cell(js_substring(rt, self, start, end));
}

/* `length` units of copies of `pattern`, which is not empty. */
static js_string *repeated(js_runtime *rt, js_string *pattern, uint64_t length)
{
    if (length <= pattern->length)
        return js_substring(rt, pattern, 0, (uint32_t)length);
    js_chars chars = js_string_chars(rt, pattern);
    js_string *result = js_new_blank_string(rt, length, chars.is_wide);
    size_t pattern_size = (size_t)chars.length << chars.is_wide;
    js_move_bytes(rt, result->data, chars.data, pattern_size);
    js_repeat_bytes(rt, result->data, pattern_size, length << chars.is_wide);
    return result;
}

js_value js_string_pad(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    int64_t missing = js_to_length(rt, js_argument(call, 0)) - self->length;
    if (missing <= 0)
        return js_cell(self);
    js_value given = js_argument(call, 1);
    js_string *filler =
        given == JS_UNDEFINED ? js_string_of_unit(rt, ' ') : js_to_string(rt, given);
    if (!filler->length)
        return js_cell(self);
    if (self->length + missing > JS_MAX_STRING_LENGTH)
        js_throw_string_too_long(rt);
    js_string *padding = repeated(rt, filler, (uint64_t)missing);
    return js_cell(js_callee(call)->variant == JS_AT_START ? js_concat(rt, padding, self)
                                                           : js_concat(rt, self, padding));
}

js_value js_string_repeat(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    double count = js_to_integer(rt, js_argument(call, 0));
    if (count < 0 || isinf(count))
        js_throw_range_error(rt, "%s is not a valid count", js_describe(rt, js_number(count)));
    if (!self->length)
        return js_cell(self);
    return js_cell(repeated(rt, self, (uint64_t)JS_MIN(count, UINT32_MAX) * self->length));
}

/* ---- Unicode's forms ---- */

js_chars js_normalized_chars(js_runtime *rt, js_chars chars, js_normal_form form)
{
    size_t size = js_unicode_normalize_scratch_bytes(chars, form, &rt->interrupt);
    js_poll(rt);
    if (size)
        chars = js_unicode_normalize(chars, form, js_new_bytes(rt, size), size, &rt->interrupt);
    js_poll(rt);
    return chars;
}

static js_normal_form to_normal_form(js_runtime *rt, js_value value)
{
    static const char names[][sizeof "NFKC"] = {
        [JS_NFC] = "NFC", [JS_NFD] = "NFD", [JS_NFKC] = "NFKC", [JS_NFKD] = "NFKD"};
    if (value == JS_UNDEFINED)
        return JS_NFC;
    js_string *name = js_to_string(rt, value);
    for (size_t form = 0; form < JS_COUNT_OF(names); form++)
        if (js_chars_equal(js_string_chars(rt, name), js_chars_of_ascii(names[form])))
            return (js_normal_form)form;
    js_throw_range_error(rt, "The normal form %s is not one of NFC, NFD, NFKC and NFKD",
                         js_describe(rt, js_cell(name)));
}

js_value js_string_normalize(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_normal_form form = to_normal_form(rt, js_argument(call, 0));
    js_chars chars = js_string_chars(rt, self), normal = js_normalized_chars(rt, chars, form);
    return js_cell(normal.data == chars.data ? self : js_new_string(rt, normal));
}

/* The first at or after `start`, or the length. */
static uint32_t find_lone_surrogate(js_runtime *rt, js_chars chars, uint32_t start)
{
    for (uint32_t i = start; chars.is_wide && i < chars.length; i++) {
        uint32_t code = js_chars_code_point_at(chars, i);
        if (js_is_lead_surrogate(code) || js_is_trail_surrogate(code))
            return i;
        i += code > 0xffff;
        js_poll(rt);
    }
    return chars.length;
}

js_value js_string_is_well_formed(js_runtime *rt, js_frame *call)
{
    js_chars chars = js_string_chars(rt, js_this_string(rt, call));
    return js_boolean(find_lone_surrogate(rt, chars, 0) == chars.length);
}

js_value js_string_to_well_formed(js_runtime *rt, js_frame *call)
{
    js_string *self = js_this_string(rt, call);
    js_chars chars = js_string_chars(rt, self);
    uint32_t lone = find_lone_surrogate(rt, chars, 0);
    if (lone == chars.length)
        return js_cell(self);
    js_string *result = js_new_blank_string(rt, chars.length, true);
    js_move_bytes(rt, result->data, chars.data, chars.length * sizeof *chars.wide);
    for (; lone < chars.length; lone = find_lone_surrogate(rt, chars, lone + 1)) {
        js_store_unit(result->data, true, lone, JS_REPLACEMENT_CHARACTER);
        js_poll(rt);
    }
    return js_cell(result);
}

/* ---- HTML ---- */

static void add_attribute(js_runtime *rt, js_builder *text, const char *name, js_chars value)
{
    js_builder_add_unit(rt, text, ' ');
    js_builder_add_ascii(rt, text, name);
    js_builder_add_ascii(rt, text, "=\"");
    for (uint32_t i = 0; i < value.length; i++) {
        js_poll(rt);
        if (js_chars_at(value, i) == '"')
            js_builder_add_ascii(rt, text, "&quot;");
        else
            js_builder_add_unit(rt, text, js_chars_at(value, i));
    }
    js_builder_add_unit(rt, text, '"');
}

js_value js_string_wrap_in_tag(js_runtime *rt, js_frame *call)
{
#define X(method, tag, attribute, length) {tag, attribute},
    static const struct {
        char tag[8], attribute[8];
    } elements[] = {JS_HTML_METHODS(X)};
#undef X
    const char *tag = elements[js_callee(call)->variant].tag;
    const char *attribute = elements[js_callee(call)->variant].attribute;
    js_string *self = js_this_string(rt, call);
    js_builder text = {0};
    js_builder_add_unit(rt, &text, '<');
    js_builder_add_ascii(rt, &text, tag);
    if (*attribute)
        add_attribute(rt, &text, attribute,
                      js_string_chars(rt, js_to_string(rt, js_argument(call, 0))));
    js_builder_add_unit(rt, &text, '>');
    js_builder_add_string(rt, &text, self);
    js_builder_add_ascii(rt, &text, "</");
    js_builder_add_ascii(rt, &text, tag);
    js_builder_add_unit(rt, &text, '>');
    return js_cell(js_builder_finish(rt, &text));
}
