/* Weak fields and arrays keep nothing alive, follow what moves, and are cleared for what dies. */
#include "ways.h"

enum { TARGETS, HOLDER };

static tn_type weak_array(fixture *heap, tn_tail tail)
{
    return define_type(heap, (tn_type_spec){.name = "weak array", .tail = tail});
}

static void point_at_targets(fixture *heap, size_t count, bool is_tagged)
{
    root_numbered_nodes(heap, TARGETS, count);
    tn_value *holder = heap->roots[HOLDER];
    for (size_t i = 0; i < count; i++) {
        if (is_tagged)
            tn_store_value(heap->mutator, holder, &holder[i], tagged(item_at(heap, TARGETS, i)));
        else
            set_item(heap, HOLDER, i, item_at(heap, TARGETS, i));
    }
}

static void assert_follows_targets(fixture *heap, size_t count, bool is_tagged)
{
    const tn_value *holder = heap->roots[HOLDER];
    for (size_t i = 0; i < count; i++) {
        void *found = is_tagged ? untagged(tn_load_weak_value(heap->mutator, &holder[i]))
                                : tn_load_weak(heap->mutator, &holder[i]);
        assert_ptr_equal(found, item_at(heap, TARGETS, i));
    }
    assert_true(nodes_are_numbered(heap, TARGETS));
}

/* The sizes are remembered whole, by slot and by card. */
static void check_arrays(fixture *heap, bool is_tagged, bool is_old)
{
    static const size_t counts[] = {10, 1000, 12000};
    tn_type type = weak_array(heap, is_tagged ? TN_TAIL_WEAK_VALUES : TN_TAIL_WEAK_REFS);
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        heap->roots[HOLDER] = TN_MUST(tn_new_array(heap->mutator, type, counts[i]));
        if (is_old)
            collect(heap, 2);
        point_at_targets(heap, counts[i], is_tagged);
        way_age(heap);
        assert_follows_targets(heap, counts[i], is_tagged);
        drop_odd_items(heap, TARGETS);
        way_collect(heap);
        assert_follows_targets(heap, counts[i], is_tagged);
        collect(heap, 1);
        assert_follows_targets(heap, counts[i], is_tagged);
    }
}

static void test_a_young_array(void **state)
{
    check_arrays(*state, false, false);
}

static void test_an_old_array(void **state)
{
    check_arrays(*state, false, true);
}

static void test_a_young_array_of_values(void **state)
{
    check_arrays(*state, true, false);
}

static void test_an_old_array_of_values(void **state)
{
    check_arrays(*state, true, true);
}

typedef struct mixed {
    struct node *strong, *weak;
    tn_value weak_value, number;
    char gap[600];
    struct node *far;
    tn_value far_value;
} mixed;

static void test_weak_fields_beside_strong_ones(void **state)
{
    enum { COUNT = 300 };
    fixture *heap = *state;
    tn_mutator *m = heap->mutator;
    const tn_field fields[] = {TN_FIELD(mixed, far, TN_FIELD_WEAK_REF),
                               TN_FIELD(mixed, far_value, TN_FIELD_WEAK_VALUE)};
    uint64_t values = TN_REF(mixed, weak_value) | TN_REF(mixed, number);
    tn_type type = define_type(heap, (tn_type_spec){.size = sizeof(mixed),
                                                    .refs = TN_REF(mixed, strong),
                                                    .values = values,
                                                    .weak = TN_REF(mixed, weak) | values,
                                                    .fields = fields,
                                                    .field_count = COUNT_OF(fields)});
    root_numbered_nodes(heap, TARGETS, COUNT);
    heap->roots[HOLDER] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        mixed *holder = TN_MUST(tn_new(m, type));
        void *target = item_at(heap, TARGETS, i);
        tn_store(m, holder, &holder->strong, i % 2 ? NULL : target);
        tn_store(m, holder, &holder->weak, target);
        tn_store(m, holder, &holder->far, target);
        tn_store_value(m, holder, &holder->weak_value, tagged(target));
        tn_store_value(m, holder, &holder->far_value, tagged(target));
        tn_store_value(m, holder, &holder->number, i * 8);
        set_item(heap, HOLDER, i, holder);
    }
    way_age(heap);
    heap->roots[TARGETS] = NULL;
    way_collect(heap);
    for (size_t i = 0; i < COUNT; i++) {
        const mixed *holder = item_at(heap, HOLDER, i);
        assert_true(i % 2 || holder->strong->value == (long)i);
        assert_ptr_equal(tn_load_weak(m, &holder->weak), holder->strong);
        assert_ptr_equal(tn_load_weak(m, &holder->far), holder->strong);
        assert_int_equal(tn_load_weak_value(m, &holder->weak_value), tagged(holder->strong));
        assert_int_equal(tn_load_weak_value(m, &holder->far_value), tagged(holder->strong));
        assert_int_equal(tn_load_weak_value(m, &holder->number), i * 8);
    }
}

static void test_large_and_pinned_targets(void **state)
{
    fixture *heap = *state;
    heap->roots[HOLDER] = tn_new_pinned(heap->mutator, weak_array(heap, TN_TAIL_WEAK_REFS), 4);
    heap->roots[TARGETS] = new_list(heap, 4);
    for (size_t i = 0; i < 4; i++) {
        void *target = TN_MUST(i < 2 ? tn_new_array(heap->mutator, heap->text, 100000)
                                     : tn_new_pinned(heap->mutator, heap->node, 0));
        set_item(heap, TARGETS, i, target);
        set_item(heap, HOLDER, i, target);
    }
    way_age(heap);
    drop_odd_items(heap, TARGETS);
    way_collect(heap);
    assert_null(item_at(heap, HOLDER, 1));
    collect(heap, 2);
    for (size_t i = 0; i < 4; i++)
        assert_ptr_equal(item_at(heap, HOLDER, i), item_at(heap, TARGETS, i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAY_TEST(test_a_young_array),
        WAY_TEST(test_an_old_array),
        WAY_TEST(test_a_young_array_of_values),
        WAY_TEST(test_an_old_array_of_values),
        WAY_TEST(test_weak_fields_beside_strong_ones),
        WAY_TEST(test_large_and_pinned_targets),
    };
    return run_in_every_way(tests, COUNT_OF(tests));
}
