/* The longest operation of a workload, as the program sees it. */
#ifndef BENCH_GC_STALL_H
#define BENCH_GC_STALL_H

#include "support/workload.h"

struct stall {
    uint64_t last_ns;
    uint64_t worst_ns;
};

static inline struct stall stall_start(void)
{
    return (struct stall){.last_ns = now_ns()};
}

/* Ends one operation and begins the next. */
static inline void stall_lap(struct stall *stall)
{
    uint64_t now = now_ns();
    if (now - stall->last_ns > stall->worst_ns)
        stall->worst_ns = now - stall->last_ns;
    stall->last_ns = now;
}

static inline void stall_print(const struct stall *stall)
{
    print_figure("stall_ms", (double)stall->worst_ns / 1e6);
}

#endif
