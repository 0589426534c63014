/* Arithmetic on doubles, and the operations of one operand. */
#include "asm/aarch64/encode.h"

void js_asm_float(js_asm *a, js_float_op op, js_reg to, js_reg left, js_reg right)
{
    static const uint32_t opcodes[] = {[JS_FLOAT_ADD] = OP_FADD,
                                       [JS_FLOAT_SUBTRACT] = OP_FSUB,
                                       [JS_FLOAT_MULTIPLY] = OP_FMUL,
                                       [JS_FLOAT_DIVIDE] = OP_FDIV};

    a->at = put_binary(js_asm_reserve(a), opcodes[op], to, left, right);
}

void js_asm_unary(js_asm *a, js_unary_op op, js_reg to, js_reg from)
{
    static const uint32_t opcodes[] = {[JS_UNARY_NEGATE] = OP_FNEG,
                                       [JS_UNARY_ABSOLUTE] = OP_FABS,
                                       [JS_UNARY_SQUARE_ROOT] = OP_FSQRT,
                                       [JS_UNARY_FLOOR] = OP_FRINTM,
                                       [JS_UNARY_CEILING] = OP_FRINTP,
                                       [JS_UNARY_TRUNCATE] = OP_FRINTZ,
                                       [JS_UNARY_ROUND_TO_FLOAT32] = OP_FCVT_TO_SINGLE,
                                       [JS_UNARY_INT32_TO_DOUBLE] = OP_SCVTF,
                                       [JS_UNARY_INT64_TO_DOUBLE] = WIDE | OP_SCVTF,
                                       [JS_UNARY_DOUBLE_TO_INT32] = OP_FCVTZS,
                                       [JS_UNARY_LEADING_ZEROS] = OP_CLZ};

    uint8_t *at = js_asm_reserve(a);
    at = op == JS_UNARY_SIGN_EXTEND ? put_sign_extend(at, to, from)
                                    : put_unary(at, opcodes[op], to, from);
    a->at = op == JS_UNARY_ROUND_TO_FLOAT32 ? put_unary(at, OP_FCVT_TO_DOUBLE, to, to) : at;
}

/* Whatever does not fit becomes INT64_MIN or INT64_MAX, to which 1 cannot be both added and taken.
 */
void js_asm_double_to_int64(js_asm *a, js_reg to, js_reg from, js_label too_large)
{
    enum { ELSE_OVERFLOW = 1 };
    uint8_t *at = put_unary(js_asm_reserve(a), WIDE | OP_FCVTZS, to, from);
    at = js_arm_add_constant(at, SUBTRACTING | SETTING_FLAGS, JS_WIDTH_64, ZERO, to, 1);
    at = put_binary(at, WIDE | OP_CCMN_CONSTANT | IF_VC << 12, ELSE_OVERFLOW, to, 1);
    a->at = js_arm_refer(a, at, OP_B_IF | IF_VS, too_large);
}
