/* Threads that are taking memory from the system hold up neither each other nor a stop. The pool's
 * lock stands in for a slow page fault. */
#include "crowd.h"

#include "gc/heap.h"
#include "pool/pool.h"
#include "support/test.h"

enum { TAKER_COUNT = 2, PATIENCE_MS = 60000 };

typedef struct stage {
    tn_gc *gc;
    atomic_size_t turn_count;
} stage;

/* Each in its turn: the takers allocate, and the last thread collects everything. */
static void *take_or_collect(void *argument)
{
    crowd *all = argument;
    stage *shared = all->argument;
    fixture mine = attach_to(all->heap);
    size_t ticket = all->ticket_count++;
    sem_post(&all->ready);
    while (shared->turn_count <= ticket)
        tn_gc_poll(mine.mutator);
    if (ticket < TAKER_COUNT)
        REQUIRE(chain_starts_at(new_chain(&mine, 1), 1));
    else
        collect(&mine, 2);
    tn_gc_detach(mine.mutator);
    return NULL;
}

static bool reaches(const atomic_int *count, int wanted)
{
    for (int i = 0; i < PATIENCE_MS && *count != wanted; i++)
        usleep(1000);
    return *count == wanted;
}

static void *give_turns_with_the_pool_locked(void *argument)
{
    stage *shared = argument;
    const gc_supply *supply = &shared->gc->supply;
    tn_lock_acquire(&tn_system_pool.lock);
    bool takers_overlap = true;
    for (int i = 1; i <= TAKER_COUNT && takers_overlap; i++) {
        shared->turn_count++;
        takers_overlap =
            reaches(&supply->step_count, i) && reaches(&supply->step_lock.state, TN_LOCK_FREE);
    }
    shared->turn_count = SIZE_MAX;
    bool world_stopped_and_waits = reaches(&supply->sleeper_count, 1);
    tn_lock_release(&tn_system_pool.lock);
    REQUIRE(takers_overlap);
    REQUIRE(world_stopped_and_waits);
    return NULL;
}

static void test_the_world_stops_around_steps_and_a_full_collection_awaits_them(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    stage shared = {.gc = heap->gc};
    crowd *all = crowd_start(heap, TAKER_COUNT + 1, take_or_collect, &shared);
    crowd_await(all);
    collect(heap, 1); /* counts the running threads */
    gc_supply_aim(heap->gc, 16 * MIB, 16 * MIB, SIZE_MAX);
    tn_gc_blocking(heap->mutator, give_turns_with_the_pool_locked, &shared);
    crowd_finish(all);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_world_stops_around_steps_and_a_full_collection_awaits_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
