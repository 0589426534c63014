/* Handles, counted pins and traced roots. */
#include "ways.h"

enum { COUNT = 3000 };

static tn_handle *watch(fixture *heap, void *object)
{
    return TN_MUST(tn_handle_create(heap->mutator, object, TN_HANDLE_WEAK));
}

static long number_in(fixture *heap, const tn_handle *handle)
{
    const struct node *node = tn_handle_get(heap->mutator, handle);
    return node ? node->value : -1;
}

static void check_handles(fixture *heap, tn_handle **handles)
{
    root_numbered_nodes(heap, 0, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        tn_handle_set(heap->mutator, handles[i], item_at(heap, 0, i));
    void **before = record_addresses(heap, 0);
    way_age(heap);
    drop_odd_items(heap, 0);
    way_collect(heap);
    for (size_t i = 0; i < COUNT; i++) {
        void *object = tn_handle_get(heap->mutator, handles[i]);
        assert_int_equal(number_in(heap, handles[i]),
                         i % 2 && i % 3 == TN_HANDLE_WEAK ? -1 : (long)i);
        assert_true(i % 2 || object == item_at(heap, 0, i));
        assert_true(i % 3 != TN_HANDLE_PINNING || object == before[i]);
    }
    free(before);
}

/* The second round gives young objects to handles that had old ones. */
static void test_handles_of_each_kind(void **state)
{
    fixture *heap = *state;
    static tn_handle *handles[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        handles[i] = TN_MUST(tn_handle_create(heap->mutator, NULL, (tn_handle_kind)(i % 3)));
    for (int round = 0; round < 2; round++) {
        check_handles(heap, handles);
        collect(heap, 2);
    }
    heap->roots[0] = NULL;
    for (size_t i = 0; i < COUNT; i++)
        tn_handle_destroy(heap->mutator, handles[i]);
    tn_handle_destroy(heap->mutator, NULL);
    collect(heap, 2);
    assert_int_equal(stats_of(heap).live_bytes, 0);
}

static void test_pins_are_counted(void **state)
{
    fixture *heap = *state;
    root_numbered_nodes(heap, 0, COUNT);
    void *once = item_at(heap, 0, 1001), *twice = item_at(heap, 0, 2001);
    assert_true(tn_pin(heap->mutator, once));
    for (int i = 0; i < 2; i++)
        assert_true(tn_pin(heap->mutator, twice));
    tn_handle *first = watch(heap, once), *second = watch(heap, twice);
    way_age(heap);
    drop_odd_items(heap, 0);
    tn_unpin(heap->mutator, once);
    tn_unpin(heap->mutator, twice);
    way_collect(heap);
    assert_int_equal(number_in(heap, first), -1);
    compact(heap);
    assert_ptr_equal(tn_handle_get(heap->mutator, second), twice);
    assert_int_equal(number_in(heap, second), 2001);
    tn_unpin(heap->mutator, twice);
    collect(heap, 2);
    assert_int_equal(number_in(heap, second), -1);
}

static void test_an_object_made_pinned_stays_and_follows_what_moves(void **state)
{
    fixture *heap = *state;
    void *holder = heap->roots[1] = TN_MUST(tn_new_pinned(heap->mutator, heap->list, COUNT));
    root_numbered_nodes(heap, 0, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        set_item(heap, 1, i, item_at(heap, 0, i));
    way_age(heap);
    drop_odd_items(heap, 1);
    heap->roots[0] = NULL;
    way_collect(heap);
    assert_ptr_equal(heap->roots[1], holder);
    assert_true(nodes_are_numbered(heap, 1));
}

typedef struct machine {
    size_t depth;
    tn_value stack[COUNT];
    struct node *accumulator;
} machine;

static void trace_machine(void *context, tn_tracer *tracer)
{
    machine *vm = context;
    for (size_t i = 0; i < vm->depth; i++)
        tn_trace_value(tracer, &vm->stack[i]);
    tn_trace_ref(tracer, &vm->accumulator);
}

static void test_a_runtimes_own_stack(void **state)
{
    fixture *heap = *state;
    machine *vm = TN_MUST(calloc(1, sizeof *vm));
    assert_true(tn_gc_add_traced_roots(heap->gc, trace_machine, vm));
    for (size_t i = 0; i < COUNT; i++, vm->depth++)
        vm->stack[i] = i % 2 ? tagged(new_node(heap, (long)i)) : i;
    tn_handle *top = watch(heap, untagged(vm->stack[COUNT - 1]));
    vm->accumulator = new_node(heap, 7);
    way_age(heap);
    vm->depth /= 2;
    way_collect(heap);
    assert_int_equal(number_in(heap, top), -1);
    assert_int_equal(vm->accumulator->value, 7);
    for (size_t i = 0; i < vm->depth; i++)
        assert_int_equal(
            i % 2 ? (size_t)((struct node *)untagged(vm->stack[i]))->value : vm->stack[i], i);
    assert_true(tn_gc_remove_roots(heap->gc, vm));
    free(vm);
    collect(heap, 2);
    assert_int_equal(stats_of(heap).live_bytes, 0);
}

static void count_trace(void *count, tn_tracer *tracer)
{
    (void)tracer;
    __atomic_fetch_add((size_t *)count, 1, __ATOMIC_RELAXED);
}

static void collect_at_the_end(tn_mutator *mutator, void *object, void *context)
{
    (void)object;
    (void)context;
    tn_gc_collect(mutator, 2);
}

static void test_roots_are_traced_until_removed_even_as_the_heap_ends(void **state)
{
    (void)state;
    size_t kept_count = 0, removed_count = 0;
    fixture *heap = fixture_create((tn_gc_options){0});
    tn_gc *gc = heap->gc;
    assert_true(tn_gc_add_traced_roots(gc, count_trace, &kept_count));
    assert_true(tn_gc_add_traced_roots(gc, count_trace, &removed_count));
    assert_true(tn_set_finalizer(heap->mutator, new_node(heap, 1), collect_at_the_end, NULL));
    assert_true(tn_gc_remove_roots(gc, &removed_count));
    kept_count = removed_count = 0;
    tn_gc_destroy(gc);
    free(heap);
    assert_true(kept_count > 0);
    assert_int_equal(removed_count, 0);
}

static void test_a_local_is_no_root_when_only_exact_ones_count(void **state)
{
    fixture *heap = *state;
    struct node *volatile local = new_node(heap, 1);
    tn_handle *handle = watch(heap, local);
    way_collect(heap);
    assert_int_equal(number_in(heap, handle), -1);
    tn_keep_alive(local);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAY_TEST(test_handles_of_each_kind),
        WAY_TEST(test_pins_are_counted),
        WAY_TEST(test_an_object_made_pinned_stays_and_follows_what_moves),
        WAY_TEST(test_a_runtimes_own_stack),
        cmocka_unit_test(test_roots_are_traced_until_removed_even_as_the_heap_ends),
        WAY_TEST(test_a_local_is_no_root_when_only_exact_ones_count),
    };
    return run_in_every_way(tests, COUNT_OF(tests));
}
