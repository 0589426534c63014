/* Mappings of their own, for blocks so large that resizing should move pages and not bytes.
 *
 * The kernel picks the address when one moves, so a mapping is aligned only to a system page. Its
 * entry is that of the unit that it starts in; it is longer than a unit, so no other can start
 * there. Only the system pool has them. Callers hold no lock.
 */
#ifndef TN_POOL_MAPPING_H
#define TN_POOL_MAPPING_H

#include "pool/pool.h"

typedef struct tn_mapping {
    tn_span span;
    char *start;
    size_t size;
} tn_mapping;

/* Returns at least `size` zeroed bytes, for the caller to tag TN_SPAN_MAPPING; or NULL. */
tn_mapping *tn_mapping_create(const tn_account *account, size_t size, size_t alignment);

/* Returns the mapping's new entry, or NULL with the old one untouched. */
tn_mapping *tn_mapping_resize(const tn_account *account, tn_mapping *mapping, size_t size);

void tn_mapping_destroy(const tn_account *account, tn_mapping *mapping);

/* As tn_pagemap_find, and also knows the part of a unit in which a mapping ends. */
tn_span *tn_span_find(const void *address);

#endif
