/* What an expression's form tells of its type. The walk stops at a small depth, so that asking at
 * every level of a tree stays linear. */
#include "bytecode/compiler.h"

enum { TYPE_DEPTH = 3 };

static js_static_type type_of(const js_node *node, unsigned depth);

static js_static_type type_of_unary(const js_node *node, unsigned depth)
{
    switch (node->op) {
    case JS_OPERATOR_PLUS:
        return JS_STATIC_NUMBER;
    case JS_OPERATOR_NEGATE:
        return type_of(node->left, depth) <= JS_STATIC_NUMBER ? JS_STATIC_NUMBER
                                                              : JS_STATIC_NUMERIC;
    case JS_OPERATOR_BIT_NOT:
        return type_of(node->left, depth) <= JS_STATIC_NUMBER ? JS_STATIC_INT32 : JS_STATIC_NUMERIC;
    case JS_OPERATOR_TYPEOF:
        return JS_STATIC_STRING;
    case JS_OPERATOR_VOID:
        return JS_STATIC_PRIMITIVE;
    default:
        return JS_STATIC_BOOLEAN;
    }
}

/* One number among the operands rules out a BigInt, since mixing them throws. */
static js_static_type type_of_binary(const js_node *node, unsigned depth)
{
    if (node->op >= JS_OPERATOR_EQUAL)
        return JS_STATIC_BOOLEAN;
    if (node->op == JS_OPERATOR_SHIFT_UNSIGNED)
        return JS_STATIC_NUMBER;
    js_static_type left = type_of(node->left, depth), right = type_of(node->right, depth);
    if (node->op == JS_OPERATOR_ADD) {
        if (left == JS_STATIC_STRING || right == JS_STATIC_STRING)
            return JS_STATIC_STRING;
        if (left > JS_STATIC_NUMERIC || right > JS_STATIC_NUMERIC)
            return JS_STATIC_PRIMITIVE;
    }
    if (left > JS_STATIC_NUMBER && right > JS_STATIC_NUMBER)
        return JS_STATIC_NUMERIC;
    return node->op >= JS_OPERATOR_BIT_AND ? JS_STATIC_INT32 : JS_STATIC_NUMBER;
}

static js_static_type type_of(const js_node *node, unsigned depth)
{
    int32_t value;
    switch (node->kind) {
    case JS_NODE_NUMBER:
        return js_constant_is_int((js_constant){JS_CONSTANT_NUMBER, .number = node->number}, &value)
                   ? JS_STATIC_INT32
                   : JS_STATIC_NUMBER;
    case JS_NODE_BIGINT:
    case JS_NODE_UPDATE:
        return JS_STATIC_NUMERIC;
    case JS_NODE_STRING:
    case JS_NODE_TEMPLATE:
        return JS_STATIC_STRING;
    case JS_NODE_TRUE:
    case JS_NODE_FALSE:
    case JS_NODE_PRIVATE_IN:
        return JS_STATIC_BOOLEAN;
    case JS_NODE_UNARY:
        return depth ? type_of_unary(node, depth - 1) : JS_STATIC_PRIMITIVE;
    case JS_NODE_BINARY:
    case JS_NODE_COMPOUND_ASSIGN:
        return depth ? type_of_binary(node, depth - 1) : JS_STATIC_PRIMITIVE;
    case JS_NODE_LOGICAL:
        return depth && type_of(node->right, depth - 1) == JS_STATIC_BOOLEAN &&
                       type_of(node->left, depth - 1) == JS_STATIC_BOOLEAN
                   ? JS_STATIC_BOOLEAN
                   : JS_STATIC_UNKNOWN;
    default:
        return JS_STATIC_UNKNOWN;
    }
}

js_static_type js_type_of_node(const js_node *node)
{
    return type_of(node, TYPE_DEPTH);
}
