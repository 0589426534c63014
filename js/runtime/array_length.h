/* An array's `length`, which is a field and no stored property. */
#ifndef JS_RUNTIME_ARRAY_LENGTH_H
#define JS_RUNTIME_ARRAY_LENGTH_H

#include "runtime/array.h"

JS_COLD _Noreturn void js_throw_invalid_array_length(js_runtime *rt);

js_descriptor js_array_length_descriptor(const js_array *array);

/* ArraySetLength. */
bool js_define_array_length(js_runtime *rt, js_array *array, const js_descriptor *wanted);

#endif
