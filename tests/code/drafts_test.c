/* Drafts of blocks: written far from their starts, empty, and never published. */
#include "fixture.h"
#include "support/test.h"

enum { BLOCK_BYTES = 40000, BLOCK_COUNT = 3 };

static void test_a_write_finds_its_block_from_any_distance(void **state)
{
    (void)state;
    tn_code *space = TN_MUST(tn_code_create(NULL));
    char *blocks[BLOCK_COUNT];
    for (int i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = install(space, BLOCK_BYTES, (uint16_t)i);
    for (int at = 16; at < BLOCK_BYTES; at += 16) {
        function_bytes code = returning((uint16_t)at);
        assert_true(tn_code_write(space, blocks[1] + at, &code, sizeof code));
    }
    assert_true(tn_code_write(space, blocks[1] + BLOCK_BYTES, NULL, 0));
    assert_true(tn_code_publish(space, blocks[1]));
    for (int at = 16; at < BLOCK_BYTES; at += 16)
        assert_int_equal(call(blocks[1] + at), at);
    for (int i = 0; i < BLOCK_COUNT; i++)
        assert_int_equal(call(blocks[i]), i);
    tn_code_destroy(space);
}

static void test_a_freed_blocks_draft_goes_with_it(void **state)
{
    (void)state;
    tn_code *space = TN_MUST(tn_code_create(NULL));
    char *kept = install(space, 64, 1);
    function_bytes abandoned = returning(2), pending = returning(3);
    assert_true(tn_code_write(space, kept, &pending, sizeof pending));
    size_t first_held_bytes = 0;
    for (int round = 0; round < 200; round++) {
        char *block = install(space, 4000, 4);
        assert_true(tn_code_write(space, block + 32, &abandoned, sizeof abandoned));
        assert_true(tn_code_write(space, block, &abandoned, sizeof abandoned));
        assert_int_equal(call(block), 4);
        assert_true(memcmp(block + 32, &abandoned, sizeof abandoned) != 0);
        tn_code_free(block);
        first_held_bytes = round ? first_held_bytes : tn_usage_read(NULL).total.bytes;
    }
    assert_in_range(tn_usage_read(NULL).total.bytes, 0, first_held_bytes);
    assert_true(tn_code_publish(space, kept));
    assert_int_equal(call(kept), 3);
    tn_code_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_write_finds_its_block_from_any_distance),
        cmocka_unit_test(test_a_freed_blocks_draft_goes_with_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
