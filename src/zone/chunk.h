/* Chunks: the runs of memory that zones bump through, and the pool of free ones. Any thread may
 * call these, also before start-up. */
#ifndef TN_ZONE_CHUNK_H
#define TN_ZONE_CHUNK_H

#include "base/check.h"
#include "pool/account.h"
#include "pool/span.h"

/* The standard sizes. Only these are pooled. */
#define TN_CHUNK_SMALL (8 * TN_KIB)
#define TN_CHUNK_MEDIUM (64 * TN_KIB)
#define TN_CHUNK_LARGE (512 * TN_KIB)

/* The start of a chunk. Its blocks follow. */
typedef struct tn_chunk {
    struct tn_chunk *next;
    size_t size;                       /* this header included */
    struct tn_zone_state *zone;        /* NULL while it is pooled */
    uint64_t epoch;                    /* 0 while it is spare */
    size_t used_bytes;                 /* for reports, unless the cursor is in it */
    struct tn_chunk *previous_current; /* where the zone's cursor was before it */
} tn_chunk;

static inline char *tn_chunk_end(const tn_chunk *chunk)
{
    return (char *)chunk + chunk->size;
}

static inline bool tn_chunk_holds(const tn_chunk *chunk, const char *address)
{
    return (uintptr_t)address - (uintptr_t)chunk < chunk->size;
}

/* Returns a chunk of `size` bytes, a standard size or whole units. Near a limit it may have as few
 * as `needed`. Returns NULL if it cannot have those. */
tn_chunk *tn_chunk_take(const tn_account *account, size_t size, size_t needed);

void tn_chunk_give(const tn_account *account, tn_chunk *chunk);

/* Returns the chunk that holds `address`, which is in `span`. */
const tn_chunk *tn_chunk_at(const tn_span *span, const char *address);

/* How many chunks of a standard size the shared pool has. */
size_t tn_chunks_pooled(size_t size);

/* Moves the calling thread's chunks to the shared pool. */
void tn_chunks_share_own(void);

/* As in tn_client. */
void tn_chunks_trim(const tn_budget *within);
void tn_chunks_prune(void);
void tn_chunks_freeze(bool frozen);

#endif
