/* Starting iterations, with messages that quote the source. */
#include "interp/slow_paths.h"
#include "runtime/promise.h"

js_iteration js_open_iteration(js_runtime *rt, js_value iterable)
{
    js_iteration iteration = js_try_iteration_open(rt, iterable);
    if (!iteration.iterator)
        js_throw_subject_is_not(rt, iterable, "iterable");
    return iteration;
}

static js_value method_of(js_runtime *rt, js_value iterable, js_key key)
{
    return js_is_nullish(iterable) ? JS_UNDEFINED : js_get_method(rt, iterable, key);
}

js_iteration js_get_iterator(js_runtime *rt, js_value iterable)
{
    js_value method = method_of(rt, iterable, JS_KEY(rt, symbol_iterator));
    if (method == JS_UNDEFINED)
        js_throw_subject_is_not(rt, iterable, "iterable");
    return js_iteration_open_with(rt, iterable, method);
}

js_iteration js_get_async_iterator(js_runtime *rt, js_value iterable)
{
    js_value method = method_of(rt, iterable, JS_KEY(rt, symbol_asyncIterator));
    return method == JS_UNDEFINED ? js_async_from_sync(rt, js_get_iterator(rt, iterable))
                                  : js_iteration_open_with(rt, iterable, method);
}
