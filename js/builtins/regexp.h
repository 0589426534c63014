/* What the files of the RegExp built-in share.
 *
 * Each method that the specification writes in terms of `exec`, `flags` and `lastIndex` has two
 * forms. One takes those steps. The other serves a regular expression that is untouched, where no
 * script could see them, and works from the matcher's spans without making result arrays. */
#ifndef JS_BUILTINS_REGEXP_H
#define JS_BUILTINS_REGEXP_H

#include "builtins/library.h"
#include "regexp/regexp.h"

/* A valid source with its flags. Many objects may share one. */
typedef struct js_pattern {
    js_string *source;
    const js_regexp_program *program; /* a JS_CLASS_BYTES, compiled for the first match */
    js_string *printed;               /* the escaped source, made when first asked for */
    js_key *group_keys;               /* a JS_CLASS_VALUES: its names, if it has any */
    js_regexp_matcher *matchers[2];   /* its machine code, for narrow subjects and wide ones */
    uint32_t heat[2];                 /* how much it has been interpreted on each */
    uint32_t matcher_bytes;
    unsigned flags;
} js_pattern;

typedef struct js_regexp {
    js_object object;
    js_pattern *pattern;
} js_regexp;

enum { JS_LEGACY_CAPTURES = 10 }; /* the whole match, and $1 to $9 */

/* One for each realm. */
typedef struct js_regexp_state {
    js_shape *result_shape;    /* of an array with index, input and groups */
    uint64_t checked_epoch;    /* rt->watch_epoch when `untouched_shape` was found */
    js_shape *untouched_shape; /* of instances; NULL if a script has changed the built-in */

    /* The last match, for RegExp.$1 and its kin. */
    js_string *subject; /* NULL before the first */
    js_string *input;   /* what a script has assigned since, or NULL */
    uint32_t capture_count;
    js_regexp_span last_capture;
    js_regexp_span captures[JS_LEGACY_CAPTURES];
} js_regexp_state;

/* The current realm's, which must have made the built-in. */
JS_INLINE js_regexp_state *js_current_regexp_state(const js_runtime *rt)
{
    return js_as_cell(js_current_realm(rt)->slots[JS_REALM_REGEXP_STATE]);
}

/* ---- Objects: regexp_object.c ---- */

/* From values as the constructor takes them. Throws a SyntaxError. */
js_pattern *js_pattern_of(js_runtime *rt, js_value source, js_value flags);

void js_compile_pattern(js_runtime *rt, js_pattern *pattern);

/* Counts a search that may read `length` units, and makes machine code once that would pay. */
void js_warm_pattern(js_runtime *rt, js_pattern *pattern, bool is_wide, uint32_t length);

/* `shape` has `lastIndex` alone. */
js_regexp *js_new_regexp(js_runtime *rt, js_shape *shape, js_pattern *pattern);

/* For an object with the shape that the built-in gives. An int may be stored with no barrier. */
JS_INLINE js_value *js_last_index_slot(js_regexp *regexp)
{
    return &regexp->object.overflow[0];
}

/* ---- The built-in: regexp.c ---- */

void js_recheck_regexp_builtin(js_runtime *rt, js_regexp_state *state);

/* `value`, if it is a regular expression of this realm that has nothing of its own but an int in
 * `lastIndex`, and inherits only the standard behaviour; or NULL. It holds until a script runs. */
JS_INLINE js_regexp *js_as_untouched_regexp(js_runtime *rt, js_value value)
{
    js_regexp_state *state = js_current_regexp_state(rt);
    if (!js_is_cell(value) || !state)
        return NULL;
    if (JS_UNLIKELY(state->checked_epoch != rt->watch_epoch))
        js_recheck_regexp_builtin(rt, state);
    js_regexp *regexp = js_as_cell(value);
    return regexp->object.shape == state->untouched_shape && js_is_int(*js_last_index_slot(regexp))
               ? regexp
               : NULL;
}

/* IsRegExp. */
bool js_is_regexp(js_runtime *rt, js_value value);

/* The letters of a pattern's `flags`. */
js_string *js_spell_flags(js_runtime *rt, unsigned flags);

/* ToString of the `flags` property. */
js_string *js_get_regexp_flags(js_runtime *rt, js_object *regexp);
bool js_flags_include(js_runtime *rt, js_string *flags, char letter);
bool js_flags_are_unicode(js_runtime *rt, js_string *flags);

/* ---- Matching: regexp_exec.c ---- */

/* A pattern at work on a subject, in a C local. */
typedef struct js_search {
    js_pattern *pattern;
    js_string *subject;
    js_chars chars;
    uint32_t capture_count;
    js_regexp_span *spans; /* of the last match */
    js_regexp_span local_spans[32];
} js_search;

JS_INLINE void js_search_begin(js_runtime *rt, js_search *search, js_pattern *pattern,
                               js_string *subject)
{
    if (JS_UNLIKELY(!pattern->program))
        js_compile_pattern(rt, pattern);
    search->pattern = pattern;
    search->subject = subject;
    search->chars = JS_UNLIKELY(subject->flags & JS_STRING_ROPE) ? js_indirect_chars(rt, subject)
                                                                 : js_leaf_chars(subject);
    search->capture_count = pattern->program->capture_count;
    search->spans = JS_LIKELY(search->capture_count <= JS_COUNT_OF(search->local_spans))
                        ? search->local_spans
                        : js_new_bytes(rt, search->capture_count * sizeof *search->spans);
}

/* Looks at or after `start`, which may be past the end. A match becomes the realm's last. */
bool js_search_from(js_runtime *rt, js_search *search, uint32_t start, bool is_sticky);

/* The first match of a global search, which begins `search`, and each one after. They obey the flag
 * `y`. */
bool js_search_start(js_runtime *rt, js_search *search, js_pattern *pattern, js_string *subject);
bool js_search_next(js_runtime *rt, js_search *search);

/* RegExpBuiltinExec, short of making the result. It begins `search`. */
bool js_search_once(js_runtime *rt, js_search *search, js_regexp *regexp, js_string *subject);

JS_INLINE js_value js_span_text(js_runtime *rt, js_string *subject, js_regexp_span span)
{
    if (span.end < 0)
        return JS_UNDEFINED;
    return js_cell(js_substring(rt, subject, (uint32_t)span.start, (uint32_t)span.end));
}

JS_INLINE js_value js_search_capture(js_runtime *rt, const js_search *search, uint32_t number)
{
    return js_span_text(rt, search->subject, search->spans[number]);
}

/* The `groups` of the last match, or undefined if no capture has a name. `captures` gives a
 * value for each, or is NULL for their texts. */
js_value js_search_groups(js_runtime *rt, const js_search *search, const js_value *captures);

/* AdvanceStringIndex. */
JS_INLINE int64_t js_advance_index(js_chars chars, int64_t index, bool is_unicode)
{
    bool is_pair = is_unicode && index < chars.length &&
                   js_chars_code_point_at(chars, (uint32_t)index) > UINT16_MAX;
    return index + 1 + is_pair;
}

/* RegExpExec. Returns NULL for null. */
js_object *js_regexp_exec(js_runtime *rt, js_object *regexp, js_string *subject);

/* Returns the text of `result`, and moves `lastIndex` on if that is empty. */
js_string *js_step_past_result(js_runtime *rt, js_object *regexp, js_string *subject,
                               js_object *result, bool is_unicode);

js_native js_regexp_exec_method, js_regexp_test_method;

/* ---- The methods under well-known symbols: regexp_methods.c and regexp_replace.c ---- */

typedef enum js_pattern_method {
    JS_PATTERN_MATCH,
    JS_PATTERN_MATCH_ALL,
    JS_PATTERN_REPLACE,
    JS_PATTERN_SEARCH,
    JS_PATTERN_SPLIT
} js_pattern_method;

JS_INLINE js_key js_key_of_pattern_method(const js_runtime *rt, js_pattern_method method)
{
    static const uint8_t keys[] = {JS_KEY_symbol_match, JS_KEY_symbol_matchAll,
                                   JS_KEY_symbol_replace, JS_KEY_symbol_search,
                                   JS_KEY_symbol_split};
    return rt->roots.keys[keys[method]];
}

/* Does what the built-in method does. `argument` is the one after the subject. */
js_value js_run_pattern_method(js_runtime *rt, js_pattern_method method, js_object *regexp,
                               js_value subject, js_value argument);

JS_INLINE uint32_t js_to_split_limit(js_runtime *rt, js_value limit)
{
    return limit == JS_UNDEFINED ? UINT32_MAX : (uint32_t)js_to_int32(rt, limit);
}

js_value js_regexp_replace(js_runtime *rt, js_object *regexp, js_string *subject,
                           js_value replacement);

/* ---- Escaping: regexp_escape.c ---- */

/* EscapeRegExpPattern. */
js_string *js_escape_pattern(js_runtime *rt, js_string *source);
js_native js_regexp_escape_method;

/* ---- Annex B: regexp_legacy.c ---- */

extern const js_member js_regexp_legacy_statics[];
js_native js_regexp_compile_method;

#endif
