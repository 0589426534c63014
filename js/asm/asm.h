/* One instruction set over both CPUs. A build has the back end for its own: see x86_64/, aarch64/.
 *
 * Code is assembled into a zone, holds no address of its own, and can be copied anywhere
 * 16-aligned. Any operand may be the same register as another, and any immediate or offset may have
 * any value: a back end keeps scratch registers for what its CPU cannot say at once. Each call
 * changes only the register that it names as `to`, and no condition outlasts it. A 32-bit operation
 * ignores the upper halves of its inputs and clears that of its result.
 */
#ifndef JS_ASM_ASM_H
#define JS_ASM_ASM_H

#include <tenure/zone.h>

#include "platform/base.h"

/* ---- Registers ---- */

/* General ones by the CPU's own numbers, then floating ones from JS_FIRST_FLOAT. */
typedef uint8_t js_reg;
typedef uint64_t js_reg_set;

enum { JS_FIRST_FLOAT = 32, JS_REG_COUNT = 64, JS_NO_REG = 0xff };

#define JS_REG_BIT(reg) ((js_reg_set)1 << (reg))
#define JS_GENERAL_REGS (JS_REG_BIT(JS_FIRST_FLOAT) - 1)

typedef struct js_machine {
    js_reg_set usable;    /* all but the stack pointer, the scratch ones and the platform's */
    js_reg_set preserved; /* those of them that a C function leaves as they were */
    js_reg stack;         /* may be the base of an address, and nothing else */
    js_reg arguments[6], result;
    js_reg float_arguments[2], float_result;
    js_reg kept[3]; /* general, preserved, and good as bases: for what code holds throughout */
} js_machine;

extern const js_machine js_this_machine;

/* Whether the CPU has all the instructions that the back end uses. */
bool js_asm_is_supported(void);

/* ---- Operands ---- */

typedef enum js_width { JS_WIDTH_32, JS_WIDTH_64 } js_width;

/* What lies in memory. An integer is loaded as a 32-bit result, but for JS_ACCESS_64, which may
 * also go to or from a floating register. A float32 is a double while it is in a register. */
typedef enum js_access {
    JS_ACCESS_INT8,
    JS_ACCESS_UINT8,
    JS_ACCESS_INT16,
    JS_ACCESS_UINT16,
    JS_ACCESS_32,
    JS_ACCESS_64,
    JS_ACCESS_FLOAT32
} js_access;

/* base + (index << shift) + offset, in 64 bits. `index` may be JS_NO_REG; `shift` is at most 3. */
typedef struct js_address {
    js_reg base, index;
    uint8_t shift;
    int32_t offset;
} js_address;

/* A register, or with JS_NO_REG an immediate, of which a 32-bit operation takes the low half. */
typedef struct js_operand {
    js_reg reg;
    int64_t immediate;
} js_operand;

JS_INLINE js_address js_at(js_reg base, ptrdiff_t offset)
{
    return (js_address){base, JS_NO_REG, 0, (int32_t)offset};
}

JS_INLINE js_address js_at_index(js_reg base, js_reg index, unsigned shift, ptrdiff_t offset)
{
    return (js_address){base, index, (uint8_t)shift, (int32_t)offset};
}

JS_INLINE js_operand js_in(js_reg reg)
{
    return (js_operand){reg, 0};
}

JS_INLINE js_operand js_immediate(int64_t immediate)
{
    return (js_operand){JS_NO_REG, immediate};
}

/* Each is next to its opposite. */
typedef enum js_condition {
    JS_IF_EQUAL,
    JS_IF_NOT_EQUAL,
    JS_IF_LESS,
    JS_IF_NOT_LESS,
    JS_IF_GREATER,
    JS_IF_NOT_GREATER,

    /* Only for integers. The first four are unsigned, and the last two test left & right. */
    JS_IF_BELOW,
    JS_IF_NOT_BELOW,
    JS_IF_ABOVE,
    JS_IF_NOT_ABOVE,
    JS_IF_ANY_BIT,
    JS_IF_NO_BIT,

    /* Only for doubles. With a NaN, each condition that has NOT in its name holds, and no other. */
    JS_IF_AT_MOST,
    JS_IF_NOT_AT_MOST,
    JS_IF_AT_LEAST,
    JS_IF_NOT_AT_LEAST
} js_condition;

JS_INLINE js_condition js_opposite(js_condition condition)
{
    return (js_condition)(condition ^ 1);
}

/* A shift takes its distance modulo the width. The last two are signed and only of 32 bits, and
 * their divisor is neither 0 nor -1. */
typedef enum js_integer_op {
    JS_INTEGER_ADD,
    JS_INTEGER_SUBTRACT,
    JS_INTEGER_MULTIPLY,
    JS_INTEGER_AND,
    JS_INTEGER_OR,
    JS_INTEGER_XOR,
    JS_INTEGER_SHIFT_LEFT,
    JS_INTEGER_SHIFT_RIGHT,
    JS_INTEGER_SHIFT_UNSIGNED,
    JS_INTEGER_DIVIDE,
    JS_INTEGER_REMAINDER
} js_integer_op;

typedef enum js_float_op {
    JS_FLOAT_ADD,
    JS_FLOAT_SUBTRACT,
    JS_FLOAT_MULTIPLY,
    JS_FLOAT_DIVIDE
} js_float_op;

typedef enum js_unary_op {
    /* A double to a double. */
    JS_UNARY_NEGATE,
    JS_UNARY_ABSOLUTE,
    JS_UNARY_SQUARE_ROOT,
    JS_UNARY_FLOOR,
    JS_UNARY_CEILING,
    JS_UNARY_TRUNCATE,
    JS_UNARY_ROUND_TO_FLOAT32,

    JS_UNARY_INT32_TO_DOUBLE,
    JS_UNARY_INT64_TO_DOUBLE,
    JS_UNARY_DOUBLE_TO_INT32, /* toward zero; any int32 if it is out of range or a NaN */
    JS_UNARY_SIGN_EXTEND,     /* 32 bits to 64 */
    JS_UNARY_LEADING_ZEROS    /* of 32 bits */
} js_unary_op;

/* ---- Assembling ---- */

enum { JS_MAX_CODE_BYTES = 1 << 20 }; /* as far as every branch reaches */

typedef struct js_asm js_asm;
typedef uint32_t js_label; /* never 0 */

/* Returns NULL if the zone has no room. If it later has none, or the code passes JS_MAX_CODE_BYTES,
 * the calls go on harmlessly, and js_asm_finish fails. */
js_asm *js_asm_create(tn_zone *zone);

/* Returns the code, in the zone, or NULL. Each label that was used has been bound. */
const uint8_t *js_asm_finish(js_asm *a, size_t *size_bytes);

js_label js_asm_label(js_asm *a);
void js_asm_bind(js_asm *a, js_label label);
uint32_t js_asm_offset_of(const js_asm *a, js_label bound);

/* Pads to a multiple of 16 bytes, with instructions that do nothing. */
void js_asm_align(js_asm *a);

/* ---- Moving. The first two take either kind of register, and carry bits over as they are. ---- */

/* Only general registers with JS_WIDTH_32. A 64-bit move to the same register is nothing. */
void js_asm_move(js_asm *a, js_width width, js_reg to, js_reg from);
void js_asm_constant(js_asm *a, js_reg to, uint64_t bits);
void js_asm_load(js_asm *a, js_access access, js_reg to, js_address from);
void js_asm_store(js_asm *a, js_access access, js_address to, js_operand value);
void js_asm_address(js_asm *a, js_reg to, js_address address);
void js_asm_label_address(js_asm *a, js_reg to, js_label label);

/* ---- Computing ---- */

void js_asm_integer(js_asm *a, js_integer_op op, js_width width, js_reg to, js_reg left,
                    js_operand right);

/* Adds, subtracts or multiplies int32s, and jumps if that overflows. Either way `to` has the low 32
 * bits of the result. */
void js_asm_checked(js_asm *a, js_integer_op op, js_reg to, js_reg left, js_operand right,
                    js_label overflow);

void js_asm_float(js_asm *a, js_float_op op, js_reg to, js_reg left, js_reg right);
void js_asm_unary(js_asm *a, js_unary_op op, js_reg to, js_reg from);

/* Truncates a double to an int64. Jumps if its magnitude is 2^63 or more. For a NaN it either
 * jumps or gives 0. */
void js_asm_double_to_int64(js_asm *a, js_reg to, js_reg from, js_label too_large);

/* `to` becomes 1 if the condition holds, and otherwise 0. Only general registers. */
void js_asm_set(js_asm *a, js_condition condition, js_width width, js_reg to, js_reg left,
                js_operand right);

/* ---- Jumping ---- */

void js_asm_jump(js_asm *a, js_label target);

/* Compares doubles if `left` is a floating register; `right` is then one too. */
void js_asm_branch(js_asm *a, js_condition condition, js_width width, js_reg left, js_operand right,
                   js_label target);

/* As if `left` were loaded first. An immediate lies within the range of a narrow access, which is
 * an unsigned one, as are the conditions for it. */
void js_asm_branch_on(js_asm *a, js_condition condition, js_access access, js_address left,
                      js_operand right, js_label target);

/* `index` is below `count` in all its 64 bits. */
void js_asm_jump_table(js_asm *a, js_reg index, const js_label *targets, uint32_t count);

/* ---- Functions ----
 *
 * A function starts with js_asm_enter, which keeps the return address and leaves `bytes`, a
 * multiple of 8, free from the stack pointer up. The stack is then fit for calling C. It takes
 * js_asm_frame_bytes(bytes) in all, which is how far the caller's stack pointer lies above its own.
 * Before js_asm_enter and after js_asm_leave, code may jump to another function but not call one.
 */

uint32_t js_asm_frame_bytes(uint32_t bytes);
void js_asm_enter(js_asm *a, uint32_t bytes);
void js_asm_leave(js_asm *a, uint32_t bytes);
void js_asm_return(js_asm *a);

/* An immediate `target` is an absolute address. */
void js_asm_call(js_asm *a, js_operand target);
void js_asm_call_label(js_asm *a, js_label target);
void js_asm_jump_to(js_asm *a, js_operand target);

void js_asm_trap(js_asm *a);

#endif
