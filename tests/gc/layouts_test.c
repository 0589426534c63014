/* Types that masks do not cover: callbacks, big structs, arrays of structs and alignment. */
#include "ways.h"

#include "support/pattern.h"

typedef struct cell {
    bool is_object;
    union {
        struct node *object;
        uintptr_t number;
    };
} cell;

typedef struct table {
    cell *cells;
    size_t count;
} table;

static void trace_table(void *object, tn_tracer *tracer)
{
    table *self = object;
    for (size_t i = 0; i < self->count; i++)
        if (self->cells[i].is_object)
            tn_trace_ref(tracer, &self->cells[i].object);
}

static void release_table(tn_gc *gc, void *object)
{
    (void)gc;
    free(((table *)object)->cells);
}

/* Odd cells are numbers that look like the address of the object before them. */
static void append_pair(fixture *heap, uintptr_t *numbers)
{
    struct node *node = new_node(heap, 0);
    table *self = heap->roots[0];
    node->value = (long)self->count;
    numbers[self->count / 2] = (uintptr_t)node;
    self->cells = TN_MUST(realloc(self->cells, (self->count + 2) * sizeof(cell)));
    tn_will_change(heap->mutator, self);
    self->cells[self->count++] = (cell){true, .object = node};
    self->cells[self->count++] = (cell){false, .number = (uintptr_t)node};
}

static void test_tags_beside_unions_in_a_buffer_that_is_reallocated(void **state)
{
    enum { ROUNDS = 3, PAIRS = 100 };
    static const size_t paddings[] = {0, 2000, 90000};
    fixture *heap = *state;
    tn_type type = define_type(heap, (tn_type_spec){.size = sizeof(table),
                                                    .tail = TN_TAIL_BYTES,
                                                    .trace = trace_table,
                                                    .release = release_table});
    for (size_t i = 0; i < COUNT_OF(paddings); i++) {
        uintptr_t numbers[ROUNDS * PAIRS];
        heap->roots[0] = TN_MUST(tn_new_array(heap->mutator, type, paddings[i]));
        for (int round = 0; round < ROUNDS; round++) {
            for (int pair = 0; pair < PAIRS; pair++)
                append_pair(heap, numbers);
            way_collect(heap);
        }
        table *self = heap->roots[0];
        for (size_t at = 0; at < self->count; at += 2) {
            assert_int_equal(self->cells[at].object->value, at);
            assert_int_equal(self->cells[at + 1].number, numbers[at / 2]);
        }

        /* A store over a number that looks young must still be remembered. */
        struct node *node = new_node(heap, 5);
        self = heap->roots[0];
        self->cells[1].number = (uintptr_t)node;
        self->cells[1].is_object = true;
        tn_store(heap->mutator, self, &self->cells[1].object, node);
        way_collect(heap);
        assert_int_equal(((table *)heap->roots[0])->cells[1].object->value, 5);
    }
}

typedef struct big {
    struct node *first;
    char bytes[1000];
    struct node *middle[3];
    tn_value last;
} big;

static void fill_big(fixture *heap, size_t index)
{
    struct node *node = new_node(heap, (long)index);
    big *all = heap->roots[0], *one = &all[index];
    pattern_fill(one->bytes, sizeof one->bytes, index);
    tn_store(heap->mutator, all, &one->first, node);
    tn_store(heap->mutator, all, &one->middle[index % 3], node);
    tn_store_value(heap->mutator, all, &one->last, tagged(node));
}

/* The fixed part is one more of the same struct. */
static void test_big_structs_and_arrays_of_them(void **state)
{
    static const size_t counts[] = {0, 7, 300};
    fixture *heap = *state;
    const tn_field fields[] = {TN_FIELD(big, last, TN_FIELD_VALUE),
                               TN_FIELD(big, middle, TN_FIELD_REF)};
    tn_element_spec part = {
        .size = sizeof(big), .refs = TN_REF(big, first), .fields = fields, .field_count = 2};
    tn_type type = define_type(heap, (tn_type_spec){.size = part.size,
                                                    .refs = part.refs,
                                                    .fields = fields,
                                                    .field_count = 2,
                                                    .tail = TN_TAIL_STRUCTS,
                                                    .element = part});
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        heap->roots[0] = TN_MUST(tn_new_array(heap->mutator, type, counts[i]));
        way_age(heap);
        for (size_t at = 0; at <= counts[i]; at++)
            fill_big(heap, at);
        way_collect(heap);
        way_collect(heap);
        const big *all = heap->roots[0];
        assert_int_equal(tn_size_of(all), (counts[i] + 1) * sizeof(big));
        assert_int_equal(tn_type_of(heap->gc, all), type);
        for (size_t at = 0; at <= counts[i]; at++) {
            assert_int_equal(all[at].first->value, at);
            assert_ptr_equal(all[at].middle[at % 3], all[at].first);
            assert_int_equal(all[at].last, tagged(all[at].first));
            assert_true(pattern_holds(all[at].bytes, sizeof all[at].bytes, at));
        }
    }
}

static void test_alignment_and_hashes_last_through_moves(void **state)
{
    enum { COUNT = 3000 };
    static uint64_t hashes[COUNT];
    fixture *heap = *state;
    tn_type aligned = define_type(heap, (tn_type_spec){.tail = TN_TAIL_BYTES, .alignment = 16});
    heap->roots[0] = new_list(heap, COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        size_t size = i == 2 ? 90000 : i % 41;
        tn_type type = i % 3 ? aligned : heap->text;
        void *object = TN_MUST(i % 7 ? tn_new_array(heap->mutator, type, size)
                                     : tn_new_pinned(heap->mutator, type, size));
        assert_true(block_is_aligned(object, i % 3 ? 16 : 8) && pattern_is_zero(object, size));
        pattern_fill(object, size, i);
        set_item(heap, 0, i, object);
        hashes[i] = i % 5 ? 0 : tn_hash_of(object);
        assert_true(i % 100 || tn_pin(heap->mutator, object));
    }
    way_age(heap);
    for (size_t i = 1; i < COUNT; i += 5)
        hashes[i] = tn_hash_of(item_at(heap, 0, i));
    drop_odd_items(heap, 0);
    way_collect(heap);
    compact(heap);
    for (size_t i = 0; i < COUNT; i += 2) {
        void *object = item_at(heap, 0, i);
        assert_true(block_is_aligned(object, i % 3 ? 16 : 8));
        assert_int_equal(tn_size_of(object), i == 2 ? 90000 : i % 41);
        assert_true(pattern_holds(object, tn_size_of(object), i));
        assert_true(i % 5 > 1 || tn_hash_of(object) == hashes[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WAY_TEST(test_tags_beside_unions_in_a_buffer_that_is_reallocated),
        WAY_TEST(test_big_structs_and_arrays_of_them),
        WAY_TEST(test_alignment_and_hashes_last_through_moves),
    };
    return run_in_every_way(tests, COUNT_OF(tests));
}
