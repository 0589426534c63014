/* Promises and the job queue. */
#ifndef JS_RUNTIME_PROMISE_H
#define JS_RUNTIME_PROMISE_H

#include "runtime/coroutine.h"
#include "runtime/iteration.h"

/* A pending one, of the current realm. */
js_object *js_new_promise(js_runtime *rt);

/* As its resolving functions do. The promise is pending, and has not been resolved before. */
void js_resolve_promise(js_runtime *rt, js_object *promise, js_value resolution);
void js_reject_promise(js_runtime *rt, js_object *promise, js_value reason);

/* Await, before the coroutine suspends: arranges for it to be resumed when `value` settles. */
void js_await(js_runtime *rt, js_coroutine *coroutine, js_value value);

/* CreateAsyncFromSyncIterator. */
js_iteration js_async_from_sync(js_runtime *rt, js_iteration sync);

/* Runs the oldest job, and returns false if there is none. What the job throws, this throws. */
bool js_run_job(js_runtime *rt);

#endif
