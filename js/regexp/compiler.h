/* What the steps of one compilation share. A step that fails leaves by longjmp. */
#ifndef JS_REGEXP_COMPILER_H
#define JS_REGEXP_COMPILER_H

#include "regexp/regexp.h"

#include <setjmp.h>

typedef struct js_regexp_compiler {
    tn_zone *zone;
    uintptr_t stack_limit;
    unsigned flags;     /* with `u` added to `v` */
    bool is_validating; /* only errors matter, so sets may be left incomplete */
    uint32_t member_count;
    js_regexp_status status;
    const char *message;
    jmp_buf escape;
} js_regexp_compiler;

_Noreturn void js_regexp_fail(js_regexp_compiler *compiler, js_regexp_status status,
                              const char *message);

/* Counts the ranges, or characters of strings, that a set takes in, and refuses too many. */
void js_regexp_count_members(js_regexp_compiler *compiler, uint32_t count);

/* Returns zeroed memory. */
void *js_regexp_allocate(js_regexp_compiler *compiler, size_t count, size_t size);

/* Returns `items`, perhaps moved, with room for `needed` of `size` bytes each. */
void *js_regexp_reserve(js_regexp_compiler *compiler, void *items, uint32_t *capacity,
                        size_t needed, size_t size);

static inline void js_regexp_check_depth(js_regexp_compiler *compiler)
{
    if (js_stack_is_past(compiler->stack_limit))
        js_regexp_fail(compiler, JS_REGEXP_TOO_DEEP, "pattern is nested too deeply");
}

#endif
