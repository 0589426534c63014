/* Throwing and catching. */
#include <stdarg.h>
#include <tenure/inspect.h>

#include "runtime/errors.h"
#include "runtime/stack.h"

void js_throw(js_runtime *rt, js_value value)
{
    rt->roots.exception = value;
    rt->allocating_at.frame = NULL;
    tn_zone_reset(rt->zone);
    _longjmp(rt->catcher->landing, 1);
}

void js_throw_error(js_runtime *rt, js_builtin kind, const char *format, ...)
{
    char message[JS_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    js_throw(rt, js_cell(js_new_error(rt, kind, js_string_of_utf8(rt, message, strlen(message)))));
}

void js_throw_out_of_memory(js_runtime *rt)
{
    js_poll(rt); /* the collection that would have made room may have given way */
    tn_snapshot_at_limit(rt->mutator);
    tn_zone_destroy(rt->reserve);
    rt->reserve = NULL;
    js_value error = rt->frame ? js_current_realm(rt)->slots[JS_REALM_OUT_OF_MEMORY] : JS_HOLE;
    js_throw(rt, error ? error : JS_NULL);
}

void js_throw_stack_overflow(js_runtime *rt)
{
    js_throw_range_error(rt, "Maximum call stack size exceeded");
}

void js_throw_wrong_this(js_runtime *rt, const char *expected)
{
    const js_frame *call = rt->frame;
    js_throw_type_error(rt, "%s called on %s, which is not %s",
                        js_describe_key(rt, js_cell(js_function_name(rt, call->callee))),
                        js_describe(rt, js_this(call)), expected);
}

bool js_try_all(js_runtime *rt, js_task *body, void *context, js_value *result)
{
    js_frame *const frame = rt->frame;
    js_catcher catcher;
    catcher.outer = rt->catcher;
    if (_setjmp(catcher.landing)) {
        rt->catcher = catcher.outer;
        rt->frame = frame;
        js_recover_memory(rt, 0);
        *result = js_take_exception(rt);
        return false;
    }
    rt->catcher = &catcher;
    *result = body(rt, context);
    rt->catcher = catcher.outer;
    return true;
}

bool js_try(js_runtime *rt, js_task *body, void *context, js_value *result)
{
    if (js_try_all(rt, body, context, result))
        return true;
    if (*result == JS_TERMINATION)
        js_throw(rt, JS_TERMINATION);
    return false;
}

typedef struct planned_call {
    js_value callee, this_value;
    uint32_t count;
    const js_value *arguments;
} planned_call;

static js_value make_call(js_runtime *rt, void *context)
{
    const planned_call *call = context;
    return js_call(rt, call->callee, call->this_value, call->count, call->arguments);
}

bool js_try_call(js_runtime *rt, js_value callee, js_value this_value, uint32_t count,
                 const js_value *arguments, js_value *result)
{
    return js_try(rt, make_call, &(planned_call){callee, this_value, count, arguments}, result);
}
