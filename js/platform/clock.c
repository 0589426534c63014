#include "platform/clock.h"

#include <sys/random.h>
#include <time.h>

int64_t js_clock_wall_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

uint64_t js_clock_monotonic_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

uint64_t js_random_seed(void)
{
    uint64_t seed;
    /* Early in a boot the kernel has no entropy yet, and a script must not wait for it. */
    bool is_filled = getrandom(&seed, sizeof seed, GRND_NONBLOCK) == sizeof seed;
    return is_filled ? seed : js_clock_monotonic_ns();
}
