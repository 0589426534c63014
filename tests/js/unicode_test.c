/* Classes, properties, case and normalization. */
#include "support/test.h"
#include "text/unicode.h"
#include "text_chars.h"

#include <stdlib.h>

typedef struct code_set {
    uint32_t count, last;
    uint8_t members[JS_MAX_CODE_POINT + 1];
} code_set;

static void add_range(void *context, uint32_t first, uint32_t last)
{
    code_set *set = context;
    assert_true(first <= last && last <= JS_MAX_CODE_POINT);
    memset(set->members + first, 1, last - first + 1);
    set->count += last - first + 1;
}

static void add_rising_range(void *context, uint32_t first, uint32_t last)
{
    code_set *set = context;
    assert_true(!set->count || first > set->last + 1);
    set->last = last;
    add_range(set, first, last);
}

/* Valid until the next call. NULL if there is no such property. */
static const code_set *property(const char *name, const char *value)
{
    static code_set set;
    memset(&set, 0, sizeof set);
    bool exists = js_unicode_visit_property(js_chars_of_ascii(name), js_chars_of_ascii(value),
                                            add_rising_range, &set);
    return exists ? &set : NULL;
}

static void classes_agree_with_properties(void **state)
{
    (void)state;
    static const struct {
        const char *name;
        bool (*contains)(uint32_t code);
    } classes[] = {{"ID_Start", js_unicode_is_id_start},
                   {"IDC", js_unicode_is_id_continue},
                   {"Cased", js_unicode_is_cased},
                   {"CI", js_unicode_is_case_ignorable}};
    for (size_t i = 0; i < JS_COUNT_OF(classes); i++) {
        const code_set *set = property(classes[i].name, "");
        for (uint32_t code = 0; code <= JS_MAX_CODE_POINT; code++)
            if (classes[i].contains(code) != set->members[code])
                fail_msg("%s, U+%04X", classes[i].name, code);
        assert_false(classes[i].contains(UINT32_MAX));
    }
    assert_true(js_is_identifier_part(0x200c) && js_is_identifier_part(0x200d));
    assert_false(js_is_identifier_start(0x200c));
}

static void properties_have_their_members(void **state)
{
    (void)state;
    assert_int_equal(property("Any", "")->count, JS_MAX_CODE_POINT + 1);
    assert_int_equal(property("AHex", "")->count, 22);
    assert_int_equal(property("gc", "Surrogate")->count, 2048);
    assert_int_equal(property("space", "")->count, 25);
    assert_true(property("Lu", "")->members['A']);
    assert_false(property("General_Category", "Lu")->members['a']);
    assert_true(property("sc", "Sidetic")->members[0x10940]); /* new in Unicode 17 */
    assert_true(property("Script", "Zzzz")->members[JS_MAX_CODE_POINT]);
    assert_false(property("Script", "Hira")->members[0x30fc]);
    assert_true(property("scx", "Hira")->members[0x30fc]);
}

static void properties_are_spelled_exactly(void **state)
{
    (void)state;
    static const char *const wrong[][2] = {
        {"", ""},        {"lu", ""},      {"Greek", ""},  {"Script", ""},     {"ASCII", "Y"},
        {"gc", "Alpha"}, {"sc", "greek"}, {"Hyphen", ""}, {"Block", "ASCII"}, {"sc", "Hrkt"},
    };
    for (size_t i = 0; i < JS_COUNT_OF(wrong); i++)
        assert_null(property(wrong[i][0], wrong[i][1]));
    assert_true(js_unicode_visit_property(WIDE("sc"), WIDE("Grek"), NULL, NULL));
}

typedef struct equivalents {
    uint32_t count, codes[JS_MAX_CASE_EQUIVALENTS];
} equivalents;

static void add_equivalent(void *context, uint32_t first, uint32_t last)
{
    equivalents *found = context;
    assert_true(first == last && found->count < JS_MAX_CASE_EQUIVALENTS);
    found->codes[found->count++] = first;
}

static void check_equivalents(bool is_unicode)
{
    enum { END_OF_CASED = 0x20000, FIRST = 'S', LAST = 0x3b8 };
    uint32_t (*canonical)(uint32_t) = is_unicode ? js_unicode_fold : js_unicode_canonicalize;
    uint8_t *sizes = calloc(END_OF_CASED, 1);
    code_set *expected = calloc(2, sizeof *expected), *visited = expected + 1;
    for (uint32_t code = 0; code < END_OF_CASED; code++)
        sizes[canonical(code)]++;
    for (uint32_t code = 0; code < END_OF_CASED; code++) {
        equivalents found = {0};
        js_unicode_visit_case_equivalents(code, code, is_unicode, add_equivalent, &found);
        assert_int_equal(found.count + 1, sizes[canonical(code)]);
        for (uint32_t i = 0; i < found.count; i++) {
            uint32_t other = found.codes[i];
            assert_true(other != code && canonical(other) == canonical(code));
            if (code >= FIRST && code <= LAST && (other < FIRST || other > LAST))
                expected->members[other] = 1;
        }
    }
    js_unicode_visit_case_equivalents(FIRST, LAST, is_unicode, add_range, visited);
    assert_memory_equal(visited->members, expected->members, sizeof expected->members);
    free(sizes);
    free(expected);
}

static void equivalents_share_a_canonical_form(void **state)
{
    (void)state;
    check_equivalents(true);
    check_equivalents(false);
    assert_int_equal(js_unicode_fold(0x212a), 'k');
    assert_int_equal(js_unicode_fold(0x10400), 0x10428);
    assert_int_equal(js_unicode_canonicalize(0xff), 0x178);
    assert_int_equal(js_unicode_canonicalize(0x17f), 0x17f);
    assert_int_equal(js_unicode_canonicalize(0x1f80), 0x1f80);
}

static void check_case(js_chars chars, js_case target, js_chars expected, bool is_wide)
{
    uint16_t out[32];
    js_case_measure measure = js_unicode_measure_case(chars, target);
    assert_int_equal(measure.is_wide, is_wide);
    assert_int_equal(measure.is_changed, !js_chars_equal(chars, expected));
    js_unicode_convert_case(chars, target, out, is_wide);
    js_chars result = {.data = out, .length = (uint32_t)measure.length, .is_wide = is_wide};
    assert_chars_equal(result, expected);
}

static void strings_change_case(void **state)
{
    (void)state;
    check_case(js_chars_of_ascii("stra\xdf"
                                 "e"),
               JS_CASE_UPPER, WIDE("STRASSE"), false);
    check_case(js_chars_of_ascii("\xff\xb5"), JS_CASE_UPPER, WIDE("\u0178\u039c"), true);
    check_case(WIDE("é@[`{"), JS_CASE_LOWER, WIDE("é@[`{"), false);
    check_case(WIDE("\u0130\U00010400"), JS_CASE_LOWER, WIDE("i\u0307\U00010428"), true);
    check_case(WIDE("\ufb03\xd801"), JS_CASE_UPPER, WIDE("FFI\xd801"), true);
    check_case(WIDE("Σ ΑΣ Α.Σ.Α"), JS_CASE_LOWER, WIDE("σ ας α.σ.α"), true);
    check_case(WIDE("\U00010400Σ"), JS_CASE_LOWER, WIDE("\U00010428ς"), true);
}

static void check_normal(js_chars chars, js_normal_form form, js_chars expected)
{
    size_t size = js_unicode_normalize_scratch_bytes(chars, form, NULL);
    void *scratch = size ? test_malloc(size) : NULL;
    assert_chars_equal(size ? js_unicode_normalize(chars, form, scratch, size, NULL) : chars,
                       expected);
    test_free(scratch);
}

static void strings_normalize(void **state)
{
    (void)state;
    check_normal(WIDE("\u1e9b\u0323"), JS_NFC, WIDE("\u1e9b\u0323"));
    check_normal(WIDE("\u1e9b\u0323"), JS_NFD, WIDE("\u017f\u0323\u0307"));
    check_normal(WIDE("\u1e9b\u0323"), JS_NFKC, WIDE("\u1e69"));
    check_normal(WIDE("\u1e9b\u0323"), JS_NFKD, WIDE("s\u0323\u0307"));
    check_normal(WIDE("é"), JS_NFC, WIDE("é"));
    check_normal(WIDE("\u00a0"), JS_NFKC, WIDE(" "));
    check_normal(WIDE("\u0958"), JS_NFC, WIDE("\u0915\u093c"));
    check_normal(WIDE("\xdc00\0e\u0301\U0001f600"), JS_NFC, WIDE("\xdc00\0é\U0001f600"));
    check_normal(WIDE("\u1100\u1161\u11a7\u1100\u1161\u11a8"), JS_NFC, WIDE("\uac00\u11a7\uac01"));
}

static void count_sequence(void *context, const uint32_t *codes, uint32_t length)
{
    assert_true(length && codes[length - 1] <= JS_MAX_CODE_POINT);
    ++*(int *)context;
}

/* -1 if there is no such property. */
static int sequence_count(const char *name)
{
    int count = 0;
    return js_unicode_visit_sequences(js_chars_of_ascii(name), count_sequence, &count) ? count : -1;
}

static void properties_of_strings_have_their_members(void **state)
{
    (void)state;
    assert_int_equal(sequence_count("Basic_Emoji"), 1400);
    assert_int_equal(sequence_count("Emoji_Keycap_Sequence"), 12);
    assert_int_equal(sequence_count("RGI_Emoji_ZWJ_Sequence"), 1614);
    assert_int_equal(sequence_count("RGI_Emoji"), 3953);
    assert_int_equal(sequence_count("Emoji"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classes_agree_with_properties),
        cmocka_unit_test(properties_have_their_members),
        cmocka_unit_test(properties_are_spelled_exactly),
        cmocka_unit_test(properties_of_strings_have_their_members),
        cmocka_unit_test(equivalents_share_a_canonical_form),
        cmocka_unit_test(strings_change_case),
        cmocka_unit_test(strings_normalize),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
