/* Zones at a limit, and their handlers. */
#include "fixture.h"
#include "support/test.h"

typedef struct calls {
    tn_zone *zone;
    tn_budget *budget;
    size_t count, size;
} calls;

static jmp_buf escape;

static bool refuse(tn_zone *zone, size_t size, void *context)
{
    calls *seen = context;
    *seen = (calls){zone, seen->budget, seen->count + 1, size};
    errno = EBADF;
    return false;
}

static bool lift_the_limit_at_the_third_call(tn_zone *zone, size_t size, void *context)
{
    calls *seen = context;
    refuse(zone, size, seen);
    if (seen->count == 3)
        tn_budget_set_limit(seen->budget, 0);
    return true;
}

static bool jump(tn_zone *zone, size_t size, void *context)
{
    (void)zone, (void)size, (void)context;
    longjmp(escape, 1);
}

static void a_handler_that_refuses_gives_null(void **state)
{
    (void)state;
    tn_zone *zone = zone_with_limit(MIB);
    calls seen = {0};
    tn_zone_on_out_of_memory(zone, refuse, &seen);
    assert_refused(tn_zone_alloc(zone, MIB + 1), ENOMEM);
    assert_ptr_equal(seen.zone, zone);
    assert_int_equal(seen.size, MIB + 1);
    assert_refused(tn_zone_calloc(zone, opaque_size(SIZE_MAX / 2), 4), ENOMEM);
    assert_refused(tn_zone_printf(zone, "%*d", (int)MIB, 1), ENOMEM);
    assert_refused(tn_zone_alloc_aligned(zone, 3, 8), EINVAL);
    tn_zone_on_out_of_memory(zone, NULL, NULL);
    assert_refused(tn_zone_alloc(zone, MIB), ENOMEM);
    assert_int_equal(seen.count, 3);
    tn_zone_destroy(zone);
}

static void a_handler_may_ask_for_more_tries(void **state)
{
    (void)state;
    calls seen = {.budget = budget_of(MIB)};
    tn_zone *zone = TN_MUST(tn_zone_create(&(tn_zone_options){.budget = seen.budget}));
    tn_zone_on_out_of_memory(zone, lift_the_limit_at_the_third_call, &seen);
    zone_fill(zone, 2 * MIB);
    assert_int_equal(seen.count, 3);
    tn_zone_destroy(zone);
    tn_budget_destroy(seen.budget);
}

static void fill_until_the_jump(tn_zone *zone)
{
    if (setjmp(escape))
        return;
    zone_fill(zone, 2 * MIB);
    fail();
}

static void a_handler_may_jump(void **state)
{
    (void)state;
    tn_zone *zone = zone_with_limit(MIB);
    tn_zone_on_out_of_memory(zone, jump, NULL);
    for (int round = 0; round < 3; round++) {
        trail_add(zone, 'a');
        fill_until_the_jump(zone);
        assert_in_range(tn_zone_held_bytes(zone), MIB - 64 * KIB, MIB);
        tn_zone_reset(zone);
        assert_true(trail_is("a"));
    }
    tn_zone_destroy(zone);
}

static void a_full_zone_refuses_a_cleanup_and_a_string(void **state)
{
    (void)state;
    tn_zone *zone = zone_with_limit(128 * KIB);
    while (tn_zone_alloc(zone, 8))
        continue;
    assert_false(tn_zone_add_cleanup(zone, (void (*)(void *))abort, NULL));
    assert_refused(tn_zone_strdup(zone, "a"), ENOMEM);
    tn_zone_destroy(zone);
}

static void kept_chunks_give_way_at_a_limit(void **state)
{
    (void)state;
    tn_budget *budget = budget_of(4 * MIB);
    tn_zone *zone =
        TN_MUST(tn_zone_create(&(tn_zone_options){.keep_bytes = 4 * MIB, .budget = budget}));
    zone_fill(zone, 3 * MIB);
    tn_zone_reset(zone);
    assert_non_null(tn_zone_alloc(zone, 3 * MIB));
    tn_zone_destroy(zone);
    tn_budget_destroy(budget);
}

static void both_zones_of_an_area_share_a_limit_and_a_handler(void **state)
{
    (void)state;
    calls seen = {.budget = budget_of(4 * MIB)};
    tn_scratch_switch(TN_MUST(
        tn_scratch_create(&(tn_zone_options){.keep_bytes = 4 * MIB, .budget = seen.budget})));
    {
        TN_SCRATCH(first);
        tn_zone_on_out_of_memory(first, refuse, &seen);
        zone_fill(first, 3 * MIB);
        TN_SCRATCH_APART(second, first);
        assert_refused(tn_zone_alloc(second, 3 * MIB), ENOMEM);
        assert_ptr_equal(seen.zone, second);
    }
    {
        TN_SCRATCH(first);
        TN_SCRATCH_APART(second, first);
        assert_non_null(tn_zone_alloc(second, 3 * MIB));
    }
    tn_scratch_destroy(tn_scratch_switch(NULL));
    tn_budget_destroy(seen.budget);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handler_that_refuses_gives_null),
        cmocka_unit_test(a_handler_may_ask_for_more_tries),
        cmocka_unit_test(a_handler_may_jump),
        cmocka_unit_test(a_full_zone_refuses_a_cleanup_and_a_string),
        cmocka_unit_test(kept_chunks_give_way_at_a_limit),
        cmocka_unit_test(both_zones_of_an_area_share_a_limit_and_a_handler),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
