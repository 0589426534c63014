/* Short texts for profiles, snapshots and traces. Making one allocates no cell, cannot throw, and
 * takes a bounded time but for the first line that is asked of a source. */
#ifndef JS_RUNTIME_LABEL_H
#define JS_RUNTIME_LABEL_H

#include "runtime/code.h"

/* UTF-8, cut where it is full. All zeros is an empty one. */
typedef struct js_label_text {
    uint32_t length;
    char text[256];
} js_label_text;

/* Each appends. */
void js_label_chars(js_label_text *label, js_chars chars);
void js_label_ascii(js_label_text *label, const char *text);
__attribute__((format(printf, 2, 3))) void js_label_format(js_label_text *label, const char *format,
                                                           ...);

/* `string` may be NULL or partly built. What lies too deep in a rope is shown as an ellipsis. */
void js_label_string(js_label_text *label, const js_string *string);

/* For code that has no name: "(top level)", or "(anonymous a.js:12)" to tell it from the others. */
void js_label_unnamed(js_label_text *label, const js_code *code);

/* "name (file:line)". `info` is NULL for the top level. */
void js_label_place(js_label_text *label, js_source *source, const js_function_info *info);

/* ---- Spans of the trace. Each is a write, so those that are brief are left out. ---- */

typedef struct js_span {
    uint64_t start; /* 0 if there is no trace */
    uint64_t clock_ns;
} js_span;

js_span js_span_begin(void);

/* Whether to make a label, and give it and `start` to tn_tracing_add. */
bool js_span_matters(js_span span);

#endif
