/* The table of a WeakMap or a WeakSet: ephemerons, found by linear probing. The collector empties
 * an entry whose key has died, and the room comes back when the table is next rebuilt. */
#ifndef JS_BUILTINS_WEAK_MAP_H
#define JS_BUILTINS_WEAK_MAP_H

#include "runtime/runtime.h"

typedef struct js_weak_entry {
    void *key; /* NULL if it is empty */
    js_value value;
    uint64_t hash; /* 0 if it has never been used, which ends a search */
} js_weak_entry;

/* Zeroed, it is empty. */
typedef struct js_weak_map {
    js_object object;
    js_weak_entry *entries; /* a JS_CLASS_WEAK_TABLE, or NULL */
    uint32_t capacity;      /* 0, or a power of two */
    uint32_t used;          /* how many hashes are not 0 */
} js_weak_map;

/* CanBeHeldWeakly, which every key below satisfies. Returns `value`, or throws a TypeError that
 * names `what`. */
js_value js_require_weak_key(js_runtime *rt, js_value value, const char *what);

/* The hole if it is absent. */
js_value js_weak_map_get(js_runtime *rt, const js_weak_map *map, js_value key);
void js_weak_map_put(js_runtime *rt, js_weak_map *map, js_value key, js_value value);
bool js_weak_map_delete(js_runtime *rt, js_weak_map *map, js_value key);

/* `index` is below the capacity. NULL if that entry is empty. */
JS_INLINE void *js_weak_key_at(js_runtime *rt, const js_weak_map *map, uint32_t index)
{
    return tn_load_weak(rt->mutator, &map->entries[index].key);
}

#endif
