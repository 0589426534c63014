/* Integer arithmetic: three addresses out of the CPU's two. */
#include "asm/x86_64/encode.h"

static uint8_t *commutative(uint8_t *at, unsigned opcode, js_width width, js_reg to, js_reg left,
                            js_reg right)
{
    if (to == right)
        return js_x86_registers(at, wide_if(width) | opcode, to, left);
    return js_x86_registers(start_with(at, width, to, left), wide_if(width) | opcode, to, right);
}

static uint8_t *commutative_by_register(uint8_t *at, unsigned opcode, js_width width, js_reg to,
                                        js_reg left, int64_t right)
{
    js_reg holder = to == left ? SCRATCH : to;
    at = js_x86_constant(at, holder, (uint64_t)right);
    return commutative(at, opcode, width, to, left, holder);
}

/* Leaves the flags of the subtraction. */
static uint8_t *subtract(uint8_t *at, js_width width, js_reg to, js_reg left, js_reg right)
{
    js_reg result = to == right && to != left ? SCRATCH : to;
    at = start_with(at, width, result, left);
    at = js_x86_registers(at, wide_if(width) | into_reg(SUB), result, right);
    return start_with(at, width, to, result);
}

static uint8_t *add(uint8_t *at, js_width width, js_reg to, js_reg left, js_reg right)
{
    if (to == left || to == right)
        return commutative(at, into_reg(ADD), width, to, left, right);
    js_address sum =
        (left & 7) == RBP ? js_at_index(right, left, 0, 0) : js_at_index(left, right, 0, 0);
    return js_x86_memory(at, wide_if(width) | OP_LEA, to, sum);
}

static uint8_t *add_constant(uint8_t *at, js_width width, js_reg to, js_reg left, int64_t right)
{
    if (!right)
        return js_x86_move(at, width, to, left);
    if (!fits_32(right))
        return commutative_by_register(at, into_reg(ADD), width, to, left, right);
    if (to != left)
        return js_x86_memory(at, wide_if(width) | OP_LEA, to, js_at(left, right));
    if (right == 128)
        return js_x86_arithmetic_constant(at, SUB, width, to, -128);
    return js_x86_arithmetic_constant(at, ADD, width, to, (int32_t)right);
}

static uint8_t *shift_constant(uint8_t *at, js_reg kind, js_width width, js_reg to, js_reg left,
                               uint64_t distance)
{
    distance &= js_width_bits(width) - 1;
    if (!distance)
        return js_x86_move(at, width, to, left);
    if (distance == 1 && kind == SHL)
        return add(at, width, to, left, left);
    at = start_with(at, width, to, left);
    if (distance == 1)
        return js_x86_registers(at, wide_if(width) | OP_SHIFT_1, kind, to);
    return put_8(js_x86_registers(at, wide_if(width) | OP_SHIFT_8, kind, to), (int64_t)distance);
}

/* The distance has to be in cl. */
static uint8_t *shift(uint8_t *at, js_reg kind, js_width width, js_reg to, js_reg left,
                      js_reg distance)
{
    unsigned opcode = wide_if(width) | OP_SHIFT_CL;
    if (to == RCX) {
        at = js_x86_move(at, width, SCRATCH, left);
        at = start_with(at, JS_WIDTH_32, RCX, distance);
        return js_x86_move(js_x86_registers(at, opcode, kind, SCRATCH), width, RCX, SCRATCH);
    }
    if (distance == RCX)
        return js_x86_registers(start_with(at, width, to, left), opcode, kind, to);
    at = js_x86_move(at, JS_WIDTH_64, SCRATCH, RCX);
    at = js_x86_move(at, JS_WIDTH_32, RCX, distance);
    at = start_with(at, width, to, left == RCX ? SCRATCH : left);
    return js_x86_move(js_x86_registers(at, opcode, kind, to), JS_WIDTH_64, RCX, SCRATCH);
}

static uint8_t *imul_constant(uint8_t *at, js_width width, js_reg to, js_reg left, int32_t right)
{
    if (fits_8(right))
        return put_8(js_x86_registers(at, wide_if(width) | OP_IMUL_8, to, left), right);
    return js_put_32(js_x86_registers(at, wide_if(width) | OP_IMUL_32, to, left), (uint32_t)right);
}

static uint8_t *multiply_constant(uint8_t *at, js_width width, js_reg to, js_reg left,
                                  int64_t right)
{
    uint64_t bits = js_unsigned_at(width, right);
    if (js_is_one_bit(bits))
        return shift_constant(at, SHL, width, to, left, (uint64_t)__builtin_ctzll(bits));
    if (right == -1)
        return js_x86_registers(start_with(at, width, to, left), wide_if(width) | OP_UNARY, NEG,
                                to);
    if (right == 3 || right == 5 || right == 9)
        return js_x86_memory(at, wide_if(width) | OP_LEA, to,
                             js_at_index(left, left, (unsigned)__builtin_ctzll(bits - 1), 0));
    if (fits_32(right))
        return imul_constant(at, width, to, left, (int32_t)right);
    return commutative_by_register(at, OP_IMUL, width, to, left, right);
}

static uint8_t *bitwise_constant(uint8_t *at, js_x86_arithmetic op, js_width width, js_reg to,
                                 js_reg left, int64_t right)
{
    if (op == AND && (right == UINT8_MAX || right == UINT16_MAX))
        return js_x86_registers(at, right == UINT8_MAX ? OP_MOVZX_BYTE : OP_MOVZX_WORD, to, left);
    if (op == AND && (uint64_t)right <= UINT32_MAX) {
        width = JS_WIDTH_32;
        right = (int32_t)right;
    }
    if (right == (op == AND ? -1 : 0))
        return js_x86_move(at, width, to, left);
    if (fits_32(right))
        return js_x86_arithmetic_constant(start_with(at, width, to, left), op, width, to,
                                          (int32_t)right);

    uint64_t changed = (uint64_t)(op == AND ? ~right : right);
    if (!js_is_one_bit(changed))
        return commutative_by_register(at, into_reg(op), width, to, left, right);
    js_reg kind = op == AND ? BTR : op == OR ? BTS : BTC;
    at = js_x86_registers(start_with(at, width, to, left), WIDE | OP_BIT, kind, to);
    return put_8(at, __builtin_ctzll(changed));
}

/* ---- Division ---- */

/* idiv takes rax and rdx. They wait in the two scratch registers, a divisor in the general one. */
static uint8_t *divide(uint8_t *at, bool is_remainder, js_reg to, js_reg left, js_reg right)
{
    js_reg first = right == RDX || (right != RAX && to == RAX) ? RDX : RAX;
    js_reg second = first == RAX ? RDX : RAX;
    at = js_x86_move(at, JS_WIDTH_64, SCRATCH, first);
    if (to != second)
        at = js_x86_move(at, JS_WIDTH_64, FLOAT_SCRATCH, second);
    at = put_8(start_with(at, JS_WIDTH_32, RAX, left), OP_CDQ);
    at = js_x86_registers(at, OP_UNARY, IDIV, right == first ? SCRATCH : right);
    at = start_with(at, JS_WIDTH_32, to, is_remainder ? RDX : RAX);
    if (to != first)
        at = js_x86_move(at, JS_WIDTH_64, first, SCRATCH);
    return to == second ? at : js_x86_move(at, JS_WIDTH_64, second, FLOAT_SCRATCH);
}

/* A shift rounds down, so a negative dividend is first raised by all but one of the divisor. */
static uint8_t *divide_by_power(uint8_t *at, bool is_remainder, js_reg to, js_reg left,
                                uint32_t power)
{
    at = js_x86_memory(at, OP_LEA, SCRATCH, js_at(left, power - 1));
    at = js_x86_registers(at, OP_TEST, left, left);
    at = js_x86_registers(at, OP_CMOV | IF_NO_SIGN, SCRATCH, left);
    if (!is_remainder)
        return shift_constant(at, SAR, JS_WIDTH_32, to, SCRATCH, (uint64_t)__builtin_ctz(power));
    at = js_x86_arithmetic_constant(at, AND, JS_WIDTH_32, SCRATCH, (int32_t)(0 - power));
    return subtract(at, JS_WIDTH_32, to, left, SCRATCH);
}

static uint8_t *divide_by_reciprocal(uint8_t *at, bool is_remainder, js_reg to, js_reg left,
                                     uint32_t divisor)
{
    js_reciprocal reciprocal = js_reciprocal_of(divisor);
    at = js_x86_registers(at, OP_MOVSXD, to, left);
    at = js_x86_constant(at, SCRATCH, reciprocal.factor);
    at = js_x86_registers(at, WIDE | OP_IMUL, SCRATCH, to);
    at = shift_constant(at, SAR, JS_WIDTH_64, SCRATCH, SCRATCH, reciprocal.shift);
    if (!is_remainder)
        return add(shift_constant(at, SHR, JS_WIDTH_32, to, to, 31), JS_WIDTH_32, to, to, SCRATCH);
    at = put_8(js_x86_registers(at, OP_BIT, BT, to), 31);
    at = js_x86_arithmetic_constant(at, ADC, JS_WIDTH_32, SCRATCH, 0);
    at = multiply_constant(at, JS_WIDTH_32, SCRATCH, SCRATCH, divisor);
    return subtract(at, JS_WIDTH_32, to, to, SCRATCH);
}

static uint8_t *divide_constant(uint8_t *at, bool is_remainder, js_reg to, js_reg left,
                                int64_t right)
{
    JS_ASSERT(right);
    uint32_t magnitude = (uint32_t)(right < 0 ? -right : right);
    at = js_is_one_bit(magnitude) ? divide_by_power(at, is_remainder, to, left, magnitude)
                                  : divide_by_reciprocal(at, is_remainder, to, left, magnitude);
    return right < 0 && !is_remainder ? js_x86_registers(at, OP_UNARY, NEG, to) : at;
}

/* ---- Choosing ---- */

static const uint8_t kinds[] = {
    [JS_INTEGER_ADD] = ADD,         [JS_INTEGER_SUBTRACT] = SUB,      [JS_INTEGER_AND] = AND,
    [JS_INTEGER_OR] = OR,           [JS_INTEGER_XOR] = XOR,           [JS_INTEGER_SHIFT_LEFT] = SHL,
    [JS_INTEGER_SHIFT_RIGHT] = SAR, [JS_INTEGER_SHIFT_UNSIGNED] = SHR};

static uint8_t *with_register(uint8_t *at, js_integer_op op, js_width width, js_reg to, js_reg left,
                              js_reg right)
{
    switch (op) {
    case JS_INTEGER_ADD:
        return add(at, width, to, left, right);
    case JS_INTEGER_SUBTRACT:
        return subtract(at, width, to, left, right);
    case JS_INTEGER_MULTIPLY:
        return commutative(at, OP_IMUL, width, to, left, right);
    case JS_INTEGER_AND:
    case JS_INTEGER_OR:
    case JS_INTEGER_XOR:
        return commutative(at, into_reg(kinds[op]), width, to, left, right);
    case JS_INTEGER_SHIFT_LEFT:
    case JS_INTEGER_SHIFT_RIGHT:
    case JS_INTEGER_SHIFT_UNSIGNED:
        return shift(at, kinds[op], width, to, left, right);
    case JS_INTEGER_DIVIDE:
    case JS_INTEGER_REMAINDER:
        return divide(at, op == JS_INTEGER_REMAINDER, to, left, right);
    }
    JS_UNREACHABLE();
}

static uint8_t *with_constant(uint8_t *at, js_integer_op op, js_width width, js_reg to, js_reg left,
                              int64_t right)
{
    switch (op) {
    case JS_INTEGER_ADD:
        return add_constant(at, width, to, left, right);
    case JS_INTEGER_SUBTRACT:
        return add_constant(at, width, to, left,
                            js_signed_at(width, (int64_t)(0 - (uint64_t)right)));
    case JS_INTEGER_MULTIPLY:
        return multiply_constant(at, width, to, left, right);
    case JS_INTEGER_AND:
    case JS_INTEGER_OR:
    case JS_INTEGER_XOR:
        return bitwise_constant(at, kinds[op], width, to, left, right);
    case JS_INTEGER_SHIFT_LEFT:
    case JS_INTEGER_SHIFT_RIGHT:
    case JS_INTEGER_SHIFT_UNSIGNED:
        return shift_constant(at, kinds[op], width, to, left, (uint64_t)right);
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
    a->at = js_is_immediate(right)
                ? with_constant(at, op, width, to, left, js_signed_at(width, right.immediate))
                : with_register(at, op, width, to, left, right.reg);
}

void js_asm_checked(js_asm *a, js_integer_op op, js_reg to, js_reg left, js_operand right,
                    js_label overflow)
{
    JS_ASSERT(op <= JS_INTEGER_MULTIPLY);
    uint8_t *at = js_asm_reserve(a);
    int32_t constant = (int32_t)right.immediate;
    if (!js_is_immediate(right))
        at = op == JS_INTEGER_ADD ? commutative(at, into_reg(ADD), JS_WIDTH_32, to, left, right.reg)
                                  : with_register(at, op, JS_WIDTH_32, to, left, right.reg);
    else if (op != JS_INTEGER_MULTIPLY)
        at = js_x86_arithmetic_constant(start_with(at, JS_WIDTH_32, to, left), kinds[op],
                                        JS_WIDTH_32, to, constant);
    else if (constant == 2)
        at = commutative(at, into_reg(ADD), JS_WIDTH_32, to, left, left);
    else
        at = imul_constant(at, JS_WIDTH_32, to, left, constant);
    a->at = js_x86_jump_if(a, at, IF_OVERFLOW, overflow);
}
