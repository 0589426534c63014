/* tn_will_change waits out a marker that may be reading the object, whatever has unwatched it. */
#include "moments.h"

#include "gc/heap.h"
#include "support/thread.h"

#include <sched.h>

enum { HOLDER }; /* a root */

static atomic_bool is_marking, may_write;

/* Stands for a marker in the middle of an object. Returns whether the writer waited for it. */
static void *hold_work_lock(void *argument)
{
    tn_gc *gc = argument;
    gc_lock_work(gc);
    is_marking = true;
    while (!atomic_load(&gc->work_wanted) && !may_write)
        sched_yield();
    bool has_waited = !may_write;
    tn_lock_release(&gc->work_lock);
    return has_waited ? gc : NULL;
}

static bool will_change_waits(fixture *heap)
{
    is_marking = may_write = false;
    pthread_t marker = thread_start(hold_work_lock, heap->gc);
    while (!is_marking)
        sched_yield();
    tn_will_change(heap->mutator, heap->roots[HOLDER]);
    may_write = true;
    return thread_join(marker) != NULL;
}

static void check_waits_once(size_t count, void (*before)(fixture *heap))
{
    fixture *heap = stepped_create((tn_gc_options){.exact_only = true});
    heap->roots[HOLDER] = (void *)new_list(heap, count);
    make_sparse(heap);
    go_to_phase(heap, GC_MARKING);
    if (before)
        before(heap);
    assert_true(tn_gc_verify(heap->mutator));
    assert_true(will_change_waits(heap));
    assert_false(will_change_waits(heap));
    finish_cycle(heap);
    fixture_destroy(heap);
}

static void store_young(fixture *heap)
{
    set_item(heap, HOLDER, 0, new_node(heap, 0));
}

static void copy_slot(fixture *heap)
{
    void **list = (void **)heap->roots[HOLDER];
    tn_store_range(heap->mutator, (void *)list, (void *)list, (void *)(list + 1), sizeof *list);
}

static void test_plain_writes_wait_for_the_marker(void **state)
{
    (void)state;
    check_waits_once(2, NULL);
    check_waits_once(2, store_young);
    check_waits_once(4000, copy_slot);
}

int main(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "1"));
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_plain_writes_wait_for_the_marker)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
