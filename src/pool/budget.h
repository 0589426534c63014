/* Budgets: a tree of counters with optional limits. Spans are charged, never single objects. */
#ifndef TN_POOL_BUDGET_H
#define TN_POOL_BUDGET_H

#include "base/attributes.h"

typedef struct tn_budget {
    const char *name;
    struct tn_budget *parent;
    size_t limit_bytes; /* 0 for none; bytes <= limit_bytes at every moment */
    size_t bytes;       /* its own charges and its children's */
    size_t peak_bytes;
} tn_budget;

/* The root, and its child for each of the three heaps. */
extern TN_HIDDEN tn_budget tn_budget_total, tn_budget_heap, tn_budget_zone, tn_budget_gc;

/* Charges `budget` and its ancestors, or none of them if that would pass a limit. Any thread. A
 * NULL budget accepts everything. */
bool tn_budget_charge(tn_budget *budget, size_t bytes);
void tn_budget_refund(tn_budget *budget, size_t bytes);

/* Counts the present charges toward the peaks, once the memory for them has been found. */
void tn_budget_note_peak(tn_budget *budget);

/* The most that could be charged now; SIZE_MAX when nothing limits it. */
size_t tn_budget_room(const tn_budget *budget);

#endif
