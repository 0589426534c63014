/* Frames that can be suspended: those of generators, async functions and modules. A suspended frame
 * is copied out of the stack, and copied back to resume it. */
#ifndef JS_RUNTIME_COROUTINE_H
#define JS_RUNTIME_COROUTINE_H

#include "runtime/object.h"

typedef enum js_coroutine_state {
    JS_COROUTINE_RUNNING,
    JS_COROUTINE_STARTING,       /* at generator_start or module_start */
    JS_COROUTINE_YIELDED,        /* at yield */
    JS_COROUTINE_YIELDED_RESULT, /* at yield_result */
    JS_COROUTINE_AWAITING,
    JS_COROUTINE_DONE /* it has returned or thrown */
} js_coroutine_state;

/* JS_CLASS_GENERATOR and JS_CLASS_ASYNC_GENERATOR start with this. An async function or a module
 * has a JS_CLASS_COROUTINE, which no script sees. */
typedef struct js_coroutine {
    js_object object;
    js_value *frame;    /* a JS_CLASS_VALUES; NULL once it is done */
    js_object *promise; /* from async_start */
    js_coroutine_state state;
} js_coroutine;

#define JS_COROUTINE_REFS (TN_REF(js_coroutine, frame) | TN_REF(js_coroutine, promise))

/* These give the running frame its coroutine. The first keeps one that it has. */
js_coroutine *js_begin_coroutine(js_runtime *rt);
js_coroutine *js_begin_generator(js_runtime *rt);

/* Copies the running frame into its coroutine; the caller pops it. After js_prepare_suspension, it
 * cannot throw. */
void js_prepare_suspension(js_runtime *rt);
void js_suspend(js_runtime *rt, js_coroutine_state state);

/* Runs a suspended coroutine until it stops again, and `state` says why. Returns what it yielded or
 * returned, or if it has a promise that. One that is starting ignores `how` and `value`; one that
 * is awaiting takes no JS_RESUME_RETURN. What it throws, this throws. */
js_value js_resume(js_runtime *rt, js_coroutine *coroutine, js_resumption how, js_value value);

/* Makes it done, without running it. */
void js_coroutine_finish(js_runtime *rt, js_coroutine *coroutine);

/* The realm of a coroutine that is suspended. */
js_realm *js_coroutine_realm(const js_coroutine *coroutine);

/* Runs a module's code up to module_start. Returns the coroutine, and in `*scope` its scope. */
struct js_scope;
js_coroutine *js_start_module(js_runtime *rt, js_code *code, struct js_scope **scope);

#endif
