/* Making objects, and the internal methods that concern an object as a whole. */
#include "runtime/bulk.h"
#include "runtime/errors.h"
#include "runtime/storage.h"
#include "runtime/watch.h"

enum { DEFAULT_CAPACITY = 4 };

const js_class_spec js_object_class = {
    .type = {.name = "Object", .size = sizeof(js_object), .tail = TN_TAIL_VALUES},
    .is_object = true};

const js_class_spec js_variables_class = {.type = {.name = "variables", .size = sizeof(js_object)},
                                          .is_object = true};

void js_init_object(js_runtime *rt, js_object *object, js_shape *shape)
{
    js_store_cell(rt, object, &object->shape, shape);
    js_store_cell(rt, object, &object->elements, rt->roots.no_elements);
    if (shape->count && !shape->is_inline)
        js_store_cell(rt, object, &object->overflow,
                      js_new_values(rt, js_overflow_capacity(shape->slot + 1u)));
    else if (shape->flags & JS_SHAPE_DICTIONARY)
        js_store_cell(rt, object, &object->dictionary, js_new_dictionary(rt, DEFAULT_CAPACITY));
}

void *js_new_instance(js_runtime *rt, js_shape *shape)
{
    uint32_t capacity = shape->root->inline_capacity;
    js_object *object = capacity ? js_new_cell_with_tail(rt, shape->class, capacity)
                                 : js_new_cell(rt, shape->class);
    js_init_object(rt, object, shape);
    return object;
}

js_shape *js_plain_shape(js_runtime *rt, uint32_t capacity)
{
    capacity = capacity ? JS_MIN(capacity, JS_MAX_INLINE_SLOTS) : DEFAULT_CAPACITY;
    js_realm *realm = js_current_realm(rt);
    js_shape **shape = &realm->plain_shapes[capacity];
    if (JS_UNLIKELY(!*shape))
        js_store_cell(
            rt, realm, shape,
            js_root_shape(rt, JS_CLASS_OBJECT, realm->builtins[JS_OBJECT].prototype, capacity, 0));
    return *shape;
}

js_object *js_new_object(js_runtime *rt, uint32_t capacity)
{
    return js_new_instance(rt, js_plain_shape(rt, capacity));
}

js_object *js_new_object_with(js_runtime *rt, js_object *prototype)
{
    return js_new_instance(rt, js_root_shape(rt, JS_CLASS_OBJECT, prototype, DEFAULT_CAPACITY, 0));
}

js_object *js_new_table(js_runtime *rt, js_object *prototype, unsigned flags)
{
    return js_new_instance(
        rt, js_root_shape(rt, JS_CLASS_OBJECT, prototype, 0, JS_SHAPE_DICTIONARY | flags));
}

static const js_exotic *methods_of(js_runtime *rt, const js_object *object)
{
    static const js_exotic none;
    const js_shape *shape = object->shape;
    return shape->flags & JS_SHAPE_EXOTIC_INDICES ? rt->library->classes[shape->class]->exotic
                                                  : &none;
}

js_object *js_get_prototype(js_runtime *rt, js_object *object)
{
    const js_exotic *methods = methods_of(rt, object);
    return methods->get_prototype ? methods->get_prototype(rt, object) : object->shape->prototype;
}

static bool inherits_from(js_runtime *rt, const js_object *heir, const js_object *object)
{
    for (uint32_t depth = 0; heir && heir != object; heir = heir->shape->prototype) {
        js_poll_along(rt, depth++);
        if (methods_of(rt, heir)->get_prototype)
            return false;
    }
    return heir;
}

bool js_set_prototype(js_runtime *rt, js_object *object, js_object *prototype)
{
    const js_exotic *methods = methods_of(rt, object);
    if (methods->set_prototype)
        return methods->set_prototype(rt, object, prototype);
    if (object->shape->prototype == prototype)
        return true;
    if (object->shape->flags & (JS_SHAPE_CLOSED | JS_SHAPE_FIXED_PROTOTYPE) ||
        inherits_from(rt, prototype, object))
        return false;
    js_give_prototype(rt, object, prototype);
    return true;
}

void js_give_prototype(js_runtime *rt, js_object *object, js_object *prototype)
{
    if (object->shape->count)
        js_make_dictionary(rt, object, 0);
    js_shape *old = object->shape;
    js_count_trial(old);
    js_store_cell(rt, object, &object->shape,
                  js_root_shape(rt, old->class, prototype, old->inline_capacity, old->flags));
    if (old->flags & JS_SHAPE_WATCHED)
        js_note_new_chain(rt, object);
}

bool js_is_extensible(js_runtime *rt, js_object *object)
{
    const js_exotic *methods = methods_of(rt, object);
    return methods->is_extensible ? methods->is_extensible(rt, object)
                                  : !(object->shape->flags & JS_SHAPE_CLOSED);
}

bool js_prevent_extensions(js_runtime *rt, js_object *object)
{
    const js_exotic *methods = methods_of(rt, object);
    if (methods->prevent_extensions)
        return methods->prevent_extensions(rt, object);
    js_make_dictionary(rt, object, JS_SHAPE_CLOSED);
    return true;
}

js_list js_own_keys(js_runtime *rt, js_object *object)
{
    const js_exotic *methods = methods_of(rt, object);
    if (methods->own_keys)
        return methods->own_keys(rt, object);
    js_list keys = {0};
    js_ordinary_own_keys(rt, object, &keys);
    return keys;
}

bool js_seal(js_runtime *rt, js_object *object, bool freezes)
{
    if (!js_prevent_extensions(rt, object))
        return false;
    js_list keys = js_own_keys(rt, object);
    for (uint32_t i = 0; i < keys.count; i++) {
        js_poll(rt);
        js_descriptor wanted = {.given = JS_CONFIGURABLE}, current;
        if (freezes) {
            if (!js_get_own(rt, object, keys.items[i], &current))
                continue;
            if (!js_is_accessor_descriptor(&current))
                wanted.given |= JS_WRITABLE;
        }
        js_define_or_throw(rt, object, keys.items[i], &wanted);
    }
    return true;
}
