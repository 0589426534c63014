/* Exceptions. A throw is a longjmp to the innermost catcher, so no call returns an error, and code
 * holds nothing across a call that a throw would leak or leave half done. Anything that takes a
 * js_runtime may throw unless it says otherwise, if only because memory ran out. */
#ifndef JS_RUNTIME_ERRORS_H
#define JS_RUNTIME_ERRORS_H

#include <setjmp.h>

#include "runtime/realm.h"

struct js_catcher {
    js_catcher *outer;
    jmp_buf landing;
};

/* rt->roots.exception while an interrupt unwinds the stack. No script sees it. */
#define JS_TERMINATION JS_HOLE

JS_COLD _Noreturn void js_throw(js_runtime *rt, js_value value);

enum { JS_MESSAGE_BYTES = 768 }; /* room for two of js_quote's longest, and the words around them */

/* The format is printf's, and the text UTF-8. `kind` is JS_ERROR or one of its kin. A message
 * starts with a capital, unless its first word is code. */
JS_COLD _Noreturn JS_PRINTF(3, 4) void js_throw_error(js_runtime *rt, js_builtin kind,
                                                      const char *format, ...);

#define js_throw_type_error(rt, ...) js_throw_error(rt, JS_TYPE_ERROR, __VA_ARGS__)
#define js_throw_range_error(rt, ...) js_throw_error(rt, JS_RANGE_ERROR, __VA_ARGS__)
#define js_throw_syntax_error(rt, ...) js_throw_error(rt, JS_SYNTAX_ERROR, __VA_ARGS__)

/* "get called on undefined, which is not a Map", for the running native. */
JS_COLD _Noreturn void js_throw_wrong_this(js_runtime *rt, const char *expected);

JS_COLD _Noreturn void js_throw_stack_overflow(js_runtime *rt);

/* Short UTF-8 for a message, in a cell: "abc" in quotes, 12, Symbol(a), an object, function f. They
 * run no script. A key has no quotes. */
const char *js_describe(js_runtime *rt, js_value value);
const char *js_describe_first(js_runtime *rt, js_value value); /* to open a message */
const char *js_describe_key(js_runtime *rt, js_key key);

/* Likewise, `text` between two others. A long one is cut short. */
const char *js_quote(js_runtime *rt, const char *before, js_chars text, const char *after);

/* For a catcher. */
JS_INLINE js_value js_take_exception(js_runtime *rt)
{
    js_value exception = rt->roots.exception;
    rt->roots.exception = JS_HOLE;
    return exception;
}

/* Calls `body`. If that throws, returns false with the exception in `*result`. An interrupt passes
 * through. */
typedef js_value js_task(js_runtime *rt, void *context);
bool js_try(js_runtime *rt, js_task *body, void *context, js_value *result);

/* The same, but it stops an interrupt too, as JS_TERMINATION. For the API, and for cleaning up
 * before a js_throw of the same exception. */
bool js_try_all(js_runtime *rt, js_task *body, void *context, js_value *result);

/* js_try around js_call. */
bool js_try_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                 const js_value *arguments, js_value *result);

/* For C recursion whose depth a script decides. js_call and js_construct do it themselves. */
JS_INLINE void js_check_stack(js_runtime *rt)
{
    if (JS_UNLIKELY(js_stack_is_past(rt->c_stack_limit)))
        js_throw_stack_overflow(rt);
}

/* Makes the running script stop, and any later one until rt->interrupt is cleared. Any thread, or a
 * signal handler. */
void js_interrupt(js_runtime *rt);

/* For a loop whose length a script decides. js_call and js_construct do it themselves. */
JS_INLINE void js_poll(js_runtime *rt)
{
    if (JS_UNLIKELY(atomic_load_explicit(&rt->interrupt, memory_order_relaxed)))
        js_throw(rt, JS_TERMINATION);
}

/* ---- Error objects ---- */

typedef struct js_error {
    js_object object;
    js_value *trace; /* from js_capture_trace */
    js_value stack;  /* the hole until `stack` is first read or written */
} js_error;

enum { JS_DEFAULT_TRACE_LIMIT = 10 }; /* of Error.stackTraceLimit, in frames */

/* `message` may be NULL. The trace starts at the running frame. */
js_object *js_new_error(js_runtime *rt, js_builtin kind, js_string *message);

/* Some unit of the instruction that a frame of bytecode is at. */
uint32_t js_frame_offset(const js_frame *frame);

/* The innermost frames, without those down to and including the last call of `skipped`, which may
 * be NULL. It is cheap: no text is made. */
js_value *js_capture_trace(js_runtime *rt, const js_object *skipped);

/* A line "\n    at name (file:line:column)" for each frame. */
js_string *js_format_trace(js_runtime *rt, const js_value *trace);

/* A place in a source. Lines and columns start at 1; the rest are offsets in its text. */
typedef struct js_location {
    struct js_source *source;
    uint32_t line, column, line_start, line_end;
} js_location;

js_location js_locate(js_runtime *rt, struct js_source *source, uint32_t offset);

/* Where `exception`, the last to be thrown, came from. Its source is NULL if that is unknown. */
js_location js_locate_exception(js_runtime *rt, js_value exception);

/* Throws an error whose trace starts at that place, as for a syntax error. */
JS_COLD _Noreturn void js_throw_error_at(js_runtime *rt, js_builtin kind, struct js_source *source,
                                         uint32_t offset, const char *message);

#endif
