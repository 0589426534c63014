/* Where an object keeps its own properties: in slots that its shape names, in a dictionary, or
 * among its elements. Nothing here runs a script, asks whether a change is allowed, or knows of
 * exotic properties and an array's length. Each change is whole, or else throws having made none.
 */
#ifndef JS_RUNTIME_STORAGE_H
#define JS_RUNTIME_STORAGE_H

#include "runtime/dictionary.h"
#include "runtime/string.h"

/* A property that exists. It is valid until the object next changes. */
typedef struct js_place {
    void *holder;
    js_value *slot;
    js_entry *entry; /* NULL if it is in no dictionary */
    unsigned attributes;
} js_place;

bool js_find_own(js_runtime *rt, js_object *object, js_key key, js_place *place);

/* `value` is a js_accessor if the attributes say so. */
void js_add_own(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes);
void js_change_own(js_runtime *rt, js_object *object, js_key key, js_value value,
                   unsigned attributes);
void js_write_own(js_runtime *rt, js_object *object, js_key key, const js_place *place,
                  js_value value);
void js_remove_own(js_runtime *rt, js_object *object, js_key key);

js_value js_new_accessor(js_runtime *rt, js_value getter, js_value setter);

/* Moves the named properties into a dictionary, if they are not in one, and adds js_shape_flags. */
void js_make_dictionary(js_runtime *rt, js_object *object, unsigned flags);

/* Moves the elements there too. */
void js_make_sparse(js_runtime *rt, js_object *object);

/* Makes the elements reach `index`, unless that would leave them mostly holes. */
bool js_try_reserve_index(js_runtime *rt, js_object *object, uint32_t index);

/* Moves a sparse object's indices back to elements, if they have come to suit that. */
void js_try_make_dense(js_runtime *rt, js_object *object);

/* The shape that adding a property leads to, or NULL if the object should become a dictionary. That
 * is sooner for a key that the program computed, as such objects tend to be tables. */
js_shape *js_next_shape(js_runtime *rt, js_shape *shape, js_key key, unsigned attributes,
                        bool is_computed);

/* An overflow vector is replaced as the property in this slot is added. */
JS_INLINE bool js_overflow_grows_at(uint32_t slot)
{
    return !(slot & 3) && (slot < 16 || !(slot & (slot - 1)));
}

JS_INLINE uint32_t js_overflow_capacity(uint32_t count)
{
    return count <= 16 ? (count + 3) & ~3u : 2u << (31 - __builtin_clz(count - 1));
}

void js_grow_overflow(js_runtime *rt, js_object *object, uint32_t slot);

JS_INLINE js_value *js_inline_slots(js_object *object)
{
    return ((js_plain_object *)object)->slots;
}

/* Gives a function with JS_SHAPE_LAZY its `length`, `name` and `prototype`. */
void js_make_function_properties(js_runtime *rt, js_object *function);

JS_INLINE void js_settle(js_runtime *rt, js_object *object)
{
    if (JS_UNLIKELY(object->shape->flags & JS_SHAPE_LAZY))
        js_make_function_properties(rt, object);
}

/* The same, if `key` is one of those three. */
JS_INLINE void js_settle_for(js_runtime *rt, js_object *object, js_key key)
{
    if (JS_UNLIKELY(object->shape->flags & JS_SHAPE_LAZY) &&
        (key == JS_KEY(rt, prototype) || key == JS_KEY(rt, length) || key == JS_KEY(rt, name)))
        js_make_function_properties(rt, object);
}

JS_INLINE bool js_is_array_length(js_runtime *rt, const js_object *object, js_key key)
{
    return key == JS_KEY(rt, length) && object->shape->class == JS_CLASS_ARRAY;
}

bool js_is_exotic_name(const js_shape *shape, js_key key);

/* The methods that answer for `key` in this object, or NULL. */
JS_INLINE const js_exotic *js_exotic_for(js_runtime *rt, const js_object *object, js_key key)
{
    const js_shape *shape = object->shape;
    if (JS_LIKELY(!(shape->flags & JS_SHAPE_EXOTIC_INDICES)) ||
        !(js_key_is_index(key) || js_is_exotic_name(shape, key)))
        return NULL;
    return rt->library->classes[shape->class]->exotic;
}

JS_INLINE bool js_is_private_name(js_key key)
{
    return !js_key_is_index(key) && js_cell_flags(key) & JS_SYMBOL_PRIVATE;
}

#endif
