/* Map and Set as scripts see them: their iterators, and the steps that other built-ins share. */
#ifndef JS_BUILTINS_MAP_H
#define JS_BUILTINS_MAP_H

#include "builtins/map_table.h"

typedef struct js_map_iterator {
    js_object object;
    js_map *map; /* NULL once it is done */
    js_map_cursor cursor;
    js_iterated kind;
} js_map_iterator;

JS_INLINE js_value js_new_entry(js_runtime *rt, js_value key, js_value value)
{
    return js_cell(js_new_array_of(rt, (js_value[]){key, value}, 2));
}

/* A Set's keys are also its values. */
JS_INLINE js_value js_value_of_entry(const js_map *map, const js_map_entry *entry)
{
    return js_class_of(map) == JS_CLASS_MAP ? entry->value : entry->key;
}

/* What `iterator` gives for that entry of its collection. */
JS_INLINE js_value js_map_item(js_runtime *rt, const js_map_iterator *iterator,
                               const js_map_entry *entry)
{
    if (iterator->kind == JS_ITERATE_KEYS)
        return entry->key;
    js_value value = js_value_of_entry(iterator->map, entry);
    return iterator->kind == JS_ITERATE_VALUES ? value : js_new_entry(rt, entry->key, value);
}

/* Returns the key. */
js_value js_read_entry(js_runtime *rt, js_value entry, js_value *value);

/* The constructor of any of the four collections. `adder` is `set` or `add`. */
js_value js_construct_collection(js_runtime *rt, js_frame *call, js_builtin builtin, js_key adder);

/* GroupBy, as a Map of arrays. */
js_map *js_group_by(js_runtime *rt, js_value items, js_value callback, bool has_property_keys);

/* Set.prototype.union and its kin. */
extern const js_member js_set_operations[];

#endif
