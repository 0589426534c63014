/* Making built-ins from their tables. */
#include "runtime/errors.h"
#include "runtime/storage.h"

/* ---- Members ---- */

static js_key key_of_member(js_runtime *rt, const char *name)
{
    if (*name != '@')
        return js_key_of_ascii(rt, name);
    js_chars wanted = js_chars_of_ascii(name + strlen("@@"));
    for (const js_key *key = &rt->roots.keys[JS_FIRST_SYMBOL_KEY];; key++) {
        JS_ASSERT(key < rt->roots.keys + JS_KEY_COUNT);
        js_chars chars = js_flat_chars(js_as_string(((js_symbol *)*key)->description));
        if (js_chars_equal(js_chars_slice(chars, sizeof "Symbol." - 1, chars.length), wanted))
            return *key;
    }
}

static js_value new_function(js_runtime *rt, const js_member *member, js_key key,
                             const char *prefix)
{
    js_value name = js_cell(js_name_for_key(rt, key, prefix));
    js_native_function *function = js_new_native(rt, member->call, name, member->length, 0);
    function->role = member->role;
    function->variant = member->variant;
    return js_cell(function);
}

static void add_member(js_runtime *rt, js_object *object, const js_member *member)
{
    js_key key = key_of_member(rt, member->name);
    unsigned attributes = JS_HIDDEN;
    js_value value;
    switch (member->kind) {
    case JS_KIND_METHOD:
        value = new_function(rt, member, key, "");
        break;
    case JS_KIND_GETTER:
        value = new_function(rt, member, key, "get ");
        value = js_new_accessor(rt, value,
                                member[1].kind == JS_KIND_SETTER
                                    ? new_function(rt, &member[1], key, "set ")
                                    : JS_UNDEFINED);
        attributes = JS_CONFIGURABLE | JS_ACCESSOR;
        break;
    case JS_KIND_CONSTANT:
        value = js_number(member->number);
        attributes = 0;
        break;
    case JS_KIND_TEXT:
        value = js_cell(js_atom_of_chars(rt, js_chars_of_ascii(member->text)));
        break;
    case JS_KIND_ALIAS:
        value = js_get(rt, object, key_of_member(rt, member->text));
        break;
    default:
        return;
    }

    attributes &= ~(unsigned)member->cleared;
    js_place place;
    if (js_find_own(rt, object, key, &place))
        js_change_own(rt, object, key, value, attributes);
    else
        js_add_own(rt, object, key, value, attributes);
}

void js_add_members(js_runtime *rt, js_object *object, const js_member *members)
{
    if (!members)
        return;
    uint32_t count = 0;
    while (members[count].name)
        count++;
    js_make_dictionary(rt, object, 0);
    if (object->dictionary->used + count > object->dictionary->mask)
        js_store_cell(rt, object, &object->dictionary,
                      js_dictionary_rebuild(rt, object->dictionary, count));
    for (uint32_t i = 0; i < count; i++)
        add_member(rt, object, &members[i]);
}

/* ---- Built-ins ---- */

static js_object *new_prototype(js_runtime *rt, const js_builtin_spec *spec)
{
    js_class class = spec->prototype_class ? spec->prototype_class : JS_CLASS_OBJECT;
    js_object *parent = js_builtin_of(rt, spec->parent)->prototype;
    return js_new_instance(rt, js_root_shape(rt, class, parent, 0, JS_SHAPE_DICTIONARY));
}

static js_object *new_constructor(js_runtime *rt, const js_builtin_spec *spec, js_object *prototype)
{
    js_native_function *function =
        js_new_native(rt, spec->construct, js_key_of_ascii(rt, spec->name), spec->length, 0);
    function->is_constructor = true;
    function->variant = spec->variant;

    js_object *constructor = &function->object;
    js_object *parent = js_current_realm(rt)->builtins[spec->parent].constructor;
    if (spec->parent != JS_OBJECT && parent)
        js_set_prototype(rt, constructor, parent);
    if (!spec->has_no_prototype) {
        js_define(rt, constructor, JS_KEY(rt, prototype), js_cell(prototype), 0);
        js_define(rt, prototype, JS_KEY(rt, constructor), js_cell(constructor), JS_HIDDEN);
    }
    js_add_members(rt, constructor, spec->statics);
    return constructor;
}

void js_make_builtin(js_runtime *rt, js_realm *realm, js_builtin builtin)
{
    const js_builtin_spec *spec = rt->library->builtins[builtin];
    js_builtin_objects *published = &realm->builtins[builtin];
    js_push_realm(rt, realm);

    /* The prototypes of Object and Function are there before the rest of either. */
    js_builtin_objects made = {.prototype = published->prototype};
    if (!made.prototype)
        made.prototype = new_prototype(rt, spec);
    if (spec->construct)
        made.constructor = new_constructor(rt, spec, made.prototype);
    js_add_members(rt, made.prototype, spec->members);
    js_class class = spec->instance_class ? spec->instance_class : JS_CLASS_OBJECT;
    made.shape = js_root_shape(rt, class, made.prototype, class == JS_CLASS_OBJECT ? 4 : 0, 0);
    if (spec->finish)
        spec->finish(rt, &made);

    js_store_cell(rt, realm, &published->constructor, made.constructor);
    js_store_cell(rt, realm, &published->prototype, made.prototype);
    js_store_cell(rt, realm, &published->shape, made.shape);
    js_pop_frame(rt);
}
