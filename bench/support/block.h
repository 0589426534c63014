/* Heap blocks that carry a stamp from malloc to free, so that a checksum of the stamps shows a
 * block that was handed out twice or written over. */
#ifndef BENCH_BLOCK_H
#define BENCH_BLOCK_H

#include "support/workload.h"

static inline uint64_t *block_create(size_t size, uint64_t stamp)
{
    uint64_t *block = must(malloc(size));
    *block = stamp;
    return block;
}

/* Frees `block`, and returns its stamp. */
static inline uint64_t block_destroy(uint64_t *block)
{
    uint64_t stamp = *block;
    free(block);
    return stamp;
}

#endif
