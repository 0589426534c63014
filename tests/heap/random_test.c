/* Seeded random programs. Their threads trade blocks and exit, and successors inherit the rest. */
#include <tenure/tenure.h>

#include "model.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

enum { MAX_THREADS = 8, MARKET_SLOTS = 64, TRADE_SLOTS = 8 };

typedef struct program {
    size_t low, high;   /* of block sizes */
    size_t slots;       /* per thread */
    size_t steps;       /* per thread and generation */
    size_t threads;     /* 0 runs on the main thread */
    size_t generations; /* everything is checked after each */
} program;

typedef struct worker {
    const program *program;
    rng random;
    model_slot *slots;
    model_slot *market;
} worker;

static pthread_mutex_t market_lock = PTHREAD_MUTEX_INITIALIZER;

static model_slot *pick_slot(worker *self)
{
    return &self->slots[rng_below(&self->random, self->program->slots)];
}

static void trade(worker *self)
{
    pthread_mutex_lock(&market_lock);
    for (size_t i = 0; i < TRADE_SLOTS; i++) {
        model_slot *own = pick_slot(self);
        model_slot *offered = &self->market[rng_below(&self->random, MARKET_SLOTS)];
        model_slot taken = *offered;
        *offered = *own;
        *own = taken;
    }
    pthread_mutex_unlock(&market_lock);
}

/* Empties a run of slots, so that whole pages come free and neighbours merge. */
static void clear_run(worker *self)
{
    for (model_slot *slot = pick_slot(self); slot < self->slots + self->program->slots; slot++)
        model_clear(slot);
}

static void *work(void *argument)
{
    worker *self = argument;
    const program *plan = self->program;
    rng *random = &self->random;
    size_t steps = process_is_sanitized() ? plan->steps / 8 + 1 : plan->steps;
    size_t favourite = rng_size(random, plan->low, plan->high); /* fills pages of one class */
    for (size_t step = 0; step < steps; step++) {
        size_t size = rng_one_in(random, 2) ? favourite : rng_size(random, plan->low, plan->high);
        model_step(pick_slot(self), random, size);
        if (plan->threads && rng_one_in(random, 2 * (size_t)TRADE_SLOTS))
            trade(self);
        if (rng_one_in(random, plan->slots))
            favourite = rng_size(random, plan->low, plan->high);
        if (rng_one_in(random, 4 * plan->slots))
            clear_run(self);
        if (rng_one_in(random, 8 * plan->slots))
            tn_trim();
    }
    return NULL;
}

static void run_program(void **state)
{
    const program *plan = *state;
    rng random = rng_start();
    size_t worker_count = plan->threads ? plan->threads : 1;
    size_t slot_count = MARKET_SLOTS + worker_count * plan->slots;
    model_slot *slots = calloc(slot_count, sizeof *slots);
    REQUIRE(slots && worker_count <= MAX_THREADS);
    worker workers[MAX_THREADS];
    for (size_t i = 0; i < worker_count; i++)
        workers[i] =
            (worker){plan, rng_split(&random), slots + MARKET_SLOTS + i * plan->slots, slots};

    for (size_t generation = 0; generation < plan->generations; generation++) {
        if (plan->threads)
            thread_run_many(plan->threads, work, workers, sizeof *workers);
        else
            work(workers);
        model_check_all(slots, slot_count);
    }

    for (size_t i = 0; i < slot_count; i++)
        model_clear(&slots[i]);
    free(slots);
    tn_trim();
    assert_in_range(heap_held_bytes(), 0, 256 * KIB);
}

#define PROGRAM(title, ...)                                                    \
    {                                                                          \
        .name = (title), .test_func = run_program, .initial_state = &(program) \
        {                                                                      \
            __VA_ARGS__                                                        \
        }                                                                      \
    }

int main(void)
{
    const struct CMUnitTest tests[] = {
        PROGRAM("tiny", 0, 64, 20000, 100000, 0, 6),
        PROGRAM("small", 0, SMALL_MAX, 10000, 100000, 0, 8),
        PROGRAM("medium", SMALL_MAX, MEDIUM_MAX, 500, 10000, 0, 8),
        PROGRAM("large", MEDIUM_MAX, 2 * MAPPED_MIN, 16, 200, 0, 8),
        PROGRAM("mixed", 0, 4 * MIB, 300, 4000, 0, 8),
        PROGRAM("tiny_in_threads", 0, 64, 5000, 60000, 4, 5),
        PROGRAM("small_in_threads", 0, SMALL_MAX, 2000, 40000, 4, 5),
        PROGRAM("medium_in_threads", SMALL_MAX, MEDIUM_MAX, 200, 5000, 4, 5),
        PROGRAM("large_in_threads", MEDIUM_MAX, 2 * MAPPED_MIN, 8, 100, 4, 4),
        PROGRAM("mixed_in_threads", 0, 2 * MIB, 200, 2000, 4, 5),
        PROGRAM("short_lived_threads", 0, 4 * SMALL_MAX, 300, 600, MAX_THREADS, 60),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
