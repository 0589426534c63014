/* What every C and C++ workload shares.
 *
 * A workload prints one checksum, which is the same for all contenders, and any number of figures,
 * which are not. It exits with a message when anything fails.
 */
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include <err.h>
#include <inttypes.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void print_checksum(uint64_t checksum)
{
    printf("checksum %" PRIu64 "\n", checksum);
}

static inline void print_figure(const char *name, double value)
{
    printf("figure %s %.6f\n", name, value);
}

static inline void *must(void *block)
{
    if (__builtin_expect(!block, 0))
        errx(EXIT_FAILURE, "out of memory");
    return block;
}

/* Returns `pointer`, of which the compiler then knows nothing. */
static inline void *opaque(void *pointer)
{
    __asm__ volatile("" : "+r"(pointer) : : "memory");
    return pointer;
}

static inline uint64_t parse_count(const char *text)
{
    char *end;
    uint64_t count = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || count > UINT32_MAX)
        errx(EXIT_FAILURE, "'%s' is not a count from 0 to %" PRIu32, text, UINT32_MAX);
    return count;
}

static inline uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* The Java and Go workloads draw the same sequence. `bound` is at most 2^32. */
static inline uint64_t random_below(uint64_t *state, uint64_t bound)
{
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (*state >> 32) * bound >> 32;
}

/* From `low` to `high`, both included. */
static inline uint64_t random_between(uint64_t *state, uint64_t low, uint64_t high)
{
    return low + random_below(state, high - low + 1);
}

/* From 2^low_bits to below 2^high_bits, with each doubling as likely as any other. */
static inline uint64_t random_scaled(uint64_t *state, unsigned low_bits, unsigned high_bits)
{
    uint64_t base = (uint64_t)1 << random_between(state, low_bits, high_bits - 1);
    return base + random_below(state, base);
}

#endif
