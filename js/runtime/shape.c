/* Every shape, but for a constructor's root, is interned in one weak set by what makes it. */
#include "runtime/object.h"
#include "runtime/string.h"
#include "runtime/weak_set.h"

enum { TRIAL_CAPACITY = 48, TRIAL_COUNT = 16 };

const js_class_spec js_shape_class = {
    .type = {.name = "shape",
             .slot_names = "prototype, parent, root, key, enumerable_keys",
             .size = sizeof(js_shape),
             .refs = TN_REF(js_shape, prototype) | TN_REF(js_shape, parent) |
                     TN_REF(js_shape, root) | TN_REF(js_shape, enumerable),
             .values = TN_REF(js_shape, key)}};

static uint32_t mix(uint32_t hash, uint32_t more)
{
    hash = (hash + more) * 0x9e3779b1;
    return hash ^ hash >> 15;
}

static js_shape *new_root(js_runtime *rt, js_class class, js_object *prototype,
                          uint32_t inline_capacity, unsigned flags, uint32_t hash)
{
    js_shape *root = js_new_pinned_cell(rt, JS_CLASS_SHAPE, 0);
    js_store_cell(rt, root, &root->prototype, prototype);
    js_store_cell(rt, root, &root->root, root);
    root->hash = hash;
    root->flags = (uint16_t)flags;
    root->class = (uint8_t) class;
    root->inline_capacity = (uint8_t)inline_capacity;
    return root;
}

js_shape *js_root_shape(js_runtime *rt, js_class class, js_object *prototype,
                        uint32_t inline_capacity, unsigned flags)
{
    JS_ASSERT(!inline_capacity || class == JS_CLASS_OBJECT || class == JS_CLASS_ARGUMENTS);
    inline_capacity = JS_MIN(inline_capacity, JS_MAX_INLINE_SLOTS);
    const js_exotic *exotic = rt->library->classes[class]->exotic;
    if (exotic)
        flags |= JS_SHAPE_EXOTIC_INDICES | (exotic->has_names ? JS_SHAPE_EXOTIC_NAMES : 0);

    uint32_t hash = mix(prototype ? (uint32_t)tn_hash_of(prototype) : 0,
                        flags << 16 | class << 8 | inline_capacity);
    js_probe probe = js_weak_set_probe(&rt->roots.shapes, hash);
    js_shape *root;
    while ((root = js_weak_set_next(rt, &rt->roots.shapes, &probe)))
        if (!root->parent && root->prototype == prototype && root->class == class &&
            root->flags == flags && root->inline_capacity == inline_capacity)
            return root;

    root = new_root(rt, class, prototype, inline_capacity, flags, hash);
    js_weak_set_add(rt, &rt->roots.shapes, root, hash);
    return root;
}

js_shape *js_new_trial_shape(js_runtime *rt, js_object *prototype)
{
    js_shape *root =
        new_root(rt, JS_CLASS_OBJECT, prototype, TRIAL_CAPACITY, 0, mix(++rt->hash_serial, 0));
    root->trial_count = TRIAL_COUNT;
    return root;
}

static uint32_t child_hash(const js_shape *shape, js_key key, unsigned attributes)
{
    return mix(shape->hash + attributes, js_name_hash(key));
}

js_shape *js_shape_child(js_runtime *rt, const js_shape *shape, js_key key, unsigned attributes)
{
    js_probe probe = js_weak_set_probe(&rt->roots.shapes, child_hash(shape, key, attributes));
    js_shape *child;
    do
        child = js_weak_set_next(rt, &rt->roots.shapes, &probe);
    while (child &&
           (child->parent != shape || child->key != key || child->attributes != attributes));
    return child;
}

js_shape *js_shape_add(js_runtime *rt, js_shape *shape, js_key key, unsigned attributes)
{
    js_shape *child = js_shape_child(rt, shape, key, attributes);
    if (child)
        return child;

    js_shape *root = shape->root;
    child = js_new_pinned_cell(rt, JS_CLASS_SHAPE, 0);
    js_store_cell(rt, child, &child->prototype, shape->prototype);
    js_store_cell(rt, child, &child->parent, shape);
    js_store_cell(rt, child, &child->root, root);
    js_store(rt, child, &child->key, key);
    child->hash = child_hash(shape, key, attributes);
    child->flags = shape->flags;
    child->class = shape->class;
    child->attributes = (uint8_t)attributes;
    child->count = shape->count + 1;
    child->is_inline = shape->count < root->inline_capacity;
    child->slot = child->is_inline ? shape->count : shape->count - root->inline_capacity;
    if (child->is_inline && child->count > root->inline_used)
        root->inline_used = (uint8_t)child->count;
    js_weak_set_add(rt, &rt->roots.shapes, child, child->hash);
    return child;
}

static bool is_listed(const js_shape *shape)
{
    return shape->attributes & JS_ENUMERABLE && js_is_string(shape->key);
}

js_value *js_shape_enumerable_keys(js_runtime *rt, js_shape *shape)
{
    if (shape->enumerable)
        return shape->enumerable;
    uint32_t count = 0;
    for (const js_shape *step = shape; step->parent; step = step->parent)
        count += is_listed(step);
    js_value *keys = js_new_values(rt, count);
    for (const js_shape *step = shape; step->parent; step = step->parent)
        if (is_listed(step))
            js_store(rt, keys, &keys[--count], step->key);
    js_store_cell(rt, shape, &shape->enumerable, keys);
    return keys;
}
