#include "simulation.h"

#include "support/require.h"

#define CONTEXT_BYTES (16 * KIB) /* at most one slice precedes each */
#define PAUSE_LEAST_NS (5 * MICROSECOND)
#define STEPS_PER_CYCLE_MAX 50000000

static uint64_t or_default(uint64_t value, uint64_t fallback)
{
    return value ? value : fallback;
}

simulation sim_start(uint64_t goal_ns, sim_rates rates)
{
    rates.allocate_ns_per_kib = or_default(rates.allocate_ns_per_kib, 500);
    rates.copy_ns_per_kib = or_default(rates.copy_ns_per_kib, 1000);
    rates.mark_ns_per_kib = or_default(rates.mark_ns_per_kib, 500);
    rates.work_percent = (unsigned)or_default(rates.work_percent, 100);
    return (simulation){.rates = rates,
                        .policy = gc_policy_start(0, goal_ns, rates.limit_bytes > 0)};
}

static size_t old_bytes(const simulation *sim)
{
    return sim->marked_bytes + sim->grown_bytes;
}

static size_t room_bytes(const simulation *sim)
{
    return tn_excess(or_default(sim->rates.limit_bytes, 4096 * GIB), old_bytes(sim));
}

static size_t work_in(const simulation *sim, uint64_t ns)
{
    return ns * KIB / sim->rates.mark_ns_per_kib;
}

static void mark_during(simulation *sim, const gc_young_report *report)
{
    size_t helped = work_in(sim, report->run_ns * sim->rates.helper_percent / 100);
    sim->debt +=
        (ptrdiff_t)(report->allocated_bytes * sim->pace.per_young_kib / KIB) - (ptrdiff_t)helped;
    sim->work_done += helped;
    if (sim->debt <= (ptrdiff_t)sim->pace.tolerance)
        return;
    size_t most = report->allocated_bytes / CONTEXT_BYTES *
                  work_in(sim, gc_policy_slice_ns(sim->policy.goal_ns));
    size_t paid = tn_min(tn_min((size_t)sim->debt, most), tn_excess(sim->work, sim->work_done));
    sim->debt -= (ptrdiff_t)paid;
    sim->work_done += paid;
    sim->slice_work += paid;
}

static void collect_young(simulation *sim, gc_young_report *report)
{
    sim_rates *rates = &sim->rates;
    bool relabels = report->mode == GC_YOUNG_RELABEL;
    report->survived_bytes =
        report->allocated_bytes * (relabels ? 100 : rates->survival_percent) / 100;
    report->aged_survived_bytes = sim->aged_bytes * (relabels ? 100 : rates->aged_percent) / 100;
    size_t kept = report->survived_bytes + report->aged_survived_bytes;
    sim->aged_bytes = report->mode == GC_YOUNG_AGE
                          ? tn_min(report->survived_bytes, sim->policy.budget_bytes[1])
                          : 0;
    report->promoted_bytes = kept - sim->aged_bytes;
    sim->grown_bytes += report->promoted_bytes;
    sim->allocated_bytes += report->allocated_bytes;

    report->pause_ns = report->work_ns =
        PAUSE_LEAST_NS + rates->stall_ns + (relabels ? 0 : kept * rates->copy_ns_per_kib / KIB);
    rates->stall_ns = 0;
    report->old_bytes = old_bytes(sim);
    report->room_bytes = room_bytes(sim);
    sim->policy = gc_policy_after_young(sim->policy, report);
}

static void start_marking(simulation *sim)
{
    sim->is_marking = true;
    sim->grown_before = sim->grown_bytes;
    sim->found_bytes = tn_min(old_bytes(sim), sim->rates.live_bytes);
    sim->work = sim->found_bytes / 100 * sim->rates.work_percent;
    sim->work_done = sim->policy.goal_ns ? 0 : sim->work;
    sim->slice_work = 0;
    sim->debt = 0;
    sim->allowed_bytes =
        tn_max(sim->policy.budget_bytes[2], sim->rates.helper_percent ? sim->policy.end_bytes : 0);
}

static void end_marking(simulation *sim)
{
    sim->is_marking = false;
    sim->cycle_count++;
    sim->reached_bytes = sim->grown_bytes;
    sim->reached_old_bytes = old_bytes(sim);
    sim->marked_bytes = sim->found_bytes;
    sim->grown_bytes -= sim->grown_before;
    sim->policy = gc_policy_after_full(
        sim->policy, &(gc_full_report){.live_bytes = sim->marked_bytes,
                                       .room_bytes = room_bytes(sim),
                                       .allocated_bytes = sim->allocated_bytes,
                                       .is_for_room = true,
                                       .grown_bytes = sim->grown_bytes,
                                       .new_bytes = sim->grown_before,
                                       .work = sim->work,
                                       .was_helped = sim->rates.helper_percent > 0});
}

static void review_pace(simulation *sim)
{
    bool has_helper = sim->rates.helper_percent > 0;
    size_t expected = gc_policy_marking_work(&sim->policy, sim->grown_before);
    sim->pace =
        gc_policy_pace(&sim->policy, (gc_progress){.work_left = tn_excess(expected, sim->work_done),
                                                   .grown_bytes = sim->grown_bytes,
                                                   .has_helper = has_helper});
    if (!has_helper)
        sim->pace.tolerance = GC_SLICE_LEAST_WORK;
    ptrdiff_t credit_most = (ptrdiff_t)(4 * sim->pace.tolerance);
    sim->debt = sim->debt < -credit_most ? -credit_most : sim->debt;
}

static void step(simulation *sim)
{
    const gc_policy *policy = &sim->policy;
    size_t budget = policy->budget_bytes[0];
    size_t allocated = budget - (policy->goal_ns ? tn_min(sim->aged_bytes, budget / 2) : 0);
    gc_young_report report = {.mode = gc_policy_young_mode(policy, 0),
                              .allocated_bytes = allocated,
                              .burden_bytes = budget,
                              .aged_bytes = sim->aged_bytes,
                              .run_ns = allocated * sim->rates.allocate_ns_per_kib / KIB};
    if (sim->is_marking)
        mark_during(sim, &report);
    bool starts = !sim->is_marking && (sim->grown_bytes >= gc_policy_trigger(policy) ||
                                       gc_policy_wants_full(policy, sim->allocated_bytes));
    bool ends = sim->is_marking && sim->work_done >= sim->work;
    if (sim->is_marking && !ends &&
        gc_policy_is_outrun(policy, sim->grown_bytes - sim->grown_before, 0)) {
        sim->outrun_count++;
        ends = true;
    }
    if (starts || ends || (sim->is_marking && report.mode == GC_YOUNG_RELABEL))
        report.mode = GC_YOUNG_PROMOTE;
    collect_young(sim, &report);
    sim->last = report;
    if (starts)
        start_marking(sim);
    if (ends || (starts && !policy->goal_ns))
        end_marking(sim);
    if (sim->is_marking)
        review_pace(sim);
}

uint64_t sim_run(simulation *sim, unsigned count)
{
    uint64_t longest_ns = 0;
    for (unsigned i = 0; i < count; i++) {
        step(sim);
        longest_ns = tn_max(longest_ns, sim->last.pause_ns);
    }
    return longest_ns;
}

void sim_run_cycles(simulation *sim, unsigned count)
{
    unsigned end = sim->cycle_count + count;
    for (size_t steps = 0; sim->cycle_count < end; steps++) {
        REQUIRE(steps / count < STEPS_PER_CYCLE_MAX);
        step(sim);
    }
}
