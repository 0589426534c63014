/* Threads that share several heaps, and the end of a heap. */
#include "coroutine.h"

#include "support/child.h"
#include "support/test.h"

enum { HEAP_COUNT = 3 };

/* Each thread has an order of its own, and half of them run backwards. */
static void *use_all_heaps(void *argument)
{
    crowd *all = argument;
    fixture **heaps = all->argument;
    size_t ticket = all->ticket_count++, step = ticket % 2 ? 1 : HEAP_COUNT - 1;
    for (size_t round = 0; round < scaled(60); round++) {
        fixture mine[HEAP_COUNT];
        struct node *chains[HEAP_COUNT];
        for (size_t i = 0; i < HEAP_COUNT; i++) {
            mine[i] = attach_to(heaps[(ticket + i * step) % HEAP_COUNT]);
            chains[i] = new_chain(&mine[i], (long)i);
        }
        for (size_t i = 0; i < HEAP_COUNT; i++) {
            churn(&mine[i], 16 * KIB);
            tn_gc_collect(mine[i].mutator, (int)((round + i) % 3));
        }
        for (size_t i = 0; i < HEAP_COUNT; i++) {
            REQUIRE(chain_starts_at(chains[i], (long)i));
            tn_gc_detach(mine[i].mutator);
        }
    }
    return NULL;
}

static void test_threads_share_heaps_in_opposite_orders(void)
{
    fixture *heaps[HEAP_COUNT];
    for (size_t i = 0; i < HEAP_COUNT; i++)
        heaps[i] = fixture_create((tn_gc_options){.verify = true});
    crowd_finish(crowd_start(heaps[0], 6, use_all_heaps, (void *)heaps));
    for (size_t i = 0; i < HEAP_COUNT; i++) {
        assert_true(collection_count(heaps[i]) >= 6 * scaled(60));
        fixture_destroy(heaps[i]);
    }
}

static void *poll_in_the_other_heap(void *argument)
{
    crowd *all = argument;
    fixture idle = attach_to(all->heap), busy = attach_to(all->argument);
    struct node *chain = new_chain(&idle, 4);
    sem_post(&all->ready);
    while (!all->is_dismissed)
        tn_gc_poll(busy.mutator);
    REQUIRE(chain_starts_at(chain, 4));
    return NULL;
}

static void test_a_safepoint_or_a_block_in_one_heap_serves_all(void)
{
    fixture *first = fixture_create((tn_gc_options){.verify = true});
    fixture *second = fixture_create((tn_gc_options){0});
    crowd *all = crowd_start(first, 2, poll_in_the_other_heap, second);
    crowd_await(all);
    shake(first);
    tn_gc_blocking(second->mutator, shake_from_another_thread, first);
    crowd_finish(all);
    assert_int_equal(collection_count(second), 0);
    fixture_destroy(first);
    fixture_destroy(second);
}

static void *use_passing_heaps(void *argument)
{
    crowd *all = argument;
    fixture shared = attach_to(all->heap);
    for (long round = 0; round < (long)scaled(30); round++) {
        struct node *chain = new_chain(&shared, round);
        fixture *own = fixture_create((tn_gc_options){0});
        shake(round % 2 ? own : &shared);
        tn_gc_destroy(own->gc); /* still attached */
        free(own);
        REQUIRE(chain_starts_at(chain, round));
    }
    return NULL;
}

static void test_heaps_come_and_go_while_another_collects(void)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    crowd_finish(crowd_start(heap, 4, use_passing_heaps, NULL));
    fixture_destroy(heap);
    assert_int_equal(tn_usage_read(NULL).gc.bytes, 0);
}

static size_t finalized_count, released_count;

static void release(tn_gc *gc, void *object)
{
    (void)gc;
    (void)object;
    released_count++;
}

static void finalize(tn_mutator *mutator, void *object, void *context)
{
    fixture *heap = context;
    heap->mutator = mutator;
    REQUIRE(!released_count);
    churn(heap, 8 * KIB);
    REQUIRE(((struct node *)object)->value == 5);
    REQUIRE(tn_set_finalizer(mutator, object, finalize, heap));
    finalized_count++;
}

static void *destroy_heap(void *gc)
{
    tn_gc_destroy(gc);
    return NULL;
}

static void test_destroying_runs_finalizers_and_returns_everything(void **state)
{
    (void)state;
    enum { COUNT = 200 };
    fixture *heap = fixture_create((tn_gc_options){0});
    tn_type file = tn_gc_define(
        heap->gc, &(tn_type_spec){.name = "file", .size = sizeof(struct node), .release = release});
    for (int i = 0; i < COUNT; i++) {
        struct node *node = TN_MUST(tn_new(heap->mutator, file));
        node->value = 5;
        assert_true(tn_set_finalizer(heap->mutator, node, finalize, heap));
        if (i % 2)
            assert_non_null(tn_handle_create(heap->mutator, node, (tn_handle_kind)(i % 3)));
        if (i == COUNT / 2)
            collect(heap, 2); /* which queues some */
    }
    heap->roots[0] = (void *)new_list(heap, 100000);
    coroutine *self = coroutine_of_thread(heap), *holder = coroutine_create(heap, hold_chains, 1);
    resume(self, holder);
    tn_gc_detach(heap->mutator);

    thread_run(destroy_heap, heap->gc);
    assert_int_equal(finalized_count, COUNT);
    assert_int_equal(released_count, COUNT);
    assert_int_equal(tn_usage_read(NULL).gc.bytes, 0);
    coroutine_free(holder);
    free(self);
    free(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_threads_share_heaps_in_opposite_orders),
        CHILD_TEST(test_a_safepoint_or_a_block_in_one_heap_serves_all),
        CHILD_TEST(test_heaps_come_and_go_while_another_collects),
        cmocka_unit_test(test_destroying_runs_finalizers_and_returns_everything),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
