/* UTF-8, both ways. */
#include "support/test.h"
#include "text/unicode.h"
#include "text/utf8.h"
#include "text_chars.h"

static js_utf8_measure check_decoding(const char *bytes, js_chars expected)
{
    uint16_t out[64];
    js_utf8_measure measure = js_utf8_measure_decoded(bytes, strlen(bytes));
    js_utf8_decode(bytes, strlen(bytes), out, measure.is_wide);
    js_chars result = {.data = out, .length = (uint32_t)measure.length, .is_wide = measure.is_wide};
    assert_chars_equal(result, expected);
    return measure;
}

static void check_encoding(js_chars chars, const char *expected)
{
    char out[64] = {0};
    assert_int_equal(js_utf8_measure_encoded(chars), strlen(expected));
    assert_int_equal(js_utf8_encode(chars, out), strlen(expected));
    assert_string_equal(out, expected);
}

static void decoding_takes_the_narrowest_width(void **state)
{
    (void)state;
    assert_false(check_decoding("plain", WIDE("plain")).is_wide);
    assert_false(check_decoding("café au lait", WIDE("café au lait")).is_wide);
    assert_true(check_decoding("a€\U0001f600z", WIDE("a€\U0001f600z")).is_wide);
}

static void each_maximal_invalid_part_is_replaced(void **state)
{
    (void)state;
    check_decoding("\xc0\x80", WIDE("\ufffd\ufffd"));
    check_decoding("\xe0\x9f\x80", WIDE("\ufffd\ufffd\ufffd"));
    check_decoding("\xed\xa0\x80", WIDE("\ufffd\ufffd\ufffd"));
    check_decoding("\xf4\x90", WIDE("\ufffd\ufffd"));
    check_decoding("\xf0\x9f\x98z\xe2\x82", WIDE("\ufffdz\ufffd"));
    check_decoding("\xef\xbf\xbd", WIDE("\ufffd"));
}

static void encoding_replaces_lone_surrogates(void **state)
{
    (void)state;
    check_encoding(js_chars_of_ascii("caf\xe9!"), "café!");
    check_encoding(WIDE("\xdc00€\U0001f600\xd800"), "\ufffd€\U0001f600\ufffd");
}

static void every_scalar_value_survives_a_round_trip(void **state)
{
    (void)state;
    for (uint32_t code = 0; code <= JS_MAX_CODE_POINT; code = code == 0xd7ff ? 0xe000 : code + 1) {
        uint8_t bytes[JS_UTF8_MAX_BYTES];
        const uint8_t *at = bytes, *end = bytes + js_utf8_encode_one(code, (char *)bytes);
        if (js_utf8_decode_one(&at, end) != code || at != end)
            fail_msg("U+%04X", code);
    }
}

static void the_ascii_prefix_ends_at_any_position(void **state)
{
    (void)state;
    for (size_t position = 0; position < 50; position++) {
        uint8_t bytes[50] = {0};
        bytes[position] = 0x80;
        assert_int_equal(js_ascii_prefix_length(bytes, sizeof bytes), position);
        assert_int_equal(js_ascii_prefix_length(bytes, position / 2), position / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(decoding_takes_the_narrowest_width),
        cmocka_unit_test(each_maximal_invalid_part_is_replaced),
        cmocka_unit_test(encoding_replaces_lone_surrogates),
        cmocka_unit_test(every_scalar_value_survives_a_round_trip),
        cmocka_unit_test(the_ascii_prefix_ends_at_any_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
