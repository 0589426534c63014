/* BigInts to and from text. */
#include "runtime/bigint_limbs.h"

#include "runtime/string.h"
#include "text/numbers.h"

/* So many digits fit a limb, in any base that a literal can have. */
enum { SHORT_LITERAL_DIGITS = 16 };

static js_bigint *parse_short(js_runtime *rt, js_chars digits, unsigned radix, bool is_negative)
{
    uint64_t magnitude = 0;
    for (uint32_t i = 0; i < digits.length; i++)
        magnitude = magnitude * radix + js_digit_value(js_chars_at(digits, i));
    return js_bigint_of_magnitude(rt, magnitude, is_negative);
}

/* The first digit is not zero. */
static js_bigint *parse_long(js_runtime *rt, js_chars digits, unsigned radix, bool is_negative)
{
    double max_bits = digits.length * log2(radix);
    if (max_bits > JS_MAX_BIGINT_BITS + JS_LIMB_BITS)
        js_bigint_throw_too_large(rt);
    uint8_t *values = js_new_bytes(rt, digits.length);
    for (uint32_t i = 0; i < digits.length; i++)
        values[i] = (uint8_t)js_digit_value(js_chars_at(digits, i));

    /* GMP asks for a limb more than the largest number with so many digits has. */
    js_bigint *number = js_bigint_new(rt, (size_t)max_bits / JS_LIMB_BITS + 2, is_negative);
    js_bigint_require_room(rt, number->limb_count);
    number->limb_count = (uint32_t)mpn_set_str(number->limbs, values, digits.length, (int)radix);
    return js_bigint_finish(rt, number);
}

js_bigint *js_bigint_parse(js_runtime *rt, js_chars text)
{
    text = js_chars_trim(text, &rt->interrupt);
    js_chars digits = text;
    bool is_negative = false;
    unsigned radix = js_radix_of_prefix(text);
    if (radix) {
        digits = js_chars_slice(text, 2, text.length);
    } else {
        radix = 10;
        is_negative = js_take_sign(&digits);
    }
    bool is_invalid = (text.length && !digits.length) ||
                      js_skip_digits(digits, 0, radix, &rt->interrupt) < digits.length;
    uint32_t zero_count = js_skip_digits(digits, 0, 1, &rt->interrupt);
    js_poll(rt);
    if (is_invalid)
        return NULL;

    digits = js_chars_slice(digits, zero_count, digits.length);
    if (digits.length <= SHORT_LITERAL_DIGITS)
        return parse_short(rt, digits, radix, is_negative);
    return parse_long(rt, digits, radix, is_negative);
}

/* `limbs` and `text` are as js_format_limbs needs them, and `text` has room for a sign too. */
static js_string *format_with(js_runtime *rt, const js_bigint *number, unsigned radix,
                              uint64_t *limbs, char *text)
{
    memcpy(limbs, number->limbs, number->limb_count * sizeof *limbs);
    text[0] = '-';
    size_t length = number->is_negative;
    length += js_format_limbs(limbs, number->limb_count, radix, text + length);
    return js_new_string(rt, (js_chars){.data = text, .length = (uint32_t)length});
}

js_string *js_bigint_to_string(js_runtime *rt, const js_bigint *number, unsigned radix)
{
    enum { SHORT_LIMBS = 4, SPARE_CHARACTERS = 3 };
    size_t count = number->limb_count;
    if (count <= SHORT_LIMBS) {
        uint64_t limbs[SHORT_LIMBS + 1];
        char text[SHORT_LIMBS * JS_LIMB_BITS + SPARE_CHARACTERS];
        return format_with(rt, number, radix, limbs, text);
    }
    uint64_t *limbs = js_new_bytes(rt, (count + 1) * sizeof *limbs);
    char *text =
        js_new_bytes(rt, (size_t)((double)count * JS_LIMB_BITS / log2(radix)) + SPARE_CHARACTERS);
    js_bigint_require_room(rt, count);
    return format_with(rt, number, radix, limbs, text);
}
