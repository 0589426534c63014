/* The operators on BigInts. Operands of one limb are worked on in 128-bit integers. */
#include "runtime/bigint_limbs.h"

static js_bigint *with_sign(js_runtime *rt, const js_bigint *number, bool is_negative)
{
    if (number->is_negative == is_negative)
        return (js_bigint *)number;
    return js_bigint_of_limbs(rt, number->limbs, number->limb_count, is_negative);
}

/* The sum, with the signs given in place of their own. */
static js_bigint *add(js_runtime *rt, const js_bigint *a, bool a_is_negative, const js_bigint *b,
                      bool b_is_negative)
{
    bool is_swapped = js_bigint_compare_magnitudes(a, b) < 0;
    const js_bigint *large = is_swapped ? b : a, *small = is_swapped ? a : b;
    bool is_negative = is_swapped ? b_is_negative : a_is_negative;
    if (!small->limb_count)
        return with_sign(rt, large, is_negative);

    uint32_t count = large->limb_count;
    bool is_sum = a_is_negative == b_is_negative;
    js_bigint *result = js_bigint_new(rt, count + is_sum, is_negative);
    if (is_sum)
        result->limbs[count] =
            mpn_add(result->limbs, large->limbs, count, small->limbs, small->limb_count);
    else
        mpn_sub(result->limbs, large->limbs, count, small->limbs, small->limb_count);
    return js_bigint_finish(rt, result);
}

static js_bigint *multiply(js_runtime *rt, const js_bigint *a, const js_bigint *b)
{
    const js_bigint *large = a->limb_count < b->limb_count ? b : a, *small = large == a ? b : a;
    if (!small->limb_count)
        return (js_bigint *)small;
    size_t count = (size_t)a->limb_count + b->limb_count;
    if (count - 1 > JS_MAX_BIGINT_LIMBS)
        js_bigint_throw_too_large(rt);

    js_bigint *result = js_bigint_new(rt, count, a->is_negative != b->is_negative);
    if (small->limb_count == 1) {
        result->limbs[count - 1] =
            mpn_mul_1(result->limbs, large->limbs, large->limb_count, small->limbs[0]);
        return js_bigint_finish(rt, result);
    }
    js_bigint_require_room(rt, large->limb_count);
    if (a == b)
        mpn_sqr(result->limbs, a->limbs, a->limb_count);
    else
        mpn_mul(result->limbs, large->limbs, large->limb_count, small->limbs, small->limb_count);
    return js_bigint_finish(rt, result);
}

static js_bigint *divide(js_runtime *rt, const js_bigint *a, const js_bigint *b, bool wants_rest)
{
    if (!b->limb_count)
        js_throw_range_error(rt, "Cannot divide a BigInt by zero");
    if (a->limb_count < b->limb_count)
        return wants_rest ? (js_bigint *)a : js_bigint_of_uint64(rt, 0);
    if (b->limb_count == 1 && wants_rest)
        return js_bigint_of_magnitude(rt, mpn_mod_1(a->limbs, a->limb_count, b->limbs[0]),
                                      a->is_negative);

    js_bigint *quotient =
        js_bigint_new(rt, a->limb_count - b->limb_count + 1, a->is_negative != b->is_negative);
    if (b->limb_count == 1) {
        mpn_divrem_1(quotient->limbs, 0, a->limbs, a->limb_count, b->limbs[0]);
        return js_bigint_finish(rt, quotient);
    }
    js_bigint *rest = js_bigint_new(rt, b->limb_count, a->is_negative);
    js_bigint_require_room(rt, a->limb_count);
    mpn_tdiv_qr(quotient->limbs, rest->limbs, 0, a->limbs, a->limb_count, b->limbs, b->limb_count);
    return js_bigint_finish(rt, wants_rest ? rest : quotient);
}

static js_bigint *power(js_runtime *rt, const js_bigint *base, const js_bigint *exponent)
{
    if (exponent->is_negative)
        js_throw_range_error(rt, "Cannot raise a BigInt to a negative power");
    if (!exponent->limb_count)
        return js_bigint_of_uint64(rt, 1);
    uint64_t low_bits = exponent->limbs[0], base_bits = js_bigint_bit_length(base);
    if (base_bits <= 1)
        return with_sign(rt, base, base->is_negative && low_bits & 1);
    if (exponent->limb_count > 1 || low_bits > JS_MAX_BIGINT_BITS / (base_bits - 1))
        js_bigint_throw_too_large(rt);

    js_bigint *result = (js_bigint *)base;
    for (uint64_t bit = js_bigint_bit_length(exponent) - 1; bit--;) {
        result = multiply(rt, result, result);
        if (low_bits >> bit & 1)
            result = multiply(rt, result, base);
    }
    return result;
}

static __int128 small_value(const js_bigint *number)
{
    __int128 magnitude = js_bigint_limb(number, 0);
    return number->is_negative ? -magnitude : magnitude;
}

static js_bigint *of_small_value(js_runtime *rt, __int128 value)
{
    return js_bigint_of_magnitude(rt, (unsigned __int128)(value < 0 ? -value : value), value < 0);
}

/* NULL if the operation is not one for here. */
static js_bigint *operate_on_small(js_runtime *rt, js_opcode operation, const js_bigint *a,
                                   const js_bigint *b)
{
    uint64_t x = js_bigint_limb(a, 0), y = js_bigint_limb(b, 0);
    bool signs_differ = a->is_negative != b->is_negative;
    switch (operation) {
    case JS_OP_add:
        return of_small_value(rt, small_value(a) + small_value(b));
    case JS_OP_subtract:
        return of_small_value(rt, small_value(a) - small_value(b));
    case JS_OP_multiply:
        return js_bigint_of_magnitude(rt, (unsigned __int128)x * y, signs_differ);
    case JS_OP_divide:
        return y ? js_bigint_of_magnitude(rt, x / y, signs_differ) : NULL;
    case JS_OP_remainder:
        return y ? js_bigint_of_magnitude(rt, x % y, a->is_negative) : NULL;
    case JS_OP_bit_and:
        return of_small_value(rt, small_value(a) & small_value(b));
    case JS_OP_bit_or:
        return of_small_value(rt, small_value(a) | small_value(b));
    case JS_OP_bit_xor:
        return of_small_value(rt, small_value(a) ^ small_value(b));
    default:
        return NULL;
    }
}

js_bigint *js_bigint_operate(js_runtime *rt, js_opcode operation, const js_bigint *a,
                             const js_bigint *b)
{
    if ((a->limb_count | b->limb_count) <= 1) {
        js_bigint *result = operate_on_small(rt, operation, a, b);
        if (result)
            return result;
    }
    switch (operation) {
    case JS_OP_add:
    case JS_OP_subtract:
        return add(rt, a, a->is_negative, b, b->is_negative != (operation == JS_OP_subtract));
    case JS_OP_multiply:
        return multiply(rt, a, b);
    case JS_OP_divide:
    case JS_OP_remainder:
        return divide(rt, a, b, operation == JS_OP_remainder);
    case JS_OP_power:
        return power(rt, a, b);
    case JS_OP_shift_left:
    case JS_OP_shift_right:
        return js_bigint_shift(rt, a, b, operation == JS_OP_shift_left);
    case JS_OP_shift_unsigned:
        js_throw_type_error(rt, "BigInts have no unsigned right shift; use >>");
    default:
        return js_bigint_combine(rt, operation, a, b);
    }
}

js_bigint *js_bigint_operate_on(js_runtime *rt, js_opcode operation, const js_bigint *operand)
{
    if (operation == JS_OP_negate)
        return with_sign(rt, operand, !operand->is_negative);
    /* ~x is -x - 1. */
    bool negates = operation == JS_OP_bit_not, subtracts = operation != JS_OP_increment;
    if (operand->limb_count > 1)
        return add(rt, operand, operand->is_negative != negates, js_bigint_of_uint64(rt, 1),
                   subtracts);
    __int128 value = small_value(operand);
    return of_small_value(rt, (negates ? -value : value) + (subtracts ? -1 : 1));
}
