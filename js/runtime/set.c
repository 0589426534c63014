/* Assigning to properties. */
#include "runtime/array_length.h"
#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/site.h"

/* The end of OrdinarySet, once the chain has shown a writable value or nothing. */
static bool set_on_receiver(js_runtime *rt, js_key key, js_value value, js_value receiver)
{
    if (!js_is_object(receiver))
        return false;
    js_object *object = js_as_object(receiver);
    js_descriptor current, wanted = {.value = value};
    if (!js_get_own(rt, object, key, &current))
        wanted = js_data_descriptor(value, JS_ORDINARY);
    else if (!(current.attributes & JS_WRITABLE))
        return false;
    return js_define_own(rt, object, key, &wanted);
}

static bool set_found(js_runtime *rt, const js_descriptor *found, js_key key, js_value value,
                      js_value receiver)
{
    if (!js_is_accessor_descriptor(found))
        return found->attributes & JS_WRITABLE && set_on_receiver(rt, key, value, receiver);
    if (found->setter == JS_UNDEFINED)
        return false;
    js_call(rt, found->setter, receiver, 1, &value);
    return true;
}

bool js_ordinary_set(js_runtime *rt, js_object *object, js_key key, js_value value,
                     js_value receiver)
{
    js_descriptor own;
    if (js_get_own(rt, object, key, &own))
        return set_found(rt, &own, key, value, receiver);
    js_object *prototype = js_get_prototype(rt, object);
    js_check_stack(rt);
    return prototype ? js_set_with(rt, prototype, key, value, receiver)
                     : set_on_receiver(rt, key, value, receiver);
}

bool js_set_with(js_runtime *rt, js_object *object, js_key key, js_value value, js_value receiver)
{
    bool is_own = js_cell(object) == receiver && !js_exotic_for(rt, object, key);
    js_place place;
    if (is_own && js_find_own(rt, object, key, &place) && place.attributes & JS_WRITABLE) {
        js_write_own(rt, object, key, &place, value);
        return true;
    }

    uint32_t depth = 0;
    for (js_object *holder = object; holder; holder = holder->shape->prototype) {
        const js_exotic *exotic = js_exotic_for(rt, holder, key);
        js_poll_along(rt, depth++);
        if (exotic)
            return (exotic->set ? exotic->set : js_ordinary_set)(rt, holder, key, value, receiver);
        js_descriptor found;
        if (js_ordinary_get_own(rt, holder, key, &found))
            return set_found(rt, &found, key, value, receiver);
    }
    return is_own ? js_try_add(rt, object, key, value, JS_ORDINARY)
                  : set_on_receiver(rt, key, value, receiver);
}

static JS_COLD _Noreturn void throw_refusal(js_runtime *rt, js_object *object, js_key key,
                                            js_value base)
{
    const char *name = js_describe_key(rt, key), *owner = js_describe(rt, base);
    uint32_t depth = 0;
    for (js_object *holder = object; holder; holder = holder->shape->prototype) {
        js_descriptor found;
        js_poll_along(rt, depth++);
        if (js_exotic_for(rt, holder, key))
            js_throw_type_error(rt, "Cannot assign to property '%s' of %s", name, owner);
        if (!js_ordinary_get_own(rt, holder, key, &found))
            continue;
        if (js_is_accessor_descriptor(&found))
            js_throw_type_error(rt, "Cannot set property '%s' of %s, which has only a getter", name,
                                owner);
        if (!(found.attributes & JS_WRITABLE))
            js_throw_type_error(rt, "Cannot assign to read only property '%s' of %s", name, owner);
        break;
    }
    if (!js_is_object(base))
        js_throw_type_error(rt, "Cannot create property '%s' on %s", name, owner);
    js_throw_type_error(rt, "Cannot add property %s, object is not extensible", name);
}

static bool try_set_element(js_runtime *rt, js_object *object, uint32_t index, js_value value)
{
    if (!js_dense_at(object, index)) {
        if (!js_has_plain_elements(rt, object) || !js_try_reserve_index(rt, object, index))
            return false;
        if (js_class_of(object) == JS_CLASS_ARRAY && index >= ((js_array *)object)->length)
            ((js_array *)object)->length = index + 1;
    }
    js_store(rt, object->elements, &js_items(object)[index], value);
    return true;
}

void js_assign(js_runtime *rt, js_value base, js_key key, js_value value, bool is_strict)
{
    js_object *object = js_as_object(base);
    if (JS_LIKELY(js_is_object(base))) {
        if (js_key_is_index(key) ? try_set_element(rt, object, js_key_index(key), value)
                                 : js_try_cached_set(rt, object, key, value, JS_STORE_COMPUTED))
            return;
    } else if (js_is_nullish(base)) {
        js_throw_type_error(rt, "Cannot set properties of %s (setting '%s')", js_describe(rt, base),
                            js_describe_key(rt, key));
    } else {
        object = js_to_object(rt, base);
    }
    if (!js_set_with(rt, object, key, value, base) && is_strict)
        throw_refusal(rt, object, key, base);
}

void js_set(js_runtime *rt, js_object *object, js_key key, js_value value)
{
    js_assign(rt, js_cell(object), key, value, true);
}

void js_set_index(js_runtime *rt, js_object *object, int64_t index, js_value value)
{
    js_set(rt, object, js_key_of_integer(rt, index), value);
}

void js_create_index(js_runtime *rt, js_object *object, int64_t index, js_value value)
{
    if (index > JS_MAX_INDEX || !js_has_plain_elements(rt, object) ||
        !try_set_element(rt, object, (uint32_t)index, value))
        js_create(rt, object, js_key_of_integer(rt, index), value);
}
