/* The runtime's two tables of sites. They start small, since most scripts are. */
#include "runtime/site.h"

enum { FIRST_SIZE = 32, LARGEST_SIZE = 4096, SITE_WORDS = sizeof(js_site) / sizeof(js_value) };

static void resize(js_runtime *rt, js_lookup_cache *cache, uint32_t size)
{
    js_value *words = js_new_pinned_cell(rt, JS_CLASS_WEAK_VALUES, (size_t)size * SITE_WORDS);
    rt->roots.lookup_caches[cache == &rt->set_cache] = words;
    *cache = (js_lookup_cache){(js_site *)(void *)words, size - 1, 0};
}

void js_init_lookup_caches(js_runtime *rt)
{
    resize(rt, &rt->get_cache, FIRST_SIZE);
    resize(rt, &rt->set_cache, FIRST_SIZE);
}

static js_site *remember(js_runtime *rt, js_lookup_cache *cache, const js_site *site)
{
    if (cache->mask < LARGEST_SIZE - 1 && ++cache->misses > cache->mask * 4)
        resize(rt, cache, (cache->mask + 1) * 2);
    js_site *slot = js_cache_slot(cache, site->shape, site->key);
    js_copy_site(rt, cache->sites, slot, site);
    return slot;
}

static bool is_fresh(const js_runtime *rt, const js_site *site)
{
    return site->kind < JS_SITE_ABSENT ||
           (js_stamp_holds(rt, site->stamp) &&
            (site->kind != JS_SITE_VARIABLE || js_site_entry(site, js_as_object(site->target))));
}

const js_site *js_look_up_get(js_runtime *rt, js_object *object, js_key key)
{
    const js_site *slot = js_cache_slot(&rt->get_cache, object->shape, key);
    if (JS_LIKELY(slot->shape == object->shape && slot->key == key && is_fresh(rt, slot)))
        return slot;
    js_site site;
    return js_resolve_get(rt, object, key, &site) ? remember(rt, &rt->get_cache, &site) : NULL;
}

bool js_try_cached_set(js_runtime *rt, js_object *object, js_key key, js_value value,
                       js_store_kind kind)
{
    JS_ASSERT(kind != JS_STORE_DEFINITION);
    const js_site *slot = js_cache_slot(&rt->set_cache, object->shape, key);
    if (slot->shape == object->shape && slot->key == key && js_site_write(rt, slot, object, value))
        return true;

    js_site site;
    if (object->shape->flags & JS_SHAPE_DICTIONARY ||
        !js_resolve_set(rt, object, key, kind, &site) || js_site_accessor(rt, &site, object))
        return false;
    return js_site_write(rt, remember(rt, &rt->set_cache, &site), object, value);
}
