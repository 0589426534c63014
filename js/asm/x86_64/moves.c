/* Moves, constants, loads and stores. */
#include "asm/x86_64/encode.h"

uint8_t *js_x86_move(uint8_t *at, js_width width, js_reg to, js_reg from)
{
    if (to == from && width == JS_WIDTH_64)
        return at;
    if (js_is_float_reg(to))
        return js_x86_registers(at, js_is_float_reg(from) ? OP_MOVAPS : OP_MOVQ_TO_FLOAT, to, from);
    if (js_is_float_reg(from))
        return js_x86_registers(at, OP_MOVQ_FROM_FLOAT, from, to);
    return js_x86_registers(at, wide_if(width) | OP_LOAD, to, from);
}

void js_asm_move(js_asm *a, js_width width, js_reg to, js_reg from)
{
    a->at = js_x86_move(js_asm_reserve(a), width, to, from);
}

uint8_t *js_x86_constant(uint8_t *at, js_reg to, uint64_t bits)
{
    if (!bits)
        return js_x86_registers(at, js_is_float_reg(to) ? OP_XORPS : into_reg(XOR), to, to);
    if (js_is_float_reg(to))
        return js_x86_move(js_x86_constant(at, SCRATCH, bits), JS_WIDTH_64, to, SCRATCH);

    bool is_wide = bits > UINT32_MAX;
    if (is_wide && fits_32((int64_t)bits))
        return js_put_32(js_x86_registers(at, WIDE | OP_STORE_CONSTANT, 0, to), (uint32_t)bits);
    if (is_wide || to >= R8)
        at = put_8(at, (is_wide ? 0x48 : 0x40) | to >> 3);
    at = js_put_32(put_8(at, 0xb8 | (to & 7)), (uint32_t)bits);
    return is_wide ? js_put_32(at, (uint32_t)(bits >> 32)) : at;
}

void js_asm_constant(js_asm *a, js_reg to, uint64_t bits)
{
    a->at = js_x86_constant(js_asm_reserve(a), to, bits);
}

uint8_t *js_x86_load(uint8_t *at, js_access access, js_reg to, js_address from)
{
    static const unsigned opcodes[] = {
        [JS_ACCESS_INT8] = OP_MOVSX_BYTE,  [JS_ACCESS_UINT8] = OP_MOVZX_BYTE,
        [JS_ACCESS_INT16] = OP_MOVSX_WORD, [JS_ACCESS_UINT16] = OP_MOVZX_WORD,
        [JS_ACCESS_32] = OP_LOAD,          [JS_ACCESS_64] = WIDE | OP_LOAD};

    if (access == JS_ACCESS_FLOAT32)
        return js_x86_registers(js_x86_memory(at, OP_LOAD_SINGLE, to, from), OP_CVTSS2SD, to, to);
    JS_ASSERT(access == JS_ACCESS_64 || !js_is_float_reg(to));
    return js_x86_memory(at, js_is_float_reg(to) ? OP_LOAD_DOUBLE : opcodes[access], to, from);
}

void js_asm_load(js_asm *a, js_access access, js_reg to, js_address from)
{
    a->at = js_x86_load(js_asm_reserve(a), access, to, from);
}

static uint8_t *store_register(uint8_t *at, js_access access, js_address to, js_reg value)
{
    static const unsigned opcodes[] = {[JS_ACCESS_INT8] = OP_STORE_BYTE,
                                       [JS_ACCESS_UINT8] = OP_STORE_BYTE,
                                       [JS_ACCESS_INT16] = PREFIX_66 | OP_STORE,
                                       [JS_ACCESS_UINT16] = PREFIX_66 | OP_STORE,
                                       [JS_ACCESS_32] = OP_STORE,
                                       [JS_ACCESS_64] = WIDE | OP_STORE};

    if (access == JS_ACCESS_FLOAT32) {
        at = js_x86_constant(at, FLOAT_SCRATCH, 0);
        at = js_x86_registers(at, OP_CVTSD2SS, FLOAT_SCRATCH, value);
        return js_x86_memory(at, OP_STORE_SINGLE, FLOAT_SCRATCH, to);
    }
    JS_ASSERT(access == JS_ACCESS_64 || !js_is_float_reg(value));
    return js_x86_memory(at, js_is_float_reg(value) ? OP_STORE_DOUBLE : opcodes[access], value, to);
}

static uint8_t *store_constant(uint8_t *at, js_access access, js_address to, int64_t value)
{
    JS_ASSERT(access != JS_ACCESS_FLOAT32);
    if (access <= JS_ACCESS_UINT8)
        return put_8(js_x86_memory(at, OP_STORE_CONSTANT_BYTE, 0, to), value);
    if (access == JS_ACCESS_32)
        return js_put_32(js_x86_memory(at, OP_STORE_CONSTANT, 0, to), (uint32_t)value);
    if (access == JS_ACCESS_64 && fits_32(value))
        return js_put_32(js_x86_memory(at, WIDE | OP_STORE_CONSTANT, 0, to), (uint32_t)value);

    /* An immediate of 16 bits would stall the decoder. */
    at = js_x86_constant(at, SCRATCH, access == JS_ACCESS_64 ? (uint64_t)value : (uint16_t)value);
    return store_register(at, access, to, SCRATCH);
}

void js_asm_store(js_asm *a, js_access access, js_address to, js_operand value)
{
    uint8_t *at = js_asm_reserve(a);
    a->at = js_is_immediate(value) ? store_constant(at, access, to, value.immediate)
                                   : store_register(at, access, to, value.reg);
}

void js_asm_address(js_asm *a, js_reg to, js_address address)
{
    uint8_t *at = js_asm_reserve(a);
    if (address.index == JS_NO_REG && !address.offset)
        a->at = js_x86_move(at, JS_WIDTH_64, to, address.base);
    else
        a->at = js_x86_memory(at, WIDE | OP_LEA, to, address);
}
