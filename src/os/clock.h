#ifndef TN_OS_CLOCK_H
#define TN_OS_CLOCK_H

#include <stdint.h>
#include <time.h>

static inline uint64_t tn_os_read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* Monotonic. */
static inline uint64_t tn_os_now_ns(void)
{
    return tn_os_read_clock(CLOCK_MONOTONIC);
}

/* Since 1970. Not by `time`, which costs two page faults to bind, used or not. */
static inline uint64_t tn_os_wall_ns(void)
{
    return tn_os_read_clock(CLOCK_REALTIME);
}

#endif
