#include "pool/budget.h"

#include "base/bits.h"

tn_budget tn_budget_total = {.name = "total"};
tn_budget tn_budget_heap = {.name = "heap", .parent = &tn_budget_total};
tn_budget tn_budget_zone = {.name = "zone", .parent = &tn_budget_total};
tn_budget tn_budget_gc = {.name = "gc", .parent = &tn_budget_total};

static bool charge_one(tn_budget *budget, size_t bytes)
{
    size_t limit = budget->limit_bytes ? budget->limit_bytes : SIZE_MAX;
    size_t before = TN_PEEK(budget->bytes);
    do {
        if (bytes > limit - before)
            return false;
    } while (!__atomic_compare_exchange_n(&budget->bytes, &before, before + bytes, true,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return true;
}

static void refund_below(tn_budget *budget, const tn_budget *ancestor, size_t bytes)
{
    for (; budget != ancestor; budget = budget->parent)
        __atomic_fetch_sub(&budget->bytes, bytes, __ATOMIC_RELAXED);
}

bool tn_budget_charge(tn_budget *budget, size_t bytes)
{
    for (tn_budget *node = budget; node; node = node->parent) {
        if (!charge_one(node, bytes)) {
            refund_below(budget, node, bytes);
            return false;
        }
    }
    return true;
}

void tn_budget_refund(tn_budget *budget, size_t bytes)
{
    refund_below(budget, NULL, bytes);
}

void tn_budget_note_peak(tn_budget *budget)
{
    for (; budget; budget = budget->parent) {
        size_t bytes = TN_PEEK(budget->bytes), peak = TN_PEEK(budget->peak_bytes);
        while (bytes > peak && !__atomic_compare_exchange_n(&budget->peak_bytes, &peak, bytes, true,
                                                            __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            continue;
    }
}

size_t tn_budget_room(const tn_budget *budget)
{
    size_t room = SIZE_MAX;
    for (; budget; budget = budget->parent)
        if (budget->limit_bytes)
            room = tn_min(room, budget->limit_bytes - TN_PEEK(budget->bytes));
    return room;
}
