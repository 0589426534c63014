/* Arrays, and the dense elements of any object. */
#ifndef JS_RUNTIME_ARRAY_H
#define JS_RUNTIME_ARRAY_H

#include "runtime/object.h"

/* The elements from `length` on are holes. `length` may be above their capacity. */
typedef struct js_array {
    js_object object;
    uint32_t length;
} js_array;

/* Elements hold no more than this; an object with higher indices is sparse. */
#define JS_MAX_DENSE_LENGTH ((uint32_t)1 << 28)

/* An array with a larger capacity gives memory back when its length falls below a quarter of it. */
#define JS_MAX_UNSHRUNK_CAPACITY 64

/* Element 0. The holder, for js_store, is object->elements. Any call that can run a script or add
 * an element may replace them. */
JS_INLINE js_value *js_items(const js_object *object)
{
    return object->elements->items + object->elements->head;
}

/* An own element, or the hole if it is not among the dense ones. Right for any object. */
JS_INLINE js_value js_dense_at(const js_object *object, uint64_t index)
{
    return index < object->elements->capacity ? js_items(object)[index] : JS_HOLE;
}

bool js_check_plain_elements(js_runtime *rt, js_object *object);

/* Whether the object's elements can be treated as a C array: it is extensible, not sparse, exotic
 * or watched, and inherits no index. So a hole reads as undefined and may simply be written to, and
 * an array's `length` may be set. It holds until a script runs. */
JS_INLINE bool js_has_plain_elements(js_runtime *rt, js_object *object)
{
    return JS_LIKELY(object->shape->plain_epoch == rt->index_epoch) ||
           js_check_plain_elements(rt, object);
}

/* `value` as an array with plain elements, or NULL. */
JS_INLINE js_array *js_as_plain_array(js_runtime *rt, js_value value)
{
    return js_has_class(value, JS_CLASS_ARRAY) && js_has_plain_elements(rt, js_as_object(value))
               ? js_as_cell(value)
               : NULL;
}

/* Makes the capacity at least that, growing geometrically. The object has plain elements, or is
 * new. Throws a RangeError past JS_MAX_DENSE_LENGTH. */
void js_reserve_elements(js_runtime *rt, js_object *object, uint64_t capacity);

/* Gives a new object exactly `count` elements: copies of `values`, or holes if that is NULL. */
void js_init_elements(js_runtime *rt, js_object *object, const js_value *values, uint32_t count);

/* Of length 0, with room for `capacity` elements. */
js_array *js_new_array(js_runtime *rt, uint32_t capacity);

/* With a copy of `values`, which may include holes. */
js_array *js_new_array_of(js_runtime *rt, const js_value *values, uint32_t count);

/* ArrayCreate: `length` holes, and a RangeError if it is no array length. It has room for them all
 * unless they are very many. `shape` is a root for JS_CLASS_ARRAY. */
js_array *js_new_array_with_length(js_runtime *rt, js_shape *shape, int64_t length);

/* Appends to an array that has plain elements, or that no script has seen. */
JS_INLINE void js_array_push(js_runtime *rt, js_array *array, js_value value)
{
    js_object *object = &array->object;
    if (JS_UNLIKELY(array->length >= object->elements->capacity))
        js_reserve_elements(rt, object, (uint64_t)array->length + 1);
    js_store_strong(rt, object->elements, &js_items(object)[array->length++], value);
}

/* For an array with plain elements. They take or add `count` places at the front, in amortized time
 * proportional to `count`, and change the length. New places are holes. */
void js_array_drop_front(js_runtime *rt, js_array *array, uint32_t count);
void js_array_open_front(js_runtime *rt, js_array *array, uint32_t count);

/* Likewise, sets the length. Gives memory back if it shrinks by much. */
void js_array_resize(js_runtime *rt, js_array *array, uint32_t length);

/* IsArray, which sees through proxies. */
bool js_is_array(js_runtime *rt, js_value value);

/* LengthOfArrayLike. */
int64_t js_length_of(js_runtime *rt, js_object *object);

/* CreateListFromArrayLike, for the arguments of a call: a RangeError past JS_MAX_ARGUMENTS. */
js_list js_list_of_array_like(js_runtime *rt, js_value value);

#endif
