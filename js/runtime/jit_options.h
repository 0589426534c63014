/* How a runtime compiles to machine code. Zeroed memory gives the defaults. */
#ifndef JS_RUNTIME_JIT_OPTIONS_H
#define JS_RUNTIME_JIT_OPTIONS_H

#include <stdbool.h>

typedef struct js_jit_options {
    bool is_off, is_eager, writes_perf_map;
} js_jit_options;

#endif
