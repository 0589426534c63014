/* Sizes and loads that the heap's tests share. */
#ifndef TESTS_HEAP_WORKLOAD_H
#define TESTS_HEAP_WORKLOAD_H

#include "support/random.h"
#include "support/require.h"

/* Where the heap changes its method. Tests aim at both sides of each. */
#define SMALL_MAX KIB
#define MEDIUM_MAX (128 * KIB)
#define MAPPED_MIN (32 * MIB)

#define EDGE_SIZES                                                                         \
    1, 16, 17, 48, 500, SMALL_MAX, SMALL_MAX + 1, 4 * KIB, 16 * KIB, 50 * KIB, MEDIUM_MAX, \
        MEDIUM_MAX + 1, MIB, 5 * MIB + 1, MAPPED_MIN - 1, MAPPED_MIN, MAPPED_MIN + 1

size_t heap_held_bytes(void);

/* Uses blocks of `size` until the calling thread has its own page or cache for them. */
void warm_up(size_t size);

/* Warms up every size of small block and a spread of medium ones. */
void warm_up_all(void);

/* Blocks linked through their first words, so that holding them takes no other memory. */
typedef struct chain {
    struct chain *next;
} chain;

/* Allocates and writes `total_bytes` in blocks of `low` to `high` bytes. The newest is first. */
chain *chain_build(rng *random, size_t total_bytes, size_t low, size_t high);

/* Unlinks every second block of `blocks`, and returns those as a chain. */
chain *chain_split(chain *blocks);

/* Frees a chain. It has the form of a thread's body, and returns NULL. */
void *chain_free(void *blocks);

#endif
