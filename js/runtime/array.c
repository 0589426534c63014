/* Making arrays, and reading what is like one. */
#include "runtime/array_length.h"
#include "runtime/bulk.h"
#include "runtime/convert.h"

enum { MOST_RESERVED_HOLES = 1 << 22 };

const js_class_spec js_array_class = {.type = {.name = "Array", .size = sizeof(js_array)},
                                      .is_object = true};

static js_array *new_array(js_runtime *rt, js_shape *shape, uint32_t capacity)
{
    js_array *array = js_new_instance(rt, shape);
    js_init_elements(rt, &array->object, NULL, capacity);
    return array;
}

js_array *js_new_array(js_runtime *rt, uint32_t capacity)
{
    return new_array(rt, js_builtin_of(rt, JS_ARRAY)->shape, capacity);
}

js_array *js_new_array_of(js_runtime *rt, const js_value *values, uint32_t count)
{
    js_array *array = js_new_array(rt, 0);
    js_init_elements(rt, &array->object, values, count);
    array->length = count;
    return array;
}

js_array *js_new_array_with_length(js_runtime *rt, js_shape *shape, int64_t length)
{
    if (length < 0 || length > UINT32_MAX)
        js_throw_invalid_array_length(rt);
    js_array *array = new_array(rt, shape, length <= MOST_RESERVED_HOLES ? (uint32_t)length : 0);
    array->length = (uint32_t)length;
    return array;
}

bool js_is_array(js_runtime *rt, js_value value)
{
    while (js_has_class(value, JS_CLASS_PROXY) || js_has_class(value, JS_CLASS_CALLABLE_PROXY))
        value = js_proxy_target(rt, js_as_object(value));
    return js_has_class(value, JS_CLASS_ARRAY);
}

int64_t js_length_of(js_runtime *rt, js_object *object)
{
    if (js_class_of(object) == JS_CLASS_ARRAY)
        return ((js_array *)object)->length;
    return js_to_length(rt, js_get(rt, object, JS_KEY(rt, length)));
}

js_list js_list_of_array_like(js_runtime *rt, js_value value)
{
    if (!js_is_object(value))
        js_throw_type_error(rt, "Expected an array-like object, not %s", js_describe(rt, value));
    js_object *object = js_as_object(value);
    int64_t length = js_length_of(rt, object);
    if (length > JS_MAX_ARGUMENTS)
        js_throw_range_error(rt, "Too many arguments: the most is %d", JS_MAX_ARGUMENTS);
    js_list list = {js_new_values(rt, (size_t)length), 0, (uint32_t)length};
    for (int64_t i = 0; i < length; js_poll_at(rt, (uint64_t)i++))
        js_list_add(rt, &list, js_get_index(rt, object, i));
    return list;
}
