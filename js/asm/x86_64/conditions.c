/* Comparisons, and the branches and values that come of them. */
#include "asm/x86_64/encode.h"

static js_x86_flags flags_of(js_condition condition)
{
    static const uint8_t flags[] = {
        [JS_IF_EQUAL] = IF_EQUAL, [JS_IF_LESS] = IF_LESS,   [JS_IF_GREATER] = IF_GREATER,
        [JS_IF_BELOW] = IF_BELOW, [JS_IF_ABOVE] = IF_ABOVE, [JS_IF_ANY_BIT] = IF_NOT_EQUAL};

    JS_ASSERT(condition <= JS_IF_NO_BIT);
    return flags[condition & ~1U] ^ (condition & 1U);
}

static bool tests_bits(js_condition condition)
{
    return condition == JS_IF_ANY_BIT || condition == JS_IF_NO_BIT;
}

static uint8_t *test_mask(uint8_t *at, js_width width, js_reg left, uint64_t mask)
{
    if (mask <= UINT8_MAX)
        return put_8(js_x86_registers(at, OP_UNARY_BYTE, TEST, left), (int64_t)mask);
    if (mask <= UINT32_MAX)
        width = JS_WIDTH_32;
    else if (!fits_32((int64_t)mask))
        return js_x86_registers(js_x86_constant(at, SCRATCH, mask), WIDE | OP_TEST, SCRATCH, left);
    return js_put_32(js_x86_registers(at, wide_if(width) | OP_UNARY, TEST, left), (uint32_t)mask);
}

/* Sets the flags for flags_of(condition). */
static uint8_t *compare(uint8_t *at, js_condition condition, js_width width, js_reg left,
                        js_operand right)
{
    unsigned opcode = wide_if(width) | (tests_bits(condition) ? OP_TEST : into_rm(CMP));
    if (!js_is_immediate(right))
        return js_x86_registers(at, opcode, right.reg, left);
    if (tests_bits(condition))
        return test_mask(at, width, left, js_unsigned_at(width, right.immediate));

    int64_t constant = js_signed_at(width, right.immediate);
    if (!constant)
        return js_x86_registers(at, wide_if(width) | OP_TEST, left, left);
    if (fits_32(constant))
        return js_x86_arithmetic_constant(at, CMP, width, left, (int32_t)constant);
    return js_x86_registers(js_x86_constant(at, SCRATCH, (uint64_t)constant), opcode, SCRATCH,
                            left);
}

void js_asm_set(js_asm *a, js_condition condition, js_width width, js_reg to, js_reg left,
                js_operand right)
{
    uint8_t *at = js_asm_reserve(a);
    bool is_input = to == left || to == right.reg;
    if (!is_input)
        at = js_x86_constant(at, to, 0);
    at = compare(at, condition, width, left, right);
    at = js_x86_registers(at, OP_SET | flags_of(condition), 0, to);
    a->at = is_input ? js_x86_registers(at, OP_MOVZX_BYTE, to, to) : at;
}

/* A NaN sets the flags of both "below" and "equal", and that of parity. */
static uint8_t *branch_on_equality(js_asm *a, uint8_t *at, bool if_equal, js_reg left, js_reg right,
                                   js_label target)
{
    at = js_x86_registers(at, OP_UCOMISD, left, right);
    if (left == right)
        return js_x86_jump_if(a, at, if_equal ? IF_NO_PARITY : IF_PARITY, target);
    if (!if_equal)
        return js_x86_jump_if(a, js_x86_jump_if(a, at, IF_NOT_EQUAL, target), IF_PARITY, target);
    uint8_t *end = js_x86_jump_if(a, at + 2, IF_EQUAL, target);
    put_8(put_8(at, 0x70 | IF_PARITY), end - (at + 2));
    return end;
}

static uint8_t *branch_on_doubles(js_asm *a, uint8_t *at, js_condition condition, js_reg left,
                                  js_reg right, js_label target)
{
    JS_ASSERT(js_is_float_reg(right) && (condition < JS_IF_BELOW || condition > JS_IF_NO_BIT));
    js_condition plain = condition & ~1U;
    if (plain == JS_IF_EQUAL)
        return branch_on_equality(a, at, condition == plain, left, right, target);
    bool is_swapped = plain == JS_IF_LESS || plain == JS_IF_AT_MOST;
    js_x86_flags flags = plain == JS_IF_LESS || plain == JS_IF_GREATER ? IF_ABOVE : IF_NOT_BELOW;
    at = js_x86_registers(at, OP_UCOMISD, is_swapped ? right : left, is_swapped ? left : right);
    return js_x86_jump_if(a, at, flags ^ (condition & 1U), target);
}

void js_asm_branch(js_asm *a, js_condition condition, js_width width, js_reg left, js_operand right,
                   js_label target)
{
    uint8_t *at = js_asm_reserve(a);
    if (js_is_float_reg(left)) {
        a->at = branch_on_doubles(a, at, condition, left, right.reg, target);
        return;
    }
    at = compare(at, condition, width, left, right);
    a->at = js_x86_jump_if(a, at, flags_of(condition), target);
}

/* ---- With memory ---- */

/* These return NULL if no one instruction will do. */

static uint8_t *test_memory(uint8_t *at, js_access access, js_address left, uint64_t mask)
{
    int byte = mask ? __builtin_ctzll(mask) / 8 : 0;
    if (mask >> 8 * byte <= UINT8_MAX && left.offset <= INT32_MAX - byte) {
        left.offset += byte;
        return put_8(js_x86_memory(at, OP_UNARY_BYTE, TEST, left), (int64_t)(mask >> 8 * byte));
    }
    if (access < JS_ACCESS_32 || mask > UINT32_MAX)
        return NULL;
    return js_put_32(js_x86_memory(at, OP_UNARY, TEST, left), (uint32_t)mask);
}

static uint8_t *compare_memory(uint8_t *at, js_access access, js_address left, int64_t constant)
{
    if (access == JS_ACCESS_UINT8)
        return put_8(js_x86_memory(at, OP_ARITHMETIC_BYTE, CMP, left), constant);
    unsigned size = access == JS_ACCESS_64 ? WIDE : access == JS_ACCESS_32 ? 0 : PREFIX_66;
    if (fits_8(constant))
        return put_8(js_x86_memory(at, size | OP_ARITHMETIC_8, CMP, left), constant);
    if (access < JS_ACCESS_32 || !fits_32(constant))
        return NULL;
    return js_put_32(js_x86_memory(at, size | OP_ARITHMETIC_32, CMP, left), (uint32_t)constant);
}

static uint8_t *compare_with_memory(uint8_t *at, js_condition condition, js_access access,
                                    js_address left, js_operand right)
{
    js_width width = access == JS_ACCESS_64 ? JS_WIDTH_64 : JS_WIDTH_32;
    if (js_is_immediate(right)) {
        uint8_t *end = tests_bits(condition)
                           ? test_memory(at, access, left, js_unsigned_at(width, right.immediate))
                           : compare_memory(at, access, left, js_signed_at(width, right.immediate));
        if (end)
            return end;
    }
    if (access < JS_ACCESS_32)
        return compare(js_x86_load(at, access, SCRATCH, left), condition, width, SCRATCH, right);
    if (js_is_immediate(right)) {
        at = js_x86_constant(at, SCRATCH, (uint64_t)right.immediate);
        right.reg = SCRATCH;
    }
    return js_x86_memory(at, wide_if(width) | (tests_bits(condition) ? OP_TEST : into_rm(CMP)),
                         right.reg, left);
}

void js_asm_branch_on(js_asm *a, js_condition condition, js_access access, js_address left,
                      js_operand right, js_label target)
{
    JS_ASSERT(access != JS_ACCESS_INT8 && access != JS_ACCESS_INT16 && access <= JS_ACCESS_64);
    JS_ASSERT(access >= JS_ACCESS_32 || condition < JS_IF_LESS || condition >= JS_IF_BELOW);
    JS_ASSERT(!js_is_float_reg(right.reg));
    uint8_t *at = compare_with_memory(js_asm_reserve(a), condition, access, left, right);
    a->at = js_x86_jump_if(a, at, flags_of(condition), target);
}
