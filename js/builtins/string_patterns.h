/* The methods of String.prototype that take a pattern. */
#ifndef JS_BUILTINS_STRING_PATTERNS_H
#define JS_BUILTINS_STRING_PATTERNS_H

#include "runtime/state.h"

js_native js_string_match, js_string_match_all, js_string_replace, js_string_replace_all,
    js_string_search, js_string_split;

#endif
