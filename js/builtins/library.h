/* The built-ins, as the runtime is given them. */
#ifndef JS_BUILTINS_LIBRARY_H
#define JS_BUILTINS_LIBRARY_H

#include "runtime/runtime.h"

#define X(NAME, name) extern const js_class_spec js_##name##_class;
JS_CLASSES(X)
#undef X

#define X(NAME, name) extern const js_builtin_spec js_##name##_builtin;
JS_BUILTINS(X)
#undef X

extern const js_library js_standard_library;

/* %Object.prototype.toString%, which Array.prototype.toString falls back on. */
js_native js_object_to_string;

/* SymbolDescriptiveString. */
js_string *js_symbol_text(js_runtime *rt, const js_symbol *symbol);

/* See js_library. */
extern double (*const js_math_functions[])(double);
js_object *js_new_regexp_literal(js_runtime *rt, js_string *source, js_string *flags,
                                 void **pattern);

#endif
