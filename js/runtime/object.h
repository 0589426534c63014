/* Objects, and the specification's operations on their properties. */
#ifndef JS_RUNTIME_OBJECT_H
#define JS_RUNTIME_OBJECT_H

#include "runtime/shape.h"

/* The indexed properties of any object that is not sparse. Index i is items[head + i], if that is
 * below `capacity` and no hole. All are JS_ORDINARY. The items before `head` are holes. */
typedef struct js_elements {
    uint32_t head, capacity;
    js_value items[];
} js_elements;

/* The start of every object's struct. */
struct js_object {
    js_shape *shape;
    union {
        js_value *overflow; /* a JS_CLASS_VALUES, or NULL */
        struct js_dictionary *dictionary;
    };
    js_elements *elements; /* never NULL */
};

typedef struct js_plain_object {
    js_object object;
    js_value slots[];
} js_plain_object;

/* A Boolean, Number, Symbol or BigInt object, or as JS_CLASS_STRING_WRAPPER a String object. */
typedef struct js_wrapper {
    js_object object;
    js_value value;
} js_wrapper;

/* Never changed once made. */
typedef struct js_accessor {
    js_value getter, setter; /* each a function or undefined */
} js_accessor;

/* ---- Making objects ---- */

/* An object of the shape's class, zeroed after its js_object. If the shape has properties, the
 * caller gives each a value with js_init_property before it does anything else. */
void *js_new_instance(js_runtime *rt, js_shape *shape);

/* The same, for a cell that the caller has allocated. */
void js_init_object(js_runtime *rt, js_object *object, js_shape *shape);

/* `number` counts the shape's properties from 0. The object is no dictionary. */
JS_INLINE void js_init_property(js_runtime *rt, js_object *object, uint32_t number, js_value value)
{
    uint32_t capacity = object->shape->root->inline_capacity;
    if (number < capacity)
        js_store(rt, object, &((js_plain_object *)object)->slots[number], value);
    else
        js_store(rt, object->overflow, &object->overflow[number - capacity], value);
}

/* As `{}`, with room for about that many properties. */
js_object *js_new_object(js_runtime *rt, uint32_t capacity);
js_shape *js_plain_shape(js_runtime *rt, uint32_t capacity);

/* `prototype` may be NULL. */
js_object *js_new_object_with(js_runtime *rt, js_object *prototype);

/* One that starts as a dictionary, with those further js_shape_flags. */
js_object *js_new_table(js_runtime *rt, js_object *prototype, unsigned flags);

/* ---- Descriptors ---- */

/* An absent value, getter or setter is the hole, so all zeros is the empty descriptor. One that
 * js_get_own fills is complete: an accessor's has a getter and a setter, which may be undefined. */
typedef struct js_descriptor {
    js_value value, getter, setter;
    uint8_t attributes; /* within `given` */
    uint8_t given;      /* which of JS_WRITABLE, JS_ENUMERABLE and JS_CONFIGURABLE are present */
} js_descriptor;

JS_INLINE js_descriptor js_data_descriptor(js_value value, unsigned attributes)
{
    return (js_descriptor){.value = value, .attributes = (uint8_t)attributes, .given = JS_ORDINARY};
}

JS_INLINE bool js_is_accessor_descriptor(const js_descriptor *descriptor)
{
    return descriptor->getter || descriptor->setter;
}

JS_INLINE bool js_is_data_descriptor(const js_descriptor *descriptor)
{
    return descriptor->value || descriptor->given & JS_WRITABLE;
}

/* IsCompatiblePropertyDescriptor, for a property that exists. */
bool js_descriptor_allows(js_runtime *rt, const js_descriptor *current,
                          const js_descriptor *wanted);

/* ---- The internal methods ---- */

js_object *js_get_prototype(js_runtime *rt, js_object *object);
bool js_set_prototype(js_runtime *rt, js_object *object, js_object *prototype);

/* The same with no checks, for an ordinary object that nothing inherits from yet. */
void js_give_prototype(js_runtime *rt, js_object *object, js_object *prototype);

bool js_is_extensible(js_runtime *rt, js_object *object);
bool js_prevent_extensions(js_runtime *rt, js_object *object);
bool js_get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found);
bool js_define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted);
bool js_has(js_runtime *rt, js_object *object, js_key key);
js_value js_get_with(js_runtime *rt, js_object *object, js_key key, js_value receiver);
bool js_set_with(js_runtime *rt, js_object *object, js_key key, js_value value, js_value receiver);
bool js_delete(js_runtime *rt, js_object *object, js_key key);

/* Its items are keys, which js_key_to_value makes into values. */
js_list js_own_keys(js_runtime *rt, js_object *object);

/* An exotic class's own methods. Each may be NULL, for the ordinary one, which goes through the
 * others as the specification says. Unless `has_names` is set, those that take a key are asked only
 * about indices, and names that start with a digit, '-', 'I' or 'N'. None sees a private name. */
struct js_exotic {
    bool has_names;
    js_object *(*get_prototype)(js_runtime *rt, js_object *object);
    bool (*set_prototype)(js_runtime *rt, js_object *object, js_object *prototype);
    bool (*is_extensible)(js_runtime *rt, js_object *object);
    bool (*prevent_extensions)(js_runtime *rt, js_object *object);
    bool (*get_own)(js_runtime *rt, js_object *object, js_key key, js_descriptor *found);
    bool (*define_own)(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted);
    bool (*has)(js_runtime *rt, js_object *object, js_key key);
    js_value (*get)(js_runtime *rt, js_object *object, js_key key, js_value receiver);
    bool (*set)(js_runtime *rt, js_object *object, js_key key, js_value value, js_value receiver);
    bool (*delete_own)(js_runtime *rt, js_object *object, js_key key);
    js_list (*own_keys)(js_runtime *rt, js_object *object);
};

/* For exotic methods to fall back on. These five see only what the object itself stores. */
bool js_ordinary_get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found);
bool js_ordinary_define_own(js_runtime *rt, js_object *object, js_key key,
                            const js_descriptor *wanted);
bool js_ordinary_delete(js_runtime *rt, js_object *object, js_key key);
void js_ordinary_own_keys(js_runtime *rt, js_object *object, js_list *keys);  /* appends */
void js_ordinary_own_names(js_runtime *rt, js_object *object, js_list *keys); /* all but indices */

/* The part of js_ordinary_define_own for a key that the object lacks. */
bool js_try_add(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes);

/* These go through js_get_own, and on to the prototype. */
bool js_ordinary_has(js_runtime *rt, js_object *object, js_key key);
js_value js_ordinary_get(js_runtime *rt, js_object *object, js_key key, js_value receiver);
bool js_ordinary_set(js_runtime *rt, js_object *object, js_key key, js_value value,
                     js_value receiver);

/* ---- Operations built on them. All go through the caches. ---- */

js_value js_get(js_runtime *rt, js_object *object, js_key key);

/* GetV: `base` is any value, and a TypeError if it is undefined or null. */
js_value js_get_from(js_runtime *rt, js_value base, js_key key);

/* GetMethod: undefined, or something callable. */
js_value js_get_method(js_runtime *rt, js_value base, js_key key);

/* These throw a TypeError that says why, where the internal method returns false. */
void js_set(js_runtime *rt, js_object *object, js_key key, js_value value);
void js_create(js_runtime *rt, js_object *object, js_key key, js_value value); /* JS_ORDINARY */
void js_define(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes);
void js_define_or_throw(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted);
void js_delete_or_throw(js_runtime *rt, js_object *object, js_key key);

/* Assignment to a property of any value. */
void js_assign(js_runtime *rt, js_value base, js_key key, js_value value, bool is_strict);

bool js_has_own(js_runtime *rt, js_object *object, js_key key);

/* For any index from 0 to JS_MAX_SAFE_INTEGER, with fast paths for dense elements. */
js_value js_get_index(js_runtime *rt, js_object *object, int64_t index);
bool js_has_index(js_runtime *rt, js_object *object, int64_t index);
void js_set_index(js_runtime *rt, js_object *object, int64_t index, js_value value);
void js_create_index(js_runtime *rt, js_object *object, int64_t index, js_value value);

/* EnumerableOwnProperties for keys, as strings. The list may be shared: do not change it. */
js_list js_enumerable_own_keys(js_runtime *rt, js_object *object);

/* CopyDataProperties. */
void js_copy_properties(js_runtime *rt, js_object *target, js_value source,
                        const js_list *excluded);

/* SetIntegrityLevel. */
bool js_seal(js_runtime *rt, js_object *object, bool freezes);

/* ---- Looking without running a script ---- */

/* What js_get would give, or the hole if finding that would call a getter or an exotic method. */
js_value js_peek(js_runtime *rt, js_object *object, js_key key);

/* The value, or for an accessor the getter, that `prototype` has or inherits, undefined if it has
 * none, or the hole if that cannot be promised. The answer holds until rt->watch_epoch changes,
 * which is never 0. So one comparison can stand for many checks that a built-in is untouched. */
js_value js_peek_constant(js_runtime *rt, js_object *prototype, js_key key);

#endif
