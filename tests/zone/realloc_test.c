/* Resizing blocks, and strings. */
#include <string.h>

#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

static void the_last_block_resizes_in_place(void **state)
{
    char *block = TN_MUST(tn_zone_realloc(*state, NULL, 0, 10));
    pattern_fill(block, 10, 1);
    assert_ptr_equal(tn_zone_realloc(*state, block, 10, 4000), block);
    assert_ptr_equal(tn_zone_realloc(*state, block, 4000, 17), block);
    assert_ptr_equal(tn_zone_alloc(*state, 8), block + 24);
    assert_true(pattern_holds(block, 10, 1));
}

static void an_earlier_block_shrinks_in_place_and_moves_to_grow(void **state)
{
    char *block = TN_MUST(tn_zone_alloc(*state, 100)), *next = TN_MUST(tn_zone_alloc(*state, 100));
    pattern_fill(block, 100, 1);
    pattern_fill(next, 100, 2);
    assert_ptr_equal(tn_zone_realloc(*state, block, 100, 50), block);
    char *moved = TN_MUST(tn_zone_realloc(*state, block, 50, 200));
    assert_true(pattern_holds(moved, 50, 1));
    memset(moved, 0, 200);
    assert_true(pattern_holds(next, 100, 2));
}

static void an_empty_block_does_not_grow_over_the_next(void **state)
{
    zone_fill(*state, 1);
    char *empty = TN_MUST(tn_zone_alloc(*state, 0));
    char *next = TN_MUST(tn_zone_strdup(*state, "next"));
    memset(TN_MUST(tn_zone_realloc(*state, empty, 0, 8)), 0, 8);
    assert_string_equal(next, "next");
}

static void a_refused_resize_leaves_the_block(void **state)
{
    char *block = TN_MUST(tn_zone_strdup(*state, "kept"));
    for (size_t short_by = 0; short_by < 64; short_by++)
        assert_refused(tn_zone_realloc(*state, block, 5, opaque_size(SIZE_MAX - short_by)), ENOMEM);
    assert_ptr_equal(tn_zone_realloc(*state, block, 5, 50), block);
    assert_string_equal(block, "kept");
}

static void growth_by_bytes_is_linear(void)
{
    const size_t final_size = 2 * MIB;
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    char *block = NULL;
    size_t copied_bytes = 0;
    for (size_t size = 0; size < final_size; size++) {
        char *grown = TN_MUST(tn_zone_realloc(zone, block, size, size + 1));
        copied_bytes += grown == block ? 0 : size;
        REQUIRE(copied_bytes <= 4 * size && tn_zone_held_bytes(zone) <= 6 * size + 128 * KIB);
        block = grown;
        block[size] = (char)(size % 251);
    }
    for (size_t i = 0; i < final_size; i++)
        REQUIRE(block[i] == (char)(i % 251));
    tn_zone_destroy(zone);
}

static void strings_are_copied(void **state)
{
    const char unended[3] = {'a', 'b', 'c'};
    assert_string_equal(tn_zone_strdup(*state, ""), "");
    assert_string_equal(tn_zone_strdup(*state, "12345678"), "12345678");
    assert_string_equal(tn_zone_strndup(*state, unended, 3), "abc");
    assert_string_equal(tn_zone_strndup(*state, "abc", 0), "");
    assert_string_equal(tn_zone_strndup(*state, "abc", SIZE_MAX), "abc");
}

static void printf_is_right_on_both_sides_of_a_chunks_end(void **state)
{
    for (int width = 8 * KIB - 100; width < (int)(8 * KIB); width++) {
        tn_zone *zone = TN_MUST(tn_zone_create(NULL));
        char *word = TN_MUST(tn_zone_printf(zone, "%s%d", "n", 7));
        char *text = TN_MUST(tn_zone_printf(zone, "%*s", width, word));
        zone_fill(zone, 1);
        assert_int_equal(strspn(text, " "), width - 2);
        assert_string_equal(text + width - 2, "n7");
        tn_zone_destroy(zone);
    }
    assert_int_equal(strlen(TN_MUST(tn_zone_printf(*state, "%*d", (int)MIB, 1))), MIB);
    assert_refused(tn_zone_printf(*state, "%ls", L"\x100"), EILSEQ);
}

static void growth_by_bytes_is_linear_under_the_debug_checks(void)
{
    tn_impl_debug_start();
    growth_by_bytes_is_linear();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(the_last_block_resizes_in_place),
        ZONE_TEST(an_earlier_block_shrinks_in_place_and_moves_to_grow),
        ZONE_TEST(an_empty_block_does_not_grow_over_the_next),
        ZONE_TEST(a_refused_resize_leaves_the_block),
        CHILD_TEST(growth_by_bytes_is_linear),
        ZONE_TEST(strings_are_copied),
        ZONE_TEST(printf_is_right_on_both_sides_of_a_chunks_end),
        CHILD_TEST(growth_by_bytes_is_linear_under_the_debug_checks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
