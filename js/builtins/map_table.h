/* The hash table of a Map or a Set, which keeps its entries in the order they were added.
 *
 * It is one vector of values: the buckets, and then the entries. A new entry goes at the end, and a
 * deleted one leaves a gap until the table is rebuilt. A link, in a bucket or an entry, is the word
 * at which an entry starts, shifted, with a bit set that makes the collector pass over it.
 *
 * An entry's serial is how many were added before it. Closing gaps changes indices but not serials,
 * so a cursor finds its place again by one, and a table need not know of its cursors.
 */
#ifndef JS_BUILTINS_MAP_TABLE_H
#define JS_BUILTINS_MAP_TABLE_H

#include "runtime/runtime.h"

#define JS_MAX_MAP_SIZE ((uint32_t)1 << 26)

typedef struct js_map_entry {
    uint64_t hash_and_link; /* the link is the low half */
    js_value key;           /* the hole in a gap */
    js_value value;         /* a Set's entries end before this */
} js_map_entry;

/* Zeroed, it is empty. */
typedef struct js_map {
    js_object object;
    js_value *table;   /* NULL while `capacity` is 0 */
    uint32_t capacity; /* of entries and of buckets: a power of two */
    uint32_t size;
    uint32_t used;  /* entries and gaps */
    uint32_t first; /* there are only gaps before it */

    /* The serials of the first `serial_count` entries are listed. Any other's is its index plus
     * `closed_count`, the number of gaps ever closed. */
    uint64_t *serials;
    uint64_t closed_count;
    uint32_t serial_count;
    bool has_had_cursor; /* until then, no serial needs keeping */
} js_map;

/* Keys are compared by SameValueZero. An entry lasts until the map next changes. */
js_map_entry *js_map_find(js_runtime *rt, js_map *map, js_value key);

/* Finds the entry, or adds one whose value is the hole. A RangeError past JS_MAX_MAP_SIZE. */
js_map_entry *js_map_ensure(js_runtime *rt, js_map *map, js_value key);

JS_INLINE void js_map_put(js_runtime *rt, js_map *map, js_value key, js_value value)
{
    js_map_entry *entry = js_map_ensure(rt, map, key);
    js_store(rt, map->table, &entry->value, value);
}

/* These two return whether they changed it. */
JS_INLINE bool js_set_add(js_runtime *rt, js_map *set, js_value key)
{
    uint32_t size = set->size;
    js_map_ensure(rt, set, key);
    return set->size != size;
}

bool js_map_delete(js_runtime *rt, js_map *map, js_value key);

void js_map_clear(js_runtime *rt, js_map *map);

/* Gives a new map the entries of another of its class. */
void js_map_copy(js_runtime *rt, js_map *to, const js_map *from);

/* ---- Cursors. The map may change in any way between steps. ---- */

typedef struct js_map_cursor {
    uint64_t serial;       /* the least that it has yet to visit */
    uint64_t closed_count; /* the map's, when `index` was right */
    uint32_t index;
} js_map_cursor;

JS_INLINE js_map_cursor js_map_open(js_map *map)
{
    map->has_had_cursor = true;
    return (js_map_cursor){.closed_count = map->closed_count};
}

/* NULL at the end. */
const js_map_entry *js_map_step(const js_map *map, js_map_cursor *cursor);

#endif
