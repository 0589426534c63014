/* Marks, cleanups, and zones that start in a buffer or change thread. */
#include <string.h>

#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"
#include "support/thread.h"

static jmp_buf escape;

static void marks_nest_within_and_across_chunks(void **state)
{
    enum { DEPTH = 12 };
    tn_mark marks[DEPTH];
    void *blocks[DEPTH];
    zone_fill(*state, 1);
    for (size_t i = 0; i < DEPTH; i++) {
        marks[i] = tn_zone_mark(*state);
        pattern_fill(blocks[i] = TN_MUST(tn_zone_alloc(*state, 8)), 8, i);
        zone_fill(*state, KIB << i);
    }
    for (size_t i = DEPTH; i--;) {
        assert_true(pattern_holds(blocks[i], 8, i));
        for (int again = 0; again < 2; again++) {
            tn_zone_rewind(*state, marks[i]);
            assert_ptr_equal(tn_zone_alloc(*state, 8), blocks[i]);
            zone_fill(*state, 100 * KIB);
        }
    }
    tn_zone_rewind(*state, marks[0]);
    assert_in_range(tn_zone_held_bytes(*state), 8 * KIB, 72 * KIB);
}

static void a_rewind_frees_only_the_large_blocks_after_its_mark(void **state)
{
    zone_fill(*state, 1);
    char *kept = TN_MUST(tn_zone_alloc(*state, MIB));
    pattern_fill(kept, MIB, 1);
    size_t held = tn_zone_held_bytes(*state);
    tn_mark mark = tn_zone_mark(*state);
    memset(TN_MUST(tn_zone_alloc(*state, 2 * MIB)), 0, 2 * MIB);
    tn_zone_rewind(*state, mark);
    assert_int_equal(tn_zone_held_bytes(*state), held);
    assert_true(pattern_holds(kept, MIB, 1));
}

static void a_mark_of_an_empty_zone_lasts(void **state)
{
    tn_mark mark = tn_zone_mark(*state);
    tn_zone_rewind(*state, mark);
    assert_int_equal(tn_zone_held_bytes(*state), 0);
    for (size_t bytes = 64; bytes <= 4 * MIB; bytes *= 4) {
        trail_add(*state, 'a');
        zone_fill(*state, bytes);
        tn_zone_rewind(*state, mark);
        assert_true(trail_is("a"));
        assert_in_range(tn_zone_held_bytes(*state), 0, 64 * KIB);
    }
}

static void rewind_into_a_freed_chunk(void *zone)
{
    zone_fill(zone, 1);
    tn_mark first = tn_zone_mark(zone);
    zone_fill(zone, MIB);
    tn_mark second = tn_zone_mark(zone);
    tn_zone_rewind(zone, first);
    tn_zone_rewind(zone, second);
}

static void rewind_to_a_foreign_mark(void *zone)
{
    tn_zone *other = TN_MUST(tn_zone_create(NULL));
    zone_fill(other, 1);
    zone_fill(zone, MIB);
    tn_zone_rewind(zone, tn_zone_mark(other));
}

static void a_mark_outside_the_zone_ends_the_process(void **state)
{
    assert_child_aborts(rewind_into_a_freed_chunk, *state, "an earlier rewind or reset had ended");
    assert_child_aborts(rewind_to_a_foreign_mark, *state, "a mark of another zone");
}

static void cleanups_run_newest_first_and_once(void **state)
{
    (void)state;
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    trail_add(zone, 'a');
    trail_add(zone, 'b');
    tn_mark mark = tn_zone_mark(zone);
    trail_add(zone, 'c');
    zone_fill(zone, MIB);
    trail_add(zone, 'd');
    tn_zone_rewind(zone, mark);
    tn_zone_rewind(zone, mark);
    assert_true(trail_is("dc"));
    tn_zone_reset(zone);
    assert_true(trail_is("ba"));
    trail_add(zone, 'e'); /* where a reset would otherwise be inline */
    tn_zone_reset(zone);
    assert_true(trail_is("e"));
    trail_add(zone, 'f');
    trail_add(zone, 'g');
    tn_zone_destroy(zone);
    assert_true(trail_is("gf"));
}

static void allocate_and_add_another(void *zone)
{
    zone_fill(zone, MIB);
    trail_add(zone, 'n');
}

static void a_cleanup_may_allocate_and_add_another(void **state)
{
    trail_add(*state, 'a');
    tn_mark mark = tn_zone_mark(*state);
    trail_add(*state, 'b');
    assert_true(tn_zone_add_cleanup(*state, allocate_and_add_another, *state));
    tn_zone_rewind(*state, mark);
    assert_true(trail_is("nb"));
    assert_true(tn_zone_add_cleanup(*state, allocate_and_add_another, *state));
    tn_zone_reset(*state);
    assert_true(trail_is("na"));
    assert_in_range(tn_zone_held_bytes(*state), 0, 64 * KIB);
}

static void jump(void *unused)
{
    (void)unused;
    longjmp(escape, 1);
}

static void a_cleanup_that_jumps_leaves_the_rest_for_later(void **state)
{
    trail_add(*state, 'a');
    assert_true(tn_zone_add_cleanup(*state, jump, NULL));
    trail_add(*state, 'b');
    if (!setjmp(escape))
        tn_zone_reset(*state);
    assert_true(trail_is("b"));
    zone_fill(*state, 100 * KIB);
    tn_zone_reset(*state);
    assert_true(trail_is("a"));
}

static void a_buffer_serves_first_and_again_after_a_reset(void **state)
{
    (void)state;
    for (size_t offset = 1; offset <= 8; offset++) {
        char memory[1024 + 16] = {0}, *buffer = memory + offset;
        tn_budget *budget = budget_of(0);
        tn_zone *zone = TN_MUST(tn_zone_create(
            &(tn_zone_options){.buffer = buffer, .buffer_bytes = 1024, .budget = budget}));
        char *first = TN_MUST(tn_zone_alloc(zone, 700));
        assert_true(block_is_aligned(first, 8));
        assert_in_range(first, buffer, buffer + 1024 - 700);
        assert_int_equal(tn_usage_read(budget).total.peak_bytes, 0);
        while (!tn_zone_held_bytes(zone))
            memset(TN_MUST(tn_zone_alloc(zone, 8)), 0xff, 8);
        tn_zone_reset(zone);
        assert_ptr_equal(tn_zone_alloc(zone, 8), first);
        tn_zone_destroy(zone);
        assert_int_equal(tn_usage_read(budget).total.bytes, 0);
        assert_true(pattern_is_zero(memory, offset) && pattern_is_zero(buffer + 1024, 16 - offset));
        tn_budget_destroy(budget);
    }
}

static void a_bad_buffer_is_refused(void **state)
{
    (void)state;
    char buffer[512];
    assert_refused(tn_zone_create(&(tn_zone_options){.buffer = buffer, .buffer_bytes = 511}),
                   EINVAL);
    assert_refused(tn_zone_create(&(tn_zone_options){.buffer = buffer}), EINVAL);
    assert_refused(tn_zone_create(&(tn_zone_options){.buffer_bytes = 512}), EINVAL);
    assert_refused(tn_scratch_create(&(tn_zone_options){.buffer = buffer, .buffer_bytes = 512}),
                   EINVAL);
}

static void *make_zone(void *mark)
{
    tn_zone *zone = TN_MUST(tn_zone_create(NULL));
    trail_add(zone, 'a');
    *(tn_mark *)mark = tn_zone_mark(zone);
    zone_fill(zone, MIB);
    trail_add(zone, 'b');
    return zone;
}

static void *destroy_zone(void *zone)
{
    tn_zone_destroy(zone);
    return NULL;
}

static void marks_and_cleanups_follow_a_zone_to_other_threads(void **state)
{
    (void)state;
    tn_mark mark;
    tn_zone *zone = thread_run(make_zone, &mark);
    tn_zone_rewind(zone, mark);
    assert_true(trail_is("b"));
    zone_fill(zone, MIB);
    thread_run(destroy_zone, zone);
    assert_true(trail_is("a"));
    assert_in_range(zone_bytes_left(), 0, 64 * KIB);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ZONE_TEST(marks_nest_within_and_across_chunks),
        ZONE_TEST(a_rewind_frees_only_the_large_blocks_after_its_mark),
        ZONE_TEST(a_mark_of_an_empty_zone_lasts),
        ZONE_TEST(a_mark_outside_the_zone_ends_the_process),
        cmocka_unit_test(cleanups_run_newest_first_and_once),
        ZONE_TEST(a_cleanup_may_allocate_and_add_another),
        ZONE_TEST(a_cleanup_that_jumps_leaves_the_rest_for_later),
        cmocka_unit_test(a_buffer_serves_first_and_again_after_a_reset),
        cmocka_unit_test(a_bad_buffer_is_refused),
        cmocka_unit_test(marks_and_cleanups_follow_a_zone_to_other_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
