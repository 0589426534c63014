/* Map, Set and their iterators. */
#include "builtins/map.h"
#include "builtins/library.h"
#include "builtins/properties.h"

/* A function that Map and Set share has the class of its `this` in the low byte of its variant. One
 * that makes an iterator has a js_iterated above that. */
enum { KIND_SHIFT = 8 };

JS_INLINE js_map *this_of_class(js_runtime *rt, const js_frame *call, js_class class)
{
    if (JS_UNLIKELY(!js_has_class(js_this(call), class)))
        js_throw_wrong_this(rt, class == JS_CLASS_MAP ? "a Map" : "a Set");
    return js_as_cell(js_this(call));
}

JS_INLINE js_map *this_collection(js_runtime *rt, const js_frame *call)
{
    return this_of_class(rt, call, (js_class)(uint8_t)js_callee(call)->variant);
}

/* ---- Methods ---- */

static js_value get(js_runtime *rt, js_frame *call)
{
    js_map *map = this_of_class(rt, call, JS_CLASS_MAP);
    const js_map_entry *entry = js_map_find(rt, map, js_argument(call, 0));
    return entry ? entry->value : JS_UNDEFINED;
}

static js_value set(js_runtime *rt, js_frame *call)
{
    js_map *map = this_of_class(rt, call, JS_CLASS_MAP);
    js_map_put(rt, map, js_argument(call, 0), js_argument(call, 1));
    return js_cell(map);
}

static js_value add(js_runtime *rt, js_frame *call)
{
    js_map_ensure(rt, this_of_class(rt, call, JS_CLASS_SET), js_argument(call, 0));
    return js_this(call);
}

static js_value has(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_map_find(rt, this_collection(rt, call), js_argument(call, 0)));
}

static js_value delete_key(js_runtime *rt, js_frame *call)
{
    return js_boolean(js_map_delete(rt, this_collection(rt, call), js_argument(call, 0)));
}

static js_value clear(js_runtime *rt, js_frame *call)
{
    js_map_clear(rt, this_collection(rt, call));
    return JS_UNDEFINED;
}

static js_value get_size(js_runtime *rt, js_frame *call)
{
    return js_int((int32_t)this_collection(rt, call)->size);
}

static js_value for_each(js_runtime *rt, js_frame *call)
{
    js_map *map = this_collection(rt, call);
    js_value callback = js_require_callable(rt, js_argument(call, 0));
    js_map_cursor cursor = js_map_open(map);
    for (const js_map_entry *entry; (entry = js_map_step(map, &cursor));)
        js_call(rt, callback, js_argument(call, 1),
                JS_ARGUMENTS(js_value_of_entry(map, entry), entry->key, js_cell(map)));
    return JS_UNDEFINED;
}

/* ---- Iterators ---- */

static js_value iterate(js_runtime *rt, js_frame *call)
{
    js_map *map = this_collection(rt, call);
    js_map_iterator *iterator =
        js_new_builtin(rt, js_class_of(map) == JS_CLASS_MAP ? JS_MAP_ITERATOR : JS_SET_ITERATOR);
    js_store_cell(rt, iterator, &iterator->map, map);
    iterator->cursor = js_map_open(map);
    iterator->kind = (js_iterated)(js_callee(call)->variant >> KIND_SHIFT);
    return js_cell(iterator);
}

static js_value step(js_runtime *rt, js_object *object)
{
    js_map_iterator *iterator = (js_map_iterator *)object;
    const js_map *map = iterator->map;
    const js_map_entry *entry = map ? js_map_step(map, &iterator->cursor) : NULL;
    if (!entry) {
        js_store_cell(rt, iterator, &iterator->map, NULL);
        return JS_HOLE;
    }
    return js_map_item(rt, iterator, entry);
}

static js_value next_of_map(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_of_class(rt, call, JS_CLASS_MAP_ITERATOR, "a Map's iterator");
    return js_result_of_step(rt, step(rt, self));
}

static js_value next_of_set(js_runtime *rt, js_frame *call)
{
    js_object *self = js_this_of_class(rt, call, JS_CLASS_SET_ITERATOR, "a Set's iterator");
    return js_result_of_step(rt, step(rt, self));
}

/* ---- Filling ---- */

js_value js_read_entry(js_runtime *rt, js_value entry, js_value *value)
{
    js_object *pair = js_require_object(rt, entry, "An entry");
    js_value key = js_get_index(rt, pair, 0);
    *value = js_get_index(rt, pair, 1);
    return key;
}

typedef struct filling {
    js_value collection, adder;
    bool takes_entries;
} filling;

static bool add_item(js_runtime *rt, js_value item, void *context)
{
    const filling *to = context;
    js_value arguments[] = {item, JS_UNDEFINED};
    if (to->takes_entries)
        arguments[0] = js_read_entry(rt, item, &arguments[1]);

    if (js_is_native(to->adder, set) && js_has_class(to->collection, JS_CLASS_MAP))
        js_map_put(rt, js_as_cell(to->collection), arguments[0], arguments[1]);
    else if (js_is_native(to->adder, add) && js_has_class(to->collection, JS_CLASS_SET))
        js_map_ensure(rt, js_as_cell(to->collection), item);
    else
        js_call(rt, to->adder, to->collection, to->takes_entries ? 2 : 1, arguments);
    return true;
}

/* If `source` is a fresh iterator that would only copy its collection, does that at once. */
static bool copy_whole(js_runtime *rt, const filling *to, js_iteration source)
{
    js_map *map = js_as_cell(to->collection);
    bool is_map = js_class_of(map) == JS_CLASS_MAP;
    if ((!is_map && js_class_of(map) != JS_CLASS_SET) || map->used ||
        !js_is_native(to->adder, is_map ? set : add) ||
        !js_is_native(source.next, is_map ? next_of_map : next_of_set) ||
        !js_has_class(source.iterator, is_map ? JS_CLASS_MAP_ITERATOR : JS_CLASS_SET_ITERATOR))
        return false;
    js_map_iterator *iterator = js_as_cell(source.iterator);
    if (!iterator->map || iterator->cursor.serial ||
        (iterator->kind == JS_ITERATE_ENTRIES) != is_map)
        return false;
    js_map_copy(rt, map, iterator->map);
    js_store_cell(rt, iterator, &iterator->map, NULL);
    return true;
}

js_value js_construct_collection(js_runtime *rt, js_frame *call, js_builtin builtin, js_key adder)
{
    js_object *collection = js_construct_builtin(rt, call, builtin);
    if (js_is_nullish(js_argument(call, 0)))
        return js_cell(collection);
    filling to = {.collection = js_cell(collection),
                  .adder = js_require_callable(rt, js_get(rt, collection, adder)),
                  .takes_entries = adder == JS_KEY(rt, set)};
    js_iteration source = js_iteration_open(rt, js_argument(call, 0));
    if (!copy_whole(rt, &to, source))
        js_iterate(rt, source, add_item, &to);
    return to.collection;
}

static js_value construct_map(js_runtime *rt, js_frame *call)
{
    return js_construct_collection(rt, call, JS_MAP, JS_KEY(rt, set));
}

static js_value construct_set(js_runtime *rt, js_frame *call)
{
    return js_construct_collection(rt, call, JS_SET, JS_KEY(rt, add));
}

typedef struct grouping {
    js_map *groups;
    js_value callback;
    int64_t index;
    bool has_property_keys;
} grouping;

static bool add_to_group(js_runtime *rt, js_value item, void *context)
{
    grouping *by = context;
    js_value arguments[] = {item, js_integer(by->index++)};
    js_value key = js_call(rt, by->callback, JS_UNDEFINED, 2, arguments);
    if (by->has_property_keys)
        key = js_key_to_value(rt, js_to_key(rt, key));
    const js_map_entry *group = js_map_find(rt, by->groups, key);
    if (group)
        js_array_push(rt, js_as_cell(group->value), item);
    else
        js_map_put(rt, by->groups, key, js_cell(js_new_array_of(rt, &item, 1)));
    return true;
}

js_map *js_group_by(js_runtime *rt, js_value items, js_value callback, bool has_property_keys)
{
    grouping by = {.groups = js_new_builtin(rt, JS_MAP),
                   .callback = js_require_callable(rt, callback),
                   .has_property_keys = has_property_keys};
    js_iterate(rt, js_iteration_open(rt, items), add_to_group, &by);
    return by.groups;
}

static js_value group_by(js_runtime *rt, js_frame *call)
{
    return js_cell(js_group_by(rt, js_argument(call, 0), js_argument(call, 1), false));
}

/* ---- Tables ---- */

#define COLLECTION_CLASS(text)                                             \
    {                                                                      \
        .type = {.name = (text),                                           \
                 .slot_names = "table, serials",                           \
                 .size = sizeof(js_map),                                   \
                 .refs = TN_REF(js_map, table) | TN_REF(js_map, serials)}, \
        .is_object = true                                                  \
    }
#define ITERATOR_CLASS(text, next_function)                      \
    {                                                            \
        .type = {.name = (text),                                 \
                 .slot_names = "collection",                     \
                 .size = sizeof(js_map_iterator),                \
                 .refs = TN_REF(js_map_iterator, map)},          \
        .is_object = true, .next = (next_function), .step = step \
    }

const js_class_spec js_map_class = COLLECTION_CLASS("Map");
const js_class_spec js_set_class = COLLECTION_CLASS("Set");
const js_class_spec js_map_iterator_class = ITERATOR_CLASS("Map Iterator", next_of_map);
const js_class_spec js_set_iterator_class = ITERATOR_CLASS("Set Iterator", next_of_set);

/* clang-format off */
#define SHARED_MEMBERS(class)                                                                      \
    JS_METHOD("has", has, 1, .variant = (class)),                                                  \
    JS_METHOD("delete", delete_key, 1, .variant = (class)),                                        \
    JS_METHOD("clear", clear, 0, .variant = (class)),                                              \
    JS_METHOD("forEach", for_each, 1, .variant = (class)),                                         \
    JS_GETTER("size", get_size, .variant = (class)),                                               \
    JS_METHOD("entries", iterate, 0, .variant = (class) | JS_ITERATE_ENTRIES << KIND_SHIFT),       \
    JS_METHOD("values", iterate, 0, .variant = (class) | JS_ITERATE_VALUES << KIND_SHIFT)
/* clang-format on */

static const js_member map_statics[] = {
    JS_METHOD("groupBy", group_by, 2), JS_GETTER("@@species", js_return_this), {0}};

static const js_member map_members[] = {
    JS_METHOD("get", get, 1),
    JS_METHOD("set", set, 2),
    SHARED_MEMBERS(JS_CLASS_MAP),
    JS_METHOD("keys", iterate, 0, .variant = JS_CLASS_MAP | JS_ITERATE_KEYS << KIND_SHIFT),
    JS_ALIAS("@@iterator", "entries"),
    JS_TAG("Map"),
    {0}};

const js_builtin_spec js_map_builtin = {.name = "Map",
                                        .is_global = true,
                                        .instance_class = JS_CLASS_MAP,
                                        .construct = construct_map,
                                        .statics = map_statics,
                                        .members = map_members};

static const js_member set_statics[] = {JS_GETTER("@@species", js_return_this), {0}};

static const js_member set_members[] = {JS_METHOD("add", add, 1),
                                        SHARED_MEMBERS(JS_CLASS_SET),
                                        JS_ALIAS("keys", "values"),
                                        JS_ALIAS("@@iterator", "values"),
                                        JS_TAG("Set"),
                                        {0}};

static void finish_set(js_runtime *rt, js_builtin_objects *made)
{
    js_add_members(rt, made->prototype, js_set_operations);
}

const js_builtin_spec js_set_builtin = {.name = "Set",
                                        .is_global = true,
                                        .instance_class = JS_CLASS_SET,
                                        .construct = construct_set,
                                        .statics = set_statics,
                                        .members = set_members,
                                        .finish = finish_set};

static const js_member map_iterator_members[] = {
    JS_METHOD("next", next_of_map, 0), JS_TAG("Map Iterator"), {0}};

const js_builtin_spec js_map_iterator_builtin = {.name = "Map Iterator",
                                                 .parent = JS_ITERATOR,
                                                 .instance_class = JS_CLASS_MAP_ITERATOR,
                                                 .members = map_iterator_members};

static const js_member set_iterator_members[] = {
    JS_METHOD("next", next_of_set, 0), JS_TAG("Set Iterator"), {0}};

const js_builtin_spec js_set_iterator_builtin = {.name = "Set Iterator",
                                                 .parent = JS_ITERATOR,
                                                 .instance_class = JS_CLASS_SET_ITERATOR,
                                                 .members = set_iterator_members};
