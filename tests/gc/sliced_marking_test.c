/* Moving the only reference to an old object, at each moment of a cycle, to each kind of place.
 * While the cycle marks, it comes from a weak handle, so the marker cannot have seen it before. */
#include "coroutine.h"
#include "moments.h"
#include "ways.h"

enum { HOLDER, HIDDEN, SPARE }; /* roots */
enum { TREASURE = 77, MEDIUM_COUNT = 200, LARGE_COUNT = 12000, LONG_COPY_COUNT = 1000 };

static fixture *heap;
static tn_handle *source;
static uintptr_t first_address;

static void open_heap(bool scans_stacks)
{
    heap = stepped_create((tn_gc_options){.exact_only = !scans_stacks});
}

/* The treasure heads a chain, which only a scan of it can keep. */
static NOINLINE void bury_treasure(void)
{
    REQUIRE(root_chain(heap, HIDDEN, TREASURE + 1) == TREASURE + 1);
    source =
        TN_MUST(tn_handle_create(heap->mutator, heap->roots[HIDDEN],
                                 moment_phase() == GC_MARKING ? TN_HANDLE_WEAK : TN_HANDLE_STRONG));
}

static void reach_moment(void)
{
    bury_treasure();
    make_sparse(heap);
    first_address = ~(uintptr_t)heap->roots[HIDDEN];
    heap->roots[HIDDEN] = NULL;
    go_to_moment(heap);
}

static void *take_treasure(void)
{
    void *treasure = tn_handle_get(heap->mutator, source);
    REQUIRE(treasure);
    tn_handle_destroy(heap->mutator, source);
    return treasure;
}

static void check_treasure(void *treasure)
{
    heap->roots[HIDDEN] = treasure;
    assert_true(chain_is_whole(heap, HIDDEN, TREASURE + 1));
}

static void check_moved_and_close(void *treasure)
{
    check_treasure(treasure);
    assert_true(~(uintptr_t)treasure != first_address);
    fixture_destroy(heap);
}

static void hide_in_list(size_t count, void (*put)(void **list, size_t index))
{
    open_heap(false);
    heap->roots[HOLDER] = (void *)new_list(heap, count);
    reach_moment();
    put((void **)heap->roots[HOLDER], count - 1);
    finish_cycle(heap);
    check_moved_and_close(item_at(heap, HOLDER, count - 1));
}

static void put_by_store(void **list, size_t index)
{
    tn_store(heap->mutator, (void *)list, (void *)&list[index], take_treasure());
}

static void put_by_swap(void **list, size_t index)
{
    assert_null(tn_compare_and_swap(heap->mutator, (void *)list, (void *)&list[index], NULL,
                                    take_treasure()));
}

static void put_plainly(void **list, size_t index)
{
    tn_will_change(heap->mutator, (void *)list);
    list[index] = take_treasure();
}

static void put_by_copy(void **list, size_t index)
{
    static void *items[LONG_COPY_COUNT];
    size_t count = index < LONG_COPY_COUNT ? 1 : LONG_COPY_COUNT;
    items[LONG_COPY_COUNT - 1] = take_treasure();
    tn_store_range(heap->mutator, (void *)list, (void *)&list[index + 1 - count],
                   (void *)&items[LONG_COPY_COUNT - count], count * sizeof(void *));
}

/* A small holder is remembered whole, a medium one by slot, and a large one by card too. */
static void test_in_an_old_list(void **state)
{
    (void)state;
    hide_in_list(2, put_by_store);
    hide_in_list(MEDIUM_COUNT, put_by_swap);
    hide_in_list(MEDIUM_COUNT, put_by_copy);
    hide_in_list(LARGE_COUNT, put_by_store);
    hide_in_list(LARGE_COUNT, put_plainly);
    hide_in_list(LARGE_COUNT, put_by_copy);
}

static void test_in_a_tagged_value(void **state)
{
    (void)state;
    open_heap(false);
    tn_type values = define_type(heap, (tn_type_spec){.name = "values", .tail = TN_TAIL_VALUES});
    heap->roots[HOLDER] = TN_MUST(tn_new_array(heap->mutator, values, LARGE_COUNT));
    reach_moment();
    tn_value *holder = heap->roots[HOLDER];
    tn_store_value(heap->mutator, holder, &holder[1], tagged(take_treasure()));
    finish_cycle(heap);
    check_moved_and_close(untagged(holder[1]));
}

/* A pinned holder is born old. The young collection ages the others without promoting them. */
static void hide_in_new_list(size_t count, bool is_pinned)
{
    open_heap(false);
    reach_moment();
    heap->roots[HOLDER] = is_pinned ? TN_MUST(tn_new_pinned(heap->mutator, heap->list, count))
                                    : (void *)new_list(heap, count);
    set_item(heap, HOLDER, 0, take_treasure());
    collect(heap, 0);
    finish_cycle(heap);
    check_moved_and_close(item_at(heap, HOLDER, 0));
}

static void test_in_a_new_list(void **state)
{
    (void)state;
    hide_in_new_list(2, false);
    hide_in_new_list(2, true);
    hide_in_new_list(LARGE_COUNT, false);
}

static void test_in_a_root(void **state)
{
    (void)state;
    open_heap(false);
    reach_moment();
    heap->roots[SPARE] = take_treasure();
    finish_cycle(heap);
    check_moved_and_close(heap->roots[SPARE]);
}

static void test_in_an_old_handle(void **state)
{
    (void)state;
    open_heap(false);
    tn_handle *handle = TN_MUST(tn_handle_create(heap->mutator, NULL, TN_HANDLE_STRONG));
    reach_moment();
    tn_handle_set(heap->mutator, handle, take_treasure());
    finish_cycle(heap);
    check_moved_and_close(tn_handle_get(heap->mutator, handle));
}

static void test_under_a_pin(void **state)
{
    (void)state;
    open_heap(false);
    reach_moment();
    void *treasure = take_treasure();
    assert_true(tn_pin(heap->mutator, treasure));
    finish_cycle(heap);
    check_treasure(treasure);
    fixture_destroy(heap);
}

static void trace_buffer(void *object, tn_tracer *tracer)
{
    void **buffer = *(void ***)object;
    if (buffer)
        tn_trace_ref(tracer, (void *)buffer);
}

static void test_in_a_traced_buffer(void **state)
{
    (void)state;
    static void *buffer;
    buffer = NULL;
    open_heap(false);
    tn_type type =
        define_type(heap, (tn_type_spec){.name = "box", .size = 8, .trace = trace_buffer});
    heap->roots[HOLDER] = TN_MUST(tn_new_pinned(heap->mutator, type, 0));
    *(void ***)heap->roots[HOLDER] = &buffer;
    reach_moment();
    tn_will_change(heap->mutator, heap->roots[HOLDER]);
    buffer = take_treasure();
    finish_cycle(heap);
    check_moved_and_close(buffer);
}

static void hold_treasure(coroutine *self)
{
    yield(self);
    void *treasure = take_treasure();
    yield(self);
    heap->roots[SPARE] = treasure;
}

static void test_on_a_suspended_fiber(void **state)
{
    (void)state;
    open_heap(true);
    coroutine *top = coroutine_of_thread(heap), *holder = coroutine_create(heap, hold_treasure, 0);
    resume(top, holder);
    reach_moment();
    resume(top, holder);
    scrub_stack();
    finish_cycle(heap);
    resume(top, holder);
    check_treasure(heap->roots[SPARE]);
    coroutine_destroy(holder);
    free(top);
    fixture_destroy(heap);
}

static void *store_and_exit(void *unused)
{
    (void)unused;
    tn_mutator *m = TN_MUST(tn_gc_attach(heap->gc));
    tn_store(m, heap->roots[HOLDER], heap->roots[HOLDER], tn_handle_get(m, source));
    tn_handle_destroy(m, source);
    return NULL;
}

static void test_by_a_thread_that_then_exits(void **state)
{
    (void)state;
    open_heap(false);
    heap->roots[HOLDER] = (void *)new_list(heap, LARGE_COUNT);
    reach_moment();
    join_blocked(heap, thread_start(store_and_exit, NULL));
    finish_cycle(heap);
    check_moved_and_close(item_at(heap, HOLDER, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_in_an_old_list),
        cmocka_unit_test(test_in_a_tagged_value),
        cmocka_unit_test(test_in_a_new_list),
        cmocka_unit_test(test_in_a_root),
        cmocka_unit_test(test_in_an_old_handle),
        cmocka_unit_test(test_under_a_pin),
        cmocka_unit_test(test_in_a_traced_buffer),
        cmocka_unit_test(test_on_a_suspended_fiber),
        cmocka_unit_test(test_by_a_thread_that_then_exits),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
