/* gc/memory.h on Tenure's collector. */
#include <tenure/gc.h>

static tn_mutator *mutator;
static tn_type node_type, entry_type, refs_type, words_type;

static inline void memory_start(size_t limit_bytes)
{
    tn_gc *gc = must(tn_gc_create(&(tn_gc_options){.limit_bytes = limit_bytes}));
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
    mutator = must(tn_gc_attach(gc));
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
