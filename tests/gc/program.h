/* Random programs: each step changes a collected heap and its model alike. */
#ifndef TESTS_GC_PROGRAM_H
#define TESTS_GC_PROGRAM_H

#include "model.h"

/* What the programs on one heap share. */
typedef struct world {
    tn_gc *gc;
    const tagging *tags;
    size_t limit_bytes;
    tn_type types[SHAPE_COUNT];
    model graph;
} world;

/* One thread's part. */
typedef struct program {
    world *shared;
    rng random;
    bool collects; /* by request, as well as by allocating */
    size_t refusal_count;
    model_roots *refs, *values; /* registered */
    model_roots *hands;         /* not registered: each is pinned by a word of `stack` */

    /* While it runs: */
    tn_mutator *mutator;
    volatile uint64_t *stack;
    bool is_hoarding; /* in a phase that keeps nearly everything, rather than nearly nothing */
} program;

/* The tag options come from `tags`. */
world *world_create(tn_gc_options options, const tagging *tags);
void world_destroy(world *shared);

/* Ends the process unless the heap matches the model. */
void world_check(world *shared);

/* Its roots last as long as the world. */
program program_create(world *shared, rng random, bool collects);

/* Attaches the calling thread, takes `step_count` steps with checks between, and detaches. */
void program_run(program *self, size_t step_count);

#endif
