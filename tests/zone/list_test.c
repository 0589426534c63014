/* The allocator interface and the typed list, on a zone, scratch and a heap. */
#include <string.h>

#include "fixture.h"
#include "support/child.h"
#include "support/pattern.h"
#include "support/test.h"

typedef struct wide {
    _Alignas(256) int number;
    char letter;
} wide;

/* Runs `check` on each kind of allocator, with 1 MiB to spend. */
static void on_each(void (*check)(tn_allocator allocator))
{
    tn_zone_options options = {.budget = budget_of(MIB)};
    tn_zone *zone = TN_MUST(tn_zone_create(&options));
    check(tn_zone_allocator(zone));
    tn_zone_destroy(zone);

    tn_scratch_switch(TN_MUST(tn_scratch_create(&options)));
    check(tn_zone_allocator(tn_scratch_open("list", NULL).zone));
    tn_scratch_destroy(tn_scratch_switch(NULL));

    tn_heap *heap = TN_MUST(tn_heap_create(&(tn_heap_options){.budget = options.budget}));
    check(tn_heap_allocator(heap));
    tn_usage usage = tn_usage_read(options.budget);
    assert_int_equal(usage.allocations, usage.frees);
    tn_heap_destroy(heap);
    tn_budget_destroy(options.budget);
}

static void check_interface(tn_allocator allocator)
{
    assert_null(tn_allocate(allocator, 0, 8));
    tn_release(allocator, NULL, 0, 8);
    assert_refused(tn_allocate(allocator, 8, 3), EINVAL);
    for (size_t alignment = 1; alignment <= 4096; alignment *= 8) {
        char *block = NULL;
        for (size_t old_size = 0, size = 3; size < 50 * KIB; old_size = size, size *= 3) {
            void *between = TN_MUST(tn_allocate(allocator, 1, 1));
            block = tn_resize(allocator, block, old_size, size, alignment);
            assert_true(block_is_aligned(block, alignment));
            assert_true(pattern_holds(block, old_size, old_size));
            pattern_fill(block, size, size);
            assert_refused(tn_resize(allocator, block, size, 2 * MIB, alignment), ENOMEM);
            tn_release(allocator, between, 1, 1);
        }
        block = tn_resize(allocator, block, 19683, 5, alignment);
        assert_true(block_is_aligned(block, alignment) && pattern_holds(block, 5, 19683));
        assert_null(tn_resize(allocator, block, 5, 0, alignment));
    }
}

static void check_against_an_array(tn_allocator allocator)
{
    enum { STEPS = 5000 };
    static int array[STEPS];
    size_t count = 0;
    rng random = rng_start();
    int_list list = TN_LIST_ON(allocator);
    for (int step = 0; step < STEPS; step++) {
        size_t choice = rng_below(&random, 6), index = rng_below(&random, count + 1);
        if (choice == 0 && count) {
            assert_int_equal(TN_LIST_POP(&list), array[--count]);
        } else if (choice == 1 && index < count) {
            TN_LIST_REMOVE(&list, index);
            memmove(array + index, array + index + 1, (--count - index) * sizeof *array);
        } else if (choice == 2) {
            assert_true(TN_LIST_INSERT(&list, index, step));
            memmove(array + index + 1, array + index, (count++ - index) * sizeof *array);
            array[index] = step;
        } else {
            assert_true(TN_LIST_PUSH(&list, array[count++] = step));
        }
        assert_int_equal(list.count, count);
    }
    assert_memory_equal(list.items, array, count * sizeof *array);
    TN_LIST_FREE(&list);
}

static void check_wide_items(tn_allocator allocator)
{
    TN_LIST(wide) list = TN_LIST_ON(allocator);
    assert_true(TN_LIST_PUSH(&list, (wide){1, 'a'}));
    for (int i = 0; i < 200; i++) {
        void *between = TN_MUST(tn_allocate(allocator, 8, 8));
        assert_true(i % 2 ? TN_LIST_PUSH(&list, list.items[0])
                          : TN_LIST_INSERT(&list, 0, list.items[i]));
        assert_true(block_is_aligned(list.items, _Alignof(wide)));
        tn_release(allocator, between, 8, 8);
    }
    while (list.count)
        assert_int_equal(TN_LIST_POP(&list).letter, 'a');
    TN_LIST_FREE(&list);
}

static void check_failure(tn_allocator allocator)
{
    int_list list = TN_LIST_ON(allocator);
    int count = 0;
    while (TN_LIST_PUSH(&list, count))
        count++;
    const int *items = list.items;
    assert_in_range(count, 32 * KIB, MIB / sizeof count);
    assert_false(TN_LIST_INSERT(&list, 0, -1));
    for (size_t extra = SIZE_MAX; extra > MIB; extra /= 2)
        assert_false(TN_LIST_RESERVE(&list, extra));
    assert_ptr_equal(list.items, items);
    assert_int_equal(list.count, count);
    for (int i = 0; i < count; i++)
        REQUIRE(items[i] == i);
    TN_LIST_FREE(&list);
    assert_true(TN_LIST_PUSH(&list, 7) && list.count == 1);
    TN_LIST_FREE(&list);
}

static void blocks_keep_their_contents_and_alignment(void **state)
{
    (void)state;
    on_each(check_interface);
}

static void a_list_matches_an_array(void **state)
{
    (void)state;
    on_each(check_against_an_array);
}

static void items_may_be_over_aligned_structs_from_the_list_itself(void **state)
{
    (void)state;
    on_each(check_wide_items);
}

static void failure_leaves_a_list_intact(void **state)
{
    (void)state;
    on_each(check_failure);
}

static void reserved_room_does_not_move(void **state)
{
    int_list list = TN_LIST_ON(tn_zone_allocator(*state));
    assert_true(TN_LIST_RESERVE(&list, 0));
    assert_int_equal(tn_zone_held_bytes(*state), 0);
    assert_true(TN_LIST_RESERVE(&list, 1000));
    const int *items = list.items;
    zone_fill(*state, 1);
    for (int i = 0; i < 1000; i++)
        assert_true(TN_LIST_PUSH(&list, i));
    assert_ptr_equal(list.items, items);
}

static void arguments_are_evaluated_once(void **state)
{
    int count = 0;
    int_list list = TN_LIST_ON((count++, tn_zone_allocator(*state)));
    assert_true(TN_LIST_RESERVE((count++, &list), (count++, 1u)));
    assert_true(TN_LIST_PUSH((count++, &list), (count++, 5)));
    assert_true(TN_LIST_INSERT((count++, &list), (count++, 0), (count++, 6)));
    TN_LIST_REMOVE((count++, &list), (count++, 1));
    assert_int_equal(TN_LIST_POP((count++, &list)), 6);
    TN_LIST_FREE((count++, &list));
    assert_int_equal(count, 12);
}

static void a_zeroed_list_may_be_freed(void **state)
{
    (void)state;
    int_list list = {0};
    TN_LIST_FREE(&list);
    assert_null(list.items);
}

static void misuse(void *way)
{
    TN_SCRATCH(scratch);
    int_list list = TN_LIST_ON(tn_zone_allocator(scratch)), zeroed = {0};
    REQUIRE(TN_LIST_PUSH(&list, 1) && TN_LIST_PUSH(&list, 2));
    switch (*(int *)way) {
    case 0:
        TN_LIST_INSERT(&list, 3, 0);
        break;
    case 1:
        TN_LIST_REMOVE(&list, 2);
        break;
    case 2:
        TN_LIST_REMOVE(&list, -1);
        break;
    case 3:
        TN_LIST_POP(&zeroed);
        break;
    default:
        TN_LIST_PUSH(&zeroed, 1);
    }
}

static void misuse_ends_the_process(void **state)
{
    (void)state;
    static const char *const messages[] = {
        "index 3 is outside a list of 2 items", "index 2 is outside a list of 2 items",
        "is outside a list of 2 items", "a list of 0 items", "initialize it with TN_LIST_ON"};
    for (int way = 0; way < (int)COUNT_OF(messages); way++)
        assert_child_aborts(misuse, &way, messages[way]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_keep_their_contents_and_alignment),
        cmocka_unit_test(a_list_matches_an_array),
        cmocka_unit_test(items_may_be_over_aligned_structs_from_the_list_itself),
        cmocka_unit_test(failure_leaves_a_list_intact),
        ZONE_TEST(reserved_room_does_not_move),
        ZONE_TEST(arguments_are_evaluated_once),
        cmocka_unit_test(a_zeroed_list_may_be_freed),
        cmocka_unit_test(misuse_ends_the_process),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
