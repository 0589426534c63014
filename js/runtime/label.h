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
JS_PRINTF(2, 3) void js_label_format(js_label_text *label, const char *format, ...);

/* `string` may be NULL or partly built. What lies too deep in a rope is shown as an ellipsis. */
void js_label_string(js_label_text *label, const js_string *string);

/* For code that has no name: "(top level)", or "(anonymous a.js:12)" to tell it from the others. */
void js_label_unnamed(js_label_text *label, const js_code *code);

/* "name (file:line)". `info` is NULL for the top level. */
void js_label_place(js_label_text *label, js_source *source, const js_function_info *info);

/* The same as a new label, with the line of the instruction at `offset` unless that is 0. */
js_label_text js_label_of_code(const js_code *code, uint32_t offset);

#endif
