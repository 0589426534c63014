/* Operators on numbers, and conversions. */
#include "jit/build/numbers.h"

static jit_node *special_to_number(jit_builder *b, jit_node *value)
{
    jit_join join = {0};
    jit_path other = jit_if(b, jit_has_type(b, value, JIT_IS_NUMBER));
    jit_arrive(b, &join, value);
    jit_take(b, other);
    other = jit_if(b, jit_is_word(b, value, JS_UNDEFINED));
    jit_arrive(b, &join, jit_word(b->graph, JS_NAN));
    jit_take(b, other);
    other = jit_if(b, jit_is_word(b, value, JS_TRUE));
    jit_arrive(b, &join, jit_int(b->graph, 1));
    jit_take(b, other);
    jit_guard_type(b, value, JIT_IS_BOOLEAN | JIT_IS_NULL);
    jit_arrive(b, &join, jit_int(b->graph, 0));
    return jit_meet(b, &join);
}

jit_mode jit_prepare_operands(jit_builder *b, jit_node **left, jit_node **right)
{
    unsigned seen = jit_seen(b), failures = jit_failures(b);
    bool are_numbers = jit_is(*left, JIT_IS_NUMBER) && jit_is(*right, JIT_IS_NUMBER);
    if (!are_numbers && (seen & (JS_SEEN_STRING | JS_SEEN_OTHER) || failures >= JIT_GENERIC))
        return JIT_ON_ANYTHING;
    if (seen & JS_SEEN_SPECIAL) {
        *left = special_to_number(b, *left);
        *right = special_to_number(b, *right);
    }
    if (seen & ~(unsigned)(JS_SEEN_WIDE | JS_SEEN_IDENTITY) || failures > JIT_WARY ||
        (failures && ((*left)->rep == JIT_DOUBLE || (*right)->rep == JIT_DOUBLE)))
        return JIT_ON_DOUBLES;
    return seen & JS_SEEN_WIDE ? JIT_ON_WIDE : JIT_ON_INTS;
}

static bool is_positive_constant(const jit_node *node)
{
    return node->op == JIT_CONSTANT && (int32_t)node->bits > 0;
}

/* A product with a positive factor is never -0. */
static jit_node *checked(jit_builder *b, jit_node *left, js_integer_op operation, jit_node *right)
{
    jit_node *node = jit_new_node(b->graph, JIT_CHECKED, JIT_INT, 2);
    node->inputs[0] = left;
    node->inputs[1] = right;
    node->operation = (uint8_t)operation;
    node->bits = operation == JS_INTEGER_MULTIPLY && left != right && !is_positive_constant(left) &&
                 !is_positive_constant(right);
    return jit_emit(b, jit_may_exit(b, node, JS_GUARD_OVERFLOW));
}

static jit_node *remainder_of_ints(jit_builder *b, jit_node *left, jit_node *right)
{
    jit_guard(b, jit_compare_int(b, right, JS_IF_GREATER, 0), JS_GUARD_DIVISION);
    if (!jit_failures(b)) {
        jit_guard(b, jit_compare_int(b, left, JS_IF_NOT_LESS, 0), JS_GUARD_NEGATIVE_ZERO);
        bool is_power = right->op == JIT_CONSTANT && !(right->bits & (right->bits - 1));
        return is_power ? jit_integer(b, left, JS_INTEGER_AND,
                                      jit_int(b->graph, (int32_t)(right->bits - 1)))
                        : jit_integer(b, left, JS_INTEGER_REMAINDER, right);
    }
    jit_join join = {0};
    jit_node *result = jit_integer(b, left, JS_INTEGER_REMAINDER, right);
    jit_arrive_from(b, &join, jit_if(b, jit_compare_int(b, left, JS_IF_LESS, 0)), result);
    jit_guard(b, jit_compare_int(b, result, JS_IF_NOT_EQUAL, 0), JS_GUARD_NEGATIVE_ZERO);
    jit_arrive(b, &join, result);
    return jit_meet(b, &join);
}

static jit_node *on_doubles(jit_builder *b, js_opcode operation, jit_node *left, jit_node *right)
{
    left = jit_to_double(b, left);
    right = jit_to_double(b, right);
    jit_node *result;
    if (operation <= JS_OP_divide) {
        result = jit_float(b, left, (js_float_op)(operation - JS_OP_add), right);
        result->is_often_whole = (left->is_often_whole || left->op == JIT_CONSTANT) &&
                                 (right->is_often_whole || right->op == JIT_CONSTANT);
    } else {
        jit_helper helper = operation == JS_OP_power ? JIT_PURELY(js_power, JIT_DOUBLE)
                                                     : JIT_PURELY(js_remainder, JIT_DOUBLE);
        result = JIT_CALL_HELPER(b, helper, left, right);
        result->is_often_whole = true;
    }
    return result;
}

static jit_node *on_ints(jit_builder *b, js_opcode operation, jit_node *left, jit_node *right)
{
    if (operation <= JS_OP_multiply)
        return checked(b, left, (js_integer_op)(operation - JS_OP_add), right);
    if (operation == JS_OP_remainder)
        return remainder_of_ints(b, left, right);
    return jit_to_int(b, on_doubles(b, operation, left, right));
}

static jit_node *on_bits(jit_builder *b, js_opcode operation, jit_node *left, jit_node *right)
{
    left = jit_to_bits(b, left);
    right = jit_to_bits(b, right);
    jit_node *bits =
        jit_integer(b, left, (js_integer_op)(JS_INTEGER_AND + operation - JS_OP_bit_and), right);
    if (operation != JS_OP_shift_unsigned)
        return bits;
    bool is_shifted = right->op == JIT_CONSTANT && right->bits & 31;
    return jit_unsigned(b, bits, !is_shifted && (jit_seen(b) & JS_SEEN_WIDE || jit_failures(b)));
}

static jit_node *concatenate(jit_builder *b, jit_node *left, jit_node *right)
{
    jit_guard_type(b, left, JIT_IS_STRING);
    jit_guard_type(b, right, JIT_IS_STRING);
    jit_helper helper = JIT_ALLOCATING(js_concat, JIT_TAGGED, IMMUTABLE);
    helper.is_silent = false;
    jit_node *string = JIT_CALL_HELPER(b, helper, left, right);
    string->type = JIT_IS_STRING;
    return string;
}

/* `right` is the hole for an operator with one operand. */
static jit_node *operate_slowly(jit_builder *b, js_opcode operation, jit_node *left,
                                jit_node *right)
{
    jit_node *result =
        JIT_CALL_HELPER(b, JIT_SLOWLY(js_operate_noting, JIT_TAGGED), jit_pc(b),
                        jit_widen(b, jit_int(b->graph, (int32_t)operation)), left, right);
    bool joins =
        operation == JS_OP_add && (jit_is(left, JIT_IS_STRING) || jit_is(right, JIT_IS_STRING));
    result->type = joins ? JIT_IS_STRING : JIT_IS_NUMBER | JIT_IS_PRIMITIVE_CELL;
    return result;
}

static jit_node *operate(jit_builder *b, js_opcode operation, jit_node *left, jit_node *right)
{
    jit_mode mode = jit_prepare_operands(b, &left, &right);
    if (mode == JIT_ON_ANYTHING)
        return operation == JS_OP_add && jit_seen(b) == JS_SEEN_STRING &&
                       jit_failures(b) < JIT_GENERIC
                   ? concatenate(b, left, right)
                   : operate_slowly(b, operation, left, right);
    if (operation >= JS_OP_bit_and)
        return on_bits(b, operation, left, right);
    if (mode != JIT_ON_DOUBLES) {
        left = jit_to_int(b, left);
        right = jit_to_int(b, right);
    }
    return mode == JIT_ON_INTS ? on_ints(b, operation, left, right)
                               : on_doubles(b, operation, left, right);
}

/* Each is an operator with a constant, where the operand is a number. */
static bool operate_on(jit_builder *b, js_opcode opcode)
{
    jit_node *operand = jit_operand(b, 1);
    jit_node *other = jit_int(b->graph, opcode <= JS_OP_bit_not ? -1 : 1);
    jit_mode mode = jit_prepare_operands(b, &operand, &other);
    if (mode == JIT_ON_ANYTHING)
        return false;
    js_opcode operation = opcode == JS_OP_negate    ? JS_OP_multiply
                          : opcode == JS_OP_bit_not ? JS_OP_bit_xor
                          : opcode == JS_OP_increment || opcode == JS_OP_post_increment
                              ? JS_OP_add
                              : JS_OP_subtract;
    if (opcode >= JS_OP_post_increment)
        operand = mode == JIT_ON_DOUBLES ? jit_to_double(b, operand) : jit_to_int(b, operand);
    jit_node *result = operate(b, operation, operand, other);
    if (opcode >= JS_OP_post_increment)
        jit_set_register(b, b->at->pc[1], result);
    jit_finish(b, opcode >= JS_OP_post_increment ? operand : result);
    return true;
}

/* For a conversion that leaves those types as they are. */
static bool pass_through(jit_builder *b, jit_node *value, unsigned types)
{
    if (!jit_is(value, types) && (jit_failures(b) || jit_seen(b)))
        return false;
    jit_guard_type(b, value, types);
    jit_finish(b, value);
    return true;
}

static jit_node *to_string(jit_builder *b, jit_node *value)
{
    jit_join join = {0};
    jit_arrive_from(b, &join, jit_if(b, jit_not(jit_has_type(b, value, JIT_IS_STRING))), value);
    jit_node *string = JIT_CALL_HELPER(b, JIT_SLOWLY(js_convert_to_string, JIT_TAGGED), value);
    string->type = JIT_IS_STRING;
    jit_arrive(b, &join, string);
    return jit_meet(b, &join);
}

bool jit_build_arithmetic(jit_builder *b, js_opcode opcode)
{
    static const uint8_t with_int[] = {
        JS_OP_add,    JS_OP_subtract, JS_OP_multiply,   JS_OP_remainder,   JS_OP_bit_and,
        JS_OP_bit_or, JS_OP_bit_xor,  JS_OP_shift_left, JS_OP_shift_right, JS_OP_shift_unsigned};
    const unsigned primitive = JIT_IS_ANYTHING & ~JIT_IS_OBJECT;
    jit_node *first = jit_operand(b, 1), *result;
    switch (opcode) {
    case JS_OP_add ... JS_OP_shift_unsigned:
        result = operate(b, opcode, first, jit_operand(b, 2));
        break;
    case JS_OP_add_int ... JS_OP_shift_unsigned_int:
        result = operate(b, with_int[opcode - JS_OP_add_int], first, jit_int_operand(b, 2));
        break;
    case JS_OP_logical_not:
        result = jit_boolean(b, jit_not(jit_truthy(b, first)));
        break;
    case JS_OP_type_of:
        result = JIT_CALL_HELPER(b, JIT_PURELY(jit_type_name, JIT_TAGGED), first);
        result->type = JIT_IS_STRING;
        break;
    case JS_OP_to_string:
        result = to_string(b, first);
        break;
    case JS_OP_to_number:
        return pass_through(b, first, JIT_IS_NUMBER);
    case JS_OP_to_object:
        return pass_through(b, first, JIT_IS_OBJECT);
    case JS_OP_to_key:
        return pass_through(b, first, primitive);
    case JS_OP_to_element_key:
        return pass_through(b, jit_operand(b, 2), primitive);
    default:
        return operate_on(b, opcode);
    }
    jit_finish(b, result);
    return true;
}
