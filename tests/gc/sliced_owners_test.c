/* Fibers whose owners die, or are saved, at each moment of a cycle. An owner's release hook unmaps
 * the stack, so a fiber that outlives its owner faults at the next scan. */
#include "coroutine.h"
#include "moments.h"

enum { TASKS, WEAK, NODES }; /* roots */
enum { COUNT = 40 };

struct task {
    long number;
};

static fixture *heap;
static coroutine *top, *routines[COUNT]; /* NULL once released */
static tn_type task_type;

static void free_stack(tn_gc *gc, void *task)
{
    (void)gc;
    long number = ((struct task *)task)->number;
    coroutine_free(routines[number]);
    routines[number] = NULL;
}

static size_t count_stacks(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++)
        count += routines[i] != NULL;
    return count;
}

/* Only its stack holds its chain, and that holds its owner too, which must keep neither alive. */
static void run_task(coroutine *self)
{
    struct task *owner = item_at(heap, TASKS, (size_t)self->number);
    struct node *chain = new_chain(&self->heap, self->number);
    for (;;) {
        yield(self);
        REQUIRE(chain_starts_at(chain, self->number) && owner->number == self->number);
    }
}

static NOINLINE coroutine *add_task(size_t number, coroutine_body *body)
{
    routines[number] = coroutine_unregistered(heap, body);
    struct task *task = TN_MUST(tn_new(heap->mutator, task_type));
    routines[number]->number = task->number = (long)number;
    set_item(heap, TASKS, number, task);
    set_item(heap, WEAK, number, task);
    coroutine_register(routines[number], task);
    return routines[number];
}

static void start_tasks(void)
{
    for (size_t i = 0; i < COUNT; i++)
        resume(top, add_task(i, run_task));
}

static NOINLINE void drop_tasks(void)
{
    for (size_t i = 0; i < COUNT; i++)
        set_item(heap, TASKS, i, NULL);
}

/* Each checks what its stack holds. Returns how many there are. */
static NOINLINE size_t resume_tasks(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        if (item_at(heap, TASKS, i)) {
            assert_non_null(routines[i]);
            resume(top, routines[i]);
            count++;
        }
    }
    return count;
}

/* The cycle under way may have marked what has just died. */
static void finish_two_cycles(void)
{
    for (int i = 0; i < 2; i++) {
        scrub_stack();
        finish_cycle(heap);
    }
}

static int create(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){0});
    top = coroutine_of_thread(heap);
    task_type = define_type(
        heap, (tn_type_spec){.name = "task", .size = sizeof(struct task), .release = free_stack});
    tn_type weak = define_type(heap, (tn_type_spec){.name = "weak", .tail = TN_TAIL_WEAK_REFS});
    heap->roots[TASKS] = (void *)new_list(heap, COUNT);
    heap->roots[WEAK] = TN_MUST(tn_new_array(heap->mutator, weak, COUNT));
    root_numbered_nodes(heap, NODES, 100); /* for relocation to move */
    return 0;
}

/* Leaves them old and their fibers clean. */
static int create_with_tasks(void **state)
{
    create(state);
    start_tasks();
    make_sparse(heap);
    return 0;
}

static int destroy(void **state)
{
    (void)state;
    free(top);
    fixture_destroy(heap);
    return count_stacks() || tn_usage_read(NULL).gc.bytes;
}

static void test_owners_that_run_and_then_die(void **state)
{
    (void)state;
    go_to_moment(heap);
    assert_int_equal(resume_tasks(), COUNT);
    drop_tasks();
    finish_two_cycles();
    assert_in_range(count_stacks(), 0, STRAY_PINS);
}

static void test_owners_that_are_born_and_die_young(void **state)
{
    (void)state;
    make_sparse(heap);
    go_to_moment(heap);
    start_tasks();
    drop_odd_items(heap, TASKS);
    finish_two_cycles();
    finish_two_cycles();
    assert_in_range(count_stacks(), COUNT / 2, COUNT / 2 + STRAY_PINS);
    assert_int_equal(resume_tasks(), COUNT / 2);
}

static void test_a_young_collection_frees_young_owners(void **state)
{
    (void)state;
    make_sparse(heap);
    go_to_moment(heap);
    size_t most_count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        resume(top, add_task(i, hold_chains));
        set_item(heap, TASKS, i, NULL);
        collect(heap, 1);
        most_count = tn_max(most_count, count_stacks());
    }
    assert_in_range(most_count, 0, STRAY_PINS);
}

static NOINLINE size_t save_weakly_held(void)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        set_item(heap, TASKS, i, item_at(heap, WEAK, i));
        count += item_at(heap, TASKS, i) != NULL;
    }
    return count;
}

static void test_a_weak_load_saves_an_owner_with_its_stack(void **state)
{
    (void)state;
    drop_tasks();
    scrub_stack();
    go_to_moment(heap);
    size_t saved_count = save_weakly_held();
    if (moment_phase() == GC_MARKING)
        assert_int_equal(saved_count, COUNT);
    else
        assert_in_range(saved_count, 0, STRAY_PINS);
    finish_two_cycles();
    assert_int_equal(resume_tasks(), saved_count);
    assert_in_range(count_stacks(), saved_count, saved_count + STRAY_PINS);
}

static void revive(tn_mutator *mutator, void *task, void *index)
{
    (void)mutator;
    set_item(heap, TASKS, (size_t)index, task);
}

static NOINLINE void finalize_odd_tasks(void)
{
    for (size_t i = 1; i < COUNT; i += 2)
        assert_true(tn_set_finalizer(heap->mutator, item_at(heap, TASKS, i), revive, (void *)i));
}

/* A full collection takes over from the cycle, wherever that has come to. */
static void test_a_finalizer_saves_an_owner_with_its_stack(void **state)
{
    (void)state;
    finalize_odd_tasks();
    drop_tasks();
    scrub_stack();
    go_to_moment(heap);
    compact(heap);
    finish_cycle(heap);
    tn_gc_run_finalizers(heap->mutator);
    assert_in_range(resume_tasks(), COUNT / 2 - STRAY_PINS, COUNT / 2);
    assert_in_range(count_stacks(), COUNT / 2, COUNT / 2 + STRAY_PINS);
}

/* The marker may have them waiting for their owners, which it then reaches. */
static void test_fibers_that_are_unregistered_before_their_owners_are_judged(void **state)
{
    (void)state;
    drop_tasks();
    scrub_stack();
    go_to_moment(heap);
    size_t saved_count = save_weakly_held();
    for (size_t i = 0; i < COUNT; i++)
        if (item_at(heap, TASKS, i))
            tn_fiber_unregister(heap->mutator, routines[i]->fiber);
    finish_two_cycles();
    assert_in_range(count_stacks(), saved_count, saved_count + STRAY_PINS);
    drop_tasks();
    finish_two_cycles();
    assert_in_range(count_stacks(), 0, STRAY_PINS);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, create_with_tasks, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_owners_that_run_and_then_die),
        cmocka_unit_test_setup_teardown(test_owners_that_are_born_and_die_young, create, destroy),
        cmocka_unit_test_setup_teardown(test_a_young_collection_frees_young_owners, create,
                                        destroy),
        TEST(test_a_weak_load_saves_an_owner_with_its_stack),
        TEST(test_a_finalizer_saves_an_owner_with_its_stack),
        TEST(test_fibers_that_are_unregistered_before_their_owners_are_judged),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
