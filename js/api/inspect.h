/* Showing values to a reader. */
#ifndef JS_API_INSPECT_H
#define JS_API_INSPECT_H

#include "runtime/runtime.h"

enum { JS_INSPECT_DEPTH = 2 };

/* Objects more than `depth` levels inside `value` are only named. Runs no script. */
js_string *js_inspect(js_runtime *rt, js_value value, int depth);

/* What console.log prints. A specifier such as %s or %d may run a script. */
js_string *js_format_values(js_runtime *rt, const js_value *values, size_t count);

/* Whether `value` is an object whose toString a script wrote. */
bool js_has_own_wording(js_runtime *rt, js_value value);

#endif
