/* Primitive values and buffers, to and from C. */
#include "api/api.h"
#include "api/inspect.h"
#include "builtins/buffers.h"

_Static_assert((int)TN_JS_TYPEOF_FUNCTION == JS_TYPE_FUNCTION, "the types are in the same order");

tn_js_type tn_js_type_of(tn_js_value value)
{
    if (!value)
        return TN_JS_TYPEOF_EXCEPTION;
    return value == JS_NULL ? TN_JS_TYPEOF_NULL : (tn_js_type)js_type_of(value);
}

tn_js_value tn_js_number(double number)
{
    return js_number(number);
}

static js_value new_bigint(js_runtime *rt, const js_request *request)
{
    return js_cell(js_bigint_of_int64(rt, *(const int64_t *)request->pointer));
}

tn_js_value tn_js_bigint(tn_js *js, int64_t number)
{
    return js_api_try(js, new_bigint, &(js_request){.pointer = &number});
}

static js_value new_string(js_runtime *rt, const js_request *request)
{
    return js_cell(js_string_of_utf8(rt, request->text, request->count));
}

tn_js_value tn_js_sized_string(tn_js *js, const char *text, size_t size)
{
    return js_api_try(js, new_string, &(js_request){.text = size ? text : "", .count = size});
}

tn_js_value tn_js_string(tn_js *js, const char *text)
{
    return tn_js_sized_string(js, text, strlen(text));
}

bool tn_js_is_truthy(tn_js_value value)
{
    return value && js_to_boolean(value);
}

static js_value to_number(js_runtime *rt, const js_request *request)
{
    return js_number(js_to_number(rt, request->value));
}

bool tn_js_to_number(tn_js *js, tn_js_value value, double *number)
{
    if (value && !js_is_number(value))
        value = js_api_try(js, to_number, &(js_request){.value = value});
    *number = value ? js_as_number(value) : NAN;
    return value;
}

static js_value to_bigint(js_runtime *rt, const js_request *request)
{
    return js_cell(js_to_bigint(rt, request->value));
}

bool tn_js_to_bigint(tn_js *js, tn_js_value value, int64_t *number)
{
    if (value)
        value = js_api_try(js, to_bigint, &(js_request){.value = value});
    *number = value ? (int64_t)js_bigint_low_bits(js_as_cell(value)) : 0;
    return value;
}

static js_value to_text(js_runtime *rt, const js_request *request)
{
    return js_cell(js_string_to_utf8(rt, js_to_string(rt, request->value), request->result));
}

const char *tn_js_to_text(tn_js *js, tn_js_value value, size_t *size)
{
    if (!value)
        return NULL;
    return js_as_cell(js_api_try(js, to_text, &(js_request){.value = value, .result = size}));
}

static js_value inspect(js_runtime *rt, const js_request *request)
{
    return js_cell(js_inspect(rt, request->value, JS_INSPECT_DEPTH));
}

tn_js_value tn_js_inspect(tn_js *js, tn_js_value value)
{
    return value ? js_api_try(js, inspect, &(js_request){.value = value}) : value;
}

static js_value format(js_runtime *rt, const js_request *request)
{
    return js_cell(js_format_values(rt, request->pointer, request->count));
}

tn_js_value tn_js_format(tn_js *js, size_t count, const tn_js_value *arguments)
{
    return js_api_try_with(js, format, &(js_request){.pointer = arguments, .count = count});
}

/* ---- Buffers ---- */

static js_value new_bytes(js_runtime *rt, const js_request *request)
{
    size_t size = request->count;
    js_typed_array *array = js_new_typed_array(rt, JS_UINT8, (int64_t)JS_MIN(size, UINT32_MAX));
    if (request->pointer)
        memcpy(js_typed_bytes(rt, array), request->pointer, size);
    return js_cell(array);
}

tn_js_value tn_js_new_bytes(tn_js *js, const void *bytes, size_t size)
{
    return js_api_try(js, new_bytes, &(js_request){.pointer = bytes, .count = size});
}

/* A whole buffer is seen as bytes. */
static js_typed_array view_of(js_runtime *rt, js_value value)
{
    if (js_has_class(value, JS_CLASS_TYPED_ARRAY) || js_has_class(value, JS_CLASS_DATA_VIEW))
        return *(js_typed_array *)js_as_cell(value);
    if (!js_has_class(value, JS_CLASS_ARRAY_BUFFER))
        js_throw_type_error(rt, "%s is not an ArrayBuffer or a view of one",
                            js_describe_first(rt, value));
    js_array_buffer *buffer = js_as_cell(value);
    return (js_typed_array){.buffer = buffer, .length = buffer->size_bytes, .kind = JS_UINT8};
}

static js_value find_bytes(js_runtime *rt, const js_request *request)
{
    js_typed_array view = view_of(rt, request->value);
    js_require_attached(rt, view.buffer);
    if (request->result)
        *(size_t *)request->result = (size_t)view.length << js_element_shift(view.kind);
    return js_hide(js_typed_bytes(rt, &view));
}

void *tn_js_bytes(tn_js *js, tn_js_value value, size_t *size)
{
    if (value)
        value = js_api_try(js, find_bytes, &(js_request){.value = value, .result = size});
    return value ? js_unhide(value) : NULL;
}

static js_value detach(js_runtime *rt, const js_request *request)
{
    js_detach_buffer(rt, view_of(rt, request->value).buffer);
    return request->value;
}

tn_js_value tn_js_detach(tn_js *js, tn_js_value value)
{
    return value ? js_api_try(js, detach, &(js_request){.value = value}) : value;
}
