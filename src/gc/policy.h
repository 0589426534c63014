/* When to collect, and how: pure functions of what the collections so far have measured. */
#ifndef TN_GC_POLICY_H
#define TN_GC_POLICY_H

#include "base/bits.h"

#define GC_YOUNG_MIN_BYTES (256 * TN_KIB)
#define GC_YOUNG_MAX_BYTES (32 * TN_MIB)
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
    size_t external_bytes;
} gc_young_report;

typedef struct gc_full_report {
    size_t live_bytes;
    size_t room_bytes; /* the holes in old blocks too */
    size_t external_bytes;
    uint64_t allocated_bytes; /* ever */
    bool is_for_room;         /* an allocation brought it on */
} gc_full_report;

typedef struct gc_policy {
    /* What each generation may take in. Generation 1's overflow is promoted; the others' starts a
     * collection. */
    size_t budget_bytes[3];
    unsigned promotions_left; /* collections that skip generation 1 before it is sampled again */
    unsigned relabels_left;   /* and of those, how many need not even trace */
    size_t least_young_bytes;
    gc_full_report last_full;
    uint64_t review_bytes; /* when this much has been allocated, a full collection is due anyway */
    unsigned review_ratio;
    unsigned futile_count; /* full collections in a row that each allowed next to nothing */
    bool has_old_external; /* external memory that survives young collections has grown enough */
} gc_policy;

/* `ceiling_bytes` is all that the process can have. */
size_t gc_policy_default_limit(size_t ceiling_bytes);

gc_policy gc_policy_start(size_t young_bytes);

/* `waiting_hole_bytes` is the free space in old blocks, which only copying would fill. */
gc_young_mode gc_policy_young_mode(const gc_policy *policy, size_t waiting_hole_bytes);

gc_policy gc_policy_after_young(gc_policy policy, const gc_young_report *report);

gc_policy gc_policy_after_full(gc_policy policy, const gc_full_report *report);

/* Whether a full collection is due although generation 2 has budget left. */
bool gc_policy_wants_full(const gc_policy *policy, uint64_t allocated_bytes);

/* `occupied_bytes` is the size of the blocks in which a marking found anything. */
bool gc_policy_wants_compaction(size_t live_bytes, size_t occupied_bytes);

/* Whether the heap is so full that collecting is nearly all that the program does. */
bool gc_policy_is_futile(const gc_policy *policy);

/* The same, for the one allocation that is to fail for it. The next gets a fresh start. */
bool gc_policy_gives_up(gc_policy *policy);

/* The external memory at which the next collection is due. If that is sure to be a full one, it
 * waits for growth in proportion to the heap. */
size_t gc_policy_external_due(const gc_policy *policy, size_t external_bytes, bool is_full);

/* How many bytes of large objects may be allocated between young collections. */
size_t gc_policy_large_budget(const gc_policy *policy);

#endif
