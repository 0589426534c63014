/* The verifier names damage to each of the collector's own tables. */
#include "fixture.h"
#include "gc/heap.h"
#include "support/child.h"
#include "support/test.h"

typedef struct damage {
    void (*inflict)(fixture *heap);
    const char *message;
} damage;

/* Root 0 is an old node, 1 an old large list, and 2 a young node. */
static void inflict_and_verify(void *argument)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    heap->roots[0] = new_node(heap, 0);
    heap->roots[1] = new_list(heap, 100000);
    collect(heap, 2);
    heap->roots[2] = new_node(heap, 2);
    REQUIRE(tn_gc_verify(heap->mutator));
    ((const damage *)argument)->inflict(heap);
    if (!tn_gc_verify(heap->mutator))
        abort();
}

static void bend_a_brick(fixture *heap)
{
    gc_block_of(heap->roots[2])->bricks[100] = (uint16_t)gc_word_in_block(heap->roots[2]);
}

static void dirty_a_card_alone(fixture *heap)
{
    gc_cards_of(heap->roots[1]).cards[77] = 1;
}

static void store_through_cards(fixture *heap)
{
    void **list = heap->roots[1];
    for (size_t i = 0; !(gc_header(heap->roots[1]) & GC_REMEMBERED); i++)
        tn_store(heap->mutator, list, &list[0], i % 2 ? NULL : heap->roots[2]);
    tn_store(heap->mutator, list, &list[5000], heap->roots[2]);
    REQUIRE(tn_gc_verify(heap->mutator));
}

static void clean_a_needed_card(fixture *heap)
{
    store_through_cards(heap);
    gc_cards_of(heap->roots[1]).cards[5000 / GC_CARD_WORDS] = 0;
}

static void drop_a_remembered_object(fixture *heap)
{
    struct node *old = heap->roots[0];
    tn_store(heap->mutator, old, &old->left, heap->roots[2]);
    gc_mutator_of(heap->mutator)->remembered.objects.count = 0;
}

static void add_a_start_inside_an_object(fixture *heap)
{
    gc_finish_sweeps(heap->gc);
    gc_note_start(heap->roots[0]);
}

static void leave_a_mark(fixture *heap)
{
    gc_mark_words(gc_base_of(heap->roots[2]), 1);
}

static void unwatch_an_old_object(fixture *heap)
{
    gc_set_header(heap->roots[0], gc_header(heap->roots[0]) & ~(uint64_t)GC_WATCHED);
}

static void test_each_kind_of_damage_is_named(void **state)
{
    (void)state;
    damage kinds[] = {
        {bend_a_brick, "brick 100"},
        {dirty_a_card_alone, "card 77"},
        {clean_a_needed_card, "missed barrier: offset 40000"},
        {drop_a_remembered_object, "1 objects are flagged as remembered, and 0 are listed"},
        {add_a_start_inside_an_object, "damaged object header"},
        {leave_a_mark, "stray bits"},
        {unwatch_an_old_object, "damaged object header"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_child_aborts(inflict_and_verify, &kinds[i], kinds[i].message);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_each_kind_of_damage_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
