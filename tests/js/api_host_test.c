/* The host's functions and classes. */
#include "api_fixture.h"

#include <stdatomic.h>

static tn_js_value describe_call(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value parts[] = {arguments->this_value, arguments->new_target,
                           tn_js_new_array(js, arguments->count, arguments->values),
                           tn_js_argument(arguments, 1), tn_js_string(js, arguments->context)};
    return tn_js_new_array(js, COUNT_OF(parts), parts);
}

static void a_function_is_told_about_its_call(tn_js *js)
{
    set_global(js, "f", tn_js_new_function(js, "describe", describe_call, (char[]){"mine"}));
    assert_evaluates(js, "f(1)", "[ undefined, undefined, [ 1 ], undefined, 'mine' ]");
    assert_evaluates(js, "f.call(5, 1, 2)", "[ 5, undefined, [ 1, 2 ], 2, 'mine' ]");
    assert_evaluates(js, "[f, f instanceof Function]", "[ [Function: describe], true ]");
    assert_throws(js, run(js, "new f"), "TypeError");
}

static tn_js_value call_back(tn_js *js, const tn_js_arguments *arguments)
{
    tn_js_value result = tn_js_call(js, arguments->values[0], TN_JS_UNDEFINED, 0, NULL);
    ++*(int *)tn_js_context(js);
    tn_js_collect(js);
    return tn_js_new_array(js, 2, (tn_js_value[]){result, tn_js_argument(arguments, 1)});
}

static int return_count;

static void calls_nest_and_nothing_jumps_past_the_host(tn_js *js)
{
    assert_true(tn_js_define_function(js, tn_js_global(js), "back", call_back));
    assert_evaluates(js, "back(() => back(() => 1, {a: 2}), [3])", "[ [ 1, { a: 2 } ], [ 3 ] ]");
    assert_evaluates(js, "try { back(() => back(() => { throw 'deep' })) } catch (e) { e }",
                     "'deep'");
    assert_int_equal(return_count, 4);
}

/* ---- Classes ---- */

static atomic_int live_count;

static void free_box(void *data)
{
    live_count--;
    free(data);
}

static const tn_js_class box_class = {.name = "Box", .slot_count = 2, .finalize = free_box};
static const tn_js_class plain_class = {.name = "Plain"};

static tn_js_value new_box(tn_js *js, tn_js_value constructor, double number)
{
    double *data = TN_MUST(malloc(sizeof *data));
    *data = number;
    live_count++;
    return tn_js_new_instance(js, &box_class, constructor, data);
}

static tn_js_value construct_box(tn_js *js, const tn_js_arguments *arguments)
{
    double number;
    if (!tn_js_to_number(js, tn_js_argument(arguments, 0), &number))
        return TN_JS_EXCEPTION;
    return new_box(js, arguments->new_target, number);
}

static tn_js_value box_number(tn_js *js, const tn_js_arguments *arguments)
{
    const double *data = tn_js_data(js, arguments->this_value, &box_class);
    return data ? tn_js_number(*data) : TN_JS_EXCEPTION;
}

static tn_js_value box_keep(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_set_slot(js, arguments->this_value, 1, tn_js_argument(arguments, 0));
}

static tn_js_value box_kept(tn_js *js, const tn_js_arguments *arguments)
{
    return tn_js_get_slot(js, arguments->this_value, 1);
}

static void define_box(tn_js *js)
{
    tn_js_value constructor = tn_js_new_class(js, &box_class, construct_box, NULL);
    tn_js_value prototype = tn_js_get(js, constructor, "prototype");
    prototype = tn_js_define_function(js, prototype, "number", box_number);
    prototype = tn_js_define_function(js, prototype, "keep", box_keep);
    assert_true(tn_js_define_function(js, prototype, "kept", box_kept));
    set_global(js, "Box", constructor);
}

static void scripts_make_and_extend_a_class(tn_js *js)
{
    define_box(js);
    assert_evaluates(js, "var box = new Box(4); box.label = 'a'; [box, box.number(), box.kept()]",
                     "[ Box { label: 'a' }, 4, undefined ]");
    assert_evaluates(
        js,
        "class Big extends Box { #by = 10; number() { return super.number() * this.#by } }"
        "[new Big(4).number(), new Big instanceof Box]",
        "[ 40, true ]");
    assert_shows(js, new_box(js, run(js, "Box"), 1), "Box {}");
    assert_shows(js, new_box(js, TN_JS_UNDEFINED, 1), "{}");
}

static tn_js_value return_null(tn_js *js, const tn_js_arguments *arguments)
{
    (void)js, (void)arguments;
    return TN_JS_NULL;
}

static void nothing_passes_for_an_instance(tn_js *js)
{
    define_box(js);
    set_global(js, "plain", tn_js_new_instance(js, &plain_class, TN_JS_UNDEFINED, &live_count));
    const char *const misuses[] = {"Box(1)",
                                   "Box.prototype.number()",
                                   "Box.prototype.number.call(1)",
                                   "Box.prototype.keep.call(null)",
                                   "Box.prototype.number.call(plain)",
                                   "Object.create(new Box(1)).number()",
                                   "new Proxy(new Box(1), {}).number()"};
    for (size_t i = 0; i < COUNT_OF(misuses); i++)
        assert_throws(js, run(js, misuses[i]), "TypeError");
    assert_throws(js, run(js, "Box.prototype.kept.call(plain)"), "RangeError: Plain has no slot 1");
    assert_throws(js, tn_js_set_slot(js, run(js, "new Box"), 2, TN_JS_NULL), "RangeError");
    assert_throws(js, tn_js_set_external_bytes(js, TN_JS_NULL, 1), "TypeError");
    assert_throws(
        js, tn_js_construct(js, tn_js_new_class(js, &plain_class, return_null, NULL), 0, NULL),
        "TypeError: A host's constructor returned null");
}

static void a_slot_keeps_its_value(tn_js *js)
{
    define_box(js);
    assert_true(run(js, "var boxes = Array.from({length: 50}, (_, i) => new Box(i))"));
    tn_js_collect(js);
    assert_true(run(js, "boxes.forEach((box, i) => box.keep({i}))"));
    tn_gc_collect(tn_gc_current(tn_js_gc(js)), 0);
    tn_gc_compact(tn_gc_current(tn_js_gc(js)));
    assert_evaluates(js, "boxes.every(box => box.kept().i === box.number())", "true");
    assert_int_equal(live_count, 50);
}

static void a_cycle_between_host_and_script_is_collected(tn_js *js)
{
    define_box(js);
    assert_true(run(js, "var boxes = Array.from({length: 200}, (_, i) => {"
                        "  const box = new Box(i); return box.keep(() => box) })"));
    tn_js_collect(js);
    assert_int_equal(live_count, 200);
    assert_true(run(js, "boxes.fill(null)"));
    tn_js_collect(js);
    assert_in_range(live_count, 0, STRAY_OBJECTS);
}

static void data_is_finalized_at_once_on_failure(tn_js *js)
{
    assert_throws(js, new_box(js, TN_JS_NULL, 1), "TypeError");
    assert_throws(js, new_box(js, run(js, "throw 'earlier'"), 1), "earlier");
    assert_throws(js, new_box(js, run(js, "new Proxy(Object, {get() { throw 'trap' }})"), 1),
                  "trap");
    assert_int_equal(live_count, 0);
}

static void destroying_a_runtime_finalizes_the_rest(void **state)
{
    (void)state;
    tn_js *js = tn_js_create(NULL);
    define_box(js);
    assert_non_null(
        tn_js_handle_create(js, run(js, "var kept = new Box(1); new Box(2); new Box(3)")));
    tn_js_destroy(js);
    assert_int_equal(live_count, 0);
    tn_js_destroy(NULL);
}

static void external_bytes_bring_collections_forward(tn_js *js)
{
    tn_js_value box = new_box(js, TN_JS_UNDEFINED, 0);
    assert_int_equal(tn_js_set_external_bytes(js, box, 5000), box);
    assert_int_equal(tn_js_set_external_bytes(js, box, 3000), box);
    assert_int_equal(tn_gc_stats_read(tn_js_gc(js)).external_bytes, 3000);

    /* The instances alone would not fill generation 0. */
    for (int i = 0; i < 2000; i++) {
        assert_true(tn_js_set_external_bytes(js, new_box(js, TN_JS_UNDEFINED, i), MIB));
        assert_in_range(live_count, 1, 500);
    }
    tn_js_collect(js);
    assert_int_equal(tn_gc_stats_read(tn_js_gc(js)).external_bytes,
                     3000 + (size_t)(live_count - 1) * MIB);
    tn_js_keep_alive(box);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_function_is_told_about_its_call),
        API_TEST_WITH(calls_nest_and_nothing_jumps_past_the_host, .context = &return_count),
        API_TEST(scripts_make_and_extend_a_class),
        API_TEST(nothing_passes_for_an_instance),
        API_TEST(a_slot_keeps_its_value),
        API_TEST(a_cycle_between_host_and_script_is_collected),
        API_TEST(data_is_finalized_at_once_on_failure),
        cmocka_unit_test(destroying_a_runtime_finalizes_the_rest),
        API_TEST(external_bytes_bring_collections_forward),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
