/* The table of records, where several share a key, as two objects' hashes may. */
#include "pool/table.h"

#include "support/test.h"

enum { KEY_COUNT = 50, TWIN_COUNT = 3 };

static size_t count_with_key(const tn_table *table, uintptr_t key)
{
    size_t count = 0;
    for (tn_node *node = tn_table_find(table, key); node; node = tn_table_find_next(node), count++)
        assert_int_equal(node->key, key);
    return count;
}

static void test_records_that_share_a_key_are_all_found(void **state)
{
    (void)state;
    tn_table table = {0};
    tn_node *nodes[TWIN_COUNT][KEY_COUNT];
    for (size_t twin = 0; twin < TWIN_COUNT; twin++)
        for (size_t key = 0; key < KEY_COUNT; key++)
            nodes[twin][key] =
                TN_MUST(tn_table_add_new(&table, &tn_unpaid_account, key, sizeof(tn_node)));
    for (size_t twin = 0; twin < TWIN_COUNT; twin++) {
        for (size_t key = 0; key < KEY_COUNT; key++) {
            assert_int_equal(count_with_key(&table, key), TWIN_COUNT - twin);
            tn_table_remove(&table, nodes[twin][key]);
            tn_metadata_free(&tn_unpaid_account, nodes[twin][key], sizeof(tn_node));
        }
    }
    assert_int_equal(count_with_key(&table, 0), 0);
    tn_table_destroy(&table, &tn_unpaid_account);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_records_that_share_a_key_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
