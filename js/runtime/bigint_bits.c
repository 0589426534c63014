/* The operations that see a BigInt as an endless string of bits in two's complement. */
#include "runtime/bigint_limbs.h"

/* Gives the limbs of that string, lowest first. */
typedef struct bit_reader {
    const js_bigint *number;
    uint64_t flip; /* all ones if it is negative */
    bool carry;
} bit_reader;

JS_INLINE bit_reader start_reading(const js_bigint *number)
{
    return (bit_reader){number, -(uint64_t)number->is_negative, number->is_negative};
}

JS_INLINE uint64_t read_limb(bit_reader *reader, size_t index)
{
    uint64_t limb = (js_bigint_limb(reader->number, index) ^ reader->flip) + reader->carry;
    reader->carry &= !limb;
    return limb;
}

JS_INLINE uint64_t combine_limbs(js_opcode operation, uint64_t a, uint64_t b)
{
    return operation == JS_OP_bit_and ? a & b : operation == JS_OP_bit_or ? a | b : a ^ b;
}

js_bigint *js_bigint_combine(js_runtime *rt, js_opcode operation, const js_bigint *a,
                             const js_bigint *b)
{
    bool is_negative = combine_limbs(operation, a->is_negative, b->is_negative);
    uint32_t count = JS_MAX(a->limb_count, b->limb_count) + is_negative;
    if (operation == JS_OP_bit_and && !a->is_negative)
        count = JS_MIN(count, a->limb_count);
    if (operation == JS_OP_bit_and && !b->is_negative)
        count = JS_MIN(count, b->limb_count);

    js_bigint *result = js_bigint_new(rt, count, is_negative);
    bit_reader x = start_reading(a), y = start_reading(b);
    for (size_t i = 0; i < count; i++)
        result->limbs[i] = combine_limbs(operation, read_limb(&x, i), read_limb(&y, i));
    if (is_negative)
        mpn_neg(result->limbs, result->limbs, count);
    return js_bigint_finish(rt, result);
}

static js_bigint *shift_left(js_runtime *rt, const js_bigint *number, uint64_t distance)
{
    if (distance > JS_MAX_BIGINT_BITS - js_bigint_bit_length(number))
        js_bigint_throw_too_large(rt);
    size_t count = number->limb_count, skipped = distance / JS_LIMB_BITS;
    unsigned bits = distance % JS_LIMB_BITS;
    if (count == 1 && !skipped)
        return js_bigint_of_magnitude(rt, (unsigned __int128)number->limbs[0] << bits,
                                      number->is_negative);

    js_bigint *result = js_bigint_new(rt, skipped + count + 1, number->is_negative);
    uint64_t *to = result->limbs + skipped;
    if (bits)
        to[count] = mpn_lshift(to, number->limbs, (mp_size_t)count, bits);
    else
        memcpy(to, number->limbs, count * sizeof *to);
    return js_bigint_finish(rt, result);
}

/* Rounds down, so a negative number that loses a set bit grows in magnitude. */
static js_bigint *shift_right(js_runtime *rt, const js_bigint *number, uint64_t distance)
{
    if (distance >= js_bigint_bit_length(number))
        return js_bigint_of_int64(rt, number->is_negative ? -1 : 0);
    size_t skipped = distance / JS_LIMB_BITS, count = number->limb_count - skipped;
    unsigned bits = distance % JS_LIMB_BITS;
    const uint64_t *from = number->limbs + skipped;
    bool grows = number->is_negative && mpn_scan1(number->limbs, 0) < distance;
    if (count == 1)
        return js_bigint_of_magnitude(rt, (unsigned __int128)(*from >> bits) + grows,
                                      number->is_negative);

    js_bigint *result = js_bigint_new(rt, count + grows, number->is_negative);
    if (bits)
        mpn_rshift(result->limbs, from, (mp_size_t)count, bits);
    else
        memcpy(result->limbs, from, count * sizeof *from);
    if (grows)
        result->limbs[count] = mpn_add_1(result->limbs, result->limbs, (mp_size_t)count, 1);
    return js_bigint_finish(rt, result);
}

js_bigint *js_bigint_shift(js_runtime *rt, const js_bigint *number, const js_bigint *distance,
                           bool is_left)
{
    if (!number->limb_count || !distance->limb_count)
        return (js_bigint *)number;
    uint64_t bits = distance->limb_count > 1 ? UINT64_MAX : distance->limbs[0];
    return is_left != distance->is_negative ? shift_left(rt, number, bits)
                                            : shift_right(rt, number, bits);
}

js_bigint *js_bigint_wrap(js_runtime *rt, const js_bigint *number, uint64_t bits, bool is_signed)
{
    if (!bits)
        return js_bigint_of_uint64(rt, 0);
    if ((is_signed || !number->is_negative) && js_bigint_bit_length(number) + is_signed <= bits)
        return (js_bigint *)number;
    if (bits > JS_MAX_BIGINT_BITS)
        js_bigint_throw_too_large(rt);

    size_t count = (bits + JS_LIMB_BITS - 1) / JS_LIMB_BITS;
    js_bigint *result = js_bigint_new(rt, count, false);
    bit_reader reader = start_reading(number);
    for (size_t i = 0; i < count; i++)
        result->limbs[i] = read_limb(&reader, i);

    uint64_t *top = &result->limbs[count - 1], top_bit = (uint64_t)1 << (bits - 1) % JS_LIMB_BITS;
    result->is_negative = is_signed && *top & top_bit;
    if (result->is_negative)
        mpn_neg(result->limbs, result->limbs, (mp_size_t)count);
    *top &= top_bit | (top_bit - 1);
    return js_bigint_finish(rt, result);
}
