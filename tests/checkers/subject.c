/* Does what each of its arguments names, for an outside checker to judge. */
#include <string.h>
#include <tenure/tenure.h>

#include "support/opaque.h"
#include "support/pattern.h"
#include "support/require.h"
#include "support/thread.h"

static tn_zone *zone;
static bool collects;

/* The main thread's scratch is then set up before the library looks for a checker. */
__attribute__((constructor(101))) static void use_scratch_early(void)
{
    TN_SCRATCH(scratch);
    TN_MUST(tn_zone_strdup(scratch, "early"));
}

/* Inlined, so that a report names its caller. */
__attribute__((always_inline)) static inline void touch(char *byte)
{
    *(volatile char *)opaque_pointer(byte) = 1;
}

static char *written(tn_zone *from, size_t size)
{
    return memset(TN_MUST(tn_zone_alloc(from, size)), 1, size);
}

static void after_rewind(void)
{
    written(zone, 8);
    tn_mark mark = tn_zone_mark(zone);
    char *block = written(zone, 24);
    tn_zone_rewind(zone, mark);
    touch(block);
}

static void after_reset(void)
{
    char *block = written(zone, 24);
    tn_zone_reset(zone);
    touch(block);
}

static void large_after_reset(void)
{
    char *block = written(zone, MIB);
    tn_zone_reset(zone);
    touch(block + MIB / 2);
}

static void after_scope(void)
{
    tn_scope scope = tn_scratch_open("closed", NULL);
    char *block = written(scope.zone, 24);
    tn_scratch_close(scope);
    touch(block);
}

static void after_shrink(void)
{
    touch((char *)tn_zone_realloc(zone, written(zone, 64), 64, 13) + 13);
}

static void overflow(void)
{
    char *block = written(zone, 16);
    written(zone, 16);
    touch(block + 16);
}

static void overflow_in_buffer(void)
{
    static char buffer[1024];
    tn_zone_options options = {.buffer = buffer, .buffer_bytes = sizeof buffer};
    touch(written(TN_MUST(tn_zone_create(&options)), 13) + 13);
}

static void heap_overflow(void)
{
    char *block = TN_MUST(tn_malloc(24));
    touch((char *)opaque_pointer(block) + 24);
    tn_free(block);
}

static void heap_after_free(void)
{
    char *block = TN_MUST(tn_malloc(24));
    char *copy = opaque_pointer(block);
    tn_free(block);
    touch(copy);
}

static void *lose_a_block(void *unused)
{
    touch(TN_MUST(tn_malloc(1234)));
    return unused;
}

/* On a thread, so that no stack holds the pointer at exit. */
static void heap_leak(void)
{
    thread_run(lose_a_block, NULL);
}

static void *keep_a_block_in_the_zone(void *unused)
{
    *TN_MUST(TN_ZONE_NEW(zone, void *)) = TN_MUST(tn_malloc(4321));
    return unused;
}

static void *use_zones(void *pool)
{
    char buffer[2048];
    tn_zone *own = TN_MUST(tn_zone_create(
        &(tn_zone_options){.buffer = buffer, .buffer_bytes = sizeof buffer, .pool = pool}));
    for (size_t size = 1; size < 300 * KIB; size = size * 3 + 1) {
        TN_SCRATCH(scratch);
        tn_mark mark = tn_zone_mark(own);
        char *block = written(own, size);
        pattern_fill(block, size, size);
        block = TN_MUST(tn_zone_realloc(own, block, size, 2 * size));
        REQUIRE(pattern_holds(block, size, size));
        block = TN_MUST(tn_zone_realloc(own, block, 2 * size, size));
        memset(TN_MUST(tn_zone_realloc(own, block, size, size + 3)), 0, size + 3);
        REQUIRE(strlen(TN_MUST(tn_zone_printf(scratch, "%*d", (int)size, 1))) == size);
        if (size % 2)
            tn_zone_rewind(own, mark);
    }
    tn_zone_destroy(own);
    memset(opaque_pointer(buffer), 0, sizeof buffer);
    opaque_pointer(buffer);
    return NULL;
}

/* Leaves poisoned pages in the pool, for another kind of heap to take. */
static void release_chunks(tn_pool *pool)
{
    thread_run(use_zones, pool);
    REQUIRE(tn_set_option("TENURE_CLEANER_CHUNKS", "0"));
    tn_cleaner_tick(0);
    tn_cleaner_tick(5000);
}

static void reuse_in_a_heap(tn_pool *pool)
{
    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.pool = pool}));
    for (size_t size = 8; size < 300 * KIB; size += size / 2) {
        char *block = TN_MUST(tn_heap_calloc(heap, 1, size));
        REQUIRE(pattern_is_zero(block, size));
        pattern_fill(TN_MUST(tn_realloc(block, 2 * size)), 2 * size, size);
    }
    tn_heap_destroy(heap);
}

static void reuse_in_a_collected_heap(tn_pool *pool)
{
    struct node {
        struct node *next;
        long value;
    } *kept = NULL;
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.pool = pool}));
    tn_type type = tn_gc_define(
        gc,
        &(tn_type_spec){.name = "node", .size = sizeof *kept, .refs = TN_REF(struct node, next)});
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    long count = 0;
    for (; count < (collects ? 40000 : 4000); count++) {
        struct node *node = TN_MUST(tn_new(mutator, type));
        node->value = count;
        tn_store(mutator, node, &node->next, kept);
        kept = node;
    }
    if (collects)
        tn_gc_compact(mutator);
    for (; kept; kept = kept->next)
        REQUIRE(kept->value == --count);
    REQUIRE(count == 0);
    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
}

static void correct(void)
{
    static char memory[8 * MIB];
    tn_pool *pools[] = {NULL, TN_MUST(tn_pool_create(memory, sizeof memory))};
    for (size_t i = 0; i < COUNT_OF(pools); i++) {
        release_chunks(pools[i]);
        reuse_in_a_heap(pools[i]);
        release_chunks(pools[i]);
        reuse_in_a_collected_heap(pools[i]);
        release_chunks(pools[i]);
        tn_pool_destroy(pools[i]);
    }
    memset(opaque_pointer(memory), 0, sizeof memory);
    thread_run(keep_a_block_in_the_zone, NULL);
}

static void correct_with_collections(void)
{
    collects = true;
    correct();
}

/* Zones leave no gaps, and tn_malloc rounds to its own size class. */
static void unwatched(void)
{
    char *first = written(zone, 16), *block = TN_MUST(tn_malloc(17));
    REQUIRE(written(zone, 16) == first + 16 && tn_usable_size(block) == 32);
    tn_free(block);
}

#define ACT(name)   \
    {               \
#name, name \
    }

int main(int argument_count, char **arguments)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } acts[] = {ACT(after_rewind),       ACT(after_reset),   ACT(large_after_reset),
                ACT(after_scope),        ACT(after_shrink),  ACT(overflow),
                ACT(overflow_in_buffer), ACT(heap_overflow), ACT(heap_after_free),
                ACT(heap_leak),          ACT(correct),       ACT(correct_with_collections),
                ACT(unwatched)};
    zone = TN_MUST(tn_zone_create(NULL));
    for (int argument = 1; argument < argument_count; argument++) {
        size_t i = 0;
        while (strcmp(arguments[argument], acts[i].name) != 0)
            REQUIRE(++i < COUNT_OF(acts));
        acts[i].run();
    }
}
