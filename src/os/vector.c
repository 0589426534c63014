#include "os/vector.h"

#include "os/memory.h"

#include <string.h>

#define FIRST_PAIR_COUNT 256

static void *enlarge(const tn_vector *vector, size_t size)
{
    void *items = vector->items ? tn_os_remap(vector->items, vector->mapped_bytes, size) : NULL;
    if (!items && (items = tn_os_map(size, 1)) && vector->items) { /* remapping may not move it */
        memcpy(items, vector->items, vector->mapped_bytes);
        tn_os_unmap(vector->items, vector->mapped_bytes);
    }
    return items;
}

void *tn_vector_extend(tn_vector *vector, size_t item_size, size_t count)
{
    size_t needed = (vector->count + count) * item_size;
    if (needed > vector->mapped_bytes || !vector->items) {
        size_t size = tn_round_up(tn_max(needed, 2 * vector->mapped_bytes + 1), tn_os_page_size());
        void *items = enlarge(vector, size);
        if (!items)
            return NULL;
        vector->items = items;
        vector->mapped_bytes = size;
    }
    vector->count += count;
    return (char *)vector->items + needed - count * item_size;
}

void tn_vector_destroy(tn_vector *vector)
{
    if (vector->items)
        tn_os_unmap(vector->items, vector->mapped_bytes);
    *vector = (tn_vector){0};
}

/* ---- Maps ---- */

/* The pair with `key`, or the empty one where it would go. */
static tn_pair *probe(const tn_map *map, uint64_t key)
{
    tn_pair *pairs = map->pairs.items;
    size_t mask = map->pairs.count - 1, at = tn_scramble(key) & mask;
    while (pairs[at].key && pairs[at].key != key)
        at = (at + 1) & mask;
    return &pairs[at];
}

uint64_t tn_map_get(const tn_map *map, uint64_t key)
{
    return map->count ? probe(map, key)->value : 0;
}

static bool grow(tn_map *map)
{
    tn_map grown = {.count = map->count};
    if (!tn_vector_extend(&grown.pairs, sizeof(tn_pair),
                          tn_max(2 * map->pairs.count, FIRST_PAIR_COUNT)))
        return false;
    TN_VECTOR_EACH (const tn_pair, pair, &map->pairs)
        if (pair->key)
            *probe(&grown, pair->key) = *pair;
    tn_map_destroy(map);
    *map = grown;
    return true;
}

bool tn_map_set(tn_map *map, uint64_t key, uint64_t value)
{
    if (map->count >= map->pairs.count / 4 * 3 && !grow(map))
        return false;
    tn_pair *pair = probe(map, key);
    map->count += !pair->key;
    *pair = (tn_pair){key, value};
    return true;
}

uint64_t tn_map_remove(tn_map *map, uint64_t key)
{
    tn_pair *pairs = map->pairs.items, *found = map->count ? probe(map, key) : NULL;
    if (!found || !found->key)
        return 0;
    uint64_t value = found->value;
    size_t mask = map->pairs.count - 1, gap = (size_t)(found - pairs);
    for (size_t at = (gap + 1) & mask; pairs[at].key; at = (at + 1) & mask) {
        if (((at - tn_scramble(pairs[at].key)) & mask) >= ((at - gap) & mask)) {
            pairs[gap] = pairs[at];
            gap = at;
        }
    }
    pairs[gap] = (tn_pair){0};
    map->count--;
    return value;
}

void tn_map_destroy(tn_map *map)
{
    tn_vector_destroy(&map->pairs);
    map->count = 0;
}

/* ---- Catalogs ---- */

typedef struct place {
    size_t offset, size;
} place;

static uint64_t hash_of(const char *bytes, size_t size)
{
    uint64_t hash = size, word;
    for (; size >= sizeof word; size -= sizeof word, bytes += sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = tn_scramble(hash ^ word);
    }
    for (word = 0; size--;)
        word = word << 8 | (uint8_t)bytes[size];
    return tn_scramble(hash ^ word) | 1;
}

/* Strings with one hash take the odd keys that follow it. Sets `key` to the first that is free. */
static size_t find(const tn_catalog *catalog, const void *bytes, size_t size, uint64_t *key)
{
    size_t number, known_size;
    for (*key = hash_of(bytes, size); (number = tn_map_get(&catalog->by_hash, *key)); *key += 2) {
        const void *known = tn_catalog_at(catalog, number, &known_size);
        if (known_size == size && !memcmp(known, bytes, size))
            break;
    }
    return number;
}

size_t tn_catalog_find(const tn_catalog *catalog, const void *bytes, size_t size)
{
    return find(catalog, bytes, size, &(uint64_t){0});
}

size_t tn_catalog_add(tn_catalog *catalog, const void *bytes, size_t size)
{
    uint64_t key;
    size_t number = find(catalog, bytes, size, &key), offset = catalog->bytes.count;
    if (number)
        return number;
    char *copy = tn_vector_extend(&catalog->bytes, 1, tn_round_up(size + 1, sizeof(uint64_t)));
    place *added = copy ? TN_VECTOR_ADD(&catalog->places, place) : NULL;
    if (!added)
        return 0;
    memcpy(copy, bytes, size);
    *added = (place){offset, size};
    if (tn_map_set(&catalog->by_hash, key, catalog->places.count))
        return catalog->places.count;
    catalog->places.count--;
    return 0;
}

const void *tn_catalog_at(const tn_catalog *catalog, size_t number, size_t *size)
{
    const place *found = (const place *)catalog->places.items + number - 1;
    if (size)
        *size = found->size;
    return (const char *)catalog->bytes.items + found->offset;
}

void tn_catalog_destroy(tn_catalog *catalog)
{
    tn_vector_destroy(&catalog->bytes);
    tn_vector_destroy(&catalog->places);
    tn_map_destroy(&catalog->by_hash);
}
