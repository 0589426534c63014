/* What is said of bad arguments, and of callbacks and fibers that break their rules. */
#include "coroutine.h"
#include "message.h"
#include "moments.h"

enum { HIDDEN }; /* roots */

static fixture *heap;

static void finalize_null(void)
{
    tn_set_finalizer(heap->mutator, NULL, count_finalizer, NULL);
}

static void make_unknown_handle(void)
{
    tn_handle_create(heap->mutator, new_node(heap, 0), (tn_handle_kind)(TN_HANDLE_PINNING + 1));
}

static void trace_roots_by_null(void)
{
    tn_gc_add_traced_roots(heap->gc, NULL, heap);
}

static void ask_for_a_foreign_type(void)
{
    fixture *other = fixture_create((tn_gc_options){0});
    tn_type type = define_type(other, (tn_type_spec){.name = "other", .size = 8, .id = 200});
    tn_type_of(heap->gc, tn_new(other->mutator, type));
}

static void define_while_released(tn_gc *gc, void *object)
{
    (void)object;
    tn_gc_define(gc, &(tn_type_spec){.name = "late", .size = 8});
}

static void call_from_a_release_hook(void)
{
    tn_type type = define_type(
        heap, (tn_type_spec){.name = "owner", .size = 8, .release = define_while_released});
    for (int i = 0; i <= STRAY_PINS; i++)
        REQUIRE(tn_new(heap->mutator, type));
    collect(heap, 2);
}

static void *outside_slot;

static void trace_outside_slot(void *object, tn_tracer *tracer)
{
    (void)object;
    tn_trace_ref(tracer, (void *)&outside_slot);
}

static void trace_a_pointer_to_no_object(void)
{
    tn_type type =
        define_type(heap, (tn_type_spec){.name = "box", .size = 8, .trace = trace_outside_slot});
    heap->roots[HIDDEN] = TN_MUST(tn_new(heap->mutator, type));
    outside_slot = &new_node(heap, 0)->right;
    REQUIRE(tn_gc_verify(heap->mutator));
}

static void offer_a_local(coroutine *self)
{
    void *volatile local = NULL;
    self->argument = (void *)&local;
    yield(self);
}

static NOINLINE tn_handle *hide_node(void)
{
    heap->roots[HIDDEN] = new_node(heap, 1);
    return TN_MUST(tn_handle_create(heap->mutator, heap->roots[HIDDEN], TN_HANDLE_WEAK));
}

static NOINLINE void write_into(coroutine *holder, tn_handle *weak)
{
    *(void **)holder->argument = tn_handle_get(heap->mutator, weak);
}

static void write_into_a_suspended_fiber(void)
{
    heap = stepped_create((tn_gc_options){0});
    coroutine *holder = coroutine_create(heap, offer_a_local, 0);
    resume(coroutine_of_thread(heap), holder);
    tn_handle *weak = hide_node();
    make_sparse(heap);
    heap->roots[HIDDEN] = NULL;
    scrub_stack();
    go_to_dry_marker(heap);
    write_into(holder, weak);
    scrub_stack();
    finish_cycle(heap);
}

typedef struct misuse {
    const char *name;
    void (*act)(void);
    const char *message;
} misuse;

static misuse misuses[] = {
    {"a finalizer for NULL", finalize_null, "tn_set_finalizer: the object is NULL"},
    {"a handle of no kind", make_unknown_handle, "is not a tn_handle_kind"},
    {"roots with no function", trace_roots_by_null, "the function is NULL"},
    {"another heap's object", ask_for_a_foreign_type, "is not an object of this heap"},
    {"a call from a hook", call_from_a_release_hook, "a trace function called the collector"},
    {"a bad traced slot", trace_a_pointer_to_no_object, "the traced slot at"},
    {"a write into a fiber", write_into_a_suspended_fiber, "while the fiber was suspended"},
};

static void commit(void *wrong)
{
    heap = fixture_create((tn_gc_options){0});
    ((const misuse *)wrong)->act();
}

static void test_misuse(void **state)
{
    assert_child_stops(commit, *state, ((misuse *)*state)->message);
}

static void add_roots_at(void *start)
{
    heap = fixture_create((tn_gc_options){0});
    assert_false(tn_gc_add_roots(heap->gc, start, 1));
    assert_int_equal(errno, EINVAL);
    fixture_destroy(heap);
}

static void test_roots_must_be_words(void **state)
{
    (void)state;
    static void *words[2];
    assert_child_says(add_roots_at, NULL, "not the address of a word");
    assert_child_says(add_roots_at, (char *)words + 4, "not the address of a word");
}

static void give_two_homes(void *unused)
{
    (void)unused;
    static char memory[4 * MIB];
    tn_pool *pool = TN_MUST(tn_pool_create(memory, sizeof memory));
    assert_refused(tn_gc_create(&(tn_gc_options){.pool = pool, .reserve_bytes = 4 * MIB}), EINVAL);
}

static void test_a_heap_has_a_pool_or_a_reservation(void **state)
{
    (void)state;
    assert_child_says(give_two_homes, NULL, "both .reserve_bytes and .pool");
}

int main(void)
{
    REQUIRE(tn_set_option("TENURE_THREADS", "1"));
    struct CMUnitTest tests[COUNT_OF(misuses) + 2] = {
        [COUNT_OF(misuses)] = cmocka_unit_test(test_roots_must_be_words),
        cmocka_unit_test(test_a_heap_has_a_pool_or_a_reservation)};
    for (size_t i = 0; i < COUNT_OF(misuses); i++)
        tests[i] = (struct CMUnitTest){
            .name = misuses[i].name, .test_func = test_misuse, .initial_state = &misuses[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
