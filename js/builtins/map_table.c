#include "builtins/map_table.h"

enum { LEAST_CAPACITY = 4, LINK_SHIFT = 2, NO_LINK = 2 };

_Static_assert(NO_LINK &JS_IMMEDIATE_MASK, "a word that holds links is no cell");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "an entry starts with its link");

JS_INLINE uint32_t entry_words(const js_map *map)
{
    return js_class_of(map) == JS_CLASS_MAP ? 3 : 2;
}

JS_INLINE js_map_entry *entry_at(const js_map *map, uint32_t index)
{
    return (js_map_entry *)(map->table + map->capacity / 2 + (size_t)index * entry_words(map));
}

JS_INLINE uint32_t *bucket_of(const js_map *map, uint32_t hash)
{
    return (uint32_t *)map->table + (hash & (map->capacity - 1));
}

JS_INLINE js_map_entry *follow(const js_map *map, uint32_t link)
{
    return (js_map_entry *)(map->table + (link >> LINK_SHIFT));
}

JS_INLINE uint32_t hash_of_entry(const js_map_entry *entry)
{
    return (uint32_t)(entry->hash_and_link >> 32);
}

JS_INLINE uint64_t serial_at(const js_map *map, uint32_t index)
{
    return index < map->serial_count ? map->serials[index] : map->closed_count + index;
}

/* ---- Finding ---- */

typedef struct probe {
    js_value key; /* equal keys have equal bits, unless `has_contents` */
    uint32_t hash;
    bool has_contents; /* a string or a BigInt */
} probe;

JS_INLINE probe probe_for(js_runtime *rt, js_value key)
{
    if (js_is_cell(key)) {
        uint32_t flags = js_cell_flags(key);
        if (flags & JS_CELL_STRING)
            return (probe){key, js_string_hash(rt, js_as_string(key)), true};
        if (!(flags & JS_CELL_PRIMITIVE))
            return (probe){key, (uint32_t)tn_hash_of(js_as_cell(key)), false};
        if (flags & JS_CELL_SYMBOL)
            return (probe){key, js_name_hash(key), false};
        return (probe){key, js_bigint_hash(rt, js_as_cell(key)), true};
    }
    if (!js_is_int(key) && js_is_number(key))
        key = js_number(js_as_double(key) + 0.0); /* the sum turns -0 into 0 */
    return (probe){key, js_hash_word(js_hash_seed(rt), key), false};
}

/* The link that leads to the key's entry, or NULL. The map has a table. */
JS_INLINE uint32_t *find_link(js_runtime *rt, const js_map *map, probe wanted)
{
    for (uint32_t *link = bucket_of(map, wanted.hash); *link != NO_LINK;) {
        js_map_entry *entry = follow(map, *link);
        if (entry->key == wanted.key ||
            (hash_of_entry(entry) == wanted.hash && wanted.has_contents &&
             js_strictly_equal(rt, entry->key, wanted.key)))
            return link;
        link = (uint32_t *)&entry->hash_and_link;
    }
    return NULL;
}

js_map_entry *js_map_find(js_runtime *rt, js_map *map, js_value key)
{
    uint32_t *link = map->size ? find_link(rt, map, probe_for(rt, key)) : NULL;
    return link ? follow(map, *link) : NULL;
}

/* ---- Changing ---- */

/* Makes `entry` the first in its bucket. The caller fills in the key. */
JS_INLINE void link_entry(js_value *table, uint32_t capacity, js_map_entry *entry, uint32_t hash)
{
    uint32_t *bucket = (uint32_t *)table + (hash & (capacity - 1));
    /* In one store: a marker may be reading, and half of this word could look like a cell. */
    __atomic_store_n(&entry->hash_and_link, (uint64_t)hash << 32 | *bucket, __ATOMIC_RELAXED);
    *bucket = (uint32_t)((js_value *)entry - table) << LINK_SHIFT | NO_LINK;
}

/* Gives `to` a new table with the entries of `from`, which may be the same map, and no gaps. */
static void fill_table(js_runtime *rt, js_map *to, const js_map *from, uint32_t capacity)
{
    uint32_t words = entry_words(from);
    js_value *table = js_new_values(rt, capacity / 2 + (size_t)capacity * words);
    js_value *next = table + capacity / 2;
    tn_will_change(rt->mutator, table);
    for (uint32_t i = 0; i < capacity / 2; js_poll_at(rt, i++))
        table[i] = (uint64_t)NO_LINK << 32 | NO_LINK;
    for (uint32_t i = from->first; i < from->used; js_poll_at(rt, i++)) {
        const js_map_entry *source = entry_at(from, i);
        if (!source->key)
            continue;
        js_map_entry *entry = (js_map_entry *)next;
        link_entry(table, capacity, entry, hash_of_entry(source));
        entry->key = source->key;
        if (words == 3)
            entry->value = source->value;
        next += words;
    }
    js_store_cell(rt, to, &to->table, table);
    to->capacity = capacity;
    to->used = from->size;
    to->first = 0;
}

/* Notes that all the gaps among `used` places have been closed. */
static void renumber(js_runtime *rt, js_map *map, uint32_t used, const uint64_t *serials)
{
    map->closed_count += used - map->size;
    map->serial_count = serials ? map->size : 0;
    js_store_cell(rt, map, &map->serials, serials);
}

static uint64_t *list_serials(js_runtime *rt, const js_map *map)
{
    uint64_t *serials = js_new_bytes(rt, map->size * sizeof *serials), *next = serials;
    for (uint32_t i = map->first; i < map->used; js_poll_at(rt, i++))
        if (entry_at(map, i)->key)
            *next++ = serial_at(map, i);
    return serials;
}

/* Leaves room for half as many entries again, so that the work is spread over as many changes. */
static JS_NOINLINE void rebuild(js_runtime *rt, js_map *map)
{
    uint32_t capacity = LEAST_CAPACITY, used = map->used;
    while (capacity < map->size + map->size / 2)
        capacity *= 2;
    bool has_gaps = used != map->size;
    uint64_t *serials = has_gaps && map->has_had_cursor ? list_serials(rt, map) : NULL;
    fill_table(rt, map, map, capacity);
    if (has_gaps)
        renumber(rt, map, used, serials);
}

js_map_entry *js_map_ensure(js_runtime *rt, js_map *map, js_value key)
{
    probe wanted = probe_for(rt, key);
    uint32_t *link = map->size ? find_link(rt, map, wanted) : NULL;
    if (link)
        return follow(map, *link);
    if (JS_UNLIKELY(map->size == JS_MAX_MAP_SIZE))
        js_throw_range_error(rt, "A Map or a Set can hold at most %u entries", JS_MAX_MAP_SIZE);
    if (JS_UNLIKELY(map->used == map->capacity))
        rebuild(rt, map);
    js_map_entry *entry = entry_at(map, map->used++);
    link_entry(map->table, map->capacity, entry, wanted.hash);
    js_store(rt, map->table, &entry->key, wanted.key);
    map->size++;
    return entry;
}

static js_value shrink(js_runtime *rt, void *map)
{
    rebuild(rt, map);
    return JS_UNDEFINED;
}

bool js_map_delete(js_runtime *rt, js_map *map, js_value key)
{
    uint32_t *link = map->size ? find_link(rt, map, probe_for(rt, key)) : NULL;
    if (!link)
        return false;

    js_map_entry *entry = follow(map, *link);
    *link = (uint32_t)entry->hash_and_link;
    js_store(rt, map->table, &entry->key, JS_HOLE);
    if (js_class_of(map) == JS_CLASS_MAP)
        js_store(rt, map->table, &entry->value, JS_HOLE);
    map->size--;

    /* A queue asks for its oldest key again and again, and must not cross these each time. */
    while (map->first < map->used && !entry_at(map, map->first)->key)
        map->first++;

    /* Deleting is how a script recovers from a lack of memory, so that must not make it fail. */
    js_value ignored;
    if (JS_UNLIKELY(map->size == map->capacity / 8 && map->capacity > 4 * LEAST_CAPACITY))
        js_try(rt, shrink, map, &ignored);
    return true;
}

void js_map_clear(js_runtime *rt, js_map *map)
{
    map->size = 0;
    renumber(rt, map, map->used, NULL);
    map->capacity = map->used = map->first = 0;
    js_store_cell(rt, map, &map->table, NULL);
}

void js_map_copy(js_runtime *rt, js_map *to, const js_map *from)
{
    if (from->size)
        fill_table(rt, to, from, from->capacity);
    to->size = from->size;
}

/* ---- Cursors ---- */

/* The first index whose serial is at least that. */
static uint32_t index_of_serial(const js_map *map, uint64_t serial)
{
    uint32_t low = 0, high = map->used;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (serial_at(map, middle) < serial)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const js_map_entry *js_map_step(const js_map *map, js_map_cursor *cursor)
{
    if (JS_UNLIKELY(cursor->closed_count != map->closed_count)) {
        cursor->closed_count = map->closed_count;
        cursor->index = index_of_serial(map, cursor->serial);
    }
    for (uint32_t i = JS_MAX(cursor->index, map->first); i < map->used; i++) {
        const js_map_entry *entry = entry_at(map, i);
        if (entry->key) {
            cursor->index = i + 1;
            cursor->serial = serial_at(map, i) + 1;
            return entry;
        }
    }
    return NULL;
}
