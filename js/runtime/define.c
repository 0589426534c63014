/* Own properties as descriptors: reading, defining and deleting them. */
#include "runtime/array_length.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/storage.h"

bool js_ordinary_get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    if (js_is_array_length(rt, object, key)) {
        *found = js_array_length_descriptor((js_array *)object);
        return true;
    }
    js_place place;
    if (!js_find_own(rt, object, key, &place))
        return false;
    if (place.attributes & JS_ACCESSOR) {
        const js_accessor *accessor = js_as_cell(*place.slot);
        *found = (js_descriptor){.getter = accessor->getter,
                                 .setter = accessor->setter,
                                 .attributes = place.attributes & JS_ORDINARY,
                                 .given = JS_ENUMERABLE | JS_CONFIGURABLE};
    } else {
        *found = js_data_descriptor(*place.slot, place.attributes);
    }
    return true;
}

bool js_get_own(js_runtime *rt, js_object *object, js_key key, js_descriptor *found)
{
    const js_exotic *exotic = js_exotic_for(rt, object, key);
    return exotic && exotic->get_own ? exotic->get_own(rt, object, key, found)
                                     : js_ordinary_get_own(rt, object, key, found);
}

bool js_descriptor_allows(js_runtime *rt, const js_descriptor *current, const js_descriptor *wanted)
{
    if (current->attributes & JS_CONFIGURABLE)
        return true;
    if (wanted->given & (wanted->attributes ^ current->attributes) &
        (JS_CONFIGURABLE | JS_ENUMERABLE))
        return false;
    if (js_is_accessor_descriptor(current))
        return !js_is_data_descriptor(wanted) &&
               (!wanted->getter || wanted->getter == current->getter) &&
               (!wanted->setter || wanted->setter == current->setter);
    if (js_is_accessor_descriptor(wanted))
        return false;
    return current->attributes & JS_WRITABLE ||
           (!(wanted->attributes & JS_WRITABLE) &&
            (!wanted->value || js_same_value(rt, wanted->value, current->value)));
}

static js_value first_given(js_value wanted, js_value current)
{
    return wanted ? wanted : current ? current : JS_UNDEFINED;
}

/* What the slot holds once `wanted` is laid over `current`, which may be empty. */
static js_value merge(js_runtime *rt, const js_descriptor *current, const js_descriptor *wanted,
                      unsigned *attributes)
{
    *attributes = (current->attributes & ~(unsigned)wanted->given) | wanted->attributes;
    if (js_is_accessor_descriptor(wanted) ||
        (js_is_accessor_descriptor(current) && !js_is_data_descriptor(wanted))) {
        *attributes = (*attributes & ~(unsigned)JS_WRITABLE) | JS_ACCESSOR;
        return js_new_accessor(rt, first_given(wanted->getter, current->getter),
                               first_given(wanted->setter, current->setter));
    }
    return first_given(wanted->value, current->value);
}

bool js_try_add(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes)
{
    js_array *array = (js_array *)object;
    bool lengthens = js_key_is_index(key) && object->shape->class == JS_CLASS_ARRAY &&
                     js_key_index(key) >= array->length;
    if (object->shape->flags & (JS_SHAPE_CLOSED | (lengthens ? JS_SHAPE_FIXED_LENGTH : 0)))
        return false;
    bool outgrows_sparse = js_key_is_index(key) && object->shape->flags & JS_SHAPE_SPARSE &&
                           js_dictionary_is_full(object->dictionary);
    js_add_own(rt, object, key, value, attributes);
    if (lengthens)
        array->length = js_key_index(key) + 1;
    if (outgrows_sparse)
        js_try_make_dense(rt, object);
    return true;
}

bool js_ordinary_define_own(js_runtime *rt, js_object *object, js_key key,
                            const js_descriptor *wanted)
{
    if (js_is_array_length(rt, object, key))
        return js_define_array_length(rt, (js_array *)object, wanted);

    js_descriptor current = {0};
    bool exists = js_ordinary_get_own(rt, object, key, &current);
    if (exists && !js_descriptor_allows(rt, &current, wanted))
        return false;
    unsigned attributes;
    js_value value = merge(rt, &current, wanted, &attributes);
    if (!exists)
        return js_try_add(rt, object, key, value, attributes);

    js_place place;
    if (js_find_own(rt, object, key, &place) && place.attributes == attributes)
        js_write_own(rt, object, key, &place, value);
    else
        js_change_own(rt, object, key, value, attributes);
    return true;
}

bool js_define_own(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    const js_exotic *exotic = js_exotic_for(rt, object, key);
    return exotic && exotic->define_own ? exotic->define_own(rt, object, key, wanted)
                                        : js_ordinary_define_own(rt, object, key, wanted);
}

void js_define_or_throw(js_runtime *rt, js_object *object, js_key key, const js_descriptor *wanted)
{
    if (js_define_own(rt, object, key, wanted))
        return;
    js_descriptor current;
    const char *name = js_describe_key(rt, key);
    if (!js_exotic_for(rt, object, key) && object->shape->flags & JS_SHAPE_CLOSED &&
        !js_ordinary_get_own(rt, object, key, &current))
        js_throw_type_error(rt, "Cannot define property %s, object is not extensible", name);
    js_throw_type_error(rt, "Cannot redefine property: %s", name);
}

void js_define(js_runtime *rt, js_object *object, js_key key, js_value value, unsigned attributes)
{
    /* If the shape has that child, the object lacks the key. */
    if (!object->shape->flags && !js_key_is_index(key) &&
        js_shape_child(rt, object->shape, key, attributes)) {
        js_add_own(rt, object, key, value, attributes);
        return;
    }
    js_descriptor wanted = js_data_descriptor(value, attributes);
    js_define_or_throw(rt, object, key, &wanted);
}

void js_create(js_runtime *rt, js_object *object, js_key key, js_value value)
{
    js_define(rt, object, key, value, JS_ORDINARY);
}

bool js_ordinary_delete(js_runtime *rt, js_object *object, js_key key)
{
    js_place place;
    if (!js_find_own(rt, object, key, &place))
        return !js_is_array_length(rt, object, key);
    if (!(place.attributes & JS_CONFIGURABLE))
        return false;
    js_remove_own(rt, object, key);
    return true;
}

bool js_delete(js_runtime *rt, js_object *object, js_key key)
{
    const js_exotic *exotic = js_exotic_for(rt, object, key);
    if (exotic && exotic->delete_own)
        return exotic->delete_own(rt, object, key);
    js_descriptor current;
    if (exotic && js_get_own(rt, object, key, &current) && !(current.attributes & JS_CONFIGURABLE))
        return false;
    return js_ordinary_delete(rt, object, key);
}

void js_delete_or_throw(js_runtime *rt, js_object *object, js_key key)
{
    if (!js_delete(rt, object, key))
        js_throw_type_error(rt, "Cannot delete property '%s' of %s", js_describe_key(rt, key),
                            js_describe(rt, js_cell(object)));
}
