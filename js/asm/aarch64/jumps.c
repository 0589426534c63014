/* Jumps, calls and frames. */
#include "asm/aarch64/encode.h"

#define OP_BL (0x80000000U | OP_B)
#define OP_BR 0xd61f0000U
#define OP_BLR 0xd63f0000U
#define OP_RET 0xd65f03c0U
#define OP_BRK 0xd4200000U
#define OP_NOP 0xd503201fU

/* Where an instruction keeps its distance, which counts instructions from its own start. */
static uint32_t distance_mask(uint32_t instruction)
{
    return (instruction & 0x7c000000) == OP_B ? 0x03ffffff : 0x00ffffe0;
}

static uint8_t *put_with_distance(uint8_t *at, uint32_t instruction, uint32_t bytes)
{
    uint32_t mask = distance_mask(instruction);
    return js_put_32(at, (instruction & ~mask) | (bytes / 4 << __builtin_ctz(mask) & mask));
}

uint32_t js_asm_patch(uint8_t *end, uint32_t distance)
{
    uint32_t instruction = js_get_32(end - 4), mask = distance_mask(instruction);
    put_with_distance(end - 4, instruction, distance + 4);
    return ((instruction & mask) >> __builtin_ctz(mask)) * 4;
}

uint8_t *js_arm_refer(js_asm *a, uint8_t *at, uint32_t instruction, js_label label)
{
    int32_t field = js_asm_use(a, label, js_asm_is_bound(a, label) ? at : at + 4);
    return put_with_distance(at, instruction, (uint32_t)field);
}

void js_asm_jump(js_asm *a, js_label target)
{
    a->at = js_arm_refer(a, js_asm_reserve(a), OP_B, target);
}

void js_asm_label_address(js_asm *a, js_reg to, js_label label)
{
    a->at = js_arm_refer(a, js_asm_reserve(a), OP_ADR | to, label);
}

/* The table is one of jumps. */
void js_asm_jump_table(js_asm *a, js_reg index, const js_label *targets, uint32_t count)
{
    uint8_t *at = put_with_distance(js_asm_reserve(a), OP_ADR | SCRATCH, 12);
    at = put_binary(at, WIDE | OP_ADD | 2 << 10, SCRATCH, SCRATCH, index);
    a->at = put_unary(at, OP_BR, 0, SCRATCH);
    for (uint32_t i = 0; i < count; i++)
        js_asm_jump(a, targets[i]);
}

void js_asm_align(js_asm *a)
{
    uint8_t *at = js_asm_reserve(a);
    while ((at - a->start) % 16)
        at = js_put_32(at, OP_NOP);
    a->at = at;
}

/* ---- Functions ---- */

void js_asm_enter(js_asm *a, uint32_t bytes)
{
    uint32_t total = js_asm_frame_bytes(bytes);
    a->at = js_arm_add_constant(js_asm_reserve(a), SUBTRACTING, JS_WIDTH_64, SP, SP, total);
    js_asm_store(a, JS_ACCESS_64, js_at(SP, total - 8), js_in(LINK));
}

void js_asm_leave(js_asm *a, uint32_t bytes)
{
    uint32_t total = js_asm_frame_bytes(bytes);
    uint8_t *at = js_arm_load(js_asm_reserve(a), JS_ACCESS_64, LINK, js_at(SP, total - 8));
    a->at = js_arm_add_constant(at, 0, JS_WIDTH_64, SP, SP, total);
}

void js_asm_return(js_asm *a)
{
    a->at = js_put_32(js_asm_reserve(a), OP_RET);
}

static void transfer(js_asm *a, uint32_t opcode, js_operand target)
{
    uint8_t *at = js_asm_reserve(a);
    if (js_is_immediate(target))
        a->at =
            put_unary(js_arm_constant(at, SCRATCH, (uint64_t)target.immediate), opcode, 0, SCRATCH);
    else
        a->at = put_unary(at, opcode, 0, target.reg);
}

void js_asm_call(js_asm *a, js_operand target)
{
    transfer(a, OP_BLR, target);
}

/* Where C is built to check the targets of branches, it admits a jump only through SCRATCH or
 * SECOND_SCRATCH. */
void js_asm_jump_to(js_asm *a, js_operand target)
{
    if (!js_is_immediate(target)) {
        js_asm_move(a, JS_WIDTH_64, SCRATCH, target.reg);
        target.reg = SCRATCH;
    }
    transfer(a, OP_BR, target);
}

void js_asm_call_label(js_asm *a, js_label target)
{
    a->at = js_arm_refer(a, js_asm_reserve(a), OP_BL, target);
}

void js_asm_trap(js_asm *a)
{
    a->at = js_put_32(js_asm_reserve(a), OP_BRK);
}
