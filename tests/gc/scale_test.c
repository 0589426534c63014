/* Big structures, at which work that grew faster than their size would never end. They are a tenth
 * of their full sizes, or the percentage of those that the first argument gives. */
#include "bulk.h"
#include "ephemerons.h"

#include "support/process.h"

static size_t percent = 10;

static size_t scaled(size_t full_count)
{
    skip_bulk_under_tsan();
    return full_count / 100 * (process_is_sanitized() ? 1 : percent);
}

static void collect_and_report(fixture *heap, size_t count)
{
    uint64_t built_ns = stats_of(heap).pause_total_ns;
    collect(heap, 2);
    uint64_t collected_ns = stats_of(heap).pause_total_ns;
    compact(heap);
    print_message("%zu: %.3f s of pauses to build, %.3f s to collect, %.3f s to compact\n", count,
                  (double)built_ns / 1e9, (double)(collected_ns - built_ns) / 1e9,
                  (double)(stats_of(heap).pause_total_ns - collected_ns) / 1e9);
}

static void test_a_long_list(void **state)
{
    (void)state;
    size_t count = scaled(50000000);
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_int_equal(root_chain(heap, 0, count), count);
    collect_and_report(heap, count);
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static size_t trace_count;

static void trace_link(void *object, tn_tracer *tracer)
{
    __atomic_fetch_add(&trace_count, 1, __ATOMIC_RELAXED);
    tn_trace_ref(tracer, object);
}

static void test_a_growing_list_is_traced_a_few_times_in_all(void **state)
{
    (void)state;
    size_t count = scaled(20000000);
    fixture *heap = fixture_create((tn_gc_options){.stress = TN_ZERO});
    tn_type type = define_type(heap, (tn_type_spec){.size = 24, .trace = trace_link});
    for (size_t i = 0; i < count; i++) {
        void *link = TN_MUST(tn_new(heap->mutator, type));
        tn_store(heap->mutator, link, link, heap->roots[0]);
        heap->roots[0] = link;
    }
    collect(heap, 2);
    assert_in_range(trace_count, count, 8 * count);
    fixture_destroy(heap);
}

static void test_a_long_array(void **state)
{
    enum { SHARERS = 16 };
    (void)state;
    size_t count = scaled(100000000);
    fixture *heap = fixture_create((tn_gc_options){0});
    struct node **all = heap->roots[0] = new_list(heap, count);
    for (size_t i = 0; i < count; i++)
        tn_store(heap->mutator, all, &all[i], i % SHARERS ? all[i - 1] : new_node(heap, (long)i));
    collect_and_report(heap, count);
    for (size_t i = 0; i < count; i++)
        REQUIRE(all[i]->value == (long)(i - i % SHARERS));
    fixture_destroy(heap);
}

static void test_long_chains_of_ephemerons(void **state)
{
    (void)state;
    size_t count = scaled(1000000);
    const chain shapes[] = {{count, CHAIN_BACKWARD, true}, {count, CHAIN_SCATTERED, false}};
    for (size_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        fixture *heap =
            fixture_create((tn_gc_options){.exact_only = true, .young_bytes = i % 2 ? GIB : 0});
        chain_build(heap, shapes[i / 2]);
        heap->roots[KEYS] = item_at(heap, KEYS, 1);
        collect_and_report(heap, count);
        assert_true(chain_lives_from(heap, shapes[i / 2], 1));
        fixture_destroy(heap);
    }
}

static void test_a_chain_of_ephemerons_in_a_full_heap(void **state)
{
    (void)state;
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        chain shape = {scaled(500000), CHAIN_SCATTERED, is_flat};
        fixture *heap = fixture_create(
            (tn_gc_options){.limit_bytes = shape.length * 130 + 2 * MIB, .exact_only = true});
        chain_build(heap, shape);
        root_chain(heap, 2, SIZE_MAX);
        heap->roots[KEYS] = item_at(heap, KEYS, 1);
        collect_and_report(heap, shape.length);
        assert_true(chain_lives_from(heap, shape, 1));
        fixture_destroy(heap);
    }
}

/* Each would grow if it moved, and has no room to. */
static void test_compacting_a_dense_heap_of_hashed_objects(void **state)
{
    (void)state;
    size_t count = scaled(20000000);
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true});
    root_chain(heap, 0, count);
    compact(heap);
    uint64_t sum = 0;
    for (struct node *node = heap->roots[0]; node; node = node->left)
        sum += tn_hash_of(node);
    collect_and_report(heap, count);
    for (struct node *node = heap->roots[0]; node; node = node->left)
        sum -= tn_hash_of(node);
    assert_int_equal(sum, 0);
    fixture_destroy(heap);
}

int main(int argc, char **argv)
{
    if (argc > 1)
        percent = strtoul(argv[1], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_long_list),
        cmocka_unit_test(test_a_growing_list_is_traced_a_few_times_in_all),
        cmocka_unit_test(test_a_long_array),
        cmocka_unit_test(test_long_chains_of_ephemerons),
        cmocka_unit_test(test_compacting_a_dense_heap_of_hashed_objects),
        cmocka_unit_test(test_a_chain_of_ephemerons_in_a_full_heap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
