/* The headers of medium blocks: each word's damage is caught, and a sweep that has paused at one
 * survives its reuse. */
#include <string.h>
#include <tenure/tenure.h>

#include "heap/heap.h"
#include "heap/sweep.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

enum { BLOCK_BYTES = 70000, BLOCK_COUNT = 1200 };

static void damage_and_free(void *offset)
{
    char *blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = opaque_pointer(TN_MUST(tn_malloc(BLOCK_BYTES)));
    (blocks[1] - sizeof(tn_piece))[*(size_t *)offset] ^= 0x40;
    tn_free(blocks[1]);
    tn_trim();
}

static void test_one_wrong_bit_in_any_byte(void **state)
{
    (void)state;
    for (size_t offset = 0; offset < sizeof(tn_piece); offset++)
        assert_child_aborts(damage_and_free, &offset, "tenure: damaged block header at 0x");
}

/* The first block lives on, so the arena must not be taken for an empty one. */
static void zero_a_free_neighbours_link_back(void *unused)
{
    (void)unused;
    tn_heap *heap = TN_MUST(tn_heap_create(NULL));
    char *blocks[3];
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        blocks[i] = opaque_pointer(TN_MUST(tn_heap_alloc(heap, BLOCK_BYTES)));
    tn_free(blocks[1]);
    tn_piece_of(blocks[1])->previous_size = 0;
    tn_free(blocks[2]);
}

static void test_a_free_block_that_claims_to_be_first(void **state)
{
    (void)state;
    assert_child_aborts(zero_a_free_neighbours_link_back, NULL, "tenure: damaged block header");
}

static void test_a_sweep_goes_on_after_its_next_piece_is_reused(void)
{
    static char *blocks[BLOCK_COUNT];
    tn_heap *heap = TN_MUST(tn_heap_create(NULL));
    for (size_t i = 0; i < BLOCK_COUNT; i++)
        blocks[i] = TN_MUST(tn_heap_alloc(heap, BLOCK_BYTES));
    tn_shard *shard = tn_shard_of(tn_piece_of(blocks[0]));
    for (size_t i = 1; i < BLOCK_COUNT; i += 2)
        tn_free(blocks[i]);
    for (int tries = 0; !shard->sweep_next; tries++) {
        assert_in_range(tries, 0, 100);
        shard->sweep_due_ns = 0;
        tn_sweep_step_if_due(heap);
    }
    shard->sweep_due_ns = UINT64_MAX;

    for (size_t i = 1; i < BLOCK_COUNT; i += 2) {
        blocks[i] = TN_MUST(tn_heap_alloc(heap, BLOCK_BYTES));
        pattern_fill(blocks[i], 64, i);
    }
    tn_sweep_shard(shard);
    tn_sweep_shard(shard);
    for (size_t i = 1; i < BLOCK_COUNT; i += 2)
        assert_true(pattern_holds(blocks[i], 64, i));
    tn_heap_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_one_wrong_bit_in_any_byte),
        cmocka_unit_test(test_a_free_block_that_claims_to_be_first),
        CHILD_TEST(test_a_sweep_goes_on_after_its_next_piece_is_reused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
