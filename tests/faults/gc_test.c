/* A collected heap with every kind of object and root, through every kind of collection. */
#include <string.h>
#include <tenure/tenure.h>

#include "support/pattern.h"
#include "support/thread.h"
#include "sweep.h"

enum { ITEM_COUNT = 300, ANCHOR_PERIOD = 100, LARGE_PERIOD = 299, CHECKED_BYTES = 24 };

/* Item i has the number i, and so have its text and the value that it is the key to. */
typedef struct item {
    char *text;
    size_t number;
    uint64_t hash;
} item;

typedef struct entry {
    item *key, *value;
} entry;

typedef enum shape { ITEM, TEXT, STRONG_LIST, WEAK_LIST, ENTRY_LIST, OWNER, SHAPE_COUNT } shape;

static const tn_gc_options *options;
static struct {
    tn_gc *gc;
    tn_mutator *mutator;
    tn_type types[SHAPE_COUNT];
    bool has_roots;
    struct {
        item **items, **weak;
        entry *entries;
    } roots;
    tn_handle *handles[ITEM_COUNT / ANCHOR_PERIOD];
    size_t pending_finalizers, pending_releases;
} heap;

static void release(tn_gc *gc, void *object)
{
    (void)gc;
    (void)object;
    __atomic_fetch_sub(&heap.pending_releases, 1, __ATOMIC_RELAXED);
}

static const tn_type_spec specs[SHAPE_COUNT] = {
    [ITEM] = {"item", sizeof(item), .refs = TN_REF(item, text), .slot_names = "text"},
    [TEXT] = {"text", .tail = TN_TAIL_BYTES},
    [STRONG_LIST] = {"list", .tail = TN_TAIL_REFS},
    [WEAK_LIST] = {"weak list", .tail = TN_TAIL_WEAK_REFS},
    [ENTRY_LIST] = {"entries", .tail = TN_TAIL_STRUCTS,
                    .element = {sizeof(entry), .refs = TN_REF(entry, value),
                                .key = TN_REF(entry, key)}},
    [OWNER] = {"owner", 8, .release = release, .id = 5000},
};

static void start(const void *wanted)
{
    options = wanted;
}

static bool has_list(void *root, shape kind)
{
    return *(void **)root ||
           granted(*(void **)root = tn_new_array(heap.mutator, heap.types[kind], ITEM_COUNT));
}

/* Goes on from wherever the last try was refused. */
static bool set_up(void)
{
    if (!heap.gc && !granted(heap.gc = tn_gc_create(options)))
        return false;
    for (shape kind = 0; kind < SHAPE_COUNT; kind++)
        if (!heap.types[kind] && !granted(heap.types[kind] = tn_gc_define(heap.gc, &specs[kind])))
            return false;
    return (heap.mutator || granted(heap.mutator = tn_gc_attach(heap.gc))) &&
           (heap.has_roots || granted(heap.has_roots = tn_gc_add_roots(heap.gc, &heap.roots, 3))) &&
           has_list(&heap.roots.items, STRONG_LIST) && has_list(&heap.roots.weak, WEAK_LIST) &&
           has_list(&heap.roots.entries, ENTRY_LIST);
}

static item *new_item(tn_mutator *mutator, size_t number, size_t text_bytes)
{
    char *text;
    item *made;
    if (!granted(text = tn_new_array(mutator, heap.types[TEXT], text_bytes)) ||
        !granted(made = number % 100 ? tn_new(mutator, heap.types[ITEM])
                                     : tn_new_pinned(mutator, heap.types[ITEM], 0)))
        return NULL;
    pattern_fill(text, CHECKED_BYTES, number);
    tn_store(mutator, made, &made->text, text);
    made->number = number;
    made->hash = number % 7 ? 0 : tn_hash_of(made);
    return made;
}

static void check_item(item *found, size_t number)
{
    REQUIRE(!found ||
            (found->number == number && pattern_holds(found->text, CHECKED_BYTES, number) &&
             (!found->hash || found->hash == tn_hash_of(found))));
}

static void check_all(void)
{
    tn_mutator *m = heap.mutator;
    REQUIRE(tn_gc_verify(m));
    for (size_t i = 0; i < ITEM_COUNT; i++) {
        item *kept = heap.roots.items[i], *weak = tn_load_weak(m, &heap.roots.weak[i]),
             *key = tn_load_weak(m, &heap.roots.entries[i].key),
             *value = tn_load_weak(m, &heap.roots.entries[i].value);
        REQUIRE(!kept || (weak == kept && key == kept && value));
        check_item(weak, i);
        check_item(value, i);
    }
    for (size_t i = 0; i < COUNT_OF(heap.handles); i++)
        if (heap.handles[i])
            check_item(tn_handle_get(m, heap.handles[i]), i * ANCHOR_PERIOD + 1);
}

static void finalize(tn_mutator *mutator, void *object, void *number)
{
    (void)mutator;
    check_item(object, (size_t)number);
    heap.pending_finalizers--;
}

static void anchor(item *made)
{
    tn_mutator *m = heap.mutator;
    size_t index = made->number / ANCHOR_PERIOD;
    tn_handle_destroy(m, heap.handles[index]);
    granted(heap.handles[index] = tn_handle_create(m, made, (tn_handle_kind)(index % 3)));
    heap.pending_finalizers += granted(tn_set_finalizer(m, made, finalize, (void *)made->number));
    if (granted(tn_new(m, heap.types[OWNER])))
        __atomic_fetch_add(&heap.pending_releases, 1, __ATOMIC_RELAXED);
}

/* Each failure costs a compaction, so the first ends it. */
static void fill(size_t first, size_t step)
{
    tn_mutator *m = heap.mutator;
    for (size_t i = first; i < ITEM_COUNT; i += step) {
        item *made = new_item(m, i, i % LARGE_PERIOD ? 200 : 10000),
             *value = made ? new_item(m, i, CHECKED_BYTES) : NULL;
        if (!value)
            return;
        tn_store(m, heap.roots.items, &heap.roots.items[i], made);
        tn_store(m, heap.roots.weak, &heap.roots.weak[i], made);
        tn_store(m, heap.roots.entries, &heap.roots.entries[i].key, made);
        tn_store(m, heap.roots.entries, &heap.roots.entries[i].value, value);
        if (i % ANCHOR_PERIOD == 1)
            anchor(made);
    }
}

static void *visit(void *unused)
{
    tn_mutator *mutator;
    if (!granted(mutator = tn_gc_attach(heap.gc)))
        return unused;
    item *made = new_item(mutator, 1, CHECKED_BYTES);
    tn_gc_collect(mutator, 1);
    check_item(made, 1);
    return unused; /* its exit detaches it */
}

static void *await_visitor(void *unused)
{
    return thread_run(visit, unused);
}

static void work(void)
{
    static char stack[16 * KIB];
    if (!set_up())
        return;
    tn_mutator *m = heap.mutator;
    check_all();
    fill(0, 1);
    tn_gc_collect(m, 2);
    fill(1, 4); /* young objects in old lists */
    item *pinned = heap.roots.items[1];
    bool is_pinned = pinned && granted(tn_pin(m, pinned));
    tn_fiber *fiber;
    granted(fiber = tn_fiber_register(m, stack, sizeof stack, NULL));
    tn_gc_blocking(m, await_visitor, NULL);
    check_all();

    for (size_t i = 1; i < ITEM_COUNT; i += 2)
        tn_store(m, heap.roots.items, &heap.roots.items[i], NULL);
    tn_gc_compact(m);
    tn_gc_run_finalizers(m);
    tn_fiber_unregister(m, fiber);
    if (is_pinned)
        tn_unpin(m, pinned);
    check_all();
}

/* Items are replaced while a cycle marks, and no full collection cuts it short. */
static void work_in_slices(void)
{
    if (!set_up())
        return;
    check_all();
    fill(0, 1);
    fill(1, 4);
    tn_gc_work_until(heap.mutator, UINT64_MAX);
    REQUIRE(plan_struck() || tn_gc_stats_read(heap.gc).sliced_collections > 0);
    tn_gc_run_finalizers(heap.mutator);
    check_all();
}

/* Under stress, even small collections call on them. */
static void work_with_workers(void)
{
    work();
    REQUIRE(plan_struck() || tn_gc_stats_read(heap.gc).parallel_copies > 0);
    REQUIRE(plan_struck() || tn_gc_stats_read(heap.gc).parallel_marks > 0);
}

static void finish(void)
{
    tn_gc_destroy(heap.gc);
    REQUIRE(!heap.pending_finalizers && !heap.pending_releases);
    memset(&heap, 0, sizeof heap);
}

#define COLLECTOR(name, work, ...)                                                    \
    name, &(tn_gc_options){.large_bytes = 8 * KIB, __VA_ARGS__}, start, work, finish, \
        .least_calls = 10, .least_allocations = 50

int main(void)
{
    const scenario all[] = {
        {COLLECTOR("whole pauses, sampled", work, .pause_goal_us = TN_ZERO,
                   .young_bytes = 64 * KIB),
         .is_sampled = true},
        {COLLECTOR("slices", work_in_slices, .stress_slices = true, .stress = 200,
                   .pause_goal_us = 1000000)},
        {COLLECTOR("never moving, in a reservation", work, .never_move = true,
                   .reserve_bytes = 16 * MIB)},
        {COLLECTOR("workers", work_with_workers, .stress = 800, .pause_goal_us = TN_ZERO),
         .has_workers = true},
    };
    return sweep_all(all, COUNT_OF(all));
}
