/* Random programs: each step changes a collected heap and its model alike. Several may run at once,
 * with a model each or with one between them. */
#ifndef TESTS_GC_PROGRAM_H
#define TESTS_GC_PROGRAM_H

#include "model.h"

enum { PROGRAMS_MAX = 8 };

/* What the programs on one heap share. */
typedef struct world {
    tn_gc *gc;
    tn_gc_options options;
    const tagging *tags;
    tn_type types[SHAPE_COUNT];
    model graphs[PROGRAMS_MAX];
} world;

/* What a program leaves out on purpose, to show that the model would notice. */
typedef enum mistake { NO_MISTAKE, MISSED_BARRIER, MISSED_ROOT, MISSED_PIN } mistake;

/* One thread's part. */
typedef struct program {
    world *shared;
    model *graph;
    rng random;
    bool collects; /* by request, as well as by allocating */
    mistake mistake;
    size_t step_count;
    size_t refusal_count;
    model_roots *refs, *values; /* registered */

    /* Not registered. Each is held by a word of `stack`, a pin or a handle. */
    model_roots *hands;
    bool is_pinned[MODEL_ROOT_COUNT];
    tn_handle *handles[MODEL_ROOT_COUNT];

    /* While it runs: */
    tn_mutator *mutator;
    volatile uint64_t *stack;
    bool is_hoarding; /* in a phase that keeps nearly everything, rather than nearly nothing */
} program;

/* The tag options come from `tags`. */
world *world_create(tn_gc_options options, const tagging *tags);

/* Checks every model first. */
void world_destroy(world *shared);

/* A program on model `graph_index`. Its roots last as long as the world. */
program program_create(world *shared, size_t graph_index, rng random, size_t step_count);

/* Attaches the calling thread, takes the program's steps with checks between, and detaches. Ends
 * the process if the heap ever differs from the model. */
void *program_run(void *self);

/* The parts of program_run, for a caller that sets `stack` and `mutator` itself. Leaving lets go of
 * what the hands hold, and detaches. */
void program_step(program *self);
void program_check(program *self);
void program_leave(program *self);

/* Runs `thread_count` programs at once in a new world, every other one on the same model. */
typedef struct outcome {
    tn_gc_stats stats;
    size_t refusal_count, peak_live_bytes;
} outcome;

typedef struct trial {
    tn_gc_options options;
    const tagging *tags;
    size_t thread_count, step_count; /* the steps of each; no threads is one */
    bool collects;
    mistake mistake;
} trial;

outcome trial_run(rng *random, trial plan);

#endif
