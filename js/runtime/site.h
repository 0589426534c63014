/* A site remembers where a key was found for one shape. Each property instruction has one, which is
 * also its type feedback, and the runtime has two tables of them for all other lookups. */
#ifndef JS_RUNTIME_SITE_H
#define JS_RUNTIME_SITE_H

#include "runtime/array.h"
#include "runtime/storage.h"
#include "runtime/typed_array.h"
#include "runtime/watch.h"

typedef enum js_site_kind {
    JS_SITE_EMPTY,

    /* An own property, at `index`. */
    JS_SITE_INLINE,
    JS_SITE_OVERFLOW,
    JS_SITE_ENTRY, /* dictionaries share their shapes, so the entry's key must be checked */
    JS_SITE_INLINE_ACCESSOR,
    JS_SITE_OVERFLOW_ACCESSOR,
    JS_SITE_ARRAY_LENGTH,

    /* No own property, while `stamp` holds. */
    JS_SITE_ABSENT,       /* `target` is undefined */
    JS_SITE_CONSTANT,     /* `target` is the inherited value */
    JS_SITE_VARIABLE,     /* that is in entry `index` of the prototype `target` */
    JS_SITE_TYPED_LENGTH, /* the built-in getter, for a typed array */
    JS_SITE_ACCESSOR,     /* `target` is the inherited js_accessor */
    JS_SITE_ADD_INLINE,   /* a store adds it at `index`, and `target` is the next shape */
    JS_SITE_ADD_OVERFLOW,

    /* Only an instruction's. These have no shape. */
    JS_SITE_SEVERAL, /* `target` is a vector of `index` sites */
    JS_SITE_MANY
} js_site_kind;

/* Four words that are traced as values: the last looks like a number unless it is all zeros. */
struct js_site {
    js_key key;
    js_shape *shape;
    js_value target;
    union {
        struct {
            uint32_t stamp;
            uint16_t index;
            uint8_t attributes; /* of an inherited property */
            uint8_t kind;
        };
        uint64_t details;
    };
};

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "`kind` must be the top of its word");

typedef enum js_store_kind {
    JS_STORE_NAMED,
    JS_STORE_COMPUTED,
    JS_STORE_DEFINITION /* of an ordinary property, whatever the prototypes have */
} js_store_kind;

/* Each fills all of `site`, or returns false if the access cannot be cached. `key` is no index.
 * They run no script, and may change the object's shape but not its properties. */
bool js_resolve_get(js_runtime *rt, js_object *object, js_key key, js_site *site);
bool js_resolve_set(js_runtime *rt, js_object *object, js_key key, js_store_kind kind,
                    js_site *site);

/* Sets all but the key and the shape. `prototype` may be NULL. */
bool js_resolve_inherited(js_runtime *rt, js_object *prototype, js_key key, js_site *site);

void js_copy_site(js_runtime *rt, void *holder, js_site *to, const js_site *from);

JS_INLINE js_entry *js_site_entry(const js_site *site, const js_object *object)
{
    js_dictionary *dictionary = object->dictionary;
    return site->index < dictionary->used && dictionary->entries[site->index].key == site->key
               ? &dictionary->entries[site->index]
               : NULL;
}

/* In the rest, `object` has the site's shape. */

/* The value, or the hole if the site is stale or names an accessor. */
JS_INLINE js_value js_site_read(const js_runtime *rt, const js_site *site, js_object *object)
{
    const js_entry *entry;
    if (site->kind == JS_SITE_INLINE)
        return js_inline_slots(object)[site->index];
    if (site->kind == JS_SITE_CONSTANT || site->kind == JS_SITE_ABSENT)
        return js_stamp_holds(rt, site->stamp) ? site->target : JS_HOLE;
    if (site->kind == JS_SITE_OVERFLOW)
        return object->overflow[site->index];
    if (site->kind == JS_SITE_ENTRY) {
        entry = js_site_entry(site, object);
        return entry && !(entry->link & JS_ACCESSOR) ? entry->value : JS_HOLE;
    }
    if (site->kind == JS_SITE_VARIABLE && js_stamp_holds(rt, site->stamp)) {
        entry = js_site_entry(site, js_as_object(site->target));
        return entry ? entry->value : JS_HOLE;
    }
    if (site->kind == JS_SITE_TYPED_LENGTH && js_stamp_holds(rt, site->stamp)) {
        const js_typed_array *array = (const js_typed_array *)object;
        return js_int(array->buffer->data ? (int32_t)array->length : 0);
    }
    return site->kind == JS_SITE_ARRAY_LENGTH ? js_integer(((js_array *)object)->length) : JS_HOLE;
}

/* NULL if the site is stale or names no accessor. */
JS_INLINE const js_accessor *js_site_accessor(const js_runtime *rt, const js_site *site,
                                              js_object *object)
{
    if (site->kind == JS_SITE_ACCESSOR)
        return js_stamp_holds(rt, site->stamp) ? js_as_cell(site->target) : NULL;
    if (site->kind == JS_SITE_INLINE_ACCESSOR)
        return js_as_cell(js_inline_slots(object)[site->index]);
    return site->kind == JS_SITE_OVERFLOW_ACCESSOR ? js_as_cell(object->overflow[site->index])
                                                   : NULL;
}

/* Returns false, having done nothing, if the site is stale or names an accessor. */
bool js_site_write(js_runtime *rt, const js_site *site, js_object *object, js_value value);

/* ---- The runtime's tables ----
 *
 * They are weak. A key or a shape in them is only compared with a live one, and a target that a
 * getting site names is held by the prototype while the stamp holds, so plain reads will do. */

JS_INLINE js_site *js_cache_slot(const js_lookup_cache *cache, const js_shape *shape, js_key key)
{
    return &cache->sites[((uintptr_t)shape >> 4 ^ js_name_hash(key)) & cache->mask];
}

/* The value if the table has it at once, or else the hole. `cell` is any that a script can hold. */
JS_INLINE js_value js_get_cached(const js_runtime *rt, js_object *cell, js_key key)
{
    const js_site *site = js_cache_slot(&rt->get_cache, cell->shape, key);
    return site->shape == cell->shape && site->key == key ? js_site_read(rt, site, cell) : JS_HOLE;
}

void js_init_lookup_caches(js_runtime *rt);

/* A site that is valid now, or NULL. The object is no dictionary. */
const js_site *js_look_up_get(js_runtime *rt, js_object *object, js_key key);

/* Returns false, having stored nothing, unless it is a plain store to an object with a shape. */
bool js_try_cached_set(js_runtime *rt, js_object *object, js_key key, js_value value,
                       js_store_kind kind);

#endif
