/* Chains of ephemerons, in which each value leads to the next key. */
#ifndef TESTS_GC_EPHEMERONS_H
#define TESTS_GC_EPHEMERONS_H

#include "fixture.h"

enum { KEYS, MAP }; /* roots */

typedef struct entry {
    struct node *key, *value;
} entry;

typedef enum chain_order { CHAIN_FORWARD, CHAIN_BACKWARD, CHAIN_SCATTERED } chain_order;

typedef struct chain {
    size_t length; /* no multiple of 7919 */
    chain_order order;
    bool is_flat; /* one array of entries, or else a list of objects */
} chain;

/* An array of entries, and a single one. */
tn_type define_map(fixture *heap);
tn_type define_entry(fixture *heap);

/* Leaves a list of the keys in root KEYS. */
void chain_build(fixture *heap, chain shape);

/* Whether the links from `first` on are whole, and those before it are cleared. */
bool chain_lives_from(fixture *heap, chain shape, size_t first);

#endif
