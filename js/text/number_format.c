/* Numbers to text. */
#include "text/numbers.h"

#include "text/double_conversion.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

size_t js_format_integer(int64_t value, char *buffer)
{
    uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value;
    size_t length = value < 0 ? 2 : 1;
    for (uint64_t power = 10; power <= magnitude; power *= 10)
        length++;
    buffer[0] = '-';
    buffer[length] = 0;
    char *at = buffer + length;
    do
        *--at = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    return length;
}

size_t js_format_number(double value, char *buffer)
{
    if (fabs(value) <= 0x1p53 && value == (double)(int64_t)value)
        return js_format_integer((int64_t)value, buffer);
    return js_double_to_text(value, JS_NOTATION_SHORTEST, 0, buffer, JS_NUMBER_BUFFER_SIZE);
}

size_t js_format_fixed(double value, int fraction_digits, char *buffer)
{
    if (fabs(value) >= 1e21)
        return js_format_number(value, buffer);
    return js_double_to_text(value, JS_NOTATION_FIXED, fraction_digits, buffer,
                             JS_DIGITS_BUFFER_SIZE);
}

size_t js_format_exponential(double value, int fraction_digits, char *buffer)
{
    return js_double_to_text(value, JS_NOTATION_EXPONENTIAL, fraction_digits, buffer,
                             JS_DIGITS_BUFFER_SIZE);
}

size_t js_format_precision(double value, int precision, char *buffer)
{
    return js_double_to_text(value, JS_NOTATION_PRECISION, precision, buffer,
                             JS_DIGITS_BUFFER_SIZE);
}

/* Other bases */

/* The power of two that the last bit of a positive `value` stands for. */
static int last_bit_exponent(double value)
{
    return JS_MAX(ilogb(value) + 1, DBL_MIN_EXP) - DBL_MANT_DIG;
}

/* Stores `bits << shift` among limbs that are zero. It fits them. */
static void place_bits(mp_limb_t *limbs, uint64_t bits, int shift)
{
    unsigned __int128 shifted = (unsigned __int128)bits << shift % 64;
    limbs[shift / 64] = (mp_limb_t)shifted;
    if (shifted >> 64)
        limbs[shift / 64 + 1] = (mp_limb_t)(shifted >> 64);
}

size_t js_whole_to_limbs(double whole, uint64_t limbs[JS_DOUBLE_LIMBS])
{
    if (whole < 0x1p64) {
        limbs[0] = (uint64_t)whole;
        return whole != 0;
    }
    int exponent = last_bit_exponent(whole);
    memset(limbs, 0, JS_DOUBLE_LIMBS * sizeof *limbs);
    place_bits(limbs, (uint64_t)ldexp(whole, -exponent), exponent);
    return (size_t)ilogb(whole) / 64 + 1;
}

size_t js_format_limbs(uint64_t *limbs, size_t count, unsigned radix, char *buffer)
{
    if (!count) {
        buffer[0] = '0';
        return 1;
    }
    uint8_t *digits = (uint8_t *)buffer;
    size_t digit_count = mpn_get_str(digits, (int)radix, limbs, (mp_size_t)count), length = 0;
    for (size_t i = 0; i < digit_count; i++)
        if (length || digits[i])
            buffer[length++] = js_digit_character(digits[i]);
    return length;
}

/* Writes digits until they tell `value` from its neighbours (Steele and White, 1990). `rest` is
 * what they leave out and `margin` is how far they may be off, both as fractions of the last digit.
 */
static size_t format_fraction(double value, unsigned radix, char *buffer)
{
    int exponent = last_bit_exponent(value);
    int count = (2 - exponent + 63) / 64, shift = count * 64 + exponent;
    mp_limb_t rest[JS_DOUBLE_LIMBS] = {0}, margin[JS_DOUBLE_LIMBS] = {0}, sum[JS_DOUBLE_LIMBS];
    place_bits(rest, (uint64_t)ldexp(value - floor(value), -exponent), shift);
    /* The neighbour below a power of two is half as far away. */
    place_bits(margin, 1, shift - (ldexp(value, -exponent) == 0x1p52 ? 2 : 1));

    for (size_t length = 0;;) {
        unsigned digit = (unsigned)mpn_mul_1(rest, rest, count, radix);
        bool either_will_do = mpn_mul_1(margin, margin, count, radix);
        bool may_round_down = either_will_do || mpn_cmp(rest, margin, count) < 0;
        bool may_round_up = either_will_do || mpn_add_n(sum, rest, margin, count);
        digit += may_round_up && (!may_round_down || rest[count - 1] >> 63);
        buffer[length++] = js_digit_character(digit);
        if (may_round_down || may_round_up)
            return length;
    }
}

size_t js_format_radix(double value, unsigned radix, char *buffer)
{
    if (radix == 10 || !isfinite(value))
        return js_format_number(value, buffer);
    size_t length = 0;
    if (value < 0) {
        buffer[length++] = '-';
        value = -value;
    }
    double whole = floor(value);
    uint64_t limbs[JS_DOUBLE_LIMBS];
    length += js_format_limbs(limbs, js_whole_to_limbs(whole, limbs), radix, buffer + length);
    if (whole != value) {
        buffer[length++] = '.';
        length += format_fraction(value, radix, buffer + length);
    }
    buffer[length] = 0;
    return length;
}
