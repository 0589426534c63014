/* Text to numbers. */
#include "text/numbers.h"

#include "text/double_conversion.h"
#include "text/unicode.h"

#include <math.h>

enum {
    /* No tie between two doubles has as many. Of the rest, it only matters whether all are zero. */
    MAX_SIGNIFICANT_DIGITS = 780,
    /* Any number with this many digits or fewer is exact as a double. */
    MAX_EXACT_DIGITS = 15,
    /* Beyond it, whatever the digits, the result is zero or infinite. */
    MAX_EXPONENT = 9999,
};

static js_chars chars_from(js_chars chars, uint32_t start)
{
    return js_chars_slice(chars, start, chars.length);
}

/* Zero past the end. */
static uint32_t peek(js_chars chars, uint32_t index)
{
    return index < chars.length ? js_chars_at(chars, index) : 0;
}

bool js_take_sign(js_chars *chars)
{
    uint32_t first = peek(*chars, 0);
    if (first == '+' || first == '-')
        *chars = chars_from(*chars, 1);
    return first == '-';
}

uint32_t js_skip_digits(js_chars chars, uint32_t start, unsigned radix, js_halt *halt)
{
    while (js_digit_value(peek(chars, start)) < radix && !js_is_halted_at(halt, start))
        start++;
    return start;
}

unsigned js_radix_of_prefix(js_chars chars)
{
    return peek(chars, 0) == '0' ? js_radix_of_letter(peek(chars, 1)) : 0;
}

js_chars js_chars_trim(js_chars chars, js_halt *halt)
{
    uint32_t start = 0, end = chars.length;
    while (start < end && js_is_space_or_line_terminator(js_chars_at(chars, start)) &&
           !js_is_halted_at(halt, start))
        start++;
    while (start < end && js_is_space_or_line_terminator(js_chars_at(chars, end - 1)) &&
           !js_is_halted_at(halt, end))
        end--;
    return js_chars_slice(chars, start, end);
}

/* Literals */

/* Stops growing once no run of digits before it could make up for it. */
static int64_t parse_exponent(js_chars chars, js_halt *halt)
{
    bool is_negative = js_take_sign(&chars);
    int64_t exponent = 0;
    for (uint32_t i = 0;
         i < chars.length && exponent < 2 * (int64_t)UINT32_MAX && !js_is_halted_at(halt, i); i++)
        if (js_chars_at(chars, i) != '_')
            exponent = exponent * 10 + js_chars_at(chars, i) - '0';
    return is_negative ? -exponent : exponent;
}

static double parse_long_decimal(js_chars literal, js_halt *halt)
{
    char digits[MAX_SIGNIFICANT_DIGITS];
    int count = 0;
    int64_t exponent = 0;
    bool is_fraction = false;
    for (uint32_t i = 0; i < literal.length && !js_is_halted_at(halt, i); i++) {
        uint16_t unit = js_chars_at(literal, i);
        if ((unit | 0x20) == 'e') {
            exponent += parse_exponent(chars_from(literal, i + 1), halt);
            break;
        }
        is_fraction |= unit == '.';
        if (unit == '.' || unit == '_')
            continue;
        exponent -= is_fraction;
        if (count == MAX_SIGNIFICANT_DIGITS) {
            exponent++;
            if (unit != '0')
                digits[count - 1] = '1';
        } else if (count || unit != '0') {
            digits[count++] = (char)unit;
        }
    }
    exponent = JS_MAX(-MAX_EXPONENT, JS_MIN(exponent, MAX_EXPONENT));
    return count ? js_double_from_digits(digits, count, (int)exponent) : 0;
}

double js_parse_decimal(js_chars literal, js_halt *halt)
{
    if (literal.length > MAX_EXACT_DIGITS)
        return parse_long_decimal(literal, halt);
    /* Both are exact, so their quotient is correctly rounded. */
    int64_t numerator = 0, denominator = 0;
    for (uint32_t i = 0; i < literal.length; i++) {
        uint32_t unit = js_chars_at(literal, i);
        if (unit - '0' < 10) {
            numerator = numerator * 10 + (unit - '0');
            denominator *= 10;
        } else if (unit == '.') {
            denominator = 1;
        } else {
            return parse_long_decimal(literal, halt);
        }
    }
    return denominator ? (double)numerator / (double)denominator : (double)numerator;
}

double js_parse_radix(js_chars digits, unsigned radix, js_halt *halt)
{
    if (radix == 10)
        return js_parse_decimal(digits, halt);
    /* Once `leading` has bits to spare for rounding, its lowest tells whether more follow. */
    uint64_t leading = 0;
    double scale = 1;
    for (uint32_t i = 0; i < digits.length && !js_is_halted_at(halt, i); i++) {
        unsigned digit = js_digit_value(js_chars_at(digits, i));
        if (digit >= radix)
            continue;
        if (leading >> 58) {
            leading |= digit != 0;
            scale *= radix;
        } else {
            leading = leading * radix + digit;
        }
    }
    return (double)leading * scale;
}

/* Strings */

/* The length of the longest unsigned decimal literal, without separators, that starts `chars`. */
static uint32_t decimal_length(js_chars chars, js_halt *halt)
{
    uint32_t end = js_skip_digits(chars, 0, 10, halt);
    if (peek(chars, end) == '.' && (end || js_digit_value(peek(chars, 1)) < 10))
        end = js_skip_digits(chars, end + 1, 10, halt);
    if (!end || (peek(chars, end) | 0x20) != 'e')
        return end;
    uint32_t sign = peek(chars, end + 1);
    uint32_t exponent_start = end + (sign == '+' || sign == '-' ? 2 : 1);
    uint32_t exponent_end = js_skip_digits(chars, exponent_start, 10, halt);
    return exponent_end > exponent_start ? exponent_end : end;
}

/* The value of the longest StrDecimalLiteral that starts `*chars`, which loses it. NaN if none. */
static double take_decimal(js_chars *chars, js_halt *halt)
{
    bool is_negative = js_take_sign(chars);
    js_chars infinity = js_chars_of_ascii("Infinity");
    uint32_t length = decimal_length(*chars, halt);
    double value = INFINITY;
    if (length)
        value = js_parse_decimal(js_chars_slice(*chars, 0, length), halt);
    else if (chars->length >= infinity.length &&
             js_chars_equal(js_chars_slice(*chars, 0, infinity.length), infinity))
        length = infinity.length;
    else
        return NAN;
    *chars = chars_from(*chars, length);
    return is_negative ? -value : value;
}

double js_chars_to_number(js_chars chars, js_halt *halt)
{
    chars = js_chars_trim(chars, halt);
    if (!chars.length)
        return 0;
    unsigned radix = js_radix_of_prefix(chars);
    if (radix) {
        bool is_valid = chars.length > 2 && js_skip_digits(chars, 2, radix, halt) == chars.length;
        return is_valid ? js_parse_radix(chars_from(chars, 2), radix, halt) : NAN;
    }
    double value = take_decimal(&chars, halt);
    return chars.length ? NAN : value;
}

double js_parse_float(js_chars chars, js_halt *halt)
{
    chars = js_chars_trim(chars, halt);
    return take_decimal(&chars, halt);
}

double js_parse_int(js_chars chars, int32_t radix, js_halt *halt)
{
    chars = js_chars_trim(chars, halt);
    bool is_negative = js_take_sign(&chars);
    if ((radix == 0 || radix == 16) && js_radix_of_prefix(chars) == 16) {
        chars = chars_from(chars, 2);
        radix = 16;
    }
    if (radix == 0)
        radix = 10;
    if (radix < 2 || radix > 36)
        return NAN;
    uint32_t length = js_skip_digits(chars, 0, (unsigned)radix, halt);
    if (!length)
        return NAN;
    double value = js_parse_radix(js_chars_slice(chars, 0, length), (unsigned)radix, halt);
    return is_negative ? -value : value;
}
