#include "gc/policy.h"

/* Generation 0 doubles while its pauses take more of the time than this, and shrinks toward the
 * cache's size while they take less than a quarter of it. */
#define PAUSE_PERCENT 4

/* While this much survives, a larger one would copy no less, and would do so from outside the
 * cache. */
#define CACHED_ABOVE_PERCENT 30
#define CACHED_YOUNG_BYTES (2 * TN_MIB)

#define PROMOTE_ABOVE_PERCENT 75
#define RELABEL_ABOVE_PERCENT 85
#define PROMOTIONS_LEAST_PER_SAMPLE 16
#define PROMOTIONS_MOST_PER_SAMPLE 64
#define RELABELS_PER_SAMPLE 3

/* Less than this is too little to judge a survival rate by, or to be worth acting on. */
#define SAMPLE_MIN_BYTES (64 * TN_KIB)

/* Generation 2 may double while it is small, and after that grow by this much of what is live. */
#define GROWTH_PERCENT 50
#define LIMITED_GROWTH_PERCENT 150
#define DOUBLING_MAX_BYTES (16 * TN_MIB)

/* Old objects that die promote nothing. So the heap is also marked whenever this many times its
 * live size has been allocated; less often while that frees little. */
#define REVIEW_MIN_RATIO 16
#define REVIEW_MAX_RATIO 64

#define FUTILE_RATIO 64 /* bytes marked for each byte allocated */
#define FUTILE_COUNT_MAX 8

#define COMPACTION_MIN_WASTE_BYTES (16 * TN_MIB)

/* What a millisecond is safely enough for. */
#define COPY_BYTES_PER_MS (512 * TN_KIB)
#define RECORDS_PER_MS 8192

/* Young collections aim at this much of the goal. While little survives generation 0 may grow, to
 * this many times what could all survive within the goal. */
#define AIM_PERCENT 65
#define YOUNG_RISK_RATIO 4
#define YOUNG_STEP_BYTES (64 * TN_KIB)

/* After a marking, promotion turns from fresh blocks to holes that it has to sweep for, which can
 * cost several times as much. So this many collections aim at half, while they measure that. */
#define WARY_COLLECTIONS 2

/* A cycle goes at least as fast as if this share of generation 0 were promoted, and ends before
 * this many times its work has been allocated. */
#define PROMOTED_LEAST_PER_KIB 32
#define CYCLE_LONGEST_RATIO 8
#define WORK_MOST_PER_KIB TN_GIB /* so that a size can be multiplied by it */

#define BUSY_LEAST_WRITTEN 64
#define BUSY_MOST_PERCENT 25
#define BUSY_REST_COUNT 256

static bool exceeds_percent(uint64_t part, uint64_t whole, unsigned percent)
{
    return part * 100 > whole * percent;
}

static gc_policy with_young_budget(gc_policy policy, size_t bytes)
{
    policy.budget_bytes[0] = tn_round_down(bytes, YOUNG_STEP_BYTES / 4);
    policy.budget_bytes[1] = tn_max(bytes / 2, 2 * GC_YOUNG_MIN_BYTES);
    /* When survival jumps, the next pause has all of generation 1 to copy again. */
    size_t most = tn_max(gc_policy_safe_bytes(policy.goal_ns), policy.least_young_bytes / 2);
    if (policy.goal_ns)
        policy.budget_bytes[1] = tn_clamp(bytes / 2, YOUNG_STEP_BYTES, most);
    return policy;
}

/* The rest is for the program's other memory, which the kernel counts too. */
size_t gc_policy_default_limit(size_t ceiling_bytes)
{
    return tn_max(ceiling_bytes / 4 * 3, TN_MIB);
}

size_t gc_policy_safe_bytes(uint64_t goal_ns)
{
    return goal_ns / 1000 * COPY_BYTES_PER_MS / 1000;
}

uint64_t gc_policy_slice_ns(uint64_t goal_ns)
{
    return goal_ns / 2;
}

size_t gc_policy_batch_bytes(uint64_t goal_ns)
{
    return gc_policy_safe_bytes(goal_ns) / 4;
}

/* However short the goal, a batch has a block, and each of its objects is referred to. */
size_t gc_policy_batch_records(uint64_t goal_ns)
{
    return tn_max(goal_ns / 1000 * RECORDS_PER_MS / 1000, RECORDS_PER_MS);
}

gc_policy gc_policy_start(size_t young_bytes, uint64_t goal_ns, bool has_limit)
{
    size_t first =
        goal_ns ? tn_clamp(gc_policy_safe_bytes(goal_ns), YOUNG_STEP_BYTES, GC_YOUNG_MIN_BYTES)
                : GC_YOUNG_MIN_BYTES;
    return with_young_budget((gc_policy){.budget_bytes[2] = GC_OLD_MIN_BYTES,
                                         .least_young_bytes = young_bytes,
                                         .goal_ns = goal_ns,
                                         .lead_bytes = goal_ns ? GC_OLD_MIN_BYTES / 4 : 0,
                                         .has_limit = has_limit,
                                         .lasting_percent = 100,
                                         .review_bytes = UINT64_MAX,
                                         .review_ratio = REVIEW_MIN_RATIO},
                             young_bytes ? young_bytes : first);
}

gc_young_mode gc_policy_young_mode(const gc_policy *policy, size_t waiting_hole_bytes)
{
    if (!policy->promotions_left)
        return GC_YOUNG_AGE;
    bool holes_wait = waiting_hole_bytes > tn_max(policy->budget_bytes[0] / 4, GC_YOUNG_MIN_BYTES);
    return policy->relabels_left && !holes_wait && !policy->busy_types ? GC_YOUNG_RELABEL
                                                                       : GC_YOUNG_PROMOTE;
}

static size_t most_within_goal(const gc_policy *policy, bool is_relocating)
{
    bool is_wary = is_relocating || policy->wary_count;
    uint64_t aim_ns = policy->goal_ns / 100 * (is_wary ? AIM_PERCENT / 2 : AIM_PERCENT);
    size_t most = tn_min(aim_ns * TN_MIB / tn_max(policy->cost_ns, 1),
                         YOUNG_RISK_RATIO * gc_policy_safe_bytes(policy->goal_ns));
    return tn_max(most, YOUNG_STEP_BYTES);
}

/* One slow pause may have been the machine's doing, so it counts for only so much. */
static uint64_t next_cost(const gc_policy *policy, const gc_young_report *report)
{
    if (report->mode == GC_YOUNG_RELABEL || report->burden_bytes < policy->budget_bytes[0] / 2)
        return policy->cost_ns;
    uint64_t cost = report->work_ns * TN_MIB / report->burden_bytes;
    uint64_t usual = tn_max(policy->cost_ns, 1000000 * TN_MIB / COPY_BYTES_PER_MS / 2);
    return tn_clamp(cost, policy->cost_ns - policy->cost_ns / 32, usual + usual / 2);
}

static size_t next_young_budget(const gc_policy *policy, const gc_young_report *report)
{
    size_t budget = policy->budget_bytes[0];
    /* A collection that came early says nothing about the rate of allocation. */
    if (report->mode != GC_YOUNG_RELABEL && report->allocated_bytes >= budget / 2) {
        if (exceeds_percent(report->pause_ns, report->run_ns, PAUSE_PERCENT))
            budget *= 2;
        else if (!exceeds_percent(report->pause_ns * 4, report->run_ns, PAUSE_PERCENT))
            budget -= budget / 8;
    }
    /* In proportion to the heap, and leaving room to copy all of it. */
    size_t most = tn_clamp(report->old_bytes, GC_YOUNG_MAX_BYTES / 4, GC_YOUNG_MAX_BYTES);
    budget = tn_clamp(budget, GC_YOUNG_MIN_BYTES, most);
    if (policy->survival_percent > CACHED_ABOVE_PERCENT)
        budget = tn_min(budget, CACHED_YOUNG_BYTES);
    if (policy->goal_ns)
        budget = tn_min(budget, most_within_goal(policy, report->is_relocating));
    budget = tn_max(budget, policy->least_young_bytes);
    return tn_clamp(budget, tn_min(budget, GC_YOUNG_MIN_BYTES), report->room_bytes / 2);
}

static void review_busy_types(gc_policy *policy, const gc_young_report *report)
{
    if (report->promoted_bytes >= SAMPLE_MIN_BYTES &&
        exceeds_percent(report->busy_bytes, report->promoted_bytes, BUSY_MOST_PERCENT)) {
        policy->busy_types = 0;
        policy->busy_rest_count = BUSY_REST_COUNT;
    }
    if (policy->busy_rest_count) {
        policy->busy_rest_count--;
        return;
    }
    for (size_t i = 0; i < TN_COUNT_OF(report->written_counts); i++)
        policy->busy_types |= (uint64_t)(report->written_counts[i] >= BUSY_LEAST_WRITTEN) << i;
}

gc_policy gc_policy_after_young(gc_policy policy, const gc_young_report *report)
{
    if (report->mode == GC_YOUNG_AGE) {
        bool mostly_survives =
            report->aged_bytes >= SAMPLE_MIN_BYTES &&
            exceeds_percent(report->aged_survived_bytes, report->aged_bytes, PROMOTE_ABOVE_PERCENT);
        if (report->aged_bytes) /* so that there was something to sample */
            policy.promotion_run =
                mostly_survives
                    ? (unsigned)tn_clamp(2 * (size_t)policy.promotion_run,
                                         PROMOTIONS_LEAST_PER_SAMPLE, PROMOTIONS_MOST_PER_SAMPLE)
                    : 0;
        policy.promotions_left = mostly_survives ? policy.promotion_run : 0;
    } else if (policy.promotions_left) {
        policy.promotions_left--;
    }

    if (report->mode == GC_YOUNG_RELABEL)
        policy.relabels_left--;
    else if (report->allocated_bytes >= SAMPLE_MIN_BYTES &&
             exceeds_percent(report->survived_bytes, report->allocated_bytes,
                             RELABEL_ABOVE_PERCENT))
        policy.relabels_left = RELABELS_PER_SAMPLE;
    else
        policy.relabels_left = 0;

    /* Starved of room, young collections come fast and promote too little to bring on the full one
     * that might end that. So each brings it nearer. */
    if (!report->room_bytes)
        policy.budget_bytes[2] =
            tn_excess(policy.budget_bytes[2], tn_max(policy.budget_bytes[2] / 16, 4 * TN_KIB));

    if (report->allocated_bytes >= SAMPLE_MIN_BYTES)
        policy.survival_percent =
            (unsigned)(policy.survival_percent * 3 +
                       report->survived_bytes * 100 / report->allocated_bytes) /
            4;
    review_busy_types(&policy, report);
    policy.cost_ns = next_cost(&policy, report);
    policy.wary_count -= policy.wary_count > 0;
    policy.promoted_per_kib =
        tn_clamp(report->promoted_bytes * TN_KIB / tn_max(report->allocated_bytes, 1),
                 policy.promoted_per_kib - policy.promoted_per_kib / 8, TN_KIB);

    size_t external = policy.last_full.external_bytes;
    policy.has_old_external =
        report->external_bytes > external + tn_max(external, 2 * gc_policy_large_budget(&policy));
    return with_young_budget(policy, next_young_budget(&policy, report));
}

/* Growing in proportion to what is live keeps the cost of marking in proportion to what is
 * promoted. */
gc_policy gc_policy_after_full(gc_policy policy, const gc_full_report *report)
{
    size_t live = report->live_bytes;
    size_t growth =
        tn_clamp(live,
                 tn_max(GC_OLD_MIN_BYTES,
                        live / 100 * (policy.has_limit ? LIMITED_GROWTH_PERCENT : GROWTH_PERCENT)),
                 DOUBLING_MAX_BYTES);
    policy.budget_bytes[2] =
        tn_clamp(growth, GC_YOUNG_MIN_BYTES, report->room_bytes / 8 * 7 + report->grown_bytes);
    policy.lasting_percent = (unsigned)tn_min(
        tn_excess(live, policy.last_full.live_bytes) * 100 / tn_max(report->new_bytes, 1), 100);
    /* Rather than slow the program, it may use what it was given, or what it will probably keep. */
    size_t leeway = policy.has_limit ? growth : growth / 100 * policy.lasting_percent;
    policy.end_bytes = tn_min(growth + leeway, report->room_bytes / 8 * 7 + report->grown_bytes);
    /* Slices take whatever lead they are given. The helper shows how much it needs. */
    size_t budget = policy.budget_bytes[2];
    policy.lead_bytes = report->was_helped
                            ? tn_clamp(report->grown_bytes / 2 * 3, budget / 8, budget / 2)
                        : policy.goal_ns ? budget / 4
                                         : 0;

    bool is_futile =
        report->is_for_room && report->room_bytes < live / FUTILE_RATIO &&
        (report->allocated_bytes - policy.last_full.allocated_bytes) * FUTILE_RATIO < live;
    policy.futile_count = is_futile ? policy.futile_count + 1 : 0;

    if (live < policy.last_full.live_bytes / 4 * 3)
        policy.review_ratio = REVIEW_MIN_RATIO;
    else if (report->allocated_bytes >= policy.review_bytes &&
             policy.review_ratio < REVIEW_MAX_RATIO)
        policy.review_ratio *= 2;
    size_t at_stake = live + report->external_bytes;
    policy.review_bytes = at_stake < GC_OLD_MIN_BYTES
                              ? UINT64_MAX
                              : report->allocated_bytes +
                                    (uint64_t)policy.review_ratio * tn_max(live, GC_OLD_MIN_BYTES);
    policy.has_old_external = false;
    policy.last_full = *report;
    if (!policy.goal_ns)
        return policy;
    policy.wary_count = WARY_COLLECTIONS;
    size_t most = tn_max(most_within_goal(&policy, false), policy.least_young_bytes);
    return with_young_budget(policy, tn_min(policy.budget_bytes[0], most));
}

size_t gc_policy_trigger(const gc_policy *policy)
{
    return tn_excess(policy->budget_bytes[2], policy->lead_bytes);
}

size_t gc_policy_marking_work(const gc_policy *policy, size_t grown_bytes)
{
    return policy->last_full.work + grown_bytes / 100 * tn_min(policy->lasting_percent + 10, 100);
}

gc_pace gc_policy_pace(const gc_policy *policy, gc_progress progress)
{
    size_t budget = tn_max(policy->budget_bytes[2], GC_YOUNG_MIN_BYTES);
    size_t end = progress.is_sweeping ? gc_policy_trigger(policy) : budget;
    if (progress.has_helper)
        end += tn_excess(policy->end_bytes, budget);
    size_t runway =
        tn_max(tn_excess(end, progress.grown_bytes), budget / (progress.is_sweeping ? 16 : 64));
    /* An estimate that has run out was too low, perhaps by as much again. That much has to fit in
     * the eighth of the room that the budget leaves. */
    bool has_run_out = !progress.work_left && !progress.is_sweeping;
    size_t work = tn_max(progress.work_left,
                         policy->last_full.work / (has_run_out ? 4 : 32) + GC_SLICE_LEAST_WORK);
    size_t per_old_kib =
        tn_clamp(work * TN_KIB / runway, TN_KIB / CYCLE_LONGEST_RATIO, WORK_MOST_PER_KIB);
    size_t promoted = tn_max(policy->promoted_per_kib, PROMOTED_LEAST_PER_KIB);
    return (gc_pace){.per_young_kib =
                         tn_max(per_old_kib * promoted / TN_KIB, TN_KIB / CYCLE_LONGEST_RATIO),
                     .per_old_kib = per_old_kib,
                     .tolerance = tn_max(work / 16, GC_SLICE_LEAST_WORK)};
}

bool gc_policy_is_overdue(const gc_policy *policy, size_t grown_bytes)
{
    return grown_bytes > policy->budget_bytes[2] + 2 * GC_OLD_MIN_BYTES;
}

bool gc_policy_is_outrun(const gc_policy *policy, size_t grown_bytes, size_t external_bytes)
{
    size_t bound = policy->end_bytes + policy->budget_bytes[2] + 4 * GC_OLD_MIN_BYTES;
    return grown_bytes > bound || external_bytes > 4 * policy->last_full.external_bytes + 4 * bound;
}

/* Promotion will want some of that room before the next cycle anyway. */
bool gc_policy_wants_relocation(const gc_policy *policy, size_t sparse_free_bytes,
                                size_t hole_bytes)
{
    return sparse_free_bytes > tn_max(policy->last_full.live_bytes / 4, GC_OLD_MIN_BYTES) &&
           sparse_free_bytes + hole_bytes > policy->budget_bytes[2];
}

bool gc_policy_wants_full(const gc_policy *policy, uint64_t allocated_bytes)
{
    return policy->has_old_external || allocated_bytes >= policy->review_bytes;
}

/* Promotion would fill some of the holes before the next marking, but not this many. */
bool gc_policy_wants_compaction(size_t live_bytes, size_t occupied_bytes)
{
    return occupied_bytes > 3 * live_bytes + COMPACTION_MIN_WASTE_BYTES;
}

bool gc_policy_is_futile(const gc_policy *policy)
{
    return policy->futile_count >= FUTILE_COUNT_MAX;
}

bool gc_policy_gives_up(gc_policy *policy)
{
    bool is_futile = gc_policy_is_futile(policy);
    if (is_futile)
        policy->futile_count = 0;
    return is_futile;
}

size_t gc_policy_external_due(const gc_policy *policy, size_t external_bytes, bool is_full)
{
    return external_bytes + (is_full ? tn_max(policy->budget_bytes[2], external_bytes) : 0) +
           gc_policy_large_budget(policy);
}

size_t gc_policy_large_budget(const gc_policy *policy)
{
    return tn_max(policy->budget_bytes[0], GC_OLD_MIN_BYTES);
}
