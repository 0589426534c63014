/* One job for each heap. Each frees all that it took, checks its result against one reached in
 * another way, and returns whether they agree, with a line about its work in `summary`. */
#ifndef DEMO_JOBS_H
#define DEMO_JOBS_H

#include <tenure/tenure.h>

enum { SUMMARY_BYTES = 200, RANDOM_MULTIPLIER = 48271, RANDOM_MODULUS = 2147483647 };

bool index_words(char summary[SUMMARY_BYTES]);
bool parse_source(char summary[SUMMARY_BYTES]);
bool sort_in_scheme(char summary[SUMMARY_BYTES]);

/* Lehmer's generator, which is as short in Scheme. `state` starts at 1. */
static inline uint32_t next_random(uint32_t *state)
{
    return *state = (uint32_t)((uint64_t)*state * RANDOM_MULTIPLIER % RANDOM_MODULUS);
}

#endif
