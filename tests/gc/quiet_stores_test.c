/* The two stores that may skip the barrier, at each moment of a cycle. The heap verifies itself. */
#include "moments.h"

enum { HOLDER, NODES }; /* roots */
enum { COUNT = 300 };

static fixture *heap;

static tn_value *slot_at(size_t index)
{
    return (tn_value *)heap->roots[HOLDER] + index;
}

static struct node *node_in(size_t index)
{
    return (struct node *)(*slot_at(index) - 1);
}

/* The holder's even slots refer to old nodes, and so does nothing else. */
static int set_up(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){.exact_only = true});
    tn_type values = define_type(heap, (tn_type_spec){.name = "values", .tail = TN_TAIL_VALUES});
    heap->roots[HOLDER] = TN_MUST(tn_new_array(heap->mutator, values, COUNT));
    for (size_t i = 0; i < COUNT; i += 2) {
        tn_value node = (uintptr_t)new_node(heap, (long)i) + 1;
        tn_store_value(heap->mutator, heap->roots[HOLDER], slot_at(i), node);
    }
    root_numbered_nodes(heap, NODES, COUNT);
    make_sparse(heap);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    fixture_destroy(heap);
    return 0;
}

static void test_an_immediate_may_replace_the_last_reference(void **state)
{
    (void)state;
    go_to_moment(heap);
    for (size_t i = 0; i < COUNT; i += 2) {
        set_item(heap, NODES, i, node_in(i));
        tn_store_immediate(slot_at(i), 2 * i);
    }
    finish_cycle(heap);
    finish_cycle(heap);
    assert_true(nodes_are_numbered(heap, NODES));
    for (size_t i = 0; i < COUNT; i += 2)
        assert_int_equal(*slot_at(i), 2 * i);
}

static bool is_quiet(const void *object)
{
    return tn_impl_header(object) & __atomic_load_n(tn_gc_quiet_mask(heap->gc), __ATOMIC_RELAXED);
}

/* As a compiler would store. */
static void store(size_t index, struct node *node)
{
    if (is_quiet(node))
        __atomic_store_n(slot_at(index), (uintptr_t)node + 1, __ATOMIC_RELAXED);
    else
        tn_store_value(heap->mutator, heap->roots[HOLDER], slot_at(index), (uintptr_t)node + 1);
}

static void test_a_quiet_value_needs_no_barrier(void **state)
{
    (void)state;
    go_to_moment(heap);
    assert_false(moment_phase() == GC_MARKING && is_quiet(item_at(heap, NODES, 0)));
    for (size_t i = 0; i < COUNT; i += 2) {
        store(i, item_at(heap, NODES, i));
        set_item(heap, NODES, i, NULL);
    }
    for (size_t i = 1; i < COUNT; i += 2) {
        struct node *young = new_node(heap, (long)i);
        assert_false(is_quiet(young));
        store(i, young);
    }
    finish_cycle(heap);
    finish_cycle(heap);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(node_in(i)->value, i);
}

static void test_old_objects_are_quiet_in_a_heap_at_rest(void **state)
{
    (void)state;
    go_to_moment(heap);
    compact(heap);
    assert_true(is_quiet(node_in(0)));
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_an_immediate_may_replace_the_last_reference),
        TEST(test_a_quiet_value_needs_no_barrier),
        TEST(test_old_objects_are_quiet_in_a_heap_at_rest),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
