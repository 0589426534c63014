/* For test_profile.py. Each site allocates SHARE bytes, or a known part of that. */
#include "scenario.h"

#include "support/thread.h"

#define SHARE (16 * MIB)

/* A function that allocates, which is neither merged with its twin nor left by a jump. */
#define SITE(name, ...)                      \
    static NOINLINE void *name(void *from)   \
    {                                        \
        __asm__ volatile("" : : "r"(#name)); \
        (void)from;                          \
        return opaque_pointer(__VA_ARGS__);  \
    }

typedef void *site(void *from);

static void *blocks[SHARE / 64];

static void fill(site *allocate, void *from, size_t size)
{
    for (size_t i = 0; i < SHARE / size; i++)
        REQUIRE(blocks[i] = allocate(from));
}

static void free_every(size_t stride, size_t size)
{
    for (size_t i = 0; i < SHARE / size; i += stride)
        tn_free(blocks[i]);
}

SITE(pairs, tn_malloc(64))
SITE(growth, tn_malloc(64))
SITE(half_freed, tn_malloc(128))
SITE(mixed_often, tn_malloc(256))
SITE(mixed_seldom, tn_malloc(256))
SITE(zeroed, tn_calloc(8, 64))
SITE(medium, tn_malloc(8 * KIB))
SITE(large, tn_malloc(MIB))
SITE(aligned, tn_aligned_alloc(256, 256))
SITE(outgrown, tn_malloc(4 * KIB))
SITE(resized, tn_realloc(from, 8 * KIB))
SITE(other_heap, tn_heap_alloc(from, 64))
SITE(destroyed_heap, tn_heap_alloc(from, 64))
SITE(in_threads, tn_malloc(64))
SITE(freed_remotely, tn_malloc(64))

static void *allocate_a_quarter(void *unused)
{
    for (size_t i = 0; i < SHARE / 4 / 64; i++)
        in_threads(NULL);
    return unused;
}

static void *free_all(void *unused)
{
    free_every(1, 64);
    return unused;
}

SCENARIO(heap_sites)
{
    for (size_t i = 0; i < SHARE / 64; i++)
        tn_free(pairs(NULL));
    fill(growth, NULL, 64);
    fill(half_freed, NULL, 128);
    free_every(2, 128);
    for (size_t i = 0; i < SHARE / 256; i++) {
        mixed_seldom(NULL);
        for (size_t j = 0; j < 3; j++)
            tn_free(mixed_often(NULL));
    }
    fill(zeroed, NULL, 512);
    fill(medium, NULL, 8 * KIB);
    free_every(2, 8 * KIB);
    fill(large, NULL, MIB);
    free_every(2, MIB);
    fill(aligned, NULL, 256);
    for (size_t i = 0; i < SHARE / (4 * KIB); i++)
        resized(outgrown(NULL));
    tn_heap *heap = TN_MUST(tn_heap_create(NULL));
    fill(other_heap, tn_heap_create(NULL), 64);
    fill(destroyed_heap, heap, 64);
    tn_heap_destroy(heap);
    thread_run_many(4, allocate_a_quarter, NULL, 0);
    fill(freed_remotely, NULL, 64);
    thread_run(free_all, NULL);
}

SITE(zone_kept, tn_zone_alloc(from, 64))
SITE(zone_reset, tn_zone_alloc(from, 64))
SITE(zone_rewound, tn_zone_alloc(from, 192))
SITE(zone_destroyed, tn_zone_alloc_aligned(from, 64, 64))
SITE(zone_large, tn_zone_alloc(from, MIB))
SITE(in_scratch, tn_zone_alloc(from, 64))

SCENARIO(zone_sites)
{
    tn_zone *kept = TN_MUST(tn_zone_create(NULL)), *passing = TN_MUST(tn_zone_create(NULL));
    for (size_t i = 0; i < SHARE / 64; i++) {
        zone_kept(kept);
        tn_mark mark = tn_zone_mark(kept);
        zone_rewound(kept);
        tn_zone_rewind(kept, mark);
        zone_reset(passing);
        tn_zone_reset(passing);
        TN_SCRATCH(scratch);
        in_scratch(scratch);
    }
    fill(zone_large, kept, MIB);
    fill(zone_destroyed, passing, 64);
    tn_zone_destroy(passing);
}

static tn_type text;

/* With its header, each object takes a power of two. */
SITE(garbage, tn_new_array(from, text, 56))
SITE(survivors, tn_new_array(from, text, 56))
SITE(large_objects, tn_new_array(from, text, 128 * KIB - 8))
SITE(pinned_objects, tn_new_pinned(from, text, 248))

static void keep_half(fixture *heap, size_t root, site *allocate, size_t size)
{
    heap->roots[root] = (void *)new_list(heap, SHARE / size);
    for (size_t i = 0; i < SHARE / size; i++) {
        set_item(heap, root, i, TN_MUST(allocate(heap->mutator)));
        if (allocate == survivors)
            garbage(heap->mutator);
    }
    drop_odd_items(heap, root);
}

SCENARIO(collector_sites)
{
    fixture *heap =
        fixture_create((tn_gc_options){.exact_only = true, .never_move = *scenario_arguments});
    text = heap->text;
    keep_half(heap, 0, survivors, 64);
    keep_half(heap, 1, large_objects, 128 * KIB);
    keep_half(heap, 2, pinned_objects, 256);
    compact(heap);
}

static void name_two_frames(tn_frames *frames, void *unused)
{
    (void)unused;
    tn_free(opaque_pointer(tn_malloc(MIB))); /* is not sampled */
    REQUIRE(tn_name_frame(frames, "inner(é)", "a.js", 7));
    while (tn_name_frame(frames, "outer", NULL, 0))
        continue;
}

SCENARIO(named_frames)
{
    fill(growth, NULL, 64);
    fixture *heap = calm_heap((tn_gc_options){.name_frames = name_two_frames});
    tn_profile_start();
    fill(growth, NULL, 64);
    churn(heap, SHARE);
    REQUIRE(tn_profile_write("heap.pb"));
}
