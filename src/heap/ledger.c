#include "heap/ledger.h"

#include <string.h>

#define FIRST_CAPACITY 1024

typedef struct table {
    tn_node **buckets;
    size_t capacity; /* 0 or a power of two */
    size_t count;
} table;

tn_lock tn_ledger_lock;
static table records, traces;
static tn_record departed[16]; /* newest first */

static tn_node **bucket_of(const table *in, uintptr_t key)
{
    return &in->buckets[tn_scramble(key) & (in->capacity - 1)];
}

static tn_node *find(const table *in, uintptr_t key)
{
    tn_node *node = in->capacity ? *bucket_of(in, key) : NULL;
    while (node && node->key != key)
        node = node->next;
    return node;
}

static void insert(table *in, tn_node *node)
{
    node->next = *bucket_of(in, node->key);
    *bucket_of(in, node->key) = node;
    in->count++;
}

/* Should it fail, the chains just get longer. */
static void grow(table *old)
{
    table grown = {.capacity = tn_max(2 * old->capacity, FIRST_CAPACITY)};
    grown.buckets = tn_metadata_alloc(&tn_unpaid_account, grown.capacity * sizeof(void *));
    if (!grown.buckets)
        return;
    for (size_t i = 0; i < old->capacity; i++) {
        for (tn_node *node; (node = old->buckets[i]);) {
            old->buckets[i] = node->next;
            insert(&grown, node);
        }
    }
    tn_metadata_free(&tn_unpaid_account, old->buckets, old->capacity * sizeof(void *));
    *old = grown;
}

static tn_node *add(table *to, uintptr_t key, size_t size)
{
    if (to->count >= to->capacity)
        grow(to);
    tn_node *node = to->capacity ? tn_metadata_alloc(&tn_unpaid_account, size) : NULL;
    if (node) {
        node->key = key;
        insert(to, node);
    }
    return node;
}

tn_record *tn_ledger_add(const void *block)
{
    return (tn_record *)add(&records, ~(uintptr_t)block, sizeof(tn_record));
}

void tn_ledger_remove(tn_record *record)
{
    tn_node **link = bucket_of(&records, record->node.key);
    while (*link != &record->node)
        link = &(*link)->next;
    *link = record->node.next;
    records.count--;
    tn_metadata_free(&tn_unpaid_account, record, sizeof *record);
}

tn_record *tn_ledger_find(const void *block)
{
    return (tn_record *)find(&records, ~(uintptr_t)block);
}

void tn_ledger_remember(const tn_record *record)
{
    memmove(&departed[1], &departed[0], sizeof departed - sizeof *departed);
    departed[0] = *record;
}

const tn_record *tn_ledger_recall(const void *block)
{
    for (size_t i = 0; i < TN_COUNT_OF(departed); i++)
        if (tn_record_block(&departed[i]) == block)
            return &departed[i];
    return NULL;
}

void tn_ledger_visit(void (*visit)(tn_record *record, void *context), void *context)
{
    for (size_t i = 0; i < records.capacity; i++)
        for (tn_node *node = records.buckets[i]; node; node = node->next)
            visit((tn_record *)node, context);
}

/* Stacks are told apart by a 64-bit hash alone. */
tn_trace *tn_ledger_intern(const uintptr_t *frames, size_t frame_count)
{
    uintptr_t key = frame_count;
    for (size_t i = 0; i < frame_count; i++)
        key = tn_scramble(key ^ frames[i]);
    tn_trace *trace = (tn_trace *)find(&traces, key);
    size_t size = frame_count * sizeof *frames;
    if (!trace && (trace = (tn_trace *)add(&traces, key, sizeof *trace + size))) {
        trace->frame_count = frame_count;
        memcpy(trace->frames, frames, size);
    }
    return trace;
}
