/* Arithmetic, bits and conversions. Each tries int32s, then doubles, and then the runtime. */

#define OPERATE_SLOWLY(name, size, a, b) \
    FINISH_SLOWLY(size, js_operate_noting(rt, pc, JS_OP_##name, a, b))

#define SEEN_NUMBERS(a, b) js_note_seen(pc, js_is_int((a) & (b)) ? JS_SEEN_WIDE : JS_SEEN_DOUBLE)

#define ARITHMETIC(name, size, right, on_ints, operator)                      \
    {                                                                         \
        js_value a = R(1), b = (right);                                       \
        int32_t whole;                                                        \
        if (js_are_ints(a, b) && on_ints(js_as_int(a), js_as_int(b), &whole)) \
            FINISH(size, js_int(whole));                                      \
        if (js_are_numbers(a, b)) {                                           \
            SEEN_NUMBERS(a, b);                                               \
            FINISH(size, js_double(js_as_number(a) operator js_as_number(b))); \
        }                                                                     \
        OPERATE_SLOWLY(name, size, a, b);                                     \
    }

OP(add) ARITHMETIC(add, 4, R(2), js_add_ints, +)
OP(add_int) ARITHMETIC(add, 5, js_int(INT(2)), js_add_ints, +)
OP(subtract) ARITHMETIC(subtract, 4, R(2), js_subtract_ints, -)
OP(subtract_int) ARITHMETIC(subtract, 5, js_int(INT(2)), js_subtract_ints, -)
OP(multiply) ARITHMETIC(multiply, 4, R(2), js_multiply_ints, *)
OP(multiply_int) ARITHMETIC(multiply, 5, js_int(INT(2)), js_multiply_ints, *)

OP(divide) {
    js_value a = R(1), b = R(2);
    if (!js_are_numbers(a, b))
        OPERATE_SLOWLY(divide, 4, a, b);
    double quotient = js_as_number(a) / js_as_number(b);
    int32_t whole;
    if (js_is_int(a & b) && js_double_is_int(quotient, &whole))
        FINISH(4, js_int(whole));
    SEEN_NUMBERS(a, b);
    FINISH(4, js_double(quotient));
}

#define REMAINDER(size, right)                                                             \
    {                                                                                      \
        js_value a = R(1), b = (right);                                                    \
        int32_t whole;                                                                     \
        if (js_are_ints(a, b) && js_remainder_of_ints(js_as_int(a), js_as_int(b), &whole)) \
            FINISH(size, js_int(whole));                                                   \
        OPERATE_SLOWLY(remainder, size, a, b);                                             \
    }

OP(remainder) REMAINDER(4, R(2))
OP(remainder_int) REMAINDER(5, js_int(INT(2)))
OP(power) OPERATE_SLOWLY(power, 4, R(1), R(2));

/* `expression` gives a value, from the operands as the uint32s `x` and `y`. */
#define BITS(name, size, right, expression)            \
    {                                                  \
        js_value a = R(1), b = (right);                \
        uint32_t x = (uint32_t)a, y = (uint32_t)b;     \
        if (!js_are_ints(a, b)) {                      \
            if (!js_are_numbers(a, b))                 \
                OPERATE_SLOWLY(name, size, a, b);      \
            SEEN(DOUBLE);                              \
            x = (uint32_t)js_number_to_int32(a);       \
            y = (uint32_t)js_number_to_int32(b);       \
        }                                              \
        FINISH(size, expression);                      \
    }
#define BIT_OPERATOR(name, expression)          \
    OP(name) BITS(name, 4, R(2), expression)    \
    OP(name##_int) BITS(name, 5, js_int(INT(2)), expression)

BIT_OPERATOR(bit_and, js_int((int32_t)(x & y)))
BIT_OPERATOR(bit_or, js_int((int32_t)(x | y)))
BIT_OPERATOR(bit_xor, js_int((int32_t)(x ^ y)))
BIT_OPERATOR(shift_left, js_int((int32_t)(x << (y & 31))))
BIT_OPERATOR(shift_right, js_int((int32_t)x >> (y & 31)))
BIT_OPERATOR(shift_unsigned, js_unsigned_noting(pc, x >> (y & 31)))

#define OPERATE_ON_SLOWLY(name) \
    FINISH_SLOWLY(3, js_operate_noting(rt, pc, JS_OP_##name, R(1), JS_HOLE))

OP(negate) {
    js_value a = R(1);
    if (js_is_int(a) && js_as_int(a) & INT32_MAX)
        FINISH(3, js_int(-js_as_int(a)));
    if (!js_is_number(a))
        OPERATE_ON_SLOWLY(negate);
    SEEN_NUMBERS(a, a);
    FINISH(3, js_double(-js_as_number(a)));
}

OP(bit_not) {
    if (JS_LIKELY(js_is_int(R(1))))
        FINISH(3, R(1) ^ UINT32_MAX);
    OPERATE_ON_SLOWLY(bit_not);
}

#define STEPS(name, on_ints)                                                          \
    OP(name) {                                                                        \
        int32_t whole;                                                                \
        if (JS_LIKELY(js_is_int(R(1))) && on_ints(js_as_int(R(1)), 1, &whole))        \
            FINISH(3, js_int(whole));                                                 \
        OPERATE_ON_SLOWLY(name);                                                      \
    }                                                                                 \
    OP(post_##name) {                                                                 \
        js_value old = R(1);                                                          \
        int32_t whole;                                                                \
        if (JS_LIKELY(js_is_int(old)) && on_ints(js_as_int(old), 1, &whole)) {        \
            R(1) = js_int(whole);                                                     \
            FINISH(3, old);                                                           \
        }                                                                             \
        SAVE(3);                                                                      \
        js_note_seen(pc, js_is_number(old) ? JS_SEEN_DOUBLE : JS_SEEN_OTHER);         \
        old = js_to_numeric(rt, old);                                                 \
        js_value stepped = js_operate_on(rt, JS_OP_##name, old);                      \
        R(1) = stepped;                                                               \
        FINISH(3, old);                                                               \
    }

STEPS(increment, js_add_ints)
STEPS(decrement, js_subtract_ints)

OP(logical_not) FINISH(3, js_boolean(!js_is_truthy(R(1))));
OP(type_of) FINISH(3, rt->roots.keys[JS_KEY_undefined + js_type_of(R(1))]);

OP(to_number) {
    if (JS_LIKELY(js_is_number(R(1))))
        FINISH(3, R(1));
    SEEN(OTHER);
    FINISH_SLOWLY(3, js_number(js_convert_to_number(rt, R(1))));
}

OP(to_string) FINISH_SLOWLY(3, js_cell(js_to_string(rt, R(1))));
OP(to_object) FINISH_SLOWLY(3, js_cell(js_to_object(rt, R(1))));

OP(to_key) {
    if (JS_LIKELY(!js_is_object(R(1))))
        FINISH(3, R(1));
    FINISH_SLOWLY(3, js_to_primitive(rt, R(1), JS_HINT_STRING));
}

OP(to_element_key) {
    if (JS_LIKELY(!js_is_object(R(2))))
        FINISH(4, R(2));
    FINISH_SLOWLY(4, js_to_element_key(rt, R(1), R(2)));
}
