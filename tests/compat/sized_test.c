/* A program compiled against older headers passes shorter structs, along with their sizes. The
 * library touches nothing past such a size, and takes the default for each field there. */
#include <string.h>
#include <sys/mman.h>
#include <tenure/js.h>
#include <unistd.h>

#include "support/test.h"

#define FOR_EACH_SIZE(size, type) for (size_t size = 0; size <= sizeof(type); size += 8)

static char *guard; /* a page that faults, after one that does not */

static int map_guard(void **state)
{
    (void)state;
    size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
    char *pages =
        mmap(NULL, 2 * page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED);
    guard = pages + page_bytes;
    return mprotect(guard, page_bytes, PROT_NONE);
}

/* Returns `size` zeroed bytes that end at the guard. */
static void *cut_to(size_t size)
{
    return memset(guard - size, 0, size);
}

#define ASSERT_TAKES_EACH_SIZE(options_type, create, destroy) \
    FOR_EACH_SIZE(size, options_type)                         \
    {                                                         \
        void *made = create(cut_to(size), size);              \
        assert_non_null(made);                                \
        destroy(made);                                        \
    }

static void options_may_end_anywhere(void **state)
{
    (void)state;
    ASSERT_TAKES_EACH_SIZE(tn_budget_options, tn_impl_budget_create, tn_budget_destroy)
    ASSERT_TAKES_EACH_SIZE(tn_heap_options, tn_impl_heap_create, tn_heap_destroy)
    ASSERT_TAKES_EACH_SIZE(tn_zone_options, tn_impl_zone_create, tn_zone_destroy)
    ASSERT_TAKES_EACH_SIZE(tn_zone_options, tn_impl_scratch_create, tn_scratch_destroy)
    ASSERT_TAKES_EACH_SIZE(tn_code_options, tn_impl_code_create, tn_code_destroy)
    ASSERT_TAKES_EACH_SIZE(tn_gc_options, tn_impl_gc_create, tn_gc_destroy)
}

static void only_the_fields_within_the_size_count(void **state)
{
    (void)state;
    tn_gc_options options = {.limit_bytes = 8 << 20, .pause_goal_us = 1};
    assert_refused(tn_gc_create(&options), EINVAL);

    tn_gc *gc = tn_impl_gc_create(&options, offsetof(tn_gc_options, pause_goal_us));
    assert_non_null(gc);
    assert_int_equal(tn_gc_stats_read(gc).limit_bytes, 8 << 20);
    tn_gc_destroy(gc);
}

static void a_type_spec_may_end_after_its_size(void **state)
{
    (void)state;
    tn_gc *gc = TN_MUST(tn_gc_create(NULL));
    tn_mutator *mutator = TN_MUST(tn_gc_attach(gc));
    const tn_type_spec spec = {.name = "old", .size = 24};
    for (size_t size = offsetof(tn_type_spec, refs); size <= sizeof spec; size += 8) {
        tn_type type = tn_impl_gc_define(gc, memcpy(cut_to(size), &spec, size), size);
        assert_int_not_equal(type, 0);
        assert_int_equal(tn_size_of(TN_MUST(tn_new(mutator, type))), 24);
    }
    tn_gc_detach(mutator);
    tn_gc_destroy(gc);
}

static void figures_fill_just_the_size(void **state)
{
    (void)state;
    tn_budget *budget = TN_MUST(tn_budget_create(NULL));
    tn_gc *gc = TN_MUST(tn_gc_create(&(tn_gc_options){.budget = budget}));
    tn_gc_stats stats = tn_gc_stats_read(gc);
    FOR_EACH_SIZE(size, tn_gc_stats)
    {
        tn_impl_gc_stats_read(gc, cut_to(size), size);
        assert_int_equal(memcmp(guard - size, &stats, size), 0);
    }

    tn_usage usage = tn_usage_read(budget);
    assert_int_not_equal(usage.total.bytes, 0);
    FILE *sink = tmpfile();
    REQUIRE(sink);
    FOR_EACH_SIZE(size, tn_usage)
    {
        tn_usage *cut = cut_to(size);
        tn_impl_usage_read(budget, cut, size);
        if (size <= offsetof(tn_usage, cushion_bytes)) /* the rest are the process's */
            assert_int_equal(memcmp(guard - size, &usage, size), 0);
        tn_impl_usage_print_change(fileno(sink), cut, cut, size);
    }
    fclose(sink);
    tn_gc_destroy(gc);
    tn_budget_destroy(budget);
}

#ifdef HAS_ENGINE
static void the_engines_options_may_end_anywhere(void **state)
{
    (void)state;
    ASSERT_TAKES_EACH_SIZE(tn_js_options, tn_impl_js_create, tn_js_destroy)

    tn_js *js = TN_MUST(tn_js_create(NULL));
    FOR_EACH_SIZE(size, tn_js_source_options)
    {
        tn_js_value script = tn_impl_js_compile(js, "6 * 7 === 42", cut_to(size), size);
        assert_int_equal(tn_js_call(js, script, TN_JS_UNDEFINED, 0, NULL), TN_JS_TRUE);
    }
    tn_js_destroy(js);
}

static void count_call(void *count)
{
    ++*(int *)count;
}

static tn_js_value give_object(tn_js *js, const tn_js_arguments *arguments)
{
    (void)arguments;
    return tn_js_new_object(js);
}

static void a_class_may_end_after_its_name(void **state)
{
    (void)state;
    const tn_js_class whole = {.name = "Old", .slot_count = 1, .finalize = count_call};
    for (size_t size = offsetof(tn_js_class, slot_count); size <= sizeof whole; size += 8) {
        const tn_js_class *cut = memcpy(cut_to(size), &whole, size);
        int finalized_count = 0;
        tn_js *js = TN_MUST(tn_js_create(NULL));
        tn_js_value constructor = tn_impl_js_new_class(js, cut, size, give_object, NULL);
        assert_string_equal(tn_js_to_text(js, tn_js_get(js, constructor, "name"), NULL), "Old");

        tn_js_value made = tn_impl_js_new_instance(js, cut, size, constructor, &finalized_count);
        assert_ptr_equal(tn_js_data(js, made, cut), &finalized_count);
        bool has_slot = size > offsetof(tn_js_class, slot_count);
        assert_int_equal(tn_js_get_slot(js, made, 0), has_slot ? TN_JS_UNDEFINED : TN_JS_EXCEPTION);
        assert_int_equal(tn_js_get_slot(js, made, 1), TN_JS_EXCEPTION);

        assert_int_equal(tn_impl_js_new_instance(js, cut, size, TN_JS_NULL, &finalized_count),
                         TN_JS_EXCEPTION);
        tn_js_destroy(js);
        assert_int_equal(finalized_count, size > offsetof(tn_js_class, finalize) ? 2 : 0);
    }
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_may_end_anywhere),
        cmocka_unit_test(only_the_fields_within_the_size_count),
        cmocka_unit_test(a_type_spec_may_end_after_its_size),
        cmocka_unit_test(figures_fill_just_the_size),
#ifdef HAS_ENGINE
        cmocka_unit_test(the_engines_options_may_end_anywhere),
        cmocka_unit_test(a_class_may_end_after_its_name),
#endif
    };
    return cmocka_run_group_tests(tests, map_guard, NULL);
}
