/* Promises, the job queue, and the asynchronous iterators that are built on them. */
#ifndef JS_RUNTIME_PROMISE_H
#define JS_RUNTIME_PROMISE_H

#include "runtime/coroutine.h"
#include "runtime/iteration.h"

/* ---- Jobs ---- */

typedef void js_job(js_runtime *rt, js_value a, js_value b, js_value c);

/* Afterwards that many jobs can be added without allocating. */
void js_reserve_jobs(js_runtime *rt, uint32_t count);
void js_add_job(js_runtime *rt, js_job *job, js_value a, js_value b, js_value c);

/* Runs the oldest job, and returns false if there is none. What the job throws, this throws. */
bool js_run_job(js_runtime *rt);

/* ---- Promises ---- */

typedef enum js_promise_state { JS_PENDING, JS_FULFILLED, JS_REJECTED } js_promise_state;

typedef struct js_promise {
    js_object object;
    js_value result; /* while it is pending, its newest waiter or the hole: see promise.c */
    js_promise_state state;
    bool is_handled;
} js_promise;

/* A pending one, of the current realm. */
js_object *js_new_promise(js_runtime *rt);

/* As its resolving functions do. The promise is pending, and has not been resolved before. */
void js_resolve_promise(js_runtime *rt, js_object *promise, js_value resolution);
void js_reject_promise(js_runtime *rt, js_object *promise, js_value reason);

/* Likewise, but takes even a thenable as it is. */
void js_fulfill_promise(js_runtime *rt, js_object *promise, js_value value);

/* `resolve` and `reject` are the hole if `promise` is a built-in one that needs neither. */
typedef struct js_capability {
    js_value promise, resolve, reject;
} js_capability;

/* CreateResolvingFunctions. */
js_capability js_capability_of(js_runtime *rt, js_object *promise);

/* NewPromiseCapability. Only the first is sure to make the functions. */
js_capability js_new_capability(js_runtime *rt, js_value constructor);
js_capability js_new_private_capability(js_runtime *rt, js_value constructor);

/* Calls `resolve` if `is_success`, or else `reject`. Returns the promise. */
js_value js_complete(js_runtime *rt, const js_capability *capability, bool is_success,
                     js_value value);

/* PromiseResolve. */
js_value js_promise_of(js_runtime *rt, js_value constructor, js_value value);

/* Likewise with %Promise%, but returns false with the exception if that throws. */
bool js_try_promise_of(js_runtime *rt, js_value value, js_value *result);

/* PerformPromiseThen. A handler that is not callable passes the result on. `derived` is NULL if
 * what the handlers return is of no use; what they throw is then thrown by the job. */
void js_react(js_runtime *rt, js_object *promise, js_value on_fulfilled, js_value on_rejected,
              const js_capability *derived);

/* Promise.prototype.then. */
js_value js_promise_then(js_runtime *rt, js_frame *call);

/* Await, before the coroutine suspends: arranges for it to be resumed when `value` settles. */
void js_await(js_runtime *rt, js_coroutine *coroutine, js_value value);
void js_await_promise(js_runtime *rt, js_coroutine *coroutine, js_object *promise);

/* ---- Asynchronous iterators ---- */

/* CreateAsyncFromSyncIterator. */
js_iteration js_async_from_sync(js_runtime *rt, js_iteration sync);

/* The `next`, `throw` and `return` of those and of async generators. Each function's variant is its
 * js_resumption. */
js_value js_async_from_sync_method(js_runtime *rt, js_frame *call);
js_value js_async_generator_method(js_runtime *rt, js_frame *call);

/* Runs an async generator on from an await, and serves its queue until it has to wait again. */
void js_continue_async_generator(js_runtime *rt, js_coroutine *coroutine, js_resumption how,
                                 js_value value);

#endif
