/* Constants: inside an instruction where they fit, and otherwise built in a register. */
#include "asm/aarch64/encode.h"

enum { NO_FIELD = -1 };

static uint64_t rotate_right(uint64_t bits, unsigned distance)
{
    return bits >> (distance & 63) | bits << (-distance & 63);
}

/* A logical instruction can hold one run of ones, rotated, in an element that repeats. */
static int32_t logical_field(js_width width, uint64_t bits)
{
    if (width == JS_WIDTH_32)
        bits = (uint32_t)bits | bits << 32;
    if (!bits || !~bits)
        return NO_FIELD;
    unsigned start = (unsigned)__builtin_ctzll(bits & ~rotate_right(bits, 63));
    uint64_t aligned = rotate_right(bits, start);
    unsigned ones = (unsigned)__builtin_ctzll(~aligned);
    unsigned size = aligned >> ones ? ones + (unsigned)__builtin_ctzll(aligned >> ones) : 64;
    if (rotate_right(bits, size) != bits)
        return NO_FIELD;
    unsigned rotation = -start & (size - 1), length = (-size << 1 | (ones - 1)) & 63;
    return (int32_t)((size / 64) << 22 | rotation << 16 | length << 10);
}

static uint8_t *put_logical(uint8_t *at, uint32_t opcode, js_width width, js_reg to, js_reg left,
                            int32_t field)
{
    enum { TO_CONSTANT_FORM = 0x18000000 };
    return put_unary(at, wide_if(width) | (opcode ^ TO_CONSTANT_FORM) | (uint32_t)field, to, left);
}

static unsigned count_nonzero_quarters(uint64_t bits)
{
    unsigned count = 0;
    for (; bits; bits >>= 16)
        count += (uint16_t)bits != 0;
    return count;
}

static uint8_t *integer_constant(uint8_t *at, js_reg to, uint64_t bits)
{
    js_width width = bits > UINT32_MAX ? JS_WIDTH_64 : JS_WIDTH_32;
    uint64_t inverse = js_unsigned_at(width, (int64_t)~bits);
    bool is_inverted = count_nonzero_quarters(inverse) < count_nonzero_quarters(bits);
    uint64_t left = is_inverted ? inverse : bits;
    int32_t field = count_nonzero_quarters(left) > 1 ? logical_field(width, bits) : NO_FIELD;
    if (field != NO_FIELD)
        return put_logical(at, OP_ORR, width, to, ZERO, field);

    uint32_t opcode = is_inverted ? OP_MOVN : OP_MOVZ;
    do {
        unsigned quarter = left ? (unsigned)__builtin_ctzll(left) / 16 : 0;
        uint32_t part = (uint16_t)((opcode == OP_MOVK ? bits : left) >> 16 * quarter);
        at = js_put_32(at, wide_if(width) | opcode | quarter << 21 | part << 5 | to);
        left &= ~((uint64_t)UINT16_MAX << 16 * quarter);
        opcode = OP_MOVK;
    } while (left);
    return at;
}

/* fmov can hold a sign, an exponent from -3 to 4, and four bits of fraction. */
static uint8_t *float_constant(uint8_t *at, js_reg to, uint64_t bits)
{
    uint64_t exponent = bits >> 52 & 0x7ff;
    if (!bits)
        return put_unary(at, OP_MOVI_ZERO, to, 0);
    if (bits << 16 || exponent < 1023 - 3 || exponent > 1023 + 4)
        return js_arm_move(integer_constant(at, SCRATCH, bits), JS_WIDTH_64, to, SCRATCH);
    uint32_t field = (uint32_t)(bits >> 63 << 7 | (bits >> 48 & 0x7f));
    return put_unary(at, OP_FMOV_CONSTANT | field << 13, to, 0);
}

uint8_t *js_arm_constant(uint8_t *at, js_reg to, uint64_t bits)
{
    return js_is_float_reg(to) ? float_constant(at, to, bits) : integer_constant(at, to, bits);
}

void js_asm_constant(js_asm *a, js_reg to, uint64_t bits)
{
    a->at = js_arm_constant(js_asm_reserve(a), to, bits);
}

uint8_t *js_arm_logical_constant(uint8_t *at, uint32_t opcode, js_width width, js_reg to,
                                 js_reg left, int64_t right)
{
    int32_t field = logical_field(width, (uint64_t)right);
    if (field != NO_FIELD)
        return put_logical(at, opcode, width, to, left, field);
    if (js_signed_at(width, right) == -1)
        return put_binary(at, wide_if(width) | opcode | INVERTING, to, left, ZERO);
    at = integer_constant(at, SCRATCH, js_unsigned_at(width, right));
    return put_binary(at, wide_if(width) | opcode, to, left, SCRATCH);
}

/* An addition can hold 12 bits, which it may shift by 12. */
uint8_t *js_arm_add_constant(uint8_t *at, uint32_t modifiers, js_width width, js_reg to,
                             js_reg left, int64_t right)
{
    enum { LOW = 0xfff, BY_12 = 1 << 22 };
    right = js_signed_at(width, right);
    uint64_t magnitude = right < 0 ? 0 - (uint64_t)right : (uint64_t)right;
    uint32_t low = magnitude & LOW, high = magnitude >> 12 & LOW;
    if (magnitude >> 24 || (low && high && (modifiers & SETTING_FLAGS))) {
        at = integer_constant(at, SCRATCH, js_unsigned_at(width, right));
        uint32_t opcode = wide_if(width) | OP_ADD | modifiers | (left == SP ? EXTEND_64 : 0);
        return put_binary(at, opcode, to, left, SCRATCH);
    }

    uint32_t opcode =
        wide_if(width) | OP_ADD_CONSTANT | (modifiers ^ (right < 0 ? SUBTRACTING : 0));
    if (!high)
        return put_unary(at, opcode | low << 10, to, left);
    at = put_unary(at, opcode | BY_12 | high << 10, to, left);
    return low ? put_unary(at, opcode | low << 10, to, to) : at;
}
