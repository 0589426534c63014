/* A map is probed linearly. A removal closes its gap, and so leaves no tombstone. */
#include "os/vector.h"

#define FIRST_PAIR_COUNT 256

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
