/* tn_store_range at each moment of a cycle, on structs with plain bytes among their slots. */
#include "moments.h"

#include <string.h>

#include "support/pattern.h"

enum { TABLE, NODES }; /* roots */
enum { SHORT_COUNT = 20, LONG_COUNT = 4000, NODE_COUNT = 300 };

struct row {
    char label[16];
    struct node *node;
};

static fixture *heap;
static tn_type table_type;

static int create(void **state)
{
    (void)state;
    heap = stepped_create((tn_gc_options){.exact_only = true});
    table_type = define_type(heap, (tn_type_spec){.name = "table",
                                                  .tail = TN_TAIL_STRUCTS,
                                                  .element = {.size = sizeof(struct row),
                                                              .refs = TN_REF(struct row, node)}});
    return 0;
}

static int destroy(void **state)
{
    (void)state;
    fixture_destroy(heap);
    return 0;
}

/* A marker may be reading, so the copy goes by words where it can, and by bytes at its ends. */
static void test_odd_sizes_and_places_overlap_as_in_memmove(void **state)
{
    (void)state;
    char expected[SHORT_COUNT * sizeof(struct row)] = {0};
    heap->roots[TABLE] = TN_MUST(tn_new_array(heap->mutator, table_type, SHORT_COUNT));
    root_numbered_nodes(heap, NODES, NODE_COUNT);
    make_sparse(heap);
    go_to_moment(heap);
    char *table = heap->roots[TABLE];
    for (size_t to = 0; to < 16; to++) {
        for (size_t from = 0; from < 16; from++) {
            for (size_t size = 0; size <= 16 - tn_max(to, from); size++) {
                pattern_fill(table, 16, size);
                pattern_fill(expected, 16, size);
                memmove(expected + to, expected + from, size);
                tn_store_range(heap->mutator, table, table + to, table + from, size);
                assert_memory_equal(table, expected, sizeof expected);
            }
        }
    }
}

static void test_a_long_copy_into_a_large_table_keeps_old_and_young_objects(void **state)
{
    (void)state;
    static struct row rows[NODE_COUNT];
    heap->roots[TABLE] = TN_MUST(tn_new_array(heap->mutator, table_type, LONG_COUNT));
    root_numbered_nodes(heap, NODES, NODE_COUNT);
    make_sparse(heap);
    go_to_moment(heap);
    for (size_t i = 0; i < NODE_COUNT; i += 100)
        set_item(heap, NODES, i, new_node(heap, (long)i));
    for (size_t i = 0; i < NODE_COUNT; i++) {
        memset(rows[i].label, 0xff, sizeof rows[i].label);
        rows[i].node = item_at(heap, NODES, i);
        set_item(heap, NODES, i, NULL);
    }
    struct row *table = heap->roots[TABLE];
    tn_store_range(heap->mutator, table, &table[LONG_COUNT - NODE_COUNT], rows, sizeof rows);
    finish_cycle(heap);
    finish_cycle(heap);
    for (size_t i = 0; i < NODE_COUNT; i++) {
        const struct row *row = &table[LONG_COUNT - NODE_COUNT + i];
        assert_int_equal(row->node->value, i);
        assert_memory_equal(row->label, rows[i].label, sizeof row->label);
    }
}

#define TEST(test) cmocka_unit_test_setup_teardown(test, create, destroy)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(test_odd_sizes_and_places_overlap_as_in_memmove),
        TEST(test_a_long_copy_into_a_large_table_keeps_old_and_young_objects),
    };
    return run_at_every_moment(tests, COUNT_OF(tests));
}
