/* Values, objects, calls, buffers and handles, to and from C. */
#include "api_fixture.h"

#include <math.h>
#include <string.h>

static void each_value_has_its_type(tn_js *js)
{
    static const char *const scripts[] = {[TN_JS_TYPEOF_UNDEFINED] = "undefined",
                                          [TN_JS_TYPEOF_OBJECT] = "[]",
                                          [TN_JS_TYPEOF_BOOLEAN] = "false",
                                          [TN_JS_TYPEOF_NUMBER] = "0.5",
                                          [TN_JS_TYPEOF_STRING] = "'a'.repeat(40) + 'b'.repeat(40)",
                                          [TN_JS_TYPEOF_SYMBOL] = "Symbol()",
                                          [TN_JS_TYPEOF_BIGINT] = "1n",
                                          [TN_JS_TYPEOF_FUNCTION] = "new Proxy(Object, {})",
                                          [TN_JS_TYPEOF_NULL] = "null",
                                          [TN_JS_TYPEOF_EXCEPTION] = "throw 1"};
    for (size_t type = 0; type < COUNT_OF(scripts); type++)
        assert_int_equal(tn_js_type_of(run(js, scripts[type])), type);
    assert_int_equal(run(js, "1 < 2"), tn_js_boolean(true));
    assert_int_equal(run(js, "1 > 2"), tn_js_boolean(false));
}

static void numbers_cross_exactly(tn_js *js)
{
    const double numbers[] = {0, -0.0, 1, -1, 0.1, 0x1p31, -0x1p31, 0x1p53, 5e-324, -INFINITY};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        double back;
        assert_true(
            tn_js_to_number(js, run_with(js, "x => x * 1", tn_js_number(numbers[i])), &back));
        assert_memory_equal(&back, &numbers[i], sizeof back);
    }
}

static void no_nan_passes_for_another_value(tn_js *js)
{
    const uint64_t patterns[] = {UINT64_MAX, 0xfffe000000001000, 0xfffc000000000007};
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        double number;
        memcpy(&number, &patterns[i], sizeof number);
        assert_shows(js, tn_js_number(number), "NaN");
    }
}

static void conversions_are_the_languages(tn_js *js)
{
    double number;
    assert_true(tn_js_to_number(js, run(js, "({valueOf: () => ' 0x10 '})"), &number));
    assert_true(number == 16);
    assert_throws(js, tn_js_to_number(js, run(js, "1n"), &number), "TypeError");
    assert_true(isnan(number));

    assert_string_equal(tn_js_to_text(js, run(js, "[1, [2.5, null]]"), NULL), "1,2.5,");
    assert_throws(js, tn_js_to_text(js, run(js, "Symbol()"), NULL), "TypeError");

    assert_true(tn_js_is_truthy(run(js, "'0'")));
    assert_false(tn_js_is_truthy(run(js, "0n")));
    assert_false(tn_js_is_truthy(TN_JS_EXCEPTION));
}

static void bigints_wrap_to_64_bits(tn_js *js)
{
    assert_shows(js, tn_js_bigint(js, INT64_MIN), "-9223372036854775808n");
    int64_t number;
    assert_true(tn_js_to_bigint(js, run(js, "-(2n ** 64n) - 5n"), &number));
    assert_int_equal(number, -5);
    assert_throws(js, tn_js_to_bigint(js, tn_js_number(1), &number), "TypeError");
}

static void text_is_utf8(tn_js *js)
{
    assert_shows(js, tn_js_get(js, tn_js_string(js, "é€😀"), "length"), "4");
    assert_string_equal(tn_js_to_text(js, run(js, "'é\\u20ac\\u{1f600}'"), NULL), "é€😀");
    assert_string_equal(tn_js_to_text(js, tn_js_string(js, "a\xff\xc3"), NULL), "a\ufffd\ufffd");
    assert_string_equal(tn_js_to_text(js, run(js, "'\\ud800!'"), NULL), "\ufffd!");

    size_t size;
    assert_memory_equal(tn_js_to_text(js, tn_js_sized_string(js, "a\0bcd", 3), &size), "a\0b", 4);
    assert_int_equal(size, 3);
    assert_shows(js, tn_js_sized_string(js, NULL, 0), "''");
}

static void a_files_mark_says_how_to_decode_it(tn_js *js)
{
    assert_shows(js, tn_js_decode(js, "\xef\xbb\xbfé", 5), "'é'");
    assert_shows(js, tn_js_decode(js, "\xff\xfe\xe9\0\xac\x20", 6), "'é€'");
    assert_shows(js, tn_js_decode(js, "\xfe\xff\0\xe9\x20", 5), "'é\ufffd'");
    assert_shows(js, tn_js_decode(js, NULL, 0), "''");
}

static void showing_a_value_runs_no_script(tn_js *js)
{
    assert_evaluates(js,
                     "var runs = 0, traps = new Proxy({}, {get() { runs++ }});"
                     "({get a() { runs++ }, b: new Proxy([1], traps)})",
                     "{ a: [Getter], b: [ 1 ] }");
    assert_evaluates(js, "runs", "0");
    tn_js_value parts[] = {tn_js_string(js, "%s=%d"), tn_js_string(js, "x"), tn_js_number(4),
                           run(js, "['y']")};
    assert_string_equal(tn_js_to_text(js, tn_js_format(js, 4, parts), NULL), "x=4 [ 'y' ]");
    assert_shows(js, tn_js_format(js, 0, NULL), "''");
}

/* ---- Objects ---- */

static void properties_are_read_and_written(tn_js *js)
{
    tn_js_value object = tn_js_new_object(js), symbol = run(js, "Symbol('s')");
    assert_int_equal(tn_js_set(js, object, "naïve", TN_JS_TRUE), object);
    assert_int_equal(tn_js_set(js, object, "7", TN_JS_NULL), object);
    assert_int_equal(tn_js_set_at(js, object, symbol, tn_js_number(3)), object);
    assert_int_equal(tn_js_get(js, object, "naïve"), TN_JS_TRUE);
    assert_int_equal(tn_js_get(js, object, "absent"), TN_JS_UNDEFINED);
    assert_int_equal(tn_js_get_at(js, object, tn_js_number(7)), TN_JS_NULL);
    assert_shows(js, tn_js_get_at(js, object, symbol), "3");
    assert_shows(js, tn_js_keys(js, object), "[ '7', 'naïve' ]");

    tn_js_value array = tn_js_new_array(js, 2, (tn_js_value[]){TN_JS_NULL, tn_js_string(js, "b")});
    assert_shows(js, tn_js_set_at(js, array, tn_js_number(2), TN_JS_TRUE), "[ null, 'b', true ]");
    assert_shows(js, tn_js_new_array(js, 0, NULL), "[]");
}

static void access_is_as_in_strict_code(tn_js *js)
{
    assert_throws(js, tn_js_get(js, TN_JS_NULL, "a"), "TypeError");
    assert_throws(js, tn_js_set(js, run(js, "Object.freeze({})"), "a", TN_JS_NULL), "TypeError");
    assert_throws(js, tn_js_set(js, tn_js_number(1), "a", TN_JS_NULL), "TypeError");
    assert_throws(js, tn_js_keys(js, TN_JS_UNDEFINED), "TypeError");
    assert_throws(js, tn_js_get(js, run(js, "({get a() { throw 'mine' }})"), "a"), "mine");
}

static void defined_properties_are_hidden(tn_js *js)
{
    tn_js_value object = tn_js_define(js, tn_js_new_object(js), "a", tn_js_number(1));
    tn_js_value getter = run(js, "(function () { return this.a * 2 })");
    tn_js_define_accessor(js, object, "twice", getter,
                          run(js, "(function (x) { this.a = x / 2 })"));
    tn_js_define_accessor(js, object, "fixed", getter, TN_JS_UNDEFINED);
    assert_shows(js, tn_js_keys(js, object), "[]");
    assert_shows(js, tn_js_get(js, tn_js_set(js, object, "twice", tn_js_number(8)), "a"), "4");
    assert_shows(js, tn_js_get(js, object, "fixed"), "8");
    assert_throws(js, tn_js_set(js, object, "fixed", TN_JS_NULL), "TypeError");
    assert_throws(js, tn_js_define(js, TN_JS_NULL, "a", TN_JS_NULL), "TypeError");
    assert_throws(js, tn_js_define_accessor(js, object, "b", TN_JS_NULL, getter), "TypeError");
}

static void functions_are_called_and_constructed(tn_js *js)
{
    tn_js_value arguments[] = {tn_js_number(1), tn_js_string(js, "b")};
    tn_js_value function = run(js, "(function () { 'use strict'; return [this, ...arguments] })");
    assert_shows(js, tn_js_call(js, function, TN_JS_NULL, 2, arguments), "[ null, 1, 'b' ]");
    tn_js_value class = run(js, "(class Pair { constructor(a, b) { this.both = a + b } })");
    assert_shows(js, tn_js_construct(js, class, 2, arguments), "Pair { both: '1b' }");
    assert_throws(js, tn_js_call(js, class, TN_JS_UNDEFINED, 0, NULL), "TypeError");
    assert_throws(js, tn_js_call(js, TN_JS_NULL, TN_JS_UNDEFINED, 0, NULL), "TypeError");
    assert_throws(js, tn_js_construct(js, run(js, "() => 1"), 0, NULL), "TypeError");
    assert_throws(js, tn_js_construct(js, tn_js_number(1), 0, NULL), "TypeError");
}

/* ---- Buffers ---- */

static void host_and_script_share_bytes(tn_js *js)
{
    tn_js_value array = tn_js_new_bytes(js, "\1\2\3\4", 4);
    size_t size;
    uint8_t *bytes = tn_js_bytes(js, array, &size);
    assert_int_equal(size, 4);
    bytes[0] = 9;
    tn_js_collect(js);
    assert_shows(js, run_with(js, "a => a.reverse()", array), "Uint8Array(4) [ 4, 3, 2, 9 ]");
    assert_memory_equal(bytes, "\4\3\2\11", 4);

    assert_ptr_equal(tn_js_bytes(js, array, NULL), bytes);
    assert_ptr_equal(tn_js_bytes(js, tn_js_get(js, array, "buffer"), &size), bytes);
    assert_int_equal(size, 4);
    assert_ptr_equal(
        tn_js_bytes(js, run_with(js, "a => new Int16Array(a.buffer, 2)", array), &size), bytes + 2);
    assert_int_equal(size, 2);
    assert_ptr_equal(tn_js_bytes(js, run_with(js, "a => new DataView(a.buffer, 1)", array), &size),
                     bytes + 1);
    assert_int_equal(size, 3);

    assert_shows(js, tn_js_new_bytes(js, NULL, 2), "Uint8Array(2) [ 0, 0 ]");
    assert_non_null(tn_js_bytes(js, tn_js_new_bytes(js, NULL, 0), &size));
    assert_int_equal(size, 0);
    assert_throws(js, tn_js_bytes(js, run(js, "[1]"), &size), "TypeError");
    assert_throws(js, tn_js_new_bytes(js, NULL, SIZE_MAX), "RangeError");
}

static void a_detached_buffer_is_empty(tn_js *js)
{
    tn_js_value array = run(js, "var all = new Uint8Array(8); all.subarray(4)");
    assert_int_equal(tn_js_detach(js, array), array);
    assert_int_equal(tn_js_detach(js, array), array);
    assert_evaluates(js, "[all.length, all[0], all.buffer.byteLength]", "[ 0, undefined, 0 ]");
    size_t size;
    assert_throws(js, tn_js_bytes(js, array, &size), "TypeError");
    assert_throws(js, tn_js_detach(js, TN_JS_NULL), "TypeError");
}

/* ---- Keeping values ---- */

static void locals_need_no_care(tn_js *js)
{
    tn_js_value object = run(js, "({list: [1, 'two'.repeat(2)]})");
    const char *text = tn_js_to_text(js, run(js, "'é'.repeat(3)"), NULL);
    for (int i = 0; i < 3; i++) {
        assert_true(run(js, "Array.from({length: 100}, (_, i) => ({i}))"));
        tn_gc_compact(tn_gc_current(tn_js_gc(js)));
    }
    assert_shows(js, object, "{ list: [ 1, 'twotwo' ] }");
    assert_string_equal(text, "ééé");
}

static void a_handle_keeps_its_value_until_released(tn_js *js)
{
    static tn_js_handle *handles[100];
    tn_js_value make =
        run(js, "var refs = []; i => { const o = [i]; refs.push(new WeakRef(o)); return o }");
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        tn_js_value index = tn_js_number((double)i);
        handles[i] = tn_js_handle_create(js, tn_js_call(js, make, TN_JS_UNDEFINED, 1, &index));
    }
    assert_true(tn_js_run_jobs(js));
    tn_gc_compact(tn_gc_current(tn_js_gc(js)));
    for (size_t i = 0; i < COUNT_OF(handles); i++) {
        assert_int_equal(tn_js_get(js, tn_js_handle_get(js, handles[i]), "0"),
                         tn_js_number((double)i));
        tn_js_handle_destroy(js, handles[i]);
    }
    tn_js_collect(js);
    double alive;
    assert_true(tn_js_to_number(js, run(js, "refs.filter(ref => ref.deref()).length"), &alive));
    assert_true(alive <= STRAY_OBJECTS);

    assert_shows(js, tn_js_handle_get(js, tn_js_handle_create(js, tn_js_number(0.5))), "0.5");
    tn_js_handle_destroy(js, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(each_value_has_its_type),
        API_TEST(numbers_cross_exactly),
        API_TEST(no_nan_passes_for_another_value),
        API_TEST(conversions_are_the_languages),
        API_TEST(bigints_wrap_to_64_bits),
        API_TEST(text_is_utf8),
        API_TEST(a_files_mark_says_how_to_decode_it),
        API_TEST(showing_a_value_runs_no_script),
        API_TEST(properties_are_read_and_written),
        API_TEST(access_is_as_in_strict_code),
        API_TEST(defined_properties_are_hidden),
        API_TEST(functions_are_called_and_constructed),
        API_TEST(host_and_script_share_bytes),
        API_TEST(a_detached_buffer_is_empty),
        API_TEST(locals_need_no_care),
        API_TEST(a_handle_keeps_its_value_until_released),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
