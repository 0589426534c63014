/* What the verifier says, and does not say, during a sliced cycle. */
#include "coroutine.h"
#include "moments.h"

#include "support/child.h"

enum { HOLDER, HIDDEN }; /* roots */

static void store_old_object_plainly(void *unused)
{
    (void)unused;
    fixture *heap = stepped_create((tn_gc_options){.exact_only = true});
    heap->roots[HOLDER] = (void *)new_list(heap, 2);
    heap->roots[HIDDEN] = new_node(heap, 1);
    tn_handle *weak = TN_MUST(tn_handle_create(heap->mutator, heap->roots[HIDDEN], TN_HANDLE_WEAK));
    make_sparse(heap);
    heap->roots[HIDDEN] = NULL;
    go_to_dry_marker(heap);
    ((void **)heap->roots[HOLDER])[1] = tn_handle_get(heap->mutator, weak);
    finish_cycle(heap);
}

static void test_an_object_that_marking_missed_is_named(void **state)
{
    (void)state;
    child_result result = child_run(store_old_object_plainly, NULL);
    assert_true(child_aborted_with(&result, "missed by marking: the node at"));
    assert_true(child_aborted_with(&result, "which offset 8 of the list at"));
}

static size_t traced_after_release_count;

static void trace_box(void *is_released, tn_tracer *tracer)
{
    (void)tracer;
    traced_after_release_count += *(bool *)is_released;
}

static void release_box(tn_gc *gc, void *is_released)
{
    (void)gc;
    *(bool *)is_released = true;
    released_count++;
}

static void test_a_released_object_is_not_traced(void **state)
{
    (void)state;
    fixture *heap = stepped_create((tn_gc_options){.exact_only = true});
    tn_type box = define_type(
        heap, (tn_type_spec){.name = "box", .size = 8, .trace = trace_box, .release = release_box});
    heap->roots[HOLDER] = TN_MUST(tn_new(heap->mutator, box));
    make_sparse(heap);
    heap->roots[HOLDER] = NULL;
    go_to_phase(heap, GC_FILING);
    assert_int_equal(released_count, 1);
    assert_true(tn_gc_verify(heap->mutator));
    assert_int_equal(traced_after_release_count, 0);
    fixture_destroy(heap);
}

/* Where the next pinned objects will be born, as the end of a buffer or a stale word could be. */
static void point_past_last_pinned(coroutine *self)
{
    char *volatile words[128];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = (char *)self->argument + (i + 1) * NODE_BYTES;
    yield(self);
    REQUIRE(words[0]);
}

static NOINLINE void make_pinned_garbage(fixture *heap)
{
    for (int i = 0; i < 4; i++)
        REQUIRE(tn_new_pinned(heap->mutator, heap->node, 0));
}

static void test_a_stray_word_on_a_fiber_is_no_fault(void **state)
{
    (void)state;
    fixture *heap = stepped_create((tn_gc_options){0});
    coroutine *top = coroutine_of_thread(heap);
    coroutine *holder = coroutine_create(heap, point_past_last_pinned, 0);
    make_sparse(heap);

    holder->argument = TN_MUST(tn_new_pinned(heap->mutator, heap->node, 0));
    resume(top, holder);
    go_to_dry_marker(heap);
    make_pinned_garbage(heap);
    scrub_stack();
    finish_cycle(heap);
    assert_int_equal(phase_of(heap), GC_IDLE);
    coroutine_destroy(holder);
    free(top);
    fixture_destroy(heap);
}

int main(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "1"));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_object_that_marking_missed_is_named),
        cmocka_unit_test(test_a_released_object_is_not_traced),
        cmocka_unit_test(test_a_stray_word_on_a_fiber_is_no_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
