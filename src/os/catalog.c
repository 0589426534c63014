/* A catalog keeps its strings end to end, and finds them by a map of their hashes. */
#include "os/vector.h"

#include <string.h>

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
