/* Roots added and removed one by one, in random order, against a table of which are registered. */
#include "fixture.h"
#include "support/random.h"
#include "support/test.h"

enum { COUNT = 200000 };

static struct node *slots[COUNT];
static bool is_root[COUNT];

static void test_random_roots(void **state)
{
    (void)state;
    rng random = rng_start();
    fixture *heap = fixture_create((tn_gc_options){0});
    size_t root_count = 0;
    for (size_t step = 0; step < (size_t)2 * COUNT; step++) {
        size_t i = rng_below(&random, COUNT);
        assert_int_equal(tn_gc_remove_roots(heap->gc, &slots[i]), is_root[i]);
        is_root[i] = !is_root[i];
        root_count = is_root[i] ? root_count + 1 : root_count - 1;
        if (is_root[i]) {
            slots[i] = new_node(heap, (long)i);
            assert_true(tn_gc_add_roots(heap->gc, &slots[i], 1));
        }
    }
    compact(heap);
    churn(heap, MIB);
    assert_in_range(stats_of(heap).live_bytes / NODE_BYTES, root_count, root_count + STRAY_PINS);
    for (size_t i = 0; i < COUNT; i++)
        if (is_root[i])
            assert_int_equal(slots[i]->value, i);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_roots)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
