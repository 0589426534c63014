/* Arithmetic and conversions. A node writes its result only after its last exit, as that register
 * may hold something that the exit needs. A detour's `other` is the exit, or 0. */
#include "jit/backend/emitter.h"

static void move32(jit_emitter *e, js_reg to, js_reg from)
{
    js_asm_move(e->a, JS_WIDTH_32, to, from);
}

static void move64(jit_emitter *e, js_reg to, js_reg from)
{
    js_asm_move(e->a, JS_WIDTH_64, to, from);
}

static void with_tag(jit_emitter *e, js_integer_op operation, js_reg to, js_reg from)
{
    js_asm_integer(e->a, operation, JS_WIDTH_64, to, from, js_in(e->int_tag));
}

static js_label exit_or_none(jit_emitter *e, const jit_node *node)
{
    return node->state ? jit_exit_label(e, node, node->reason) : 0;
}

/* `value` is no int. */
static void unbox(jit_emitter *e, js_reg to, js_reg value, js_label exit)
{
    if (exit)
        js_asm_branch(e->a, JS_IF_NO_BIT, JS_WIDTH_64, value, js_in(e->int_tag), exit);
    with_tag(e, JS_INTEGER_ADD, e->temporary, value);
    move64(e, to, e->temporary);
}

/* Leaves the nearest int32 in both temporaries. */
static void round_trip(jit_emitter *e, js_reg number)
{
    js_asm_unary(e->a, JS_UNARY_DOUBLE_TO_INT32, e->temporary, number);
    js_asm_unary(e->a, JS_UNARY_INT32_TO_DOUBLE, e->float_temporary, e->temporary);
}

static void emit_tag(jit_emitter *e, const jit_node *node, js_reg to, js_reg from)
{
    if (node->inputs[0]->rep == JIT_INT) {
        with_tag(e, JS_INTEGER_ADD, to, from);
        return;
    }
    move64(e, to, from);
    if (node->inputs[0]->is_often_whole) {
        js_label fraction = js_asm_label(e->a);
        round_trip(e, from);
        move64(e, e->temporary, e->float_temporary);
        js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_64, to, js_in(e->temporary), fraction);
        js_asm_unary(e->a, JS_UNARY_DOUBLE_TO_INT32, to, from);
        with_tag(e, JS_INTEGER_ADD, to, to);
        js_asm_jump(e->a, jit_node_end(e));
        js_asm_bind(e->a, fraction);
    }
    with_tag(e, JS_INTEGER_SUBTRACT, to, to);
}

/* ---- To ints ---- */

static void write_whole_double(jit_emitter *e, const jit_detour *detour)
{
    js_reg value = jit_input(e, detour->node, 0);
    unbox(e, e->float_temporary, value, detour->other);
    round_trip(e, e->float_temporary);
    move64(e, e->temporary, e->float_temporary);
    with_tag(e, JS_INTEGER_SUBTRACT, e->temporary, e->temporary);
    js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_64, value, js_in(e->temporary), detour->other);
    js_asm_unary(e->a, JS_UNARY_DOUBLE_TO_INT32, jit_result(e, detour->node), e->float_temporary);
    js_asm_jump(e->a, detour->back);
}

static void double_to_int(jit_emitter *e, js_reg to, js_reg from, js_label exit)
{
    round_trip(e, from);
    if (exit) {
        js_label not_zero = js_asm_label(e->a);
        js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_64, from, js_in(e->float_temporary), exit);
        js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_32, e->temporary, js_immediate(0), not_zero);
        move64(e, e->temporary, from);
        js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_64, e->temporary, js_immediate(0), exit);
        js_asm_bind(e->a, not_zero);
    }
    move32(e, to, e->temporary);
}

static js_reg double_of(const jit_emitter *e, const jit_node *node)
{
    return node->inputs[0]->rep == JIT_DOUBLE ? jit_input(e, node, 0) : e->float_temporary;
}

static void write_huge_double(jit_emitter *e, const jit_detour *detour)
{
    js_asm_store(e->a, JS_ACCESS_64, jit_stub_word(e, 0), js_in(double_of(e, detour->node)));
    jit_call_keeping(e, true, (uintptr_t)jit_wrap);
    move32(e, jit_result(e, detour->node), e->temporary);
    js_asm_jump(e->a, detour->back);
}

static void double_to_bits(jit_emitter *e, const jit_node *node, js_label end)
{
    js_asm_double_to_int64(e->a, e->temporary, double_of(e, node),
                           jit_put_off(e, node, write_huge_double, end, 0));
    move32(e, jit_result(e, node), e->temporary);
}

static void write_any_double(jit_emitter *e, const jit_detour *detour)
{
    unbox(e, e->float_temporary, jit_input(e, detour->node, 0), detour->other);
    double_to_bits(e, detour->node, detour->back);
    js_asm_jump(e->a, detour->back);
}

static void emit_to_int(jit_emitter *e, const jit_node *node, js_reg to, js_reg from)
{
    bool is_exact = node->op == JIT_TO_INT;
    if (node->inputs[0]->rep == JIT_DOUBLE) {
        if (is_exact)
            double_to_int(e, to, from, exit_or_none(e, node));
        else
            double_to_bits(e, node, jit_node_end(e));
        return;
    }
    if (node->inputs[0]->rep == JIT_TAGGED &&
        (node->state || (!is_exact && node->known != JIT_IS_INT)))
        js_asm_branch(e->a, JS_IF_BELOW, JS_WIDTH_64, from, js_in(e->int_tag),
                      jit_put_off(e, node, is_exact ? write_whole_double : write_any_double,
                                  jit_node_end(e), exit_or_none(e, node)));
    move32(e, to, from);
}

/* ---- To doubles ---- */

static void write_int(jit_emitter *e, const jit_detour *detour)
{
    js_asm_unary(e->a, JS_UNARY_INT32_TO_DOUBLE, jit_result(e, detour->node),
                 jit_input(e, detour->node, 0));
    js_asm_jump(e->a, detour->back);
}

static void emit_to_double(jit_emitter *e, const jit_node *node, js_reg to, js_reg from)
{
    if (node->inputs[0]->rep == JIT_DOUBLE) {
        move64(e, to, from);
    } else if (node->known == JIT_IS_INT) {
        js_asm_unary(e->a, JS_UNARY_INT32_TO_DOUBLE, to, from);
    } else {
        js_asm_branch(e->a, JS_IF_NOT_BELOW, JS_WIDTH_64, from, js_in(e->int_tag),
                      jit_put_off(e, node, write_int, jit_node_end(e), 0));
        unbox(e, to, from, exit_or_none(e, node));
    }
}

static void write_nan(jit_emitter *e, const jit_detour *detour)
{
    js_asm_constant(e->a, jit_result(e, detour->node), JS_NAN - JS_DOUBLE_OFFSET);
    js_asm_jump(e->a, detour->back);
}

/* ---- Arithmetic ---- */

/* A divisor may turn out to be a constant that its guard never lets through. */
static void emit_integer(jit_emitter *e, const jit_node *node, js_reg to, js_reg left)
{
    js_operand right = jit_input_operand(e, node, 1);
    if (node->operation >= JS_INTEGER_DIVIDE && right.reg == JS_NO_REG && right.immediate <= 0)
        js_asm_trap(e->a);
    else
        js_asm_integer(e->a, node->operation, node->rep == JIT_INT ? JS_WIDTH_32 : JS_WIDTH_64, to,
                       left, right);
}

static bool exit_needs(const jit_emitter *e, const jit_node *node, js_reg reg)
{
    const js_reg *at = jit_placed_in(e, node)->state;
    for (const jit_state *state = node->state; state; at += state->count, state = state->outer)
        if (state->count && memchr(at, reg, state->count))
            return true;
    return false;
}

static void write_undoing(jit_emitter *e, const jit_detour *detour)
{
    const jit_node *node = detour->node;
    js_asm_integer(e->a, node->operation == JS_INTEGER_ADD ? JS_INTEGER_SUBTRACT : JS_INTEGER_ADD,
                   JS_WIDTH_32, jit_result(e, node), jit_result(e, node),
                   jit_input_operand(e, node, 1));
    js_asm_jump(e->a, detour->other);
}

static void write_zero_product(jit_emitter *e, const jit_detour *detour)
{
    const jit_node *node = detour->node;
    js_asm_integer(e->a, JS_INTEGER_OR, JS_WIDTH_32, e->temporary, jit_input(e, node, 0),
                   jit_input_operand(e, node, 1));
    js_asm_branch(e->a, JS_IF_LESS, JS_WIDTH_32, e->temporary, js_immediate(0), detour->other);
    js_asm_constant(e->a, jit_result(e, node), 0);
    js_asm_jump(e->a, detour->back);
}

/* `bits` says that the product may be -0. */
static void emit_checked(jit_emitter *e, const jit_node *node, js_reg to, js_reg left)
{
    js_operand right = jit_input_operand(e, node, 1);
    js_label exit = jit_exit_label(e, node, JS_GUARD_OVERFLOW);
    if (!node->bits && !exit_needs(e, node, to)) {
        js_asm_checked(e->a, node->operation, to, left, right, exit);
    } else if (node->operation != JS_INTEGER_MULTIPLY && to == left && to != right.reg) {
        js_asm_checked(e->a, node->operation, to, left, right,
                       jit_put_off(e, node, write_undoing, 0, exit));
    } else {
        js_asm_checked(e->a, node->operation, e->temporary, left, right, exit);
        if (node->bits)
            js_asm_branch(e->a, JS_IF_EQUAL, JS_WIDTH_32, e->temporary, js_immediate(0),
                          jit_put_off(e, node, write_zero_product, jit_node_end(e),
                                      jit_exit_label(e, node, JS_GUARD_NEGATIVE_ZERO)));
        move32(e, to, e->temporary);
    }
}

void jit_emit_number(jit_emitter *e, const jit_node *node)
{
    js_reg to = jit_result(e, node), from = jit_input(e, node, 0);
    switch (node->op) {
    case JIT_TAG:
        emit_tag(e, node, to, from);
        break;
    case JIT_TO_INT:
    case JIT_TO_BITS:
        emit_to_int(e, node, to, from);
        break;
    case JIT_TO_DOUBLE:
        emit_to_double(e, node, to, from);
        break;
    case JIT_UNSIGNED_TO_DOUBLE:
        js_asm_unary(e->a, JS_UNARY_INT64_TO_DOUBLE, to, from);
        break;
    case JIT_WIDEN:
        move64(e, to, from);
        break;
    case JIT_PURIFY:
        move64(e, to, from);
        js_asm_branch(e->a, JS_IF_NOT_EQUAL, JS_WIDTH_64, to, js_in(to),
                      jit_put_off(e, node, write_nan, jit_node_end(e), 0));
        break;
    case JIT_INTEGER:
        emit_integer(e, node, to, from);
        break;
    case JIT_CHECKED:
        emit_checked(e, node, to, from);
        break;
    case JIT_FLOAT:
        js_asm_float(e->a, node->operation, to, from, jit_input(e, node, 1));
        break;
    default:
        js_asm_unary(e->a, node->operation, to, from);
    }
}
