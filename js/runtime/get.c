/* Reading properties, and asking whether they are there. */
#include "runtime/bulk.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/site.h"

/* The result of a search along a chain: a value, an accessor, or the exotic object that ended it.
 */
typedef struct finding {
    js_value content;
    enum { ABSENT, DATA, ACCESSOR, EXOTIC } kind;
} finding;

static finding read_site(const js_runtime *rt, const js_site *site, js_object *object,
                         js_value receiver)
{
    /* This kind stands in for a getter, which must see the real receiver. */
    if (JS_UNLIKELY(site->kind == JS_SITE_TYPED_LENGTH && receiver != js_cell(object)))
        return (finding){site->target, ACCESSOR};
    js_value value = js_site_read(rt, site, object);
    if (JS_LIKELY(value))
        return (finding){value, site->kind == JS_SITE_ABSENT ? ABSENT : DATA};
    return (finding){js_cell(js_site_accessor(rt, site, object)), ACCESSOR};
}

static finding search(js_runtime *rt, js_object *object, js_key key, js_value receiver)
{
    bool may_cache = !js_key_is_index(key);
    uint32_t depth = 0;
    for (; object; object = object->shape->prototype) {
        js_poll_along(rt, depth++);
        if (js_exotic_for(rt, object, key))
            return (finding){js_cell(object), EXOTIC};
        if (may_cache && !(object->shape->flags & JS_SHAPE_DICTIONARY)) {
            const js_site *site = js_look_up_get(rt, object, key);
            if (JS_LIKELY(site))
                return read_site(rt, site, object, receiver);
            may_cache = false;
        }
        if (js_is_array_length(rt, object, key))
            return (finding){js_integer(((js_array *)object)->length), DATA};
        js_place place;
        if (js_find_own(rt, object, key, &place))
            return (finding){*place.slot, place.attributes & JS_ACCESSOR ? ACCESSOR : DATA};
    }
    return (finding){JS_UNDEFINED, ABSENT};
}

static js_value call_getter(js_runtime *rt, js_value getter, js_value receiver)
{
    return getter == JS_UNDEFINED ? JS_UNDEFINED : js_call(rt, getter, receiver, 0, NULL);
}

js_value js_ordinary_get(js_runtime *rt, js_object *object, js_key key, js_value receiver)
{
    js_descriptor own;
    if (js_get_own(rt, object, key, &own))
        return own.value ? own.value : call_getter(rt, own.getter, receiver);
    js_object *prototype = js_get_prototype(rt, object);
    js_check_stack(rt);
    return prototype ? js_get_with(rt, prototype, key, receiver) : JS_UNDEFINED;
}

js_value js_get_with(js_runtime *rt, js_object *object, js_key key, js_value receiver)
{
    finding found = search(rt, object, key, receiver);
    if (JS_LIKELY(found.kind <= DATA))
        return found.content;
    if (found.kind == ACCESSOR)
        return call_getter(rt, ((js_accessor *)found.content)->getter, receiver);
    object = js_as_object(found.content);
    const js_exotic *exotic = js_exotic_for(rt, object, key);
    return (exotic->get ? exotic->get : js_ordinary_get)(rt, object, key, receiver);
}

JS_INLINE js_value get_at_once(const js_runtime *rt, js_object *object, js_key key)
{
    if (js_key_is_index(key))
        return js_dense_at(object, js_key_index(key));
    if (!(object->shape->flags & JS_SHAPE_DICTIONARY))
        return js_get_cached(rt, object, key);
    const js_entry *entry = js_dictionary_find(object->dictionary, key);
    return entry && !(entry->link & (JS_ACCESSOR | JS_BOXED)) ? entry->value : JS_HOLE;
}

js_value js_get(js_runtime *rt, js_object *object, js_key key)
{
    js_value value = get_at_once(rt, object, key);
    return JS_LIKELY(value) ? value : js_get_with(rt, object, key, js_cell(object));
}

js_value js_get_index(js_runtime *rt, js_object *object, int64_t index)
{
    js_value value = js_dense_at(object, (uint64_t)index);
    if (JS_LIKELY(value))
        return value;
    return js_get_with(rt, object, js_key_of_integer(rt, index), js_cell(object));
}

js_value js_get_from(js_runtime *rt, js_value base, js_key key)
{
    if (JS_LIKELY(js_is_object(base)))
        return js_get(rt, js_as_object(base), key);
    if (js_is_nullish(base))
        js_throw_type_error(rt, "Cannot read properties of %s (reading '%s')",
                            js_describe(rt, base), js_describe_key(rt, key));
    if (js_is_string(base)) {
        js_string *string = js_as_string(base);
        if (key == JS_KEY(rt, length))
            return js_int((int32_t)string->length);
        if (js_key_is_index(key) && js_key_index(key) < string->length)
            return js_cell(
                js_string_of_unit(rt, js_chars_at(js_string_chars(rt, string), js_key_index(key))));
    }
    return js_get_with(rt, js_builtin_of(rt, js_wrapper_builtin(base))->prototype, key, base);
}

js_value js_get_method(js_runtime *rt, js_value base, js_key key)
{
    js_value method = js_get_from(rt, base, key);
    if (js_is_nullish(method))
        return JS_UNDEFINED;
    if (!js_is_callable(method))
        js_throw_type_error(rt, "Property '%s' is %s, which is not a function",
                            js_describe_key(rt, key), js_describe(rt, method));
    return method;
}

js_value js_peek(js_runtime *rt, js_object *object, js_key key)
{
    js_value value = get_at_once(rt, object, key);
    if (JS_LIKELY(value))
        return value;
    finding found = search(rt, object, key, js_cell(object));
    return found.kind <= DATA ? found.content : JS_HOLE;
}

js_value js_peek_constant(js_runtime *rt, js_object *prototype, js_key key)
{
    js_site site;
    if (!js_resolve_inherited(rt, prototype, key, &site) || site.kind == JS_SITE_VARIABLE)
        return JS_HOLE;
    return site.kind == JS_SITE_ACCESSOR ? ((js_accessor *)site.target)->getter : site.target;
}

bool js_ordinary_has(js_runtime *rt, js_object *object, js_key key)
{
    js_descriptor own;
    if (js_get_own(rt, object, key, &own))
        return true;
    js_object *prototype = js_get_prototype(rt, object);
    js_check_stack(rt);
    return prototype && js_has(rt, prototype, key);
}

bool js_has(js_runtime *rt, js_object *object, js_key key)
{
    finding found = search(rt, object, key, js_cell(object));
    if (JS_LIKELY(found.kind != EXOTIC))
        return found.kind != ABSENT;
    object = js_as_object(found.content);
    const js_exotic *exotic = js_exotic_for(rt, object, key);
    return (exotic->has ? exotic->has : js_ordinary_has)(rt, object, key);
}

bool js_has_index(js_runtime *rt, js_object *object, int64_t index)
{
    return js_dense_at(object, (uint64_t)index) || js_has(rt, object, js_key_of_integer(rt, index));
}

bool js_has_own(js_runtime *rt, js_object *object, js_key key)
{
    enum { MOST_TO_WALK = 8 };
    const js_shape *shape = object->shape;
    if (!shape->flags && !js_key_is_index(key) && shape->class != JS_CLASS_ARRAY) {
        if (shape->count <= MOST_TO_WALK)
            return js_shape_find(shape, key);
        const js_site *site = js_look_up_get(rt, object, key);
        if (site)
            return site->kind < JS_SITE_ABSENT;
    }
    js_descriptor own;
    return js_get_own(rt, object, key, &own);
}
