/* What a zone holds as it grows, is reset and is destroyed. */
#include "fixture.h"
#include "support/child.h"
#include "support/process.h"
#include "support/test.h"

#define FIRST_CHUNK_BYTES (8 * KIB)
#define DEFAULT_KEEP_BYTES (64 * KIB)

static void an_unused_zone_has_no_chunk(void **state)
{
    assert_int_equal(tn_zone_held_bytes(*state), 0);
    tn_zone_reset(*state);
    assert_int_equal(tn_zone_held_bytes(*state), 0);
}

static void unused_zones_are_cheap(void)
{
    static tn_zone *zones[10000];
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        zones[i] = TN_MUST(tn_zone_create(NULL));
    assert_in_range(tn_usage_read(NULL).total.bytes, 0, COUNT_OF(zones) * 256);
    for (size_t i = 0; i < COUNT_OF(zones); i++)
        tn_zone_destroy(zones[i]);
    tn_zone_destroy(NULL);
}

static void the_first_chunk_is_small_and_nearly_all_usable(void **state)
{
    zone_fill(*state, 1);
    assert_int_equal(tn_zone_held_bytes(*state), FIRST_CHUNK_BYTES);
    zone_fill(*state, FIRST_CHUNK_BYTES - 192);
    assert_int_equal(tn_zone_held_bytes(*state), FIRST_CHUNK_BYTES);
}

static void chunks_grow_with_the_zone_up_to_a_cap(void **state)
{
    size_t held = 0, chunk_bytes = 0, chunk_count = 0;
    for (size_t used = KIB; used <= 64 * MIB; used += KIB) {
        assert_non_null(tn_zone_alloc(*state, KIB));
        size_t added = tn_zone_held_bytes(*state) - held;
        if (!added)
            continue;
        assert_in_range(added, chunk_bytes, 4 * MIB);
        held += added;
        assert_in_range(held, used, 8 * used + FIRST_CHUNK_BYTES);
        chunk_bytes = added;
        chunk_count++;
    }
    assert_in_range(chunk_count, 16, 300);
}

static void a_reset_reuses_the_same_memory(void **state)
{
    void *first = tn_zone_alloc(*state, 8);
    for (int phase = 0; phase < 100; phase++) {
        zone_fill(*state, 4 * KIB);
        tn_zone_reset(*state);
        assert_ptr_equal(tn_zone_alloc(*state, 8), first);
    }
    assert_int_equal(tn_zone_held_bytes(*state), FIRST_CHUNK_BYTES);
}

static void check_keep(const tn_zone_options *options, size_t keep_bytes)
{
    tn_zone *zone = TN_MUST(tn_zone_create(options));
    for (size_t phase_bytes = 64; phase_bytes <= 16 * MIB; phase_bytes *= 4) {
        zone_fill(zone, phase_bytes);
        size_t held = tn_zone_held_bytes(zone);
        size_t most = held < keep_bytes ? held : keep_bytes;
        for (int resets = 0; resets < 2; resets++) {
            tn_zone_reset(zone);
            assert_in_range(tn_zone_held_bytes(zone), most < FIRST_CHUNK_BYTES ? 0 : most / 4,
                            most);
        }
    }
    tn_zone_destroy(zone);
}

static void a_reset_keeps_64_kib_by_default(void **state)
{
    (void)state;
    check_keep(NULL, DEFAULT_KEEP_BYTES);
    check_keep(&(tn_zone_options){0}, DEFAULT_KEEP_BYTES);
}

static void a_reset_keeps_what_the_option_says(void **state)
{
    (void)state;
    static const size_t amounts[] = {1,   FIRST_CHUNK_BYTES - 1, FIRST_CHUNK_BYTES, 100000,
                                     MIB, SIZE_MAX - 1};
    for (size_t i = 0; i < COUNT_OF(amounts); i++)
        check_keep(&(tn_zone_options){.keep_bytes = amounts[i]}, amounts[i]);
    check_keep(&(tn_zone_options){.keep_bytes = TN_ZERO}, 0);
}

static void kept_chunks_serve_the_next_phase(void **state)
{
    (void)state;
    tn_zone *zone = TN_MUST(tn_zone_create(&(tn_zone_options){.keep_bytes = 64 * MIB}));
    zone_fill(zone, 3 * MIB);
    size_t held = tn_zone_held_bytes(zone);
    for (int phase = 0; phase < 5; phase++) {
        tn_zone_reset(zone);
        zone_fill(zone, 3 * MIB);
        assert_int_equal(tn_zone_held_bytes(zone), held);
    }
    tn_zone_destroy(zone);
}

static void a_huge_block_takes_little_more_than_its_size(void **state)
{
    for (size_t size = 3 * MIB; size <= GIB; size *= 7) {
        char *block = TN_MUST(tn_zone_alloc(*state, size));
        block[0] = block[size - 1] = 1;
        assert_in_range(tn_zone_held_bytes(*state), size, size + size / 8);
        tn_zone_reset(*state);
        assert_in_range(tn_zone_held_bytes(*state), 0, DEFAULT_KEEP_BYTES);
    }
}

static void small_blocks_between_huge_ones_share_a_chunk(void **state)
{
    enum { PAIRS = 20 };
    for (int i = 0; i < PAIRS; i++) {
        assert_non_null(tn_zone_alloc(*state, 16));
        assert_non_null(tn_zone_alloc(*state, 4 * MIB));
    }
    assert_in_range(tn_zone_held_bytes(*state), 4 * MIB * PAIRS, (4 * MIB + 128 * KIB) * PAIRS);
}

static void chunks_of_one_zone_serve_the_next(void)
{
    for (int i = 0; i < 200; i++) {
        tn_zone *zone = TN_MUST(tn_zone_create(NULL));
        zone_fill(zone, 200 * KIB);
        tn_zone_destroy(zone);
    }
    assert_in_range(tn_usage_read(NULL).total.peak_bytes, 200 * KIB, MIB);
}

static void a_burst_returns_to_the_system(void)
{
    size_t before = process_resident_bytes();
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    zone_fill(zone, 128 * MIB);
    tn_zone_reset(zone);
    assert_in_range(tn_usage_read(NULL).total.bytes, 0, 8 * MIB);
    if (!process_is_sanitized())
        assert_in_range(process_resident_bytes(), 0, before + 96 * MIB);

    tn_zone_destroy(zone);
    assert_true(tn_trim() > 0);
    assert_int_equal(tn_usage_read(NULL).total.bytes, 0);
    if (!process_is_sanitized())
        assert_in_range(process_resident_bytes(), 0, before + 2 * MIB);
}

int main(void)
{
    /* The children come first, while this process has yet to use a zone. */
    const struct CMUnitTest tests[] = {
        CHILD_TEST(unused_zones_are_cheap),
        CHILD_TEST(chunks_of_one_zone_serve_the_next),
        CHILD_TEST(a_burst_returns_to_the_system),
        ZONE_TEST(an_unused_zone_has_no_chunk),
        ZONE_TEST(the_first_chunk_is_small_and_nearly_all_usable),
        ZONE_TEST(chunks_grow_with_the_zone_up_to_a_cap),
        ZONE_TEST(a_reset_reuses_the_same_memory),
        cmocka_unit_test(a_reset_keeps_64_kib_by_default),
        cmocka_unit_test(a_reset_keeps_what_the_option_says),
        cmocka_unit_test(kept_chunks_serve_the_next_phase),
        ZONE_TEST(a_huge_block_takes_little_more_than_its_size),
        ZONE_TEST(small_blocks_between_huge_ones_share_a_chunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
