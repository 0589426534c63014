/* Jumps, calls and frames. A use of a label ends in 32 bits of distance, unless it is a short jump
 * back. */
#include "asm/x86_64/encode.h"

enum { JUMP_IF_8 = 0x70, JUMP_IF_32 = 0x80, CALL_32 = 0xe8, JUMP_32 = 0xe9, JUMP_8 = 0xeb };

uint32_t js_asm_patch(uint8_t *end, uint32_t distance)
{
    uint32_t previous = js_get_32(end - 4);
    js_put_32(end - 4, distance);
    return previous;
}

static uint8_t *put_distance(js_asm *a, uint8_t *at, js_label label)
{
    return js_put_32(at, (uint32_t)js_asm_use(a, label, at + 4));
}

static bool is_just_behind(js_asm *a, const uint8_t *at, js_label label)
{
    return js_asm_is_bound(a, label) && fits_8(js_asm_use(a, label, at + 2));
}

uint8_t *js_x86_jump_if(js_asm *a, uint8_t *at, js_x86_flags flags, js_label target)
{
    if (is_just_behind(a, at, target))
        return put_8(put_8(at, JUMP_IF_8 | flags), js_asm_use(a, target, at + 2));
    return put_distance(a, put_8(put_8(at, 0x0f), JUMP_IF_32 | flags), target);
}

void js_asm_jump(js_asm *a, js_label target)
{
    uint8_t *at = js_asm_reserve(a);
    if (is_just_behind(a, at, target))
        a->at = put_8(put_8(at, JUMP_8), js_asm_use(a, target, at + 2));
    else
        a->at = put_distance(a, put_8(at, JUMP_32), target);
}

/* lea to, [rip + ...], short of its distance. */
static uint8_t *start_relative_address(uint8_t *at, js_reg to)
{
    return put_8(put_8(put_8(at, to & 8 ? 0x4c : 0x48), OP_LEA), (to & 7) << 3 | 5);
}

void js_asm_label_address(js_asm *a, js_reg to, js_label label)
{
    a->at = put_distance(a, start_relative_address(js_asm_reserve(a), to), label);
}

/* With one register to spare, the table has to hold whole 64-bit distances. Each counts from the
 * middle of its entry, so that its low half is a use like any other. */
void js_asm_jump_table(js_asm *a, js_reg index, const js_label *targets, uint32_t count)
{
    uint8_t *distance = start_relative_address(js_asm_reserve(a), SCRATCH);
    uint8_t *at =
        js_x86_memory(distance + 4, WIDE | OP_LEA, SCRATCH, js_at_index(SCRATCH, index, 3, 0));
    at = js_x86_memory(at, WIDE | into_reg(ADD), SCRATCH, js_at(SCRATCH, -4));
    at = js_x86_registers(at, OP_INDIRECT, JMP, SCRATCH);
    do
        at = put_8(at, 0xcc); /* stops speculation from running into the table */
    while ((at - a->start) % 8);
    js_put_32(distance, (uint32_t)(at - distance));
    a->at = at;

    for (uint32_t i = 0; i < count; i++) {
        at = put_distance(a, js_asm_reserve(a), targets[i]);
        a->at = js_put_32(at, js_asm_is_bound(a, targets[i]) ? UINT32_MAX : 0);
    }
}

void js_asm_align(js_asm *a)
{
    static const uint8_t nops[8][8] = {{0x90},
                                       {0x66, 0x90},
                                       {0x0f, 0x1f, 0x00},
                                       {0x0f, 0x1f, 0x40},
                                       {0x0f, 0x1f, 0x44},
                                       {0x66, 0x0f, 0x1f, 0x44},
                                       {0x0f, 0x1f, 0x80},
                                       {0x0f, 0x1f, 0x84}};

    uint8_t *at = js_asm_reserve(a);
    for (size_t left = (size_t)(a->start - at) & 15; left;) {
        size_t size = JS_MIN(left, sizeof *nops);
        memcpy(at, nops[size - 1], sizeof *nops);
        at += size;
        left -= size;
    }
    a->at = at;
}

/* ---- Functions ---- */

/* The call has already pushed the return address. */
static void move_stack(js_asm *a, js_x86_arithmetic op, uint32_t bytes)
{
    a->at = js_x86_arithmetic_constant(js_asm_reserve(a), op, JS_WIDTH_64, RSP,
                                       (int32_t)js_asm_frame_bytes(bytes) - 8);
}

void js_asm_enter(js_asm *a, uint32_t bytes)
{
    move_stack(a, SUB, bytes);
}

void js_asm_leave(js_asm *a, uint32_t bytes)
{
    move_stack(a, ADD, bytes);
}

void js_asm_return(js_asm *a)
{
    a->at = put_8(js_asm_reserve(a), 0xc3);
}

static void transfer(js_asm *a, js_reg kind, js_operand target)
{
    uint8_t *at = js_asm_reserve(a);
    if (js_is_immediate(target)) {
        at = js_x86_constant(at, SCRATCH, (uint64_t)target.immediate);
        target.reg = SCRATCH;
    }
    a->at = js_x86_registers(at, OP_INDIRECT, kind, target.reg);
}

void js_asm_call(js_asm *a, js_operand target)
{
    transfer(a, CALL, target);
}

void js_asm_jump_to(js_asm *a, js_operand target)
{
    transfer(a, JMP, target);
}

void js_asm_call_label(js_asm *a, js_label target)
{
    a->at = put_distance(a, put_8(js_asm_reserve(a), CALL_32), target);
}

void js_asm_trap(js_asm *a)
{
    a->at = put_8(put_8(js_asm_reserve(a), 0x0f), 0x0b);
}
