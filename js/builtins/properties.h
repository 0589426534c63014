/* What Object, Reflect, Proxy and JSON share in handling properties for scripts. */
#ifndef JS_BUILTINS_PROPERTIES_H
#define JS_BUILTINS_PROPERTIES_H

#include "runtime/runtime.h"

/* ToPropertyDescriptor and FromPropertyDescriptor. */
js_descriptor js_to_descriptor(js_runtime *rt, js_value value);
js_value js_from_descriptor(js_runtime *rt, const js_descriptor *descriptor);

/* An own property's descriptor as an object, or undefined. */
js_value js_own_descriptor(js_runtime *rt, js_object *object, js_key key);

bool js_is_own_enumerable(js_runtime *rt, js_object *object, js_key key);

typedef enum js_key_kinds { JS_STRING_KEYS = 1, JS_SYMBOL_KEYS = 2, JS_ALL_KEYS = 3 } js_key_kinds;

JS_INLINE js_key_kinds js_kind_of_key(js_key key)
{
    return js_is_symbol(key) ? JS_SYMBOL_KEYS : JS_STRING_KEYS;
}

/* An array of the keys of those kinds, as strings and symbols. */
js_value js_array_of_keys(js_runtime *rt, js_list keys, js_key_kinds kinds);

/* These throw a TypeError that names `what` unless `value` is an object; or for a prototype, null,
 * which gives NULL. */
js_object *js_require_object(js_runtime *rt, js_value value, const char *what);
js_object *js_require_prototype(js_runtime *rt, js_value value);

void js_set_prototype_or_throw(js_runtime *rt, js_object *object, js_object *prototype);

/* ---- Records ----
 *
 * Most objects are records: they have no indices, and their shape has only enumerable string keys.
 * Then key i of the shape's list is in slot i, and can be read with no lookup. */

/* The keys of a record, as a shared vector of `shape->count`. NULL for any other object. */
JS_INLINE js_value *js_record_keys(js_runtime *rt, js_object *object)
{
    js_shape *shape = object->shape;
    if (shape->flags || !shape->count || object->elements->capacity)
        return NULL;
    js_value *keys = shape->enumerable ? shape->enumerable : js_shape_enumerable_keys(rt, shape);
    return js_values_count(keys) == shape->count ? keys : NULL;
}

/* The hole if `shape` is NULL or no longer the record's, or if the property is an accessor. */
JS_INLINE js_value js_record_value(const js_object *record, const js_shape *shape, uint32_t number)
{
    if (!shape || record->shape != shape)
        return JS_HOLE;
    uint32_t capacity = shape->root->inline_capacity;
    js_value value = number < capacity ? ((const js_plain_object *)record)->slots[number]
                                       : record->overflow[number - capacity];
    return js_has_class(value, JS_CLASS_ACCESSOR) ? JS_HOLE : value;
}

#endif
