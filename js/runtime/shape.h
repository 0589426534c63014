/* A shape says what an object's class and prototype are, and where its named properties lie.
 *
 * Objects that were given the same keys in the same order share one. Each shape adds a property to
 * its parent, and a root has none. A dictionary shape is a root whose objects keep their properties
 * in a js_dictionary each. Shapes never move, and die when nothing uses them.
 */
#ifndef JS_RUNTIME_SHAPE_H
#define JS_RUNTIME_SHAPE_H

#include "runtime/memory.h"

typedef enum js_attributes {
    JS_WRITABLE = 1 << 0,
    JS_ENUMERABLE = 1 << 1,
    JS_CONFIGURABLE = 1 << 2,
    JS_ORDINARY = JS_WRITABLE | JS_ENUMERABLE | JS_CONFIGURABLE, /* as assignment makes them */
    JS_HIDDEN = JS_WRITABLE | JS_CONFIGURABLE,                   /* as built-in methods are */
    JS_ACCESSOR = 1 << 3,                                        /* the slot holds a js_accessor */

    /* Only in a dictionary, and never in a descriptor. */
    JS_BOXED = 1 << 4,  /* the slot holds a js_box */
    JS_MUTATED = 1 << 5 /* no cache holds its value, so a write need tell no one */
} js_attributes;

typedef enum js_shape_flags {
    JS_SHAPE_EXOTIC_INDICES = 1 << 0, /* its js_exotic answers for keys that look like numbers */
    JS_SHAPE_EXOTIC_NAMES = 1 << 1,   /* and for all the others */
    JS_SHAPE_LAZY = 1 << 2,           /* a function that has yet to make its own properties */
    JS_SHAPE_DICTIONARY = 1 << 3,

    /* Only with JS_SHAPE_DICTIONARY. */
    JS_SHAPE_SPARSE = 1 << 4, /* indices are in the dictionary too, and there are no elements */
    JS_SHAPE_CLOSED = 1 << 5, /* not extensible */
    JS_SHAPE_FIXED_LENGTH = 1 << 6, /* a sparse array whose length is not writable */
    JS_SHAPE_WATCHED = 1 << 7,      /* see watch.h */
    JS_SHAPE_GLOBAL = 1 << 8,       /* its named data properties are boxed */
    JS_SHAPE_FIXED_PROTOTYPE = 1 << 9
} js_shape_flags;

enum { JS_MAX_INLINE_SLOTS = 64 };

struct js_shape {
    js_object *prototype; /* or NULL */
    js_shape *parent, *root;

    /* Of the property that it adds, which is number `count - 1`. A constructor's root has that
     * function's js_routine here. */
    js_key key;

    js_value *enumerable; /* the cache of js_shape_enumerable_keys */
    uint64_t plain_epoch; /* see js_has_plain_elements */
    uint32_t hash;
    uint16_t flags;
    uint16_t count;
    uint16_t slot; /* where that property lies: in the object if `is_inline`, else in `overflow` */
    bool is_inline;
    uint8_t attributes;
    uint8_t class;
    uint8_t computed_children; /* see js_next_shape */

    /* Of a root. A constructor's starts with room to spare, and when `trial_count` objects have
     * been made, keeps only as much as they used. */
    uint8_t inline_capacity, inline_used, trial_count;
};

/* Only JS_CLASS_OBJECT and JS_CLASS_ARGUMENTS have inline slots. */
js_shape *js_root_shape(js_runtime *rt, js_class class, js_object *prototype,
                        uint32_t inline_capacity, unsigned flags);

/* A constructor's own root, on trial. */
js_shape *js_new_trial_shape(js_runtime *rt, js_object *prototype);

/* Says that an object with that shape has been constructed. */
JS_INLINE void js_count_trial(const js_shape *shape)
{
    js_shape *root = shape->root;
    if (JS_UNLIKELY(root->trial_count) && !--root->trial_count)
        root->inline_capacity = root->inline_used;
}

/* What js_shape_add would give, if that exists already; or NULL. */
js_shape *js_shape_child(js_runtime *rt, const js_shape *shape, js_key key, unsigned attributes);

/* `shape` is no dictionary's and lacks `key`, which is no index. */
js_shape *js_shape_add(js_runtime *rt, js_shape *shape, js_key key, unsigned attributes);

/* The shape that added `key`, or NULL. Takes time linear in `count`. */
JS_INLINE const js_shape *js_shape_find(const js_shape *shape, js_key key)
{
    for (; shape->parent; shape = shape->parent)
        if (shape->key == key)
            return shape;
    return NULL;
}

/* The enumerable string keys of a shape that is no dictionary's, in order, as a shared vector. */
js_value *js_shape_enumerable_keys(js_runtime *rt, js_shape *shape);

#endif
