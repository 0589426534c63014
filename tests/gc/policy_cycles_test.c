/* When the policy starts a cycle, and how it paces one, on simulated rates and at extreme sizes. */
#include "simulation.h"
#include "support/random.h"
#include "support/test.h"

#define LIVE_BYTES (256 * MIB)
#define TIB (1024 * GIB)

static const unsigned helper_percents[] = {0, 1, 100};

/* A heap that has grown to its live size, and goes on promoting what replaces its old objects. */
static simulation steady(sim_rates rates)
{
    rates.aged_percent = 100;
    rates.live_bytes = LIVE_BYTES;
    simulation sim = sim_start(MILLISECOND, rates);
    while (sim.marked_bytes < LIVE_BYTES)
        sim_run_cycles(&sim, 1);
    sim_run_cycles(&sim, 2);
    return sim;
}

static gc_policy after_marking(size_t live_bytes, size_t room_bytes, bool has_limit)
{
    return gc_policy_after_full(
        gc_policy_start(0, MILLISECOND, has_limit),
        &(gc_full_report){.live_bytes = live_bytes, .room_bytes = room_bytes, .work = live_bytes});
}

static void test_generation_2_grows_with_what_is_live(void **state)
{
    (void)state;
    assert_int_equal(after_marking(0, TIB, false).budget_bytes[2], 4 * MIB);
    assert_int_equal(after_marking(10 * MIB, TIB, false).budget_bytes[2], 10 * MIB);
    assert_int_equal(after_marking(25 * MIB, TIB, false).budget_bytes[2], 16 * MIB);
    assert_int_equal(after_marking(100 * MIB, TIB, false).budget_bytes[2], 50 * MIB);
    assert_int_equal(after_marking(100 * MIB, TIB, true).budget_bytes[2], 150 * MIB);
    assert_int_equal(after_marking(100 * MIB, 80 * MIB, true).budget_bytes[2], 70 * MIB);
}

/* The pace is set once for each young collection, and one more ends the marking. */
static void assert_ended_in_time(const simulation *sim)
{
    size_t slack = sim->allowed_bytes / 50 + 2 * sim->last.promoted_bytes;
    assert_in_range(sim->reached_bytes, 0, sim->allowed_bytes + slack);
    assert_int_equal(sim->outrun_count, 0);
}

static void test_marking_ends_within_the_budget(void **state)
{
    (void)state;
    const size_t limits[] = {0, LIVE_BYTES * 3 / 2, 2 * LIVE_BYTES, 8 * LIVE_BYTES};
    for (size_t h = 0; h < COUNT_OF(helper_percents); h++)
        for (size_t l = 0; l < COUNT_OF(limits); l++)
            for (unsigned survival = 4; survival <= 100; survival *= 5) {
                simulation sim = steady((sim_rates){.survival_percent = survival,
                                                    .helper_percent = helper_percents[h],
                                                    .limit_bytes = limits[l]});
                for (int i = 0; i < 4; i++) {
                    sim_run_cycles(&sim, 1);
                    assert_ended_in_time(&sim);
                    assert_true(sim.reached_bytes > sim.policy.budget_bytes[2] / 2);
                    assert_true(!limits[l] || sim.reached_old_bytes < limits[l]);
                }
            }
}

static void test_the_first_cycle_starts_early_too(void **state)
{
    (void)state;
    simulation sim = sim_start(
        MILLISECOND,
        (sim_rates){.survival_percent = 10, .aged_percent = 100, .live_bytes = LIVE_BYTES});
    sim_run_cycles(&sim, 1);
    assert_in_range(sim.grown_before, 0, GC_OLD_MIN_BYTES * 7 / 8);
    assert_ended_in_time(&sim);
}

static void test_twice_the_expected_work_ends_within_the_limit(void **state)
{
    (void)state;
    for (size_t h = 0; h < COUNT_OF(helper_percents); h++)
        for (size_t limit = LIVE_BYTES * 3 / 2; limit <= 3 * LIVE_BYTES; limit += LIVE_BYTES / 2)
            for (unsigned survival = 4; survival <= 100; survival *= 5) {
                simulation sim = steady((sim_rates){.survival_percent = survival,
                                                    .helper_percent = helper_percents[h],
                                                    .limit_bytes = limit});
                size_t expected =
                    gc_policy_marking_work(&sim.policy, gc_policy_trigger(&sim.policy));
                sim.rates.work_percent = (unsigned)(200 * expected / LIVE_BYTES);
                sim_run_cycles(&sim, 1);
                assert_in_range(sim.reached_old_bytes, 0, limit);
                sim_run_cycles(&sim, 1);
                assert_ended_in_time(&sim);
            }
}

static void test_a_growing_heap_is_marked_in_time_and_seldom(void **state)
{
    (void)state;
    simulation sim = sim_start(
        MILLISECOND,
        (sim_rates){.survival_percent = 100, .aged_percent = 100, .live_bytes = SIZE_MAX});
    while (sim.marked_bytes < 16 * GIB) {
        sim_run_cycles(&sim, 1);
        assert_ended_in_time(&sim);
    }
    assert_in_range(sim.cycle_count, 10, 32);
}

static void test_a_sweep_is_paced_to_end_before_the_next_cycle(void **state)
{
    (void)state;
    gc_policy policy = after_marking(LIVE_BYTES, TIB, false);
    gc_progress progress = {.work_left = 64 * MIB, .grown_bytes = 16 * MIB, .is_sweeping = true};
    size_t runway = gc_policy_trigger(&policy) - progress.grown_bytes;
    assert_in_range(runway / KIB * gc_policy_pace(&policy, progress).per_old_kib, 63 * MIB,
                    65 * MIB);
}

static void test_a_helper_that_keeps_up_spares_the_program(void **state)
{
    (void)state;
    sim_rates rates = {.survival_percent = 10, .helper_percent = 100};
    assert_int_equal(steady(rates).slice_work, 0);
    rates.helper_percent = 1;
    assert_true(steady(rates).slice_work > LIVE_BYTES / 2);
}

static void test_a_helper_may_use_the_room_under_a_limit(void **state)
{
    (void)state;
    sim_rates rates = {.survival_percent = 100, .helper_percent = 1};
    assert_in_range(steady(rates).reached_old_bytes, 0, LIVE_BYTES * 8 / 5);
    rates.limit_bytes = 8 * LIVE_BYTES;
    assert_in_range(steady(rates).reached_old_bytes, 3 * LIVE_BYTES, 5 * LIVE_BYTES);
}

static void test_hopelessly_slow_marking_is_outrun(void **state)
{
    (void)state;
    simulation sim = steady((sim_rates){.survival_percent = 100});
    sim.rates.mark_ns_per_kib = MILLISECOND;
    sim_run_cycles(&sim, 1);
    assert_int_equal(sim.outrun_count, 1);
    assert_in_range(sim.reached_old_bytes, 2 * LIVE_BYTES, 3 * LIVE_BYTES);
}

static void test_external_memory_brings_on_a_cycle_and_can_outrun_it(void **state)
{
    (void)state;
    gc_policy policy = after_marking(LIVE_BYTES, TIB, false);
    gc_young_report report = {.room_bytes = TIB, .external_bytes = MIB};
    policy = gc_policy_after_young(policy, &report);
    assert_false(gc_policy_wants_full(&policy, 0));
    report.external_bytes = 64 * MIB;
    policy = gc_policy_after_young(policy, &report);
    assert_true(gc_policy_wants_full(&policy, 0));
    assert_false(gc_policy_is_outrun(&policy, 0, 64 * MIB));
    assert_true(gc_policy_is_outrun(&policy, 0, 16 * GIB));
}

/* Returns how many times the live size was allocated by the end of the next cycle. */
static uint64_t allocation_until_review(simulation *sim)
{
    uint64_t before = sim->allocated_bytes;
    size_t live = sim->marked_bytes;
    sim_run_cycles(sim, 1);
    return (sim->allocated_bytes - before) / live;
}

static void test_a_heap_that_promotes_nothing_is_reviewed(void **state)
{
    (void)state;
    simulation sim = steady((sim_rates){.survival_percent = 10});
    sim.rates.survival_percent = 0;
    assert_in_range(allocation_until_review(&sim), 16, 16 + 9);
    assert_in_range(allocation_until_review(&sim), 32, 32 + 9);
    assert_in_range(allocation_until_review(&sim), 64, 64 + 9);

    sim.rates.live_bytes = LIVE_BYTES / 8;
    assert_in_range(allocation_until_review(&sim), 64, 64 + 9);
    assert_in_range(sim.policy.budget_bytes[2], 0, LIVE_BYTES / 8);

    sim.rates.live_bytes = MIB;
    assert_in_range(allocation_until_review(&sim), 16, 16 + 9);
    assert_false(gc_policy_wants_full(&sim.policy, 1024 * TIB));
}

static void test_young_collections_with_no_room_bring_a_cycle_nearer(void **state)
{
    (void)state;
    gc_policy policy = after_marking(LIVE_BYTES, LIVE_BYTES, true);
    unsigned count = 0;
    for (; gc_policy_trigger(&policy) && count < 1000; count++)
        policy = gc_policy_after_young(policy, &(gc_young_report){0});
    assert_in_range(count, 2, 100);
}

static void test_only_much_waste_is_worth_moving_objects(void **state)
{
    (void)state;
    gc_policy policy = after_marking(100 * MIB, TIB, false);
    assert_true(gc_policy_wants_relocation(&policy, 30 * MIB, 30 * MIB));
    assert_false(gc_policy_wants_relocation(&policy, 20 * MIB, GIB));
    assert_false(gc_policy_wants_relocation(&policy, 30 * MIB, 0));
    assert_true(gc_policy_wants_compaction(100 * MIB, 400 * MIB));
    assert_false(gc_policy_wants_compaction(100 * MIB, 200 * MIB));
    assert_false(gc_policy_wants_compaction(0, 8 * MIB));
}

/* Returns how many such collections it takes, up to 100. */
static unsigned collect_until_futile(gc_policy *policy, gc_full_report report)
{
    size_t between_bytes = report.allocated_bytes;
    unsigned count = 0;
    for (; !gc_policy_is_futile(policy) && count < 100; count++) {
        report.live_bytes = LIVE_BYTES;
        report.allocated_bytes = policy->last_full.allocated_bytes + between_bytes;
        *policy = gc_policy_after_full(*policy, &report);
    }
    return count;
}

static void test_collecting_for_next_to_nothing_is_futile(void **state)
{
    (void)state;
    const gc_full_report futile = {.is_for_room = true, .room_bytes = MIB, .allocated_bytes = MIB};
    const gc_full_report useful[] = {
        {.room_bytes = MIB, .allocated_bytes = MIB},
        {.is_for_room = true, .room_bytes = 16 * MIB, .allocated_bytes = MIB},
        {.is_for_room = true, .room_bytes = MIB, .allocated_bytes = 16 * MIB}};
    gc_policy policy = gc_policy_start(0, MILLISECOND, true);
    for (size_t i = 0; i < COUNT_OF(useful); i++)
        assert_int_equal(collect_until_futile(&policy, useful[i]), 100);
    assert_false(gc_policy_gives_up(&policy));

    assert_int_equal(collect_until_futile(&policy, futile), 8);
    gc_policy relieved = gc_policy_after_full(policy, &useful[1]);
    assert_false(gc_policy_is_futile(&relieved));
    assert_true(gc_policy_gives_up(&policy));
    assert_int_equal(collect_until_futile(&policy, futile), 8);
}

static size_t extreme(rng *random, size_t most)
{
    return rng_one_in(random, 3) ? 0 : rng_one_in(random, 2) ? most : rng_size(random, 1, most);
}

static gc_policy after_extreme_young(gc_policy policy, rng *random)
{
    gc_young_report report = {.mode = gc_policy_young_mode(&policy, extreme(random, TIB)),
                              .allocated_bytes = extreme(random, 32 * GIB),
                              .burden_bytes = extreme(random, 32 * GIB),
                              .aged_bytes = extreme(random, 32 * GIB),
                              .pause_ns = extreme(random, 3600000 * MILLISECOND),
                              .run_ns = extreme(random, (uint64_t)1 << 55),
                              .old_bytes = extreme(random, 4 * TIB),
                              .room_bytes = extreme(random, 4 * TIB),
                              .external_bytes = extreme(random, 64 * TIB),
                              .is_relocating = rng_one_in(random, 2)};
    report.work_ns = report.pause_ns;
    report.survived_bytes = tn_min(extreme(random, 32 * GIB), report.allocated_bytes);
    report.aged_survived_bytes = tn_min(extreme(random, 32 * GIB), report.aged_bytes);
    report.promoted_bytes = report.survived_bytes + report.aged_survived_bytes;
    return gc_policy_after_young(policy, &report);
}

static gc_policy after_extreme_full(gc_policy policy, rng *random)
{
    gc_full_report report = {.live_bytes = extreme(random, 4 * TIB),
                             .room_bytes = extreme(random, 4 * TIB),
                             .external_bytes = extreme(random, 64 * TIB),
                             .allocated_bytes =
                                 policy.last_full.allocated_bytes + extreme(random, 256 * TIB),
                             .is_for_room = rng_one_in(random, 2),
                             .grown_bytes = extreme(random, 4 * TIB),
                             .new_bytes = extreme(random, 4 * TIB),
                             .work = extreme(random, 16 * TIB),
                             .was_helped = rng_one_in(random, 2)};
    policy = gc_policy_after_full(policy, &report);
    assert_in_range(policy.budget_bytes[2], GC_YOUNG_MIN_BYTES, 2 * report.live_bytes + 4 * MIB);
    assert_in_range(gc_policy_trigger(&policy), policy.budget_bytes[2] / 2, policy.budget_bytes[2]);
    assert_false(gc_policy_wants_full(&policy, report.allocated_bytes));
    assert_false(gc_policy_is_outrun(&policy, policy.budget_bytes[2], report.external_bytes));
    assert_true(gc_policy_external_due(&policy, report.external_bytes, true) >
                report.external_bytes);
    return policy;
}

/* Unsigned arithmetic wraps with no word from a sanitizer, so each result is held to its range. */
static void test_extreme_reports_give_sound_advice(void **state)
{
    (void)state;
    rng random = rng_start();
    const uint64_t goals_ns[] = {0, 50 * MICROSECOND, MILLISECOND, 10000 * MILLISECOND};
    for (size_t round = 0; round < 400; round++) {
        gc_policy policy =
            gc_policy_start(rng_one_in(&random, 4) ? GIB : 0, goals_ns[round % COUNT_OF(goals_ns)],
                            rng_one_in(&random, 2));
        for (int i = 0; i < 200; i++) {
            policy = rng_one_in(&random, 8) ? after_extreme_full(policy, &random)
                                            : after_extreme_young(policy, &random);
            assert_in_range(policy.budget_bytes[0], 64 * KIB,
                            tn_max(policy.least_young_bytes, GC_YOUNG_MAX_BYTES));
            assert_in_range(policy.survival_percent, 0, 100);

            gc_progress progress = {extreme(&random, 16 * TIB), extreme(&random, 4 * TIB),
                                    rng_one_in(&random, 2), rng_one_in(&random, 2)};
            gc_pace pace = gc_policy_pace(&policy, progress);
            /* The pacer multiplies a rate by up to a GiB. */
            assert_in_range(pace.per_old_kib, 1, PTRDIFF_MAX / GIB);
            assert_in_range(pace.per_young_kib, 1, pace.per_old_kib);
            progress.grown_bytes += GIB;
            assert_true(gc_policy_pace(&policy, progress).per_old_kib >= pace.per_old_kib);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_generation_2_grows_with_what_is_live),
        cmocka_unit_test(test_marking_ends_within_the_budget),
        cmocka_unit_test(test_the_first_cycle_starts_early_too),
        cmocka_unit_test(test_twice_the_expected_work_ends_within_the_limit),
        cmocka_unit_test(test_a_growing_heap_is_marked_in_time_and_seldom),
        cmocka_unit_test(test_a_sweep_is_paced_to_end_before_the_next_cycle),
        cmocka_unit_test(test_a_helper_that_keeps_up_spares_the_program),
        cmocka_unit_test(test_a_helper_may_use_the_room_under_a_limit),
        cmocka_unit_test(test_hopelessly_slow_marking_is_outrun),
        cmocka_unit_test(test_external_memory_brings_on_a_cycle_and_can_outrun_it),
        cmocka_unit_test(test_a_heap_that_promotes_nothing_is_reviewed),
        cmocka_unit_test(test_young_collections_with_no_room_bring_a_cycle_nearer),
        cmocka_unit_test(test_only_much_waste_is_worth_moving_objects),
        cmocka_unit_test(test_collecting_for_next_to_nothing_is_futile),
        cmocka_unit_test(test_extreme_reports_give_sound_advice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
