/* Seeded random programs over several heaps, whose counts must be a model's exactly. Each runs
 * plainly and under both debug heaps. */
#include <tenure/tenure.h>

#include "heap/debug.h"
#include "model.h"
#include "support/child.h"
#include "support/process.h"
#include "support/test.h"
#include "support/thread.h"
#include "workload.h"

enum { HEAPS = 4, THREADS = 3, SLOTS = 600, ROUNDS = 12 };

/* One thread's part of a heap for a round. */
typedef struct share {
    model_slot slots[SLOTS];
    uint64_t allocations;
    uint64_t remaps; /* moves that may have been the kernel's, which count as no allocation */
} share;

static struct {
    tn_budget *budget;
    tn_heap *heap;
    share shares[THREADS];
} tenants[HEAPS];

static pthread_barrier_t barrier;
static size_t step_count;

static void step(rng *random, size_t share_index)
{
    size_t which = rng_below(random, HEAPS);
    share *part = &tenants[which].shares[share_index];
    model_slot *slot = &part->slots[rng_below(random, SLOTS)], before = *slot;
    size_t most = rng_one_in(random, 100) ? 3 * MIB : rng_one_in(random, 10) ? MEDIUM_MAX : 0;
    model_step_in(tenants[which].heap, slot, random,
                  most ? rng_size(random, SMALL_MAX, most) : rng_size(random, 0, 200));
    if (slot->block && slot->block != before.block) {
        part->allocations++;
        part->remaps += before.capacity > MEDIUM_MAX && slot->capacity > MEDIUM_MAX;
    }
}

typedef struct worker {
    rng random;
    size_t index;
} worker;

/* Shares rotate, so most frees are remote. The threads sleep, caches full, while counts are read.
 */
static void *work(void *argument)
{
    worker *self = argument;
    for (size_t round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(&barrier);
        for (size_t i = 0; i < step_count; i++)
            step(&self->random, (self->index + round) % THREADS);
        pthread_barrier_wait(&barrier);
    }
    return NULL;
}

static void check_counts(void)
{
    for (size_t which = 0; which < HEAPS; which++) {
        uint64_t allocations = 0, remaps = 0, live = 0, live_bytes = 0;
        for (size_t i = 0; i < THREADS; i++) {
            const share *part = &tenants[which].shares[i];
            model_check_all(part->slots, SLOTS);
            allocations += part->allocations;
            remaps += part->remaps;
            for (size_t j = 0; j < SLOTS; j++) {
                live += part->slots[j].block != NULL;
                live_bytes += part->slots[j].capacity;
            }
        }
        tn_usage usage = tn_usage_read(tenants[which].budget);
        assert_in_range(usage.allocations, allocations - remaps, allocations);
        assert_int_equal(usage.allocations - usage.frees, live);
        assert_int_equal(usage.allocated_bytes - usage.freed_bytes, live_bytes);
        assert_true(usage.heap.bytes >= live_bytes);
    }
}

static void replace_heap(size_t which)
{
    tn_heap_destroy(tenants[which].heap);
    assert_int_equal(tn_usage_read(tenants[which].budget).total.bytes, 0);
    for (size_t i = 0; i < THREADS; i++)
        for (size_t j = 0; j < SLOTS; j++)
            tenants[which].shares[i].slots[j] = (model_slot){0};
    tn_pool *pool = which % 2 ? tn_cage_of(TN_KIND_VALUE)->pool : NULL;
    tenants[which].heap =
        TN_MUST(tn_heap_create(&(tn_heap_options){.pool = pool, .budget = tenants[which].budget}));
}

static void run(size_t debug_mode, size_t steps)
{
    tn_debug_start(debug_mode);
    step_count = process_is_sanitized() ? steps / 5 : steps;
    rng random = rng_start();
    for (size_t which = 0; which < HEAPS; which++) {
        tenants[which].budget = TN_MUST(tn_budget_create(NULL));
        replace_heap(which);
    }
    pthread_barrier_init(&barrier, NULL, THREADS + 1);
    worker workers[THREADS];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++) {
        workers[i] = (worker){rng_split(&random), i};
        threads[i] = thread_start(work, &workers[i]);
    }
    for (size_t round = 0; round < ROUNDS; round++) {
        if (rng_one_in(&random, 2))
            replace_heap(rng_below(&random, HEAPS));
        check_counts();
        pthread_barrier_wait(&barrier);
        tn_usage_read(NULL); /* these two must disturb nothing */
        tn_trim();
        pthread_barrier_wait(&barrier);
    }
    for (size_t i = 0; i < THREADS; i++)
        thread_join(threads[i]);
    check_counts();
    for (size_t which = 0; which < HEAPS; which++)
        replace_heap(which);
    check_counts();
}

static void test_plainly(void)
{
    run(TN_DEBUG_HEAP_OFF, 10000);
}

static void test_under_the_guard_heap(void)
{
    run(TN_DEBUG_HEAP_GUARD, 1000);
}

static void test_under_the_system_heap(void)
{
    run(TN_DEBUG_HEAP_SYSTEM, 2000);
}

static void test_a_debug_heap_follows_early_allocation(void)
{
    warm_up(10);
    void *early = TN_MUST(tn_malloc(10));
    tn_debug_start(TN_DEBUG_HEAP_GUARD);
    assert_int_equal(tn_usable_size(opaque_pointer(tn_malloc(10))), 10);
    assert_int_equal(tn_usable_size(opaque_pointer(tn_realloc(early, 5001))), 5001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_plainly),
        CHILD_TEST(test_under_the_guard_heap),
        CHILD_TEST(test_under_the_system_heap),
        CHILD_TEST(test_a_debug_heap_follows_early_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
