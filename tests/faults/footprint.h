/* All that the process holds through Tenure, exactly enough to show one lost record. */
#ifndef TESTS_FAULTS_FOOTPRINT_H
#define TESTS_FAULTS_FOOTPRINT_H

#include <stddef.h>

#define FIGURES(X)                                               \
    X(CHARGED, "bytes charged to budgets")                       \
    X(UNPAID, "bytes of records and slabs that nobody pays for") \
    X(SPANS, "bytes out of the pool")                            \
    X(BLOCKS, "blocks of the heaps")                             \
    X(LIBC_BLOCKS, "blocks from libc")                           \
    X(SAMPLED, "bytes that the profile takes to be in use")      \
    X(MAPPED, "bytes mapped outside the pool")                   \
    X(DESCRIPTORS, "file descriptors")

typedef enum figure {
#define X(name, text) name,
    FIGURES(X)
#undef X
        FIGURE_COUNT
} figure;

typedef struct footprint {
    ptrdiff_t of[FIGURE_COUNT];
} footprint;

/* Trims and checks the pool first. */
footprint footprint_take(void);

/* Ends the process if a figure has grown, unless calls of the `struck` kinds excuse it. */
void footprint_require_within(footprint now, footprint most, unsigned struck);

/* Whoever wraps libc's allocator counts its blocks here. */
extern _Atomic ptrdiff_t libc_block_count;

#endif
