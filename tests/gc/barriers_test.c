/* Range copies, compare-and-swap, and the fast paths as a compiler would emit them. */
#include "crowd.h"
#include "ways.h"

static void test_copying_a_range_and_sliding_it(void **state)
{
    static const size_t counts[] = {8, 1000, 12000};
    fixture *heap = *state;
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        size_t half = counts[i] / 2, size = half * sizeof(void *);
        heap->roots[1] = new_list(heap, counts[i]);
        collect(heap, 2);
        root_numbered_nodes(heap, 0, half);
        void **to = heap->roots[1];
        tn_store_range(heap->mutator, to, to + half, heap->roots[0], size);
        heap->roots[0] = NULL;
        way_age(heap);
        to = heap->roots[1];
        tn_store_range(heap->mutator, to, to + 1, to + half, size);
        way_collect(heap);
        for (size_t at = 0; at < half; at++)
            assert_int_equal(((struct node *)item_at(heap, 1, at + 1))->value, at);
    }
}

static void test_swapping_a_value(void **state)
{
    fixture *heap = *state;
    tn_type type = define_type(heap, (tn_type_spec){.tail = TN_TAIL_VALUES});
    heap->roots[0] = TN_MUST(tn_new_array(heap->mutator, type, 100));
    collect(heap, 2);
    tn_value young = tagged(new_node(heap, 9)), *values = heap->roots[0];
    assert_int_equal(tn_compare_and_swap_value(heap->mutator, values, &values[70], 2, young), 0);
    assert_int_equal(values[70], 0);
    assert_int_equal(tn_compare_and_swap_value(heap->mutator, values, &values[70], 0, young), 0);
    way_collect(heap);
    values = heap->roots[0];
    assert_int_equal(((struct node *)untagged(values[70]))->value, 9);
}

static uint64_t *word_at(void *base, ptrdiff_t offset)
{
    return (uint64_t *)(void *)((char *)base + offset);
}

static void *emitted_allocate(fixture *heap, tn_type type, size_t count, size_t *inline_count)
{
    const tn_fast_paths *p = tn_gc_fast_paths();
    tn_blueprint blueprint = tn_blueprint_of(heap->gc, type, count);
    uint64_t *cursor_at = word_at(heap->mutator, (ptrdiff_t)p->cursor_offset), cursor = *cursor_at;
    uint64_t next = cursor + blueprint.footprint_bytes;
    if (!blueprint.footprint_bytes || next > *word_at(heap->mutator, (ptrdiff_t)p->limit_offset))
        return p->allocate(heap->mutator, type, count);
    *cursor_at = next;
    *(uint64_t *)cursor = blueprint.header;
    ++*inline_count;
    return (void *)(cursor + p->header_bytes);
}

static void emitted_store(fixture *heap, void *holder, size_t index, void *object)
{
    const tn_fast_paths *p = tn_gc_fast_paths();
    uint64_t *slot = (uint64_t *)holder + index;
    if (*word_at(holder, -(ptrdiff_t)p->header_bytes) & p->barrier_mask)
        p->store(heap->mutator, holder, slot, (uintptr_t)object, false);
    else
        *slot = (uintptr_t)object;
}

static void test_emitted_allocation_and_stores(void **state)
{
    enum { COUNT = 5000 };
    fixture *heap = *state;
    size_t inline_count = 0;
    heap->roots[0] = emitted_allocate(heap, heap->list, COUNT, &inline_count);
    way_age(heap);
    for (size_t i = 0; i < COUNT; i++) {
        void *list = emitted_allocate(heap, heap->list, i % 9 + 1, &inline_count);
        emitted_store(heap, heap->roots[0], i, list);
        struct node *node = emitted_allocate(heap, heap->node, 0, &inline_count);
        node->value = (long)i;
        emitted_store(heap, item_at(heap, 0, i), i % 9, node);
    }
    way_collect(heap);
    assert_true(inline_count > COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        struct node **list = item_at(heap, 0, i);
        assert_int_equal(tn_size_of(list), (i % 9 + 1) * 8);
        assert_int_equal(list[i % 9]->value, i);
    }
    tn_type aligned = define_type(heap, (tn_type_spec){.size = 16, .alignment = 16});
    assert_int_equal(tn_blueprint_of(heap->gc, aligned, 0).footprint_bytes, 0);
    assert_int_equal(tn_blueprint_of(heap->gc, heap->text, 85000).footprint_bytes, 0);
}

enum { PUSHERS = 4, PUSHES = 20000 };

static void *push_many(void *argument)
{
    fixture *heap = argument;
    tn_mutator *m = TN_MUST(tn_gc_attach(heap->gc));
    for (long i = 0; i < PUSHES; i++) {
        struct node *node = TN_MUST(tn_new(m, heap->node)), *top = NULL;
        void **stack = heap->roots[0];
        node->value = i;
        do
            tn_store(m, node, &node->left, top);
        while ((top = tn_compare_and_swap(m, stack, stack, top, node)) != node->left);
        if (i % 5000 == 0)
            tn_gc_collect(m, 1);
    }
    tn_gc_detach(m);
    return NULL;
}

static void *run_pushers(void *heap)
{
    thread_run_many(PUSHERS, push_many, heap, 0);
    return NULL;
}

static void test_threads_push_on_one_stack(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    heap->roots[0] = new_list(heap, 100);
    collect(heap, 2);
    tn_gc_blocking(heap->mutator, run_pushers, heap);
    long sum = 0;
    for (const struct node *node = item_at(heap, 0, 0); node; node = node->left)
        sum += node->value + 1;
    assert_int_equal(sum, (long)PUSHERS * PUSHES * (PUSHES + 1) / 2);
    fixture_destroy(heap);
}

static void *collect_once(void *heap)
{
    tn_mutator *m = TN_MUST(tn_gc_attach(((fixture *)heap)->gc));
    tn_gc_collect(m, 1);
    tn_gc_detach(m);
    return NULL;
}

static void test_an_emitted_poll_lets_another_thread_collect(void **state)
{
    (void)state;
    const tn_fast_paths *p = tn_gc_fast_paths();
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true, .stress = TN_ZERO});
    heap->roots[0] = new_node(heap, 1);
    pthread_t thread = thread_start(collect_once, heap);
    while (tn_generation_of(heap->roots[0]) == 0)
        if (!__atomic_load_n(word_at(heap->mutator, (ptrdiff_t)p->limit_offset), __ATOMIC_RELAXED))
            p->poll(heap->mutator);
    join_blocked(heap, thread);
    assert_int_equal(collection_count(heap), 1);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest in_every_way[] = {
        WAY_TEST(test_copying_a_range_and_sliding_it),
        WAY_TEST(test_swapping_a_value),
        WAY_TEST(test_emitted_allocation_and_stores),
    };
    const struct CMUnitTest threaded[] = {
        cmocka_unit_test(test_threads_push_on_one_stack),
        cmocka_unit_test(test_an_emitted_poll_lets_another_thread_collect),
    };
    return run_in_every_way(in_every_way, COUNT_OF(in_every_way)) +
           cmocka_run_group_tests(threaded, NULL, NULL);
}
