/* Variables that are looked up by name, and copying a scope. */
#include "interp/fast_paths.h"
#include "runtime/globals.h"

enum { KEY, BOX };

static void keep_box(js_runtime *rt, js_value *site, bool is_for_writing)
{
    js_box *box = js_global_box(rt, site[KEY], is_for_writing);
    if (box)
        js_store(rt, rt->frame->code, &site[BOX], js_cell(box));
}

js_value js_get_global_at(js_runtime *rt, js_value *site, bool may_be_missing)
{
    keep_box(rt, site, false);
    return js_get_global(rt, site[KEY], may_be_missing);
}

void js_set_global_at(js_runtime *rt, js_value *site, js_value value, bool is_strict)
{
    keep_box(rt, site, true);
    js_set_global(rt, site[KEY], value, is_strict);
}

bool js_binds(js_runtime *rt, js_object *object, js_key name)
{
    if (!js_has(rt, object, name))
        return false;
    js_value unscopables = js_get(rt, object, JS_KEY(rt, symbol_unscopables));
    return !js_is_object(unscopables) ||
           !js_to_boolean(js_get(rt, js_as_object(unscopables), name));
}

js_value js_get_binding(js_runtime *rt, js_object *object, js_key name)
{
    if (js_has(rt, object, name))
        return js_get(rt, object, name);
    if (rt->frame->code->unit->flags & JS_FUNCTION_STRICT)
        js_throw_undefined_variable(rt, name);
    return JS_UNDEFINED;
}

void js_set_binding(js_runtime *rt, js_object *object, js_key name, js_value value, bool is_strict)
{
    if (!js_has(rt, object, name) && is_strict)
        js_throw_undefined_variable(rt, name);
    js_assign(rt, js_cell(object), name, value, is_strict);
}

js_scope *js_copy_scope(js_runtime *rt, const js_scope *scope)
{
    uint32_t count = (uint32_t)((tn_size_of(scope) - sizeof *scope) / sizeof(js_value));
    js_scope *copy = js_allocate_scope(rt, scope->parent, count);
    for (uint32_t i = 0; i < count; i++)
        js_store(rt, copy, &copy->slots[i], scope->slots[i]);
    return copy;
}
