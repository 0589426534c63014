#include "pool/table.h"

#include "base/bits.h"

#define FIRST_CAPACITY 32

static tn_node **bucket_of(const tn_table *table, uintptr_t key)
{
    return &table->buckets[tn_scramble(key) & (table->capacity - 1)];
}

static void insert(tn_node *node, void *context)
{
    tn_table *table = context;
    tn_node **bucket = bucket_of(table, node->key);
    node->next = *bucket;
    *bucket = node;
    table->count++;
}

/* Should it fail, the chains just get longer. */
static void grow(tn_table *table, const tn_account *account)
{
    tn_table grown = {.capacity = tn_max(2 * table->count, FIRST_CAPACITY)};
    grown.buckets = tn_metadata_alloc(account, grown.capacity * sizeof(void *));
    if (!grown.buckets)
        return;
    tn_table_visit(table, insert, &grown);
    tn_table_destroy(table, account);
    *table = grown;
}

tn_node *tn_table_add_new(tn_table *table, const tn_account *account, uintptr_t key, size_t size)
{
    if (!table->capacity || (table->count >= table->capacity && tn_is_power_of_two(table->count)))
        grow(table, account);
    tn_node *node = table->capacity ? tn_metadata_alloc(account, size) : NULL;
    if (node) {
        node->key = key;
        insert(node, table);
    }
    return node;
}

static tn_node *first_from(tn_node *node, uintptr_t key)
{
    while (node && node->key != key)
        node = node->next;
    return node;
}

tn_node *tn_table_find(const tn_table *table, uintptr_t key)
{
    return table->capacity ? first_from(*bucket_of(table, key), key) : NULL;
}

tn_node *tn_table_find_next(const tn_node *node)
{
    return first_from(node->next, node->key);
}

void tn_table_remove(tn_table *table, const tn_node *node)
{
    tn_node **link = bucket_of(table, node->key);
    while (*link != node)
        link = &(*link)->next;
    *link = node->next;
    table->count--;
}

void tn_table_visit(const tn_table *table, void (*visit)(tn_node *node, void *context),
                    void *context)
{
    for (size_t i = 0; i < table->capacity; i++) {
        for (tn_node *node = table->buckets[i], *next; node; node = next) {
            next = node->next;
            visit(node, context);
        }
    }
}

void tn_table_destroy(tn_table *table, const tn_account *account)
{
    tn_metadata_free(account, table->buckets, table->capacity * sizeof(void *));
    *table = (tn_table){0};
}
