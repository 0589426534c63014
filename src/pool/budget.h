/* Budgets: a tree of counters with optional limits. Spans are charged, never single objects.
 * Counters are atomic. A leaf lock guards the shape of the tree and the handlers. */
#ifndef TN_POOL_BUDGET_H
#define TN_POOL_BUDGET_H

#include "base/list.h"
#include "base/name.h"

#include <tenure/pool.h>

/* What memory is held for. */
typedef enum tn_part {
    TN_PART_HEAP,
    TN_PART_ZONE,
    TN_PART_SCRATCH,
    TN_PART_GC,
    TN_PART_CODE,
    TN_PART_CHUNK_POOL,
    TN_PART_COUNT
} tn_part;

/* TN_PART_COUNT stands for their sum. */
static inline const char *tn_part_name(tn_part part)
{
    static const char names[][12] = {"heap", "zone",       "scratch", "gc",
                                     "code", "chunk pool", "total"};
    return names[part];
}

typedef struct tn_gauge {
    size_t bytes, peak_bytes;
} tn_gauge;

/* Counts of heap blocks. They wrap round, so a share of a sum may be negative. */
typedef struct tn_tally {
    uint64_t allocations, frees;
    uint64_t allocated_bytes, freed_bytes;
} tn_tally;

struct tn_budget {
    tn_budget *parent;
    size_t limit_bytes; /* 0 for none; no charge takes total.bytes past it */
    tn_gauge total;     /* its own charges and its descendants' */
    tn_gauge parts[TN_PART_COUNT];
    tn_tally retired; /* of the heaps under it that were destroyed */
    size_t use_count; /* children, heaps, zones and its creator; 0 if it is part of something */
    bool is_given_up; /* by its creator */
    tn_name name;

    tn_link link;
    tn_list children;
    tn_pressure_handler *handler;
    void *context;
};

extern TN_HIDDEN tn_budget tn_root_budget;

static inline tn_budget *tn_budget_or_root(const tn_budget *budget)
{
    return budget ? (tn_budget *)budget : &tn_root_budget;
}

/* Charges `budget` and its ancestors below `top`, which is NULL for all of them. Returns NULL, or
 * with nothing charged the budget whose limit is in the way. A NULL budget accepts everything. */
tn_budget *tn_budget_charge(tn_budget *budget, const tn_budget *top, tn_part part, size_t bytes);
void tn_budget_refund(tn_budget *budget, const tn_budget *top, tn_part part, size_t bytes);

/* Counts bytes that the root has been charged under another part. */
void tn_budget_reclassify(tn_part from, tn_part to, size_t bytes);

/* Counts the present charges toward the peaks, once the memory for them has been found. */
void tn_budget_note_peak(tn_budget *budget, tn_part part);

/* The most that could be charged now, and the tightest limit; SIZE_MAX when there is none. */
size_t tn_budget_room(const tn_budget *budget);
size_t tn_budget_ceiling(const tn_budget *budget);

bool tn_budget_is_within(const tn_budget *budget, const tn_budget *ancestor);

/* Any thread may add to a tally, or read it, while others do. */
void tn_tally_add(tn_tally *sum, const tn_tally *more);

/* ---- The tree (budget_tree.c) ---- */

/* Keeps `budget`, or the root for NULL, from being freed until it is let go. Returns it. */
tn_budget *tn_budget_use(tn_budget *budget);
void tn_budget_let_go(tn_budget *budget);

/* For a budget that is part of a heap: lists it under its parent, and takes it off again. */
void tn_budget_join(tn_budget *budget);
void tn_budget_leave(tn_budget *budget);

/* Calls the handler, if there is one and the thread is not inside a handler. Returns whether. */
bool tn_budget_alert(tn_budget *budget, size_t size);

/* Visits the tree, parents first, under its lock. */
void tn_budgets_visit(void (*visit)(const tn_budget *budget, unsigned depth, void *context),
                      void *context);

void tn_budgets_freeze(bool frozen);

#endif
