/* A hash table of records that start with a node. Several may have one key. Zeroed memory is an
 * empty table, and its user locks it. */
#ifndef TN_POOL_TABLE_H
#define TN_POOL_TABLE_H

#include "pool/metadata.h"

typedef struct tn_node {
    struct tn_node *next;
    uintptr_t key;
} tn_node;

typedef struct tn_table {
    tn_node **buckets;
    size_t capacity; /* 0 or a power of two */
    size_t count;
} tn_table;

/* Adds a record of `size` bytes of metadata, zeroed after its node, and returns it; or NULL. */
tn_node *tn_table_add_new(tn_table *table, const tn_account *account, uintptr_t key, size_t size);

/* Returns the first node with `key`, or the next with that of `node`; or NULL. */
tn_node *tn_table_find(const tn_table *table, uintptr_t key);
tn_node *tn_table_find_next(const tn_node *node);

void tn_table_remove(tn_table *table, const tn_node *node);

/* `visit` may free the node, if the table is then destroyed. */
void tn_table_visit(const tn_table *table, void (*visit)(tn_node *node, void *context),
                    void *context);

/* Frees the buckets, and leaves the table empty. */
void tn_table_destroy(tn_table *table, const tn_account *account);

#endif
