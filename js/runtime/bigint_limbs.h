/* What the files that implement BigInts share. A result is made with room for the largest value it
 * could have, filled, and then finished. */
#ifndef JS_RUNTIME_BIGINT_LIMBS_H
#define JS_RUNTIME_BIGINT_LIMBS_H

#include <gmp.h>

#include "runtime/bigint.h"
#include "runtime/errors.h"

enum { JS_LIMB_BITS = 64, JS_MAX_BIGINT_LIMBS = JS_MAX_BIGINT_BITS / JS_LIMB_BITS };

_Static_assert(GMP_NUMB_BITS == JS_LIMB_BITS, "GMP works on a BigInt's limbs as they are");

JS_COLD _Noreturn void js_bigint_throw_too_large(js_runtime *rt);

/* Its limbs are zero. `limb_count` may pass the maximum by a few. */
JS_INLINE js_bigint *js_bigint_new(js_runtime *rt, size_t limb_count, bool is_negative)
{
    js_bigint *number = js_new_cell_with_tail(rt, JS_CLASS_BIGINT, limb_count * sizeof(uint64_t));
    number->flags = JS_CELL_PRIMITIVE;
    number->limb_count = (uint32_t)limb_count;
    number->is_negative = is_negative;
    return number;
}

/* Drops leading zeros and the sign of zero, and refuses what is too large. */
JS_INLINE js_bigint *js_bigint_finish(js_runtime *rt, js_bigint *number)
{
    while (number->limb_count && !number->limbs[number->limb_count - 1])
        number->limb_count--;
    if (JS_UNLIKELY(number->limb_count > JS_MAX_BIGINT_LIMBS))
        js_bigint_throw_too_large(rt);
    number->is_negative &= number->limb_count != 0;
    return number;
}

JS_INLINE js_bigint *js_bigint_of_magnitude(js_runtime *rt, unsigned __int128 magnitude,
                                            bool is_negative)
{
    uint64_t low = (uint64_t)magnitude, high = (uint64_t)(magnitude >> JS_LIMB_BITS);
    js_bigint *number = js_bigint_new(rt, high ? 2 : low != 0, is_negative && magnitude);
    if (magnitude)
        number->limbs[0] = low;
    if (high)
        number->limbs[1] = high;
    return number;
}

js_bigint *js_bigint_of_limbs(js_runtime *rt, const uint64_t *limbs, size_t count,
                              bool is_negative);

/* Zero past the last. */
JS_INLINE uint64_t js_bigint_limb(const js_bigint *number, size_t index)
{
    return index < number->limb_count ? number->limbs[index] : 0;
}

/* Of the magnitude. */
JS_INLINE uint64_t js_bigint_bit_length(const js_bigint *number)
{
    uint64_t count = number->limb_count;
    return count ? count * JS_LIMB_BITS - (uint64_t)__builtin_clzll(number->limbs[count - 1]) : 0;
}

/* Negative, zero or positive. */
int js_bigint_compare_magnitudes(const js_bigint *a, const js_bigint *b);

/* Comes before GMP multiplies, divides or converts an operand of that size. It takes temporary
 * memory from the stack and from malloc, and cannot fail cleanly: this throws instead. */
void js_bigint_require_room(js_runtime *rt, size_t limb_count);

/* JS_OP_bit_and, JS_OP_bit_or or JS_OP_bit_xor. */
js_bigint *js_bigint_combine(js_runtime *rt, js_opcode operation, const js_bigint *a,
                             const js_bigint *b);

js_bigint *js_bigint_shift(js_runtime *rt, const js_bigint *number, const js_bigint *distance,
                           bool is_left);

#endif
