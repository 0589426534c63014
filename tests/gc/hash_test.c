/* Identity hashes are spread well, though objects come and go at the same addresses. */
#include "fixture.h"

#include "support/test.h"

enum { ROUNDS = 16, BATCH = 2000, COUNT = ROUNDS * BATCH };

static int compare_hashes(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

static void assert_well_spread(uint64_t *hashes)
{
    for (int bit = 0; bit < 64; bit++) {
        size_t set_count = 0;
        for (size_t i = 0; i < COUNT; i++)
            set_count += hashes[i] >> bit & 1;
        assert_in_range(set_count, COUNT * 47 / 100, COUNT * 53 / 100);
    }
    qsort(hashes, COUNT, sizeof *hashes, compare_hashes);
    size_t shared_count = 0;
    for (size_t i = 1; i < COUNT; i++)
        shared_count += hashes[i] == hashes[i - 1];
    assert_int_equal(shared_count, 0);
}

static void check_young_hashes(bool pins)
{
    static uint64_t hashes[COUNT];
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true});
    heap->roots[0] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *node = new_node(heap, 0);
        hashes[i] = tn_hash_of(node);
        set_item(heap, 0, i, node);
        if (i % BATCH == 0) {
            assert_true(!pins || tn_pin(heap->mutator, node));
            collect(heap, 1);
        }
    }
    compact(heap);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(tn_hash_of(item_at(heap, 0, i)), hashes[i]);
    assert_well_spread(hashes);
    fixture_destroy(heap);
}

static void test_objects_hashed_young(void **state)
{
    (void)state;
    check_young_hashes(false);
    check_young_hashes(true);
}

/* Each compaction slides the next batch into the place where the last was hashed. */
static void test_objects_hashed_between_compactions(void **state)
{
    (void)state;
    static uint64_t hashes[COUNT];
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true});
    root_numbered_nodes(heap, 0, COUNT * 2);
    compact(heap);
    for (size_t first = 0; first < COUNT; first += BATCH) {
        for (size_t i = first; i < first + BATCH; i++) {
            hashes[i] = tn_hash_of(item_at(heap, 0, COUNT + i));
            set_item(heap, 0, i, NULL);
        }
        compact(heap);
    }
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(tn_hash_of(item_at(heap, 0, COUNT + i)), hashes[i]);
    assert_well_spread(hashes);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_objects_hashed_young),
        cmocka_unit_test(test_objects_hashed_between_compactions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
