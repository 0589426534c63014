/* The forms of AArch64 instructions. Each function writes at `at`, and returns the end. */
#ifndef JS_ASM_AARCH64_ENCODE_H
#define JS_ASM_AARCH64_ENCODE_H

#include "asm/buffer.h"

/* Addresses are worked out in SCRATCH alone, so SECOND_SCRATCH can hold what is loaded or stored.
 * Number 31 is the stack pointer or a zero, according to the instruction. */
enum { SCRATCH = 16, SECOND_SCRATCH, PLATFORM, LINK = 30, SP = 31, ZERO = 31 };
enum { D0 = JS_FIRST_FLOAT, FLOAT_SCRATCH = D0 + 31 };

#define WIDE 0x80000000U

/* Those that have both widths are given for 32 bits. */
enum {
    OP_ADD = 0x0b000000,
    OP_ADD_CONSTANT = 0x11000000,
    SUBTRACTING = 0x40000000, /* these two modify the two above */
    SETTING_FLAGS = 0x20000000,
    OP_SUB = OP_ADD | SUBTRACTING,
    OP_CMP = OP_SUB | SETTING_FLAGS,
    EXTEND_64 = 0x00206000, /* these two modify OP_ADD, whose first input may then be SP */
    EXTEND_SIGNED_32 = 0x0020c000,

    OP_AND = 0x0a000000,
    OP_ORR = 0x2a000000,
    OP_EOR = 0x4a000000,
    OP_ANDS = 0x6a000000,
    INVERTING = 0x00200000,
    SHIFTED_RIGHT = 0x00400000,

    OP_MOVN = 0x12800000,
    OP_MOVZ = 0x52800000,
    OP_MOVK = 0x72800000,
    OP_SBFM = 0x13000000,
    OP_UBFM = 0x53000000,
    OP_CSINC = 0x1a800400,
    OP_SDIV = 0x1ac00c00,
    OP_LSLV = 0x1ac02000,
    OP_LSRV = 0x1ac02400,
    OP_ASRV = 0x1ac02800,
    OP_MUL = 0x1b007c00,
    OP_MSUB = 0x1b008000,
    OP_SMULL = 0x1b207c00,
    OP_CLZ = 0x5ac01000,
    OP_CCMN_CONSTANT = 0x3a400800,

    OP_ADR = 0x10000000,
    OP_B = 0x14000000,
    OP_CBZ = 0x34000000,
    OP_TBZ = 0x36000000,
    IF_NOT_ZERO = 0x01000000, /* modifies the two above */
    OP_B_IF = 0x54000000,

    OP_FMOV = 0x1e604000,
    OP_FMOV_CONSTANT = 0x1e601000,
    OP_FMOV_FROM_FLOAT = 0x1e660000,
    OP_FMOV_TO_FLOAT = 0x1e670000,
    OP_MOVI_ZERO = 0x2f00e400,
    OP_FABS = 0x1e60c000,
    OP_FNEG = 0x1e614000,
    OP_FSQRT = 0x1e61c000,
    OP_FRINTP = 0x1e64c000,
    OP_FRINTM = 0x1e654000,
    OP_FRINTZ = 0x1e65c000,
    OP_FCVT_TO_SINGLE = 0x1e624000,
    OP_FCVT_TO_DOUBLE = 0x1e22c000,
    OP_SCVTF = 0x1e620000,
    OP_FCVTZS = 0x1e780000,
    OP_FCMP = 0x1e602000,
    OP_FMUL = 0x1e600800,
    OP_FDIV = 0x1e601800,
    OP_FADD = 0x1e602800,
    OP_FSUB = 0x1e603800
};

/* Each is next to its opposite. */
typedef enum js_arm_flags {
    IF_EQ,
    IF_NE,
    IF_HS,
    IF_LO,
    IF_MI,
    IF_PL,
    IF_VS,
    IF_VC,
    IF_HI,
    IF_LS,
    IF_GE,
    IF_LT,
    IF_GT,
    IF_LE
} js_arm_flags;

JS_INLINE uint32_t wide_if(js_width width)
{
    return width == JS_WIDTH_64 ? WIDE : 0;
}

JS_INLINE uint8_t *put_unary(uint8_t *at, uint32_t opcode, js_reg to, js_reg from)
{
    return js_put_32(at, opcode | (from & 31U) << 5 | (to & 31U));
}

JS_INLINE uint8_t *put_binary(uint8_t *at, uint32_t opcode, js_reg to, js_reg left, js_reg right)
{
    return put_unary(at, opcode | (right & 31U) << 16, to, left);
}

JS_INLINE uint8_t *put_sign_extend(uint8_t *at, js_reg to, js_reg from)
{
    return put_unary(at, WIDE | OP_SBFM | 1 << 22 | 31 << 10, to, from);
}

/* From constants.c. `opcode` has no WIDE. A constant that does not fit the instruction goes through
 * SCRATCH, which is then not `left`. */
uint8_t *js_arm_constant(uint8_t *at, js_reg to, uint64_t bits);
uint8_t *js_arm_logical_constant(uint8_t *at, uint32_t opcode, js_width width, js_reg to,
                                 js_reg left, int64_t right);

/* `modifiers` are SUBTRACTING and SETTING_FLAGS. Register 31 is SP, except as `to` with the latter.
 */
uint8_t *js_arm_add_constant(uint8_t *at, uint32_t modifiers, js_width width, js_reg to,
                             js_reg left, int64_t right);

/* From moves.c. */
uint8_t *js_arm_move(uint8_t *at, js_width width, js_reg to, js_reg from);
uint8_t *js_arm_load(uint8_t *at, js_access access, js_reg to, js_address from);

/* From jumps.c. Writes an instruction that has a field for the distance to `label`. */
uint8_t *js_arm_refer(js_asm *a, uint8_t *at, uint32_t instruction, js_label label);

#endif
