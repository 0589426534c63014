/* The steps that many of Array's methods take, on any object. */
#include "builtins/arrays.h"

/* Past JS_MAX_INDEX a key is a name, of which plain elements say nothing. */
static bool is_surely_absent(js_runtime *rt, js_object *object, int64_t index)
{
    return index <= JS_MAX_INDEX && js_has_plain_elements(rt, object);
}

js_value js_find_element_slowly(js_runtime *rt, js_object *object, int64_t index)
{
    js_poll(rt);
    if (is_surely_absent(rt, object, index) || !js_has_index(rt, object, index))
        return JS_HOLE;
    return js_get_index(rt, object, index);
}

js_value js_get_element_slowly(js_runtime *rt, js_object *object, int64_t index)
{
    js_poll(rt);
    if (js_class_of(object) == JS_CLASS_TYPED_ARRAY)
        return js_typed_get(rt, (js_typed_array *)object, index);
    return is_surely_absent(rt, object, index) ? JS_UNDEFINED : js_get_index(rt, object, index);
}

void js_set_length(js_runtime *rt, js_object *object, int64_t length)
{
    js_array *array = js_as_plain_array(rt, js_cell(object));
    if (!array || array->length != length)
        js_set(rt, object, JS_KEY(rt, length), js_integer(length));
}

void js_require_safe_length(js_runtime *rt, int64_t length)
{
    if (length > JS_MAX_SAFE_INTEGER)
        js_throw_type_error(rt, "The length would be more than 2**53 - 1");
}

js_splice js_read_splice(js_runtime *rt, const js_frame *call, int64_t length)
{
    js_splice splice = {.start = js_to_relative(rt, js_argument(call, 0), length, 0)};
    if (call->argument_count == 1) {
        splice.removed = length - splice.start;
    } else if (call->argument_count > 1) {
        splice.removed = js_to_clamped(rt, js_argument(call, 1), 0, length - splice.start);
        splice.added = call->argument_count - 2;
    }
    splice.new_length = length - splice.removed + splice.added;
    js_require_safe_length(rt, splice.new_length);
    return splice;
}
