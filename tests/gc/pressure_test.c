/* A collected heap under a budget asks the handler for room, once collecting has made none. */
#include "fixture.h"

#include "support/test.h"

enum { LIMIT_BYTES = 8 << 20, CACHE_BYTES = 5 << 20 };

static tn_budget *shared;
static tn_zone *cache;

static void drop_cache(tn_budget *budget, size_t size, void *call_count)
{
    (void)budget;
    (void)size;
    tn_zone_destroy(cache);
    cache = NULL;
    ++*(size_t *)call_count;
}

static fixture *create_beside_cache(size_t *call_count)
{
    shared = TN_MUST(tn_budget_create(&(tn_budget_options){.limit_bytes = LIMIT_BYTES}));
    tn_budget_on_pressure(shared, drop_cache, call_count);
    cache = TN_MUST(tn_zone_create(&(tn_zone_options){.budget = shared}));
    REQUIRE(tn_zone_alloc(cache, CACHE_BYTES));
    return fixture_create((tn_gc_options){.budget = shared});
}

static int destroy_budget(void **state)
{
    (void)state;
    tn_budget_destroy(shared);
    return 0;
}

static void test_small_objects(void **state)
{
    (void)state;
    size_t call_count = 0, count = CACHE_BYTES / NODE_BYTES;
    fixture *heap = create_beside_cache(&call_count);
    churn(heap, LIMIT_BYTES);
    assert_int_equal(call_count, 0);
    assert_int_equal(root_chain(heap, 0, count), count);
    assert_int_equal(call_count, 1);
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static void test_a_large_object(void **state)
{
    (void)state;
    size_t call_count = 0;
    fixture *heap = create_beside_cache(&call_count);
    heap->roots[0] = tn_new_array(heap->mutator, heap->text, CACHE_BYTES);
    assert_non_null(heap->roots[0]);
    assert_int_equal(call_count, 1);
    assert_refused(tn_new_array(heap->mutator, heap->text, CACHE_BYTES), ENOMEM);
    assert_int_equal(call_count, 2);
    fixture_destroy(heap);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, NULL, destroy_budget)

int main(void)
{
    const struct CMUnitTest tests[] = {TEST(test_small_objects), TEST(test_a_large_object)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
