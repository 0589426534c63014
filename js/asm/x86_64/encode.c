#include "asm/x86_64/encode.h"

enum { REX = 0x40, REX_B = 1, REX_X = 2, REX_R = 4, REX_W = 8 };
enum { MOD_OFFSET_8 = 0x40, MOD_OFFSET_32 = 0x80, MOD_REGISTER = 0xc0, RM_SIB = 4 };

/* Without a REX prefix, the bytes of registers 4 to 7 would mean ah, ch, dh and bh. */
JS_INLINE uint8_t *put_opcode(uint8_t *at, unsigned opcode, js_reg reg, unsigned rex)
{
    rex |= (opcode & WIDE ? REX_W : 0) | (reg & 8 ? REX_R : 0);
    if ((opcode & BYTE_REG) && reg >= RSP)
        rex |= REX;
    if (opcode >> 16)
        at = put_8(at, opcode >> 16);
    *at = (uint8_t)(REX | rex);
    at += rex != 0;
    if (opcode & ESCAPE) {
        at = put_8(at, 0x0f);
        if (opcode & ESCAPE_3A)
            at = put_8(at, 0x3a);
    }
    return put_8(at, opcode);
}

uint8_t *js_x86_registers(uint8_t *at, unsigned opcode, js_reg reg, js_reg rm)
{
    unsigned rex = (rm & 8 ? REX_B : 0) | ((opcode & BYTE_RM) && rm >= RSP ? REX : 0);
    at = put_opcode(at, opcode, reg, rex);
    return put_8(at, MOD_REGISTER | (reg & 7) << 3 | (rm & 7));
}

/* As a base, rbp and r13 need an offset, and rsp and r12 the longer form, where rsp is no index. */
uint8_t *js_x86_memory(uint8_t *at, unsigned opcode, js_reg reg, js_address rm)
{
    JS_ASSERT(rm.base < JS_FIRST_FLOAT && rm.index != RSP && rm.shift <= 3);
    bool has_index = rm.index != JS_NO_REG;
    unsigned base = rm.base & 7, index = has_index ? rm.index : RSP;
    unsigned mod = !rm.offset && base != RBP ? 0 : fits_8(rm.offset) ? MOD_OFFSET_8 : MOD_OFFSET_32;

    at = put_opcode(at, opcode, reg, (rm.base & 8 ? REX_B : 0) | (index & 8 ? REX_X : 0));
    if (has_index || base == RSP) {
        at = put_8(at, mod | (reg & 7U) << 3 | RM_SIB);
        at = put_8(at, (unsigned)rm.shift << 6 | (index & 7) << 3 | base);
    } else {
        at = put_8(at, mod | (reg & 7U) << 3 | base);
    }
    js_put_32(at, (uint32_t)rm.offset);
    return at + (mod == MOD_OFFSET_32 ? 4 : mod == MOD_OFFSET_8);
}

uint8_t *js_x86_arithmetic_constant(uint8_t *at, js_x86_arithmetic op, js_width width, js_reg to,
                                    int32_t constant)
{
    if (fits_8(constant))
        return put_8(js_x86_registers(at, wide_if(width) | OP_ARITHMETIC_8, (js_reg)op, to),
                     constant);
    if (to == RAX)
        at = put_opcode(at, wide_if(width) | op << 3 | 5, RAX, 0);
    else
        at = js_x86_registers(at, wide_if(width) | OP_ARITHMETIC_32, (js_reg)op, to);
    return js_put_32(at, (uint32_t)constant);
}
