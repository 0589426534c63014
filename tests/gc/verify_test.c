/* The verifier names a program's mistakes. */
#include "fixture.h"
#include "message.h"

enum { CULPRIT_WORDS = 40, SLOT = 37 }; /* at offset 296 */

typedef struct missed_store {
    size_t tail_count;
    bool is_automatic;
} missed_store;

static void **new_old_culprit(fixture *heap, size_t tail_count)
{
    char name[] = "culprit";
    tn_type type = tn_gc_define(heap->gc, &(tn_type_spec){.name = name, .tail = TN_TAIL_REFS});
    memset(name, 0, sizeof name); /* it was copied */
    heap->roots[0] = TN_MUST(tn_new_array(heap->mutator, type, tail_count));
    collect(heap, 2);
    assert_true(tn_gc_verify(heap->mutator));
    return heap->roots[0];
}

static void miss_a_barrier(void *argument)
{
    const missed_store *store = argument;
    fixture *heap = fixture_create((tn_gc_options){.verify = store->is_automatic});
    void **holder = new_old_culprit(heap, store->tail_count);
    holder[SLOT] = new_node(heap, 1);
    if (store->is_automatic) {
        collect(heap, 0);
        return;
    }
    assert_false(tn_gc_verify(heap->mutator));
    holder[SLOT] = NULL;
    fixture_destroy(heap);
}

static void test_a_missed_barrier_is_named_with_its_place(void **state)
{
    (void)state;
    static const size_t tail_counts[] = {CULPRIT_WORDS, 5000, 50000};
    for (size_t i = 0; i < COUNT_OF(tail_counts); i++) {
        child_result result = assert_child_says(
            miss_a_barrier, &(missed_store){.tail_count = tail_counts[i]}, "missed barrier");
        assert_mentions(&result, "culprit");
        assert_mentions(&result, "296");
    }
}

static void test_the_option_ends_the_process(void **state)
{
    (void)state;
    assert_child_stops(miss_a_barrier, &(missed_store){CULPRIT_WORDS, true}, "missed barrier");
}

typedef enum wildness {
    UNMAPPED,
    ON_THE_STACK,
    IN_THE_HEAP,
    MISALIGNED,
    INTERIOR,
    FOREIGN,
    WILDNESS_COUNT
} wildness;

static void *wild_pointer(fixture *heap, wildness kind)
{
    switch (kind) {
    case UNMAPPED:
        return (void *)0x1000;
    case ON_THE_STACK:
        return __builtin_frame_address(0);
    case IN_THE_HEAP:
        return tn_malloc(64);
    case MISALIGNED:
        return (char *)new_node(heap, 1) + 1;
    case INTERIOR:
        return &new_node(heap, 1)->right;
    default:
        return new_node(fixture_create((tn_gc_options){0}), 1);
    }
}

static void write_a_wild_slot(void *kind)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    void **holder = new_old_culprit(heap, CULPRIT_WORDS);
    holder[SLOT] = wild_pointer(heap, *(wildness *)kind);
    assert_false(tn_gc_verify(heap->mutator));
}

static void write_a_wild_root(void *kind)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    heap->roots[1] = wild_pointer(heap, *(wildness *)kind);
    assert_false(tn_gc_verify(heap->mutator));
}

static void test_a_wild_reference_is_named_with_its_place(void **state)
{
    (void)state;
    for (wildness kind = UNMAPPED; kind < WILDNESS_COUNT; kind++) {
        child_result result = assert_child_says(write_a_wild_slot, &kind, "culprit");
        assert_mentions(&result, "296");
        assert_null(strstr(result.errors, "missed barrier"));
        assert_child_says(write_a_wild_root, &kind, "root");
    }
}

static void refer_to_another_heap(void *unused)
{
    (void)unused;
    struct node *foreign = new_node(fixture_create((tn_gc_options){.name = "abroad"}), 1);
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    new_old_culprit(heap, CULPRIT_WORDS);
    set_item(heap, 0, SLOT, foreign);
    collect(heap, 0);
}

static void store_a_stale_pointer(void *size)
{
    fixture *heap = fixture_create((tn_gc_options){.verify = true, .exact_only = true});
    new_old_culprit(heap, CULPRIT_WORDS);
    void *stale = tn_new_array(heap->mutator, heap->text, *(size_t *)size);
    heap->roots[1] = *(size_t *)size < KIB ? stale : NULL;
    collect(heap, 0);
    churn(heap, KIB);
    set_item(heap, 0, SLOT, stale);
    collect(heap, 0);
}

static void test_foreign_and_stale_pointers_are_told_apart(void **state)
{
    (void)state;
    assert_child_stops(refer_to_another_heap, NULL, "another heap: offset 296 of the culprit");
    assert_child_stops(refer_to_another_heap, NULL, "abroad");
    assert_child_stops(store_a_stale_pointer, &(size_t){24}, "stale pointer: offset 296");
    assert_child_stops(store_a_stale_pointer, &(size_t){MIB}, "stale pointer: offset 296");
}

static void unpin_once_too_often(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){0});
    struct node *node = new_node(heap, 1);
    assert_true(tn_pin(heap->mutator, node));
    tn_unpin(heap->mutator, node);
    tn_unpin(heap->mutator, node);
}

static void hold_a_foreign_object(void *unused)
{
    (void)unused;
    struct node *foreign = new_node(fixture_create((tn_gc_options){0}), 1);
    tn_handle_create(fixture_create((tn_gc_options){0})->mutator, foreign, TN_HANDLE_STRONG);
}

static void allocate_in_release(tn_gc *gc, void *object)
{
    (void)gc;
    new_node(*(fixture **)object, 1);
}

static void release_by_allocating(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){.exact_only = true});
    tn_type type = define_type(heap, (tn_type_spec){.size = 8, .release = allocate_in_release});
    *(fixture **)TN_MUST(tn_new(heap->mutator, type)) = heap;
    collect(heap, 2);
}

static void allocate_in_walk(void *object, void *heap)
{
    (void)object;
    new_node(heap, 1);
}

static void walk_by_allocating(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){0});
    heap->roots[0] = new_node(heap, 1);
    tn_gc_walk(heap->mutator, allocate_in_walk, heap);
}

static void test_a_misused_call_ends_the_process(void **state)
{
    (void)state;
    assert_child_aborts(unpin_once_too_often, NULL, "not pinned");
    assert_child_aborts(hold_a_foreign_object, NULL, "not an object of");
    assert_child_aborts(release_by_allocating, NULL, "callbacks");
    assert_child_aborts(walk_by_allocating, NULL, "callbacks");
}

static void overrun_an_object(void *filler)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    char *text = TN_MUST(tn_new_array(heap->mutator, heap->text, 16));
    heap->roots[0] = new_node(heap, 1);
    memset(text, *(int *)filler, 24);
    assert_false(tn_gc_verify(heap->mutator));
}

static void test_an_overwritten_header_is_found(void **state)
{
    (void)state;
    assert_child_says(overrun_an_object, &(int){'x'}, "header");
    assert_child_says(overrun_an_object, &(int){0xff}, "header");
}

static void test_verifying_moves_nothing(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0});
    root_numbered_nodes(heap, 0, 1000);
    void **before = record_addresses(heap, 0);
    assert_true(tn_gc_verify(heap->mutator));
    assert_int_equal(count_moved(heap, 0, before), 0);
    assert_int_equal(collection_count(heap), 0);
    free(before);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_missed_barrier_is_named_with_its_place),
        cmocka_unit_test(test_the_option_ends_the_process),
        cmocka_unit_test(test_a_wild_reference_is_named_with_its_place),
        cmocka_unit_test(test_foreign_and_stale_pointers_are_told_apart),
        cmocka_unit_test(test_a_misused_call_ends_the_process),
        cmocka_unit_test(test_an_overwritten_header_is_found),
        cmocka_unit_test(test_verifying_moves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
