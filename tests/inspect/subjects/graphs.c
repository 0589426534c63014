/* For test_snapshot.py and test_retainers.py. */
#include "scenario.h"

#include "../../gc/coroutine.h"
#include "support/random.h"

#include <string.h>

static void *new_of(fixture *heap, tn_type_spec spec, size_t count)
{
    tn_type type = define_type(heap, spec);
    return TN_MUST(count ? tn_new_array(heap->mutator, type, count) : tn_new(heap->mutator, type));
}

/* It takes `footprint` bytes, its header included. */
static void *new_leaf(fixture *heap, const char *name, size_t footprint)
{
    return new_of(heap, (tn_type_spec){name, .size = footprint - 8}, 0);
}

static void *new_pair(fixture *heap, const char *name)
{
    return new_of(heap, (tn_type_spec){name, .size = 16, .refs = 3, .slot_names = "left, right"},
                  0);
}

static void write_snapshot(fixture *heap, const char *path)
{
    REQUIRE(tn_snapshot_write(heap->mutator, path));
}

/* Top leads by Left and by Right to Shared, and by Right alone to Own. Watcher refers weakly to
 * Own and to Dead, and Finalized is dead but for its finalizer. */
static void ignore(tn_mutator *mutator, void *object, void *context)
{
    (void)mutator, (void)object, (void)context;
}

SCENARIO(diamond)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    void *top = heap->roots[0] = new_pair(heap, "Top");
    void *left = hold(heap, top, 0, new_pair(heap, "Left"));
    void *right = hold(heap, top, 1, new_pair(heap, "Right"));
    hold(heap, right, 0, hold(heap, left, 0, new_leaf(heap, "Shared", 1000)));
    hold(heap, left, 1, top);
    void *own = hold(heap, right, 1, new_leaf(heap, "Own", 4000));
    void *watcher =
        new_of(heap, (tn_type_spec){"Watcher", .size = 16, .weak = 3, .slot_names = "a b"}, 0);
    hold(heap, watcher, 0, own);
    hold(heap, watcher, 1, new_leaf(heap, "Dead", 16));
    REQUIRE(tn_handle_create(heap->mutator, watcher, TN_HANDLE_STRONG));
    REQUIRE(tn_set_finalizer(heap->mutator, new_leaf(heap, "Finalized", 16), ignore, NULL));
    REQUIRE(tn_why_alive_write(heap->mutator, own, "path.txt"));
    REQUIRE(tn_retainers_write(heap->mutator, "Shared", "retainers.txt"));
    REQUIRE(tn_retainers_write(heap->mutator, "Dead", "absent.txt"));
    write_snapshot(heap, "a.heapsnapshot");
}

SCENARIO(asking_about_no_object)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    REQUIRE(!tn_why_alive_write(heap->mutator, &new_node(heap, 0)->value, "path.txt"));
    REQUIRE(tn_retainers_write(heap->mutator, NULL, "retainers.txt"));
    write_snapshot(heap, "a.heapsnapshot");
}

static void *outside;

static void trace_both(void *object, tn_tracer *tracer)
{
    tn_trace_ref(tracer, object);
    tn_trace_ref(tracer, (void *)&outside);
}

static void add_ephemerons(fixture *heap, void *all)
{
    tn_element_spec entry = {.size = 16, .key = 1, .refs = 2};
    void *map = new_of(heap, (tn_type_spec){"Map", .tail = TN_TAIL_STRUCTS, .element = entry}, 2);
    hold(heap, all, 0, map);
    hold(heap, map, 0, hold(heap, all, 1, new_leaf(heap, "Key", 16)));
    hold(heap, map, 1, new_leaf(heap, "Value", 16));
    hold(heap, map, 2, new_leaf(heap, "Dead", 16));
    hold(heap, map, 3, new_leaf(heap, "Dead", 16));
}

SCENARIO(layouts)
{
    fixture *heap = calm_heap((tn_gc_options){.tag_mask = 1, .reference_tag = 1});
    void *all = heap->roots[0] = (void *)new_list(heap, 8);
    add_ephemerons(heap, all);

    void *traced = new_of(heap, (tn_type_spec){"Traced", .size = 8, .trace = trace_both}, 0);
    *(void **)hold(heap, all, 2, traced) = new_leaf(heap, "Inside", 16);
    outside = new_leaf(heap, "Outside", 16);

    tn_value *values = new_of(
        heap, (tn_type_spec){"Values", 24, .values = 6, .tail = TN_TAIL_VALUES, .slot_names = "v"},
        2);
    hold(heap, all, 3, values);
    values[1] = values[2] = values[4] = (uintptr_t)new_leaf(heap, "Tagged", 16) + 1;
    values[3] = (uintptr_t)all; /* an immediate */

    const tn_field fields[] = {{8, 8, TN_FIELD_REF}, {800, 16, TN_FIELD_REF}};
    void *wide = new_of(
        heap,
        (tn_type_spec){"Wide", 816, .fields = fields, .field_count = 2, .slot_names = "a,b,c"}, 0);
    hold(heap, hold(heap, all, 4, wide), 101, new_leaf(heap, "Far", 16));

    void *pinned = hold(heap, all, 5, TN_MUST(tn_new_pinned(heap->mutator, heap->list, 1)));
    void *large = hold(heap, pinned, 0, (void *)new_list(heap, 20000));
    hold(heap, large, 19999, new_leaf(heap, "Last", 16));
    write_snapshot(heap, "a.heapsnapshot");
}

static void hold_on_stack(coroutine *self)
{
    void *volatile object = new_leaf(&self->heap, "OnFiber", 16);
    yield(self);
    tn_keep_alive(object);
}

SCENARIO(stacks)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    coroutine *self = coroutine_of_thread(heap), *other = coroutine_create(heap, hold_on_stack, 0);
    resume(self, other);
    void *volatile object = new_leaf(heap, "OnThread", 16);
    write_snapshot(heap, "a.heapsnapshot");
    REQUIRE(tn_why_alive_write(heap->mutator, object, "path.txt"));
    resume(self, other);
    coroutine_destroy(other);
    free(self);
}

/* ---- Objects with names of their own ---- */

/* A node is called by its value, and so is its left slot. */
static void name_by_value(tn_namer *namer, const void *object, void *unused)
{
    (void)unused;
    const struct node *node = object;
    if (tn_size_of(object) != sizeof *node)
        return;
    char name[128];
    (void)snprintf(name, sizeof name, "%0100ld", node->value);
    tn_name_object(namer, TN_OBJECT_PLAIN, name, 0);
    tn_name_slot(namer, (const void *)&node->left, node->left, TN_SLOT_VARIABLE, name + 1);
}

SCENARIO(many_names)
{
    fixture *heap = calm_heap((tn_gc_options){.name_object = name_by_value});
    root_chain(heap, 0, 30000);
    write_snapshot(heap, "a.heapsnapshot");
}

/* Each round replaces some nodes with new ones, where the dead have left room. */
SCENARIO(changing_heap)
{
    enum { COUNT = 10000 };
    rng random = rng_start();
    bool is_pinned = !strcmp(scenario_arguments[0], "pinned");
    fixture *heap = calm_heap((tn_gc_options){
        .name_object = name_by_value, .never_move = !strcmp(scenario_arguments[0], "never_move")});
    heap->roots[0] = (void *)new_list(heap, COUNT);
    for (long round = 0, made_count = 0; round < 6; round++) {
        for (size_t i = 0; i < COUNT; i++) {
            if (item_at(heap, 0, i))
                continue;
            struct node *node = is_pinned ? TN_MUST(tn_new_pinned(heap->mutator, heap->node, 0))
                                          : new_node(heap, 0);
            node->value = made_count++;
            set_item(heap, 0, i, node);
        }
        char path[40];
        (void)snprintf(path, sizeof path, "%ld.heapsnapshot", round);
        write_snapshot(heap, path);
        for (size_t i = 0; i < COUNT; i++)
            if (rng_one_in(&random, 3))
                set_item(heap, 0, i, NULL);
        round % 2 ? compact(heap) : collect(heap, 2);
    }
    fixture_destroy(heap);
}

/* So many that some have hashes that give the same id. */
SCENARIO(long_list)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    root_chain(heap, 0, strtoul(scenario_arguments[0], NULL, 10));
    REQUIRE(tn_retainers_write(heap->mutator, NULL, "retainers.txt"));
    for (char **path = scenario_arguments + 1; *path; path++) {
        write_snapshot(heap, *path);
        compact(heap);
    }
}

/* ---- Random graphs, printed as each object's type and targets ---- */

SCENARIO(random_graph)
{
    enum { COUNT = 60, TYPE_COUNT = 5 };
    rng random = {strtoul(scenario_arguments[0], NULL, 10)};
    fixture *heap = calm_heap((tn_gc_options){0});
    tn_type types[TYPE_COUNT];
    for (size_t i = 0; i < TYPE_COUNT; i++)
        types[i] = define_type(heap, (tn_type_spec){(char[]){(char)('A' + i), 0}, 16, .refs = 3});
    void *objects[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        objects[i] = TN_MUST(tn_new(heap->mutator, types[rng_below(&random, TYPE_COUNT)]));
    for (size_t i = 0; i < COUNT; i++) {
        size_t near = (i + rng_between(&random, 1, 3)) % COUNT;
        size_t other = rng_one_in(&random, 2) ? near : rng_below(&random, COUNT);
        hold(heap, objects[i], 0, objects[near]);
        hold(heap, objects[i], 1, objects[other]);
        printf("%s %zu %zu\n", tn_type_name(heap->gc, tn_type_of(heap->gc, objects[i])), near,
               other);
    }
    heap->roots[0] = objects[0];
    REQUIRE(tn_why_alive_write(heap->mutator, objects[COUNT / 2], "path.txt"));
    REQUIRE(tn_retainers_write(heap->mutator, NULL, "retainers.txt"));
}

/* ---- Roots that are gone by the end ---- */

static void add_root(fixture *heap, void *slot, const char *name)
{
    *(void **)slot = new_leaf(heap, name, 16);
    REQUIRE(tn_gc_add_roots(heap->gc, slot, 1));
}

static fixture *heap_with_stale_roots(void)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    heap->roots[0] = new_leaf(heap, "Kept", 16);
    void *page = mmap(NULL, KIB, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    void **reused = TN_MUST(tn_malloc(8)), **freed = TN_MUST(malloc(8));
    add_root(heap, page, "Stale");
    add_root(heap, (void *)reused, "Stale");
    add_root(heap, (void *)freed, "Maybe");
    *reused = (char *)*reused + 4096;
    free((void *)freed);
    REQUIRE(mprotect(page, KIB, PROT_NONE) == 0); /* as if unmapped, and never mapped again */
    return heap;
}

SCENARIO(destroyed_with_stale_roots)
{
    fixture *heap = heap_with_stale_roots();
    tn_gc_destroy(heap->gc);
    free(heap);
}

SCENARIO(exiting_with_stale_roots)
{
    void *local;
    add_root(heap_with_stale_roots(), (void *)&local, "Stale");
}

static void trace_one(void *slot, tn_tracer *tracer)
{
    tn_trace_ref(tracer, slot);
}

SCENARIO(exiting_with_traced_roots_in_a_frame)
{
    void *local = NULL;
    REQUIRE(tn_gc_add_traced_roots(calm_heap((tn_gc_options){0})->gc, trace_one, (void *)&local));
}
