/* Looking properties up now, on the assumption that the answers hold. */
#include "jit/build/builder.h"

bool jit_resolve_inherited(jit_builder *b, js_object *prototype, js_key key, js_site *site)
{
    if (!js_resolve_inherited(b->rt, prototype, key, site))
        return false;
    for (; prototype; prototype = prototype->shape->prototype) {
        jit_assume(b, prototype, key);
        if (js_dictionary_find(prototype->dictionary, key))
            break;
        jit_assume(b, prototype, JS_WHOLE);
    }
    return true;
}

js_value jit_inherited_constant(jit_builder *b, const js_shape *shape, js_key key)
{
    js_site site;
    if (shape->flags & (JS_SHAPE_DICTIONARY | JS_SHAPE_EXOTIC_NAMES) || js_shape_find(shape, key) ||
        !jit_resolve_inherited(b, shape->prototype, key, &site))
        return JS_HOLE;
    return site.kind == JS_SITE_CONSTANT || site.kind == JS_SITE_ABSENT ? site.target : JS_HOLE;
}

/* A table of functions is worth watching. */
js_value jit_own_constant(jit_builder *b, js_object *object, js_key key)
{
    unsigned flags = object->shape->flags;
    if (!(flags & JS_SHAPE_DICTIONARY) || flags & JS_SHAPE_EXOTIC_INDICES)
        return JS_HOLE;
    const js_entry *entry = js_dictionary_find(object->dictionary, key);
    if (!entry || entry->link & (JS_ACCESSOR | JS_BOXED | JS_MUTATED) ||
        !(flags & JS_SHAPE_WATCHED || js_is_callable(entry->value) || !(entry->link & JS_WRITABLE)))
        return JS_HOLE;
    js_value value = entry->value;
    js_watch(b->rt, object);
    jit_assume(b, object, key);
    return value;
}
