#include "builtins/string_patterns.h"

#include "builtins/regexp_replacer.h"

static js_value this_subject(js_runtime *rt, const js_frame *call)
{
    if (js_is_nullish(js_this(call)))
        js_throw_wrong_this(rt, "a string");
    return js_this(call);
}

/* Hands the call to its first argument's method. Returns the hole if that has none. */
JS_INLINE js_value delegate(js_runtime *rt, const js_frame *call, js_pattern_method method)
{
    js_value pattern = js_argument(call, 0);
    js_value arguments[] = {this_subject(rt, call), js_argument(call, 1)};
    if (!js_is_object(pattern))
        return JS_HOLE;
    if (js_as_untouched_regexp(rt, pattern))
        return js_run_pattern_method(rt, method, js_as_object(pattern), arguments[0], arguments[1]);
    js_value function = js_get_method(rt, pattern, js_key_of_pattern_method(rt, method));
    if (function == JS_UNDEFINED)
        return JS_HOLE;
    bool takes_two = method == JS_PATTERN_REPLACE || method == JS_PATTERN_SPLIT;
    return js_call(rt, function, pattern, takes_two ? 2 : 1, arguments);
}

static void require_global(js_runtime *rt, const js_frame *call, const char *method_name)
{
    js_value pattern = js_argument(call, 0);
    this_subject(rt, call);
    if (js_is_regexp(rt, pattern) &&
        !js_flags_include(rt, js_get_regexp_flags(rt, js_as_object(pattern)), 'g'))
        js_throw_type_error(rt, "%s needs a regular expression with the flag g", method_name);
}

/* ---- Those that make a regular expression of any other argument ---- */

static js_value run_as_regexp(js_runtime *rt, const js_frame *call, js_pattern_method method)
{
    js_value result = delegate(rt, call, method);
    if (result)
        return result;
    js_value subject = js_cell(js_to_string(rt, js_this(call)));
    js_value flags =
        method == JS_PATTERN_MATCH_ALL ? js_cell(js_string_of_unit(rt, 'g')) : JS_UNDEFINED;
    js_pattern *pattern = js_pattern_of(rt, js_argument(call, 0), flags);
    js_regexp *regexp = js_new_regexp(rt, js_builtin_of(rt, JS_REGEXP)->shape, pattern);
    return js_invoke(rt, js_cell(regexp), js_key_of_pattern_method(rt, method), 1, &subject);
}

js_value js_string_match(js_runtime *rt, js_frame *call)
{
    return run_as_regexp(rt, call, JS_PATTERN_MATCH);
}

js_value js_string_match_all(js_runtime *rt, js_frame *call)
{
    require_global(rt, call, "matchAll");
    return run_as_regexp(rt, call, JS_PATTERN_MATCH_ALL);
}

js_value js_string_search(js_runtime *rt, js_frame *call)
{
    return run_as_regexp(rt, call, JS_PATTERN_SEARCH);
}

/* ---- Those that take it as text ---- */

static js_value replace_text(js_runtime *rt, const js_frame *call, bool is_all)
{
    js_string *subject = js_to_string(rt, js_this(call));
    js_chars needle = js_string_chars(rt, js_to_string(rt, js_argument(call, 0)));
    js_value replacement = js_to_replacement(rt, js_argument(call, 1));
    int32_t start = js_chars_find(rt, js_string_chars(rt, subject), needle, 0);
    if (start < 0)
        return js_cell(subject);
    js_replacer replacer;
    js_replacer_begin(rt, &replacer, subject, replacement);
    do {
        uint32_t end = (uint32_t)start + needle.length, next = end + !needle.length;
        js_replacer_add(rt, &replacer,
                        &(js_replaced){.start = (uint32_t)start,
                                       .end = end,
                                       .capture_count = 1,
                                       .spans = &(js_regexp_span){start, (int32_t)end},
                                       .groups = JS_UNDEFINED});
        js_poll(rt);
        start = is_all && next <= subject->length ? js_chars_find(rt, replacer.chars, needle, next)
                                                  : -1;
    } while (start >= 0);
    return js_replacer_finish(rt, &replacer);
}

js_value js_string_replace(js_runtime *rt, js_frame *call)
{
    js_value result = delegate(rt, call, JS_PATTERN_REPLACE);
    return result ? result : replace_text(rt, call, false);
}

js_value js_string_replace_all(js_runtime *rt, js_frame *call)
{
    require_global(rt, call, "replaceAll");
    js_value result = delegate(rt, call, JS_PATTERN_REPLACE);
    return result ? result : replace_text(rt, call, true);
}

static js_array *split_into_units(js_runtime *rt, js_chars chars, uint32_t limit)
{
    uint32_t count = JS_MIN(chars.length, limit);
    js_array *pieces = js_new_array(rt, count);
    for (uint32_t i = 0; i < count; i++, js_poll(rt))
        js_array_push(rt, pieces, js_cell(js_string_of_unit(rt, js_chars_at(chars, i))));
    return pieces;
}

static js_array *split_by_text(js_runtime *rt, js_string *subject, js_chars separator,
                               uint32_t limit)
{
    js_chars chars = js_string_chars(rt, subject);
    if (!separator.length)
        return split_into_units(rt, chars, limit);
    js_array *pieces = js_new_array(rt, 4);
    for (uint32_t start = 0; start <= chars.length && pieces->length < limit; js_poll(rt)) {
        int32_t found = js_chars_find(rt, chars, separator, start);
        uint32_t end = found < 0 ? chars.length : (uint32_t)found;
        js_array_push(rt, pieces, js_cell(js_substring(rt, subject, start, end)));
        start = end + separator.length;
    }
    return pieces;
}

js_value js_string_split(js_runtime *rt, js_frame *call)
{
    js_value result = delegate(rt, call, JS_PATTERN_SPLIT);
    if (result)
        return result;
    js_string *subject = js_to_string(rt, js_this(call));
    uint32_t limit = js_to_split_limit(rt, js_argument(call, 1));
    if (js_argument(call, 0) == JS_UNDEFINED)
        return js_cell(js_new_array_of(rt, &(js_value){js_cell(subject)}, limit ? 1 : 0));
    js_chars separator = js_string_chars(rt, js_to_string(rt, js_argument(call, 0)));
    return js_cell(split_by_text(rt, subject, separator, limit));
}
