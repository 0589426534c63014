/* The built-ins that are done without a call. The call's feedback tells of its arguments. */
#include "jit/build/builder.h"

static bool expects_int(const jit_builder *b, const jit_node *value)
{
    return jit_is(value, JIT_IS_INT) ||
           (value->rep != JIT_DOUBLE && !jit_failures(b) && !(jit_seen(b) & JS_SEEN_DOUBLE));
}

/* ---- Math ---- */

static jit_node *round_number(jit_builder *b, js_role role, jit_node *value)
{
    if (expects_int(b, value))
        return jit_to_int(b, value);
    jit_node *number = jit_to_double(b, value), *whole;
    if (role != JS_ROLE_MATH_ROUND) {
        whole = jit_unary(b,
                          role == JS_ROLE_MATH_FLOOR  ? JS_UNARY_FLOOR
                          : role == JS_ROLE_MATH_CEIL ? JS_UNARY_CEILING
                                                      : JS_UNARY_TRUNCATE,
                          number);
    } else {
        /* The ceiling, unless that is more than a half away. */
        jit_join join = {0};
        whole = jit_unary(b, JS_UNARY_CEILING, number);
        jit_node *below = jit_float(b, whole, JS_FLOAT_SUBTRACT, jit_double(b->graph, 0.5));
        jit_arrive_from(b, &join, jit_if(b, jit_compare(b, below, JS_IF_GREATER, number)), whole);
        jit_arrive(b, &join, jit_float(b, whole, JS_FLOAT_SUBTRACT, jit_double(b->graph, 1)));
        whole = jit_meet(b, &join);
    }
    return jit_failures(b) ? whole : jit_to_int(b, whole);
}

static jit_node *absolute(jit_builder *b, jit_node *value)
{
    if (!expects_int(b, value) || jit_failures(b)) {
        jit_node *result = jit_unary(b, JS_UNARY_ABSOLUTE, jit_to_double(b, value));
        result->is_often_whole = true;
        return result;
    }
    value = jit_to_int(b, value);
    jit_node *sign = jit_integer(b, value, JS_INTEGER_SHIFT_RIGHT, jit_int(b->graph, 31));
    return jit_unsigned(
        b, jit_integer(b, jit_integer(b, value, JS_INTEGER_XOR, sign), JS_INTEGER_SUBTRACT, sign),
        false);
}

static jit_node *extreme(jit_builder *b, bool is_least, jit_node *first, jit_node *second)
{
    bool are_ints = expects_int(b, first) && expects_int(b, second);
    first = (are_ints ? jit_to_int : jit_to_double)(b, first);
    second = (are_ints ? jit_to_int : jit_to_double)(b, second);
    js_condition wins = is_least ? JS_IF_LESS : JS_IF_GREATER;
    jit_join done = {0};
    jit_path other = jit_if(b, jit_compare(b, first, wins, second));
    jit_arrive(b, &done, first);
    jit_take(b, other);
    other = are_ints ? (jit_path){0} : jit_if(b, jit_compare(b, second, wins, first));
    jit_arrive(b, &done, second);

    if (other.block) {
        jit_take_rarely(b, other);
        jit_node *tied = JIT_CALL_HELPER(
            b, JIT_PURELY(is_least ? jit_least_of_tied : jit_greatest_of_tied, JIT_TAGGED), first,
            second);
        tied->type = JIT_IS_NUMBER;
        jit_arrive(b, &done, jit_to_double(b, tied));
    }
    jit_node *result = jit_meet(b, &done);
    result->is_often_whole |= result->op == JIT_PHI;
    return result;
}

static jit_node *math_of_one(jit_builder *b, const js_native_function *native, jit_node *value)
{
    switch (native->role) {
    case JS_ROLE_MATH_FUNCTION:
        return JIT_CALL_HELPER(
            b, JIT_PURELY(b->rt->library->math_functions[native->variant], JIT_DOUBLE),
            jit_to_double(b, value));
    case JS_ROLE_MATH_FLOOR:
    case JS_ROLE_MATH_CEIL ... JS_ROLE_MATH_TRUNC:
        return round_number(b, native->role, value);
    case JS_ROLE_MATH_FROUND:
        return jit_unary(b, JS_UNARY_ROUND_TO_FLOAT32, jit_to_double(b, value));
    case JS_ROLE_MATH_CLZ32:
        return jit_unary(b, JS_UNARY_LEADING_ZEROS, jit_to_bits(b, value));
    case JS_ROLE_MATH_ABS:
        return absolute(b, value);
    case JS_ROLE_MATH_SQRT:
        return jit_unary(b, JS_UNARY_SQUARE_ROOT, jit_to_double(b, value));
    default:
        return NULL;
    }
}

static jit_node *math_of_two(jit_builder *b, js_role role, jit_node *first, jit_node *second)
{
    if (role == JS_ROLE_MATH_MIN || role == JS_ROLE_MATH_MAX)
        return extreme(b, role == JS_ROLE_MATH_MIN, first, second);
    if (role == JS_ROLE_MATH_IMUL) {
        first = jit_to_bits(b, first);
        return jit_integer(b, first, JS_INTEGER_MULTIPLY, jit_to_bits(b, second));
    }
    if (role != JS_ROLE_MATH_POW)
        return NULL;
    first = jit_to_double(b, first);
    jit_node *power =
        JIT_CALL_HELPER(b, JIT_PURELY(js_power, JIT_DOUBLE), first, jit_to_double(b, second));
    power->is_often_whole = true;
    return power;
}

/* ---- Arrays ---- */

static jit_node *plain_array_length(jit_builder *b, jit_node *array)
{
    jit_guard_class(b, array, JS_CLASS_ARRAY);
    jit_guard_plain(b, array);
    return jit_load(b, JIT_MEMBER(array, js_array, length, LENGTH));
}

static jit_node *push(jit_builder *b, jit_node *array, jit_node *value)
{
    jit_node *length = plain_array_length(b, array);
    jit_put_item(b, array, length, value);
    length = jit_integer(b, length, JS_INTEGER_ADD, jit_int(b->graph, 1));
    jit_store_plain(b, JIT_MEMBER(array, js_array, length, LENGTH), length);
    return length;
}

static jit_node *pop(jit_builder *b, jit_call call)
{
    jit_graph *graph = b->graph;
    jit_join done = {0}, missed = {0}, stays = {0};
    jit_node *last = jit_integer(b, plain_array_length(b, call.receiver), JS_INTEGER_SUBTRACT,
                                 jit_int(graph, 1));
    jit_node *elements = jit_elements_of(b, call.receiver),
             *capacity = jit_capacity_of(b, elements);
    jit_place place = jit_item(b, elements, last);
    jit_arrive_from(b, &missed, jit_if(b, jit_compare(b, last, JS_IF_BELOW, capacity)), NULL);
    jit_arrive_from(b, &stays,
                    jit_if(b, jit_compare_int(b, capacity, JS_IF_ABOVE, JS_MAX_UNSHRUNK_CAPACITY)),
                    NULL);
    jit_node *quarter = jit_integer(b, capacity, JS_INTEGER_SHIFT_UNSIGNED, jit_int(graph, 2));
    jit_arrive_from(b, &missed, jit_if(b, jit_compare(b, last, JS_IF_NOT_BELOW, quarter)), NULL);
    jit_arrive(b, &stays, NULL);
    jit_meet(b, &stays);

    jit_node *value = jit_guard_initialized(b, jit_load(b, place));
    jit_store_plain(b, place, jit_word(graph, JS_HOLE));
    jit_store_plain(b, JIT_MEMBER(call.receiver, js_array, length, LENGTH), last);
    jit_arrive(b, &done, value);
    jit_meet(b, &missed);
    jit_arrive(b, &done, jit_call_unknown(b, call));
    return jit_meet(b, &done);
}

static jit_node *is_array(jit_builder *b, jit_node *value)
{
    jit_join done = {0};
    jit_path immediate = jit_if(b, jit_has_type(b, value, JIT_IS_CELL));
    jit_node *class = jit_class_of(b, value);
    jit_node *from_proxy =
        jit_integer(b, class, JS_INTEGER_SUBTRACT, jit_int(b->graph, JS_CLASS_PROXY));
    jit_guard(b,
              jit_compare_int(b, from_proxy, JS_IF_ABOVE, JS_CLASS_CALLABLE_PROXY - JS_CLASS_PROXY),
              JS_GUARD_CLASS);
    jit_arrive(b, &done, jit_boolean(b, jit_compare_int(b, class, JS_IF_EQUAL, JS_CLASS_ARRAY)));
    jit_arrive_from(b, &done, immediate, jit_word(b->graph, JS_FALSE));
    return jit_meet(b, &done);
}

/* ---- The rest ---- */

/* As in the interpreter, `call` has no frame of its own. */
static jit_node *call_with(jit_builder *b, jit_call call)
{
    jit_guard_type(b, call.receiver, JIT_IS_FUNCTION);
    jit_node *class = jit_class_of(b, call.receiver);
    jit_guard(b, jit_compare_int(b, class, JS_IF_NOT_EQUAL, JS_CLASS_CALLABLE_PROXY),
              JS_GUARD_CLASS);
    jit_call inner = {.callee = call.receiver,
                      .receiver = call.arguments[0],
                      .arguments = call.arguments + 1,
                      .count = call.count - 1};
    return jit_make_call(b, inner, JS_MANY_TARGETS);
}

jit_node *jit_play_role(jit_builder *b, const js_native_function *native, jit_call call)
{
    js_role role = native->role;
    if (call.discards ||
        (role >= JS_ROLE_CHAR_CODE_AT && role != JS_ROLE_IS_ARRAY && jit_seen(b) & JS_SEEN_OTHER))
        return NULL;
    if (role == JS_ROLE_ARRAY_POP)
        return pop(b, call);
    if (role == JS_ROLE_CALL && call.count)
        return call_with(b, call);
    if (call.count == 2)
        return math_of_two(b, role, call.arguments[0], call.arguments[1]);
    if (call.count != 1)
        return NULL;

    jit_node *value = call.arguments[0];
    switch (role) {
    case JS_ROLE_ARRAY_PUSH:
        return push(b, call.receiver, value);
    case JS_ROLE_IS_ARRAY:
        return is_array(b, value);
    case JS_ROLE_CHAR_CODE_AT:
    case JS_ROLE_CHAR_AT:
        jit_guard_type(b, call.receiver, JIT_IS_STRING);
        return jit_string_at(b, call.receiver, value, role == JS_ROLE_CHAR_AT,
                             role == JS_ROLE_CHAR_AT ? js_cell(b->rt->roots.empty_string) : JS_NAN);
    case JS_ROLE_FROM_CHAR_CODE:
        return jit_character(b, jit_integer(b, jit_to_bits(b, value), JS_INTEGER_AND,
                                            jit_int(b->graph, UINT16_MAX)));
    default:
        return math_of_one(b, native, value);
    }
}
