#include "support/random.h"

#include <errno.h>
#include <inttypes.h>

#include "support/require.h"

enum { DEFAULT_SEED = 1 };

static uint64_t read_seed(void)
{
    const char *text = getenv("TEST_SEED");
    if (!text || !*text)
        return DEFAULT_SEED;
    char *end;
    errno = 0;
    uint64_t seed = strtoull(text, &end, 10);
    if (errno || *end) {
        (void)fprintf(stderr, "TEST_SEED must be a decimal number of 64 bits, not '%s'\n", text);
        exit(EXIT_FAILURE);
    }
    return seed;
}

rng rng_start(void)
{
    uint64_t seed = read_seed();
    printf("TEST_SEED=%" PRIu64 "\n", seed);
    (void)fflush(stdout); /* before any crash */
    return (rng){seed};
}

rng rng_split(rng *parent)
{
    return (rng){rng_next(parent)};
}

/* SplitMix64, which makes a good sequence of any seed, 0 included. */
uint64_t rng_next(rng *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

size_t rng_below(rng *random, size_t bound)
{
    REQUIRE(bound > 0);
    return rng_next(random) % bound;
}

size_t rng_between(rng *random, size_t low, size_t high)
{
    return low + rng_below(random, high - low + 1);
}

static size_t top_bit(size_t value)
{
    return (size_t)(63 - __builtin_clzl(value | 1));
}

size_t rng_size(rng *random, size_t low, size_t high)
{
    size_t bit = rng_between(random, top_bit(low), top_bit(high));
    size_t first = ((size_t)1 << bit) & ~(size_t)1;
    size_t last = ((size_t)2 << bit) - 1;
    return rng_between(random, first > low ? first : low, last < high ? last : high);
}

bool rng_one_in(rng *random, size_t odds)
{
    return rng_below(random, odds) == 0;
}
