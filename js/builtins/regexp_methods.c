/* RegExp.prototype's match, matchAll, search and split, and the iterator of matchAll. */
#include "builtins/regexp.h"

static js_value get_last_index(js_runtime *rt, js_object *regexp)
{
    return js_get(rt, regexp, JS_KEY(rt, lastIndex));
}

static void set_last_index(js_runtime *rt, js_object *regexp, js_value index)
{
    js_set(rt, regexp, JS_KEY(rt, lastIndex), index);
}

/* ---- match ---- */

static js_value collect_matches(js_runtime *rt, js_regexp *regexp, js_string *subject)
{
    *js_last_index_slot(regexp) = js_int(0);
    js_search search;
    if (!js_search_start(rt, &search, regexp->pattern, subject))
        return JS_NULL;
    js_array *matches = js_new_array(rt, 4);
    do
        js_array_push(rt, matches, js_search_capture(rt, &search, 0));
    while (js_search_next(rt, &search));
    return js_cell(matches);
}

static js_value match(js_runtime *rt, js_object *regexp, js_string *subject)
{
    js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    if (untouched && untouched->pattern->flags & JS_REGEXP_GLOBAL)
        return collect_matches(rt, untouched, subject);
    js_string *flags = untouched ? NULL : js_get_regexp_flags(rt, regexp);
    if (untouched || !js_flags_include(rt, flags, 'g'))
        return js_cell_or(js_regexp_exec(rt, regexp, subject), JS_NULL);

    bool is_unicode = js_flags_are_unicode(rt, flags);
    set_last_index(rt, regexp, js_int(0));
    js_array *matches = js_new_array(rt, 0);
    for (js_object *result; (result = js_regexp_exec(rt, regexp, subject)); js_poll(rt))
        js_array_push(rt, matches,
                      js_cell(js_step_past_result(rt, regexp, subject, result, is_unicode)));
    return matches->length ? js_cell(matches) : JS_NULL;
}

/* ---- matchAll ---- */

typedef struct {
    js_object object;
    js_object *regexp; /* NULL once it is done */
    js_string *subject;
    bool is_global, is_unicode;
} match_iterator;

static js_value step_matches(js_runtime *rt, js_object *object)
{
    match_iterator *iterator = (match_iterator *)object;
    js_object *regexp = iterator->regexp;
    js_object *result = regexp ? js_regexp_exec(rt, regexp, iterator->subject) : NULL;
    if (result && iterator->is_global)
        js_step_past_result(rt, regexp, iterator->subject, result, iterator->is_unicode);
    else
        js_store_cell(rt, iterator, &iterator->regexp, NULL);
    return js_cell_or(result, JS_HOLE);
}

static js_value next_match(js_runtime *rt, js_frame *call)
{
    js_object *iterator =
        js_this_of_class(rt, call, JS_CLASS_REGEXP_ITERATOR, "a RegExp String Iterator");
    return js_result_of_step(rt, step_matches(rt, iterator));
}

const js_class_spec js_regexp_iterator_class = {
    .type = {.name = "RegExp String Iterator",
             .size = sizeof(match_iterator),
             .refs = TN_REF(match_iterator, regexp) | TN_REF(match_iterator, subject)},
    .is_object = true,
    .next = next_match,
    .step = step_matches};

static const js_member iterator_members[] = {
    JS_METHOD("next", next_match, 0), JS_TAG("RegExp String Iterator"), {0}};

const js_builtin_spec js_regexp_iterator_builtin = {.name = "RegExp String Iterator",
                                                    .parent = JS_ITERATOR,
                                                    .instance_class = JS_CLASS_REGEXP_ITERATOR,
                                                    .members = iterator_members};

static js_value new_match_iterator(js_runtime *rt, js_object *regexp, js_string *subject,
                                   bool is_global, bool is_unicode)
{
    match_iterator *iterator = js_new_builtin(rt, JS_REGEXP_ITERATOR);
    js_store_cell(rt, iterator, &iterator->regexp, regexp);
    js_store_cell(rt, iterator, &iterator->subject, subject);
    iterator->is_global = is_global;
    iterator->is_unicode = is_unicode;
    return js_cell(iterator);
}

static js_value match_all(js_runtime *rt, js_object *regexp, js_string *subject)
{
    js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    if (untouched) {
        unsigned flags = untouched->pattern->flags;
        js_regexp *copy = js_new_regexp(rt, regexp->shape, untouched->pattern);
        *js_last_index_slot(copy) = *js_last_index_slot(untouched);
        return new_match_iterator(rt, &copy->object, subject, flags & JS_REGEXP_GLOBAL,
                                  flags & JS_REGEXP_EITHER_UNICODE);
    }
    js_value species = js_species_constructor(rt, regexp, JS_REGEXP);
    js_string *flags = js_get_regexp_flags(rt, regexp);
    js_object *copy =
        js_construct(rt, species, species, JS_ARGUMENTS(js_cell(regexp), js_cell(flags)));
    set_last_index(rt, copy, js_integer(js_to_length(rt, get_last_index(rt, regexp))));
    return new_match_iterator(rt, copy, subject, js_flags_include(rt, flags, 'g'),
                              js_flags_are_unicode(rt, flags));
}

/* ---- search ---- */

static js_value find_index(js_runtime *rt, js_object *regexp, js_string *subject)
{
    js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    if (untouched) {
        js_search search;
        bool is_found = js_search_start(rt, &search, untouched->pattern, subject);
        return js_int(is_found ? search.spans->start : -1);
    }
    js_value previous = get_last_index(rt, regexp);
    if (!js_same_value(rt, previous, js_int(0)))
        set_last_index(rt, regexp, js_int(0));
    js_object *result = js_regexp_exec(rt, regexp, subject);
    if (!js_same_value(rt, get_last_index(rt, regexp), previous))
        set_last_index(rt, regexp, previous);
    return result ? js_get(rt, result, JS_KEY(rt, index)) : js_int(-1);
}

/* ---- split ---- */

/* Returns whether there is room for more. */
static bool add_piece(js_runtime *rt, js_array *pieces, js_value piece, uint32_t limit)
{
    js_array_push(rt, pieces, piece);
    return pieces->length < limit;
}

/* One search finds what trying a sticky copy at each position would. */
static js_array *split_by_pattern(js_runtime *rt, js_pattern *pattern, js_string *subject,
                                  uint32_t limit)
{
    js_array *pieces = js_new_array(rt, 4);
    js_search search;
    js_search_begin(rt, &search, pattern, subject);
    if (!limit || (!subject->length && js_search_from(rt, &search, 0, true)))
        return pieces;
    uint32_t piece_start = 0;
    for (uint32_t at = 0; at < subject->length && js_search_from(rt, &search, at, false);) {
        uint32_t start = (uint32_t)search.spans->start, end = (uint32_t)search.spans->end;
        if (start == subject->length)
            break;
        if (end == piece_start) {
            at = (uint32_t)js_advance_index(search.chars, at,
                                            pattern->flags & JS_REGEXP_EITHER_UNICODE);
            continue;
        }
        if (!add_piece(rt, pieces, js_cell(js_substring(rt, subject, piece_start, start)), limit))
            return pieces;
        for (uint32_t i = 1; i < search.capture_count; i++)
            if (!add_piece(rt, pieces, js_search_capture(rt, &search, i), limit))
                return pieces;
        at = piece_start = end;
    }
    js_array_push(rt, pieces, js_cell(js_substring(rt, subject, piece_start, subject->length)));
    return pieces;
}

static js_array *split_by_exec(js_runtime *rt, js_object *splitter, js_string *subject,
                               uint32_t limit, bool is_unicode)
{
    js_array *pieces = js_new_array(rt, 0);
    if (!limit || (!subject->length && js_regexp_exec(rt, splitter, subject)))
        return pieces;
    uint32_t piece_start = 0;
    for (uint32_t at = 0; at < subject->length; js_poll(rt)) {
        set_last_index(rt, splitter, js_integer(at));
        js_object *result = js_regexp_exec(rt, splitter, subject);
        uint32_t end =
            result ? (uint32_t)js_to_clamped(rt, get_last_index(rt, splitter), 0, subject->length)
                   : piece_start;
        if (end == piece_start) {
            at = (uint32_t)js_advance_index(js_string_chars(rt, subject), at, is_unicode);
            continue;
        }
        if (!add_piece(rt, pieces, js_cell(js_substring(rt, subject, piece_start, at)), limit))
            return pieces;
        for (int64_t i = 1, count = js_length_of(rt, result); i < count; i++, js_poll(rt))
            if (!add_piece(rt, pieces, js_get_index(rt, result, i), limit))
                return pieces;
        at = piece_start = end;
    }
    js_array_push(rt, pieces, js_cell(js_substring(rt, subject, piece_start, subject->length)));
    return pieces;
}

static js_array *split(js_runtime *rt, js_object *regexp, js_string *subject, js_value limit)
{
    js_regexp *untouched = js_as_untouched_regexp(rt, js_cell(regexp));
    if (untouched && !js_is_object(limit))
        return split_by_pattern(rt, untouched->pattern, subject, js_to_split_limit(rt, limit));
    js_value species = js_species_constructor(rt, regexp, JS_REGEXP);
    js_string *flags = js_get_regexp_flags(rt, regexp);
    if (!js_flags_include(rt, flags, 'y'))
        flags = js_concat(rt, flags, js_string_of_unit(rt, 'y'));
    js_object *splitter =
        js_construct(rt, species, species, JS_ARGUMENTS(js_cell(regexp), js_cell(flags)));
    return split_by_exec(rt, splitter, subject, js_to_split_limit(rt, limit),
                         js_flags_are_unicode(rt, flags));
}

js_value js_run_pattern_method(js_runtime *rt, js_pattern_method method, js_object *regexp,
                               js_value subject, js_value argument)
{
    js_string *text = js_to_string(rt, subject);
    switch (method) {
    case JS_PATTERN_MATCH:
        return match(rt, regexp, text);
    case JS_PATTERN_MATCH_ALL:
        return match_all(rt, regexp, text);
    case JS_PATTERN_REPLACE:
        return js_regexp_replace(rt, regexp, text, argument);
    case JS_PATTERN_SEARCH:
        return find_index(rt, regexp, text);
    case JS_PATTERN_SPLIT:
        return js_cell(split(rt, regexp, text, argument));
    }
    JS_UNREACHABLE();
}
