/* Fibers: their stacks as roots, their owners, and their moves between threads. */
#include "coroutine.h"

#include "support/test.h"

static fixture *heap;
static coroutine *top;

static int set_up(void **state)
{
    (void)state;
    heap = fixture_create((tn_gc_options){.verify = true});
    top = coroutine_of_thread(heap);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    free(top);
    fixture_destroy(heap);
    return tn_usage_read(NULL).gc.bytes != 0;
}

static void nest(coroutine *self)
{
    struct node *chain = new_chain(&self->heap, self->number);
    shake(&self->heap);
    if (self->number) {
        coroutine *inner = coroutine_create(heap, nest, self->number - 1);
        resume(self, inner);
        shake(&self->heap);
        resume(self, inner);
        REQUIRE(inner->is_done);
        coroutine_destroy(inner);
    }
    yield(self);
    tn_gc_blocking(self->heap.mutator, shake_from_another_thread, heap);
    REQUIRE(chain_starts_at(chain, self->number));
}

static void test_a_collection_on_any_stack_scans_them_all(void **state)
{
    (void)state;
    struct node *chain = new_chain(heap, 50);
    coroutine *outer = coroutine_create(heap, nest, 5);
    shake(heap); /* it has yet to run */
    while (!outer->is_done) {
        resume(top, outer);
        shake(heap);
    }
    coroutine_destroy(outer);
    assert_true(chain_starts_at(chain, 50));
}

static void hold_much(coroutine *self)
{
    void **list = new_list(&self->heap, 4000);
    yield(self);
    tn_keep_alive((void *)list);
}

static void test_finished_and_unregistered_fibers_keep_nothing(void **state)
{
    (void)state;
    enum { COUNT = 100, HELD_BYTES = 4000 * sizeof(void *) };
    coroutine *all[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        resume(top, all[i] = coroutine_create(heap, hold_much, 0));
    collect(heap, 2);
    assert_true(stats_of(heap).live_bytes >= (size_t)COUNT * HELD_BYTES);
    for (size_t i = 0; i < COUNT; i += 2) {
        resume(top, all[i]);
        coroutine_destroy(all[i + 1]);
    }
    collect(heap, 2);
    assert_in_range(stats_of(heap).live_bytes, 0, STRAY_PINS * HELD_BYTES);
    for (size_t i = 0; i < COUNT; i += 2)
        coroutine_destroy(all[i]);
}

struct task {
    coroutine *routine;
};

static size_t freed_count;

static void free_task(tn_gc *gc, void *task)
{
    (void)gc;
    coroutine_free(((struct task *)task)->routine);
    freed_count++;
}

/* Leaves it in `argument`, where the collector does not look. */
static NOINLINE void give_owner(coroutine *routine)
{
    tn_type type = tn_gc_define(
        heap->gc,
        &(tn_type_spec){.name = "task", .size = sizeof(struct task), .release = free_task});
    struct task *task = TN_MUST(tn_new(heap->mutator, type));
    task->routine = routine;
    routine->argument = task;
    coroutine_register(routine, task);
}

/* Its stack refers to its own owner, which must not keep either alive. */
static void hold_owner(coroutine *self)
{
    struct task *owner = self->argument;
    self->argument = NULL;
    hold_chains(self);
    REQUIRE(owner->routine == self);
}

static NOINLINE void start_tasks(size_t count)
{
    void **list = new_list(heap, count);
    heap->roots[0] = (void *)list;
    for (size_t i = 0; i < count; i++) {
        coroutine *routine = coroutine_unregistered(heap, hold_owner);
        give_owner(routine);
        tn_store(heap->mutator, (void *)list, (void *)&list[i], routine->argument);
        resume(top, routine);
    }
}

static NOINLINE void drop_odd_tasks(size_t count)
{
    void **list = (void **)heap->roots[0];
    for (size_t i = 1; i < count; i += 2)
        tn_store(heap->mutator, (void *)list, (void *)&list[i], NULL);
}

static void test_a_stack_lives_and_dies_with_its_owner(void **state)
{
    (void)state;
    enum { COUNT = 120 };
    freed_count = 0;
    start_tasks(COUNT);
    shake(heap);
    assert_int_equal(freed_count, 0);
    drop_odd_tasks(COUNT);
    shake(heap);
    assert_in_range(freed_count, COUNT / 2 - STRAY_PINS, COUNT / 2);
    shake(heap); /* the freed stacks are unmapped, and must not be read */
    for (size_t i = 0; i < COUNT; i += 2) {
        coroutine *routine = ((struct task **)heap->roots[0])[i]->routine;
        routine->argument = routine;
        resume(top, routine);
        assert_true(routine->is_done);
    }
}

static void collect_while_unreachable(coroutine *self)
{
    for (int i = 0; i < 3; i++)
        shake(&self->heap);
    REQUIRE(freed_count == 0);
}

static void test_a_running_fiber_keeps_its_owner(void **state)
{
    (void)state;
    freed_count = 0;
    coroutine *routine = coroutine_unregistered(heap, collect_while_unreachable);
    give_owner(routine);
    scrub_stack();
    resume(top, routine);
    assert_true(routine->is_done);
}

static uint64_t scans_in_young_collection(fixture *quiet)
{
    uint64_t before = stats_of(quiet).fiber_scans;
    collect(quiet, 1);
    return stats_of(quiet).fiber_scans - before;
}

static void test_young_collections_skip_thousands_of_idle_fibers(void **state)
{
    (void)state;
    size_t count = process_is_sanitized() ? 200 : 10000;
    fixture *quiet = fixture_create((tn_gc_options){0});
    coroutine *self = coroutine_of_thread(quiet);
    coroutine **all = (coroutine **)TN_MUST(calloc(count, sizeof(coroutine *)));
    for (size_t i = 0; i < count; i++)
        resume(self, all[i] = coroutine_create(quiet, hold_chains, (long)i));
    collect(quiet, 2);
    collect(quiet, 1);
    assert_int_equal(scans_in_young_collection(quiet), 0);

    for (size_t i = 0; i < 10; i++)
        resume(self, all[i * 7]);
    assert_int_equal(scans_in_young_collection(quiet), 10);
    for (int i = 0; i < 4; i++) {
        churn(quiet, 64 * KIB);
        assert_in_range(scans_in_young_collection(quiet), 0, 10);
    }
    shake(quiet);
    for (size_t i = 0; i < count; i++)
        finish_holder(self, all[i]);
    free((void *)all);
    free(self);
    fixture_destroy(quiet);
}

enum { MIGRANT_COUNT = 16 };

/* Each thread takes any fiber that is free, runs it for a while and puts it back. */
static void *schedule(void *argument)
{
    crowd *all = argument;
    _Atomic(coroutine *) *queue = all->argument;
    fixture mine = attach_to(heap);
    coroutine *self = coroutine_of_thread(heap);
    for (size_t i = 0; i < scaled(2000); i++) {
        size_t place = all->ticket_count++ % MIGRANT_COUNT;
        coroutine *migrant = atomic_exchange(&queue[place], NULL);
        if (migrant) {
            resume(self, migrant);
            queue[place] = migrant;
        }
        if (i % 50 == 0)
            tn_gc_collect(mine.mutator, (int)(i % 3));
    }
    free(self);
    return NULL;
}

static void test_fibers_change_threads(void **state)
{
    (void)state;
    _Atomic(coroutine *) queue[MIGRANT_COUNT];
    for (long i = 0; i < MIGRANT_COUNT; i++) {
        queue[i] = coroutine_create(heap, hold_chains, i);
        resume(top, queue[i]);
    }
    crowd_finish(crowd_start(heap, 4, schedule, (void *)queue));
    shake(heap); /* the threads that they last ran on are gone */
    for (size_t i = 0; i < MIGRANT_COUNT; i++)
        finish_holder(top, queue[i]);
}

static void *yield_from_callback(void *argument)
{
    coroutine *self = argument;
    tn_mutator *mutator = TN_MUST(tn_gc_attach(heap->gc));
    struct node *chain = new_chain(&self->heap, 2);
    yield(self);
    REQUIRE(chain_starts_at(chain, 2));
    tn_gc_detach(mutator);
    return shake_from_another_thread(heap);
}

static void block_and_yield(coroutine *self)
{
    struct node *chain = new_chain(&self->heap, 1);
    tn_gc_blocking(self->heap.mutator, yield_from_callback, self);
    REQUIRE(chain_starts_at(chain, 1));
}

static void test_a_callback_inside_a_blocking_call_may_yield(void **state)
{
    (void)state;
    coroutine *routine = coroutine_create(heap, block_and_yield, 0);
    resume(top, routine);
    tn_gc_blocking(heap->mutator, shake_from_another_thread, heap);
    resume(top, routine);
    assert_true(routine->is_done);
    coroutine_destroy(routine);
}

static void use_another_heap(coroutine *self)
{
    fixture *other = self->argument;
    struct node *chain = new_chain(other, 8);
    shake(other);
    REQUIRE(chain_starts_at(chain, 8));
    self->heap.mutator = other->mutator; /* for the switch back */
}

static void test_a_running_fiber_may_use_another_heap(void **state)
{
    (void)state;
    fixture *other = fixture_create((tn_gc_options){.verify = true});
    struct node *chain = new_chain(other, 9);
    coroutine *routine = coroutine_create(heap, use_another_heap, 0);
    routine->argument = other;
    resume(top, routine);
    assert_ptr_equal(top->heap.mutator, heap->mutator);
    assert_true(chain_starts_at(chain, 9));
    coroutine_destroy(routine);
    fixture_destroy(other);
}

#define FIBER_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIBER_TEST(test_a_collection_on_any_stack_scans_them_all),
        FIBER_TEST(test_finished_and_unregistered_fibers_keep_nothing),
        FIBER_TEST(test_a_stack_lives_and_dies_with_its_owner),
        FIBER_TEST(test_a_running_fiber_keeps_its_owner),
        FIBER_TEST(test_young_collections_skip_thousands_of_idle_fibers),
        FIBER_TEST(test_fibers_change_threads),
        FIBER_TEST(test_a_callback_inside_a_blocking_call_may_yield),
        FIBER_TEST(test_a_running_fiber_may_use_another_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
