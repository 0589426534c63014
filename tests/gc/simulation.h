/* A program and a machine that are only rates, run against the collector's policy. There is no heap
 * and no clock: each step allocates one generation 0 and collects it, as gc/collect.c would, and
 * marks at the pace that the policy sets, as gc/pace.c would. */
#ifndef TESTS_GC_SIMULATION_H
#define TESTS_GC_SIMULATION_H

#include "gc/policy.h"

#define MICROSECOND ((uint64_t)1000)
#define MILLISECOND ((uint64_t)1000000)

/* A test may change these between steps. A field that is left 0 takes the default, if it has one.
 */
typedef struct sim_rates {
    uint64_t allocate_ns_per_kib; /* 500 */
    uint64_t copy_ns_per_kib;     /* 1000 */
    uint64_t mark_ns_per_kib;     /* 500 */
    unsigned survival_percent;    /* of generation 0 */
    unsigned aged_percent;        /* of generation 1, that survives again */
    size_t live_bytes;            /* all of generation 2 is live, up to this */
    unsigned work_percent;        /* of the live size, that marking it comes to: 100 */
    unsigned helper_percent;      /* of a core; with 0 there is no helper */
    size_t limit_bytes;
    uint64_t stall_ns; /* added to the next pause alone */
} sim_rates;

typedef struct simulation {
    sim_rates rates;
    gc_policy policy;
    gc_young_report last; /* of the latest step */
    uint64_t allocated_bytes;
    size_t aged_bytes, marked_bytes, grown_bytes;
    unsigned cycle_count, outrun_count;

    /* Of the marking under way, or else of the last. */
    bool is_marking;
    size_t grown_before, found_bytes, work, work_done;
    size_t slice_work;    /* what the program's thread did of it */
    size_t allowed_bytes; /* the growth at which it was to have ended */
    size_t reached_bytes; /* and at which it did */
    size_t reached_old_bytes;

    gc_pace pace;
    ptrdiff_t debt;
} simulation;

simulation sim_start(uint64_t goal_ns, sim_rates rates);

/* Returns the longest of `count` young pauses. */
uint64_t sim_run(simulation *sim, unsigned count);

/* Runs until `count` more cycles have ended. Ends the process if they do not come. */
void sim_run_cycles(simulation *sim, unsigned count);

#endif
