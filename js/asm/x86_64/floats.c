/* Arithmetic on doubles, and the operations of one operand. */
#include "asm/x86_64/encode.h"

void js_asm_float(js_asm *a, js_float_op op, js_reg to, js_reg left, js_reg right)
{
    static const unsigned opcodes[] = {[JS_FLOAT_ADD] = OP_ADDSD,
                                       [JS_FLOAT_SUBTRACT] = OP_SUBSD,
                                       [JS_FLOAT_MULTIPLY] = OP_MULSD,
                                       [JS_FLOAT_DIVIDE] = OP_DIVSD};

    uint8_t *at = js_asm_reserve(a);
    if (to == right && (op == JS_FLOAT_ADD || op == JS_FLOAT_MULTIPLY)) {
        right = left;
        left = to;
    } else if (to == right && to != left) {
        at = js_x86_move(at, JS_WIDTH_64, FLOAT_SCRATCH, right);
        right = FLOAT_SCRATCH;
    }
    a->at = js_x86_registers(js_x86_move(at, JS_WIDTH_64, to, left), opcodes[op], to, right);
}

/* These keep the upper half of `to`, and so would wait for whatever wrote it last. */
static uint8_t *merging(uint8_t *at, unsigned opcode, js_reg to, js_reg from)
{
    return js_x86_registers(to == from ? at : js_x86_constant(at, to, 0), opcode, to, from);
}

static uint8_t *round_double(uint8_t *at, js_unary_op op, js_reg to, js_reg from)
{
    enum { DOWN = 1, UP = 2, TOWARD_ZERO = 3, QUIETLY = 8 };
    int mode = op == JS_UNARY_FLOOR ? DOWN : op == JS_UNARY_CEILING ? UP : TOWARD_ZERO;
    return put_8(merging(at, OP_ROUNDSD, to, from), mode | QUIETLY);
}

/* Combines `from` with a mask, which is all ones shifted. */
static uint8_t *mask_sign(uint8_t *at, unsigned opcode, js_reg shift, int distance, js_reg to,
                          js_reg from)
{
    js_reg mask = to == from ? FLOAT_SCRATCH : to;
    at = js_x86_registers(at, OP_PCMPEQD, mask, mask);
    at = put_8(js_x86_registers(at, OP_SHIFT_QUADS, shift, mask), distance);
    return js_x86_registers(at, opcode, to, to == from ? mask : from);
}

/* bsr gives the number of the highest bit, and for 0 only a flag. */
static uint8_t *leading_zeros(uint8_t *at, js_reg to, js_reg from)
{
    at = js_x86_constant(at, SCRATCH, 32 ^ 31);
    at = js_x86_registers(at, OP_BSR, to, from);
    at = js_x86_registers(at, OP_CMOV | IF_EQUAL, to, SCRATCH);
    return js_x86_arithmetic_constant(at, XOR, JS_WIDTH_32, to, 31);
}

static uint8_t *unary(uint8_t *at, js_unary_op op, js_reg to, js_reg from)
{
    switch (op) {
    case JS_UNARY_NEGATE:
        return mask_sign(at, OP_XORPS, PSLLQ, 63, to, from);
    case JS_UNARY_ABSOLUTE:
        return mask_sign(at, OP_ANDPS, PSRLQ, 1, to, from);
    case JS_UNARY_SQUARE_ROOT:
        return merging(at, OP_SQRTSD, to, from);
    case JS_UNARY_FLOOR:
    case JS_UNARY_CEILING:
    case JS_UNARY_TRUNCATE:
        return round_double(at, op, to, from);
    case JS_UNARY_ROUND_TO_FLOAT32:
        return js_x86_registers(merging(at, OP_CVTSD2SS, to, from), OP_CVTSS2SD, to, to);
    case JS_UNARY_INT32_TO_DOUBLE:
        return merging(at, OP_CVTSI2SD, to, from);
    case JS_UNARY_INT64_TO_DOUBLE:
        return merging(at, WIDE | OP_CVTSI2SD, to, from);
    case JS_UNARY_DOUBLE_TO_INT32:
        return js_x86_registers(at, OP_CVTTSD2SI, to, from);
    case JS_UNARY_SIGN_EXTEND:
        return js_x86_registers(at, OP_MOVSXD, to, from);
    case JS_UNARY_LEADING_ZEROS:
        return leading_zeros(at, to, from);
    }
    JS_UNREACHABLE();
}

void js_asm_unary(js_asm *a, js_unary_op op, js_reg to, js_reg from)
{
    a->at = unary(js_asm_reserve(a), op, to, from);
}

/* Whatever does not fit becomes INT64_MIN, the one value from which 1 cannot be taken. */
void js_asm_double_to_int64(js_asm *a, js_reg to, js_reg from, js_label too_large)
{
    uint8_t *at = js_x86_registers(js_asm_reserve(a), WIDE | OP_CVTTSD2SI, to, from);
    at = js_x86_arithmetic_constant(at, CMP, JS_WIDTH_64, to, 1);
    a->at = js_x86_jump_if(a, at, IF_OVERFLOW, too_large);
}
