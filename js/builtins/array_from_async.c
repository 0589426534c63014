/* Array.fromAsync: an async function written as a state machine. Each stage is named for what it
 * is about to receive, and ends by awaiting something or by settling the promise. */
#include "builtins/arrays.h"
#include "runtime/promise.h"

typedef enum stage {
    ARGUMENTS,
    ITERATOR_RESULT,
    ELEMENT, /* of an array-like */
    MAPPED,  /* a failure in this stage closes the iterator */
    CLOSED
} stage;

/* A JS_CLASS_VALUES. `iterator` is the hole for an array-like. */
typedef struct task {
    js_value stage, promise, on_fulfilled, on_rejected;
    js_value maker, items, mapper, this_value;
    js_value iterator, next, length;
    js_value array, count, error;
} task;

static void set_stage(js_runtime *rt, task *self, stage next)
{
    js_store(rt, self, &self->stage, js_int((int32_t)next));
}

static void await(js_runtime *rt, task *self, stage next, js_value value)
{
    set_stage(rt, self, next);
    js_value promise =
        js_promise_of(rt, js_cell(js_builtin_of(rt, JS_PROMISE)->constructor), value);
    js_react(rt, js_as_object(promise), self->on_fulfilled, self->on_rejected, NULL);
}

static int64_t count_of(const task *self)
{
    return (int64_t)js_as_number(self->count);
}

static void succeed(js_runtime *rt, task *self)
{
    js_set_length(rt, js_as_object(self->array), count_of(self));
    js_resolve_promise(rt, js_as_object(self->promise), self->array);
}

static void ask_for_next(js_runtime *rt, task *self)
{
    set_stage(rt, self, self->iterator ? ITERATOR_RESULT : ELEMENT);
    if (self->iterator)
        await(rt, self, ITERATOR_RESULT, js_call(rt, self->next, self->iterator, 0, NULL));
    else if (js_as_number(self->count) < js_as_number(self->length))
        await(rt, self, ELEMENT, js_get_index(rt, js_as_object(self->items), count_of(self)));
    else
        succeed(rt, self);
}

static void add(js_runtime *rt, task *self, js_value value)
{
    js_create_index(rt, js_as_object(self->array), count_of(self), value);
    js_store(rt, self, &self->count, js_integer(count_of(self) + 1));
    ask_for_next(rt, self);
}

static void map(js_runtime *rt, task *self, js_value value)
{
    set_stage(rt, self, MAPPED);
    if (self->mapper == JS_UNDEFINED)
        add(rt, self, value);
    else
        await(rt, self, MAPPED,
              js_call(rt, self->mapper, self->this_value, JS_ARGUMENTS(value, self->count)));
}

static void take_result(js_runtime *rt, task *self, js_value result)
{
    if (!js_is_object(result))
        js_throw_type_error(rt, "The iterator's result is %s, which is not an object",
                            js_describe(rt, result));
    if (js_to_boolean(js_get_from(rt, result, JS_KEY(rt, done))))
        succeed(rt, self);
    else
        map(rt, self, js_get_from(rt, result, JS_KEY(rt, value)));
}

static void start(js_runtime *rt, task *self)
{
    if (self->mapper != JS_UNDEFINED)
        js_require_callable(rt, self->mapper);
    js_value method = js_get_method(rt, self->items, JS_KEY(rt, symbol_asyncIterator));
    bool is_async = method != JS_UNDEFINED;
    if (!is_async)
        method = js_get_method(rt, self->items, JS_KEY(rt, symbol_iterator));
    int64_t length = -1;
    if (method == JS_UNDEFINED) {
        js_store(rt, self, &self->items, js_cell(js_to_object(rt, self->items)));
        length = js_length_of(rt, js_as_object(self->items));
        js_store(rt, self, &self->length, js_integer(length));
    }
    js_store(rt, self, &self->array, js_cell(js_make_array(rt, self->maker, length)));
    if (method != JS_UNDEFINED) {
        js_iteration iteration = js_iteration_open_with(rt, self->items, method);
        if (!is_async)
            iteration = js_async_from_sync(rt, iteration);
        js_store(rt, self, &self->iterator, iteration.iterator);
        js_store(rt, self, &self->next, iteration.next);
    }
    ask_for_next(rt, self);
}

typedef struct resumption {
    task *self;
    js_value value;
} resumption;

static js_value run_stage(js_runtime *rt, void *context)
{
    task *self = ((resumption *)context)->self;
    js_value value = ((resumption *)context)->value;
    switch ((stage)js_as_int(self->stage)) {
    case ARGUMENTS:
        start(rt, self);
        break;
    case ITERATOR_RESULT:
        take_result(rt, self, value);
        break;
    case ELEMENT:
        map(rt, self, value);
        break;
    case MAPPED:
        add(rt, self, value);
        break;
    case CLOSED:
        js_reject_promise(rt, js_as_object(self->promise), self->error);
    }
    return JS_UNDEFINED;
}

/* Returns whether there is anything to wait for. */
static js_value close_iterator(js_runtime *rt, void *context)
{
    task *self = context;
    js_value method = js_get_method(rt, self->iterator, JS_KEY(rt, return ));
    if (method != JS_UNDEFINED)
        await(rt, self, CLOSED, js_call(rt, method, self->iterator, 0, NULL));
    return js_boolean(method != JS_UNDEFINED);
}

/* The first error is the one that counts. */
static void fail(js_runtime *rt, task *self, js_value error)
{
    if (!self->error)
        js_store(rt, self, &self->error, error);
    js_value waits;
    if (self->stage == js_int(MAPPED) && self->iterator &&
        js_try(rt, close_iterator, self, &waits) && waits == JS_TRUE)
        return;
    js_reject_promise(rt, js_as_object(self->promise), self->error);
}

static void resume(js_runtime *rt, task *self, js_value value)
{
    js_value error;
    if (!js_try(rt, run_stage, &(resumption){self, value}, &error))
        fail(rt, self, error);
}

static js_value on_fulfilled(js_runtime *rt, js_frame *call)
{
    resume(rt, js_as_cell(js_callee(call)->data[0]), js_argument(call, 0));
    return JS_UNDEFINED;
}

static js_value on_rejected(js_runtime *rt, js_frame *call)
{
    fail(rt, js_as_cell(js_callee(call)->data[0]), js_argument(call, 0));
    return JS_UNDEFINED;
}

js_value js_array_from_async(js_runtime *rt, js_frame *call)
{
    js_value *cell = js_new_values(rt, sizeof(task) / sizeof(js_value));
    task first = {
        .stage = js_int(ARGUMENTS),
        .promise = js_cell(js_new_promise(rt)),
        .on_fulfilled = js_new_native_closure(rt, on_fulfilled, 1, JS_ARGUMENTS(js_cell(cell))),
        .on_rejected = js_new_native_closure(rt, on_rejected, 1, JS_ARGUMENTS(js_cell(cell))),
        .maker = js_array_maker(rt, js_this(call)),
        .items = js_argument(call, 0),
        .mapper = js_argument(call, 1),
        .this_value = js_argument(call, 2),
        .count = js_int(0),
    };
    js_store_values(rt, cell, cell, &first.stage, sizeof first / sizeof(js_value));
    resume(rt, (task *)cell, JS_UNDEFINED);
    return first.promise;
}
