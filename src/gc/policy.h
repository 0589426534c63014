/* When to collect, and how: pure functions of what the collections so far have measured. */
#ifndef TN_GC_POLICY_H
#define TN_GC_POLICY_H

#include "base/bits.h"

#define GC_YOUNG_MIN_BYTES (256 * TN_KIB)
#define GC_YOUNG_MAX_BYTES (32 * TN_MIB)
#define GC_OLD_MIN_BYTES (4 * TN_MIB)

/* Less than this is not worth a slice. */
#define GC_SLICE_LEAST_WORK (128 * TN_KIB)

typedef enum gc_young_mode {
    GC_YOUNG_AGE,     /* copy generation 0 to 1, and 1 to 2 */
    GC_YOUNG_PROMOTE, /* copy both to 2 */
    GC_YOUNG_RELABEL  /* call everything old, with no tracing and no copying */
} gc_young_mode;

/* What one young collection found. */
typedef struct gc_young_report {
    gc_young_mode mode;
    size_t allocated_bytes; /* the size of generation 0 */
    size_t burden_bytes;    /* its small objects, and what else there was to do as bytes copied */
    size_t survived_bytes;  /* of that */
    size_t aged_bytes;      /* the size of generation 1 */
    size_t aged_survived_bytes; /* of that */
    size_t promoted_bytes;
    size_t busy_bytes;           /* of that */
    uint32_t written_counts[64]; /* old objects that were remembered whole, by type id modulo 64 */
    uint64_t pause_ns;
    uint64_t work_ns;  /* of that, once the threads had stopped */
    uint64_t run_ns;   /* since the collection before */
    size_t old_bytes;  /* live at the last marking, and promoted since */
    size_t room_bytes; /* what the limit still allows */
    size_t external_bytes;
    bool is_relocating; /* the next pause has sparse blocks to empty too */
} gc_young_report;

typedef struct gc_full_report {
    size_t live_bytes;
    size_t room_bytes; /* the holes in old blocks too */
    size_t external_bytes;
    uint64_t allocated_bytes; /* ever */
    bool is_for_room;         /* an allocation brought it on */
    size_t grown_bytes;       /* promoted while it ran */
    size_t new_bytes;         /* promoted before that, since the last */
    size_t work;              /* of its marking */
    bool was_helped;
} gc_full_report;

typedef struct gc_progress {
    size_t work_left;
    size_t grown_bytes;
    bool is_sweeping;
    bool has_helper; /* or several threads, which take turns */
} gc_progress;

/* The work that each KiB of allocation has to pay for. */
typedef struct gc_pace {
    size_t per_young_kib, per_old_kib;
    size_t tolerance; /* how far the helper may fall behind before a thread takes a slice */
} gc_pace;

typedef struct gc_policy {
    /* What each generation may take in. Generation 1's overflow is promoted; the others' starts a
     * collection. */
    size_t budget_bytes[3];
    unsigned promotions_left; /* collections that skip generation 1 before it is sampled again */
    unsigned relabels_left;   /* and of those, how many need not even trace */

    /* A bit for each type id, modulo 64, whose old objects keep being written and yet are a small
     * part of what is promoted: the spine of a structure, which is walked far more than what hangs
     * from it. They are promoted side by side, to share cache lines and pages. */
    uint64_t busy_types;
    unsigned busy_rest_count; /* collections before any type may be busy again */

    unsigned promotion_run;    /* the next value of `promotions_left` */
    unsigned survival_percent; /* of generation 0, lately */
    size_t least_young_bytes;
    uint64_t goal_ns;         /* or 0 */
    uint64_t cost_ns;         /* of collecting a MiB of generation 0: the worst of late */
    size_t promoted_per_kib;  /* likewise */
    unsigned wary_count;      /* collections until that cost is trusted again */
    size_t end_bytes;         /* how far generation 2 may grow while the helper marks */
    unsigned lasting_percent; /* of what was promoted before the last cycle, that it found alive */
    size_t lead_bytes;        /* of generation 2's budget, for what is promoted during a cycle */
    bool has_limit;           /* that the program gave */
    gc_full_report last_full;
    uint64_t review_bytes; /* when this much has been allocated, a full collection is due anyway */
    unsigned review_ratio;
    unsigned futile_count; /* full collections in a row that each allowed next to nothing */
    bool has_old_external; /* external memory that survives young collections has grown enough */
} gc_policy;

/* `ceiling_bytes` is all that the process can have. */
size_t gc_policy_default_limit(size_t ceiling_bytes);

/* `young_bytes` is 0 for the default, and `goal_ns` 0 for no goal. */
gc_policy gc_policy_start(size_t young_bytes, uint64_t goal_ns, bool has_limit);

/* What a goal allows: how much a young collection can copy, how long a slice may be, and how large
 * a batch of sparse blocks. */
size_t gc_policy_safe_bytes(uint64_t goal_ns);
uint64_t gc_policy_slice_ns(uint64_t goal_ns);
size_t gc_policy_batch_bytes(uint64_t goal_ns);
size_t gc_policy_batch_records(uint64_t goal_ns);

/* How far generation 2 grows before a cycle starts. */
size_t gc_policy_trigger(const gc_policy *policy);

/* The pace that ends a marking within generation 2's budget, or a sweep before the next cycle. */
gc_pace gc_policy_pace(const gc_policy *policy, gc_progress progress);

/* The work to expect of a marking that starts when generation 2 has grown by `grown_bytes`. */
size_t gc_policy_marking_work(const gc_policy *policy, size_t grown_bytes);

/* Whether a young collection that was asked for should see to generation 2 as well. */
bool gc_policy_is_overdue(const gc_policy *policy, size_t grown_bytes);

/* Whether to give up on a marking, during which generation 2 and external memory have grown so. */
bool gc_policy_is_outrun(const gc_policy *policy, size_t grown_bytes, size_t external_bytes);

/* Whether the next cycle should empty the sparse blocks, given what is free in them and in the
 * others. */
bool gc_policy_wants_relocation(const gc_policy *policy, size_t sparse_free_bytes,
                                size_t hole_bytes);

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
