/* The pause goal as a program sees it: its options and figures, the helper, and idle time. */
#include "message.h"
#include "pacing.h"
#include "support/process.h"

#include <time.h>

#define NEVER UINT64_MAX

/* A goal so long that slices end at their quotas, whatever the machine. */
static const tn_gc_options unhurried = {.pause_goal_us = 10000000};

static void create_with_bad_goal(void *goal_us)
{
    assert_refused(tn_gc_create(&(tn_gc_options){.pause_goal_us = *(size_t *)goal_us}), EINVAL);
}

static void set_bad_goal(void *text)
{
    assert_false(tn_set_option("TENURE_GC_PAUSE_GOAL", text));
}

static void test_a_bad_goal_is_refused(void **state)
{
    (void)state;
    size_t goals_us[] = {1, 49, 10000001, SIZE_MAX / 2};
    for (size_t i = 0; i < COUNT_OF(goals_us); i++)
        assert_child_says(create_with_bad_goal, &goals_us[i], ".pause_goal_us is not from 50");
    char texts[][12] = {"49", "10000001", "-1", "1ms", "soon"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_child_says(set_bad_goal, texts[i], "ignoring TENURE_GC_PAUSE_GOAL=");
}

/* A short goal shows in the first size of generation 0. */
static size_t first_young_bytes(const char *variable, size_t goal_us)
{
    REQUIRE(tn_set_option("TENURE_GC_PAUSE_GOAL", variable));
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.pause_goal_us = goal_us}));
    size_t bytes = tn_gc_stats_read(gc).budget_bytes[0];
    tn_gc_destroy(gc);
    REQUIRE(tn_set_option("TENURE_GC_PAUSE_GOAL", NULL));
    return bytes;
}

static void test_the_option_overrides_the_variable(void **state)
{
    (void)state;
    assert_int_equal(first_young_bytes(NULL, 0), 256 * KIB);
    assert_int_equal(first_young_bytes(NULL, 50), 64 * KIB);
    assert_int_equal(first_young_bytes("50", 0), 64 * KIB);
    assert_int_equal(first_young_bytes("50", 10000000), 256 * KIB);
    assert_int_equal(first_young_bytes("50", TN_ZERO), 256 * KIB);
    assert_int_equal(first_young_bytes("0", 50), 64 * KIB);
}

static void assert_figures_agree(const fixture *heap, const heard *events)
{
    tn_gc_stats stats = stats_of(heap);
    uint64_t whole_count = stats.full_collections - stats.sliced_collections;
    assert_int_equal(pause_count(&stats, TN_PAUSE_YOUNG), stats.young_collections);
    assert_int_equal(pause_count(&stats, TN_PAUSE_FULL), whole_count);
    assert_int_equal(events->collections[1], stats.young_collections);
    assert_int_equal(events->collections[2], whole_count);

    uint64_t least_ns = 0, most_ns = 0;
    for (size_t i = 0; i < TN_PAUSE_BUCKET_COUNT; i++) {
        uint64_t count = stats.pauses[0][i] + stats.pauses[1][i] + stats.pauses[2][i];
        uint64_t low_ns = i ? TN_PAUSE_BOUND_NS(i - 1) + 1 : 0;
        assert_true(!count || stats.pause_max_ns >= low_ns);
        least_ns += count * low_ns;
        most_ns +=
            count * (i < TN_PAUSE_BUCKET_COUNT - 1 ? TN_PAUSE_BOUND_NS(i) : stats.pause_max_ns);
    }
    assert_in_range(stats.pause_total_ns, least_ns, most_ns);
}

static void test_one_thread_collects_in_slices_and_starts_no_other(void **state)
{
    (void)state;
    size_t thread_count = process_thread_count(), count = 0;
    heard events;
    fixture *heap = heard_heap(&events, "1", unhurried);
    while (stats_of(heap).live_bytes < 12 * MIB)
        lengthen_until_cycle(heap, &events, &count);
    tn_gc_stats stats = stats_of(heap);
    assert_int_equal(stats.sliced_collections, events.started_cycles - 1);
    assert_int_equal(stats.full_collections, stats.sliced_collections);
    assert_true(pause_count(&stats, TN_PAUSE_SLICE) > stats.sliced_collections);
    assert_int_equal(stats.helper_bytes, 0);
    assert_int_equal(process_thread_count(), thread_count);
    assert_figures_agree(heap, &events);

    assert_true(events.in_cycle);
    collect(heap, 2); /* in place of that cycle */
    assert_false(events.in_cycle);
    collect(heap, 0);
    compact(heap);
    assert_figures_agree(heap, &events);
    assert_int_equal(fallback_count(heap), 0);
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static void test_throughput_with_no_spare_core_marks_in_one_pause(void **state)
{
    (void)state;
    for (int by_variable = 0; by_variable < 2; by_variable++) {
        REQUIRE(tn_set_option("TENURE_GC_PAUSE_GOAL", by_variable ? "0" : NULL));
        heard events;
        fixture *heap =
            heard_heap(&events, "1", (tn_gc_options){.pause_goal_us = by_variable ? 0 : TN_ZERO});
        REQUIRE(tn_set_option("TENURE_GC_PAUSE_GOAL", NULL));
        size_t count = 0;
        lengthen_chain(heap, &count, 16 * MIB);
        assert_true(stats_of(heap).full_collections > 0);
        assert_int_equal(stats_of(heap).sliced_collections + events.started_cycles, 0);
        assert_int_equal(fallback_count(heap), 0);
        assert_figures_agree(heap, &events);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
    }
}

static void test_idle_time_finishes_a_cycle(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", unhurried);
    size_t count = 0;
    lengthen_until_cycle(heap, &events, &count);

    tn_gc_stats before = stats_of(heap);
    assert_true(tn_gc_work_until(heap->mutator, 0));
    assert_int_equal(stats_of(heap).pause_total_ns, before.pause_total_ns);
    assert_true(events.in_cycle);

    assert_false(tn_gc_work_until(heap->mutator, NEVER));
    assert_false(events.in_cycle);
    before = stats_of(heap);
    assert_int_equal(before.sliced_collections, 1);
    assert_in_range(before.live_bytes, (count - 1) * NODE_BYTES, count * NODE_BYTES);

    assert_false(tn_gc_work_until(heap->mutator, NEVER));
    assert_int_equal(stats_of(heap).pause_total_ns, before.pause_total_ns);
    assert_figures_agree(heap, &events);
    assert_true(chain_is_whole(heap, 0, count));
    fixture_destroy(heap);
}

static void test_idle_time_collects_a_half_full_generation_0_if_a_goal_fits(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", unhurried);
    churn(heap, 64 * KIB);
    assert_false(tn_gc_work_until(heap->mutator, NEVER));
    churn(heap, 96 * KIB);

    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    assert_true(tn_gc_work_until(heap->mutator, ((uint64_t)now.tv_sec + 9) * 1000000000));
    assert_int_equal(collection_count(heap), 0);
    assert_false(tn_gc_work_until(heap->mutator, NEVER));
    assert_int_equal(collection_count(heap), 1);
    fixture_destroy(heap);
}

static void test_idle_time_starts_a_cycle_that_is_halfway_due(void **state)
{
    (void)state;
    const size_t goals_us[] = {50, 1000, TN_ZERO};
    for (size_t i = 0; i < COUNT_OF(goals_us); i++) {
        heard events;
        fixture *heap = heard_heap(&events, "1", (tn_gc_options){.pause_goal_us = goals_us[i]});
        size_t count = 0;
        lengthen_chain(heap, &count, MIB);
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        lengthen_chain(heap, &count, 3 * MIB / 2);
        collect(heap, 0);
        collect(heap, 0);
        assert_int_equal(events.started_cycles, 0);
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        assert_int_equal(stats_of(heap).sliced_collections, 1);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
    }
}

static void test_idle_time_finds_nothing_to_do_in_a_new_heap(void **state)
{
    (void)state;
    for (int stresses = 0; stresses < 2; stresses++) {
        fixture *heap = fixture_create((tn_gc_options){.stress_slices = stresses});
        assert_false(tn_gc_work_until(heap->mutator, 0));
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        assert_int_equal(collection_count(heap), 0);
        fixture_destroy(heap);
    }
}

/* The survivors fill so little of a block that each cycle finds their new one sparse too. */
static void test_idle_time_runs_out_though_each_cycle_leaves_another_due(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.stress_slices = true, .exact_only = true});
    for (size_t count = 200; count <= 2000; count += 200) {
        root_chain(heap, 0, count);
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        uint64_t collections = collection_count(heap);
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        assert_int_equal(collection_count(heap), collections);
        assert_true(chain_is_whole(heap, 0, count));
    }
    fixture_destroy(heap);
}

/* Every collection falls in idle time here, as in a game with time to spare. */
static void test_idle_time_keeps_starting_cycles_while_the_program_allocates(void **state)
{
    (void)state;
    enum { RING_COUNT = 20000, FRAME_COUNT = 100 };
    tn_gc *gc = TN_MUST(tn_gc_create(&unhurried));
    tn_type list = TN_MUST(tn_gc_define(gc, &(tn_type_spec){.name = "list", .tail = TN_TAIL_REFS}));
    tn_type item = TN_MUST(tn_gc_define(gc, &(tn_type_spec){.name = "item", .size = 200}));
    tn_mutator *m = TN_MUST(tn_gc_attach(gc));
    void **ring = TN_MUST(tn_new_array(m, list, RING_COUNT));
    tn_gc_stats last = tn_gc_stats_read(gc);
    for (size_t made = 0; last.sliced_collections < 8;) {
        for (size_t i = 0; i < FRAME_COUNT; i++)
            tn_store(m, ring, &ring[made++ % RING_COUNT], TN_MUST(tn_new(m, item)));
        assert_false(tn_gc_work_until(m, NEVER));
        tn_gc_stats now = tn_gc_stats_read(gc);
        if (now.sliced_collections > last.sliced_collections)
            last = now;
        assert_in_range(now.promoted_bytes - last.promoted_bytes, 0, last.budget_bytes[2] / 3 * 2);
    }
    tn_gc_detach(m);
    tn_gc_destroy(gc);
}

static void test_a_heap_that_never_moves_has_no_slices(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", (tn_gc_options){.never_move = true});
    size_t count = 0;
    lengthen_chain(heap, &count, 7 * MIB);
    tn_gc_stats stats = stats_of(heap);
    assert_false(tn_gc_work_until(heap->mutator, NEVER));
    assert_false(tn_gc_work_until(heap->mutator, 0));
    assert_int_equal(stats_of(heap).pause_total_ns, stats.pause_total_ns);
    assert_true(stats.full_collections > 0);
    assert_int_equal(pause_count(&stats, TN_PAUSE_SLICE) + events.started_cycles, 0);
    assert_int_equal(fallback_count(heap), 0);
    assert_figures_agree(heap, &events);
    fixture_destroy(heap);
}

enum { TEXT_COUNT = 64000, TEXT_BYTES = 248, KEPT_PERIOD = 10, PINNED_PERIOD = 16000 };

static NOINLINE void root_texts(fixture *heap)
{
    heap->roots[0] = (void *)new_list(heap, TEXT_COUNT);
    for (size_t i = 0; i < TEXT_COUNT; i++) {
        size_t *text = TN_MUST(tn_new_array(heap->mutator, heap->text, TEXT_BYTES));
        *text = i;
        set_item(heap, 0, i, text);
    }
}

static void test_running_on_empties_sparse_blocks(void **state)
{
    (void)state;
    heard events;
    fixture *heap = heard_heap(&events, "1", (tn_gc_options){.young_bytes = 2 * MIB});
    root_texts(heap);
    collect(heap, 2);
    tn_gc_stats full = stats_of(heap);
    for (size_t i = 0; i < TEXT_COUNT; i++)
        if (i % KEPT_PERIOD)
            set_item(heap, 0, i, NULL);
        else if (i % PINNED_PERIOD == 0)
            REQUIRE(tn_pin(heap->mutator, item_at(heap, 0, i)));
    void **addresses = record_addresses(heap, 0);

    for (size_t bytes = 0; stats_of(heap).held_bytes > full.held_bytes * 3 / 4; bytes += MIB) {
        assert_in_range(bytes, 0, 100 * full.live_bytes);
        for (int i = 0; i < 64; i++)
            TN_MUST(tn_new_array(heap->mutator, heap->text, MIB / 64));
    }
    tn_gc_stats stats = stats_of(heap);
    size_t moved = count_moved(heap, 0, addresses);
    assert_true(moved > TEXT_COUNT / KEPT_PERIOD / 2);
    assert_true(stats.relocated_bytes >= moved * TEXT_BYTES);
    assert_int_equal(pause_count(&stats, TN_PAUSE_FULL), pause_count(&full, TN_PAUSE_FULL));
    for (size_t i = 0; i < TEXT_COUNT; i += KEPT_PERIOD)
        assert_int_equal(*(size_t *)item_at(heap, 0, i), i);
    for (size_t i = 0; i < TEXT_COUNT; i += PINNED_PERIOD)
        assert_ptr_equal(item_at(heap, 0, i), addresses[i]);
    free((void *)addresses);
    fixture_destroy(heap);
}

static void test_the_helper_marks_while_the_program_waits(void **state)
{
    (void)state;
    const size_t goals_us[] = {unhurried.pause_goal_us, TN_ZERO};
    for (size_t i = 0; i < COUNT_OF(goals_us); i++) {
        heard events;
        fixture *heap = heard_heap(&events, "2", (tn_gc_options){.pause_goal_us = goals_us[i]});
        size_t count = 0;
        lengthen_chain(heap, &count, 8 * MIB);
        collect(heap, 2);
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        uint64_t helped_bytes = stats_of(heap).helper_bytes;
        lengthen_until_cycle(heap, &events, &count);
        /* This thread allocates nothing meanwhile, so it takes no slice. */
        while (stats_of(heap).helper_bytes < helped_bytes + 8 * MIB)
            nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
        uint64_t sliced_count = stats_of(heap).sliced_collections;
        assert_false(tn_gc_work_until(heap->mutator, NEVER));
        assert_int_equal(stats_of(heap).sliced_collections, sliced_count + 1);
        assert_figures_agree(heap, &events);
        assert_true(chain_is_whole(heap, 0, count));
        fixture_destroy(heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_bad_goal_is_refused),
        cmocka_unit_test(test_the_option_overrides_the_variable),
        cmocka_unit_test(test_one_thread_collects_in_slices_and_starts_no_other),
        cmocka_unit_test(test_throughput_with_no_spare_core_marks_in_one_pause),
        cmocka_unit_test(test_idle_time_finishes_a_cycle),
        cmocka_unit_test(test_idle_time_collects_a_half_full_generation_0_if_a_goal_fits),
        cmocka_unit_test(test_idle_time_starts_a_cycle_that_is_halfway_due),
        cmocka_unit_test(test_idle_time_finds_nothing_to_do_in_a_new_heap),
        cmocka_unit_test(test_idle_time_runs_out_though_each_cycle_leaves_another_due),
        cmocka_unit_test(test_idle_time_keeps_starting_cycles_while_the_program_allocates),
        cmocka_unit_test(test_a_heap_that_never_moves_has_no_slices),
        cmocka_unit_test(test_running_on_empties_sparse_blocks),
        cmocka_unit_test(test_the_helper_marks_while_the_program_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
