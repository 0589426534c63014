/* Classes, methods and private names. */
#include "interp/slow_paths.h"

js_object *js_make_class(js_runtime *rt, js_object *constructor, js_value heritage)
{
    js_value parent = js_cell(js_builtin_of(rt, JS_OBJECT)->prototype);
    if (heritage == JS_NULL) {
        parent = JS_NULL;
    } else if (heritage) {
        if (!js_is_constructor(heritage))
            js_throw_type_error(rt, "Class extends %s, which is not a constructor or null",
                                js_describe(rt, heritage));
        parent = js_get(rt, js_as_object(heritage), JS_KEY(rt, prototype));
        if (!js_is_object(parent) && parent != JS_NULL)
            js_throw_type_error(rt, "Class extends a constructor whose prototype is %s",
                                js_describe(rt, parent));
        js_give_prototype(rt, constructor, js_as_object(heritage));
    }

    js_object *prototype = js_new_table(rt, parent == JS_NULL ? NULL : js_as_object(parent), 0);
    js_add_own(rt, prototype, JS_KEY(rt, constructor), js_cell(constructor), JS_HIDDEN);
    js_add_own(rt, constructor, JS_KEY(rt, prototype), js_cell(prototype), 0);
    return prototype;
}

void js_name_function(js_runtime *rt, js_object *function, js_key key, const char *prefix)
{
    js_value name = js_cell(js_name_for_key(rt, key, prefix));
    js_place place;
    if (js_find_own(rt, function, JS_KEY(rt, name), &place) && place.attributes == JS_CONFIGURABLE)
        js_write_own(rt, function, JS_KEY(rt, name), &place, name);
}

void js_define_member(js_runtime *rt, js_object *object, js_value key, js_value function,
                      unsigned flags)
{
    key = js_to_key(rt, key);
    bool gets = flags & JS_MEMBER_GETTER, sets = flags & JS_MEMBER_SETTER;
    if (flags & JS_MEMBER_COMPUTED)
        js_name_function(rt, js_as_object(function), key, gets ? "get " : sets ? "set " : "");

    unsigned attributes = JS_CONFIGURABLE | (flags & JS_MEMBER_ENUMERABLE ? JS_ENUMERABLE : 0);
    if (!gets && !sets) {
        js_define(rt, object, key, function, attributes | JS_WRITABLE);
        return;
    }
    js_descriptor wanted = {.attributes = (uint8_t)attributes,
                            .given = JS_CONFIGURABLE | JS_ENUMERABLE};
    *(gets ? &wanted.getter : &wanted.setter) = function;
    js_define_or_throw(rt, object, key, &wanted);
}

/* ---- Private names: own properties that no exotic method, list of keys or freezing sees ---- */

js_value js_new_private_name(js_runtime *rt, js_value description)
{
    js_symbol *name = js_new_symbol(rt, description);
    name->flags |= JS_SYMBOL_PRIVATE;
    return js_cell(name);
}

static js_place find_private(js_runtime *rt, js_site *site, js_value base, js_key name)
{
    js_place place;
    if (!js_is_object(base) || !js_find_own(rt, js_as_object(base), name, &place))
        js_throw_type_error(rt,
                            "Cannot access private member %s of %s, whose class did not declare it",
                            js_describe_key(rt, name), js_describe(rt, base));
    js_object *object = js_as_object(base);
    if (place.holder == object) {
        js_site learned = {.key = name,
                           .shape = object->shape,
                           .index = (uint16_t)(place.slot - js_inline_slots(object)),
                           .kind = JS_SITE_INLINE};
        js_copy_site(rt, rt->frame->code, site, &learned);
    }
    return place;
}

js_value js_get_private(js_runtime *rt, js_site *site, js_value base, js_key name)
{
    return *find_private(rt, site, base, name).slot;
}

void js_set_private(js_runtime *rt, js_site *site, js_value base, js_key name, js_value value)
{
    js_place place = find_private(rt, site, base, name);
    js_store(rt, place.holder, place.slot, value);
}

void js_define_private(js_runtime *rt, js_object *object, js_key name, js_value value)
{
    if (js_has_private(rt, js_cell(object), name))
        js_throw_type_error(rt, "Cannot initialize %s twice on the same object",
                            js_describe_key(rt, name));
    /* js_add_own would take the key for a computed one, and make a dictionary sooner. */
    if (!object->shape->flags)
        js_next_shape(rt, object->shape, name, JS_WRITABLE, false);
    js_add_own(rt, object, name, value, JS_WRITABLE);
}

bool js_has_private(js_runtime *rt, js_value base, js_key name)
{
    if (!js_is_object(base))
        js_throw_type_error(rt, "Cannot use 'in' to search for %s in %s", js_describe_key(rt, name),
                            js_describe(rt, base));
    js_place place;
    return js_find_own(rt, js_as_object(base), name, &place);
}
