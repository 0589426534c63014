#include "moments.h"

#include "gc/heap.h"

enum { BALLAST_COUNT = 160, FILLER_BYTES = 16 << 10, PHASE_COUNT = GC_CHOOSING + 1 };
enum { INDEX_LIMIT = 1000 };
enum { WEAK_HOLDER, FINALIZED, RELEASED, BALLAST_KINDS };

typedef struct moment {
    const char *name;
    gc_phase phase;
    bool is_dry;
} moment;

static const moment moments[] = {
    {"as marking starts", GC_MARKING, false}, {"as marking ends", GC_MARKING, true},
    {"clearing", GC_CLEARING, false},         {"judging", GC_JUDGING, false},
    {"resurrecting", GC_RESURRECTING, false}, {"burying", GC_BURYING, false},
    {"releasing", GC_RELEASING, false},       {"filing", GC_FILING, false},
    {"sweeping", GC_SWEEPING, false},         {"relocating", GC_RELOCATING, false},
    {"choosing", GC_CHOOSING, false},
};

static const moment *current;

int run_at_every_moment(const struct CMUnitTest *tests, size_t count)
{
    static const char *const thread_counts[] = {"1", "2"};
    int failed_count = 0;
    for (size_t i = 0; i < COUNT_OF(thread_counts); i++) {
        REQUIRE(tn_set_option("TENURE_THREADS", thread_counts[i]));
        for (current = moments; current < moments + COUNT_OF(moments); current++) {
            print_message("%s, TENURE_THREADS=%s:\n", current->name, thread_counts[i]);
            failed_count += _cmocka_run_group_tests(current->name, tests, count, NULL, NULL);
        }
    }
    return failed_count;
}

gc_phase moment_phase(void)
{
    return current->phase;
}

gc_phase phase_of(const fixture *heap)
{
    return TN_PEEK(heap->gc->phase);
}

size_t finalized_count, released_count;

void count_finalizer(tn_mutator *mutator, void *object, void *index)
{
    (void)mutator;
    REQUIRE(((struct node *)object)->value == (long)index);
    finalized_count++;
}

void count_release(tn_gc *gc, void *object)
{
    (void)gc;
    REQUIRE((size_t)((struct node *)object)->value < INDEX_LIMIT);
    released_count++;
}

fixture *stepped_create(tn_gc_options options)
{
    finalized_count = released_count = 0;
    options.stress_slices = options.verify = true;
    options.stress = SIZE_MAX / 2; /* slices, but no forced collection */
    options.pause_goal_us = 1000;
    options.young_bytes = 64 * KIB;
    options.tag_mask = options.reference_tag = 1;
    return fixture_create(options);
}

static gc_need need_of(const fixture *heap)
{
    return (gc_need)__atomic_load_n(&heap->gc->pacer.need, __ATOMIC_ACQUIRE);
}

/* Generation 0 is kept from filling, since its collection could take the cycle further. */
static void take_slice(fixture *heap)
{
    if (heap->gc->young.taken_bytes > 2 * FILLER_BYTES)
        tn_gc_collect(heap->mutator, 0);
    else
        new_node(heap, -1);
}

/* One slice; or, if the cycle waits for a young collection, a stride toward that. */
static void step(fixture *heap, gc_need need)
{
    if (need == GC_NEEDS_TIME || need == GC_NEEDS_STOP)
        take_slice(heap);
    else
        REQUIRE(tn_new_array(heap->mutator, heap->text, FILLER_BYTES));
}

/* Counts the phases of all cycles so far. A collection is counted once its sweep starts. */
static uint64_t progress_of(const fixture *heap)
{
    gc_phase phase = phase_of(heap);
    return (stats_of(heap).full_collections - (phase >= GC_SWEEPING)) * PHASE_COUNT + phase;
}

static void advance(fixture *heap, unsigned phase)
{
    uint64_t goal = progress_of(heap) / PHASE_COUNT * PHASE_COUNT + phase;
    /* The need is read first, so that the helper cannot reach the goal unseen before a stride. */
    for (gc_need need; need = need_of(heap), progress_of(heap) < goal;)
        step(heap, need);
}

void go_to_phase(fixture *heap, gc_phase phase)
{
    advance(heap, phase);
    REQUIRE(phase_of(heap) == phase || (phase >= GC_SWEEPING && phase != GC_RELOCATING &&
                                        TN_PEEK(heap->gc->pacer.has_helper)));
}

void go_to_dry_marker(fixture *heap)
{
    go_to_phase(heap, GC_MARKING);
    while (need_of(heap) != GC_NEEDS_ALL_OLD)
        take_slice(heap);
    REQUIRE(phase_of(heap) == GC_MARKING);
}

void go_to_moment(fixture *heap)
{
    if (current->is_dry)
        go_to_dry_marker(heap);
    else
        go_to_phase(heap, current->phase);
}

void finish_cycle(fixture *heap)
{
    advance(heap, PHASE_COUNT);
}

static void finalize_ballast(tn_mutator *mutator, void *object, void *context)
{
    (void)mutator;
    (void)context;
    REQUIRE(((struct node *)object)->value == FINALIZED);
}

static void release_ballast(tn_gc *gc, void *object)
{
    (void)gc;
    REQUIRE(*(long *)object == RELEASED);
}

static void add_ballast(fixture *heap)
{
    static char unused_stack[64];
    tn_mutator *m = heap->mutator;
    tn_type weak = define_type(heap, (tn_type_spec){.name = "holder", .size = 8, .weak = 1});
    tn_type released =
        define_type(heap, (tn_type_spec){.name = "owner", .size = 8, .release = release_ballast});
    heap->roots[BALLAST] = (void *)new_list(heap, (size_t)BALLAST_COUNT * BALLAST_KINDS);
    for (size_t i = 0; i < BALLAST_COUNT; i++) {
        set_item(heap, BALLAST, i * BALLAST_KINDS + WEAK_HOLDER, TN_MUST(tn_new(m, weak)));
        /* Among the others, it would keep their block from being emptied once it was queued. */
        struct node *node = TN_MUST(tn_new_pinned(m, heap->node, 0));
        node->value = FINALIZED;
        set_item(heap, BALLAST, i * BALLAST_KINDS + FINALIZED, node);
        REQUIRE(tn_set_finalizer(m, node, finalize_ballast, NULL));
        long *owner = TN_MUST(tn_new(m, released));
        *owner = RELEASED;
        set_item(heap, BALLAST, i * BALLAST_KINDS + RELEASED, owner);
        REQUIRE(tn_fiber_register(m, unused_stack, sizeof unused_stack, NULL));
    }
}

static bool has_sparse_blocks(const fixture *heap)
{
    gc_lock_all(heap->gc);
    bool has_any = heap->gc->sparse.batches.first != NULL;
    gc_unlock_all(heap->gc);
    return has_any;
}

void make_sparse(fixture *heap)
{
    add_ballast(heap);
    compact(heap);
    do
        finish_cycle(heap);
    while (!has_sparse_blocks(heap));
    REQUIRE(phase_of(heap) == GC_IDLE);
    for (size_t i = 0; i < BALLAST_COUNT; i++) {
        set_item(heap, BALLAST, i * BALLAST_KINDS + FINALIZED, NULL);
        set_item(heap, BALLAST, i * BALLAST_KINDS + RELEASED, NULL);
    }
}
