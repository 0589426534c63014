/* Calls from C. */
#include "runtime/errors.h"
#include "runtime/stack.h"

js_value js_require_callable(js_runtime *rt, js_value value)
{
    if (JS_UNLIKELY(!js_is_callable(value)))
        js_throw_type_error(rt, "%s is not a function", js_describe_first(rt, value));
    return value;
}

static js_value run(js_runtime *rt, js_frame *frame)
{
    return frame->code->unit ? rt->library->run(rt, JS_HOLE) : js_run_native(rt, frame);
}

/* Only the interpreter's frames are marked: a native's is popped by whoever catches. */
static uint32_t entry_flag(js_value callee)
{
    return js_class_of(js_as_cell(callee)) == JS_CLASS_FUNCTION ? JS_FRAME_ENTRY : 0;
}

js_value js_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                 const js_value *arguments)
{
    js_require_callable(rt, callee);
    js_check_stack(rt);
    return run(rt, js_push_frame(rt, js_as_object(callee), this_value, count, arguments,
                                 entry_flag(callee)));
}

js_object *js_construct(js_runtime *rt, js_value callee, js_value new_target, uint32_t count,
                        const js_value *arguments)
{
    if (!js_is_constructor(callee))
        js_throw_type_error(rt, "%s is not a constructor", js_describe_first(rt, callee));
    js_check_stack(rt);
    return js_as_object(run(rt, js_push_constructor(rt, js_as_object(callee), new_target, count,
                                                    arguments, entry_flag(callee))));
}

js_value js_invoke(js_runtime *rt, js_value base, js_key key, uint32_t count,
                   const js_value *arguments)
{
    js_value method = js_get_from(rt, base, key);
    if (!js_is_callable(method))
        js_throw_type_error(rt, "%s has no method '%s'", js_describe_first(rt, base),
                            js_describe_key(rt, key));
    return js_call(rt, method, base, count, arguments);
}
