/* What follows an object out of a sparse block, and what keeps it there, whichever moment of the
 * cycle it dates from. */
#include "moments.h"

enum { NODES }; /* a root */
enum { COUNT = 300 };

static fixture *heap;

static int set_up(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){.exact_only = true});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    fixture_destroy(heap);
    return 0;
}

static void root_objects_of(tn_type_spec spec)
{
    spec.name = "item";
    spec.size = sizeof(struct node);
    tn_type type = define_type(heap, spec);
    heap->roots[NODES] = (void *)new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *node = TN_MUST(tn_new(heap->mutator, type));
        node->value = (long)i;
        set_item(heap, NODES, i, node);
    }
}

static void **reach_moment(void)
{
    make_sparse(heap);
    void **addresses = record_addresses(heap, NODES);
    go_to_moment(heap);
    return addresses;
}

static void finish_with_all_moved(void **addresses)
{
    finish_cycle(heap);
    assert_int_equal(count_moved(heap, NODES, addresses), COUNT);
    assert_true(stats_of(heap).relocated_bytes >= (size_t)COUNT * NODE_BYTES);
    assert_true(nodes_are_numbered(heap, NODES));
    free((void *)addresses);
}

static void test_hashes_and_alignment_last(void **state)
{
    (void)state;
    uint64_t hashes[COUNT];
    root_objects_of((tn_type_spec){.alignment = 16});
    void **addresses = reach_moment();
    for (size_t i = 0; i < COUNT; i += 3)
        hashes[i] = tn_hash_of(item_at(heap, NODES, i));
    finish_with_all_moved(addresses);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal((uintptr_t)item_at(heap, NODES, i) % 16, 0);
        assert_true(i % 3 || tn_hash_of(item_at(heap, NODES, i)) == hashes[i]);
    }
}

static void test_finalizers_and_release_hooks_follow(void **state)
{
    (void)state;
    root_objects_of((tn_type_spec){.release = count_release});
    for (size_t i = 0; i < COUNT; i += 2)
        assert_true(
            tn_set_finalizer(heap->mutator, item_at(heap, NODES, i), count_finalizer, (void *)i));
    void **addresses = reach_moment();
    for (size_t i = 0; i < COUNT; i += 3)
        assert_true(
            tn_set_finalizer(heap->mutator, item_at(heap, NODES, i), count_finalizer, (void *)i));
    finish_with_all_moved(addresses);
    assert_int_equal(released_count, 0);

    heap->roots[NODES] = NULL;
    finish_cycle(heap);
    tn_gc_run_finalizers(heap->mutator);
    assert_int_equal(finalized_count, COUNT / 2 + COUNT / 3 - COUNT / 6);
    finish_cycle(heap);
    assert_int_equal(released_count, COUNT);
}

static void test_a_pinning_handle_keeps_its_object_in_place(void **state)
{
    (void)state;
    root_numbered_nodes(heap, NODES, COUNT);
    tn_handle *pin = TN_MUST(tn_handle_create(heap->mutator, NULL, TN_HANDLE_PINNING));
    free((void *)reach_moment());
    void *pinned = item_at(heap, NODES, 7);
    tn_handle_set(heap->mutator, pin, pinned);
    finish_cycle(heap);
    assert_ptr_equal(item_at(heap, NODES, 7), pinned);
    assert_ptr_equal(tn_handle_get(heap->mutator, pin), pinned);
}

static void test_a_fiber_keeps_its_owner_in_place(void **state)
{
    (void)state;
    static char stack[64];
    root_numbered_nodes(heap, NODES, COUNT);
    free((void *)reach_moment());
    void *owner = item_at(heap, NODES, 7);
    assert_non_null(tn_fiber_register(heap->mutator, stack, sizeof stack, owner));
    finish_cycle(heap);
    assert_ptr_equal(item_at(heap, NODES, 7), owner);
}

/* The largest is too long to scan in a pause of the default goal, and so is born old. */
static void test_objects_that_never_move_may_be_born_at_any_moment(void **state)
{
    (void)state;
    static const size_t counts[] = {COUNT, 12000, 70000};
    root_numbered_nodes(heap, NODES, COUNT);
    void **addresses = reach_moment();
    tn_handle *copies[COUNT_OF(counts)];
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        void *copy = TN_MUST(tn_new_pinned(heap->mutator, heap->list, counts[i]));
        tn_store_range(heap->mutator, copy, copy, heap->roots[NODES], COUNT * sizeof(void *));
        copies[i] = TN_MUST(tn_handle_create(heap->mutator, copy, TN_HANDLE_STRONG));
    }
    finish_with_all_moved(addresses);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_memory_equal(tn_handle_get(heap->mutator, copies[i]), heap->roots[NODES],
                            COUNT * sizeof(void *));
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_hashes_and_alignment_last),
        TEST(test_finalizers_and_release_hooks_follow),
        TEST(test_a_pinning_handle_keeps_its_object_in_place),
        TEST(test_a_fiber_keeps_its_owner_in_place),
        TEST(test_objects_that_never_move_may_be_born_at_any_moment),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
