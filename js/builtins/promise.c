/* Promise. The workings are in runtime/promise.c. */
#include "runtime/promise.h"
#include "builtins/library.h"
#include "builtins/promise_combinators.h"

static js_value construct(js_runtime *rt, js_frame *call)
{
    js_require_new(rt, call);
    js_value executor = js_require_callable(rt, js_argument(call, 0)), thrown;
    js_capability own = js_capability_of(rt, js_construct_builtin(rt, call, JS_PROMISE));
    if (!js_try_call(rt, executor, JS_UNDEFINED, JS_ARGUMENTS(own.resolve, own.reject), &thrown))
        js_complete(rt, &own, false, thrown);
    return own.promise;
}

static js_value resolve(js_runtime *rt, js_frame *call)
{
    return js_promise_of(rt, js_cell(js_this_object(rt, call)), js_argument(call, 0));
}

static js_value reject(js_runtime *rt, js_frame *call)
{
    js_capability capability = js_new_private_capability(rt, js_this(call));
    return js_complete(rt, &capability, false, js_argument(call, 0));
}

static js_value with_resolvers(js_runtime *rt, js_frame *call)
{
    js_capability capability = js_new_capability(rt, js_this(call));
    js_object *result = js_new_object(rt, 3);
    js_create(rt, result, js_key_of_ascii(rt, "promise"), capability.promise);
    js_create(rt, result, JS_KEY(rt, resolve), capability.resolve);
    js_create(rt, result, js_key_of_ascii(rt, "reject"), capability.reject);
    return js_cell(result);
}

static js_value attempt(js_runtime *rt, js_frame *call)
{
    js_capability capability = js_new_private_capability(rt, js_cell(js_this_object(rt, call)));
    js_value result;
    bool is_success =
        js_try_call(rt, js_argument(call, 0), JS_UNDEFINED, JS_MAX(call->argument_count, 1) - 1,
                    js_arguments(call) + 1, &result);
    return js_complete(rt, &capability, is_success, result);
}

static js_value catch_rejection(js_runtime *rt, js_frame *call)
{
    return js_invoke(rt, js_this(call), JS_KEY(rt, then),
                     JS_ARGUMENTS(JS_UNDEFINED, js_argument(call, 0)));
}

/* ---- finally ---- */

static js_value repeat_outcome(js_runtime *rt, js_frame *call)
{
    const js_value *data = js_callee(call)->data;
    if (data[0] != JS_TRUE)
        js_throw(rt, data[1]);
    return data[1];
}

enum { FINALLY_IS_SUCCESS, FINALLY_HANDLER, FINALLY_CONSTRUCTOR };

static js_value run_finally(js_runtime *rt, js_frame *call)
{
    const js_value *data = js_callee(call)->data;
    js_value result = js_call(rt, data[FINALLY_HANDLER], JS_UNDEFINED, 0, NULL);
    js_value promise = js_promise_of(rt, data[FINALLY_CONSTRUCTOR], result);
    js_value repeat = js_new_native_closure(
        rt, repeat_outcome, 0, JS_ARGUMENTS(data[FINALLY_IS_SUCCESS], js_argument(call, 0)));
    return js_invoke(rt, promise, JS_KEY(rt, then), 1, &repeat);
}

static js_value finally(js_runtime *rt, js_frame *call)
{
    js_value promise = js_cell(js_this_object(rt, call)), handler = js_argument(call, 0);
    js_value constructor = js_species_constructor(rt, js_as_object(promise), JS_PROMISE);
    js_value handlers[] = {handler, handler};
    for (size_t i = 0; i < 2 && js_is_callable(handler); i++)
        handlers[i] = js_new_native_closure(rt, run_finally, 1,
                                            JS_ARGUMENTS(js_boolean(i == 0), handler, constructor));
    return js_invoke(rt, promise, JS_KEY(rt, then), 2, handlers);
}

static const js_member statics[] = {
    JS_METHOD("all", js_combine_promises, 1, .variant = JS_COMBINE_ALL),
    JS_METHOD("allSettled", js_combine_promises, 1, .variant = JS_COMBINE_ALL_SETTLED),
    JS_METHOD("any", js_combine_promises, 1, .variant = JS_COMBINE_ANY),
    JS_METHOD("race", js_combine_promises, 1, .variant = JS_COMBINE_RACE),
    JS_METHOD("resolve", resolve, 1),
    JS_METHOD("reject", reject, 1),
    JS_METHOD("try", attempt, 1),
    JS_METHOD("withResolvers", with_resolvers, 0),
    JS_GETTER("@@species", js_return_this),
    {0}};

static const js_member members[] = {JS_METHOD("then", js_promise_then, 2),
                                    JS_METHOD("catch", catch_rejection, 1),
                                    JS_METHOD("finally", finally, 1),
                                    JS_TAG("Promise"),
                                    {0}};

const js_builtin_spec js_promise_builtin = {.name = "Promise",
                                            .is_global = true,
                                            .instance_class = JS_CLASS_PROMISE,
                                            .construct = construct,
                                            .length = 1,
                                            .statics = statics,
                                            .members = members};
