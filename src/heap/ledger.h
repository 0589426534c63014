/* The debug heap's ledger: a record of each block, kept where no overflow can reach it. */
#ifndef TN_HEAP_LEDGER_H
#define TN_HEAP_LEDGER_H

#include "heap/cache.h"
#include "pool/table.h"

#define TN_TRACE_FRAMES 20

/* A call stack, stored once and for good. */
typedef struct tn_trace {
    tn_node node;
    size_t leaked_count, leaked_bytes;
    size_t frame_count;
    uintptr_t frames[];
} tn_trace;

typedef struct tn_record {
    tn_node node; /* its key is the block's address inverted, which no leak checker will follow */
    tn_link link; /* in its heap's `live` or `quarantine` */
    tn_heap *heap;
    tn_trace *allocated_by, *freed_by; /* or NULL */
    uint64_t size : 56;
    uint64_t front_shift : 7; /* the log of the red zone before it */
    uint64_t is_freed : 1;
} tn_record;

/* Guards the ledger and each heap's `debug`. It is taken before any other lock of Tenure's, and the
 * calls below need it. */
extern TN_HIDDEN tn_lock tn_ledger_lock;

static inline char *tn_record_block(const tn_record *record)
{
    return (char *)~record->node.key;
}

/* Returns a new record, on no list; or NULL. */
tn_record *tn_ledger_add(const void *block);
void tn_ledger_remove(tn_record *record);
tn_record *tn_ledger_find(const void *block);

/* Keeps copies of the last few records of blocks that were too big for the quarantine, so that a
 * second free of one can still be named. Recalling returns the newest for `block`, or NULL. */
void tn_ledger_remember(const tn_record *record);
const tn_record *tn_ledger_recall(const void *block);

void tn_ledger_visit(void (*visit)(tn_record *record, void *context), void *context);

/* Returns the stored form of a stack; NULL if memory runs out. */
tn_trace *tn_ledger_intern(const uintptr_t *frames, size_t frame_count);

#endif
