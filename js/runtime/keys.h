/* Listing an object's own keys: what object.h does not declare. */
#ifndef JS_RUNTIME_KEYS_H
#define JS_RUNTIME_KEYS_H

#include "runtime/object.h"

/* Whether its shape names all its properties. */
JS_INLINE bool js_has_only_slots(const js_object *object)
{
    return !(object->shape->flags & (JS_SHAPE_DICTIONARY | JS_SHAPE_EXOTIC_INDICES)) &&
           !object->elements->capacity;
}

/* The enumerable own keys that are no symbols. Shared if the object has only slots. */
js_list js_enumerable_keys(js_runtime *rt, js_object *object);

#endif
