/* Comparisons, and the branches and values that come of them. */
#include "asm/aarch64/encode.h"

/* After a comparison with a NaN, "less than" holds but "minus" does not. */
static uint32_t flags_of(js_condition condition, bool of_doubles)
{
    static const uint8_t flags[] = {
        [JS_IF_EQUAL] = IF_EQ,   [JS_IF_LESS] = IF_LT,    [JS_IF_GREATER] = IF_GT,
        [JS_IF_BELOW] = IF_LO,   [JS_IF_ABOVE] = IF_HI,   [JS_IF_ANY_BIT] = IF_NE,
        [JS_IF_AT_MOST] = IF_LS, [JS_IF_AT_LEAST] = IF_GE};

    JS_ASSERT(condition < JS_IF_BELOW || of_doubles == (condition > JS_IF_NO_BIT));
    js_condition plain = condition & ~1U;
    return (of_doubles && plain == JS_IF_LESS ? IF_MI : flags[plain]) ^ (condition & 1U);
}

static bool tests_bits(js_condition condition)
{
    return condition == JS_IF_ANY_BIT || condition == JS_IF_NO_BIT;
}

static uint8_t *compare(uint8_t *at, js_condition condition, js_width width, js_reg left,
                        js_operand right)
{
    if (js_is_float_reg(left))
        return put_binary(at, OP_FCMP, 0, left, right.reg);
    if (!js_is_immediate(right))
        return put_binary(at, wide_if(width) | (tests_bits(condition) ? OP_ANDS : OP_CMP), ZERO,
                          left, right.reg);
    if (tests_bits(condition))
        return js_arm_logical_constant(at, OP_ANDS, width, ZERO, left, right.immediate);
    return js_arm_add_constant(at, SUBTRACTING | SETTING_FLAGS, width, ZERO, left, right.immediate);
}

void js_asm_set(js_asm *a, js_condition condition, js_width width, js_reg to, js_reg left,
                js_operand right)
{
    uint8_t *at = compare(js_asm_reserve(a), condition, width, left, right);
    a->at =
        put_binary(at, OP_CSINC | flags_of(js_opposite(condition), false) << 12, to, ZERO, ZERO);
}

/* tbz reaches only 32 KiB, so it serves only where the distance is known. Returns NULL otherwise.
 */
static uint8_t *branch_on_bit(js_asm *a, uint8_t *at, bool if_set, js_reg left, uint64_t mask,
                              js_label target)
{
    if (!js_is_one_bit(mask) || !js_asm_is_bound(a, target))
        return NULL;
    int32_t distance = js_asm_use(a, target, at);
    if (distance < INT16_MIN)
        return NULL;
    uint32_t bit = (uint32_t)__builtin_ctzll(mask);
    return js_put_32(at, bit / 32 << 31 | OP_TBZ | (if_set ? IF_NOT_ZERO : 0) | bit % 32 << 19 |
                             (uint32_t)(uint16_t)distance / 4 << 5 | left);
}

static uint8_t *branch(js_asm *a, uint8_t *at, js_condition condition, js_width width, js_reg left,
                       js_operand right, js_label target)
{
    uint64_t bits = js_unsigned_at(width, right.immediate);
    if (js_is_immediate(right) && !bits && condition <= JS_IF_NOT_EQUAL) {
        uint32_t opcode = OP_CBZ | (condition == JS_IF_EQUAL ? 0 : IF_NOT_ZERO);
        return js_arm_refer(a, at, wide_if(width) | opcode | left, target);
    }
    if (js_is_immediate(right) && tests_bits(condition)) {
        uint8_t *end = branch_on_bit(a, at, condition == JS_IF_ANY_BIT, left, bits, target);
        if (end)
            return end;
    }
    at = compare(at, condition, width, left, right);
    return js_arm_refer(a, at, OP_B_IF | flags_of(condition, js_is_float_reg(left)), target);
}

void js_asm_branch(js_asm *a, js_condition condition, js_width width, js_reg left, js_operand right,
                   js_label target)
{
    JS_ASSERT(js_is_float_reg(left) == js_is_float_reg(right.reg));
    a->at = branch(a, js_asm_reserve(a), condition, width, left, right, target);
}

void js_asm_branch_on(js_asm *a, js_condition condition, js_access access, js_address left,
                      js_operand right, js_label target)
{
    uint8_t *at = js_arm_load(js_asm_reserve(a), access, SECOND_SCRATCH, left);
    js_width width = access == JS_ACCESS_64 ? JS_WIDTH_64 : JS_WIDTH_32;
    a->at = branch(a, at, condition, width, SECOND_SCRATCH, right, target);
}
