/* Collected heaps, and their options. */
#ifndef TENURE_GC_HEAPS_H
#define TENURE_GC_HEAPS_H

#include <tenure/pool.h>

typedef struct tn_gc tn_gc;
typedef struct tn_namer tn_namer;
typedef struct tn_frames tn_frames;

/* The part of an attached thread's state that inline code reads. */
typedef struct tn_mutator {
    char *impl_cursor; /* the bytes from cursor to limit are zero */
    char *impl_limit;  /* another thread makes it NULL to ask for a safepoint */
    bool impl_filters; /* weak slots may name dead objects */
} tn_mutator;

/* A word that is a reference or an immediate, as the heap's tag options decide. */
typedef uint64_t tn_value;

typedef enum tn_gc_event_kind {
    TN_GC_STARTING, /* a collection; every attached thread has stopped */
    TN_GC_ENDED,    /* they have yet to go on */
    TN_GC_GREW,     /* the heap holds more than it ever has */

    /* Generation 2 is collected in slices from the one to the other. The threads are stopped.
     * tn_gc_destroy ends a cycle too. */
    TN_GC_CYCLE_STARTED,
    TN_GC_CYCLE_ENDED
} tn_gc_event_kind;

typedef struct tn_gc_event {
    tn_gc_event_kind kind;
    int generation;    /* the oldest that is collected, 1 or 2; 0 for TN_GC_GREW */
    size_t held_bytes; /* what the limit counts */
} tn_gc_event;

/* It must return, and reach no safepoint. */
typedef void tn_gc_listener(tn_gc *gc, const tn_gc_event *event, void *context);

typedef struct tn_gc_options {
    /* All that the heap may hold, tables and copy space included. At least 1 MiB. The default is
     * three quarters of the tightest cgroup's limit, or else of physical memory. */
    size_t limit_bytes;

    /* How long a pause should take, in microseconds: from 50 to ten million. The default is
     * TENURE_GC_PAUSE_GOAL, which is 1000. TN_ZERO sets no goal, for the most throughput. */
    size_t pause_goal_us;

    /* A tn_value is a reference when `(value & tag_mask) == reference_tag`. Its address is then
     * bits 3 to 47, and may be NULL; the other bits are kept when the object moves. Both options
     * use only those other bits. By default every value is a reference.
     *
     *   odd words are integers              .tag_mask = 1
     *   odd words are references            .tag_mask = 1, .reference_tag = 1
     *   references are boxed in NaNs        .tag_mask = .reference_tag = 0xfffc000000000000
     *   doubles are offset, pointers plain  .tag_mask = 0xffff000000000002 */
    uint64_t tag_mask;
    uint64_t reference_tag;

    /* Collect before every `stress`th allocation, move all that may move, and poison the old
     * copies. The default is TENURE_GC_STRESS. */
    size_t stress;

    /* Collect generation 2 all the time, in a tiny slice at every allocation, and empty every
     * sparse block. `stress` is then 64 by default. TENURE_GC_STRESS_SLICES=1 turns this on. */
    bool stress_slices;

    /* Run tn_gc_verify around each collection, and end the process on a fault. TENURE_GC_VERIFY=1
     * turns this on for every heap. */
    bool verify;

    /* Scan no stack. A reference in a local variable is then stale after any safepoint. */
    bool exact_only;

    /* Move nothing, and keep one generation, so that plain stores will do and addresses last. With
     * no barrier to rely on, each collection is one pause. */
    bool never_move;

    const char *name;
    tn_pool *pool;
    tn_budget *budget;

    /* How much the heap takes from its pool at a time: 256 KiB by default, at most 1 GiB. */
    size_t segment_bytes;

    /* Generation 0's first budget, 256 KiB by default. One that is given, from 64 KiB to 1 GiB, is
     * also its least. */
    size_t young_bytes;

    /* Objects this large have pages of their own and never move: 85,000 by default, from 4 KiB to
     * 128 KiB. */
    size_t large_bytes;

    /* Keep all objects in one reservation of address space this large, at least 2 MiB, in place of
     * `pool`. By default the heap reserves none of its own. */
    size_t reserve_bytes;

    tn_gc_listener *listener;
    void *listener_context;

    /* A word that outlives the heap, and that any thread may set atomically. While it is not 0,
     * tn_gc_compact and the full collections that the heap starts give way at their next safe step,
     * and an allocation that needed one fails. Having one makes compaction slower. */
    const volatile uint32_t *hurry;

    /* For snapshots and profiles: see <tenure/gc/names.h>. */
    void (*survey_object)(const void *object, void *context);
    void (*name_object)(tn_namer *namer, const void *object, void *context);
    void (*name_frames)(tn_frames *frames, void *context);
    void *naming_context;
} tn_gc_options;

TN_API tn_gc *tn_impl_gc_create(const tn_gc_options *options, size_t options_size);

/* Returns an empty heap, or NULL. A bad option gives EINVAL and a line on standard error. */
static inline tn_gc *tn_gc_create(const tn_gc_options *options)
{
    return tn_impl_gc_create(options, sizeof *options);
}

/* Runs every finalizer of `gc`, which may be NULL, though none that those register, with a mutator
 * that may be new; then every release hook. Then frees the heap with its objects, handles and
 * fibers. No other thread may be attached. */
TN_API void tn_gc_destroy(tn_gc *gc);

#endif
