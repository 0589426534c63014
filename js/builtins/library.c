#include "builtins/library.h"

#include "interp/interpreter.h"

#define CLASS(NAME, name) [JS_CLASS_##NAME] = &js_##name##_class,
static const js_class_spec *const classes[JS_CLASS_COUNT] = {JS_CLASSES(CLASS)};

#define BUILTIN(NAME, name) [JS_##NAME] = &js_##name##_builtin,
static const js_builtin_spec *const builtins[JS_BUILTIN_COUNT] = {JS_BUILTINS(BUILTIN)};

const js_library js_standard_library = {.classes = classes,
                                        .builtins = builtins,
                                        .run = js_run,
                                        .new_regexp = js_new_regexp_literal,
                                        .math_functions = js_math_functions};
