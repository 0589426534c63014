/* What the stack points at stays alive and in place, and nothing else is held back by it. */
#include "fixture.h"

#include "support/pattern.h"
#include "support/test.h"

enum { COUNT = 2000, PIN_COUNT = 40, PIN_STRIDE = COUNT / PIN_COUNT };

static NOINLINE void pin_some(const fixture *heap, char *volatile *pins, size_t offset)
{
    char **list = heap->roots[0];
    for (size_t i = 0; i < PIN_COUNT; i++)
        pins[i] = list[i * PIN_STRIDE] + offset;
}

static NOINLINE bool pinned_are_in_place(const fixture *heap, void *const *before)
{
    void **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i += PIN_STRIDE)
        if (list[i] != before[i])
            return false;
    return true;
}

static void test_a_pinned_object_stays_while_its_neighbours_move(void **state)
{
    (void)state;
    static const size_t offsets[] = {0, 1, 8, sizeof(struct node) - 1, sizeof(struct node)};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        fixture *heap = fixture_create((tn_gc_options){0});
        root_numbered_nodes(heap, 0, COUNT);
        churn(heap, 100 * KIB);
        char *volatile pins[PIN_COUNT];
        pin_some(heap, pins, offsets[i]);
        void **before = record_addresses(heap, 0);

        /* Just past one object is also inside the next, at its hidden word. */
        size_t most_pinned = offsets[i] == sizeof(struct node) ? 2 * PIN_COUNT : PIN_COUNT;
        collect(heap, 0);
        assert_in_range(count_moved(heap, 0, before), COUNT - most_pinned - STRAY_PINS,
                        COUNT - PIN_COUNT);
        for (int generation = 0; generation <= 2; generation++) {
            churn(heap, MIB);
            collect(heap, generation);
        }
        compact(heap);
        assert_true(pinned_are_in_place(heap, before));
        assert_true(nodes_are_numbered(heap, 0));

        for (size_t pin = 0; pin < PIN_COUNT; pin++)
            pins[pin] = NULL;
        free(before);
        fixture_destroy(heap);
    }
}

static NOINLINE char *new_text_by_offset(fixture *heap, size_t size, size_t offset)
{
    char *text = TN_MUST(tn_new_array(heap->mutator, heap->text, size));
    pattern_fill(text, size, size);
    return text + offset;
}

/* Among these, an object that ends exactly where its span does. */
static void test_a_pointer_inside_or_past_keeps_an_object_of_any_size(void **state)
{
    (void)state;
    static const size_t sizes[] = {1, 8, 4000, 84000, 85000, BLOCK_BYTES - 8, BLOCK_BYTES, 3 * MIB};
    fixture *heap = fixture_create((tn_gc_options){.stress = 1000000});
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (size_t offset = sizes[i] / 2; offset <= sizes[i]; offset += (sizes[i] + 1) / 2) {
            char *volatile pin = new_text_by_offset(heap, sizes[i], offset);
            collect(heap, 0);
            collect(heap, 0);
            collect(heap, 2);
            compact(heap);
            assert_true(stats_of(heap).live_bytes >= sizes[i]);
            assert_true(pattern_holds(pin - offset, sizes[i], sizes[i]));
            pin = NULL;
        }
    }
    fixture_destroy(heap);
}

static NOINLINE struct node *new_shared_target(fixture *heap)
{
    struct node *target = new_node(heap, -7), **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i++)
        tn_store(heap->mutator, list[i], &list[i]->left, target);
    return target;
}

static NOINLINE bool all_share_the_target(const fixture *heap)
{
    struct node **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i++)
        if (list[i]->left != list[0]->left)
            return false;
    return list[0]->left->value == -7;
}

/* They must stay remembered for as long as the pin keeps it young, and then follow it. */
static void test_many_old_objects_refer_to_a_pinned_one(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.verify = true});
    root_numbered_nodes(heap, 0, COUNT);
    collect(heap, 2);
    struct node *volatile pin = new_shared_target(heap);
    for (int round = 0; round < 10; round++) {
        if (round == 6) {
            assert_int_equal(pin->value, -7);
            pin = NULL;
        }
        collect(heap, 0);
        churn(heap, 300 * KIB);
        assert_true(all_share_the_target(heap));
    }
    fixture_destroy(heap);
}

static void test_pins_do_not_cost_a_block_each(void **state)
{
    (void)state;
    enum { ROUNDS = 400 };
    fixture *heap = fixture_create((tn_gc_options){0});
    struct node *volatile pins[ROUNDS] = {0};
    for (long i = 0; i < ROUNDS; i++) {
        churn(heap, 20 * KIB);
        pins[i] = new_node(heap, i);
        collect(heap, 0);
    }
    assert_in_range(stats_of(heap).peak_held_bytes, 1, ROUNDS * BLOCK_BYTES / 10);
    for (long i = 0; i < ROUNDS; i++)
        assert_int_equal(pins[i]->value, i);
    fixture_destroy(heap);
}

static NOINLINE void point_at(void *volatile *words, void *const *addresses)
{
    for (size_t i = 0; i < COUNT; i++)
        words[i] = (char *)addresses[i] + i % 32;
}

static NOINLINE void give_each_a_child_and_drop_most(fixture *heap)
{
    struct node **list = heap->roots[0];
    for (size_t i = 0; i < COUNT; i++) {
        struct node *parent = list[i];
        tn_store(heap->mutator, parent, &parent->left, new_list(heap, i % 50 ? 2 : 11000));
        if (i % PIN_STRIDE != 1)
            tn_store(heap->mutator, list, &list[i], NULL);
    }
}

/* Such a word must not revive a dead object, whose fields dangle. */
static void test_stale_words_that_point_at_dead_objects_are_harmless(void **state)
{
    (void)state;
    for (int generation = 0; generation <= 2; generation += 2) {
        fixture *heap = fixture_create((tn_gc_options){.verify = true});
        root_numbered_nodes(heap, 0, COUNT);
        if (generation == 2)
            collect(heap, 2);
        void **dead = record_addresses(heap, 0);
        give_each_a_child_and_drop_most(heap);
        collect(heap, generation);

        void *volatile stale[COUNT];
        point_at(stale, dead);
        collect(heap, 0);
        churn(heap, MIB);
        collect(heap, 2);
        compact(heap);
        assert_true(nodes_are_numbered(heap, 0));
        for (size_t i = 0; i < COUNT; i++)
            stale[i] = NULL;
        free(dead);
        fixture_destroy(heap);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_pinned_object_stays_while_its_neighbours_move),
        cmocka_unit_test(test_a_pointer_inside_or_past_keeps_an_object_of_any_size),
        cmocka_unit_test(test_many_old_objects_refer_to_a_pinned_one),
        cmocka_unit_test(test_pins_do_not_cost_a_block_each),
        cmocka_unit_test(test_stale_words_that_point_at_dead_objects_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
