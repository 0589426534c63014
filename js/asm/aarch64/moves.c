/* Moves, loads and stores. */
#include "asm/aarch64/encode.h"

uint8_t *js_arm_move(uint8_t *at, js_width width, js_reg to, js_reg from)
{
    if (to == from && width == JS_WIDTH_64)
        return at;
    if (js_is_float_reg(to))
        return put_unary(at, js_is_float_reg(from) ? OP_FMOV : WIDE | OP_FMOV_TO_FLOAT, to, from);
    if (js_is_float_reg(from))
        return put_unary(at, WIDE | OP_FMOV_FROM_FLOAT, to, from);
    return put_binary(at, wide_if(width) | OP_ORR, to, ZERO, from);
}

void js_asm_move(js_asm *a, js_width width, js_reg to, js_reg from)
{
    a->at = js_arm_move(js_asm_reserve(a), width, to, from);
}

/* ---- Addresses ---- */

static uint8_t *add_index(uint8_t *at, js_reg to, js_address address)
{
    uint32_t opcode = WIDE | OP_ADD | (address.base == SP ? EXTEND_64 : 0);
    return put_binary(at, opcode | (uint32_t)address.shift << 10, to, address.base, address.index);
}

void js_asm_address(js_asm *a, js_reg to, js_address address)
{
    uint8_t *at = js_asm_reserve(a);
    if (address.index != JS_NO_REG) {
        at = add_index(at, to, address);
        address.base = to;
    }
    if (address.offset || address.base != to)
        at = js_arm_add_constant(at, 0, JS_WIDTH_64, to, address.base, address.offset);
    a->at = at;
}

enum {
    STORE = 0,
    LOAD = 1 << 22,
    LOAD_SIGNED = 3 << 22,
    OF_FLOAT = 1 << 26,
    WITH_SMALL_OFFSET = 0x38000000,
    WITH_SCALED_OFFSET = 0x39000000,
    WITH_INDEX = 0x38206800,
    SCALING_INDEX = 1 << 12
};

static bool is_scaled(int32_t offset, unsigned scale)
{
    return !((uint32_t)offset & ~(0xfffU << scale));
}

static bool is_small(int32_t offset)
{
    return offset >= -256 && offset < 256;
}

static uint8_t *transfer(uint8_t *at, uint32_t opcode, js_access access, js_reg reg,
                         js_address address)
{
    static const uint8_t scales[] = {[JS_ACCESS_INT16] = 1,
                                     [JS_ACCESS_UINT16] = 1,
                                     [JS_ACCESS_32] = 2,
                                     [JS_ACCESS_FLOAT32] = 2,
                                     [JS_ACCESS_64] = 3};

    JS_ASSERT(access >= JS_ACCESS_64 || !js_is_float_reg(reg));
    unsigned scale = scales[access];
    opcode |= scale << 30 | (js_is_float_reg(reg) ? OF_FLOAT : 0);
    if (!is_scaled(address.offset, scale) && !is_small(address.offset)) {
        int32_t rest = is_scaled(address.offset & 0xfff, scale) ? address.offset & 0xfff : 0;
        at = js_arm_add_constant(at, 0, JS_WIDTH_64, SCRATCH, address.base, address.offset - rest);
        address.base = SCRATCH;
        address.offset = rest;
    }
    if (address.index != JS_NO_REG) {
        if (!address.offset && (!address.shift || address.shift == scale))
            return put_binary(at, opcode | WITH_INDEX | (address.shift ? SCALING_INDEX : 0), reg,
                              address.base, address.index);
        at = add_index(at, SCRATCH, address);
        address.base = SCRATCH;
    }
    uint32_t offset = (uint32_t)address.offset;
    opcode |= is_scaled(address.offset, scale) ? WITH_SCALED_OFFSET | offset >> scale << 10
                                               : WITH_SMALL_OFFSET | (offset & 0x1ff) << 12;
    return put_unary(at, opcode, reg, address.base);
}

/* ---- Loads and stores ---- */

uint8_t *js_arm_load(uint8_t *at, js_access access, js_reg to, js_address from)
{
    bool is_signed = access == JS_ACCESS_INT8 || access == JS_ACCESS_INT16;
    at = transfer(at, is_signed ? LOAD_SIGNED : LOAD, access, to, from);
    return access == JS_ACCESS_FLOAT32 ? put_unary(at, OP_FCVT_TO_DOUBLE, to, to) : at;
}

void js_asm_load(js_asm *a, js_access access, js_reg to, js_address from)
{
    a->at = js_arm_load(js_asm_reserve(a), access, to, from);
}

void js_asm_store(js_asm *a, js_access access, js_address to, js_operand value)
{
    uint8_t *at = js_asm_reserve(a);
    js_reg reg = value.reg;
    if (access == JS_ACCESS_FLOAT32) {
        JS_ASSERT(js_is_float_reg(reg));
        at = put_unary(at, OP_FCVT_TO_SINGLE, FLOAT_SCRATCH, reg);
        reg = FLOAT_SCRATCH;
    } else if (js_is_immediate(value)) {
        js_width width = access == JS_ACCESS_64 ? JS_WIDTH_64 : JS_WIDTH_32;
        reg = value.immediate ? SECOND_SCRATCH : ZERO;
        if (value.immediate)
            at = js_arm_constant(at, reg, js_unsigned_at(width, value.immediate));
    }
    a->at = transfer(at, STORE, access, reg, to);
}
