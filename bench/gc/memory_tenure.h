/* gc/memory.h on Tenure's collector. */
#include <tenure/gc.h>

static tn_gc *gc;
static tn_gc_stats stats_at_start;
static PER_THREAD tn_mutator *mutator;
static tn_type node_type, entry_type, refs_type, words_type;

static inline void memory_start(size_t limit_bytes)
{
    gc = must(tn_gc_create(&(tn_gc_options){.limit_bytes = limit_bytes}));
    node_type = tn_gc_define(
        gc, &(tn_type_spec){.name = "node",
                            .size = sizeof(struct node),
                            .refs = TN_REF(struct node, left) | TN_REF(struct node, right)});
    entry_type = tn_gc_define(gc, &(tn_type_spec){.name = "entry",
                                                  .size = sizeof(struct entry),
                                                  .refs = TN_REF(struct entry, child[0]) |
                                                          TN_REF(struct entry, child[1]) |
                                                          TN_REF(struct entry, payload)});
    refs_type = tn_gc_define(gc, &(tn_type_spec){.name = "refs", .tail = TN_TAIL_REFS});
    words_type = tn_gc_define(gc, &(tn_type_spec){.name = "words", .tail = TN_TAIL_BYTES});
}

static inline void memory_attach(void)
{
    mutator = must(tn_gc_attach(gc));
}

static inline void memory_detach(void)
{
    tn_gc_detach(mutator);
}

static inline void memory_pauses_start(void)
{
    stats_at_start = tn_gc_stats_read(gc);
}

/* Prints how many pauses there were of the kinds from `first` to `last`, and what share of them, if
 * there were any, was within `bound_ms`. */
static inline void print_pauses(const char *name, tn_pause_kind first, tn_pause_kind last,
                                uint64_t bound_ms)
{
    tn_gc_stats stats = tn_gc_stats_read(gc);
    uint64_t count = 0, within_count = 0;
    for (size_t kind = first; kind <= last; kind++) {
        for (size_t bucket = 0; bucket < TN_PAUSE_BUCKET_COUNT; bucket++) {
            uint64_t added = stats.pauses[kind][bucket] - stats_at_start.pauses[kind][bucket];
            count += added;
            if (TN_PAUSE_BOUND_NS(bucket) <= bound_ms * 1000000)
                within_count += added;
        }
    }
    char figure[64];
    snprintf(figure, sizeof figure, "%s_count", name);
    print_figure(figure, (double)count);
    snprintf(figure, sizeof figure, "%s_within_%" PRIu64 "ms_percent", name, bound_ms);
    if (count)
        print_figure(figure, 100 * (double)within_count / (double)count);
}

static inline void memory_pauses_print(void)
{
    print_pauses("young", TN_PAUSE_YOUNG, TN_PAUSE_YOUNG, 1);
    print_pauses("slice", TN_PAUSE_SLICE, TN_PAUSE_SLICE, 1);
    print_pauses("full", TN_PAUSE_FULL, TN_PAUSE_FULL, 1);
    print_pauses("pause", TN_PAUSE_YOUNG, TN_PAUSE_FULL, 2);
}

static inline struct node *new_node(void)
{
    return must(tn_new(mutator, node_type));
}

static inline struct entry *new_entry(void)
{
    return must(tn_new(mutator, entry_type));
}

static inline void **new_refs(size_t count)
{
    return must(tn_new_array(mutator, refs_type, count));
}

static inline uint64_t *new_words(size_t count)
{
    return must(tn_new_array(mutator, words_type, count * sizeof(uint64_t)));
}

static inline void store(void *holder, void *slot, void *value)
{
    tn_store(mutator, holder, slot, value);
}

static inline void release(void *object)
{
    (void)object;
}

static inline void memory_shrink(void)
{
    tn_gc_compact(mutator);
}
