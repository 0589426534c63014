/* How a workload's operations are held up, as the program sees it. */
#ifndef BENCH_GC_STALL_H
#define BENCH_GC_STALL_H

#include "support/workload.h"

enum {
    STALL_WINDOW_NS = 10000000,
    STALL_THRESHOLD_NS = 20000, /* a longer operation counts as stalled from start to end */
    STALL_RING_SIZE = STALL_WINDOW_NS / STALL_THRESHOLD_NS + 2 /* more than a window can touch */
};

struct stall_span {
    uint64_t start_ns, end_ns;
};

struct stall {
    uint64_t last_ns;
    uint64_t lap_count;
    uint64_t worst_ns;
    uint64_t worst_window_ns; /* the most that any window lost */

    /* The stalls from `oldest` up to `next` touch the latest window, and add up to `recent_ns`. */
    uint64_t oldest, next, recent_ns;
    struct stall_span ring[STALL_RING_SIZE];
};

static inline uint64_t longer(uint64_t a_ns, uint64_t b_ns)
{
    return a_ns > b_ns ? a_ns : b_ns;
}

/* Some worst window ends where a stall does, so only those windows are looked at. */
static __attribute__((noinline)) void stall_record(struct stall *stall, uint64_t end_ns)
{
    stall->ring[stall->next++ % STALL_RING_SIZE] = (struct stall_span){stall->last_ns, end_ns};
    stall->recent_ns += end_ns - stall->last_ns;

    uint64_t window_start_ns = end_ns - STALL_WINDOW_NS;
    const struct stall_span *first = &stall->ring[stall->oldest % STALL_RING_SIZE];
    while (first->end_ns <= window_start_ns) {
        stall->recent_ns -= first->end_ns - first->start_ns;
        first = &stall->ring[++stall->oldest % STALL_RING_SIZE];
    }
    uint64_t outside_ns = longer(window_start_ns, first->start_ns) - first->start_ns;
    stall->worst_window_ns = longer(stall->worst_window_ns, stall->recent_ns - outside_ns);
}

static inline void stall_start(struct stall *stall)
{
    *stall = (struct stall){0};
    stall->last_ns = now_ns();
}

/* Ends one operation and begins the next. */
static inline void stall_lap(struct stall *stall)
{
    uint64_t now = now_ns();
    stall->worst_ns = longer(stall->worst_ns, now - stall->last_ns);
    if (__builtin_expect(now - stall->last_ns > STALL_THRESHOLD_NS, 0))
        stall_record(stall, now);
    stall->last_ns = now;
    stall->lap_count++;
}

/* Prints the worst of `count` threads. */
static inline void stall_print(const struct stall *stalls, size_t count)
{
    uint64_t worst_ns = 0, worst_window_ns = 0;
    for (size_t i = 0; i < count; i++) {
        worst_ns = longer(worst_ns, stalls[i].worst_ns);
        worst_window_ns = longer(worst_window_ns, stalls[i].worst_window_ns);
    }
    print_figure("stall_ms", (double)worst_ns / 1e6);
    print_figure("window_percent", 100 - 100 * (double)worst_window_ns / STALL_WINDOW_NS);
}

#endif
