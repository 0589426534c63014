#include "runtime/storage.h"

#include "runtime/array.h"
#include "runtime/globals.h"
#include "runtime/watch.h"

/* Looking through a shape takes time linear in its count, and each is slow to free. */
enum { MOST_NAMED_PROPERTIES = 1024, MOST_COMPUTED_PROPERTIES = 32, MOST_COMPUTED_CHILDREN = 255 };

const js_class_spec js_accessor_class = {
    .type = {.name = "accessor",
             .slot_names = "getter, setter",
             .size = sizeof(js_accessor),
             .values = TN_REF(js_accessor, getter) | TN_REF(js_accessor, setter)}};

js_value js_new_accessor(js_runtime *rt, js_value getter, js_value setter)
{
    js_accessor *accessor = js_new_cell(rt, JS_CLASS_ACCESSOR);
    js_store(rt, accessor, &accessor->getter, getter);
    js_store(rt, accessor, &accessor->setter, setter);
    return js_cell(accessor);
}

static js_place place_of_step(js_object *object, const js_shape *step)
{
    js_value *slots = step->is_inline ? js_inline_slots(object) : object->overflow;
    void *holder = step->is_inline ? (void *)object : slots;
    return (js_place){holder, &slots[step->slot], NULL, step->attributes};
}

static bool is_element(const js_object *object, js_key key)
{
    return js_key_is_index(key) && !(object->shape->flags & JS_SHAPE_SPARSE);
}

bool js_find_own(js_runtime *rt, js_object *object, js_key key, js_place *place)
{
    if (is_element(object, key)) {
        if (!js_dense_at(object, js_key_index(key)))
            return false;
        *place =
            (js_place){object->elements, &js_items(object)[js_key_index(key)], NULL, JS_ORDINARY};
        return true;
    }

    js_settle_for(rt, object, key);
    if (!(object->shape->flags & JS_SHAPE_DICTIONARY)) {
        const js_shape *step = js_shape_find(object->shape, key);
        if (step)
            *place = place_of_step(object, step);
        return step;
    }

    js_entry *entry = js_dictionary_find(object->dictionary, key);
    if (!entry)
        return false;
    unsigned attributes = js_entry_attributes(entry) & (JS_ORDINARY | JS_ACCESSOR);
    *place = (js_place){object->dictionary, &entry->value, entry, attributes};
    if (js_entry_attributes(entry) & JS_BOXED) {
        js_box *box = js_open_box(rt, js_as_cell(entry->value));
        place->holder = box;
        place->slot = &box->value;
    }
    return true;
}

/* ---- Changing the representation ---- */

static js_dictionary *dictionary_of_slots(js_runtime *rt, js_object *object)
{
    uint32_t count = object->shape->count;
    js_dictionary *dictionary = js_new_dictionary(rt, count + 1);
    js_value *steps = js_new_values(rt, count);
    for (const js_shape *step = object->shape; step->parent; step = step->parent)
        js_store(rt, steps, &steps[step->count - 1], js_cell(step));
    for (uint32_t i = 0; i < count; i++) {
        const js_shape *step = js_as_cell(steps[i]);
        js_place place = place_of_step(object, step);
        js_dictionary_add(rt, dictionary, step->key, *place.slot, step->attributes);
        js_store(rt, place.holder, place.slot, JS_HOLE);
    }
    return dictionary;
}

void js_make_dictionary(js_runtime *rt, js_object *object, unsigned flags)
{
    js_settle(rt, object);
    js_shape *old = object->shape;
    flags |= old->flags | JS_SHAPE_DICTIONARY;
    if (flags == old->flags)
        return;
    js_shape *shape = js_root_shape(rt, old->class, old->prototype, 0, flags);
    if (!(old->flags & JS_SHAPE_DICTIONARY)) {
        js_store_cell(rt, object, &object->dictionary, dictionary_of_slots(rt, object));
        js_count_trial(old);
    }
    js_store_cell(rt, object, &object->shape, shape);
}

void js_grow_overflow(js_runtime *rt, js_object *object, uint32_t slot)
{
    js_value *overflow = js_new_values(rt, js_overflow_capacity(slot + 1));
    for (uint32_t i = 0; i < slot; i++)
        js_store(rt, overflow, &overflow[i], object->overflow[i]);
    js_store_cell(rt, object, &object->overflow, overflow);
}

js_shape *js_next_shape(js_runtime *rt, js_shape *shape, js_key key, unsigned attributes,
                        bool is_computed)
{
    js_shape *next = js_shape_child(rt, shape, key, attributes);
    if (next)
        return next;
    if (shape->count >= (is_computed ? MOST_COMPUTED_PROPERTIES : MOST_NAMED_PROPERTIES))
        return NULL;
    if (is_computed) {
        if (shape->computed_children == MOST_COMPUTED_CHILDREN)
            return NULL;
        shape->computed_children++;
    }
    return js_shape_add(rt, shape, key, attributes);
}

/* ---- Changing properties ---- */

static bool try_add_element(js_runtime *rt, js_object *object, uint32_t index, js_value value)
{
    if (!js_try_reserve_index(rt, object, index))
        return false;
    js_store(rt, object->elements, &js_items(object)[index], value);
    return true;
}

static bool try_add_slot(js_runtime *rt, js_object *object, js_key key, js_value value,
                         unsigned attributes)
{
    js_shape *next = js_next_shape(rt, object->shape, key, attributes, true);
    if (!next)
        return false;
    if (!next->is_inline && js_overflow_grows_at(next->slot))
        js_grow_overflow(rt, object, next->slot);
    js_place place = place_of_step(object, next);
    js_store(rt, place.holder, place.slot, value);
    js_store_cell(rt, object, &object->shape, next);
    return true;
}

static bool is_boxed(const js_object *object, js_key key, unsigned attributes)
{
    return object->shape->flags & JS_SHAPE_GLOBAL && !js_key_is_index(key) &&
           !(attributes & JS_ACCESSOR);
}

void js_add_own(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes)
{
    js_settle(rt, object);
    js_note_change(rt, object, key);
    if (is_element(object, key)) {
        if (attributes == JS_ORDINARY && try_add_element(rt, object, js_key_index(key), value))
            return;
        js_make_sparse(rt, object);
    } else if (!(object->shape->flags & JS_SHAPE_DICTIONARY)) {
        if (try_add_slot(rt, object, key, value, attributes))
            return;
        js_make_dictionary(rt, object, 0);
    }

    if (is_boxed(object, key, attributes)) {
        value = js_cell(js_new_box(rt, value));
        attributes |= JS_BOXED;
    }
    if (js_dictionary_is_full(object->dictionary))
        js_store_cell(rt, object, &object->dictionary,
                      js_dictionary_rebuild(rt, object->dictionary, 2));
    js_dictionary_add(rt, object->dictionary, key, value, attributes);
}

static void note_write(js_runtime *rt, js_object *object, js_key key)
{
    js_note_change(rt, object, key);
    if (key == JS_KEY(rt, prototype) && object->shape->class == JS_CLASS_FUNCTION)
        js_store_cell(rt, object, &((js_function *)object)->instance_shape, NULL);
}

void js_write_own(js_runtime *rt, js_object *object, js_key key, const js_place *place,
                  js_value value)
{
    if (place->entry && place->entry->link & JS_BOXED) {
        js_write_box(rt, place->holder, value);
        return;
    }
    if (*place->slot == value)
        return;
    bool is_function_prototype =
        key == JS_KEY(rt, prototype) && object->shape->class == JS_CLASS_FUNCTION;
    if (!place->entry || !(place->entry->link & JS_MUTATED))
        note_write(rt, object, key);
    if (place->entry && !is_function_prototype && !(place->attributes & JS_ACCESSOR))
        place->entry->link |= JS_MUTATED;
    js_store(rt, place->holder, place->slot, value);
}

/* Sites that hold the entry's box, if it has one, will look the name up again. */
static void retire_box(js_runtime *rt, const js_entry *entry)
{
    if (js_entry_attributes(entry) & JS_BOXED)
        js_write_box(rt, js_as_cell(entry->value), JS_HOLE);
}

void js_change_own(js_runtime *rt, js_object *object, js_key key, js_value value,
                   unsigned attributes)
{
    if (js_key_is_index(key))
        js_make_sparse(rt, object);
    js_make_dictionary(rt, object, 0);
    if (is_boxed(object, key, attributes)) {
        value = js_cell(js_new_box(rt, value));
        attributes |= JS_BOXED;
    }
    note_write(rt, object, key);
    js_entry *entry = js_dictionary_find(object->dictionary, key);
    retire_box(rt, entry);
    js_dictionary_set_attributes(object->dictionary, entry, attributes);
    js_store(rt, object->dictionary, &entry->value, value);
}

void js_remove_own(js_runtime *rt, js_object *object, js_key key)
{
    js_note_change(rt, object, key);
    if (is_element(object, key)) {
        js_store(rt, object->elements, &js_items(object)[js_key_index(key)], JS_HOLE);
        return;
    }
    js_shape *shape = object->shape;
    if (shape->key == key) {
        js_place place = place_of_step(object, shape);
        js_store(rt, place.holder, place.slot, JS_HOLE);
        js_store_cell(rt, object, &object->shape, shape->parent);
        return;
    }

    js_make_dictionary(rt, object, 0);
    if (object->dictionary->count < object->dictionary->used / 8)
        js_store_cell(rt, object, &object->dictionary,
                      js_dictionary_rebuild(rt, object->dictionary, 2));
    js_entry *entry = js_dictionary_find(object->dictionary, key);
    retire_box(rt, entry);
    js_dictionary_remove(rt, object->dictionary, entry);
}

bool js_is_exotic_name(const js_shape *shape, js_key key)
{
    if (shape->flags & JS_SHAPE_EXOTIC_NAMES)
        return !js_is_private_name(key);
    if (!js_is_string(key) || !js_as_string(key)->length)
        return false;
    unsigned first = js_chars_at(js_flat_chars(js_as_string(key)), 0);
    return first - '0' < 10 || first == '-' || first == 'I' || first == 'N';
}
