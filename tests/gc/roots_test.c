/* Registered roots. The random programs cover their tags. */
#include "fixture.h"
#include "message.h"

#include <errno.h>

#include "support/thread.h"

enum { COUNT = 2000 };

/* Returns an array in which every other element is registered by itself and holds a node. */
static NOINLINE struct node **register_many(fixture *heap)
{
    struct node **slots = TN_MUST(calloc((size_t)2 * COUNT, sizeof(struct node *)));
    for (size_t i = 0; i < COUNT; i++) {
        assert_true(tn_gc_add_roots(heap->gc, &slots[2 * i], 1));
        slots[2 * i + 1] = slots[2 * i] = new_node(heap, (long)i);
    }
    return slots;
}

static NOINLINE size_t count_updated(struct node *const *slots)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(slots[2 * i]->value, i);
        count += slots[2 * i] != slots[2 * i + 1];
    }
    return count;
}

static void test_roots_are_updated_until_they_are_removed(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    struct node **slots = register_many(heap);
    collect(heap, 0);
    assert_in_range(count_updated(slots), COUNT - STRAY_PINS, COUNT);

    for (size_t i = 0; i < COUNT; i += 2)
        assert_true(tn_gc_remove_roots(heap->gc, &slots[2 * i]));
    compact(heap);
    assert_in_range(stats_of(heap).live_bytes / NODE_BYTES, COUNT / 2, COUNT / 2 + STRAY_PINS);
    for (size_t i = 1; i < COUNT; i += 2)
        assert_int_equal(slots[2 * i]->value, i);
    fixture_destroy(heap);
    free(slots);
}

static void test_only_the_start_of_a_root_removes_it(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    static tn_value values[4];
    assert_false(tn_gc_remove_roots(heap->gc, values));
    assert_true(tn_gc_add_value_roots(heap->gc, values, COUNT_OF(values)));
    assert_false(tn_gc_remove_roots(heap->gc, &values[1]));
    assert_true(tn_gc_remove_roots(heap->gc, values));
    assert_false(tn_gc_remove_roots(heap->gc, values));
    fixture_destroy(heap);
}

static void add_overlapping_roots(void *start)
{
    static void *slots[8];
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    assert_true(tn_gc_add_roots(gc, &slots[2], 3));
    assert_false(tn_gc_add_roots(gc, &slots[*(size_t *)start], 3));
    assert_int_equal(errno, EINVAL);
    assert_true(tn_gc_add_roots(gc, &slots[0], 2));
    assert_true(tn_gc_add_roots(gc, &slots[5], 3));
}

static void test_overlapping_roots_are_refused(void **state)
{
    (void)state;
    for (size_t start = 0; start < 5; start++)
        assert_child_says(add_overlapping_roots, &start, "overlap");
}

typedef struct registrar {
    tn_gc *gc;
    bool is_done;
} registrar;

static void *add_and_remove(void *argument)
{
    registrar *job = argument;
    for (int i = 0; i < 5000; i++) {
        void **slots = TN_MUST(calloc(16, sizeof(void *)));
        REQUIRE(tn_gc_add_roots(job->gc, slots, 16));
        REQUIRE(tn_gc_stats_read(job->gc).held_bytes > 0);
        REQUIRE(tn_gc_remove_roots(job->gc, slots));
        free(slots);
    }
    __atomic_store_n(&job->is_done, true, __ATOMIC_RELAXED);
    return NULL;
}

static void test_another_thread_changes_roots_during_collections(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    root_numbered_nodes(heap, 0, 100);
    registrar job = {.gc = heap->gc};
    pthread_t thread = thread_start(add_and_remove, &job);
    for (int round = 0; !__atomic_load_n(&job.is_done, __ATOMIC_RELAXED); round++) {
        churn(heap, 64 * KIB);
        collect(heap, round % 3);
    }
    thread_join(thread);
    assert_true(nodes_are_numbered(heap, 0));
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_roots_are_updated_until_they_are_removed),
        cmocka_unit_test(test_only_the_start_of_a_root_removes_it),
        cmocka_unit_test(test_overlapping_roots_are_refused),
        cmocka_unit_test(test_another_thread_changes_roots_during_collections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
