/* When to collect, and how: pure functions of what the collections so far have measured. */
#ifndef TN_GC_POLICY_H
#define TN_GC_POLICY_H

#include "base/bits.h"

#define GC_YOUNG_MIN_BYTES (256 * TN_KIB)
#define GC_YOUNG_MAX_BYTES (64 * TN_MIB)
#define GC_OLD_MIN_BYTES (4 * TN_MIB)

typedef enum gc_young_mode {
    GC_YOUNG_AGE,     /* copy generation 0 to 1, and 1 to 2 */
    GC_YOUNG_PROMOTE, /* copy both to 2 */
    GC_YOUNG_RELABEL  /* call everything old, with no tracing and no copying */
} gc_young_mode;

/* What one young collection found. */
typedef struct gc_young_report {
    gc_young_mode mode;
    size_t allocated_bytes;     /* the size of generation 0 */
    size_t survived_bytes;      /* of that */
    size_t aged_bytes;          /* the size of generation 1 */
    size_t aged_survived_bytes; /* of that */
    uint64_t pause_ns;
    uint64_t run_ns;   /* since the collection before */
    size_t old_bytes;  /* live at the last marking, and promoted since */
    size_t room_bytes; /* what the limit still allows */
} gc_young_report;

typedef struct gc_policy {
    /* What each generation may take in. Generation 1's overflow is promoted; the others' starts a
     * collection. */
    size_t budget_bytes[3];
    unsigned promotions_left; /* collections that skip generation 1 before it is sampled again */
    unsigned relabels_left;   /* and of those, how many need not even trace */
} gc_policy;

gc_policy gc_policy_start(void);

/* `waiting_hole_bytes` is the free space in old blocks, which only copying would fill. */
gc_young_mode gc_policy_young_mode(const gc_policy *policy, size_t waiting_hole_bytes);

gc_policy gc_policy_after_young(gc_policy policy, const gc_young_report *report);

/* `room_bytes` counts the holes in old blocks too. */
gc_policy gc_policy_after_full(gc_policy policy, size_t live_bytes, size_t room_bytes);

/* How many bytes of large objects may be allocated between young collections. */
size_t gc_policy_large_budget(const gc_policy *policy);

#endif
