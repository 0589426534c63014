/* Numbers to text. */
#include "text/numbers.h"

#include "text/double_conversion.h"

#include <float.h>
#include <gmp.h>
#include <math.h>

/* Enough for the integer part of any double, and for its fraction to a quarter of the last bit. */
enum { MAX_LIMBS = 17 };

static size_t format_magnitude(uint64_t magnitude, unsigned radix, char *buffer)
{
    char digits[64], *end = digits + sizeof digits, *first = end;
    do
        *--first = js_digit_character((unsigned)(magnitude % radix));
    while (magnitude /= radix);
    size_t length = (size_t)(end - first);
    memcpy(buffer, first, length);
    return length;
}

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

static size_t format_whole(double whole, unsigned radix, char *buffer)
{
    if (whole < 0x1p64)
        return format_magnitude((uint64_t)whole, radix, buffer);
    int exponent = last_bit_exponent(whole);
    mp_limb_t limbs[MAX_LIMBS] = {0};
    place_bits(limbs, (uint64_t)ldexp(whole, -exponent), exponent);
    uint8_t digits[DBL_MAX_EXP + 1];
    size_t count = mpn_get_str(digits, (int)radix, limbs, ilogb(whole) / 64 + 1), length = 0;
    for (size_t i = 0; i < count; i++)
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
    mp_limb_t rest[MAX_LIMBS] = {0}, margin[MAX_LIMBS] = {0}, sum[MAX_LIMBS];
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
    length += format_whole(whole, radix, buffer + length);
    if (whole != value) {
        buffer[length++] = '.';
        length += format_fraction(value, radix, buffer + length);
    }
    buffer[length] = 0;
    return length;
}
