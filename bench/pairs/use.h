#ifndef BENCH_PAIRS_USE_H
#define BENCH_PAIRS_USE_H

#include "support/workload.h"

enum { BLOCK_BYTES = 32 };

/* Writes a word and really reads it back. */
static inline uint64_t use(uint64_t *block, uint64_t value)
{
    *block = value;
    __asm__ volatile("" : : "r"(block) : "memory");
    return *block;
}

#endif
