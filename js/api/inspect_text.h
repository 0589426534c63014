/* The parts of inspecting that look into no object: primitives, keys and layout. */
#ifndef JS_API_INSPECT_TEXT_H
#define JS_API_INSPECT_TEXT_H

#include "runtime/runtime.h"

void js_show_primitive(js_runtime *rt, js_builder *out, js_value value);
void js_show_key(js_runtime *rt, js_builder *out, js_key key);

/* `before`, the number, and `noun` in the singular or the plural. */
void js_show_count(js_runtime *rt, js_builder *out, const char *before, uint32_t count,
                   const char *noun);

/* Adds the strings of `entries` between brackets, for a list, or else braces: on the line that
 * `out` has begun if they fit, and otherwise on their own. `level` counts the objects around them.
 */
void js_lay_out(js_runtime *rt, js_builder *out, const js_list *entries, bool is_list,
                uint32_t level);

#endif
