/* Limits and pressure handlers. */
#include <stdatomic.h>
#include <string.h>
#include <tenure/tenure.h>

#include "support/child.h"
#include "support/pattern.h"
#include "support/process.h"
#include "support/random.h"
#include "support/test.h"
#include "support/thread.h"

static tn_budget *budget_under(tn_budget *parent, size_t limit_bytes)
{
    return TN_MUST(
        tn_budget_create(&(tn_budget_options){.parent = parent, .limit_bytes = limit_bytes}));
}

static tn_heap *heap_under(tn_budget *budget)
{
    return TN_MUST(tn_heap_create(&(tn_heap_options){.budget = budget}));
}

/* Returns a chain of blocks, through their first words. */
static void **fill(tn_heap *heap, size_t size)
{
    void **chain = NULL;
    for (void **block; (block = tn_heap_alloc(heap, size)); chain = block)
        *block = chain;
    REQUIRE(errno == ENOMEM);
    return chain;
}

static size_t free_chain(void **chain)
{
    size_t count = 0;
    for (void **next; chain; chain = next, count++) {
        next = *chain;
        tn_free(chain);
    }
    return count;
}

static void test_a_parent_limits_all_four_together(void)
{
    tn_budget *parent = budget_under(NULL, 16 * MIB), *children[4];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        children[i] = budget_under(parent, 0);
    tn_heap *heap = heap_under(children[0]);
    tn_zone *zone = TN_MUST(tn_zone_create(&(tn_zone_options){.budget = children[1]}));
    tn_scratch_switch(TN_MUST(tn_scratch_create(&(tn_zone_options){.budget = children[2]})));
    TN_SCRATCH(scratch);
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.budget = children[3]}));
    tn_type bytes = tn_gc_define(gc, &(tn_type_spec){.tail = TN_TAIL_BYTES});
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));

    void *block = TN_MUST(tn_heap_alloc(heap, 3 * MIB));
    TN_MUST(tn_zone_alloc(zone, 3 * MIB));
    TN_MUST(tn_zone_alloc(scratch, 3 * MIB));
    void *object = TN_MUST(tn_new_array(mutator, bytes, 3 * MIB));
    assert_refused(tn_heap_alloc(heap, 5 * MIB), ENOMEM);
    assert_refused(tn_zone_alloc(zone, 5 * MIB), ENOMEM);
    assert_refused(tn_zone_alloc(scratch, 5 * MIB), ENOMEM);
    assert_refused(tn_new_array(mutator, bytes, 5 * MIB), ENOMEM);
    assert_non_null(tn_malloc(20 * MIB));

    tn_usage usage = tn_usage_read(parent);
    const tn_held parts[] = {usage.heap, usage.zone, usage.scratch, usage.gc};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_in_range(parts[i].bytes, 3 * MIB, 4 * MIB);
        assert_int_equal(tn_usage_read(children[i]).total.bytes, parts[i].bytes);
    }
    tn_free(block);
    assert_non_null(tn_new_array(mutator, bytes, 5 * MIB));
    tn_keep_alive(object);
    assert_in_range(tn_usage_read(parent).total.peak_bytes, 14 * MIB, 16 * MIB);
}

static void test_every_size_fails_cleanly_and_recovers(void)
{
    tn_budget *budget = budget_under(NULL, 8 * MIB);
    tn_heap *heap = heap_under(budget);
    for (int round = 0; round < 2; round++)
        for (size_t size = 256; size <= MIB; size *= 4)
            assert_in_range(free_chain(fill(heap, size)) * size, 7 * MIB, 8 * MIB);
    char *block = TN_MUST(tn_heap_alloc(heap, MIB));
    pattern_fill(block, MIB, 1);
    assert_refused(tn_realloc(opaque_pointer(block), 40 * MIB), ENOMEM);
    assert_true(pattern_holds(block, MIB, 1));
    assert_in_range(tn_usage_read(budget).total.peak_bytes, 7 * MIB, 8 * MIB);
}

static void test_limits_change(void)
{
    tn_budget *const budgets[] = {NULL, tn_heap_budget(tn_heap_of(TN_KIND_PRIMARY))};
    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        void *held = TN_MUST(tn_malloc(4 * MIB));
        tn_budget_set_limit(budgets[i], 2 * MIB);
        assert_refused(tn_malloc(1), ENOMEM);
        tn_free(held);
        tn_free(TN_MUST(tn_malloc(MIB)));
        assert_refused(tn_malloc(3 * MIB), ENOMEM);
        tn_budget_set_limit(budgets[i], 0);
        tn_free(TN_MUST(tn_malloc(3 * MIB)));
    }
}

static char calls[64];

static void note_call(tn_budget *budget, size_t size, void *letter)
{
    REQUIRE(size >= 5 * MIB && !budget == (*(char *)letter == 'r'));
    calls[strlen(calls)] = *(char *)letter;
}

static void assert_handlers(tn_heap *heap, size_t size, const char *expected)
{
    memset(calls, 0, sizeof calls);
    assert_refused(tn_heap_alloc(heap, size), ENOMEM);
    assert_string_equal(calls, expected);
}

static void lift_limit(tn_budget *budget, size_t size, void *limited)
{
    (void)budget, (void)size;
    tn_budget_set_limit(limited, 0);
}

static void test_handlers_run_upward_to_the_limit(void)
{
    tn_budget *top = budget_under(NULL, 0), *middle = budget_under(top, 4 * MIB);
    tn_budget *leaf = budget_under(middle, 0);
    tn_budget_on_pressure(NULL, note_call, (char[]){"r"});
    tn_budget_on_pressure(top, note_call, (char[]){"t"});
    tn_budget_on_pressure(middle, note_call, (char[]){"m"});
    tn_budget_on_pressure(leaf, note_call, (char[]){"l"});
    tn_budget_on_pressure(budget_under(middle, 0), note_call, (char[]){"s"});
    tn_heap *heap = heap_under(leaf);
    assert_handlers(heap, 5 * MIB, "lm");
    assert_handlers(heap, 50 * MIB, "lm");
    tn_budget_set_limit(NULL, 10 * MIB);
    assert_handlers(heap, 20 * MIB, "lmtr");
    tn_budget_on_pressure(middle, NULL, NULL);
    assert_handlers(heap, 20 * MIB, "ltr");

    tn_budget_on_pressure(middle, note_call, (char[]){"m"});
    tn_budget_on_pressure(leaf, lift_limit, middle);
    assert_non_null(tn_heap_alloc(heap, 5 * MIB));
    assert_string_equal(calls, "ltr"); /* none ran once it fitted */
}

static struct {
    tn_heap *heap;
    void **chain;
    int call_count;
} cache;

/* Does all that a handler may, inside the heap that is asking. */
static void drop_cache(tn_budget *budget, size_t size, void *unused)
{
    (void)size, (void)unused;
    cache.call_count++;
    REQUIRE(!opaque_pointer(tn_heap_alloc(cache.heap, 8 * MIB)));
    free_chain(cache.chain);
    cache.chain = NULL;
    for (size_t each = 64; each < MIB; each *= 4)
        tn_free(opaque_pointer(TN_MUST(tn_heap_alloc(cache.heap, each))));
    tn_heap_destroy(heap_under(budget));
    tn_trim();
    REQUIRE(tn_usage_read(budget).total.bytes < MIB);
}

static void test_a_handler_frees_and_allocates(void)
{
    tn_budget *budget = budget_under(NULL, 2 * MIB);
    cache.heap = heap_under(budget);
    for (size_t size = 64; size < MIB; size *= 4) {
        tn_budget_on_pressure(budget, NULL, NULL);
        cache.chain = fill(cache.heap, size);
        cache.call_count = 0;
        tn_budget_on_pressure(budget, drop_cache, NULL);
        tn_free(opaque_pointer(TN_MUST(tn_heap_alloc(cache.heap, size))));
        assert_int_equal(cache.call_count, 1);
    }
    tn_usage usage = tn_usage_read(budget);
    assert_int_equal(usage.allocations, usage.frees);
}

static void destroy(void *budget)
{
    tn_budget_destroy(budget);
}

static void test_a_destroyed_budget_limits_until_its_last_user_goes(void)
{
    tn_budget *top = budget_under(NULL, 0), *parent = budget_under(top, 4 * MIB);
    tn_budget *child = budget_under(parent, 0);
    tn_heap *heap = heap_under(child);
    assert_ptr_equal(tn_heap_budget(heap), child);
    tn_budget_on_pressure(parent, note_call, (char[]){"p"});
    tn_budget_destroy(parent);
    tn_budget_destroy(child);
    assert_child_aborts(destroy, child, "already destroyed");
    assert_child_aborts(destroy, tn_heap_budget(tn_heap_of(TN_KIND_PRIMARY)),
                        "not from tn_budget_create");
    assert_handlers(heap, 5 * MIB, "");
    assert_non_null(tn_heap_alloc(heap, 3 * MIB));
    tn_heap_destroy(heap);
    assert_true(tn_usage_read(top).total.bytes == 0 && tn_usage_read(top).frees == 1);
}

static tn_budget *crowded;
static atomic_int pressure_count;

static void count_pressure(tn_budget *budget, size_t size, void *unused)
{
    (void)budget, (void)size, (void)unused;
    pressure_count++;
}

static void *crowd(void *random)
{
    for (int round = process_is_sanitized() ? 5 : 40; round; round--) {
        tn_budget *own = budget_under(crowded, 0);
        tn_heap *heap = tn_heap_create(&(tn_heap_options){.budget = own});
        tn_zone *zone = tn_zone_create(&(tn_zone_options){.budget = own});
        tn_budget_destroy(own);
        for (int i = 0; heap && zone && i < 300; i++) {
            size_t size = rng_size(random, 8, 300 * KIB);
            void *block = i % 2 ? tn_heap_alloc(heap, size) : tn_zone_alloc(zone, size);
            REQUIRE(block || errno == ENOMEM);
            if (i % 4 == 1)
                tn_free(block);
        }
        tn_zone_destroy(zone);
        tn_heap_destroy(heap);
    }
    return NULL;
}

static void test_threads_never_pass_a_shared_limit(void)
{
    crowded = budget_under(NULL, 3 * MIB);
    tn_budget_on_pressure(crowded, count_pressure, NULL);
    rng random = rng_start(), randoms[4];
    for (size_t i = 0; i < COUNT_OF(randoms); i++)
        randoms[i] = rng_split(&random);
    thread_run_many(COUNT_OF(randoms), crowd, randoms, sizeof *randoms);
    assert_true(pressure_count > 0);
    assert_in_range(tn_usage_read(crowded).total.peak_bytes, 2 * MIB, 3 * MIB);
    assert_int_equal(tn_usage_read(crowded).total.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CHILD_TEST(test_a_parent_limits_all_four_together),
        CHILD_TEST(test_every_size_fails_cleanly_and_recovers),
        CHILD_TEST(test_limits_change),
        CHILD_TEST(test_handlers_run_upward_to_the_limit),
        CHILD_TEST(test_a_handler_frees_and_allocates),
        CHILD_TEST(test_a_destroyed_budget_limits_until_its_last_user_goes),
        CHILD_TEST(test_threads_never_pass_a_shared_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
