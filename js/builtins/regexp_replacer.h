/* Builds the result of replacing matches in a string, however they were found. */
#ifndef JS_BUILTINS_REGEXP_REPLACER_H
#define JS_BUILTINS_REGEXP_REPLACER_H

#include "builtins/regexp.h"

/* For a C local. */
typedef struct js_replacer {
    js_string *subject;
    js_chars chars;
    js_value function; /* or the hole, and then `text` is the replacement */
    js_chars text;
    bool has_dollar; /* in `text` */
    uint32_t copied; /* the subject is dealt with up to here */
    js_builder result;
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
js_replacer js_replacer_of(js_runtime *rt, js_string *subject, js_value replacement);

/* A match that begins before the last one's end changes nothing. */
void js_replacer_add(js_runtime *rt, js_replacer *replacer, const js_replaced *match);

js_value js_replacer_finish(js_runtime *rt, js_replacer *replacer);

#endif
