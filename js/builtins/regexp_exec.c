/* Running a pattern, and making what `exec` returns. */
#include "builtins/regexp.h"

static JS_COLD _Noreturn void throw_for_match(js_runtime *rt, js_regexp_status status)
{
    if (status == JS_REGEXP_INTERRUPTED)
        js_throw(rt, JS_TERMINATION);
    if (status == JS_REGEXP_TOO_DEEP)
        js_throw_range_error(rt, "Regular expression has too many places to backtrack to");
    js_throw_out_of_memory(rt);
}

JS_INLINE void remember_match(js_runtime *rt, const js_search *search)
{
    js_regexp_state *state = js_current_regexp_state(rt);
    if (state->subject != search->subject)
        js_store_cell(rt, state, &state->subject, search->subject);
    if (JS_UNLIKELY(state->input))
        js_store_cell(rt, state, &state->input, NULL);
    state->capture_count = search->capture_count;
    state->captures[0] = search->spans[0];
    if (search->capture_count > 1) {
        state->last_capture = search->spans[search->capture_count - 1];
        memcpy(state->captures, search->spans, sizeof state->captures); /* there is always room */
    }
}

/* NULL if this search is one for the interpreter. */
JS_INLINE js_regexp_matcher *matcher_for(const js_search *search, bool is_sticky)
{
    bool is_usual = is_sticky == !!(search->pattern->flags & JS_REGEXP_STICKY) &&
                    search->chars.length <= JS_REGEXP_MAX_NATIVE_LENGTH;
    return is_usual ? search->pattern->matchers[search->chars.is_wide] : NULL;
}

JS_INLINE js_regexp_status run_matcher(js_runtime *rt, js_search *search,
                                       js_regexp_matcher *matcher, uint32_t start)
{
    js_regexp_status status =
        matcher(search->pattern->program, search->chars.data, search->chars.length, start,
                search->spans, &(js_regexp_host){rt->heap, &rt->interrupt});
    return js_is_halted(&rt->interrupt) ? JS_REGEXP_INTERRUPTED : status;
}

static js_regexp_status match(js_runtime *rt, js_search *search, uint32_t start, bool is_sticky)
{
    js_regexp_matcher *matcher = matcher_for(search, is_sticky);
    if (matcher)
        return run_matcher(rt, search, matcher, start);
    return js_regexp_match(search->pattern->program, search->chars, start, is_sticky, search->spans,
                           &(js_regexp_host){rt->heap, &rt->interrupt});
}

static JS_NOINLINE js_regexp_status warm_and_match(js_runtime *rt, js_search *search,
                                                   uint32_t start, bool is_sticky)
{
    js_warm_pattern(rt, search->pattern, search->chars.is_wide,
                    is_sticky ? 0 : search->chars.length - start);
    return match(rt, search, start, is_sticky);
}

/* Tries once more if memory was short, and otherwise throws. */
static JS_COLD js_regexp_status recover(js_runtime *rt, js_search *search, uint32_t start,
                                        bool is_sticky, js_regexp_status status)
{
    if (status == JS_REGEXP_OUT_OF_MEMORY) {
        tn_gc_compact(rt->mutator);
        status = match(rt, search, start, is_sticky);
    }
    if (status > JS_REGEXP_NO_MATCH)
        throw_for_match(rt, status);
    return status;
}

JS_INLINE bool search_from(js_runtime *rt, js_search *search, uint32_t start, bool is_sticky)
{
    if (start > search->chars.length)
        return false;
    js_regexp_matcher *matcher = matcher_for(search, is_sticky);
    js_regexp_status status = JS_LIKELY(matcher) ? run_matcher(rt, search, matcher, start)
                                                 : warm_and_match(rt, search, start, is_sticky);
    if (JS_UNLIKELY(status > JS_REGEXP_NO_MATCH))
        status = recover(rt, search, start, is_sticky, status);
    if (status == JS_REGEXP_OK)
        remember_match(rt, search);
    return status == JS_REGEXP_OK;
}

bool js_search_from(js_runtime *rt, js_search *search, uint32_t start, bool is_sticky)
{
    return search_from(rt, search, start, is_sticky);
}

bool js_search_start(js_runtime *rt, js_search *search, js_pattern *pattern, js_string *subject)
{
    js_search_begin(rt, search, pattern, subject);
    return search_from(rt, search, 0, pattern->flags & JS_REGEXP_STICKY);
}

bool js_search_next(js_runtime *rt, js_search *search)
{
    unsigned flags = search->pattern->flags;
    int64_t start = search->spans->end;
    if (start == search->spans->start)
        start = js_advance_index(search->chars, start, flags & JS_REGEXP_EITHER_UNICODE);
    return js_search_from(rt, search, (uint32_t)start, flags & JS_REGEXP_STICKY);
}

JS_INLINE bool has_standard_shape(const js_runtime *rt, const js_regexp *regexp)
{
    return regexp->object.shape == js_current_realm(rt)->builtins[JS_REGEXP].shape;
}

static JS_NOINLINE uint32_t convert_last_index(js_runtime *rt, js_regexp *regexp)
{
    return (uint32_t)js_to_clamped(rt, js_get(rt, &regexp->object, JS_KEY(rt, lastIndex)), 0,
                                   UINT32_MAX);
}

JS_INLINE bool search_once(js_runtime *rt, js_search *search, js_regexp *regexp, js_string *subject)
{
    bool is_simple = has_standard_shape(rt, regexp) && js_is_int(*js_last_index_slot(regexp));
    uint32_t start = is_simple ? (uint32_t)JS_MAX(js_as_int(*js_last_index_slot(regexp)), 0)
                               : convert_last_index(rt, regexp);
    js_search_begin(rt, search, regexp->pattern, subject);
    unsigned flags = regexp->pattern->flags;
    bool resumes = flags & (JS_REGEXP_GLOBAL | JS_REGEXP_STICKY);
    bool is_found = search_from(rt, search, resumes ? start : 0, flags & JS_REGEXP_STICKY);
    if (resumes) {
        js_value end = js_int(is_found ? search->spans->end : 0);
        if (is_simple)
            *js_last_index_slot(regexp) = end;
        else
            js_set(rt, &regexp->object, JS_KEY(rt, lastIndex), end);
    }
    return is_found;
}

bool js_search_once(js_runtime *rt, js_search *search, js_regexp *regexp, js_string *subject)
{
    return search_once(rt, search, regexp, subject);
}

/* ---- Results ---- */

js_value js_search_groups(js_runtime *rt, const js_search *search, const js_value *captures)
{
    const js_pattern *pattern = search->pattern;
    if (!pattern->group_keys)
        return JS_UNDEFINED;
    js_object *groups = js_new_object_with(rt, NULL);
    for (uint32_t i = 0, capture; i < pattern->program->name_count; i++) {
        js_regexp_group_name(pattern->program, i, &capture);
        js_create(rt, groups, pattern->group_keys[i],
                  captures ? captures[capture] : js_search_capture(rt, search, capture));
    }
    return js_cell(groups);
}

static JS_NOINLINE void add_indices(js_runtime *rt, const js_search *search, js_object *result)
{
    js_array *indices = js_new_array(rt, search->capture_count);
    for (uint32_t i = 0; i < search->capture_count; i++) {
        js_value ends[] = {js_int(search->spans[i].start), js_int(search->spans[i].end)};
        js_array_push(rt, indices,
                      search->spans[i].end < 0 ? JS_UNDEFINED
                                               : js_cell(js_new_array_of(rt, ends, 2)));
    }
    js_create(rt, &indices->object, JS_KEY(rt, groups),
              js_search_groups(rt, search, js_items(&indices->object)));
    js_create(rt, result, js_key_of_ascii(rt, "indices"), js_cell(indices));
}

static JS_NOINLINE js_object *new_result(js_runtime *rt, const js_search *search)
{
    js_array *array = js_new_instance(rt, js_current_regexp_state(rt)->result_shape);
    js_object *result = &array->object;
    js_init_property(rt, result, 0, js_int(search->spans->start));
    js_init_property(rt, result, 1, js_cell(search->subject));
    js_init_property(rt, result, 2, JS_UNDEFINED);
    js_init_elements(rt, result, NULL, search->capture_count);
    js_elements *elements = result->elements;
    for (uint32_t i = 0; i < search->capture_count; i++)
        js_store(rt, elements, &elements->items[i], js_search_capture(rt, search, i));
    array->length = search->capture_count;
    if (search->pattern->group_keys)
        js_init_property(rt, result, 2, js_search_groups(rt, search, js_items(result)));
    if (search->pattern->flags & JS_REGEXP_HAS_INDICES)
        add_indices(rt, search, result);
    return result;
}

static js_object *exec_builtin(js_runtime *rt, js_regexp *regexp, js_string *subject)
{
    js_search search;
    return search_once(rt, &search, regexp, subject) ? new_result(rt, &search) : NULL;
}

js_object *js_regexp_exec(js_runtime *rt, js_object *regexp, js_string *subject)
{
    if (js_as_untouched_regexp(rt, js_cell(regexp)))
        return exec_builtin(rt, (js_regexp *)regexp, subject);
    js_value exec = js_get(rt, regexp, JS_KEY(rt, exec));
    if (!js_is_callable(exec)) {
        if (js_class_of(regexp) != JS_CLASS_REGEXP)
            js_throw_type_error(rt, "An object with no exec method is not a regular expression");
        return exec_builtin(rt, (js_regexp *)regexp, subject);
    }
    js_value result = js_call(rt, exec, js_cell(regexp), JS_ARGUMENTS(js_cell(subject)));
    if (result != JS_NULL && !js_is_object(result))
        js_throw_type_error(rt, "The method exec returned %s, which is neither an object nor null",
                            js_describe(rt, result));
    return result == JS_NULL ? NULL : js_as_object(result);
}

js_string *js_step_past_result(js_runtime *rt, js_object *regexp, js_string *subject,
                               js_object *result, bool is_unicode)
{
    js_string *matched = js_to_string(rt, js_get_index(rt, result, 0));
    if (!matched->length) {
        int64_t index = js_to_length(rt, js_get(rt, regexp, JS_KEY(rt, lastIndex)));
        js_set(rt, regexp, JS_KEY(rt, lastIndex),
               js_integer(js_advance_index(js_string_chars(rt, subject), index, is_unicode)));
    }
    return matched;
}

js_value js_regexp_exec_method(js_runtime *rt, js_frame *call)
{
    js_regexp *regexp = js_this_of_class(rt, call, JS_CLASS_REGEXP, "a RegExp");
    return js_cell_or(exec_builtin(rt, regexp, js_to_string(rt, js_argument(call, 0))), JS_NULL);
}

js_value js_regexp_test_method(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_object(rt, call);
    js_string *subject = js_to_string(rt, js_argument(call, 0));
    js_regexp *regexp = js_as_untouched_regexp(rt, js_this(call));
    if (!regexp)
        return js_boolean(js_regexp_exec(rt, self, subject));
    js_search search;
    return js_boolean(search_once(rt, &search, regexp, subject));
}
