#include "runtime/site.h"

#include "runtime/bulk.h"
#include "runtime/function.h"

/* ---- Resolving ---- */

bool js_resolve_inherited(js_runtime *rt, js_object *prototype, js_key key, js_site *site)
{
    site->details = 0;
    site->kind = JS_SITE_ABSENT;
    site->target = JS_UNDEFINED;
    uint32_t depth = 0;
    for (; prototype; prototype = prototype->shape->prototype) {
        js_poll_along(rt, depth++);
        if (js_exotic_for(rt, prototype, key) || js_is_array_length(rt, prototype, key))
            return false;
        js_watch(rt, prototype);
        const js_entry *entry = js_dictionary_find(prototype->dictionary, key);
        if (!entry)
            continue;

        unsigned attributes = js_entry_attributes(entry);
        ptrdiff_t index = entry - prototype->dictionary->entries;
        if (attributes & JS_BOXED || (attributes & JS_MUTATED && index > UINT16_MAX))
            return false;
        site->kind = attributes & JS_ACCESSOR  ? JS_SITE_ACCESSOR
                     : attributes & JS_MUTATED ? JS_SITE_VARIABLE
                                               : JS_SITE_CONSTANT;
        site->target = attributes & JS_MUTATED ? js_cell(prototype) : entry->value;
        site->index = (uint16_t)index;
        site->attributes = (uint8_t)attributes;
        break;
    }
    site->stamp = js_take_stamp(rt, key);
    return site->stamp;
}

/* `required` are the attributes that the access needs. */
static bool resolve_entry(js_object *object, js_site *site, unsigned required)
{
    const js_entry *entry = js_dictionary_find(object->dictionary, site->key);
    if (!entry || entry - object->dictionary->entries > UINT16_MAX ||
        (entry->link & (JS_ACCESSOR | JS_BOXED | required)) != required)
        return false;
    site->kind = JS_SITE_ENTRY;
    site->index = (uint16_t)(entry - object->dictionary->entries);
    return true;
}

static void resolve_slot(const js_shape *step, js_site *site)
{
    site->index = step->slot;
    if (step->attributes & JS_ACCESSOR)
        site->kind = step->is_inline ? JS_SITE_INLINE_ACCESSOR : JS_SITE_OVERFLOW_ACCESSOR;
    else
        site->kind = step->is_inline ? JS_SITE_INLINE : JS_SITE_OVERFLOW;
}

bool js_resolve_get(js_runtime *rt, js_object *object, js_key key, js_site *site)
{
    if (js_exotic_for(rt, object, key))
        return false;
    js_settle_for(rt, object, key);
    js_shape *shape = object->shape;
    *site = (js_site){.key = key, .shape = shape};
    if (js_is_array_length(rt, object, key)) {
        site->kind = JS_SITE_ARRAY_LENGTH;
        return true;
    }
    if (shape->flags & JS_SHAPE_DICTIONARY)
        return resolve_entry(object, site, 0);

    const js_shape *step = js_shape_find(shape, key);
    if (step)
        resolve_slot(step, site);
    else if (!js_resolve_inherited(rt, shape->prototype, key, site))
        return false;
    if (site->kind == JS_SITE_ACCESSOR && shape->class == JS_CLASS_TYPED_ARRAY &&
        js_has_role(((js_accessor *)site->target)->getter, JS_ROLE_TYPED_ARRAY_LENGTH))
        site->kind = JS_SITE_TYPED_LENGTH;
    return true;
}

static bool resolve_addition(js_runtime *rt, js_store_kind kind, js_site *site)
{
    js_object *prototype = kind == JS_STORE_DEFINITION ? NULL : site->shape->prototype;
    if (!js_resolve_inherited(rt, prototype, site->key, site))
        return false;
    if (site->kind == JS_SITE_ACCESSOR)
        return true;
    if (site->kind != JS_SITE_ABSENT && !(site->attributes & JS_WRITABLE))
        return false;

    js_shape *next =
        js_next_shape(rt, site->shape, site->key, JS_ORDINARY, kind == JS_STORE_COMPUTED);
    if (!next)
        return false;
    site->kind = next->is_inline ? JS_SITE_ADD_INLINE : JS_SITE_ADD_OVERFLOW;
    site->index = next->slot;
    site->target = js_cell(next);
    return true;
}

bool js_resolve_set(js_runtime *rt, js_object *object, js_key key, js_store_kind kind,
                    js_site *site)
{
    if (js_exotic_for(rt, object, key) || js_is_array_length(rt, object, key) ||
        (key == JS_KEY(rt, prototype) && object->shape->class == JS_CLASS_FUNCTION))
        return false;
    js_settle(rt, object);
    js_shape *shape = object->shape;
    *site = (js_site){.key = key, .shape = shape};
    if (shape->flags & JS_SHAPE_DICTIONARY)
        return kind != JS_STORE_DEFINITION && resolve_entry(object, site, JS_WRITABLE);

    const js_shape *step = js_shape_find(shape, key);
    if (!step)
        return resolve_addition(rt, kind, site);
    resolve_slot(step, site);
    return kind == JS_STORE_DEFINITION ? step->attributes == JS_ORDINARY
                                       : step->attributes & (JS_WRITABLE | JS_ACCESSOR);
}

void js_copy_site(js_runtime *rt, void *holder, js_site *to, const js_site *from)
{
    if (to->key != from->key)
        js_store(rt, holder, &to->key, from->key);
    js_store(rt, holder, (js_value *)&to->shape, js_cell(from->shape));
    js_store(rt, holder, &to->target, from->target);
    __atomic_store_n(&to->details, from->details, __ATOMIC_RELAXED); /* a marker may be reading */
}

/* ---- Writing ---- */

static bool write_entry(js_runtime *rt, const js_site *site, js_object *object, js_value value)
{
    js_entry *entry = js_site_entry(site, object);
    unsigned needed = JS_WRITABLE | (site->shape->flags & JS_SHAPE_WATCHED ? JS_MUTATED : 0);
    if (!entry || (entry->link & needed) != needed)
        return false;
    js_store(rt, object->dictionary, &entry->value, value);
    return true;
}

static bool add(js_runtime *rt, const js_site *site, js_object *object, js_value value)
{
    js_shape *next = js_as_cell(tn_load_weak_value(rt->mutator, &site->target));
    if (!next || !js_stamp_holds(rt, site->stamp))
        return false;
    if (next->is_inline) {
        js_store(rt, object, &js_inline_slots(object)[next->slot], value);
    } else {
        if (js_overflow_grows_at(next->slot))
            js_grow_overflow(rt, object, next->slot);
        js_store(rt, object->overflow, &object->overflow[next->slot], value);
    }
    js_store_cell(rt, object, &object->shape, next);
    return true;
}

bool js_site_write(js_runtime *rt, const js_site *site, js_object *object, js_value value)
{
    if (site->kind == JS_SITE_INLINE) {
        js_store(rt, object, &js_inline_slots(object)[site->index], value);
        return true;
    }
    if (site->kind == JS_SITE_OVERFLOW) {
        js_store(rt, object->overflow, &object->overflow[site->index], value);
        return true;
    }
    if (site->kind == JS_SITE_ADD_INLINE || site->kind == JS_SITE_ADD_OVERFLOW)
        return add(rt, site, object, value);
    return site->kind == JS_SITE_ENTRY && write_entry(rt, site, object, value);
}
