/* Builds the result of replacing matches in a string, however they were found. */
#ifndef JS_BUILTINS_REGEXP_REPLACER_H
#define JS_BUILTINS_REGEXP_REPLACER_H

#include "builtins/regexp.h"

/* Text that is being put together. The latest pieces wait, so that a result of few is made at its
 * exact size, or is no copy at all. */
typedef struct js_pieces {
    js_builder built;
    uint32_t count;
    js_chars waiting[16]; /* none is empty */
} js_pieces;

/* For a C local. */
typedef struct js_replacer {
    js_string *subject;
    js_chars chars;
    js_value function; /* or the hole, and then `text` is the replacement */
    js_chars text;
    bool has_dollar; /* in `text` */
    uint32_t copied; /* the subject is dealt with up to here */
    js_pieces result;
} js_replacer;

/* A match. Its captures are `values` or, if that is NULL, `spans`. */
typedef struct js_replaced {
    uint32_t start, end;    /* in the subject; `end` may be past its end */
    uint32_t capture_count; /* with the whole match */
    const js_value *values;
    const js_regexp_span *spans;
    js_value groups; /* for a text with a dollar sign, an object or undefined */
} js_replaced;

/* Converts `replacement` to a string unless it is a function, so it may run a script. */
JS_INLINE js_value js_to_replacement(js_runtime *rt, js_value replacement)
{
    return js_is_string(replacement) || js_is_callable(replacement)
               ? replacement
               : js_cell(js_to_string(rt, replacement));
}

/* `replacement` has been converted. */
void js_replacer_begin(js_runtime *rt, js_replacer *replacer, js_string *subject,
                       js_value replacement);

/* A match that begins before the last one's end changes nothing. */
void js_replacer_add(js_runtime *rt, js_replacer *replacer, const js_replaced *match);

js_value js_replacer_finish(js_runtime *rt, js_replacer *replacer);

#endif
