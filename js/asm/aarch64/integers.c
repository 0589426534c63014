/* Integer arithmetic. */
#include "asm/aarch64/encode.h"

static const uint32_t opcodes[] = {[JS_INTEGER_ADD] = OP_ADD,
                                   [JS_INTEGER_SUBTRACT] = OP_SUB,
                                   [JS_INTEGER_MULTIPLY] = OP_MUL,
                                   [JS_INTEGER_AND] = OP_AND,
                                   [JS_INTEGER_OR] = OP_ORR,
                                   [JS_INTEGER_XOR] = OP_EOR,
                                   [JS_INTEGER_SHIFT_LEFT] = OP_LSLV,
                                   [JS_INTEGER_SHIFT_RIGHT] = OP_ASRV,
                                   [JS_INTEGER_SHIFT_UNSIGNED] = OP_LSRV,
                                   [JS_INTEGER_DIVIDE] = OP_SDIV};

/* to = left - quotient * divisor */
static uint8_t *put_remainder(uint8_t *at, js_reg to, js_reg left, js_reg quotient, js_reg divisor)
{
    return put_binary(at, OP_MSUB | (uint32_t)left << 10, to, quotient, divisor);
}

/* A constant shift is a move of a bit field: a rotation to the right, and the last bit to take. */
static uint8_t *shift_constant(uint8_t *at, js_integer_op op, js_width width, js_reg to,
                               js_reg left, uint32_t distance)
{
    uint32_t top = js_width_bits(width) - 1;
    uint32_t opcode = op == JS_INTEGER_SHIFT_RIGHT ? OP_SBFM : OP_UBFM;
    if (width == JS_WIDTH_64)
        opcode |= WIDE | 1 << 22;
    distance &= top;
    if (op == JS_INTEGER_SHIFT_LEFT)
        return put_unary(at, opcode | (-distance & top) << 16 | (top - distance) << 10, to, left);
    return put_unary(at, opcode | distance << 16 | top << 10, to, left);
}

static uint8_t *multiply_constant(uint8_t *at, js_width width, js_reg to, js_reg left,
                                  int64_t right)
{
    uint64_t bits = js_unsigned_at(width, right);
    if (js_is_one_bit(bits))
        return shift_constant(at, JS_INTEGER_SHIFT_LEFT, width, to, left,
                              (uint32_t)__builtin_ctzll(bits));
    if (js_is_one_bit(bits - 1))
        return put_binary(at, wide_if(width) | OP_ADD | (uint32_t)__builtin_ctzll(bits - 1) << 10,
                          to, left, left);
    if (right == -1)
        return put_binary(at, wide_if(width) | OP_SUB, to, ZERO, left);
    return put_binary(js_arm_constant(at, SCRATCH, bits), wide_if(width) | OP_MUL, to, left,
                      SCRATCH);
}

/* A shift rounds down, so a negative dividend is first raised by all but one of the divisor. */
static uint8_t *divide_by_power(uint8_t *at, js_reg to, js_reg left, uint32_t power)
{
    uint32_t distance = (uint32_t)__builtin_ctz(power);
    if (!distance)
        return js_arm_move(at, JS_WIDTH_32, to, left);
    at = shift_constant(at, JS_INTEGER_SHIFT_RIGHT, JS_WIDTH_32, SCRATCH, left, 31);
    at = put_binary(at, OP_ADD | SHIFTED_RIGHT | (32 - distance) << 10, SCRATCH, left, SCRATCH);
    return shift_constant(at, JS_INTEGER_SHIFT_RIGHT, JS_WIDTH_32, to, SCRATCH, distance);
}

static uint8_t *divide_by_reciprocal(uint8_t *at, js_reg to, js_reg left, uint32_t divisor)
{
    js_reciprocal reciprocal = js_reciprocal_of(divisor);
    at = put_sign_extend(js_arm_constant(at, SCRATCH, reciprocal.factor), SECOND_SCRATCH, left);
    at = put_binary(at, WIDE | OP_MUL, SCRATCH, SCRATCH, SECOND_SCRATCH);
    at =
        shift_constant(at, JS_INTEGER_SHIFT_RIGHT, JS_WIDTH_64, SCRATCH, SCRATCH, reciprocal.shift);
    return put_binary(at, OP_ADD | SHIFTED_RIGHT | 31 << 10, to, SCRATCH, left);
}

static uint8_t *divide_constant(uint8_t *at, bool is_remainder, js_reg to, js_reg left,
                                int64_t right)
{
    JS_ASSERT(right);
    uint32_t magnitude = (uint32_t)(right < 0 ? -right : right);
    js_reg quotient = is_remainder ? SCRATCH : to;
    bool is_power = js_is_one_bit(magnitude);
    at = is_power ? divide_by_power(at, quotient, left, magnitude)
                  : divide_by_reciprocal(at, quotient, left, magnitude);
    if (!is_remainder)
        return right < 0 ? put_binary(at, OP_SUB, to, ZERO, to) : at;
    if (is_power)
        return put_binary(at, OP_SUB | (uint32_t)__builtin_ctz(magnitude) << 10, to, left,
                          quotient);
    at = js_arm_constant(at, SECOND_SCRATCH, magnitude);
    return put_remainder(at, to, left, quotient, SECOND_SCRATCH);
}

static uint8_t *with_constant(uint8_t *at, js_integer_op op, js_width width, js_reg to, js_reg left,
                              int64_t right)
{
    switch (op) {
    case JS_INTEGER_ADD:
    case JS_INTEGER_SUBTRACT:
        return js_arm_add_constant(at, opcodes[op] & SUBTRACTING, width, to, left, right);
    case JS_INTEGER_MULTIPLY:
        return multiply_constant(at, width, to, left, right);
    case JS_INTEGER_AND:
    case JS_INTEGER_OR:
    case JS_INTEGER_XOR:
        if (right == (op == JS_INTEGER_AND ? -1 : 0))
            return js_arm_move(at, width, to, left);
        return js_arm_logical_constant(at, opcodes[op], width, to, left, right);
    case JS_INTEGER_SHIFT_LEFT:
    case JS_INTEGER_SHIFT_RIGHT:
    case JS_INTEGER_SHIFT_UNSIGNED:
        return shift_constant(at, op, width, to, left, (uint32_t)right);
    case JS_INTEGER_DIVIDE:
    case JS_INTEGER_REMAINDER:
        return divide_constant(at, op == JS_INTEGER_REMAINDER, to, left, right);
    }
    JS_UNREACHABLE();
}

void js_asm_integer(js_asm *a, js_integer_op op, js_width width, js_reg to, js_reg left,
                    js_operand right)
{
    JS_ASSERT(op < JS_INTEGER_DIVIDE || width == JS_WIDTH_32);
    uint8_t *at = js_asm_reserve(a);
    if (js_is_immediate(right))
        a->at = with_constant(at, op, width, to, left, js_signed_at(width, right.immediate));
    else if (op == JS_INTEGER_REMAINDER)
        a->at = put_remainder(put_binary(at, OP_SDIV, SCRATCH, left, right.reg), to, left, SCRATCH,
                              right.reg);
    else
        a->at = put_binary(at, wide_if(width) | opcodes[op], to, left, right.reg);
}

/* Leaves the flags equal if the product is an int32. */
static uint8_t *multiply_checked(uint8_t *at, js_reg to, js_reg left, js_operand right)
{
    if (js_is_immediate(right)) {
        at = js_arm_constant(at, SCRATCH, (uint32_t)right.immediate);
        right.reg = SCRATCH;
    }
    at = put_binary(at, WIDE | OP_SMULL, SCRATCH, left, right.reg);
    at = js_arm_move(at, JS_WIDTH_32, to, SCRATCH);
    return put_binary(at, WIDE | OP_CMP | EXTEND_SIGNED_32, ZERO, SCRATCH, SCRATCH);
}

void js_asm_checked(js_asm *a, js_integer_op op, js_reg to, js_reg left, js_operand right,
                    js_label overflow)
{
    JS_ASSERT(op <= JS_INTEGER_MULTIPLY);
    uint8_t *at = js_asm_reserve(a);
    uint32_t modifiers = (opcodes[op] & SUBTRACTING) | SETTING_FLAGS;
    if (op == JS_INTEGER_MULTIPLY)
        at = multiply_checked(at, to, left, right);
    else if (js_is_immediate(right))
        at = js_arm_add_constant(at, modifiers, JS_WIDTH_32, to, left, right.immediate);
    else
        at = put_binary(at, OP_ADD | modifiers, to, left, right.reg);
    a->at = js_arm_refer(a, at, OP_B_IF | (op == JS_INTEGER_MULTIPLY ? IF_NE : IF_VS), overflow);
}
