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

gc_policy gc_policy_start(void)
{
    return with_young_budget((gc_policy){.budget_bytes[2] = GC_OLD_MIN_BYTES}, GC_YOUNG_MIN_BYTES);
}

gc_young_mode gc_policy_young_mode(const gc_policy *policy, size_t waiting_hole_bytes)
{
    if (!policy->promotions_left)
        return GC_YOUNG_AGE;
    bool holes_wait = waiting_hole_bytes > tn_max(policy->budget_bytes[0] / 4, GC_YOUNG_MIN_BYTES);
    return policy->relabels_left && !holes_wait ? GC_YOUNG_RELABEL : GC_YOUNG_PROMOTE;
}

static size_t next_young_budget(size_t budget, const gc_young_report *report)
{
    /* A collection that came early says nothing about the rate of allocation. */
    if (report->mode != GC_YOUNG_RELABEL && report->allocated_bytes >= budget / 2) {
        if (exceeds_percent(report->pause_ns, report->run_ns, PAUSE_PERCENT))
            budget *= 2;
        else if (!exceeds_percent(report->pause_ns * 4, report->run_ns, PAUSE_PERCENT))
            budget -= budget / 8;
    }
    /* In proportion to the heap, and leaving room to copy all of it. */
    size_t most = tn_clamp(report->old_bytes, GC_YOUNG_MAX_BYTES / 8, GC_YOUNG_MAX_BYTES);
    return tn_clamp(budget, GC_YOUNG_MIN_BYTES, tn_min(most, report->room_bytes / 2));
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

    return with_young_budget(policy, next_young_budget(policy.budget_bytes[0], report));
}

/* Letting the heap double keeps the cost of marking in proportion to what is promoted. */
gc_policy gc_policy_after_full(gc_policy policy, size_t live_bytes, size_t room_bytes)
{
    policy.budget_bytes[2] =
        tn_clamp(tn_max(live_bytes, GC_OLD_MIN_BYTES), GC_YOUNG_MIN_BYTES, room_bytes / 8 * 7);
    return policy;
}

size_t gc_policy_large_budget(const gc_policy *policy)
{
    return tn_max(policy->budget_bytes[0], GC_OLD_MIN_BYTES);
}
