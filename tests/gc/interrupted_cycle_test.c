/* Whole collections, forks and the heap's end, at each moment of a cycle. */
#include "crowd.h"
#include "moments.h"
#include "pacing.h"

#include "support/child.h"

enum { NODES, WEAK }; /* roots */
enum { COUNT = 200, ITEM_ID = 100 };

static fixture *heap;
static heard events;
static tn_handle *handles[COUNT];

/* Each item has a finalizer, a release hook, a weak slot and a weak handle. The odd ones are dead.
 */
static int reach_moment(void **state)
{
    (void)state;
    events = (heard){0};
    heap = stepped_create(
        (tn_gc_options){.exact_only = true, .listener = hear, .listener_context = &events});
    tn_mutator *m = heap->mutator;
    tn_type weak = define_type(heap, (tn_type_spec){.name = "weak", .tail = TN_TAIL_WEAK_REFS});
    tn_type item = define_type(heap, (tn_type_spec){.name = "item",
                                                    .size = sizeof(struct node),
                                                    .id = ITEM_ID,
                                                    .release = count_release});
    heap->roots[NODES] = (void *)new_list(heap, COUNT);
    heap->roots[WEAK] = TN_MUST(tn_new_array(m, weak, COUNT));
    for (size_t i = 0; i < COUNT; i++) {
        struct node *node = TN_MUST(tn_new(m, item));
        node->value = (long)i;
        set_item(heap, NODES, i, node);
        set_item(heap, WEAK, i, node);
        handles[i] = TN_MUST(tn_handle_create(m, node, TN_HANDLE_WEAK));
        REQUIRE(tn_set_finalizer(m, node, count_finalizer, (void *)i));
    }
    make_sparse(heap);
    drop_odd_items(heap, NODES);
    go_to_moment(heap);
    return 0;
}

static int destroy(void **state)
{
    (void)state;
    fixture_destroy(heap);
    return finalized_count != COUNT || released_count != COUNT || !events.started_cycles ||
           events.in_cycle;
}

static void check_odd_items_are_finalized(void)
{
    tn_gc_run_finalizers(heap->mutator);
    assert_int_equal(finalized_count, COUNT / 2);
    assert_true(nodes_are_numbered(heap, NODES));
    for (size_t i = 0; i < COUNT; i++) {
        assert_ptr_equal(item_at(heap, WEAK, i), item_at(heap, NODES, i));
        assert_ptr_equal(tn_handle_get(heap->mutator, handles[i]), item_at(heap, NODES, i));
    }
}

static void test_a_full_collection(void **state)
{
    (void)state;
    collect(heap, 2);
    check_odd_items_are_finalized();
    finish_cycle(heap);
    finish_cycle(heap);
    assert_int_equal(released_count, COUNT / 2);
}

static void test_a_compaction(void **state)
{
    (void)state;
    compact(heap);
    check_odd_items_are_finalized();
}

static void count_item(void *object, void *count)
{
    *(size_t *)count += tn_id_of(object) == ITEM_ID;
}

/* The dead ones are queued, and so survive. */
static void test_a_walk(void **state)
{
    (void)state;
    size_t count = 0;
    tn_gc_walk(heap->mutator, count_item, &count);
    assert_int_equal(count, COUNT);
    check_odd_items_are_finalized();
}

static void test_destruction(void **state)
{
    (void)state;
    assert_int_equal(finalized_count + released_count, 0);
}

static void go_on_in_child(void *unused)
{
    (void)unused;
    finish_cycle(heap);
    finish_cycle(heap);
    check_odd_items_are_finalized();
    assert_int_equal(destroy(NULL), 0);
}

/* It is running at the fork, so the child has to do without its remembered set. */
static void *poll_until_dismissed(void *argument)
{
    crowd *all = argument;
    fixture mine = attach_to(all->heap);
    sem_post(&all->ready);
    while (!all->is_dismissed) {
        tn_gc_poll(mine.mutator);
        usleep(100);
    }
    tn_gc_detach(mine.mutator);
    return NULL;
}

static void test_a_fork(void **state)
{
    (void)state;
    assert_child_succeeds(go_on_in_child, NULL);
    crowd *all = crowd_start(heap, 1, poll_until_dismissed, NULL);
    crowd_await(all);
    assert_child_succeeds(go_on_in_child, NULL);
    crowd_finish(all);
    finish_cycle(heap);
    check_odd_items_are_finalized();
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, reach_moment, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_a_full_collection), TEST(test_a_compaction), TEST(test_a_walk),
        TEST(test_destruction),       TEST(test_a_fork),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
