/* Expressions as branches, and the operators that branch. */
#include "bytecode/compiler.h"

typedef struct branch {
    bool sense;
    js_label target;
} branch;

/* `opcode` is the form that jumps if the test holds. */
static void emit_test(js_compiler *c, js_opcode opcode, js_register value, uint32_t other, branch b)
{
    js_emit(c->draft, b.sense ? opcode : js_opcode_opposite(opcode), value, other, b.target, 0);
}

static void emit_unary_test(js_compiler *c, js_opcode opcode, js_register value, branch b)
{
    js_emit(c->draft, b.sense ? opcode : js_opcode_opposite(opcode), value, b.target, 0, 0);
}

/* ---- Comparisons ---- */

static bool is_equality(js_operator op)
{
    return op >= JS_OPERATOR_EQUAL && op <= JS_OPERATOR_NOT_SAME;
}

static bool is_comparison(const js_node *node)
{
    return node->kind == JS_NODE_BINARY && node->op >= JS_OPERATOR_EQUAL &&
           node->op <= JS_OPERATOR_GREATER_EQUAL;
}

/* `mirror` is the operator for swapped operands. */
static const struct {
    uint8_t general, immediate, mirror;
} comparisons[] = {
    [JS_OPERATOR_EQUAL] = {JS_OP_jump_if_equal, JS_OP_jump_if_equal_int, JS_OPERATOR_EQUAL},
    [JS_OPERATOR_SAME] = {JS_OP_jump_if_same, JS_OP_jump_if_same_int, JS_OPERATOR_SAME},
    [JS_OPERATOR_LESS] = {JS_OP_jump_if_less, JS_OP_jump_if_less_int, JS_OPERATOR_GREATER},
    [JS_OPERATOR_LESS_EQUAL] = {JS_OP_jump_if_less_equal, JS_OP_jump_if_less_equal_int,
                                JS_OPERATOR_GREATER_EQUAL},
    [JS_OPERATOR_GREATER] = {JS_OP_jump_if_greater, JS_OP_jump_if_greater_int, JS_OPERATOR_LESS},
    [JS_OPERATOR_GREATER_EQUAL] = {JS_OP_jump_if_greater_equal, JS_OP_jump_if_greater_equal_int,
                                   JS_OPERATOR_LESS_EQUAL},
};

/* Returns false, having emitted nothing, if no instruction holds the constant. */
static bool compare_with_constant(js_compiler *c, js_operator op, js_register value,
                                  js_constant constant, branch b)
{
    int32_t immediate;
    bool is_special = constant.kind == JS_CONSTANT_SPECIAL;
    if (js_constant_is_int(constant, &immediate))
        emit_test(c, comparisons[op].immediate, value, (uint32_t)immediate, b);
    else if (op == JS_OPERATOR_SAME && is_special)
        emit_test(c, JS_OP_jump_if_special, value, constant.special, b);
    else if (op == JS_OPERATOR_SAME && constant.kind == JS_CONSTANT_STRING)
        emit_test(c, JS_OP_jump_if_same_string, value, js_string_entry(c->draft, *constant.text),
                  b);
    else if (op == JS_OPERATOR_EQUAL && is_special &&
             (constant.special == JS_SPECIAL_NULL || constant.special == JS_SPECIAL_UNDEFINED))
        emit_unary_test(c, JS_OP_jump_if_nullish, value, b);
    else
        return false;
    return true;
}

static void compare(js_compiler *c, js_operator op, js_register value, const js_node *other,
                    uint32_t caret, branch b)
{
    js_point_at(c, caret);
    if (compare_with_constant(c, op, value, js_fold(c, other), b))
        return;
    value = js_keep(c, value, other);
    js_register right = js_compile_value(c, other);
    js_point_at(c, caret);
    emit_test(c, comparisons[op].general, value, right, b);
}

void js_compile_case_test(js_compiler *c, js_register value, const js_node *other, js_label target)
{
    js_register top = c->draft->top;
    compare(c, JS_OPERATOR_SAME, value, other, other->start, (branch){true, target});
    c->draft->top = top;
}

static bool is_typeof(const js_node *node)
{
    return node->kind == JS_NODE_UNARY && node->op == JS_OPERATOR_TYPEOF;
}

bool js_is_type_test(const js_node *node)
{
    return is_equality(node->op) &&
           ((is_typeof(node->left) && node->right->kind == JS_NODE_STRING) ||
            (is_typeof(node->right) && node->left->kind == JS_NODE_STRING));
}

static void test_type(js_compiler *c, const js_node *operand, js_chars name, branch b)
{
    js_register value = js_compile_typeof_operand(c, operand, JS_NO_REGISTER);
    for (js_type_test type = 0; type < JS_TYPE_ANY_OBJECT; type++) {
        if (js_chars_equal(name, js_chars_of_ascii(js_type_test_names[type]))) {
            emit_test(c, JS_OP_jump_if_type, value, type, b);
            return;
        }
    }
    if (!b.sense)
        JS_EMIT(c->draft, jump, b.target);
}

static void branch_on_comparison(js_compiler *c, const js_node *node, branch b)
{
    js_operator op = node->op;
    if (op == JS_OPERATOR_NOT_EQUAL || op == JS_OPERATOR_NOT_SAME) {
        op = op == JS_OPERATOR_NOT_EQUAL ? JS_OPERATOR_EQUAL : JS_OPERATOR_SAME;
        b.sense = !b.sense;
    }
    const js_node *left = node->left, *right = node->right;
    if (js_fold(c, left).kind) {
        left = node->right;
        right = node->left;
        op = comparisons[op].mirror;
    }
    if (js_is_type_test(node))
        test_type(c, left->left, right->text, b);
    else
        compare(c, op, js_compile_value(c, left), right, node->caret, b);
}

/* ---- Logical operators ---- */

/* The innermost of the nodes with this operator along its left edge. */
static const js_node *first_link(const js_node *node)
{
    while (node->left->kind == JS_NODE_LOGICAL && node->left->op == node->op)
        node = node->left;
    return node;
}

/* Jumps if one of the operands but the last decides the result. */
static void branch_on_leading(js_compiler *c, const js_node *node, js_label decided)
{
    bool sense = node->op == JS_OPERATOR_OR;
    const js_node *link = first_link(node);
    js_compile_branch(c, link->left, sense, decided);
    for (; link != node; link = link->next)
        js_compile_branch(c, link->right, sense, decided);
}

static void branch_on_logical(js_compiler *c, const js_node *node, branch b)
{
    js_label end = js_new_label(c->draft);
    branch_on_leading(c, node, (node->op == JS_OPERATOR_OR) == b.sense ? b.target : end);
    js_compile_branch(c, node->right, b.sense, b.target);
    js_place(c->draft, end);
}

static void branch_on_conditional(js_compiler *c, const js_node *node, branch b)
{
    js_label end = js_new_label(c->draft);
    for (; node->kind == JS_NODE_CONDITIONAL; node = node->otherwise) {
        js_label otherwise = js_new_label(c->draft);
        js_compile_branch(c, node->test, false, otherwise);
        js_compile_branch(c, node->then, b.sense, b.target);
        JS_EMIT(c->draft, jump, end);
        js_place(c->draft, otherwise);
    }
    js_compile_branch(c, node, b.sense, b.target);
    js_place(c->draft, end);
}

void js_compile_branch(js_compiler *c, const js_node *node, bool sense, js_label target)
{
    js_check_depth(c, node);
    js_register top = c->draft->top;
    js_constant constant = js_fold(c, node);
    branch b = {sense, target};
    if (constant.kind) {
        if (js_constant_is_truthy(constant) == sense)
            JS_EMIT(c->draft, jump, target);
    } else if (node->kind == JS_NODE_UNARY && node->op == JS_OPERATOR_NOT) {
        js_compile_branch(c, node->left, !sense, target);
    } else if (is_comparison(node)) {
        branch_on_comparison(c, node, b);
    } else if (node->kind == JS_NODE_LOGICAL && node->op != JS_OPERATOR_COALESCE) {
        branch_on_logical(c, node, b);
    } else if (node->kind == JS_NODE_CONDITIONAL) {
        branch_on_conditional(c, node, b);
    } else if (node->kind == JS_NODE_SEQUENCE) {
        js_compile_branch(c, js_compile_leading_effects(c, node), sense, target);
    } else {
        emit_unary_test(c, JS_OP_jump_if_true, js_compile_value(c, node), b);
    }
    c->draft->top = top;
}

void js_emit_short_circuit(js_compiler *c, js_operator op, js_register value, js_label target)
{
    js_opcode opcode = op == JS_OPERATOR_AND  ? JS_OP_jump_if_false
                       : op == JS_OPERATOR_OR ? JS_OP_jump_if_true
                                              : JS_OP_jump_unless_nullish;
    js_emit(c->draft, opcode, value, target, 0, 0);
}

typedef struct logical_chain {
    js_operator op;
    js_register result;
    js_label end;
    bool holds_boolean; /* the one that would decide */
} logical_chain;

/* A test is cheaper as a branch, with the only result that it could give loaded beforehand. */
static void try_operand(js_compiler *c, logical_chain *chain, const js_node *node)
{
    bool is_or = chain->op == JS_OPERATOR_OR;
    if (chain->op != JS_OPERATOR_COALESCE && js_type_of_node(node) == JS_STATIC_BOOLEAN) {
        if (!chain->holds_boolean)
            JS_EMIT(c->draft, load_special, is_or ? JS_SPECIAL_TRUE : JS_SPECIAL_FALSE,
                    chain->result);
        chain->holds_boolean = true;
        js_compile_branch(c, node, is_or, chain->end);
        return;
    }
    js_label next = js_new_label(c->draft);
    if (is_or && node->kind == JS_NODE_LOGICAL && node->op == JS_OPERATOR_AND) {
        branch_on_leading(c, node, next);
        node = node->right;
    }
    js_compile_into(c, node, chain->result);
    js_emit_short_circuit(c, chain->op, chain->result, chain->end);
    js_place(c->draft, next);
    chain->holds_boolean = false;
}

static void compile_either_way(js_compiler *c, const js_node *node, js_register to)
{
    if (to == JS_NO_REGISTER)
        js_compile_effects(c, node);
    else
        js_compile_into(c, node, to);
}

static void compile_logical_value(js_compiler *c, const js_node *node, js_register to)
{
    logical_chain chain = {node->op, js_temporary(c, to), js_new_label(c->draft), false};
    const js_node *link = first_link(node);
    try_operand(c, &chain, link->left);
    for (; link != node; link = link->next)
        try_operand(c, &chain, link->right);
    js_compile_into(c, node->right, chain.result);
    js_place(c->draft, chain.end);
    if (to != JS_NO_REGISTER)
        js_emit_move(c->draft, chain.result, to);
}

void js_compile_logical(js_compiler *c, const js_node *node, js_register to)
{
    js_label end = js_new_label(c->draft);
    if (to == JS_NO_REGISTER && node->op != JS_OPERATOR_COALESCE) {
        branch_on_leading(c, node, end);
    } else if (to != JS_NO_REGISTER && js_readable_register(c, node->left) == to) {
        js_emit_short_circuit(c, node->op, to, end);
    } else {
        compile_logical_value(c, node, to);
        return;
    }
    compile_either_way(c, node->right, to);
    js_place(c->draft, end);
}

void js_compile_conditional(js_compiler *c, const js_node *node, js_register to)
{
    js_label end = js_new_label(c->draft);
    for (; node->kind == JS_NODE_CONDITIONAL; node = node->otherwise) {
        js_label otherwise = js_new_label(c->draft);
        js_compile_branch(c, node->test, false, otherwise);
        compile_either_way(c, node->then, to);
        JS_EMIT(c->draft, jump, end);
        js_place(c->draft, otherwise);
    }
    compile_either_way(c, node, to);
    js_place(c->draft, end);
}
