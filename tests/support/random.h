/* Seeded random numbers. A run prints its seed, and TEST_SEED=N replays it or tries another. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One thread uses a generator at a time. */
typedef struct rng {
    uint64_t state;
} rng;

/* Returns a generator at the run's seed, and prints the seed. */
rng rng_start(void);

/* Returns an independent generator, for another thread or another round. */
rng rng_split(rng *parent);

uint64_t rng_next(rng *random);

/* Uniform in [0, bound); `bound` is not 0. */
size_t rng_below(rng *random, size_t bound);

/* Uniform in [low, high]. */
size_t rng_between(rng *random, size_t low, size_t high);

/* In [low, high], with each power of two about as likely as the next: the way to pick a size. */
size_t rng_size(rng *random, size_t low, size_t high);

bool rng_one_in(rng *random, size_t odds);

#endif
