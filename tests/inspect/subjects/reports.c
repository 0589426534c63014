/* Whole workloads, for reports and logs. */
#include "scenario.h"

#include "support/thread.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

static void fill_blocks(tn_heap *heap, size_t count, size_t size)
{
    while (count--)
        opaque_pointer(memset(TN_MUST(tn_heap_alloc(heap, size)), 1, size));
}

static tn_zone *fill_zone(tn_zone_options options, size_t count, size_t size)
{
    tn_zone *zone = TN_MUST(tn_zone_create(&options));
    while (count--)
        memset(TN_MUST(tn_zone_alloc(zone, size)), 1, size);
    return zone;
}

static void fill_code(const char *name)
{
    tn_code *space = TN_MUST(tn_code_create(&(tn_code_options){.name = name}));
    for (size_t i = 0; i < 10; i++) {
        void *block = TN_MUST(tn_code_alloc(space, 1024));
        REQUIRE(tn_code_write(space, block, "code", 4) && tn_code_publish(space, block));
    }
}

static void fill_generations(fixture *heap)
{
    root_chain(heap, 0, 50000);
    heap->roots[3] = (void *)new_list(heap, 3);
    set_item(heap, 3, 0, memset(TN_MUST(tn_new_array(heap->mutator, heap->text, MIB)), 1, MIB));
    set_item(heap, 3, 1, TN_MUST(tn_new_pinned(heap->mutator, heap->text, 1000)));
    compact(heap);
    root_chain(heap, 1, 3000);
    collect(heap, 0);
    root_chain(heap, 2, 7000);
    REQUIRE(tn_pin(heap->mutator, heap->roots[0]));
    tn_gc_add_external(heap->gc, 12345);
}

static void write_both_reports(void)
{
    REQUIRE(tn_report_write("report.json") && tn_report_write("report.txt"));
}

SCENARIO(known_workload)
{
    tn_budget *server =
        TN_MUST(tn_budget_create(&(tn_budget_options){.name = "server", .limit_bytes = GIB}));
    tn_budget *request =
        TN_MUST(tn_budget_create(&(tn_budget_options){.name = "request", .parent = server}));
    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.budget = server}));
    fill_blocks(heap, 100000, 48);
    fill_blocks(heap, 100, 20000);
    fill_blocks(heap, 3, MIB);
    fill_blocks(heap, 1, 40 * MIB);
    fill_zone((tn_zone_options){.name = "parser", .budget = request}, 10000, 104);
    tn_zone_destroy(fill_zone((tn_zone_options){.name = "gone"}, 1000, 104));
    fill_code("jit");
    fill_generations(calm_heap((tn_gc_options){0}));
    fixture *still = calm_heap((tn_gc_options){.name = "still", .never_move = true});
    root_numbered_nodes(still, 0, 2000);
    drop_odd_items(still, 0);
    collect(still, 2);

    tn_usage before = tn_usage_read(NULL);
    write_both_reports();
    REQUIRE(tn_usage_read(NULL).allocations == before.allocations);
    printf("{\"held\": %zu, \"cushion\": %zu}\n", before.total.bytes, before.cushion_bytes);
}

/* Gives everything the name that is its argument. */
SCENARIO(named_things)
{
    const char *name = scenario_arguments[0];
    tn_budget *budget = TN_MUST(tn_budget_create(&(tn_budget_options){.name = name}));
    fill_zone((tn_zone_options){.name = name, .budget = budget}, 1, 8);
    fill_code(name);
    fixture *heap = calm_heap((tn_gc_options){.name = name});
    heap->roots[0] = tn_new(heap->mutator, define_type(heap, (tn_type_spec){name, .size = 8}));
    tn_tracing_add(tn_tracing_now(), name, name);
    write_both_reports();
    REQUIRE(tn_retainers_write(heap->mutator, name, "retainers.txt"));
}

/* ---- Other threads ---- */

static atomic_bool is_over;
static atomic_size_t round_count;

static void *come_and_go(void *unused)
{
    while (!is_over) {
        tn_heap *heap = TN_MUST(tn_heap_create(NULL));
        tn_zone *zone = fill_zone((tn_zone_options){.name = "passing"}, 500, 200);
        fixture *objects = fixture_create((tn_gc_options){.name = "passing"});
        fill_blocks(heap, 500, 32);
        fill_blocks(heap, 5, 9000);
        fill_blocks(heap, 1, 300000);
        root_chain(objects, 0, 2000);
        churn(objects, 300000);
        REQUIRE(chain_is_whole(objects, 0, 2000));
        tn_gc_destroy(objects->gc);
        free(objects);
        tn_zone_destroy(zone);
        tn_heap_destroy(heap);
        round_count++;
    }
    return unused;
}

static void *keep_allocating(void *unused)
{
    fixture *heap = fixture_create((tn_gc_options){.name = "lasting"});
    void *blocks[500] = {0};
    for (size_t i = 0; !is_over; i++) {
        root_chain(heap, i % 4, 500);
        tn_free(blocks[i % COUNT_OF(blocks)]);
        blocks[i % COUNT_OF(blocks)] = TN_MUST(tn_malloc(i * 37 % 5000));
    }
    fixture_destroy(heap);
    return unused;
}

SCENARIO(busy_threads)
{
    pthread_t threads[] = {thread_start(come_and_go, NULL), thread_start(come_and_go, NULL),
                           thread_start(keep_allocating, NULL)};
    for (size_t i = 0; i < 30 || round_count < 30; i++) {
        char path[32];
        (void)snprintf(path, sizeof path, "report%zu.json", i % 30);
        REQUIRE(tn_report_write(path) && (!tn_tracing_now() || tn_profile_write("/dev/null")));
    }
    is_over = true;
    for (size_t i = 0; i < COUNT_OF(threads); i++)
        thread_join(threads[i]);
}

static void *use_heaps(void *unused)
{
    for (size_t i = 0; i < 25; i++) {
        fixture *heap = calm_heap((tn_gc_options){0});
        root_chain(heap, 0, 10);
        fixture_destroy(heap);
    }
    return unused;
}

SCENARIO(heaps_that_end_together)
{
    thread_run_many(4, use_heaps, NULL, 0);
}

static void *write_report(void *unused)
{
    REQUIRE(tn_report_write("report.json"));
    return unused;
}

/* It waits without tn_gc_blocking, as a heap's only thread may. */
SCENARIO(thread_that_never_stops)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    root_chain(heap, 0, 100);
    thread_run(write_report, NULL);
    collect(heap, 2);
    REQUIRE(chain_is_whole(heap, 0, 100));
    fixture_destroy(heap);
}

/* ---- Collections ---- */

static void print_stats(const fixture *heap)
{
    tn_gc_stats stats = stats_of(heap);
    printf("{\"young\": %zu, \"full\": %zu, \"cycle\": %zu, \"promoted\": %zu, \"live\": %zu}\n",
           (size_t)stats.young_collections,
           (size_t)(stats.full_collections - stats.sliced_collections),
           (size_t)stats.sliced_collections, (size_t)stats.promoted_bytes, stats.live_bytes);
}

SCENARIO(requested_collections)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    collect(heap, 2);
    REQUIRE(tn_gc_log_start("gc.log"));
    root_chain(heap, 0, MIB / NODE_BYTES);
    churn(heap, 3 * MIB);
    collect(heap, 0);
    collect(heap, 0);
    heap->roots[0] = NULL;
    collect(heap, 2);
    REQUIRE(tn_report_write("/dev/null"));
    tn_gc_log_stop();
    collect(heap, 2);
}

SCENARIO(cycles)
{
    fixture *heap = fixture_create((tn_gc_options){.name = "objects", .pause_goal_us = 1000});
    for (size_t i = 0; stats_of(heap).sliced_collections < 3; i++) {
        uint64_t start = tn_tracing_now();
        root_chain(heap, i % 4, 30000);
        tn_tracing_add(start, "build", NULL);
    }
    collect(heap, 2);
    print_stats(heap);
    REQUIRE(tn_set_option("TENURE_GC_LOG", "0")); /* a trace's last look collects too */
    fixture_destroy(heap);
}

/* The request comes after the marking, while the handles are being cleared. */
SCENARIO(interrupted_cycle)
{
    fixture *heap = fixture_create((tn_gc_options){.stress_slices = true,
                                                   .stress = SIZE_MAX / 2,
                                                   .pause_goal_us = 1000,
                                                   .young_bytes = 64 * KIB,
                                                   .exact_only = true});
    heap->roots[0] = new_node(heap, 0);
    tn_handle *handle = NULL;
    for (size_t i = 0; i < 5000; i++)
        handle = TN_MUST(tn_handle_create(heap->mutator, heap->roots[0], TN_HANDLE_WEAK));
    collect(heap, 2);
    heap->roots[0] = NULL;
    while (tn_handle_get(heap->mutator, handle))
        new_node(heap, 0);
    REQUIRE(!stats_of(heap).sliced_collections);
    collect(heap, 2);
    print_stats(heap);
}

SCENARIO(external_growth)
{
    fixture *heap = calm_heap((tn_gc_options){0});
    while (!collection_count(heap)) {
        tn_gc_add_external(heap->gc, 16 * MIB);
        churn(heap, 64 * KIB);
    }
}

SCENARIO(meeting_the_limit)
{
    fixture *heap = fixture_create(
        (tn_gc_options){.name = "objects", .limit_bytes = 2 * MIB, .exact_only = true});
    size_t count = root_chain(heap, 0, SIZE_MAX);
    REQUIRE(!tn_new_array(heap->mutator, heap->text, MIB) && chain_is_whole(heap, 0, count));
    printf("%zu\n", count);
    heap->roots[0] = NULL;
    root_chain(heap, 0, 10);
    fixture_destroy(heap);
}
