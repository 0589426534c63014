/* Numbers to and from text. Nothing here allocates or depends on the locale. */
#ifndef JS_TEXT_NUMBERS_H
#define JS_TEXT_NUMBERS_H

#include "text/chars.h"

/* Sizes of buffers. Each formatter writes ASCII and a null byte, and returns the length without
 * it. Each takes NaN and the infinities too. */
enum {
    JS_NUMBER_BUFFER_SIZE = 32,
    JS_DIGITS_BUFFER_SIZE = 128,
    JS_RADIX_BUFFER_SIZE = 1088,
};

enum { JS_MAX_FORMAT_DIGITS = 100 };

/* Enough 64-bit limbs for the whole part of any double, or for its fraction and two bits more. */
enum { JS_DOUBLE_LIMBS = 17 };

/* Writes a finite whole number that is not negative, lowest limb first. Returns how many limbs it
 * takes, the last of which is not zero. */
size_t js_whole_to_limbs(double whole, uint64_t limbs[JS_DOUBLE_LIMBS]);

/* Writes the digits of such limbs, which it destroys, and returns how many. Each buffer has one
 * place more than the largest number with `count` limbs needs. */
size_t js_format_limbs(uint64_t *limbs, size_t count, unsigned radix, char *buffer);

/* Into JS_NUMBER_BUFFER_SIZE bytes: Number::toString in base ten. */
size_t js_format_number(double value, char *buffer);
size_t js_format_integer(int64_t value, char *buffer);

/* Into JS_RADIX_BUFFER_SIZE bytes. `radix` is from 2 to 36. */
size_t js_format_radix(double value, unsigned radix, char *buffer);

/* Into JS_DIGITS_BUFFER_SIZE bytes: toFixed, toExponential and toPrecision. Counts go up to
 * JS_MAX_FORMAT_DIGITS. An exponential with -1 digits has as many as it needs. */
size_t js_format_fixed(double value, int fraction_digits, char *buffer);
size_t js_format_exponential(double value, int fraction_digits, char *buffer);
size_t js_format_precision(double value, int precision, char *buffer);

/* The value of a digit in bases up to 36, or 36 for any other character. */
JS_INLINE unsigned js_digit_value(uint32_t code)
{
    if (code - '0' < 10)
        return code - '0';
    return (code | 0x20) - 'a' < 26 ? (code | 0x20) - 'a' + 10 : 36;
}

JS_INLINE char js_digit_character(unsigned value)
{
    return (char)(value < 10 ? '0' + value : 'a' + value - 10);
}

/* The value of an unsigned decimal literal such as `1_000.5e-3`, of any length, correctly rounded.
 * The caller has checked the syntax; separators are skipped. */
double js_parse_decimal(js_chars literal, js_halt *halt);

/* The same for an integer's digits, without a prefix. Correctly rounded if `radix` is ten or a
 * power of two. */
double js_parse_radix(js_chars digits, unsigned radix, js_halt *halt);

/* Without white space and line terminators at either end. */
js_chars js_chars_trim(js_chars chars, js_halt *halt);

/* 16, 8 or 2 for x, o or b in either case, and otherwise 0. */
JS_INLINE unsigned js_radix_of_letter(uint32_t letter)
{
    letter |= 0x20;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : letter == 'b' ? 2 : 0;
}

/* The same, if `chars` starts with a zero and such a letter. */
unsigned js_radix_of_prefix(js_chars chars);

/* Where the digits in `radix` that begin at `start` end. */
uint32_t js_skip_digits(js_chars chars, uint32_t start, unsigned radix, js_halt *halt);

/* Removes a leading plus or minus sign, and returns whether it was a minus. */
bool js_take_sign(js_chars *chars);

/* StringToNumber. */
double js_chars_to_number(js_chars chars, js_halt *halt);

/* parseFloat and parseInt, once their arguments are converted. `radix` may be any value. */
double js_parse_float(js_chars chars, js_halt *halt);
double js_parse_int(js_chars chars, int32_t radix, js_halt *halt);

#endif
