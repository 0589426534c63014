/* Blocks of code: where they go, what they cost, and what is refused. */

#include "fixture.h"
#include "os/memory.h"
#include "support/child.h"
#include "support/process.h"
#include "support/random.h"
#include "support/test.h"

static size_t held(const tn_budget *budget)
{
    return tn_usage_read(budget).code.bytes;
}

static void test_writes_show_only_when_published(void)
{
    tn_code *space = TN_MUST(tn_code_create(NULL));
    char *block = install(space, 64, 1);
    function_bytes two = returning(2), three = returning(3);
    assert_true(tn_code_write(space, block + 32, &three, sizeof three));
    assert_true(tn_code_publish(space, block));
    assert_true(tn_code_write(space, block, &two, sizeof two));
    assert_int_equal(call(block), 1);
    assert_true(tn_code_publish(space, block));
    assert_int_equal(call(block), 2);
    assert_int_equal(call(block + 32), 3);
    tn_code_destroy(space);
}

static void test_code_is_private_and_not_writable(void)
{
    tn_code *space = TN_MUST(tn_code_create(NULL));
    uintptr_t block = (uintptr_t)install(space, 64, 1);
    FILE *maps = fopen("/proc/self/maps", "r");
    int found_count = 0;
    for (char line[1024]; fgets(line, sizeof line, maps);) {
        char *rest;
        uintptr_t start = strtoul(line, &rest, 16), end = strtoul(rest + 1, &rest, 16);
        if (start <= block && block < end)
            found_count += strncmp(rest, " r-xp", 5) == 0;
    }
    (void)fclose(maps);
    assert_int_equal(found_count, 1);
    tn_code_destroy(space);
}

static void test_blocks_are_dense_and_merge(void)
{
    enum { COUNT = 4000, SIZE = 208 };
    static char *blocks[COUNT];
    tn_budget *budget = TN_MUST(tn_budget_create(NULL));
    tn_code *space = TN_MUST(tn_code_create(&(tn_code_options){.budget = budget}));
    size_t mapping_count = process_mapping_count();
    for (size_t i = 0; i < COUNT; i++)
        blocks[i] = install(space, SIZE - 8, (uint16_t)i);
    size_t full = held(budget);
    assert_in_range(full, COUNT * SIZE, COUNT * SIZE / 16 * 17 + tn_os_page_size());
    assert_true(process_is_sanitized() || process_mapping_count() < mapping_count + 64);

    tn_code_free(blocks[10]);
    tn_code_free(blocks[12]);
    tn_code_free(blocks[11]);
    assert_ptr_equal(install(space, (size_t)3 * SIZE, 7), blocks[10]);
    assert_int_equal(call(blocks[10]), 7);
    for (size_t i = 13; i < COUNT; i++) {
        assert_int_equal(call(blocks[i]), i);
        tn_code_free(blocks[i]);
    }
    assert_in_range(held(budget), 1, 8 * KIB + tn_os_page_size());
    tn_code_destroy(space);
    assert_int_equal(tn_usage_read(budget).total.bytes, 0);
    assert_true(tn_usage_read(budget).code.peak_bytes >= full);
    tn_budget_destroy(budget);
}

static void test_free_pages_go_back(void)
{
    static char bytes[8 * MIB];
    tn_code *space = TN_MUST(tn_code_create(NULL));
    char *block = TN_MUST(tn_code_alloc(space, sizeof bytes - 16));
    char *neighbour = install(space, 16, 5);
    assert_ptr_equal(neighbour, block + sizeof bytes - 16);
    assert_true(tn_code_write(space, block, bytes, sizeof bytes - 16));
    assert_true(tn_code_publish(space, block));
    size_t resident = process_resident_bytes();
    tn_code_free(block);
    assert_true(process_is_sanitized() || process_resident_bytes() + 7 * MIB < resident);
    assert_int_equal(call(neighbour), 5);
    tn_code_destroy(space);
}

static void test_random_blocks_keep_their_bytes(void)
{
    static uint8_t bytes[600 * KIB];
    struct {
        uint8_t *at, fill;
        size_t size;
    } blocks[200] = {0};
    rng random = rng_start();
    tn_code *space = TN_MUST(tn_code_create(NULL));
    for (int round = 0; round < 4000; round++) {
        size_t i = rng_below(&random, COUNT_OF(blocks));
        memset(bytes, blocks[i].fill, blocks[i].size);
        REQUIRE(!blocks[i].at || memcmp(blocks[i].at, bytes, blocks[i].size) == 0);
        if (!blocks[i].at || !rng_one_in(&random, 4)) {
            tn_code_free(blocks[i].at);
            blocks[i].size = rng_size(&random, 1, rng_one_in(&random, 20) ? sizeof bytes : 9000);
            blocks[i].at = TN_MUST(tn_code_alloc(space, blocks[i].size));
            assert_int_equal((uintptr_t)blocks[i].at % 16, 0);
        }
        blocks[i].fill = (uint8_t)rng_next(&random);
        memset(bytes, blocks[i].fill, blocks[i].size);
        assert_true(tn_code_write(space, blocks[i].at, bytes, blocks[i].size));
        assert_true(tn_code_publish(space, blocks[i].at));
    }
    tn_code_destroy(space);
    assert_int_equal(held(NULL), 0);
}

static void free_victim(tn_budget *budget, size_t size, void *victim)
{
    (void)budget;
    (void)size;
    tn_code_free(*(void **)victim);
    *(void **)victim = NULL;
}

static void test_a_limit_holds_and_presses(void)
{
    tn_budget *budget = TN_MUST(tn_budget_create(&(tn_budget_options){.limit_bytes = MIB}));
    tn_code *space = TN_MUST(tn_code_create(&(tn_code_options){.budget = budget}));
    void *victim = TN_MUST(tn_code_alloc(space, 700 * KIB));
    assert_refused(tn_code_alloc(space, 700 * KIB), ENOMEM);
    assert_refused(tn_code_alloc(space, SIZE_MAX), ENOMEM);
    tn_budget_on_pressure(budget, free_victim, &victim);
    assert_non_null(tn_code_alloc(space, 700 * KIB));
    assert_null(victim);
    tn_code_destroy(space);
    tn_budget_destroy(budget);
}

static void test_describe(void)
{
    tn_code *space = TN_MUST(tn_code_create(&(tn_code_options){.name = "stubs"}));
    char text[200], *block = install(space, 40, 1);
    assert_non_null(strstr(tn_describe_to(block + 20, text, sizeof text), "byte 20 of a 48-byte"));
    assert_non_null(strstr(text, "code space \"stubs\""));
    assert_non_null(strstr(tn_describe_to(block + 48, text, sizeof text), "in no block"));
    tn_code_destroy(space);
    assert_non_null(strstr(tn_describe_to(block, text, sizeof text), "not in Tenure's memory"));
}

static void free_twice(void *space)
{
    char *block = install(space, 32, 1);
    tn_code_free(block);
    tn_code_free(block);
}

static void free_inside(void *space)
{
    tn_code_free(install(space, 32, 1) + 16);
}

static void write_past_the_end(void *space)
{
    tn_code_write(space, install(space, 32, 1) + 28, "12345", 5);
}

static void test_misuse_is_named(void **state)
{
    tn_code *space = TN_MUST(tn_code_create(NULL));
    assert_child_aborts(free_twice, space, "in no live block");
    assert_child_aborts(free_inside, space, "is inside the block");
    assert_child_aborts(write_past_the_end, space, "pass the end of the 32-byte block");
    assert_child_aborts(tn_code_free, state, "not in a code space");
    tn_code_destroy(space);
}

int main(void)
{
    const struct CMUnitTest tests[] = {CHILD_TEST(test_writes_show_only_when_published),
                                       CHILD_TEST(test_code_is_private_and_not_writable),
                                       CHILD_TEST(test_blocks_are_dense_and_merge),
                                       CHILD_TEST(test_free_pages_go_back),
                                       CHILD_TEST(test_random_blocks_keep_their_bytes),
                                       CHILD_TEST(test_a_limit_holds_and_presses),
                                       CHILD_TEST(test_describe),
                                       cmocka_unit_test(test_misuse_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
