/* The prototypes of generators, of async generators and of the other asynchronous iterators. */
#include "builtins/library.h"
#include "runtime/promise.h"

static js_value resume(js_runtime *rt, js_coroutine *generator, js_resumption how, js_value value)
{
    if (generator->state == JS_COROUTINE_RUNNING)
        js_throw_type_error(rt, "The generator is already running");
    if (generator->state == JS_COROUTINE_STARTING && how != JS_RESUME_NEXT)
        js_coroutine_finish(rt, generator);
    if (generator->state != JS_COROUTINE_DONE)
        return js_resume(rt, generator, how, value);
    if (how == JS_RESUME_THROW)
        js_throw(rt, value);
    return how == JS_RESUME_RETURN ? value : JS_UNDEFINED;
}

static js_value call_method(js_runtime *rt, js_frame *call, js_resumption how)
{
    js_coroutine *generator = js_this_of_class(rt, call, JS_CLASS_GENERATOR, "a generator");
    js_value value = resume(rt, generator, how, js_argument(call, 0));
    if (generator->state == JS_COROUTINE_YIELDED_RESULT)
        return value;
    return js_new_result(rt, value, generator->state == JS_COROUTINE_DONE);
}

static js_value next(js_runtime *rt, js_frame *call)
{
    return call_method(rt, call, JS_RESUME_NEXT);
}

static js_value stop(js_runtime *rt, js_frame *call)
{
    return call_method(rt, call, (js_resumption)js_callee(call)->variant);
}

static js_value step(js_runtime *rt, js_object *iterator)
{
    js_coroutine *generator = (js_coroutine *)iterator;
    js_value value = resume(rt, generator, JS_RESUME_NEXT, JS_UNDEFINED);
    if (generator->state != JS_COROUTINE_YIELDED_RESULT)
        return generator->state == JS_COROUTINE_DONE ? JS_HOLE : value;
    if (js_to_boolean(js_get(rt, js_as_object(value), JS_KEY(rt, done))))
        return JS_HOLE;
    return js_get(rt, js_as_object(value), JS_KEY(rt, value));
}

const js_class_spec js_generator_class = {.type = {.name = "Generator",
                                                   .slot_names = "frame, promise",
                                                   .size = sizeof(js_coroutine),
                                                   .refs = JS_COROUTINE_REFS},
                                          .is_object = true,
                                          .next = next,
                                          .step = step};

static const js_member generator_members[] = {
    JS_METHOD("next", next, 1),
    JS_METHOD("return", stop, 1, .variant = JS_RESUME_RETURN),
    JS_METHOD("throw", stop, 1, .variant = JS_RESUME_THROW),
    JS_TAG("Generator"),
    {0}};

/* The two generator prototypes get `constructor` from the built-ins for their functions, which
 * every way to reach them has made. */
const js_builtin_spec js_generator_builtin = {.name = "Generator",
                                              .parent = JS_ITERATOR,
                                              .instance_class = JS_CLASS_GENERATOR,
                                              .members = generator_members};

static const js_member async_iterator_members[] = {JS_METHOD("@@asyncIterator", js_return_this, 0),
                                                   {0}};

const js_builtin_spec js_async_iterator_builtin = {.name = "AsyncIterator",
                                                   .members = async_iterator_members};

static const js_member async_generator_members[] = {
    JS_METHOD("next", js_async_generator_method, 1, .variant = JS_RESUME_NEXT),
    JS_METHOD("return", js_async_generator_method, 1, .variant = JS_RESUME_RETURN),
    JS_METHOD("throw", js_async_generator_method, 1, .variant = JS_RESUME_THROW),
    JS_TAG("AsyncGenerator"),
    {0}};

const js_builtin_spec js_async_generator_builtin = {.name = "AsyncGenerator",
                                                    .parent = JS_ASYNC_ITERATOR,
                                                    .instance_class = JS_CLASS_ASYNC_GENERATOR,
                                                    .members = async_generator_members};

static const js_member async_from_sync_members[] = {
    JS_METHOD("next", js_async_from_sync_method, 1, .variant = JS_RESUME_NEXT),
    JS_METHOD("return", js_async_from_sync_method, 1, .variant = JS_RESUME_RETURN),
    JS_METHOD("throw", js_async_from_sync_method, 1, .variant = JS_RESUME_THROW),
    {0}};

const js_builtin_spec js_async_from_sync_builtin = {.name = "AsyncFromSyncIterator",
                                                    .parent = JS_ASYNC_ITERATOR,
                                                    .instance_class = JS_CLASS_ASYNC_FROM_SYNC,
                                                    .members = async_from_sync_members};
