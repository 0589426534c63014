/* The asynchronous face of a synchronous iterator. No script ever holds one. */
#include "runtime/promise.h"
#include "runtime/runtime.h"

typedef struct adapter {
    js_object object;
    js_value iterator, next;
} adapter;

const js_class_spec js_async_from_sync_class = {
    .type = {.name = "AsyncFromSyncIterator",
             .size = sizeof(adapter),
             .values = TN_REF(adapter, iterator) | TN_REF(adapter, next)},
    .is_object = true};

js_iteration js_async_from_sync(js_runtime *rt, js_iteration sync)
{
    adapter *made = js_new_builtin(rt, JS_ASYNC_FROM_SYNC);
    js_store(rt, made, &made->iterator, sync.iterator);
    js_store(rt, made, &made->next, sync.next);
    return js_iteration_of(rt, &made->object);
}

static js_iteration iteration_of(const adapter *self)
{
    return (js_iteration){self->iterator, self->next};
}

static js_value wrap_result(js_runtime *rt, js_frame *call)
{
    return js_new_result(rt, js_argument(call, 0), js_callee(call)->data[0] == JS_TRUE);
}

static _Noreturn void close_and_throw(js_runtime *rt, const adapter *self, js_value reason)
{
    js_iteration_close_quietly(rt, iteration_of(self));
    js_throw(rt, reason);
}

static js_value close_on_rejection(js_runtime *rt, js_frame *call)
{
    close_and_throw(rt, js_as_cell(js_callee(call)->data[0]), js_argument(call, 0));
}

typedef struct request {
    adapter *self;
    js_frame *call;
    js_resumption how;
    js_object *promise;
} request;

/* AsyncFromSyncIteratorContinuation. */
static void await_value(js_runtime *rt, const request *asked, js_object *result)
{
    bool is_done = js_to_boolean(js_get(rt, result, JS_KEY(rt, done)));
    bool closes = !is_done && asked->how != JS_RESUME_RETURN;
    js_value awaited;
    if (!js_try_promise_of(rt, js_get(rt, result, JS_KEY(rt, value)), &awaited)) {
        if (closes)
            close_and_throw(rt, asked->self, awaited);
        js_throw(rt, awaited);
    }
    js_value wrap = js_new_native_closure(rt, wrap_result, 1, JS_ARGUMENTS(js_boolean(is_done)));
    js_value close = JS_UNDEFINED;
    if (closes && ((js_promise *)js_as_cell(awaited))->state != JS_FULFILLED)
        close =
            js_new_native_closure(rt, close_on_rejection, 1, JS_ARGUMENTS(js_cell(asked->self)));
    js_react(rt, js_as_object(awaited), wrap, close,
             &(js_capability){.promise = js_cell(asked->promise)});
}

static js_value serve(js_runtime *rt, void *context)
{
    const request *asked = context;
    js_value iterator = asked->self->iterator, method = asked->self->next;
    js_value argument = js_argument(asked->call, 0);
    if (asked->how != JS_RESUME_NEXT)
        method = js_get_method(
            rt, iterator, asked->how == JS_RESUME_THROW ? JS_KEY(rt, throw) : JS_KEY(rt, return ));
    if (method == JS_UNDEFINED && asked->how == JS_RESUME_RETURN) {
        js_resolve_promise(rt, asked->promise, js_new_result(rt, argument, true));
        return JS_UNDEFINED;
    }
    if (method == JS_UNDEFINED && asked->how == JS_RESUME_THROW) {
        js_iteration_close(rt, iteration_of(asked->self));
        js_throw_type_error(rt, "The iterator has no throw method");
    }
    js_value result = js_call(rt, method, iterator, asked->call->argument_count > 0, &argument);
    await_value(rt, asked, js_require_result(rt, result));
    return JS_UNDEFINED;
}

js_value js_async_from_sync_method(js_runtime *rt, js_frame *call)
{
    request asked = {.self = js_this_of_class(rt, call, JS_CLASS_ASYNC_FROM_SYNC, "an iterator"),
                     .call = call,
                     .how = (js_resumption)js_callee(call)->variant,
                     .promise = js_new_promise(rt)};
    js_value thrown;
    if (!js_try(rt, serve, &asked, &thrown))
        js_reject_promise(rt, asked.promise, thrown);
    return js_cell(asked.promise);
}
