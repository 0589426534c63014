/* What the back ends share: the growing code and its labels.
 *
 * Each call of asm.h takes a cursor from js_asm_reserve, writes at most JS_ASM_ROOM_BYTES through
 * it, and stores it back in `at`. After a failure the cursor keeps returning to the start, and
 * nothing is patched any more.
 */
#ifndef JS_ASM_BUFFER_H
#define JS_ASM_BUFFER_H

#include "asm/asm.h"

enum { JS_ASM_ROOM_BYTES = 64 };

#define JS_UNBOUND UINT32_MAX

/* The uses of an unbound label form a list, through the very fields that will hold the distance.
 * A use is known by the offset of its end, so 0 ends the list. */
typedef struct js_label_state {
    uint32_t offset;
    uint32_t last_use;
} js_label_state;

struct js_asm {
    uint8_t *at;
    uint8_t *limit; /* JS_ASM_ROOM_BYTES before the end of the block */
    uint8_t *start;
    js_label_state *labels;
    uint32_t label_count, label_capacity;
    tn_zone *zone;
    bool has_failed;
};

uint8_t *js_asm_reserve_slow(js_asm *a);

JS_INLINE uint8_t *js_asm_reserve(js_asm *a)
{
    return JS_LIKELY(a->at <= a->limit) ? a->at : js_asm_reserve_slow(a);
}

/* What to put in a use of `label` that ends at `end`: the distance from there if the label is
 * bound, and otherwise the use before this one. */
JS_INLINE int32_t js_asm_use(js_asm *a, js_label label, const uint8_t *end)
{
    js_label_state *state = &a->labels[label];
    uint32_t use = (uint32_t)(end - a->start), previous = state->last_use;
    if (state->offset != JS_UNBOUND)
        return (int32_t)(state->offset - use);
    state->last_use = use;
    return (int32_t)previous;
}

JS_INLINE bool js_asm_is_bound(const js_asm *a, js_label label)
{
    return a->labels[label].offset != JS_UNBOUND;
}

/* From the back end: makes the use that ends at `end` reach `distance` on from there, and returns
 * the use before it. */
uint32_t js_asm_patch(uint8_t *end, uint32_t distance);

/* Both CPUs are little-endian. */
JS_INLINE uint8_t *js_put_32(uint8_t *at, uint32_t value)
{
    memcpy(at, &value, sizeof value);
    return at + sizeof value;
}

JS_INLINE uint32_t js_get_32(const uint8_t *at)
{
    uint32_t value;
    memcpy(&value, at, sizeof value);
    return value;
}

/* ---- Operands ---- */

JS_INLINE bool js_is_float_reg(js_reg reg)
{
    return reg >= JS_FIRST_FLOAT && reg < JS_REG_COUNT;
}

JS_INLINE bool js_is_immediate(js_operand operand)
{
    return operand.reg == JS_NO_REG;
}

JS_INLINE unsigned js_width_bits(js_width width)
{
    return width == JS_WIDTH_64 ? 64 : 32;
}

/* The part of an immediate that counts at `width`, extended by its sign or by zeros. */
JS_INLINE int64_t js_signed_at(js_width width, int64_t immediate)
{
    return width == JS_WIDTH_64 ? immediate : (int32_t)immediate;
}

JS_INLINE uint64_t js_unsigned_at(js_width width, int64_t immediate)
{
    return width == JS_WIDTH_64 ? (uint64_t)immediate : (uint32_t)immediate;
}

JS_INLINE bool js_is_one_bit(uint64_t bits)
{
    return bits && !(bits & (bits - 1));
}

/* For any int32 n, n / divisor is (n * factor >> shift) + (n < 0), in 64 bits. */
typedef struct js_reciprocal {
    uint32_t factor;
    unsigned shift;
} js_reciprocal;

/* `divisor` is below 2^31, and no power of two. */
JS_INLINE js_reciprocal js_reciprocal_of(uint32_t divisor)
{
    unsigned shift = 63 - (unsigned)__builtin_clz(divisor);
    return (js_reciprocal){(uint32_t)(((uint64_t)1 << shift) / divisor + 1), shift};
}

#endif
