/* A pending promise has a chain of waiters, newest first. Each is a reaction, except that the
 * oldest may be an awaiting coroutine itself: so the usual await allocates nothing. */
#include "runtime/promise.h"
#include "runtime/runtime.h"

typedef struct reaction {
    js_value link;                      /* the next waiter in the chain, or the hole */
    js_value on_fulfilled, on_rejected; /* each callable or the hole */

    /* What takes the outcome: a promise, a js_capability in a JS_CLASS_VALUES, a coroutine, or the
     * hole for nothing. */
    js_value target;
} reaction;

const js_class_spec js_promise_class = {.type = {.name = "Promise",
                                                 .slot_names = "result",
                                                 .size = sizeof(js_promise),
                                                 .values = TN_REF(js_promise, result)},
                                        .is_object = true};

const js_class_spec js_reaction_class = {
    .type = {.name = "reaction",
             .slot_names = "next, on_fulfilled, on_rejected, target",
             .size = sizeof(reaction),
             .values = TN_REF(reaction, link) | TN_REF(reaction, on_fulfilled) |
                       TN_REF(reaction, on_rejected) | TN_REF(reaction, target)}};

js_object *js_new_promise(js_runtime *rt)
{
    return js_new_builtin(rt, JS_PROMISE);
}

static js_value builtin_constructor(js_runtime *rt)
{
    return js_cell(js_builtin_of(rt, JS_PROMISE)->constructor);
}

/* ---- Waking the waiters ---- */

static bool is_reaction(js_value waiter)
{
    return waiter && js_has_class(waiter, JS_CLASS_REACTION);
}

static void resume(js_runtime *rt, js_coroutine *coroutine, bool is_success, js_value value)
{
    js_resumption how = is_success ? JS_RESUME_NEXT : JS_RESUME_THROW;
    if (js_class_of(coroutine) == JS_CLASS_ASYNC_GENERATOR)
        js_continue_async_generator(rt, coroutine, how, value);
    else
        js_resume(rt, coroutine, how, value);
}

static void deliver(js_runtime *rt, js_value target, bool is_success, js_value value)
{
    if (!target) {
        if (!is_success)
            js_throw(rt, value);
    } else if (js_has_class(target, JS_CLASS_PROMISE)) {
        js_complete(rt, &(js_capability){.promise = target}, is_success, value);
    } else if (js_has_class(target, JS_CLASS_VALUES)) {
        js_complete(rt, js_as_cell(target), is_success, value);
    } else {
        resume(rt, js_as_cell(target), is_success, value);
    }
}

static void wake(js_runtime *rt, js_value waiter, js_value is_fulfilled, js_value value)
{
    bool is_success = is_fulfilled == JS_TRUE;
    if (!is_reaction(waiter)) {
        resume(rt, js_as_cell(waiter), is_success, value);
        return;
    }
    const reaction *self = js_as_cell(waiter);
    js_value handler = is_success ? self->on_fulfilled : self->on_rejected;
    if (handler)
        is_success = js_try_call(rt, handler, JS_UNDEFINED, JS_ARGUMENTS(value), &value);
    deliver(rt, self->target, is_success, value);
}

static uint32_t count_waiters(js_runtime *rt, js_value waiter)
{
    uint32_t count = 0;
    for (; is_reaction(waiter); waiter = ((reaction *)js_as_cell(waiter))->link)
        js_poll_at(rt, count++);
    return count + (waiter != JS_HOLE);
}

/* Adds their jobs, the oldest waiter's first. */
static void queue_waiters(js_runtime *rt, js_value waiter, js_value is_fulfilled, js_value value)
{
    reaction *oldest = NULL;
    while (is_reaction(waiter)) {
        reaction *turned = js_as_cell(waiter);
        waiter = turned->link;
        js_store(rt, turned, &turned->link, js_cell(oldest));
        oldest = turned;
    }
    if (waiter)
        js_add_job(rt, wake, waiter, is_fulfilled, value);
    for (; oldest; oldest = js_as_cell(oldest->link))
        js_add_job(rt, wake, js_cell(oldest), is_fulfilled, value);
}

static void settle(js_runtime *rt, js_promise *promise, js_promise_state state, js_value value)
{
    JS_ASSERT(promise->state == JS_PENDING);
    js_reserve_jobs(rt, count_waiters(rt, promise->result));
    queue_waiters(rt, promise->result, js_boolean(state == JS_FULFILLED), value);
    js_store(rt, promise, &promise->result, value);
    promise->state = state;
}

void js_fulfill_promise(js_runtime *rt, js_object *promise, js_value value)
{
    settle(rt, (js_promise *)promise, JS_FULFILLED, value);
}

void js_reject_promise(js_runtime *rt, js_object *promise, js_value reason)
{
    js_promise *self = (js_promise *)promise;
    if (!self->is_handled && rt->track_rejection)
        rt->track_rejection(rt, promise);
    settle(rt, self, JS_REJECTED, reason);
}

/* ---- Waiting ---- */

static js_value new_reaction(js_runtime *rt, js_value on_fulfilled, js_value on_rejected,
                             js_value target)
{
    reaction *made = js_new_cell(rt, JS_CLASS_REACTION);
    if (js_is_callable(on_fulfilled))
        js_store(rt, made, &made->on_fulfilled, on_fulfilled);
    if (js_is_callable(on_rejected))
        js_store(rt, made, &made->on_rejected, on_rejected);
    js_store(rt, made, &made->target, target);
    return js_cell(made);
}

static void add_waiter(js_runtime *rt, js_promise *promise, js_value waiter)
{
    if (promise->state != JS_PENDING) {
        js_add_job(rt, wake, waiter, js_boolean(promise->state == JS_FULFILLED), promise->result);
    } else if (promise->result) {
        if (!is_reaction(waiter))
            waiter = new_reaction(rt, JS_UNDEFINED, JS_UNDEFINED, waiter);
        reaction *newest = js_as_cell(waiter);
        js_store(rt, newest, &newest->link, promise->result);
        js_store(rt, promise, &promise->result, waiter);
    } else {
        js_store(rt, promise, &promise->result, waiter);
    }
    promise->is_handled = true;
}

void js_react(js_runtime *rt, js_object *promise, js_value on_fulfilled, js_value on_rejected,
              const js_capability *derived)
{
    js_value target = derived ? derived->promise : JS_HOLE;
    if (derived && derived->resolve) {
        js_value *copy = js_new_values(rt, 3);
        js_store_values(rt, copy, copy, &derived->promise, 3);
        target = js_cell(copy);
    }
    add_waiter(rt, (js_promise *)promise, new_reaction(rt, on_fulfilled, on_rejected, target));
}

js_value js_promise_then(js_runtime *rt, js_frame *call)
{
    js_object *promise = js_this_of_class(rt, call, JS_CLASS_PROMISE, "a Promise");
    js_capability derived =
        js_new_private_capability(rt, js_species_constructor(rt, promise, JS_PROMISE));
    js_react(rt, promise, js_argument(call, 0), js_argument(call, 1), &derived);
    return derived.promise;
}

void js_await_promise(js_runtime *rt, js_coroutine *coroutine, js_object *promise)
{
    add_waiter(rt, (js_promise *)promise, js_cell(coroutine));
}

void js_await(js_runtime *rt, js_coroutine *coroutine, js_value value)
{
    if (js_is_object(value))
        js_await_promise(rt, coroutine,
                         js_as_object(js_promise_of(rt, builtin_constructor(rt), value)));
    else
        js_add_job(rt, wake, js_cell(coroutine), JS_TRUE, value);
}

/* ---- Resolving ---- */

/* Whether `thenable.then(...)` would run no script, and return a promise that none can see. */
static bool has_plain_then(js_runtime *rt, js_value thenable, js_value then)
{
    if (!js_has_class(thenable, JS_CLASS_PROMISE) || !js_is_native(then, js_promise_then))
        return false;
    js_value constructor = builtin_constructor(rt);
    js_descriptor species;
    return js_peek(rt, js_as_object(thenable), JS_KEY(rt, constructor)) == constructor &&
           js_get_own(rt, js_as_object(constructor), JS_KEY(rt, symbol_species), &species) &&
           js_is_native(species.getter, js_return_this);
}

static void follow(js_runtime *rt, js_value promise, js_value thenable, js_value then)
{
    if (has_plain_then(rt, thenable, then)) {
        add_waiter(rt, js_as_cell(thenable), new_reaction(rt, JS_UNDEFINED, JS_UNDEFINED, promise));
        return;
    }
    js_capability own = js_capability_of(rt, js_as_object(promise));
    js_value thrown;
    if (!js_try_call(rt, then, thenable, JS_ARGUMENTS(own.resolve, own.reject), &thrown))
        js_complete(rt, &own, false, thrown);
}

static js_value get_then(js_runtime *rt, void *object)
{
    return js_get(rt, object, JS_KEY(rt, then));
}

void js_resolve_promise(js_runtime *rt, js_object *promise, js_value resolution)
{
    if (!js_is_object(resolution)) {
        js_fulfill_promise(rt, promise, resolution);
        return;
    }
    if (resolution == js_cell(promise)) {
        js_string *message = js_string_of_ascii(rt, "A promise cannot be resolved with itself");
        js_reject_promise(rt, promise, js_cell(js_new_error(rt, JS_TYPE_ERROR, message)));
        return;
    }
    js_value then = js_peek(rt, js_as_object(resolution), JS_KEY(rt, then));
    if (!then && !js_try(rt, get_then, js_as_object(resolution), &then))
        js_reject_promise(rt, promise, then);
    else if (js_is_callable(then))
        js_add_job(rt, follow, js_cell(promise), resolution, then);
    else
        js_fulfill_promise(rt, promise, resolution);
}

js_value js_promise_of(js_runtime *rt, js_value constructor, js_value value)
{
    if (js_has_class(value, JS_CLASS_PROMISE) &&
        js_get(rt, js_as_object(value), JS_KEY(rt, constructor)) == constructor)
        return value;
    js_capability capability = js_new_private_capability(rt, constructor);
    return js_complete(rt, &capability, true, value);
}

static js_value builtin_promise_of(js_runtime *rt, void *value)
{
    return js_promise_of(rt, builtin_constructor(rt), *(js_value *)value);
}

bool js_try_promise_of(js_runtime *rt, js_value value, js_value *result)
{
    return js_try(rt, builtin_promise_of, &value, result);
}

/* ---- Capabilities ---- */

/* The data of a resolving function. The first call of either takes the promise from both. */
enum { RESOLVER_PROMISE, RESOLVER_TWIN, RESOLVER_WORDS };

static void give_resolvers(js_runtime *rt, js_native_function *self, js_value promise)
{
    js_native_function *twin = js_as_cell(self->data[RESOLVER_TWIN]);
    js_store(rt, self, &self->data[RESOLVER_PROMISE], promise);
    js_store(rt, twin, &twin->data[RESOLVER_PROMISE], promise);
}

static js_value resolve_with_argument(js_runtime *rt, void *promise)
{
    js_resolve_promise(rt, promise, js_argument(rt->frame, 0));
    return JS_UNDEFINED;
}

/* If memory runs out, both functions stay usable, or else nothing could ever settle the promise. */
static js_value resolve_once(js_runtime *rt, js_frame *call)
{
    js_native_function *self = js_callee(call);
    js_value promise = self->data[RESOLVER_PROMISE], value = js_argument(call, 0), thrown;
    if (!promise)
        return JS_UNDEFINED;
    if (!self->variant || !js_is_object(value)) { /* so no script runs meanwhile */
        js_complete(rt, &(js_capability){.promise = promise}, self->variant, value);
        give_resolvers(rt, self, JS_HOLE);
        return JS_UNDEFINED;
    }
    give_resolvers(rt, self, JS_HOLE);
    if (js_try_all(rt, resolve_with_argument, js_as_object(promise), &thrown))
        return JS_UNDEFINED;
    give_resolvers(rt, self, promise);
    js_throw(rt, thrown);
}

js_capability js_capability_of(js_runtime *rt, js_object *promise)
{
    js_value data[RESOLVER_WORDS] = {js_cell(promise)};
    js_value resolve = js_new_native_closure(rt, resolve_once, 1, RESOLVER_WORDS, data);
    data[RESOLVER_TWIN] = resolve;
    js_value reject = js_new_native_closure(rt, resolve_once, 1, RESOLVER_WORDS, data);
    js_native_function *first = js_as_cell(resolve);
    first->variant = true;
    js_store(rt, first, &first->data[RESOLVER_TWIN], reject);
    return (js_capability){js_cell(promise), resolve, reject};
}

static js_value keep_functions(js_runtime *rt, js_frame *call)
{
    js_native_function *self = js_callee(call);
    if (self->data[0] != JS_UNDEFINED || self->data[1] != JS_UNDEFINED)
        js_throw_type_error(rt, "A promise's executor was called twice");
    for (uint32_t i = 0; i < 2; i++)
        js_store(rt, self, &self->data[i], js_argument(call, i));
    return JS_UNDEFINED;
}

js_capability js_new_capability(js_runtime *rt, js_value constructor)
{
    if (constructor == builtin_constructor(rt))
        return js_capability_of(rt, js_new_promise(rt));
    js_value executor =
        js_new_native_closure(rt, keep_functions, 2, JS_ARGUMENTS(JS_UNDEFINED, JS_UNDEFINED));
    js_object *promise = js_construct(rt, constructor, constructor, JS_ARGUMENTS(executor));
    const js_value *kept = ((js_native_function *)js_as_cell(executor))->data;
    if (!js_is_callable(kept[0]) || !js_is_callable(kept[1]))
        js_throw_type_error(rt, "%s did not call its executor with two functions",
                            js_describe_first(rt, constructor));
    return (js_capability){js_cell(promise), kept[0], kept[1]};
}

js_capability js_new_private_capability(js_runtime *rt, js_value constructor)
{
    if (constructor == builtin_constructor(rt))
        return (js_capability){.promise = js_cell(js_new_promise(rt))};
    return js_new_capability(rt, constructor);
}

js_value js_complete(js_runtime *rt, const js_capability *capability, bool is_success,
                     js_value value)
{
    if (capability->resolve)
        js_call(rt, is_success ? capability->resolve : capability->reject, JS_UNDEFINED, 1, &value);
    else if (is_success)
        js_resolve_promise(rt, js_as_object(capability->promise), value);
    else
        js_reject_promise(rt, js_as_object(capability->promise), value);
    return capability->promise;
}
