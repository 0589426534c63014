/* Numbers to and from text. */
#include "support/random.h"
#include "support/test.h"
#include "text/numbers.h"
#include "text_chars.h"

#include <float.h>
#include <gmp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static char text[JS_RADIX_BUFFER_SIZE];

#define assert_writes(call, expected) \
    (assert_int_equal(call, strlen(expected)), assert_string_equal(text, expected))

static void assert_same(double value, double expected)
{
    if (isnan(expected) ? !isnan(value) : value != expected || signbit(value) != signbit(expected))
        fail_msg("%a is not %a", value, expected);
}

static double to_number(const char *ascii)
{
    return js_chars_to_number(js_chars_of_ascii(ascii), NULL);
}

static double random_double(rng *random)
{
    int exponent = rng_one_in(random, 2) ? (int)rng_below(random, 2098) - 1074
                                         : (int)rng_below(random, 80) - 20;
    return ldexp(rng_one_in(random, 8) ? 1 : 1 + (double)(rng_next(random) >> 12) * 0x1p-52,
                 exponent);
}

static void numbers_format_in_base_ten(void **state)
{
    (void)state;
    assert_writes(js_format_number(-0.0, text), "0");
    assert_writes(js_format_number(-1000, text), "-1000");
    assert_writes(js_format_number(0x1p62, text), "4611686018427388000");
    assert_writes(js_format_number(1e21, text), "1e+21");
    assert_writes(js_format_number(1e-7, text), "1e-7");
    assert_writes(js_format_number(0.1 + 0.2, text), "0.30000000000000004");
    assert_writes(js_format_number(-INFINITY, text), "-Infinity");
    assert_writes(js_format_integer(INT64_MIN, text), "-9223372036854775808");
    assert_writes(js_format_fixed(0.5, 0, text), "1");
    assert_writes(js_format_fixed(1.005, 2, text), "1.00");
    assert_writes(js_format_fixed(-1e-7, 2, text), "-0.00");
    assert_writes(js_format_fixed(1e21, 2, text), "1e+21");
    assert_writes(js_format_fixed(NAN, 2, text), "NaN");
    assert_writes(js_format_exponential(25, 0, text), "3e+1");
    assert_writes(js_format_exponential(123.456, -1, text), "1.23456e+2");
    assert_writes(js_format_precision(0, 3, text), "0.00");
    assert_writes(js_format_precision(1000, 3, text), "1.00e+3");
    assert_int_equal(js_format_fixed(-9e20, JS_MAX_FORMAT_DIGITS, text), 123);
}

static void numbers_format_in_other_bases(void **state)
{
    (void)state;
    assert_writes(js_format_radix(-255.5, 16, text), "-ff.8");
    assert_writes(js_format_radix(-0.0, 2, text), "0");
    assert_writes(js_format_radix(1.0 / 3, 3, text), "0.1");
    assert_writes(js_format_radix(0x1p70, 32, text), "100000000000000");
    assert_int_equal(js_format_radix(DBL_MAX, 2, text), 1024);
    assert_int_equal(js_format_radix(-DBL_TRUE_MIN, 2, text), 1077);
}

/* Whether `text` is nearer to `value` than to `neighbour`. */
static bool text_is_nearer(unsigned radix, double value, double neighbour)
{
    char digits[JS_RADIX_BUFFER_SIZE];
    size_t point = strcspn(text, ".");
    const char *fraction = text + point + (text[point] == '.');
    memcpy(digits, text, point);
    memcpy(digits + point, fraction, strlen(fraction) + 1);
    mpq_t written, middle, other;
    mpq_inits(written, middle, other, NULL);
    assert_int_equal(mpz_set_str(mpq_numref(written), digits, (int)radix), 0);
    mpz_ui_pow_ui(mpq_denref(written), radix, strlen(fraction));
    mpq_canonicalize(written);
    mpq_set_d(middle, value);
    mpq_set_d(other, neighbour);
    mpq_add(middle, middle, other);
    mpq_div_2exp(middle, middle, 1);
    int order = mpq_cmp(written, middle);
    mpq_clears(written, middle, other, NULL);
    return neighbour > value ? order < 0 : order > 0;
}

static void every_base_tells_a_number_from_its_neighbours(void **state)
{
    (void)state;
    rng random = rng_start();
    for (int round = 0; round < 20000; round++) {
        double value = random_double(&random);
        unsigned radix = (unsigned)rng_between(&random, 2, 36);
        js_format_radix(value, radix, text);
        if (radix == 10)
            assert_same(to_number(text), value);
        else if (!text_is_nearer(radix, value, nextafter(value, 0)) ||
                 !text_is_nearer(radix, value, nextafter(value, DBL_MAX)))
            fail_msg("%a in base %u is not %s", value, radix, text);
    }
}

static void decimals_round_as_strtod_does(void **state)
{
    (void)state;
    rng random = rng_start();
    for (int round = 0; round < 5000; round++) {
        double value = random_double(&random);
        long double tie = ((long double)value + nextafter(value, DBL_MAX)) / 2;
        int digits = (int)rng_size(&random, 1, 1000);
        snprintf(text, sizeof text, value < 1e9 ? "%.*Lf" : "%.*Le", digits, tie);
        if (rng_one_in(&random, 2))
            text[strcspn(text, "e") - 1] = '1';
        assert_same(js_parse_decimal(js_chars_of_ascii(text), NULL), strtod(text, NULL));
    }
}

static void literals_skip_separators_and_round_once(void **state)
{
    (void)state;
    assert_same(js_parse_decimal(WIDE("1_000.2_5e-0_2"), NULL), 10.0025);
    assert_same(js_parse_radix(WIDE("f_F"), 16, NULL), 255);
    assert_same(js_parse_radix(WIDE("2000000000000100000"), 16, NULL), 0x1p73);
    assert_same(js_parse_radix(WIDE("2000000000000100001"), 16, NULL), 0x1.0000000000001p73);
}

static void strings_convert_whole_or_not_at_all(void **state)
{
    (void)state;
    assert_same(js_chars_to_number(WIDE("\ufeff\n"), NULL), 0);
    assert_same(to_number(" -0 "), -0.0);
    assert_same(to_number("+.5e1"), 5);
    assert_same(to_number("5."), 5);
    assert_same(to_number("0B101"), 5);
    assert_same(to_number("-Infinity"), -INFINITY);
    assert_same(to_number("1e99999999999999999999999"), INFINITY);
    assert_same(to_number("1e-99999999999999999999999"), 0);
    static const char *const wrong[] = {".",    "-",   "1e",  "e1",      "0x",
                                        "-0x1", "0o8", "1_0", "infinity"};
    for (size_t i = 0; i < JS_COUNT_OF(wrong); i++)
        assert_same(to_number(wrong[i]), NAN);
}

static void prefixes_parse(void **state)
{
    (void)state;
    assert_same(js_parse_float(WIDE(" 1.5e+px"), NULL), 1.5);
    assert_same(js_parse_float(WIDE("Infinityx"), NULL), INFINITY);
    assert_same(js_parse_float(WIDE("0x10"), NULL), 0);
    assert_same(js_parse_float(WIDE(""), NULL), NAN);
    assert_same(js_parse_int(WIDE("-0x1fz"), 0, NULL), -31);
    assert_same(js_parse_int(WIDE("0x1"), 10, NULL), 0);
    assert_same(js_parse_int(WIDE("1e3"), 0, NULL), 1);
    assert_same(js_parse_int(WIDE("zz"), 36, NULL), 1295);
    assert_same(js_parse_int(WIDE("1"), 37, NULL), NAN);
    assert_same(js_parse_int(WIDE("0x"), 16, NULL), NAN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_format_in_base_ten),
        cmocka_unit_test(numbers_format_in_other_bases),
        cmocka_unit_test(every_base_tells_a_number_from_its_neighbours),
        cmocka_unit_test(decimals_round_as_strtod_does),
        cmocka_unit_test(literals_skip_separators_and_round_once),
        cmocka_unit_test(strings_convert_whole_or_not_at_all),
        cmocka_unit_test(prefixes_parse),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
