/* An async generator queues the calls of its methods, and serves them in order. */
#include "runtime/promise.h"
#include "runtime/runtime.h"

/* A JS_CLASS_VALUES. */
typedef struct request {
    struct request *next;
    js_object *promise;
    js_value how; /* a js_resumption, as an int */
    js_value value;
} request;

typedef struct generator {
    js_coroutine coroutine;
    request *first, *last; /* the first is being served */
    bool is_busy;          /* it will come to the queue by itself */
} generator;

const js_class_spec js_async_generator_class = {
    .type = {.name = "AsyncGenerator",
             .slot_names = "frame, promise, first_request, last_request",
             .size = sizeof(generator),
             .refs = JS_COROUTINE_REFS | TN_REF(generator, first) | TN_REF(generator, last)},
    .is_object = true};

static js_resumption how_of(const request *asked)
{
    return (js_resumption)js_as_int(asked->how);
}

static void enqueue(js_runtime *rt, generator *self, js_object *promise, js_resumption how,
                    js_value value)
{
    request *asked = (request *)js_new_values(rt, sizeof *asked / sizeof(js_value));
    js_store_cell(rt, asked, &asked->promise, promise);
    js_store(rt, asked, &asked->value, value);
    asked->how = js_int((int32_t)how);
    if (self->last)
        js_store_cell(rt, self->last, &self->last->next, asked);
    else
        js_store_cell(rt, self, &self->first, asked);
    js_store_cell(rt, self, &self->last, asked);
}

static void answer(js_runtime *rt, js_object *promise, bool is_success, js_value value,
                   bool is_done)
{
    if (is_success)
        js_resolve_promise(rt, promise, js_new_result(rt, value, is_done));
    else
        js_reject_promise(rt, promise, value);
}

/* AsyncGeneratorCompleteStep. */
static void answer_first(js_runtime *rt, generator *self, bool is_success, js_value value)
{
    request *asked = self->first;
    js_store_cell(rt, self, &self->first, asked->next);
    if (!self->first)
        js_store_cell(rt, self, &self->last, NULL);
    answer(rt, asked->promise, is_success, value, self->coroutine.state == JS_COROUTINE_DONE);
}

/* AsyncGeneratorDrainQueue. The value of a `return` is awaited first. */
static void drain(js_runtime *rt, generator *self)
{
    while (self->first) {
        js_poll(rt);
        js_resumption how = how_of(self->first);
        js_value value = how == JS_RESUME_NEXT ? JS_UNDEFINED : self->first->value;
        if (how == JS_RESUME_RETURN && js_try_promise_of(rt, value, &value)) {
            js_await_promise(rt, &self->coroutine, js_as_object(value));
            return;
        }
        answer_first(rt, self, how == JS_RESUME_NEXT, value);
    }
    self->is_busy = false;
}

typedef struct resumption {
    js_coroutine *coroutine;
    js_resumption how;
    js_value value;
} resumption;

static js_value resume(js_runtime *rt, void *context)
{
    const resumption *step = context;
    return js_resume(rt, step->coroutine, step->how, step->value);
}

static void run(js_runtime *rt, generator *self, js_resumption how, js_value value)
{
    js_coroutine *coroutine = &self->coroutine;
    for (;;) {
        bool is_success = js_try(rt, resume, &(resumption){coroutine, how, value}, &value);
        if (!is_success)
            js_coroutine_finish(rt, coroutine);
        if (coroutine->state == JS_COROUTINE_AWAITING)
            return;
        answer_first(rt, self, is_success, value);
        if (coroutine->state == JS_COROUTINE_DONE || !self->first)
            break;
        how = how_of(self->first);
        value = self->first->value;
    }
    drain(rt, self);
}

static js_value serve(js_runtime *rt, void *context)
{
    const resumption *step = context;
    generator *self = (generator *)step->coroutine;
    if (step->coroutine->state != JS_COROUTINE_DONE) {
        js_push_realm(rt, js_coroutine_realm(step->coroutine));
        run(rt, self, step->how, step->value);
        js_pop_frame(rt);
        return JS_UNDEFINED;
    }
    if (step->value)
        answer_first(rt, self, step->how == JS_RESUME_NEXT, step->value);
    drain(rt, self);
    return JS_UNDEFINED;
}

/* With the hole for `value`, only drains the queue. A generator that meets a limit in between its
 * steps is finished, so that later calls do not wait for it. */
void js_continue_async_generator(js_runtime *rt, js_coroutine *coroutine, js_resumption how,
                                 js_value value)
{
    js_value thrown;
    if (js_try_all(rt, serve, &(resumption){coroutine, how, value}, &thrown))
        return;
    js_coroutine_finish(rt, coroutine);
    ((generator *)coroutine)->is_busy = false;
    js_throw(rt, thrown);
}

static void ask(js_runtime *rt, generator *self, js_object *promise, js_resumption how,
                js_value value)
{
    js_coroutine *coroutine = &self->coroutine;
    if (coroutine->state == JS_COROUTINE_STARTING && how != JS_RESUME_NEXT)
        js_coroutine_finish(rt, coroutine);
    bool is_done = coroutine->state == JS_COROUTINE_DONE;
    if (is_done && !self->first && how != JS_RESUME_RETURN) {
        answer(rt, promise, how == JS_RESUME_NEXT, how == JS_RESUME_NEXT ? JS_UNDEFINED : value,
               true);
        return;
    }
    enqueue(rt, self, promise, how, value);
    if (self->is_busy)
        return;
    self->is_busy = true;
    js_continue_async_generator(rt, coroutine, how, is_done ? JS_HOLE : value);
}

js_value js_async_generator_method(js_runtime *rt, js_frame *call)
{
    js_object *promise = js_new_promise(rt);
    if (js_has_class(js_this(call), JS_CLASS_ASYNC_GENERATOR)) {
        ask(rt, js_as_cell(js_this(call)), promise, (js_resumption)js_callee(call)->variant,
            js_argument(call, 0));
    } else {
        js_string *message = js_string_of_ascii(rt, "`this` is not an async generator");
        js_reject_promise(rt, promise, js_cell(js_new_error(rt, JS_TYPE_ERROR, message)));
    }
    return js_cell(promise);
}
