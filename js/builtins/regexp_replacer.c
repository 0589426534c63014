#include "builtins/regexp_replacer.h"

static uint32_t find_unit(js_chars chars, uint32_t at, uint16_t unit)
{
    while (at < chars.length && js_chars_at(chars, at) != unit)
        at++;
    return at;
}

js_replacer js_replacer_of(js_runtime *rt, js_string *subject, js_value replacement)
{
    js_replacer replacer = {.subject = subject};
    if (js_is_callable(replacement)) {
        replacer.function = replacement;
    } else {
        replacer.text = js_string_chars(rt, js_to_string(rt, replacement));
        replacer.has_dollar = find_unit(replacer.text, 0, '$') < replacer.text.length;
    }
    replacer.chars = js_string_chars(rt, subject);
    return replacer;
}

static void add_slice(js_runtime *rt, js_builder *out, js_chars chars, uint32_t start, uint32_t end)
{
    if (start < end)
        js_builder_add_chars(rt, out, js_chars_slice(chars, start, end));
}

/* ---- GetSubstitution ---- */

typedef struct {
    const js_replacer *replacer;
    const js_replaced *match;
    js_builder *out;
    bool lacks_angle; /* no '>' is left in the text */
} expansion;

static void add_value(js_runtime *rt, js_builder *out, js_value value)
{
    if (value != JS_UNDEFINED)
        js_builder_add_string(rt, out, js_to_string(rt, value));
}

static void add_capture(js_runtime *rt, const expansion *e, uint32_t number)
{
    const js_replaced *match = e->match;
    if (match->values)
        add_value(rt, e->out, match->values[number]);
    else if (match->spans[number].end >= 0)
        add_slice(rt, e->out, e->replacer->chars, (uint32_t)match->spans[number].start,
                  (uint32_t)match->spans[number].end);
}

/* These take the position after a dollar sign, and return how many units they used from there.
 * With none, the sign stands for itself. */

static uint32_t expand_number(js_runtime *rt, const expansion *e, uint32_t at)
{
    js_chars text = e->replacer->text;
    uint32_t number = js_chars_at(text, at) - (uint32_t)'0', used = 1;
    if (number > 9)
        return 0;
    uint32_t second = at + 1 < text.length ? js_chars_at(text, at + 1) - (uint32_t)'0' : 10;
    if (second < 10 && number * 10 + second < e->match->capture_count) {
        number = number * 10 + second;
        used = 2;
    }
    if (!number || number >= e->match->capture_count)
        return 0;
    add_capture(rt, e, number);
    return used;
}

static uint32_t expand_name(js_runtime *rt, expansion *e, uint32_t at)
{
    js_chars text = e->replacer->text;
    if (e->match->groups == JS_UNDEFINED || e->lacks_angle)
        return 0;
    uint32_t end = find_unit(text, at, '>');
    e->lacks_angle = end == text.length;
    if (e->lacks_angle)
        return 0;
    js_key name = js_key_of_chars(rt, js_chars_slice(text, at + 1, end));
    add_value(rt, e->out, js_get(rt, js_as_object(e->match->groups), name));
    return end + 1 - at;
}

static uint32_t expand_reference(js_runtime *rt, expansion *e, uint32_t at)
{
    js_chars subject = e->replacer->chars;
    switch (js_chars_at(e->replacer->text, at)) {
    case '$':
        js_builder_add_unit(rt, e->out, '$');
        return 1;
    case '&':
        add_capture(rt, e, 0);
        return 1;
    case '`':
        add_slice(rt, e->out, subject, 0, e->match->start);
        return 1;
    case '\'':
        add_slice(rt, e->out, subject, e->match->end, subject.length);
        return 1;
    case '<':
        return expand_name(rt, e, at);
    default:
        return expand_number(rt, e, at);
    }
}

static void expand(js_runtime *rt, const js_replacer *replacer, const js_replaced *match,
                   js_builder *out)
{
    expansion e = {replacer, match, out, false};
    js_chars text = replacer->text;
    for (uint32_t at = 0; at < text.length; js_poll(rt)) {
        uint32_t dollar = find_unit(text, at, '$');
        add_slice(rt, out, text, at, dollar);
        if (dollar == text.length)
            break;
        uint32_t used = dollar + 1 < text.length ? expand_reference(rt, &e, dollar + 1) : 0;
        if (!used)
            js_builder_add_unit(rt, out, '$');
        at = dollar + 1 + used;
    }
}

/* ---- Matches ---- */

static js_string *call_function(js_runtime *rt, const js_replacer *replacer,
                                const js_replaced *match)
{
    js_value local[16],
        after[] = {js_integer(match->start), js_cell(replacer->subject), match->groups};
    uint32_t captures = match->capture_count,
             count = captures + 2 + (match->groups != JS_UNDEFINED);
    js_value *arguments = count <= JS_COUNT_OF(local) ? local : js_new_values(rt, count);
    for (uint32_t i = 0; i < count; i++) {
        js_value argument = i >= captures   ? after[i - captures]
                            : match->values ? match->values[i]
                                            : js_span_text(rt, replacer->subject, match->spans[i]);
        if (arguments == local)
            local[i] = argument;
        else
            js_store(rt, arguments, &arguments[i], argument);
    }
    return js_to_string(rt, js_call(rt, replacer->function, JS_UNDEFINED, count, arguments));
}

void js_replacer_add(js_runtime *rt, js_replacer *replacer, const js_replaced *match)
{
    js_builder discarded = {0}, *out = &discarded;
    if (JS_LIKELY(match->start >= replacer->copied)) {
        out = &replacer->result;
        if (!out->capacity) /* most results are about as long as their subjects */
            js_builder_reserve(rt, out,
                               JS_MIN((uint64_t)replacer->chars.length + replacer->text.length,
                                      JS_MAX_STRING_LENGTH),
                               false);
        add_slice(rt, out, replacer->chars, replacer->copied, match->start);
        replacer->copied = match->end;
    }
    if (replacer->function)
        js_builder_add_string(rt, out, call_function(rt, replacer, match));
    else if (replacer->has_dollar)
        expand(rt, replacer, match, out);
    else
        add_slice(rt, out, replacer->text, 0, replacer->text.length);
}

js_value js_replacer_finish(js_runtime *rt, js_replacer *replacer)
{
    add_slice(rt, &replacer->result, replacer->chars, replacer->copied, replacer->chars.length);
    return js_cell(js_builder_finish(rt, &replacer->result));
}
