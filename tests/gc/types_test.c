/* Defining types, and refusing bad specs and options. */
#include "fixture.h"
#include "message.h"

#include <errno.h>

#include "support/thread.h"

typedef struct bad_spec {
    tn_type_spec spec;
    const char *cause; /* a word of the message */
} bad_spec;

static void define_badly(void *argument)
{
    fixture *heap = fixture_create((tn_gc_options){0});
    errno = 0;
    assert_int_equal(tn_gc_define(heap->gc, argument), 0);
    assert_int_equal(errno, EINVAL);
    assert_true(tn_gc_define(heap->gc, &(tn_type_spec){.name = "good", .size = 8, .refs = 1}));
    fixture_destroy(heap);
}

static void test_a_bad_spec_is_refused_by_name(void **state)
{
    (void)state;
    const tn_field second = {8, 8, TN_FIELD_REF};
    bad_spec cases[] = {
        {{.size = 8, .weak = 2}, "beyond"},
        {{.size = 8, .key = 2}, "beyond"},
        {{.size = 16, .key = 3}, "more than one"},
        {{.size = 16, .field_count = 1}, "NULL"},
        {{.size = 8, .fields = &second, .field_count = 1}, "beyond"},
        {{.size = 16, .refs = 2, .fields = &second, .field_count = 1}, "twice"},
        {{.size = 16, .key = 2, .fields = &second, .field_count = 1}, "twice"},
        {{.size = 16, .fields = &(tn_field){4, 8, TN_FIELD_REF}, .field_count = 1}, "aligned"},
        {{.size = 16, .fields = &(tn_field){8, 0, TN_FIELD_REF}, .field_count = 1}, "whole"},
        {{.size = 16, .fields = &(tn_field){0, 8, (tn_field_kind)4}, .field_count = 1}, "kind"},
        {{.tail = TN_TAIL_STRUCTS}, "together"},
        {{.tail = TN_TAIL_REFS, .element.size = 8}, "together"},
        {{.tail = TN_TAIL_STRUCTS, .element = {.size = 12, .refs = 1}}, "multiple of 8"},
        {{.tail = TN_TAIL_STRUCTS, .element = {.size = 8, .refs = 2}}, "beyond"},
        {{.size = 8, .alignment = 32}, "alignment"},
        {{.size = 8, .alignment = 12}, "alignment"},
        {{.size = 16, .refs = 1 << 2}, "size"},
        {{.size = 12, .values = 1 << 1}, "size"},
        {{.refs = 1, .tail = TN_TAIL_REFS}, "size"},
        {{.size = 16, .refs = 3, .values = 2}, "both"},
        {{.size = 12, .tail = TN_TAIL_REFS}, "8"},
        {{.size = 4, .tail = TN_TAIL_VALUES}, "8"},
        {{.tail = (tn_tail)7}, "tail"},
        {{.size = 32 * GIB}, "size"},
        {{.size = SIZE_MAX}, "size"},
        {{.size = 8, .id = TN_TYPE_ID_MAX + 1}, "id"},
        {{.size = 8, .id = 1}, "id"}, /* the fixture's node has it */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        cases[i].spec.name = "culprit";
        child_result result = assert_child_says(define_badly, &cases[i].spec, "culprit");
        assert_mentions(&result, cases[i].cause);
    }
}

static void create_badly(void *options)
{
    errno = 0;
    assert_null(tn_gc_create(options));
    assert_int_equal(errno, EINVAL);
}

static void test_a_bad_option_is_refused_by_name(void **state)
{
    (void)state;
    assert_child_says(create_badly, &(tn_gc_options){.limit_bytes = MIB - 1}, "limit_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.tag_mask = 8}, "tag_mask");
    assert_child_says(create_badly, &(tn_gc_options){.tag_mask = (uint64_t)1 << 47}, "tag_mask");
    assert_child_says(create_badly, &(tn_gc_options){.tag_mask = 1, .reference_tag = 2},
                      "reference_tag");
    assert_child_says(create_badly, &(tn_gc_options){.reference_tag = 1}, "reference_tag");
    assert_child_says(create_badly, &(tn_gc_options){.segment_bytes = 255 * KIB}, "segment_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.segment_bytes = GIB + 1}, "segment_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.young_bytes = 63 * KIB}, "young_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.young_bytes = GIB + 1}, "young_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.large_bytes = 4095}, "large_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.large_bytes = 129 * KIB}, "large_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.reserve_bytes = MIB}, "reserve_bytes");
    assert_child_says(create_badly, &(tn_gc_options){.reserve_bytes = SIZE_MAX}, "reserve_bytes");
}

static void allocate_with_a_failed_type(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){0});
    new_node(heap, 1); /* so that the inline path has room */
    tn_new(heap->mutator, 0);
}

static void allocate_a_tail_that_the_type_lacks(void *unused)
{
    (void)unused;
    fixture *heap = fixture_create((tn_gc_options){0});
    assert_null(tn_new_array(heap->mutator, heap->node, 3));
    assert_int_equal(errno, EINVAL);
}

static void test_allocating_with_the_wrong_type_gets_a_message(void **state)
{
    (void)state;
    assert_child_aborts(allocate_with_a_failed_type, NULL, "not a type");
    assert_child_says(allocate_a_tail_that_the_type_lacks, NULL, "\"node\" has no tail");
}

static unsigned id_given(fixture *heap, unsigned id)
{
    tn_type type = tn_gc_define(heap->gc, &(tn_type_spec){.name = "any", .size = 8, .id = id});
    assert_true(type);
    return tn_id_of(TN_MUST(tn_new(heap->mutator, type)));
}

static void test_the_default_id_is_the_lowest_that_is_free(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){0}); /* takes 1 to 3 */
    assert_int_equal(id_given(heap, 5), 5);
    assert_int_equal(id_given(heap, TN_TYPE_ID_MAX), TN_TYPE_ID_MAX);
    assert_int_equal(id_given(heap, 0), 4);
    assert_int_equal(id_given(heap, 0), 6);
    fixture_destroy(heap);
}

static void test_a_fixed_id_gives_one_type_for_every_heap(void **state)
{
    (void)state;
    tn_type_spec spec = {.name = "fixed", .size = 16, .refs = 2, .id = 700};
    fixture *first = fixture_create((tn_gc_options){0});
    fixture *second = fixture_create((tn_gc_options){.tag_mask = 1});
    id_given(second, 0);
    tn_type type = tn_gc_define(first->gc, &spec);
    assert_int_equal(tn_gc_define(second->gc, &spec), type);

    struct node **object = TN_MUST(tn_new(second->mutator, type));
    tn_store(second->mutator, object, &object[1], new_node(second, 5));
    compact(second);
    assert_int_equal(tn_id_of(object), 700);
    assert_int_equal(object[1]->value, 5);
    fixture_destroy(first);
    fixture_destroy(second);
}

static void define_too_many(void *unused)
{
    (void)unused;
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_type_spec spec = {.name = "one of many", .size = 8};
    for (unsigned i = 0; i < TN_TYPE_ID_MAX; i++)
        assert_true(tn_gc_define(gc, &spec));
    assert_int_equal(tn_gc_define(gc, &spec), 0);
    assert_int_equal(errno, EINVAL);
}

static void test_ids_run_out_with_a_message(void **state)
{
    (void)state;
    assert_child_says(define_too_many, NULL, "id");
}

enum { DEFINED_COUNT = 3000 };

typedef struct definer {
    tn_gc *gc;
    tn_type types[DEFINED_COUNT];
} definer;

/* Type i has its one reference in word i % 64. */
static void *define_many(void *argument)
{
    definer *job = argument;
    for (size_t i = 0; i < DEFINED_COUNT; i++) {
        tn_type_spec spec = {.name = "late", .size = (i % 64 + 1) * 8, .refs = 1ULL << i % 64};
        tn_type type = tn_gc_define(job->gc, &spec);
        REQUIRE(type);
        /* Release: pairs with the acquire in the test, which then allocates with the type. */
        __atomic_store_n(&job->types[i], type, __ATOMIC_RELEASE);
    }
    return NULL;
}

static void test_other_threads_define_types_during_collections(void **state)
{
    (void)state;
    fixture *heap = fixture_create((tn_gc_options){.stress = 50});
    definer jobs[2] = {{.gc = heap->gc}, {.gc = heap->gc}};
    pthread_t threads[] = {thread_start(define_many, &jobs[0]),
                           thread_start(define_many, &jobs[1])};
    for (size_t i = 0; i < (size_t)2 * DEFINED_COUNT; i++) {
        tn_type type;
        while (!(type = __atomic_load_n(&jobs[i % 2].types[i / 2], __ATOMIC_ACQUIRE)))
            sched_yield();
        void **object = TN_MUST(tn_new(heap->mutator, type));
        tn_store(heap->mutator, object, &object[i / 2 % 64], heap->roots[0]);
        heap->roots[0] = object;
    }
    thread_join(threads[0]);
    thread_join(threads[1]);
    compact(heap);

    bool seen[2 * DEFINED_COUNT + 4] = {false};
    void **object = heap->roots[0];
    for (size_t i = (size_t)2 * DEFINED_COUNT; i--; object = object[i / 2 % 64]) {
        assert_in_range(tn_id_of(object), 4, COUNT_OF(seen) - 1);
        assert_false(seen[tn_id_of(object)]);
        seen[tn_id_of(object)] = true;
    }
    assert_null(object);
    fixture_destroy(heap);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_a_bad_spec_is_refused_by_name),
        cmocka_unit_test(test_a_bad_option_is_refused_by_name),
        cmocka_unit_test(test_allocating_with_the_wrong_type_gets_a_message),
        cmocka_unit_test(test_the_default_id_is_the_lowest_that_is_free),
        cmocka_unit_test(test_a_fixed_id_gives_one_type_for_every_heap),
        cmocka_unit_test(test_ids_run_out_with_a_message),
        cmocka_unit_test(test_other_threads_define_types_during_collections),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
