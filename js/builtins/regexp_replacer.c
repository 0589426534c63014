#include "builtins/regexp_replacer.h"

#include "runtime/bulk.h"

static uint32_t find_unit(js_chars chars, uint32_t at, uint16_t unit)
{
    while (at < chars.length && js_chars_at(chars, at) != unit)
        at++;
    return at;
}

/* ---- Pieces ---- */

static void begin_pieces(js_pieces *pieces)
{
    pieces->built = (js_builder){0};
    pieces->count = 0;
}

static void build_waiting(js_runtime *rt, js_pieces *pieces)
{
    for (uint32_t i = 0; i < pieces->count; i++)
        js_builder_add_chars(rt, &pieces->built, pieces->waiting[i]);
    pieces->count = 0;
}

JS_INLINE void add_slice(js_runtime *rt, js_pieces *out, js_chars chars, uint32_t start,
                         uint32_t end)
{
    if (start >= end)
        return;
    if (JS_UNLIKELY(out->count == JS_COUNT_OF(out->waiting)))
        build_waiting(rt, out);
    out->waiting[out->count++] = js_chars_slice(chars, start, end);
}

static void add_string(js_runtime *rt, js_pieces *out, js_string *string)
{
    add_slice(rt, out, js_string_chars(rt, string), 0, string->length);
}

static js_string *join_waiting(js_runtime *rt, const js_pieces *pieces)
{
    uint64_t length = 0;
    bool is_wide = false;
    for (const js_chars *each = pieces->waiting; each < pieces->waiting + pieces->count; each++) {
        length += each->length;
        is_wide = is_wide || (each->is_wide && js_chars_need_width(rt, *each));
    }
    js_string *joined = js_new_blank_string(rt, length, is_wide);
    uint8_t *to = joined->data;
    for (const js_chars *each = pieces->waiting; each < pieces->waiting + pieces->count; each++) {
        js_copy_chars(rt, to, is_wide, *each);
        to += (size_t)each->length << is_wide;
    }
    return joined;
}

void js_replacer_begin(js_runtime *rt, js_replacer *replacer, js_string *subject,
                       js_value replacement)
{
    bool is_text = js_is_string(replacement);
    replacer->subject = subject;
    replacer->chars = js_string_chars(rt, subject);
    replacer->function = is_text ? JS_HOLE : replacement;
    replacer->text = is_text ? js_string_chars(rt, js_as_string(replacement)) : (js_chars){0};
    replacer->has_dollar = find_unit(replacer->text, 0, '$') < replacer->text.length;
    replacer->copied = 0;
    begin_pieces(&replacer->result);
}

/* ---- GetSubstitution ---- */

typedef struct {
    const js_replacer *replacer;
    const js_replaced *match;
    js_pieces *out;
    bool lacks_angle; /* no '>' is left in the text */
} expansion;

static void add_value(js_runtime *rt, js_pieces *out, js_value value)
{
    if (value != JS_UNDEFINED)
        add_string(rt, out, js_to_string(rt, value));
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
        add_slice(rt, e->out, e->replacer->text, at, at + 1);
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
                   js_pieces *out)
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
            add_slice(rt, out, text, dollar, dollar + 1);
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

JS_INLINE void add_replacement(js_runtime *rt, const js_replacer *replacer,
                               const js_replaced *match, js_pieces *out)
{
    if (replacer->function)
        add_string(rt, out, call_function(rt, replacer, match));
    else if (replacer->has_dollar)
        expand(rt, replacer, match, out);
    else
        add_slice(rt, out, replacer->text, 0, replacer->text.length);
}

/* A script can see that it was worked out. */
static JS_COLD void discard_replacement(js_runtime *rt, const js_replacer *replacer,
                                        const js_replaced *match)
{
    js_pieces discarded;
    begin_pieces(&discarded);
    add_replacement(rt, replacer, match, &discarded);
}

void js_replacer_add(js_runtime *rt, js_replacer *replacer, const js_replaced *match)
{
    if (JS_UNLIKELY(match->start < replacer->copied)) {
        discard_replacement(rt, replacer, match);
        return;
    }
    js_pieces *out = &replacer->result;
    if (out->count >= JS_COUNT_OF(out->waiting) - 2 && !out->built.capacity)
        js_builder_reserve(rt, &out->built, replacer->chars.length, false); /* a fair guess */
    add_slice(rt, out, replacer->chars, replacer->copied, match->start);
    replacer->copied = match->end;
    add_replacement(rt, replacer, match, out);
}

js_value js_replacer_finish(js_runtime *rt, js_replacer *replacer)
{
    js_pieces *result = &replacer->result;
    js_chars chars = replacer->chars;
    add_slice(rt, result, chars, replacer->copied, chars.length);
    if (result->built.capacity || !result->count) {
        build_waiting(rt, result);
        return js_cell(js_builder_finish(rt, &result->built));
    }
    if (result->count > 1)
        return js_cell(join_waiting(rt, result));

    js_chars only = result->waiting[0];
    uintptr_t start = ((uintptr_t)only.data - (uintptr_t)chars.data) >> chars.is_wide;
    if (start >= chars.length || only.length > chars.length - start)
        return js_cell(js_new_string(rt, only));
    return js_cell(
        js_substring(rt, replacer->subject, (uint32_t)start, (uint32_t)start + only.length));
}
