/* Finalizers and release hooks: when they run, what they find, and what they may do. */
#include "ephemerons.h"
#include "ways.h"

#include <string.h>

enum { COUNT = 200, SAVED = 2 };

static struct {
    unsigned finalized[COUNT], released[COUNT];
    unsigned finalized_at_release[COUNT];
} seen;

static void note(tn_mutator *mutator, void *object, void *context)
{
    (void)mutator;
    (void)context;
    seen.finalized[((struct node *)object)->value]++;
}

static void release(tn_gc *gc, void *object)
{
    (void)gc;
    long number = ((struct node *)object)->value;
    seen.released[number]++;
    seen.finalized_at_release[number] = seen.finalized[number];
}

static void resurrect(tn_mutator *mutator, void *object, void *heap)
{
    note(mutator, object, NULL);
    ((fixture *)heap)->mutator = mutator; /* tn_gc_destroy attaches anew */
    set_item(heap, SAVED, (size_t)((struct node *)object)->value, object);
    churn(heap, 20 * KIB);
}

static void renew(tn_mutator *mutator, void *object, void *context)
{
    note(mutator, object, NULL);
    REQUIRE(tn_set_finalizer(mutator, object, renew, context));
}

/* Puts a list of numbered nodes that have a release hook in root 0. */
static void root_owners(fixture *heap, tn_finalizer *finalizer)
{
    memset(&seen, 0, sizeof seen);
    tn_type type = define_type(heap, (tn_type_spec){.size = sizeof(struct node),
                                                    .refs = TN_REF(struct node, left),
                                                    .tail = TN_TAIL_BYTES,
                                                    .release = release});
    heap->roots[0] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *owner = TN_MUST(tn_new_array(heap->mutator, type, i < 2 ? 90000 : i));
        owner->value = (long)i;
        assert_true(tn_set_finalizer(heap->mutator, owner, finalizer, heap));
        set_item(heap, 0, i, owner);
    }
}

static void assert_counts(const unsigned *counts, unsigned even, unsigned odd)
{
    for (size_t i = 0; i < COUNT; i++)
        assert_int_equal(counts[i], i % 2 ? odd : even);
}

static void let_the_odd_die(fixture *heap)
{
    way_age(heap);
    drop_odd_items(heap, 0);
    way_collect(heap);
}

static void test_a_release_hook_runs_within_the_collection(void **state)
{
    fixture *heap = *state;
    root_owners(heap, NULL);
    let_the_odd_die(heap);
    assert_counts(seen.released, 0, 1);
    heap->roots[0] = NULL;
    collect(heap, 2);
    assert_counts(seen.released, 1, 1);
}

static void test_a_finalizer_waits_to_be_run_and_comes_before_release(void **state)
{
    fixture *heap = *state;
    root_owners(heap, note);
    let_the_odd_die(heap);
    assert_int_equal(stats_of(heap).queued_finalizers, COUNT / 2);
    churn(heap, 5 * MIB);
    compact(heap);
    assert_counts(seen.finalized, 0, 0);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), COUNT / 2);
    assert_counts(seen.released, 0, 0);
    collect(heap, 2);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), 0);
    assert_counts(seen.finalized, 0, 1);
    assert_counts(seen.released, 0, 1);
}

static void test_a_cycle_is_queued_together_and_may_be_resurrected(void **state)
{
    fixture *heap = *state;
    heap->roots[SAVED] = new_list(heap, COUNT);
    root_owners(heap, resurrect);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *owner = item_at(heap, 0, i);
        tn_store(heap->mutator, owner, &owner->left, item_at(heap, 0, (i + 2) % COUNT));
    }
    let_the_odd_die(heap);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), COUNT / 2);
    compact(heap);
    assert_counts(seen.released, 0, 0);
    for (size_t i = 1; i < COUNT; i += 2)
        assert_ptr_equal(((struct node *)item_at(heap, SAVED, i))->left,
                         item_at(heap, SAVED, (i + 2) % COUNT));
    drop_odd_items(heap, SAVED);
    collect(heap, 2);
    assert_counts(seen.finalized, 0, 1);
    assert_counts(seen.released, 0, 1);
}

static void test_weak_references_are_cleared_first(void **state)
{
    fixture *heap = *state;
    tn_mutator *m = heap->mutator;
    root_owners(heap, note);
    heap->roots[MAP] = TN_MUST(tn_new_array(m, define_map(heap), 1));
    heap->roots[2] = tn_new(m, define_type(heap, (tn_type_spec){.size = 8, .weak = 1}));
    set_item(heap, MAP, 1, new_node(heap, 0));
    set_item(heap, MAP, 0, item_at(heap, 0, 3));
    set_item(heap, 2, 0, item_at(heap, 0, 3));
    tn_handle *handle = tn_handle_create(m, item_at(heap, 0, 3), TN_HANDLE_WEAK);
    let_the_odd_die(heap);
    assert_null(tn_handle_get(m, handle));
    assert_null(item_at(heap, 2, 0));
    assert_null(item_at(heap, MAP, 0));
    assert_null(item_at(heap, MAP, 1));
    assert_counts(seen.finalized, 0, 0);
    assert_counts(seen.released, 0, 0);
}

static void save_as_map(tn_mutator *mutator, void *object, void *heap)
{
    (void)mutator;
    ((fixture *)heap)->roots[MAP] = object;
}

static void test_a_finalizer_finds_what_its_object_led_to_weakly(void **state)
{
    fixture *heap = *state;
    chain shape = {50, CHAIN_BACKWARD, true};
    chain_build(heap, shape);
    assert_true(tn_set_finalizer(heap->mutator, heap->roots[MAP], save_as_map, heap));
    way_age(heap);
    heap->roots[KEYS] = heap->roots[MAP] = NULL;
    way_collect(heap);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), 1);
    assert_true(chain_lives_from(heap, shape, 0));
    collect(heap, 2);
    assert_true(chain_lives_from(heap, shape, shape.length));
}

static void test_cancelling_and_replacing_after_a_move(void **state)
{
    fixture *heap = *state;
    root_owners(heap, renew);
    way_age(heap);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(
            tn_set_finalizer(heap->mutator, item_at(heap, 0, i), i % 2 ? NULL : note, NULL));
    heap->roots[0] = NULL;
    way_collect(heap);
    assert_counts(seen.released, 0, 1);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), COUNT / 2);
    collect(heap, 2);
    assert_counts(seen.finalized, 1, 0);
    assert_counts(seen.released, 1, 1);
}

static void cancel_partner(tn_mutator *mutator, void *object, void *context)
{
    note(mutator, object, context);
    REQUIRE(tn_set_finalizer(mutator, ((struct node *)object)->left, NULL, NULL));
}

static void test_cancelling_one_that_is_queued(void **state)
{
    fixture *heap = *state;
    root_owners(heap, cancel_partner);
    for (size_t i = 0; i < COUNT; i++) {
        struct node *owner = item_at(heap, 0, i);
        tn_store(heap->mutator, owner, &owner->left, item_at(heap, 0, i ^ 2));
    }
    let_the_odd_die(heap);
    assert_int_equal(tn_gc_run_finalizers(heap->mutator), COUNT / 4);
    assert_int_equal(stats_of(heap).queued_finalizers, 0);
}

static void test_registering_again(void **state)
{
    fixture *heap = *state;
    root_owners(heap, renew);
    let_the_odd_die(heap);
    for (unsigned round = 1; round <= 3; round++) {
        assert_int_equal(tn_gc_run_finalizers(heap->mutator), COUNT / 2);
        assert_counts(seen.finalized, 0, round);
        compact(heap);
    }
    assert_counts(seen.released, 0, 0);
}

static void renew_and_collect(tn_mutator *mutator, void *object, void *context)
{
    renew(mutator, object, context);
    if (((struct node *)object)->value % 50 == 0)
        tn_gc_compact(mutator);
}

static void test_destroying_finalizes_each_once_and_then_releases(void **state)
{
    fixture *heap = *state;
    root_owners(heap, renew_and_collect);
    let_the_odd_die(heap);
    way_teardown(state);
    way_setup(state);
    assert_counts(seen.finalized, 1, 1);
    assert_counts(seen.released, 1, 1);
    assert_counts(seen.finalized_at_release, 1, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAY_TEST(test_a_release_hook_runs_within_the_collection),
        WAY_TEST(test_a_finalizer_waits_to_be_run_and_comes_before_release),
        WAY_TEST(test_a_cycle_is_queued_together_and_may_be_resurrected),
        WAY_TEST(test_weak_references_are_cleared_first),
        WAY_TEST(test_a_finalizer_finds_what_its_object_led_to_weakly),
        WAY_TEST(test_cancelling_and_replacing_after_a_move),
        WAY_TEST(test_cancelling_one_that_is_queued),
        WAY_TEST(test_registering_again),
        WAY_TEST(test_destroying_finalizes_each_once_and_then_releases),
    };
    return run_in_every_way(tests, COUNT_OF(tests));
}
