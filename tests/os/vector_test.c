/* Vectors, maps and catalogs, against plain arrays. */
#include "os/vector.h"

#include "support/random.h"
#include "support/test.h"

#include <string.h>

static void test_a_vector_keeps_its_items_and_adds_zeroes(void **state)
{
    (void)state;
    rng random = rng_start();
    tn_vector vector = {0};
    assert_non_null(tn_vector_extend(&vector, sizeof(size_t), 0));
    for (size_t count = 0; count < 300000;) {
        size_t more = rng_size(&random, 1, 20000);
        size_t *added = tn_vector_extend(&vector, sizeof *added, more);
        assert_ptr_equal(added, (size_t *)vector.items + count);
        for (size_t i = 0; i < more; i++) {
            REQUIRE(!added[i]);
            added[i] = ++count;
        }
    }
    size_t seen_count = 0;
    TN_VECTOR_EACH (const size_t, item, &vector)
        REQUIRE(*item == ++seen_count);
    assert_null(tn_vector_extend(&vector, sizeof(size_t), (size_t)1 << 58));
    assert_int_equal(vector.count, seen_count);
    tn_vector_destroy(&vector);
    assert_int_equal(vector.count, 0);
}

/* With the first count of keys the table stays small and crowded, so that runs wrap around. */
static void test_a_map_agrees_with_an_array(void **state)
{
    (void)state;
    rng random = rng_start();
    const size_t key_counts[] = {250, 5000};
    for (size_t round = 0; round < COUNT_OF(key_counts); round++) {
        uint64_t model[5000] = {0}, stride = rng_next(&random) | 1;
        size_t count = 0;
        tn_map map = {0};
        for (size_t step = 0; step < 200000; step++) {
            size_t index = rng_below(&random, key_counts[round]);
            uint64_t key = (index + 1) * stride,
                     value = rng_one_in(&random, 3) ? 0 : rng_next(&random) | 1;
            REQUIRE(tn_map_get(&map, key) == model[index]);
            REQUIRE(value ? tn_map_set(&map, key, value)
                          : tn_map_remove(&map, key) == model[index]);
            count += (size_t)(value != 0) - (model[index] != 0);
            model[index] = value;
            REQUIRE(map.count == count);
        }
        tn_map_destroy(&map);
        assert_int_equal(tn_map_get(&map, stride), 0);
    }
}

/* The strings differ only in their lengths and last bytes, and have zeroes in them. */
static void test_a_catalog_numbers_each_string_once(void **state)
{
    (void)state;
    enum { LENGTHS = 40, LAST_BYTES = 200 };
    static size_t model[LENGTHS][LAST_BYTES];
    rng random = rng_start();
    tn_catalog catalog = {0};
    for (size_t step = 0, count = 0; step < 30000; step++) {
        char text[LENGTHS + 1] = {0};
        size_t length = rng_below(&random, LENGTHS), size;
        size_t last = length ? rng_below(&random, LAST_BYTES) : 0, *number = &model[length][last];
        text[length ? length - 1 : 0] = (char)last;
        assert_int_equal(tn_catalog_find(&catalog, text, length), *number);
        *number = *number ? *number : ++count;
        assert_int_equal(tn_catalog_add(&catalog, text, length), *number);
        assert_int_equal(tn_catalog_count(&catalog), count);
        const void *kept = tn_catalog_at(&catalog, *number, &size);
        assert_int_equal(size, length);
        assert_int_equal((uintptr_t)kept % 8, 0);
        assert_memory_equal(kept, text, length + 1);
    }
    tn_catalog_destroy(&catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_vector_keeps_its_items_and_adds_zeroes),
        cmocka_unit_test(test_a_map_agrees_with_an_array),
        cmocka_unit_test(test_a_catalog_numbers_each_string_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
