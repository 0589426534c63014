/* A short bout of allocation that touches every part of the heap, for use at awkward moments. */
#ifndef TESTS_PRELOAD_CHURN_H
#define TESTS_PRELOAD_CHURN_H

#include "support/require.h"

static inline void churn_size(size_t size, size_t count)
{
    unsigned char *blocks[100];
    for (size_t i = 0; i < count; i++) {
        blocks[i] = (unsigned char *)malloc(size);
        REQUIRE(blocks[i]);
        blocks[i][0] = blocks[i][size - 1] = (unsigned char)i;
    }
    for (size_t i = 0; i < count; i++) {
        REQUIRE(blocks[i][0] == i && blocks[i][size - 1] == i);
        free(blocks[i]);
    }
}

static inline void churn(void)
{
    churn_size(24, 100);
    churn_size(700, 100);
    churn_size(5 * KIB, 10);
    churn_size(200 * KIB, 1);
}

#endif
