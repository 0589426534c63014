/* The heap meets its limit at each moment of a cycle. It refuses only what does not fit beside the
 * live objects, though the cycle has marked others, and it loses nothing. */
#include "moments.h"

#include <errno.h>

#include "support/pattern.h"

enum { NODES, TEXTS, WEAK }; /* roots */
enum { NODE_COUNT = 200, TEXT_COUNT = 400, SMALL_BYTES = 12000, LARGE_BYTES = 200000 };

#define LIMIT_BYTES (4 * MIB)

static fixture *heap;

/* The odd nodes are dead, and have finalizers. */
static int create(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){.exact_only = true, .limit_bytes = LIMIT_BYTES});
    tn_type weak = define_type(heap, (tn_type_spec){.name = "weak", .tail = TN_TAIL_WEAK_REFS});
    heap->roots[TEXTS] = (void *)new_list(heap, TEXT_COUNT);
    heap->roots[WEAK] = TN_MUST(tn_new_array(heap->mutator, weak, NODE_COUNT));
    heap->roots[NODES] = (void *)new_list(heap, NODE_COUNT);
    for (size_t i = 0; i < NODE_COUNT; i++) {
        struct node *node = new_node(heap, (long)i);
        set_item(heap, NODES, i, node);
        set_item(heap, WEAK, i, node);
        REQUIRE(tn_set_finalizer(heap->mutator, node, count_finalizer, (void *)i));
    }
    make_sparse(heap);
    drop_odd_items(heap, NODES);
    return 0;
}

static int destroy(void **state)
{
    (void)state;
    bool has_passed_limit = stats_of(heap).peak_held_bytes > LIMIT_BYTES;
    fixture_destroy(heap);
    return has_passed_limit || finalized_count != NODE_COUNT;
}

static void check_nodes(void)
{
    tn_gc_run_finalizers(heap->mutator);
    assert_int_equal(finalized_count, NODE_COUNT / 2);
    assert_true(nodes_are_numbered(heap, NODES));
    for (size_t i = 0; i < NODE_COUNT; i++)
        assert_ptr_equal(item_at(heap, WEAK, i), item_at(heap, NODES, i));
}

enum { PATTERN_BYTES = 256 };

/* Returns how many it kept before one was refused. */
static size_t fill(size_t size)
{
    for (size_t i = 0;; i++) {
        assert_in_range(i, 0, TEXT_COUNT - 1);
        errno = 0;
        char *text = tn_new_array(heap->mutator, heap->text, size);
        if (!text) {
            assert_int_equal(errno, ENOMEM);
            return i;
        }
        pattern_fill(text + size - PATTERN_BYTES, PATTERN_BYTES, i);
        set_item(heap, TEXTS, i, text);
    }
}

static void check_and_drop_texts(size_t count, size_t size)
{
    for (size_t i = 0; i < count; i++) {
        const char *text = item_at(heap, TEXTS, i);
        assert_true(pattern_holds(text + size - PATTERN_BYTES, PATTERN_BYTES, i));
        set_item(heap, TEXTS, i, NULL);
    }
}

static void fill_and_recover(size_t size)
{
    go_to_moment(heap);
    size_t count = fill(size);
    assert_in_range(count * size, LIMIT_BYTES * 2 / 3, LIMIT_BYTES);
    check_nodes();
    check_and_drop_texts(count, size);
    finish_cycle(heap);
    check_nodes();
}

static void test_small_objects_fill_it(void **state)
{
    (void)state;
    fill_and_recover(SMALL_BYTES);
}

static void test_large_objects_fill_it(void **state)
{
    (void)state;
    fill_and_recover(LARGE_BYTES);
}

static void *new_half(void)
{
    return tn_new_array(heap->mutator, heap->text, LIMIT_BYTES / 2);
}

static void test_what_died_after_it_was_marked_makes_room(void **state)
{
    (void)state;
    set_item(heap, TEXTS, 0, TN_MUST(new_half()));
    go_to_moment(heap);
    set_item(heap, TEXTS, 0, NULL);
    assert_non_null(new_half());
    assert_true(stats_of(heap).fallbacks[TN_FALLBACK_LIMIT] > 0);
    check_nodes();
}

static void test_a_refusal_leaves_the_heap_collecting_in_slices(void **state)
{
    (void)state;
    set_item(heap, TEXTS, 0, TN_MUST(new_half()));
    go_to_moment(heap);
    assert_null(new_half());
    uint64_t sliced_before = stats_of(heap).sliced_collections;
    finish_cycle(heap);
    finish_cycle(heap);
    assert_true(stats_of(heap).sliced_collections > sliced_before);
    check_nodes();
}

/* Handles cannot collect, so the cycle has to go on with no room for its own tables. */
static void test_handles_take_all_the_room(void **state)
{
    (void)state;
    static tn_handle *handles[LIMIT_BYTES / sizeof(void *)];
    set_item(heap, TEXTS, 0, TN_MUST(new_half()));
    go_to_moment(heap);
    void *node = item_at(heap, NODES, 2);
    size_t count = 0;
    while ((handles[count] = tn_handle_create(heap->mutator, node, TN_HANDLE_WEAK)))
        count++;
    assert_int_equal(errno, ENOMEM);
    tn_gc_work_until(heap->mutator, UINT64_MAX);
    collect(heap, 2);
    for (size_t i = 0; i < count; i++) {
        assert_ptr_equal(tn_handle_get(heap->mutator, handles[i]), item_at(heap, NODES, 2));
        tn_handle_destroy(heap->mutator, handles[i]);
    }
    check_nodes();
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, create, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_small_objects_fill_it),
        TEST(test_large_objects_fill_it),
        TEST(test_what_died_after_it_was_marked_makes_room),
        TEST(test_a_refusal_leaves_the_heap_collecting_in_slices),
        TEST(test_handles_take_all_the_room),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
