/* Objects, their properties, and calls. */
#include "api/api.h"

static js_value new_object(js_runtime *rt, const js_request *request)
{
    (void)request;
    return js_cell(js_new_object(rt, 4));
}

tn_js_value tn_js_new_object(tn_js *js)
{
    return js_api_try(js, new_object, NULL);
}

/* The engine refuses a count that is too large for it, so it need only not wrap. */
static uint32_t count_of(const js_request *request)
{
    return (uint32_t)JS_MIN(request->count, UINT32_MAX);
}

static js_value new_array(js_runtime *rt, const js_request *request)
{
    return js_cell(js_new_array_of(rt, request->pointer, count_of(request)));
}

tn_js_value tn_js_new_array(tn_js *js, size_t count, const tn_js_value *elements)
{
    return js_api_try_with(js, new_array, &(js_request){.pointer = elements, .count = count});
}

/* ---- Properties ---- */

static js_key key_of(js_runtime *rt, const js_request *request)
{
    return js_to_key(rt,
                     request->key ? request->key : js_cell(js_string_of_text(rt, request->text)));
}

static js_value get(js_runtime *rt, const js_request *request)
{
    return js_get_from(rt, request->subject, key_of(rt, request));
}

tn_js_value tn_js_get(tn_js *js, tn_js_value object, const char *name)
{
    return object ? js_api_try(js, get, &(js_request){.subject = object, .text = name}) : object;
}

tn_js_value tn_js_get_at(tn_js *js, tn_js_value object, tn_js_value key)
{
    if (!object || !key)
        return TN_JS_EXCEPTION;
    return js_api_try(js, get, &(js_request){.subject = object, .key = key});
}

static js_value set(js_runtime *rt, const js_request *request)
{
    js_assign(rt, request->subject, key_of(rt, request), request->value, true);
    return request->subject;
}

tn_js_value tn_js_set(tn_js *js, tn_js_value object, const char *name, tn_js_value value)
{
    if (!object || !value)
        return TN_JS_EXCEPTION;
    return js_api_try(js, set, &(js_request){.subject = object, .text = name, .value = value});
}

tn_js_value tn_js_set_at(tn_js *js, tn_js_value object, tn_js_value key, tn_js_value value)
{
    if (!object || !key || !value)
        return TN_JS_EXCEPTION;
    return js_api_try(js, set, &(js_request){.subject = object, .key = key, .value = value});
}

static js_value keys(js_runtime *rt, const js_request *request)
{
    js_list names = js_enumerable_own_keys(rt, js_to_object(rt, request->subject));
    return js_cell(js_new_array_of(rt, names.items, names.count));
}

tn_js_value tn_js_keys(tn_js *js, tn_js_value object)
{
    return object ? js_api_try(js, keys, &(js_request){.subject = object}) : object;
}

static js_value define(js_runtime *rt, const js_request *request)
{
    const js_descriptor *wanted = request->pointer;
    if (!js_is_object(request->subject))
        js_throw_type_error(rt, "Cannot define %s on %s, which is not an object", request->text,
                            js_describe(rt, request->subject));
    if (wanted->getter && wanted->getter != JS_UNDEFINED)
        js_require_callable(rt, wanted->getter);
    if (wanted->setter && wanted->setter != JS_UNDEFINED)
        js_require_callable(rt, wanted->setter);
    js_define_or_throw(rt, js_as_object(request->subject), key_of(rt, request), wanted);
    return request->subject;
}

tn_js_value tn_js_define(tn_js *js, tn_js_value object, const char *name, tn_js_value value)
{
    if (!object || !value)
        return TN_JS_EXCEPTION;
    js_descriptor wanted = js_data_descriptor(value, JS_HIDDEN);
    return js_api_try(js, define,
                      &(js_request){.subject = object, .text = name, .pointer = &wanted});
}

tn_js_value tn_js_define_accessor(tn_js *js, tn_js_value object, const char *name,
                                  tn_js_value getter, tn_js_value setter)
{
    if (!object || !getter || !setter)
        return TN_JS_EXCEPTION;
    js_descriptor wanted = {.getter = getter,
                            .setter = setter,
                            .attributes = JS_CONFIGURABLE,
                            .given = JS_CONFIGURABLE | JS_ENUMERABLE};
    return js_api_try(js, define,
                      &(js_request){.subject = object, .text = name, .pointer = &wanted});
}

/* ---- Calls ---- */

static js_value call(js_runtime *rt, const js_request *request)
{
    return js_call(rt, request->subject, request->value, count_of(request), request->pointer);
}

tn_js_value tn_js_call(tn_js *js, tn_js_value function, tn_js_value this_value, size_t count,
                       const tn_js_value *arguments)
{
    if (!function || !this_value)
        return TN_JS_EXCEPTION;
    js_request request = {
        .subject = function, .value = this_value, .pointer = arguments, .count = count};
    return js_api_try_with(js, call, &request);
}

static js_value construct(js_runtime *rt, const js_request *request)
{
    return js_cell(
        js_construct(rt, request->subject, request->subject, count_of(request), request->pointer));
}

tn_js_value tn_js_construct(tn_js *js, tn_js_value constructor, size_t count,
                            const tn_js_value *arguments)
{
    js_request request = {.subject = constructor, .pointer = arguments, .count = count};
    return constructor ? js_api_try_with(js, construct, &request) : constructor;
}
