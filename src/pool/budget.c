#include "pool/budget.h"

#include "base/bits.h"

tn_budget tn_root_budget = {.name = {"process"}};

static void add(size_t *counter, size_t amount)
{
    __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

static size_t limit_of(const tn_budget *budget)
{
    size_t limit = TN_PEEK(budget->limit_bytes);
    return limit ? limit : SIZE_MAX;
}

static bool charge_one(tn_budget *budget, size_t bytes)
{
    size_t limit = limit_of(budget), before = TN_PEEK(budget->total.bytes);
    do {
        if (bytes > tn_excess(limit, before))
            return false;
    } while (!__atomic_compare_exchange_n(&budget->total.bytes, &before, before + bytes, true,
                                          __ATOMIC_RELAXED, __ATOMIC_RELAXED));
    return true;
}

tn_budget *tn_budget_charge(tn_budget *budget, const tn_budget *top, tn_part part, size_t bytes)
{
    for (tn_budget *node = budget; node && node != top; node = node->parent) {
        if (!charge_one(node, bytes)) {
            tn_budget_refund(budget, node, part, bytes);
            return node;
        }
        add(&node->parts[part].bytes, bytes);
    }
    return NULL;
}

void tn_budget_refund(tn_budget *budget, const tn_budget *top, tn_part part, size_t bytes)
{
    for (; budget && budget != top; budget = budget->parent) {
        add(&budget->parts[part].bytes, -bytes);
        add(&budget->total.bytes, -bytes);
    }
}

static void raise_peak(tn_gauge *gauge)
{
    size_t bytes = TN_PEEK(gauge->bytes), peak = TN_PEEK(gauge->peak_bytes);
    while (bytes > peak && !__atomic_compare_exchange_n(&gauge->peak_bytes, &peak, bytes, true,
                                                        __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        continue;
}

void tn_budget_reclassify(tn_part from, tn_part to, size_t bytes)
{
    add(&tn_root_budget.parts[from].bytes, -bytes);
    add(&tn_root_budget.parts[to].bytes, bytes);
    raise_peak(&tn_root_budget.parts[to]);
}

void tn_budget_note_peak(tn_budget *budget, tn_part part)
{
    for (; budget; budget = budget->parent) {
        raise_peak(&budget->total);
        raise_peak(&budget->parts[part]);
    }
}

size_t tn_budget_room(const tn_budget *budget)
{
    size_t room = SIZE_MAX;
    for (; budget; budget = budget->parent)
        if (limit_of(budget) < SIZE_MAX)
            room = tn_min(room, tn_excess(limit_of(budget), TN_PEEK(budget->total.bytes)));
    return room;
}

size_t tn_budget_ceiling(const tn_budget *budget)
{
    size_t ceiling = SIZE_MAX;
    for (; budget; budget = budget->parent)
        ceiling = tn_min(ceiling, limit_of(budget));
    return ceiling;
}

bool tn_budget_is_within(const tn_budget *budget, const tn_budget *ancestor)
{
    while (budget && budget != ancestor)
        budget = budget->parent;
    return budget != NULL;
}

void tn_budget_set_limit(tn_budget *budget, size_t limit_bytes)
{
    TN_POKE(tn_budget_or_root(budget)->limit_bytes, limit_bytes);
}

void tn_tally_add(tn_tally *sum, const tn_tally *more)
{
    add(&sum->allocations, TN_PEEK(more->allocations));
    add(&sum->frees, TN_PEEK(more->frees));
    add(&sum->allocated_bytes, TN_PEEK(more->allocated_bytes));
    add(&sum->freed_bytes, TN_PEEK(more->freed_bytes));
}
