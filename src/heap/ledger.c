#include "heap/ledger.h"

#include <string.h>

tn_lock tn_ledger_lock;
static tn_table records, traces;
static tn_record departed[16]; /* newest first */

static tn_node *add(tn_table *table, uintptr_t key, size_t size)
{
    return tn_table_add_new(table, &tn_unpaid_account, key, size);
}

tn_record *tn_ledger_add(const void *block)
{
    return (tn_record *)add(&records, ~(uintptr_t)block, sizeof(tn_record));
}

void tn_ledger_remove(tn_record *record)
{
    tn_table_remove(&records, &record->node);
    tn_metadata_free(&tn_unpaid_account, record, sizeof *record);
}

tn_record *tn_ledger_find(const void *block)
{
    return (tn_record *)tn_table_find(&records, ~(uintptr_t)block);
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
    tn_trace *trace = (tn_trace *)tn_table_find(&traces, key);
    size_t size = frame_count * sizeof *frames;
    if (!trace && (trace = (tn_trace *)add(&traces, key, sizeof *trace + size))) {
        trace->frame_count = frame_count;
        memcpy(trace->frames, frames, size);
    }
    return trace;
}
