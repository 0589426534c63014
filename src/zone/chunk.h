/* Chunks: the runs of memory that zones bump through. */
#ifndef TN_ZONE_CHUNK_H
#define TN_ZONE_CHUNK_H

#include "base/bits.h"
#include "pool/client.h"

/* The standard sizes. Only these are cached. */
#define TN_CHUNK_SMALL (8 * TN_KIB)
#define TN_CHUNK_MEDIUM (64 * TN_KIB)
#define TN_CHUNK_LARGE (512 * TN_KIB)

/* The start of a chunk. Its blocks follow. */
typedef struct tn_chunk {
    struct tn_chunk *next;
    size_t size; /* this header included */
} tn_chunk;

extern const tn_client tn_zone_client;

/* Returns a chunk of `size` bytes, a standard size or whole units; or NULL. Any thread. */
tn_chunk *tn_chunk_take(size_t size);

void tn_chunk_give(tn_chunk *chunk);

#endif
