/* The keys that for-in visits. */
#ifndef JS_RUNTIME_ENUMERATION_H
#define JS_RUNTIME_ENUMERATION_H

#include "runtime/object.h"

/* A JS_CLASS_VALUES. */
typedef struct js_enumeration {
    js_object *object;
    js_shape *shape; /* while the object has this, no key is gone and none is an index; or NULL */
    js_key *keys;
    js_value count; /* an int */
} js_enumeration;

/* Of any value. */
js_enumeration *js_new_enumeration(js_runtime *rt, js_value value);

/* Key number `index` as a string, or the hole if it has been deleted since. */
js_value js_enumeration_at(js_runtime *rt, const js_enumeration *enumeration, uint32_t index);

#endif
