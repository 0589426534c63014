/* Allocation in the destructors of pthread keys, in every round that glibc runs.
 *
 * glibc keeps a thread's first 32 values inline and allocates room for the rest. So when the
 * drop-in starts late, after these keys are made, setting its own key calls calloc.
 */
#include <limits.h>
#include <malloc.h>

#include "churn.h"
#include "loaded.h"
#include "support/thread.h"

enum { KEY_COUNT = 70, THREAD_COUNT = 200, LAST_ROUND = PTHREAD_DESTRUCTOR_ITERATIONS };

static pthread_key_t keys[KEY_COUNT];

typedef struct thread_plan {
    int first_round; /* when it first allocates: 0 is in its body */
    int rounds_run;
    char *carried; /* allocated in one round and freed in the next */
} thread_plan;

static void allocate_if_due(thread_plan *plan)
{
    if (plan->rounds_run < plan->first_round)
        return;
    free(plan->carried);
    churn();
    plan->carried = strdup("carried");
}

/* Setting a key of the first 32 allocates nothing. */
static pthread_key_t key_for(const thread_plan *plan)
{
    return keys[plan->first_round ? 0 : KEY_COUNT - 1];
}

static void destroy(void *value)
{
    thread_plan *plan = value;
    plan->rounds_run++;
    allocate_if_due(plan);
    if (plan->rounds_run < LAST_ROUND)
        REQUIRE(pthread_setspecific(key_for(plan), plan) == 0);
}

static void *run(void *plan)
{
    allocate_if_due(plan);
    REQUIRE(pthread_setspecific(key_for(plan), plan) == 0);
    return NULL;
}

static void make_keys(void)
{
    for (size_t i = 0; i < KEY_COUNT; i++)
        REQUIRE(pthread_key_create(&keys[i], destroy) == 0);
}

__attribute__((used, section(EARLIEST_SECTION))) static void (*const preinit)(void) = make_keys;

int main(void)
{
    require_drop_in();
    for (int first_round = 0; first_round <= LAST_ROUND; first_round++) {
        for (int i = 0; i < THREAD_COUNT; i++) {
            thread_plan plan = {.first_round = first_round};
            thread_run(run, &plan);
            REQUIRE(plan.rounds_run == LAST_ROUND && strcmp(plan.carried, "carried") == 0);
            free(plan.carried);
        }
        malloc_trim(0);
        size_t held = drop_in_held_bytes();
        (void)fprintf(stderr, "first allocation in round %d: %zu bytes held\n", first_round, held);
        REQUIRE(held < MIB); /* a page left by each thread would be more */
    }
    return 0;
}
