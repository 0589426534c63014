/* Unary and binary operators, for their values. */
#include "bytecode/compiler.h"

js_register js_compile_typeof_operand(js_compiler *c, const js_node *node, js_register spare)
{
    if (node->kind != JS_NODE_IDENTIFIER || node->variable)
        return js_compile_operand(c, node, spare);
    js_register value = js_temporary(c, spare);
    js_load_name_for_typeof(c, node, js_resolve_name(c, node), value);
    return value;
}

void js_compile_unary(js_compiler *c, const js_node *node, js_register to)
{
    js_operator op = node->op;
    if (op == JS_OPERATOR_DELETE) {
        js_compile_delete(c, node->left, to);
    } else if (op == JS_OPERATOR_VOID) {
        js_compile_effects(c, node->left);
        JS_EMIT(c->draft, load_special, JS_SPECIAL_UNDEFINED, to);
    } else if (op == JS_OPERATOR_TYPEOF) {
        JS_EMIT(c->draft, type_of, js_compile_typeof_operand(c, node->left, to), to);
    } else if (op == JS_OPERATOR_PLUS && js_type_of_node(node->left) <= JS_STATIC_NUMBER) {
        js_compile_into(c, node->left, to);
    } else {
        js_register operand = js_compile_operand(c, node->left, to);
        js_opcode opcode = op == JS_OPERATOR_PLUS      ? JS_OP_to_number
                           : op == JS_OPERATOR_NEGATE  ? JS_OP_negate
                           : op == JS_OPERATOR_BIT_NOT ? JS_OP_bit_not
                                                       : JS_OP_logical_not;
        js_point_at(c, node->start);
        js_emit(c->draft, opcode, operand, to, 0, 0);
    }
}

/* ---- Binary ---- */

/* `immediate` is 0 where there is no such form. */
static const struct {
    uint8_t general, immediate;
} forms[] = {
    [JS_OPERATOR_ADD] = {JS_OP_add, JS_OP_add_int},
    [JS_OPERATOR_SUBTRACT] = {JS_OP_subtract, JS_OP_subtract_int},
    [JS_OPERATOR_MULTIPLY] = {JS_OP_multiply, JS_OP_multiply_int},
    [JS_OPERATOR_DIVIDE] = {JS_OP_divide, 0},
    [JS_OPERATOR_REMAINDER] = {JS_OP_remainder, JS_OP_remainder_int},
    [JS_OPERATOR_POWER] = {JS_OP_power, 0},
    [JS_OPERATOR_BIT_AND] = {JS_OP_bit_and, JS_OP_bit_and_int},
    [JS_OPERATOR_BIT_OR] = {JS_OP_bit_or, JS_OP_bit_or_int},
    [JS_OPERATOR_BIT_XOR] = {JS_OP_bit_xor, JS_OP_bit_xor_int},
    [JS_OPERATOR_SHIFT_LEFT] = {JS_OP_shift_left, JS_OP_shift_left_int},
    [JS_OPERATOR_SHIFT_RIGHT] = {JS_OP_shift_right, JS_OP_shift_right_int},
    [JS_OPERATOR_SHIFT_UNSIGNED] = {JS_OP_shift_unsigned, JS_OP_shift_unsigned_int},
    [JS_OPERATOR_EQUAL] = {JS_OP_equal, 0},
    [JS_OPERATOR_NOT_EQUAL] = {JS_OP_not_equal, 0},
    [JS_OPERATOR_SAME] = {JS_OP_same, 0},
    [JS_OPERATOR_NOT_SAME] = {JS_OP_not_same, 0},
    [JS_OPERATOR_LESS] = {JS_OP_less, 0},
    [JS_OPERATOR_LESS_EQUAL] = {JS_OP_less_equal, 0},
    [JS_OPERATOR_GREATER] = {JS_OP_greater, 0},
    [JS_OPERATOR_GREATER_EQUAL] = {JS_OP_greater_equal, 0},
    [JS_OPERATOR_INSTANCEOF] = {JS_OP_instance_of, 0},
    [JS_OPERATOR_IN] = {JS_OP_has_property, 0},
};

static bool is_bitwise(js_operator op)
{
    return op >= JS_OPERATOR_BIT_AND && op <= JS_OPERATOR_SHIFT_UNSIGNED;
}

static bool find_immediate(const js_compiler *c, js_operator op, const js_node *node,
                           int32_t *immediate)
{
    js_constant constant = js_fold(c, node);
    if (!forms[op].immediate || constant.kind != JS_CONSTANT_NUMBER)
        return false;
    if (!is_bitwise(op))
        return js_constant_is_int(constant, immediate) &&
               (op != JS_OPERATOR_REMAINDER || *immediate > 0);
    *immediate = js_wrap_to_int32(constant.number) & (op >= JS_OPERATOR_SHIFT_LEFT ? 31 : -1);
    return true;
}

static void emit_immediate(js_compiler *c, const js_node *node, js_register operand,
                           int32_t immediate, js_register to)
{
    js_point_at(c, node->caret);
    js_emit(c->draft, forms[node->op].immediate, operand, (uint32_t)immediate, to, 0);
}

void js_compile_operation(js_compiler *c, const js_node *node, js_register left, js_register to)
{
    int32_t immediate;
    if (find_immediate(c, node->op, node->right, &immediate)) {
        emit_immediate(c, node, left, immediate, to);
        return;
    }
    js_register top = c->draft->top;
    left = js_keep(c, left, node->right);
    js_register right = js_compile_operand(c, node->right, left == to ? JS_NO_REGISTER : to);
    js_point_at(c, node->caret);
    js_emit(c->draft, forms[node->op].general, left, right, to, 0);
    c->draft->top = top;
}

static bool commutes(const js_node *node)
{
    if (node->op == JS_OPERATOR_ADD)
        return js_type_of_node(node->right) <= JS_STATIC_NUMERIC;
    return node->op == JS_OPERATOR_MULTIPLY ||
           (node->op >= JS_OPERATOR_BIT_AND && node->op <= JS_OPERATOR_BIT_XOR);
}

/* `x | 0` and its kin, where x is an int32 already. */
static bool changes_nothing(const js_compiler *c, const js_node *node)
{
    int32_t immediate;
    return node->op >= JS_OPERATOR_BIT_OR && node->op <= JS_OPERATOR_SHIFT_RIGHT &&
           find_immediate(c, node->op, node->right, &immediate) && !immediate &&
           js_type_of_node(node->left) == JS_STATIC_INT32;
}

static bool appends_literal(const js_node *node)
{
    return node->op == JS_OPERATOR_ADD && node->right->kind == JS_NODE_STRING;
}

/* Joins the literals that are appended from `*link` on, to `first` if there is one. Leaves `*link`
 * at the last of them. */
static uint32_t join_literals(js_compiler *c, const js_node *first, const js_node **link,
                              const js_node *last)
{
    JS_ARRAY(js_chars) parts = {0};
    if (first)
        *JS_PUSH(c->job, parts) = first->text;
    for (;; *link = (*link)->next) {
        *JS_PUSH(c->job, parts) = (*link)->right->text;
        if (*link == last || !appends_literal((*link)->next))
            return js_string_entry(c->draft, js_concatenate(c->job, parts.items, parts.count));
    }
}

/* The operations that lie along a tree's left edge, each of which takes the result of the last. */
typedef struct operation_run {
    const js_node *link, *last;
    js_register sum, to;
} operation_run;

static js_register result_register(const operation_run *run)
{
    return run->link == run->last ? run->to : run->sum;
}

static void continue_run(js_compiler *c, operation_run *run, js_register left)
{
    const js_node *link = run->link;
    if (link != run->last && appends_literal(link) && appends_literal(link->next)) {
        js_register text = js_take_register(c->draft);
        JS_EMIT(c->draft, load_constant, join_literals(c, NULL, &run->link, run->last), text);
        js_point_at(c, link->caret);
        JS_EMIT(c->draft, add, left, text, result_register(run));
        c->draft->top = text;
    } else if (changes_nothing(c, link)) {
        js_emit_move(c->draft, left, result_register(run));
    } else {
        js_compile_operation(c, link, left, result_register(run));
    }
}

static void start_run(js_compiler *c, operation_run *run)
{
    const js_node *link = run->link;
    int32_t immediate;
    if (link->left->kind == JS_NODE_STRING && appends_literal(link)) {
        uint32_t entry = join_literals(c, link->left, &run->link, run->last);
        JS_EMIT(c->draft, load_constant, entry, result_register(run));
    } else if (find_immediate(c, link->op, link->left, &immediate) && commutes(link)) {
        js_register operand = js_compile_operand(c, link->right, run->sum);
        emit_immediate(c, link, operand, immediate, result_register(run));
    } else {
        continue_run(c, run, js_compile_operand(c, link->left, run->sum));
    }
}

static void compile_truth(js_compiler *c, const js_node *node, js_register to)
{
    js_label is_false = js_new_label(c->draft), end = js_new_label(c->draft);
    js_compile_branch(c, node, false, is_false);
    JS_EMIT(c->draft, load_special, JS_SPECIAL_TRUE, to);
    JS_EMIT(c->draft, jump, end);
    js_place(c->draft, is_false);
    JS_EMIT(c->draft, load_special, JS_SPECIAL_FALSE, to);
    js_place(c->draft, end);
}

void js_compile_binary(js_compiler *c, const js_node *node, js_register to)
{
    if (js_is_type_test(node)) {
        compile_truth(c, node, to);
        return;
    }
    if (changes_nothing(c, node)) {
        js_compile_into(c, node->left, to);
        return;
    }
    operation_run run = {.link = node, .last = node, .sum = js_temporary(c, to), .to = to};
    while (run.link->left->kind == JS_NODE_BINARY && !js_fold(c, run.link->left).kind)
        run.link = run.link->left;
    start_run(c, &run);
    while (run.link != run.last) {
        run.link = run.link->next;
        continue_run(c, &run, run.sum);
    }
}
