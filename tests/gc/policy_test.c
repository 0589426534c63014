/* How the policy sizes and collects the young generations, on simulated rates. */
#include "simulation.h"
#include "support/test.h"

#define YOUNG_LEAST_BYTES (64 * KIB)

enum { SETTLING = 400 }; /* collections */

static const uint64_t goals_ns[] = {50 * MICROSECOND, 200 * MICROSECOND, MILLISECOND,
                                    10 * MILLISECOND, 10000 * MILLISECOND};

static const sim_rates little_survives = {.survival_percent = 5, .aged_percent = 20};
static const sim_rates all_survives = {
    .survival_percent = 100, .aged_percent = 100, .live_bytes = SIZE_MAX};

static size_t young_bytes(const simulation *sim)
{
    return sim->policy.budget_bytes[0];
}

static simulation settled(uint64_t goal_ns, sim_rates rates)
{
    simulation sim = sim_start(goal_ns, rates);
    sim_run(&sim, SETTLING);
    return sim;
}

/* Where even the least generation 0 takes longer than the goal, that is the size to have. */
static void test_pauses_settle_within_the_goal(void **state)
{
    (void)state;
    const unsigned percents[] = {0, 2, 10, 40, 80, 100};
    for (size_t g = 0; g < COUNT_OF(goals_ns); g++)
        for (uint64_t copy_ns = 125; copy_ns <= 32000; copy_ns *= 4)
            for (size_t p = 0; p < COUNT_OF(percents); p++) {
                simulation sim = settled(goals_ns[g], (sim_rates){.copy_ns_per_kib = copy_ns,
                                                                  .survival_percent = percents[p],
                                                                  .aged_percent = percents[p]});
                for (int i = 0; i < SETTLING; i++) {
                    sim_run(&sim, 1);
                    if (sim.last.burden_bytes > YOUNG_LEAST_BYTES)
                        assert_in_range(sim.last.pause_ns, 0, goals_ns[g]);
                }
            }
}

static void test_generation_0_uses_what_the_goal_allows(void **state)
{
    (void)state;
    for (uint64_t copy_ns = 2000; copy_ns <= 16000; copy_ns *= 2) {
        simulation sim = settled(
            MILLISECOND,
            (sim_rates){.copy_ns_per_kib = copy_ns, .survival_percent = 25, .aged_percent = 25});
        assert_in_range(sim_run(&sim, SETTLING), MILLISECOND / 2, MILLISECOND * 4 / 5);
    }
}

static void test_generation_0_follows_the_cost_of_its_pauses(void **state)
{
    (void)state;
    simulation sim = settled(0, little_survives);
    assert_int_equal(young_bytes(&sim), 8 * MIB);
    sim.rates.live_bytes = SIZE_MAX;
    sim_run(&sim, 4 * SETTLING);
    assert_int_equal(young_bytes(&sim), GC_YOUNG_MAX_BYTES);
    sim.rates.survival_percent = 50;
    sim_run(&sim, 10);
    assert_int_equal(young_bytes(&sim), 2 * MIB);
    sim.rates.survival_percent = 0;
    sim.rates.allocate_ns_per_kib *= 100;
    sim_run(&sim, SETTLING);
    assert_int_equal(young_bytes(&sim), GC_YOUNG_MIN_BYTES);
}

static void test_generation_0_keeps_a_given_size_unless_room_is_short(void **state)
{
    (void)state;
    gc_policy policy = gc_policy_start(4 * MIB, 50 * MICROSECOND, true);
    gc_young_report report = {.allocated_bytes = 4 * MIB,
                              .burden_bytes = 4 * MIB,
                              .pause_ns = MILLISECOND,
                              .work_ns = MILLISECOND,
                              .room_bytes = GIB};
    assert_int_equal(gc_policy_after_young(policy, &report).budget_bytes[0], 4 * MIB);
    report.room_bytes = 2 * MIB;
    assert_int_equal(gc_policy_after_young(policy, &report).budget_bytes[0], MIB);
}

static void test_relocation_gets_part_of_the_pause(void **state)
{
    (void)state;
    simulation sim = settled(MILLISECOND, (sim_rates){.survival_percent = 60});
    gc_young_report report = sim.last;
    size_t alone = gc_policy_after_young(sim.policy, &report).budget_bytes[0];
    report.is_relocating = true;
    assert_in_range(gc_policy_after_young(sim.policy, &report).budget_bytes[0], alone * 2 / 5,
                    alone * 3 / 5);
}

static void test_two_collections_after_a_marking_are_half_the_size(void **state)
{
    (void)state;
    gc_policy policy = gc_policy_start(0, MILLISECOND, false);
    const gc_young_report report = {.allocated_bytes = MIB,
                                    .burden_bytes = MIB,
                                    .pause_ns = MILLISECOND,
                                    .work_ns = MILLISECOND,
                                    .room_bytes = GIB};
    for (int i = 0; i < SETTLING; i++)
        policy = gc_policy_after_young(policy, &report);
    size_t usual = policy.budget_bytes[0];
    policy = gc_policy_after_full(policy, &(gc_full_report){.room_bytes = GIB});
    for (int i = 0; i < 2; i++) {
        assert_in_range(policy.budget_bytes[0], usual * 2 / 5, usual * 3 / 5);
        policy = gc_policy_after_young(policy, &report);
    }
    assert_in_range(policy.budget_bytes[0], usual * 9 / 10, usual);
}

static unsigned count_pauses_over_goal(simulation *sim)
{
    unsigned count = 0;
    for (int i = 0; i < SETTLING; i++)
        count += sim_run(sim, 1) > sim->policy.goal_ns;
    return count;
}

static simulation about_to_jump(uint64_t goal_ns, uint64_t copy_ns_per_kib)
{
    simulation sim = settled(goal_ns, (sim_rates){.allocate_ns_per_kib = 100,
                                                  .copy_ns_per_kib = copy_ns_per_kib,
                                                  .survival_percent = 1});
    sim.rates.survival_percent = sim.rates.aged_percent = 100;
    return sim;
}

static void test_a_jump_in_survival_costs_one_long_pause(void **state)
{
    (void)state;
    for (uint64_t goal_ns = 250 * MICROSECOND; goal_ns <= 4 * MILLISECOND; goal_ns *= 2) {
        simulation sim = about_to_jump(goal_ns, 1250);
        size_t before = young_bytes(&sim);
        assert_in_range(sim_run(&sim, 1), goal_ns, 3 * goal_ns);
        assert_int_equal(count_pauses_over_goal(&sim), 0);
        sim.rates.survival_percent = 1;
        sim.rates.aged_percent = 0;
        sim_run(&sim, SETTLING);
        assert_int_equal(young_bytes(&sim), before);
    }
}

static void test_a_slow_machine_needs_a_few_pauses_to_adapt(void **state)
{
    (void)state;
    simulation sim = about_to_jump(MILLISECOND, 8000);
    assert_in_range(count_pauses_over_goal(&sim), 2, 5);
}

static void test_survival_that_keeps_jumping_is_remembered(void **state)
{
    (void)state;
    simulation sim = about_to_jump(MILLISECOND, 1250);
    sim_run(&sim, 4);
    for (int i = 0; i < 20; i++) {
        sim.rates.survival_percent = sim.rates.aged_percent = 1;
        assert_in_range(sim_run(&sim, 8), 0, MILLISECOND);
        sim.rates.survival_percent = sim.rates.aged_percent = 100;
        assert_in_range(sim_run(&sim, 4), 0, MILLISECOND);
    }
}

static void test_one_stalled_pause_does_not_collapse_generation_0(void **state)
{
    (void)state;
    for (size_t g = 1; g < COUNT_OF(goals_ns); g++) {
        simulation sim = settled(goals_ns[g], little_survives);
        size_t before = young_bytes(&sim);
        sim.rates.stall_ns = 1000 * goals_ns[g];
        sim_run(&sim, 1);
        assert_in_range(young_bytes(&sim), before / 7, before);
        sim_run(&sim, 64);
        assert_int_equal(young_bytes(&sim), before);
    }
}

typedef struct mode_counts {
    unsigned of[3];
    unsigned longest_untraced, longest_unaged; /* runs */
} mode_counts;

static mode_counts count_modes(simulation *sim)
{
    mode_counts counts = {0};
    for (unsigned i = 0, untraced = 0, unaged = 0; i < 1000; i++) {
        sim_run(sim, 1);
        counts.of[sim->last.mode]++;
        untraced = sim->last.mode == GC_YOUNG_RELABEL ? untraced + 1 : 0;
        unaged = sim->last.mode == GC_YOUNG_AGE ? 0 : unaged + 1;
        counts.longest_untraced = (unsigned)tn_max(counts.longest_untraced, untraced);
        counts.longest_unaged = (unsigned)tn_max(counts.longest_unaged, unaged);
    }
    return counts;
}

/* Only a collection that starts or ends a cycle promotes whatever the policy says. */
static void assert_only_ages(simulation *sim)
{
    unsigned cycles_before = sim->cycle_count;
    mode_counts counts = count_modes(sim);
    assert_int_equal(counts.of[GC_YOUNG_RELABEL], 0);
    assert_in_range(counts.of[GC_YOUNG_PROMOTE], 0, 2 * (sim->cycle_count - cycles_before + 1));
}

static void test_modes_follow_survival_and_are_sampled_again(void **state)
{
    (void)state;
    for (uint64_t goal_ns = 0; goal_ns <= MILLISECOND; goal_ns += MILLISECOND) {
        simulation sim = settled(goal_ns, (sim_rates){.survival_percent = 50, .aged_percent = 50});
        assert_only_ages(&sim);

        sim.rates.aged_percent = 95;
        mode_counts counts = count_modes(&sim);
        assert_in_range(counts.of[GC_YOUNG_PROMOTE], 900, 990);
        assert_int_equal(counts.of[GC_YOUNG_RELABEL], 0);
        assert_in_range(counts.longest_unaged, 16, 70);

        sim.rates.survival_percent = 95;
        counts = count_modes(&sim);
        assert_in_range(counts.of[GC_YOUNG_RELABEL], 400, 750);
        assert_in_range(counts.longest_untraced, 1, 3);

        sim.rates.survival_percent = sim.rates.aged_percent = 50;
        sim_run(&sim, 70);
        assert_only_ages(&sim);
    }
}

static void test_holes_and_busy_types_need_copying(void **state)
{
    (void)state;
    simulation sim = settled(MILLISECOND, all_survives);
    for (int i = 0; i < SETTLING && gc_policy_young_mode(&sim.policy, 0) != GC_YOUNG_RELABEL; i++)
        sim_run(&sim, 1);
    assert_int_equal(gc_policy_young_mode(&sim.policy, 0), GC_YOUNG_RELABEL);
    assert_int_equal(gc_policy_young_mode(&sim.policy, 4 * MIB), GC_YOUNG_PROMOTE);

    gc_young_report report = {.mode = GC_YOUNG_PROMOTE,
                              .allocated_bytes = MIB,
                              .survived_bytes = MIB,
                              .promoted_bytes = MIB,
                              .written_counts = {[5] = 1000, [6] = 1},
                              .room_bytes = GIB};
    gc_policy policy = gc_policy_after_young(sim.policy, &report);
    assert_int_equal(policy.busy_types, 1 << 5);
    assert_int_equal(gc_policy_young_mode(&policy, 0), GC_YOUNG_PROMOTE);

    report.busy_bytes = MIB / 2; /* too much to be a spine */
    policy = gc_policy_after_young(policy, &report);
    report.busy_bytes = 0;
    unsigned rest = 0;
    for (; !policy.busy_types && rest < 1000; rest++)
        policy = gc_policy_after_young(policy, &report);
    assert_in_range(rest, 100, 999);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_pauses_settle_within_the_goal),
        cmocka_unit_test(test_generation_0_uses_what_the_goal_allows),
        cmocka_unit_test(test_generation_0_follows_the_cost_of_its_pauses),
        cmocka_unit_test(test_generation_0_keeps_a_given_size_unless_room_is_short),
        cmocka_unit_test(test_relocation_gets_part_of_the_pause),
        cmocka_unit_test(test_two_collections_after_a_marking_are_half_the_size),
        cmocka_unit_test(test_a_jump_in_survival_costs_one_long_pause),
        cmocka_unit_test(test_a_slow_machine_needs_a_few_pauses_to_adapt),
        cmocka_unit_test(test_survival_that_keeps_jumping_is_remembered),
        cmocka_unit_test(test_one_stalled_pause_does_not_collapse_generation_0),
        cmocka_unit_test(test_modes_follow_survival_and_are_sampled_again),
        cmocka_unit_test(test_holes_and_busy_types_need_copying),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
