/* The iterator of arrays, array-likes and typed arrays. */
#include "builtins/arrays.h"
#include "builtins/library.h"

js_value js_array_iterate(js_runtime *rt, js_frame *call)
{
    js_object *array = js_has_variant(call, JS_FOR_TYPED_ARRAY)
                           ? &js_this_attached_array(rt, call)->object
                           : js_to_object(rt, js_this(call));
    js_array_iterator *iterator = js_new_builtin(rt, JS_ARRAY_ITERATOR);
    js_store_cell(rt, iterator, &iterator->array, array);
    iterator->kind = (js_iterated)(js_callee(call)->variant & JS_OWN_VARIANT_MASK);
    return js_cell(iterator);
}

static int64_t current_length(js_runtime *rt, js_object *array)
{
    if (js_class_of(array) != JS_CLASS_TYPED_ARRAY)
        return js_quick_length(rt, array);
    const js_typed_array *typed = (js_typed_array *)array;
    js_require_attached(rt, typed->buffer);
    return typed->length;
}

static js_value step(js_runtime *rt, js_object *object)
{
    js_array_iterator *iterator = (js_array_iterator *)object;
    js_object *array = iterator->array;
    int64_t index = iterator->index;
    if (!array)
        return JS_HOLE;
    if (index >= current_length(rt, array)) {
        js_store_cell(rt, iterator, &iterator->array, NULL);
        return JS_HOLE;
    }
    iterator->index = index + 1;
    if (iterator->kind == JS_ITERATE_KEYS)
        return js_integer(index);
    js_value value = js_get_element(rt, array, index);
    if (iterator->kind == JS_ITERATE_VALUES)
        return value;
    return js_cell(js_new_array_of(rt, (js_value[]){js_integer(index), value}, 2));
}

static js_value next(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_of_class(rt, call, JS_CLASS_ARRAY_ITERATOR, "an array iterator");
    return js_result_of_step(rt, step(rt, self));
}

const js_class_spec js_array_iterator_class = {
    .type = {.name = "Array Iterator",
             .slot_names = "array",
             .size = sizeof(js_array_iterator),
             .refs = TN_REF(js_array_iterator, array)},
    .is_object = true,
    .next = next,
    .step = step,
};

static const js_member members[] = {JS_METHOD("next", next, 0), JS_TAG("Array Iterator"), {0}};

const js_builtin_spec js_array_iterator_builtin = {
    .name = "Array Iterator",
    .parent = JS_ITERATOR,
    .instance_class = JS_CLASS_ARRAY_ITERATOR,
    .members = members,
};
