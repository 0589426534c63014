/* Tables for inspection. Their memory comes straight from the system, so they change no figure that
 * is being measured, work at a limit, and may be used under any lock. Zeroed memory is an empty
 * one. */
#ifndef TN_OS_VECTOR_H
#define TN_OS_VECTOR_H

#include "base/bits.h"

typedef struct tn_vector {
    void *items;
    size_t count;
    size_t mapped_bytes;
} tn_vector;

/* Adds `count` items, which may move the others, and returns the first; or NULL. They are zero,
 * unless the vector has been shortened. */
void *tn_vector_extend(tn_vector *vector, size_t item_size, size_t count);
void tn_vector_destroy(tn_vector *vector);

#define TN_VECTOR_ADD(vector, type) ((type *)tn_vector_extend(vector, sizeof(type), 1))

#define TN_VECTOR_EACH(type, item, vector)                                                       \
    for (type *item = (vector)->items; item && item < (type *)(vector)->items + (vector)->count; \
         item++)

/* ---- A map from words to words (map.c). 0 is no key, and is an absent key's value. ---- */

typedef struct tn_pair {
    uint64_t key, value;
} tn_pair;

typedef struct tn_map {
    tn_vector pairs; /* 0 or a power of two of them, at most three quarters taken */
    size_t count;
} tn_map;

uint64_t tn_map_get(const tn_map *map, uint64_t key);

/* Returns false when memory runs out. */
bool tn_map_set(tn_map *map, uint64_t key, uint64_t value);

/* Returns the value. It may move later pairs back. */
uint64_t tn_map_remove(tn_map *map, uint64_t key);
void tn_map_destroy(tn_map *map);

/* ---- A set of byte strings, numbered from 1 as they are added (catalog.c) ---- */

typedef struct tn_catalog {
    tn_vector bytes; /* each string starts at a whole word, and has a zero byte after it */
    tn_vector places;
    tn_map by_hash;
} tn_catalog;

/* Both return the string's number; or 0 if it is absent, or if memory runs out. */
size_t tn_catalog_find(const tn_catalog *catalog, const void *bytes, size_t size);
size_t tn_catalog_add(tn_catalog *catalog, const void *bytes, size_t size);

/* Valid until the next is added. `size` may be NULL. */
const void *tn_catalog_at(const tn_catalog *catalog, size_t number, size_t *size);

static inline size_t tn_catalog_count(const tn_catalog *catalog)
{
    return catalog->places.count;
}

void tn_catalog_destroy(tn_catalog *catalog);

#endif
