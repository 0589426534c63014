/* RegExp.prototype[Symbol.replace]. */
#include "builtins/regexp_replacer.h"

static void replace_spans(js_runtime *rt, js_replacer *replacer, const js_search *search)
{
    bool needs_groups = search->pattern->group_keys && (replacer->function || replacer->has_dollar);
    js_replacer_add(
        rt, replacer,
        &(js_replaced){.start = (uint32_t)search->spans->start,
                       .end = (uint32_t)search->spans->end,
                       .capture_count = search->capture_count,
                       .spans = search->spans,
                       .groups = needs_groups ? js_search_groups(rt, search, NULL) : JS_UNDEFINED});
}

/* Every match is found before a function is first called, as RegExp.$1 would show it. */
static void replace_after_searching(js_runtime *rt, js_replacer *replacer, js_search *search)
{
    js_regexp_span local[64], *found = local;
    size_t count = 0, capacity = JS_COUNT_OF(local), stride = search->capture_count;
    do {
        if (count + stride > capacity) {
            capacity = 2 * (count + stride);
            found =
                memcpy(js_new_bytes(rt, capacity * sizeof *found), found, count * sizeof *found);
        }
        memcpy(found + count, search->spans, stride * sizeof *found);
        count += stride;
    } while (js_search_next(rt, search));
    for (size_t i = 0; i < count; i += stride) {
        search->spans = found + i;
        replace_spans(rt, replacer, search);
    }
    search->spans = NULL;
}

/* `search` has found the first. */
static JS_NOINLINE js_value replace_matches(js_runtime *rt, js_search *search, js_value replacement)
{
    bool is_global = search->pattern->flags & JS_REGEXP_GLOBAL;
    js_replacer replacer;
    js_replacer_begin(rt, &replacer, search->subject, replacement);
    if (is_global && replacer.function)
        replace_after_searching(rt, &replacer, search);
    else
        do
            replace_spans(rt, &replacer, search);
        while (is_global && js_search_next(rt, search));
    return js_replacer_finish(rt, &replacer);
}

static js_value replace_by_pattern(js_runtime *rt, js_regexp *regexp, js_string *subject,
                                   js_value replacement)
{
    js_search search;
    bool is_found;
    if (regexp->pattern->flags & JS_REGEXP_GLOBAL) {
        *js_last_index_slot(regexp) = js_int(0);
        is_found = js_search_start(rt, &search, regexp->pattern, subject);
    } else {
        is_found = js_search_once(rt, &search, regexp, subject);
    }
    return is_found ? replace_matches(rt, &search, replacement) : js_cell(subject);
}

static js_list collect_results(js_runtime *rt, js_object *regexp, js_string *subject)
{
    js_string *flags = js_get_regexp_flags(rt, regexp);
    bool is_global = js_flags_include(rt, flags, 'g');
    bool is_unicode = js_flags_are_unicode(rt, flags);
    if (is_global)
        js_set(rt, regexp, JS_KEY(rt, lastIndex), js_int(0));
    js_list results = {0};
    for (js_object *result; (result = js_regexp_exec(rt, regexp, subject)); js_poll(rt)) {
        js_list_add(rt, &results, js_cell(result));
        if (!is_global)
            break;
        js_step_past_result(rt, regexp, subject, result, is_unicode);
    }
    return results;
}

static void replace_result(js_runtime *rt, js_replacer *replacer, js_object *result)
{
    int64_t count = js_length_of(rt, result);
    js_string *matched = js_to_string(rt, js_get_index(rt, result, 0));
    uint32_t start = (uint32_t)js_to_clamped(rt, js_get(rt, result, JS_KEY(rt, index)), 0,
                                             replacer->subject->length);
    if (count > JS_MAX_ARGUMENTS)
        js_throw_range_error(rt, "The method exec returned too many captures");
    js_list captures = {0};
    js_list_add(rt, &captures, js_cell(matched));
    for (int64_t i = 1; i < count; i++, js_poll(rt)) {
        js_value capture = js_get_index(rt, result, i);
        js_list_add(rt, &captures,
                    capture == JS_UNDEFINED ? capture : js_cell(js_to_string(rt, capture)));
    }
    js_value groups = js_get(rt, result, JS_KEY(rt, groups));
    if (groups != JS_UNDEFINED && !replacer->function)
        groups = js_cell(js_to_object(rt, groups));
    js_replacer_add(rt, replacer,
                    &(js_replaced){.start = start,
                                   .end = start + matched->length,
                                   .capture_count = captures.count,
                                   .values = captures.items,
                                   .groups = groups});
}

static JS_NOINLINE js_value replace_by_exec(js_runtime *rt, js_object *regexp, js_string *subject,
                                            js_value replacement)
{
    js_list results = collect_results(rt, regexp, subject);
    js_replacer replacer;
    js_replacer_begin(rt, &replacer, subject, replacement);
    for (uint32_t i = 0; i < results.count; i++, js_poll(rt))
        replace_result(rt, &replacer, js_as_object(results.items[i]));
    return js_replacer_finish(rt, &replacer);
}

js_value js_regexp_replace(js_runtime *rt, js_object *regexp, js_string *subject,
                           js_value replacement)
{
    replacement = js_to_replacement(rt, replacement);
    js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    return untouched ? replace_by_pattern(rt, untouched, subject, replacement)
                     : replace_by_exec(rt, regexp, subject, replacement);
}
