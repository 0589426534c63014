/* The built-ins, as the runtime is given them, and the few steps that unrelated ones share. */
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

/* `this`, for a method that works on any object. */
JS_INLINE js_object *js_this_object(js_runtime *rt, const js_frame *call)
{
    if (!js_is_object(js_this(call)))
        js_throw_wrong_this(rt, "an object");
    return js_as_object(js_this(call));
}

/* Whether `code` is one of the ASCII characters in `choices`. */
JS_INLINE bool js_is_among(uint32_t code, const char *choices)
{
    return code && code < 0x80 && strchr(choices, (int)code);
}

/* %Object.prototype.toString%, which Array.prototype.toString falls back on. */
js_native js_object_to_string;

/* SymbolDescriptiveString. */
js_string *js_symbol_text(js_runtime *rt, const js_symbol *symbol);

/* See js_library. */
extern double (*const js_math_functions[])(double);
js_object *js_new_regexp_literal(js_runtime *rt, js_string *source, js_string *flags,
                                 void **pattern);

#endif
