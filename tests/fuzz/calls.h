/* The parts of the `calls` target. Each drives the shadow model of its own tests.
 *
 * A part's call reads what to do from the tape. Its end checks and frees all that it has made. */
#ifndef TESTS_FUZZ_CALLS_H
#define TESTS_FUZZ_CALLS_H

#include <tenure/tenure.h>

#include "fuzz.h"
#include "support/random.h"

/* Reads one of the budgets, whose limits may change between any two calls. */
tn_budget *calls_budget(tape *input);

/* Reads NULL, a cage's pool or the lent pool. */
tn_pool *calls_pool(tape *input);

/* Reads a generator, for the details that a model chooses. */
rng calls_random(tape *input);

/* Reads how many steps to take, up to `most`. All together may take only so long: the result is 0
 * once the input has spent its allowance, at `cost` for each step. */
size_t calls_steps(tape *input, size_t most, size_t cost);

/* Lifts every limit, for a model's setting up and tearing down, which may not fail. */
void calls_lift_limits(void);

void heaps_call(tape *input);
void heaps_end(void);

/* Frees one block, if there is one and no call on a heap is under way. */
void heaps_give_way(void);

void zones_call(tape *input);
void zones_end(void);

/* `stack` is zeroed, and stays on the caller's stack until the end. */
enum { COLLECTOR_STACK_WORDS = 32 };
void collector_begin(volatile uint64_t stack[COLLECTOR_STACK_WORDS]);
void collector_call(tape *input);
void collector_end(void);

#endif
