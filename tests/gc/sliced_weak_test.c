/* Weak slots, ephemerons, finalizers and release hooks, used at each moment of a cycle. */
#include "moments.h"

#include "ephemerons.h"
#include "gc/heap.h"

enum { SPARE = 2 }; /* a root, after KEYS and MAP */
enum { COUNT = 200, LARGE_COUNT = 12000 };

static fixture *heap;

static int set_up(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){.exact_only = true});
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    fixture_destroy(heap);
    return 0;
}

static void root_weak_list(size_t root, size_t count)
{
    tn_type type = define_type(heap, (tn_type_spec){.name = "weak", .tail = TN_TAIL_WEAK_REFS});
    heap->roots[root] = TN_MUST(tn_new_array(heap->mutator, type, count));
}

/* Leaves weak references in root MAP, of which the odd ones lead to garbage. */
static void reach_moment_with_weak_list(size_t count)
{
    root_numbered_nodes(heap, KEYS, COUNT);
    root_weak_list(MAP, count);
    for (size_t i = 0; i < COUNT; i++)
        set_item(heap, MAP, i, item_at(heap, KEYS, i));
    make_sparse(heap);
    drop_odd_items(heap, KEYS);
    go_to_moment(heap);
}

static void check_mirrors_keys(size_t root)
{
    for (size_t i = 0; i < COUNT; i++)
        assert_ptr_equal(item_at(heap, root, i), item_at(heap, KEYS, i));
    assert_true(nodes_are_numbered(heap, KEYS));
}

static void test_the_dead_are_hidden_once_marking_ends(void **state)
{
    (void)state;
    reach_moment_with_weak_list(COUNT);
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(item_at(heap, MAP, i) != NULL, i % 2 == 0 || moment_phase() == GC_MARKING);
    finish_cycle(heap);
    check_mirrors_keys(MAP);
}

static void test_what_a_load_returns_may_be_kept(void **state)
{
    (void)state;
    reach_moment_with_weak_list(LARGE_COUNT);
    for (size_t i = 1; i < COUNT; i += 4)
        set_item(heap, KEYS, i, item_at(heap, MAP, i));
    finish_cycle(heap);
    check_mirrors_keys(MAP);
    assert_int_equal(item_at(heap, MAP, 1) != NULL, moment_phase() == GC_MARKING);
    assert_null(item_at(heap, MAP, 3));
}

/* Clearing takes several slices over this source, so one end or the other still names the dead. */
static void test_a_copy_of_weak_slots_is_weak(void **state)
{
    (void)state;
    enum { FAR = LARGE_COUNT - COUNT };
    root_numbered_nodes(heap, KEYS, COUNT);
    root_weak_list(MAP, LARGE_COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        set_item(heap, MAP, i, item_at(heap, KEYS, i));
        set_item(heap, MAP, FAR + i, item_at(heap, KEYS, i));
    }
    make_sparse(heap);
    drop_odd_items(heap, KEYS);
    go_to_moment(heap);
    root_weak_list(SPARE, COUNT);
    void **copy = (void **)heap->roots[SPARE], **source = (void **)heap->roots[MAP];
    const size_t half_bytes = COUNT / 2 * sizeof(void *);
    tn_store_range(heap->mutator, (void *)copy, (void *)copy, (void *)source, half_bytes);
    tn_store_range(heap->mutator, (void *)copy, (void *)&copy[COUNT / 2],
                   (void *)&source[FAR + COUNT / 2], half_bytes);
    collect(heap, 0);
    finish_cycle(heap);
    check_mirrors_keys(SPARE);
}

static void test_weak_slots_may_be_shifted_plainly(void **state)
{
    (void)state;
    reach_moment_with_weak_list(LARGE_COUNT);
    void **list = (void **)heap->roots[MAP];
    tn_will_change(heap->mutator, (void *)list);
    for (size_t i = 0; i < COUNT; i++)
        list[LARGE_COUNT - 1 - i] = item_at(heap, MAP, i);
    finish_cycle(heap);
    for (size_t i = 0; i < COUNT; i++)
        assert_ptr_equal(item_at(heap, MAP, LARGE_COUNT - 1 - i), item_at(heap, KEYS, i));
}

static void test_weak_handles_agree_with_weak_slots(void **state)
{
    (void)state;
    static tn_handle *handles[COUNT];
    root_numbered_nodes(heap, KEYS, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        handles[i] =
            TN_MUST(tn_handle_create(heap->mutator, item_at(heap, KEYS, i), TN_HANDLE_WEAK));
    make_sparse(heap);
    drop_odd_items(heap, KEYS);
    go_to_moment(heap);
    root_weak_list(MAP, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        void *object = tn_handle_get(heap->mutator, handles[i]);
        set_item(heap, MAP, i, object);
        if (i % 3 == 0)
            tn_handle_set(heap->mutator, handles[i], object);
    }
    finish_cycle(heap);
    check_mirrors_keys(MAP);
    for (size_t i = 0; i < COUNT; i++)
        assert_ptr_equal(tn_handle_get(heap->mutator, handles[i]), item_at(heap, KEYS, i));
}

/* Every link waits for its key, until the program takes the middle one. */
static void test_a_key_that_is_kept_late_revives_its_chain(void **state)
{
    (void)state;
    chain shape = {.length = COUNT, .order = CHAIN_SCATTERED, .is_flat = true};
    chain_build(heap, shape);
    tn_handle *middle =
        TN_MUST(tn_handle_create(heap->mutator, item_at(heap, KEYS, COUNT / 2), TN_HANDLE_WEAK));
    make_sparse(heap);
    heap->roots[KEYS] = NULL;
    go_to_moment(heap);
    heap->roots[SPARE] = tn_handle_get(heap->mutator, middle);
    finish_cycle(heap);
    assert_true(chain_lives_from(heap, shape, moment_phase() == GC_MARKING ? COUNT / 2 : COUNT));
}

static void test_a_new_key_keeps_a_value_that_is_still_there(void **state)
{
    (void)state;
    root_numbered_nodes(heap, KEYS, 2);
    heap->roots[MAP] = TN_MUST(tn_new_array(heap->mutator, define_map(heap), LARGE_COUNT));
    set_item(heap, MAP, 0, item_at(heap, KEYS, 0));
    set_item(heap, MAP, 1, item_at(heap, KEYS, 1));
    make_sparse(heap);
    heap->roots[KEYS] = NULL;
    go_to_moment(heap);
    heap->roots[SPARE] = new_node(heap, 2);
    set_item(heap, MAP, 0, heap->roots[SPARE]);
    finish_cycle(heap);
    const struct node *value = item_at(heap, MAP, 1);
    assert_ptr_equal(item_at(heap, MAP, 0), heap->roots[SPARE]);
    assert_int_equal(value ? value->value : 0, moment_phase() == GC_MARKING);
}

static void resurrect(tn_mutator *mutator, void *object, void *weak)
{
    assert_null(tn_handle_get(mutator, weak));
    heap->roots[SPARE] = object;
    finalized_count++;
}

static void test_a_finalizer_runs_once_and_finds_all_that_its_object_led_to(void **state)
{
    (void)state;
    tn_type type = define_type(heap, (tn_type_spec){.name = "owner",
                                                    .size = sizeof(struct node),
                                                    .refs = TN_REF(struct node, left),
                                                    .release = count_release});
    root_chain(heap, KEYS, COUNT);
    struct node *owner = TN_MUST(tn_new_pinned(heap->mutator, type, 0));
    owner->value = COUNT;
    tn_store(heap->mutator, owner, &owner->left, heap->roots[KEYS]);
    heap->roots[KEYS] = owner;
    tn_handle *weak = TN_MUST(tn_handle_create(heap->mutator, owner, TN_HANDLE_WEAK));
    assert_true(tn_set_finalizer(heap->mutator, owner, resurrect, weak));
    make_sparse(heap);
    heap->roots[KEYS] = NULL;

    go_to_moment(heap);
    tn_gc_run_finalizers(heap->mutator);
    finish_cycle(heap);
    tn_gc_run_finalizers(heap->mutator);
    assert_int_equal(finalized_count, 1);
    assert_true(chain_is_whole(heap, SPARE, COUNT + 1));
    assert_int_equal(released_count, 0);

    heap->roots[SPARE] = NULL;
    finish_cycle(heap);
    tn_gc_run_finalizers(heap->mutator);
    assert_int_equal(finalized_count, 1);
    assert_int_equal(released_count, 1);
}

/* With no room for its tables, the marker links ephemerons through their keys. */
static void test_a_marker_short_of_room_leaves_written_objects_whole(void **state)
{
    (void)state;
    chain shape = {COUNT, CHAIN_BACKWARD, true};
    chain_build(heap, shape);
    root_numbered_nodes(heap, SPARE, COUNT);
    make_sparse(heap);
    heap->roots[KEYS] = NULL;
    go_to_phase(heap, GC_MARKING);
    struct node *young = TN_MUST(tn_new(heap->mutator, heap->node));
    gc_lock_all(heap->gc);
    heap->gc->cycle.marker.has_overflowed = true;
    gc_unlock_all(heap->gc);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *old = item_at(heap, SPARE, i);
        tn_store(heap->mutator, old, &old->left, young);
    }
    /* With less than a pause goal to spare, there are slices and no young collection. */
    while (phase_of(heap) == GC_MARKING && TN_PEEK(heap->gc->pacer.need) != GC_NEEDS_ALL_OLD)
        tn_gc_work_until(heap->mutator, tn_os_now_ns() + heap->gc->goal_ns / 2);
    finish_cycle(heap);
    assert_true(nodes_are_numbered(heap, SPARE) && chain_lives_from(heap, shape, COUNT));
    for (size_t i = 0; i < COUNT; i++)
        assert_non_null(((struct node *)item_at(heap, SPARE, i))->left);
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_the_dead_are_hidden_once_marking_ends),
        TEST(test_what_a_load_returns_may_be_kept),
        TEST(test_a_copy_of_weak_slots_is_weak),
        TEST(test_weak_slots_may_be_shifted_plainly),
        TEST(test_weak_handles_agree_with_weak_slots),
        TEST(test_a_key_that_is_kept_late_revives_its_chain),
        TEST(test_a_new_key_keeps_a_value_that_is_still_there),
        TEST(test_a_finalizer_runs_once_and_finds_all_that_its_object_led_to),
        TEST(test_a_marker_short_of_room_leaves_written_objects_whole),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
