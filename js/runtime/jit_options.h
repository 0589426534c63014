/* How a runtime compiles to machine code. Zeroed memory gives the defaults. */
#ifndef JS_RUNTIME_JIT_OPTIONS_H
#define JS_RUNTIME_JIT_OPTIONS_H

#include "platform/base.h"

/* clang-format off */
#define JS_PASSES(X)                                                                               \
    X(INLINING, "inlining") X(REDUNDANCY, "redundancy") X(ESCAPE, "escape")                        \
    X(UNBOXING, "unboxing") X(HOISTING, "hoisting") X(BARRIERS, "barriers")                        \
    X(DEAD_CODE, "dead-code") X(FUSION, "fusion")

/* Why compiled code exits. */
#define JS_GUARD_KINDS(X)                                                                          \
    X(INT, "int") X(NUMBER, "number") X(TYPE, "type") X(OVERFLOW, "overflow")                      \
    X(NEGATIVE_ZERO, "negative-zero") X(DIVISION, "division") X(SHAPE, "shape") X(CLASS, "class")  \
    X(ENTRY, "entry") X(BOUNDS, "bounds") X(HOLE, "hole") X(ELEMENTS, "elements")                  \
    X(HEAD, "head") X(DETACHED, "detached") X(CALLEE, "callee") X(ASSUMPTION, "assumption")        \
    X(UNREACHED, "unreached")
/* clang-format on */

#define JS_PASS_NAME(NAME, text) JS_PASS_##NAME,
typedef enum js_pass { JS_PASSES(JS_PASS_NAME) JS_PASS_COUNT } js_pass;
#undef JS_PASS_NAME

#define JS_GUARD_NAME(NAME, text) JS_GUARD_##NAME,
typedef enum js_guard_kind { JS_GUARD_KINDS(JS_GUARD_NAME) JS_GUARD_COUNT } js_guard_kind;
#undef JS_GUARD_NAME

extern const char js_pass_names[JS_PASS_COUNT][16], js_guard_names[JS_GUARD_COUNT][16];

typedef struct js_jit_options {
    bool is_off;
    bool is_eager;  /* compile after a few runs */
    bool is_serial; /* compile on the script's own thread */
    bool verifies;  /* the graph, between passes */
    bool traces, prints_ir, writes_perf_map;
    uint32_t passes_off;  /* a set of js_pass */
    uint32_t guards_off;  /* a set of js_guard_kind: unsafe, and only for testing the tests */
    uint32_t exit_period; /* not 0: one guard in so many fails */
} js_jit_options;

/* Reads words that commas part. Returns false, having said why on standard error. */
bool js_parse_jit_options(const char *text, js_jit_options *options);

#endif
