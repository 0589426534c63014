/* The forms of x86-64 instructions. Each function writes at `at`, and returns the end. */
#ifndef JS_ASM_X86_64_ENCODE_H
#define JS_ASM_X86_64_ENCODE_H

#include "asm/buffer.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum { XMM0 = JS_FIRST_FLOAT, XMM1, XMM15 = XMM0 + 15 };
enum { SCRATCH = R11, FLOAT_SCRATCH = XMM15 };

/* An opcode is its last byte, with these. */
enum {
    WIDE = 1 << 8,
    BYTE_REG = 1 << 9, /* that operand is the low byte of a register */
    BYTE_RM = 1 << 10,
    ESCAPE = 1 << 11,    /* 0F */
    ESCAPE_3A = 1 << 12, /* 3A after it */
    PREFIX_66 = 0x66 << 16,
    PREFIX_F2 = 0xf2 << 16,
    PREFIX_F3 = 0xf3 << 16
};

enum {
    OP_MOVSXD = WIDE | 0x63,
    OP_IMUL_32 = 0x69,
    OP_IMUL_8 = 0x6b,
    OP_ARITHMETIC_BYTE = 0x80,
    OP_ARITHMETIC_32 = 0x81,
    OP_ARITHMETIC_8 = 0x83,
    OP_TEST = 0x85,
    OP_STORE_BYTE = BYTE_REG | 0x88,
    OP_STORE = 0x89,
    OP_LOAD = 0x8b,
    OP_LEA = 0x8d,
    OP_CDQ = 0x99,
    OP_SHIFT_8 = 0xc1,
    OP_STORE_CONSTANT_BYTE = 0xc6,
    OP_STORE_CONSTANT = 0xc7,
    OP_SHIFT_1 = 0xd1,
    OP_SHIFT_CL = 0xd3,
    OP_UNARY_BYTE = BYTE_RM | 0xf6,
    OP_UNARY = 0xf7,
    OP_INDIRECT = 0xff,
    OP_CMOV = ESCAPE | 0x40,
    OP_SET = BYTE_RM | ESCAPE | 0x90,
    OP_IMUL = ESCAPE | 0xaf,
    OP_MOVZX_BYTE = BYTE_RM | ESCAPE | 0xb6,
    OP_MOVZX_WORD = ESCAPE | 0xb7,
    OP_BIT = ESCAPE | 0xba,
    OP_BSR = ESCAPE | 0xbd,
    OP_MOVSX_BYTE = BYTE_RM | ESCAPE | 0xbe,
    OP_MOVSX_WORD = ESCAPE | 0xbf,

    OP_LOAD_DOUBLE = PREFIX_F2 | ESCAPE | 0x10,
    OP_STORE_DOUBLE = PREFIX_F2 | ESCAPE | 0x11,
    OP_LOAD_SINGLE = PREFIX_F3 | ESCAPE | 0x10,
    OP_STORE_SINGLE = PREFIX_F3 | ESCAPE | 0x11,
    OP_MOVAPS = ESCAPE | 0x28,
    OP_CVTSI2SD = PREFIX_F2 | ESCAPE | 0x2a,
    OP_CVTTSD2SI = PREFIX_F2 | ESCAPE | 0x2c,
    OP_UCOMISD = PREFIX_66 | ESCAPE | 0x2e,
    OP_SQRTSD = PREFIX_F2 | ESCAPE | 0x51,
    OP_ANDPS = ESCAPE | 0x54,
    OP_XORPS = ESCAPE | 0x57,
    OP_ADDSD = PREFIX_F2 | ESCAPE | 0x58,
    OP_MULSD = PREFIX_F2 | ESCAPE | 0x59,
    OP_CVTSD2SS = PREFIX_F2 | ESCAPE | 0x5a,
    OP_CVTSS2SD = PREFIX_F3 | ESCAPE | 0x5a,
    OP_SUBSD = PREFIX_F2 | ESCAPE | 0x5c,
    OP_DIVSD = PREFIX_F2 | ESCAPE | 0x5e,
    OP_MOVQ_TO_FLOAT = PREFIX_66 | WIDE | ESCAPE | 0x6e,
    OP_SHIFT_QUADS = PREFIX_66 | ESCAPE | 0x73,
    OP_PCMPEQD = PREFIX_66 | ESCAPE | 0x76,
    OP_MOVQ_FROM_FLOAT = PREFIX_66 | WIDE | ESCAPE | 0x7e,
    OP_ROUNDSD = PREFIX_66 | ESCAPE | ESCAPE_3A | 0x0b
};

/* Where one opcode stands for a group, these take the place of the first register. */
typedef enum js_x86_arithmetic { ADD, OR, ADC, SBB, AND, SUB, XOR, CMP } js_x86_arithmetic;
enum { SHL = 4, SHR = 5, SAR = 7 };
enum { TEST = 0, NEG = 3, IDIV = 7 };
enum { BT = 4, BTS, BTR, BTC };
enum { CALL = 2, JMP = 4 };
enum { PSRLQ = 2, PSLLQ = 6 };

/* Each is next to its opposite. */
typedef enum js_x86_flags {
    IF_OVERFLOW = 0,
    IF_BELOW = 2,
    IF_NOT_BELOW,
    IF_EQUAL,
    IF_NOT_EQUAL,
    IF_NOT_ABOVE,
    IF_ABOVE,
    IF_SIGN,
    IF_NO_SIGN,
    IF_PARITY,
    IF_NO_PARITY,
    IF_LESS,
    IF_NOT_LESS,
    IF_NOT_GREATER,
    IF_GREATER
} js_x86_flags;

JS_INLINE bool fits_8(int64_t value)
{
    return value == (int8_t)value;
}

JS_INLINE bool fits_32(int64_t value)
{
    return value == (int32_t)value;
}

JS_INLINE unsigned wide_if(js_width width)
{
    return width == JS_WIDTH_64 ? WIDE : 0;
}

JS_INLINE uint8_t *put_8(uint8_t *at, int64_t value)
{
    *at = (uint8_t)value;
    return at + 1;
}

/* The opcodes of `reg = reg op rm`, and of `rm = rm op reg`. */
JS_INLINE unsigned into_reg(js_x86_arithmetic op)
{
    return op << 3 | 3;
}

JS_INLINE unsigned into_rm(js_x86_arithmetic op)
{
    return op << 3 | 1;
}

uint8_t *js_x86_registers(uint8_t *at, unsigned opcode, js_reg reg, js_reg rm);
uint8_t *js_x86_memory(uint8_t *at, unsigned opcode, js_reg reg, js_address rm);
uint8_t *js_x86_arithmetic_constant(uint8_t *at, js_x86_arithmetic op, js_width width, js_reg to,
                                    int32_t constant);

/* From moves.c. A constant of 0 changes the flags, and nothing else here does. */
uint8_t *js_x86_move(uint8_t *at, js_width width, js_reg to, js_reg from);
uint8_t *js_x86_constant(uint8_t *at, js_reg to, uint64_t bits);
uint8_t *js_x86_load(uint8_t *at, js_access access, js_reg to, js_address from);

/* From jumps.c. */
uint8_t *js_x86_jump_if(js_asm *a, uint8_t *at, js_x86_flags flags, js_label target);

/* The first step of a two-address operation, which will itself clear the upper half if need be. */
JS_INLINE uint8_t *start_with(uint8_t *at, js_width width, js_reg to, js_reg from)
{
    return to == from ? at : js_x86_move(at, width, to, from);
}

#endif
