/* The value of an expression that need not be run to find it. The walk stops at a small depth,
 * so that asking at every level of a tree stays linear. */
#include <math.h>

#include "bytecode/compiler.h"

enum { FOLD_DEPTH = 8 };

static const js_constant not_constant = {.kind = JS_NOT_CONSTANT};

static js_constant number_of(double number)
{
    return (js_constant){JS_CONSTANT_NUMBER, .number = isnan(number) ? NAN : number};
}

static js_constant special_of(js_special special)
{
    return (js_constant){JS_CONSTANT_SPECIAL, .special = special};
}

int32_t js_wrap_to_int32(double number)
{
    return isfinite(number) ? (int32_t)(uint32_t)(int64_t)fmod(number, 4294967296.0) : 0;
}

bool js_constant_is_truthy(js_constant constant)
{
    if (constant.kind == JS_CONSTANT_NUMBER)
        return constant.number < 0 || constant.number > 0;
    if (constant.kind == JS_CONSTANT_STRING)
        return constant.text->length;
    return constant.special == JS_SPECIAL_TRUE;
}

bool js_constant_is_int(js_constant constant, int32_t *value)
{
    if (constant.kind != JS_CONSTANT_NUMBER ||
        !(constant.number >= INT32_MIN && constant.number <= INT32_MAX))
        return false;
    *value = (int32_t)constant.number;
    return *value == constant.number && (*value || !signbit(constant.number));
}

static bool is_named(const js_node *name, const char *text)
{
    return js_chars_equal(name->name->text, js_chars_of_ascii(text));
}

/* No script can change or shadow these three globals. */
static js_constant fold_name(const js_compiler *c, const js_node *name)
{
    if (name->variable || js_scope_next_dynamic(c->scope, NULL))
        return not_constant;
    if (is_named(name, "undefined"))
        return special_of(JS_SPECIAL_UNDEFINED);
    if (is_named(name, "NaN"))
        return number_of(NAN);
    return is_named(name, "Infinity") ? number_of(INFINITY) : not_constant;
}

static js_constant fold_unary(js_operator op, js_constant operand)
{
    if (!operand.kind)
        return not_constant;
    if (op == JS_OPERATOR_VOID)
        return special_of(JS_SPECIAL_UNDEFINED);
    if (op == JS_OPERATOR_NOT)
        return special_of(js_constant_is_truthy(operand) ? JS_SPECIAL_FALSE : JS_SPECIAL_TRUE);
    if (operand.kind != JS_CONSTANT_NUMBER)
        return not_constant;
    if (op == JS_OPERATOR_BIT_NOT)
        return number_of(~js_wrap_to_int32(operand.number));
    if (op == JS_OPERATOR_NEGATE)
        return number_of(-operand.number);
    return op == JS_OPERATOR_PLUS ? operand : not_constant;
}

static js_constant fold_bits(js_operator op, int32_t a, int32_t b)
{
    switch (op) {
    case JS_OPERATOR_BIT_AND:
        return number_of(a & b);
    case JS_OPERATOR_BIT_OR:
        return number_of(a | b);
    case JS_OPERATOR_BIT_XOR:
        return number_of(a ^ b);
    case JS_OPERATOR_SHIFT_LEFT:
        return number_of((int32_t)((uint32_t)a << (b & 31)));
    case JS_OPERATOR_SHIFT_RIGHT:
        return number_of(a >> (b & 31));
    case JS_OPERATOR_SHIFT_UNSIGNED:
        return number_of((uint32_t)a >> (b & 31));
    default:
        return not_constant;
    }
}

static js_constant fold_numbers(js_operator op, double a, double b)
{
    int32_t exponent;
    switch (op) {
    case JS_OPERATOR_ADD:
        return number_of(a + b);
    case JS_OPERATOR_SUBTRACT:
        return number_of(a - b);
    case JS_OPERATOR_MULTIPLY:
        return number_of(a * b);
    case JS_OPERATOR_DIVIDE:
        return number_of(a / b);
    case JS_OPERATOR_REMAINDER:
        return number_of(fmod(a, b));
    case JS_OPERATOR_POWER: /* only what is exact, and so agrees with the runtime */
        if (a == 2 && js_constant_is_int(number_of(b), &exponent))
            return number_of(ldexp(1, exponent));
        return not_constant;
    default:
        return fold_bits(op, js_wrap_to_int32(a), js_wrap_to_int32(b));
    }
}

static js_constant fold(const js_compiler *c, const js_node *node, unsigned depth)
{
    switch (node->kind) {
    case JS_NODE_NUMBER:
        return number_of(node->number);
    case JS_NODE_STRING:
        return (js_constant){JS_CONSTANT_STRING, .text = &node->text};
    case JS_NODE_NULL:
        return special_of(JS_SPECIAL_NULL);
    case JS_NODE_TRUE:
        return special_of(JS_SPECIAL_TRUE);
    case JS_NODE_FALSE:
        return special_of(JS_SPECIAL_FALSE);
    case JS_NODE_IDENTIFIER:
        return fold_name(c, node);
    case JS_NODE_UNARY:
        return depth ? fold_unary(node->op, fold(c, node->left, depth - 1)) : not_constant;
    case JS_NODE_BINARY: {
        js_constant right = depth ? fold(c, node->right, depth - 1) : not_constant;
        if (right.kind != JS_CONSTANT_NUMBER)
            return not_constant;
        js_constant left = fold(c, node->left, depth - 1);
        if (left.kind != JS_CONSTANT_NUMBER)
            return not_constant;
        return fold_numbers(node->op, left.number, right.number);
    }
    default:
        return not_constant;
    }
}

js_constant js_fold(const js_compiler *c, const js_node *node)
{
    return fold(c, node, FOLD_DEPTH);
}

void js_load_constant(js_compiler *c, js_constant constant, js_register to)
{
    int32_t value;
    if (js_constant_is_int(constant, &value))
        JS_EMIT(c->draft, load_int, (uint32_t)value, to);
    else if (constant.kind == JS_CONSTANT_NUMBER)
        JS_EMIT(c->draft, load_constant, js_number_entry(c->draft, constant.number), to);
    else if (constant.kind == JS_CONSTANT_STRING)
        JS_EMIT(c->draft, load_constant, js_string_entry(c->draft, *constant.text), to);
    else
        JS_EMIT(c->draft, load_special, constant.special, to);
}

js_register js_special_operand(js_compiler *c, js_special special)
{
    js_register r = js_take_register(c->draft);
    JS_EMIT(c->draft, load_special, special, r);
    return r;
}
