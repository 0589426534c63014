/* Heaps whose cycles a test can follow, and bring about at any speed of the machine. */
#ifndef TESTS_GC_PACING_H
#define TESTS_GC_PACING_H

#include "fixture.h"
#include "support/test.h"

/* What the listener has heard. It checks that the events pair up. */
typedef struct heard {
    bool in_collection, in_cycle;
    uint64_t started_cycles, collections[3]; /* by generation */
} heard;

static inline void hear(tn_gc *gc, const tn_gc_event *event, void *context)
{
    (void)gc;
    heard *events = context;
    if (event->kind == TN_GC_STARTING || event->kind == TN_GC_ENDED) {
        REQUIRE(events->in_collection == (event->kind == TN_GC_ENDED));
        events->in_collection = !events->in_collection;
        events->collections[event->generation] += events->in_collection;
    } else if (event->kind != TN_GC_GREW) {
        REQUIRE(events->in_cycle == (event->kind == TN_GC_CYCLE_ENDED) && event->generation == 2);
        events->in_cycle = !events->in_cycle;
        events->started_cycles += events->in_cycle;
    }
}

/* `threads` is the value for TENURE_THREADS. */
static inline fixture *heard_heap(heard *events, const char *threads, tn_gc_options options)
{
    REQUIRE(tn_set_option("TENURE_THREADS", threads));
    *events = (heard){0};
    options.listener = hear;
    options.listener_context = events;
    return fixture_create(options);
}

/* Lengthens the chain of `*count` nodes in root 0, as root_chain makes it. */
static inline void lengthen_chain(fixture *heap, size_t *count, size_t bytes)
{
    for (size_t i = 0; i < bytes / NODE_BYTES; i++) {
        struct node *node = new_node(heap, (long)(*count)++);
        tn_store(heap->mutator, node, (void *)&node->left, heap->roots[0]);
        heap->roots[0] = node;
    }
}

/* Returns just after the pause that starts one. */
static inline void lengthen_until_cycle(fixture *heap, const heard *events, size_t *count)
{
    for (uint64_t before = events->started_cycles; events->started_cycles == before;) {
        assert_in_range(*count, 0, 256 * MIB / NODE_BYTES);
        lengthen_chain(heap, count, NODE_BYTES);
    }
}

static inline uint64_t pause_count(const tn_gc_stats *stats, tn_pause_kind kind)
{
    uint64_t count = 0;
    for (size_t i = 0; i < TN_PAUSE_BUCKET_COUNT; i++)
        count += stats->pauses[kind][i];
    return count;
}

static inline uint64_t fallback_count(const fixture *heap)
{
    tn_gc_stats stats = stats_of(heap);
    return stats.fallbacks[TN_FALLBACK_LIMIT] + stats.fallbacks[TN_FALLBACK_OUTRUN] +
           stats.fallbacks[TN_FALLBACK_TABLES];
}

#endif
