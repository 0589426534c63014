#include "gc/policy.h"

/* Generation 0 doubles while its pauses take more of the time than this, and shrinks toward the
 * cache's size while they take less than a quarter of it. */
#define PAUSE_PERCENT 4

#define PROMOTE_ABOVE_PERCENT 75
#define RELABEL_ABOVE_PERCENT 85
#define PROMOTIONS_PER_SAMPLE 16
#define RELABELS_PER_SAMPLE 3

/* Less than this is too little to judge a survival rate by, or to be worth acting on. */
#define SAMPLE_MIN_BYTES (64 * TN_KIB)

/* Generation 2 may double while it is small, and after that grow by this much of what is live. */
#define GROWTH_PERCENT 50
#define DOUBLING_MAX_BYTES (16 * TN_MIB)

/* Old objects that die promote nothing. So the heap is also marked whenever this many times its
 * live size has been allocated; less often while that frees little. */
#define REVIEW_MIN_RATIO 16
#define REVIEW_MAX_RATIO 64

#define FUTILE_RATIO 64 /* bytes marked for each byte allocated */
#define FUTILE_COUNT_MAX 8

#define COMPACTION_MIN_WASTE_BYTES (16 * TN_MIB)

static bool exceeds_percent(uint64_t part, uint64_t whole, unsigned percent)
{
    return part * 100 > whole * percent;
}

static gc_policy with_young_budget(gc_policy policy, size_t bytes)
{
    policy.budget_bytes[0] = tn_round_down(bytes, GC_YOUNG_MIN_BYTES / 4);
    policy.budget_bytes[1] = tn_max(bytes / 2, 2 * GC_YOUNG_MIN_BYTES);
    return policy;
}

/* The rest is for the program's other memory, which the kernel counts too. */
size_t gc_policy_default_limit(size_t ceiling_bytes)
{
    return tn_max(ceiling_bytes / 4 * 3, TN_MIB);
}

gc_policy gc_policy_start(size_t young_bytes)
{
    return with_young_budget((gc_policy){.budget_bytes[2] = GC_OLD_MIN_BYTES,
                                         .least_young_bytes = young_bytes,
                                         .review_bytes = UINT64_MAX,
                                         .review_ratio = REVIEW_MIN_RATIO},
                             young_bytes);
}

gc_young_mode gc_policy_young_mode(const gc_policy *policy, size_t waiting_hole_bytes)
{
    if (!policy->promotions_left)
        return GC_YOUNG_AGE;
    bool holes_wait = waiting_hole_bytes > tn_max(policy->budget_bytes[0] / 4, GC_YOUNG_MIN_BYTES);
    return policy->relabels_left && !holes_wait ? GC_YOUNG_RELABEL : GC_YOUNG_PROMOTE;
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
    budget = tn_clamp(budget, policy->least_young_bytes, most);
    return tn_clamp(budget, tn_min(policy->least_young_bytes, GC_YOUNG_MIN_BYTES),
                    report->room_bytes / 2);
}

gc_policy gc_policy_after_young(gc_policy policy, const gc_young_report *report)
{
    if (report->mode == GC_YOUNG_AGE) {
        bool mostly_survives =
            report->aged_bytes >= SAMPLE_MIN_BYTES &&
            exceeds_percent(report->aged_survived_bytes, report->aged_bytes, PROMOTE_ABOVE_PERCENT);
        policy.promotions_left = mostly_survives ? PROMOTIONS_PER_SAMPLE : 0;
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
        tn_clamp(live, tn_max(GC_OLD_MIN_BYTES, live / 100 * GROWTH_PERCENT), DOUBLING_MAX_BYTES);
    policy.budget_bytes[2] = tn_clamp(growth, GC_YOUNG_MIN_BYTES, report->room_bytes / 8 * 7);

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
    return policy;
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
