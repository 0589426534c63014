/* WeakMap and WeakSet. */
#include "builtins/weak_map.h"
#include "builtins/library.h"
#include "builtins/map.h"

/* ---- The table ---- */

enum { LEAST_CAPACITY = 8 };

static uint64_t hash_of_key(js_value key)
{
    uint64_t hash = js_is_object(key) ? tn_hash_of(js_as_cell(key)) : js_name_hash(key);
    return hash | (uint64_t)1 << 63;
}

static js_weak_entry *find(js_runtime *rt, const js_weak_map *map, js_value key, uint64_t hash)
{
    if (!map->capacity)
        return NULL;
    uint32_t mask = map->capacity - 1;
    for (uint32_t at = (uint32_t)hash & mask; map->entries[at].hash; at = (at + 1) & mask)
        if (map->entries[at].hash == hash && js_weak_key_at(rt, map, at) == js_as_cell(key))
            return &map->entries[at];
    return NULL;
}

/* The key is absent, and there is room. */
static void insert(js_runtime *rt, js_weak_map *map, void *key, js_value value, uint64_t hash)
{
    uint32_t mask = map->capacity - 1, at = (uint32_t)hash & mask;
    while (js_weak_key_at(rt, map, at))
        at = (at + 1) & mask;
    js_weak_entry *entry = &map->entries[at];
    map->used += !entry->hash;
    entry->hash = hash;
    js_store_cell(rt, map->entries, &entry->key, key);
    js_store(rt, map->entries, &entry->value, value);
}

static void rebuild(js_runtime *rt, js_weak_map *map)
{
    uint32_t live_count = 0, capacity = LEAST_CAPACITY;
    for (uint32_t i = 0; i < map->capacity; js_poll_at(rt, i++))
        live_count += js_weak_key_at(rt, map, i) != NULL;
    if (live_count >= JS_MAX_MAP_SIZE)
        js_throw_range_error(rt, "A WeakMap or a WeakSet has too many entries");
    while (capacity < 2 * live_count)
        capacity *= 2;

    js_weak_map fresh = {.entries = js_new_cell_with_tail(rt, JS_CLASS_WEAK_TABLE, capacity),
                         .capacity = capacity};
    for (uint32_t i = 0; i < map->capacity; js_poll_at(rt, i++)) {
        void *key = js_weak_key_at(rt, map, i);
        if (key)
            insert(rt, &fresh, key, tn_load_weak_value(rt->mutator, &map->entries[i].value),
                   map->entries[i].hash);
    }
    js_store_cell(rt, map, &map->entries, fresh.entries);
    map->capacity = capacity;
    map->used = fresh.used;
}

js_value js_weak_map_get(js_runtime *rt, const js_weak_map *map, js_value key)
{
    const js_weak_entry *entry = find(rt, map, key, hash_of_key(key));
    return entry ? tn_load_weak_value(rt->mutator, &entry->value) : JS_HOLE;
}

void js_weak_map_put(js_runtime *rt, js_weak_map *map, js_value key, js_value value)
{
    uint64_t hash = hash_of_key(key);
    js_weak_entry *entry = find(rt, map, key, hash);
    if (entry) {
        js_store(rt, map->entries, &entry->value, value);
        return;
    }
    if (map->used >= map->capacity / 4 * 3)
        rebuild(rt, map);
    insert(rt, map, js_as_cell(key), value, hash);
}

bool js_weak_map_delete(js_runtime *rt, js_weak_map *map, js_value key)
{
    js_weak_entry *entry = find(rt, map, key, hash_of_key(key));
    if (entry) {
        js_store(rt, map->entries, &entry->value, JS_HOLE);
        js_store_cell(rt, map->entries, &entry->key, NULL);
    }
    return entry;
}

static bool can_be_held_weakly(js_value value)
{
    return js_is_object(value) ||
           (js_is_symbol(value) && !(js_cell_flags(value) & JS_SYMBOL_REGISTERED));
}

js_value js_require_weak_key(js_runtime *rt, js_value value, const char *what)
{
    if (!can_be_held_weakly(value))
        js_throw_type_error(rt, "%s must be an object or an unregistered symbol, not %s", what,
                            js_describe(rt, value));
    return value;
}

/* ---- Methods. The variant of each is the class of its `this`. ---- */

static js_weak_map *this_collection(js_runtime *rt, const js_frame *call)
{
    js_class class = (js_class)js_callee(call)->variant;
    return js_this_of_class(rt, call, class,
                            class == JS_CLASS_WEAK_MAP ? "a WeakMap" : "a WeakSet");
}

static js_value look_up(js_runtime *rt, const js_frame *call)
{
    js_weak_map *map = this_collection(rt, call);
    js_value key = js_argument(call, 0);
    return can_be_held_weakly(key) ? js_weak_map_get(rt, map, key) : JS_HOLE;
}

static js_value get(js_runtime *rt, js_frame *call)
{
    js_value value = look_up(rt, call);
    return value ? value : JS_UNDEFINED;
}

static js_value has(js_runtime *rt, js_frame *call)
{
    return js_boolean(look_up(rt, call));
}

static js_value put(js_runtime *rt, js_frame *call)
{
    js_weak_map *map = this_collection(rt, call);
    js_value key = js_require_weak_key(rt, js_argument(call, 0), "A weak key");
    bool has_values = js_class_of(map) == JS_CLASS_WEAK_MAP;
    js_weak_map_put(rt, map, key, has_values ? js_argument(call, 1) : JS_TRUE);
    return js_cell(map);
}

static js_value delete_key(js_runtime *rt, js_frame *call)
{
    js_weak_map *map = this_collection(rt, call);
    js_value key = js_argument(call, 0);
    return js_boolean(can_be_held_weakly(key) && js_weak_map_delete(rt, map, key));
}

static js_value construct_map(js_runtime *rt, js_frame *call)
{
    return js_construct_collection(rt, call, JS_WEAK_MAP, JS_KEY(rt, set));
}

static js_value construct_set(js_runtime *rt, js_frame *call)
{
    return js_construct_collection(rt, call, JS_WEAK_SET, JS_KEY(rt, add));
}

const js_class_spec js_weak_table_class = {
    .type = {.name = "weak table",
             .tail = TN_TAIL_STRUCTS,
             .element = {.size = sizeof(js_weak_entry),
                         .key = TN_REF(js_weak_entry, key),
                         .values = TN_REF(js_weak_entry, value)}}};

const js_class_spec js_weak_map_class = {.type = {.name = "WeakMap",
                                                  .slot_names = "entries",
                                                  .size = sizeof(js_weak_map),
                                                  .refs = TN_REF(js_weak_map, entries)},
                                         .is_object = true};

const js_class_spec js_weak_set_class = {.type = {.name = "WeakSet",
                                                  .slot_names = "entries",
                                                  .size = sizeof(js_weak_map),
                                                  .refs = TN_REF(js_weak_map, entries)},
                                         .is_object = true};

static const js_member map_members[] = {
    JS_METHOD("get", get, 1, .variant = JS_CLASS_WEAK_MAP),
    JS_METHOD("set", put, 2, .variant = JS_CLASS_WEAK_MAP),
    JS_METHOD("has", has, 1, .variant = JS_CLASS_WEAK_MAP),
    JS_METHOD("delete", delete_key, 1, .variant = JS_CLASS_WEAK_MAP),
    JS_TAG("WeakMap"),
    {0}};

const js_builtin_spec js_weak_map_builtin = {.name = "WeakMap",
                                             .is_global = true,
                                             .instance_class = JS_CLASS_WEAK_MAP,
                                             .construct = construct_map,
                                             .members = map_members};

static const js_member set_members[] = {
    JS_METHOD("add", put, 1, .variant = JS_CLASS_WEAK_SET),
    JS_METHOD("has", has, 1, .variant = JS_CLASS_WEAK_SET),
    JS_METHOD("delete", delete_key, 1, .variant = JS_CLASS_WEAK_SET),
    JS_TAG("WeakSet"),
    {0}};

const js_builtin_spec js_weak_set_builtin = {.name = "WeakSet",
                                             .is_global = true,
                                             .instance_class = JS_CLASS_WEAK_SET,
                                             .construct = construct_set,
                                             .members = set_members};
