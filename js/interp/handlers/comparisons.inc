/* Comparisons and jumps. Each test is written once, and given how it ends: in a value, or in a jump
 * that is taken if it passes or unless it does. */

#define GIVE(size, truth) FINISH(size, js_boolean(truth))
#define JUMP_IF(size, truth) BRANCH(size, truth)
#define JUMP_UNLESS(size, truth) BRANCH(size, !(truth))

#define ORDER(END, size, right, operator, orders)                     \
    {                                                                 \
        js_value a = R(1), b = (right);                               \
        if (js_are_ints(a, b))                                        \
            END(size, js_as_int(a) operator js_as_int(b));            \
        if (js_are_numbers(a, b)) {                                   \
            SEEN(DOUBLE);                                             \
            END(size, js_as_number(a) operator js_as_number(b));      \
        }                                                             \
        SAVE(size);                                                   \
        END(size, js_compare_noting(rt, pc, a, b) & (orders));        \
    }

#define ORDERING(name, operator, orders)                                                   \
    OP(name) ORDER(GIVE, 4, R(2), operator, orders)                                        \
    OP(jump_if_##name) ORDER(JUMP_IF, 5, R(2), operator, orders)                           \
    OP(jump_unless_##name) ORDER(JUMP_UNLESS, 5, R(2), operator, orders)                   \
    OP(jump_if_##name##_int) ORDER(JUMP_IF, 6, js_int(INT(2)), operator, orders)           \
    OP(jump_unless_##name##_int) ORDER(JUMP_UNLESS, 6, js_int(INT(2)), operator, orders)

ORDERING(less, <, JS_LESS)
ORDERING(less_equal, <=, JS_LESS | JS_EQUAL)
ORDERING(greater, >, JS_GREATER)
ORDERING(greater_equal, >=, JS_GREATER | JS_EQUAL)

#define GIVE_NOT(size, truth) GIVE(size, !(truth))

#define EQUALITY(END, size, right, at_once, slowly)       \
    {                                                     \
        js_value a = R(1), b = (right);                   \
        js_answer answer = at_once(pc, a, b);             \
        if (JS_LIKELY(answer != JS_UNKNOWN))              \
            END(size, answer == JS_YES);                  \
        SAVE(size);                                       \
        END(size, slowly(rt, pc, a, b));                  \
    }

#define EQUALITIES(name, at_once, slowly)                                                      \
    OP(name) EQUALITY(GIVE, 4, R(2), at_once, slowly)                                          \
    OP(not_##name) EQUALITY(GIVE_NOT, 4, R(2), at_once, slowly)                                \
    OP(jump_if_##name) EQUALITY(JUMP_IF, 5, R(2), at_once, slowly)                             \
    OP(jump_unless_##name) EQUALITY(JUMP_UNLESS, 5, R(2), at_once, slowly)                     \
    OP(jump_if_##name##_int) EQUALITY(JUMP_IF, 6, js_int(INT(2)), js_int_at_once, slowly)      \
    OP(jump_unless_##name##_int) EQUALITY(JUMP_UNLESS, 6, js_int(INT(2)), js_int_at_once, slowly)

EQUALITIES(equal, js_equal_at_once, js_equal_noting)
EQUALITIES(same, js_same_at_once, js_same_noting)

OP(jump_if_same_string) EQUALITY(JUMP_IF, 6, POOL(2), js_same_string_at_once, js_same_noting)
OP(jump_unless_same_string) EQUALITY(JUMP_UNLESS, 6, POOL(2), js_same_string_at_once, js_same_noting)

OP(instance_of) FINISH_SLOWLY(4, js_boolean(js_instance_of(rt, R(1), R(2))));
OP(has_property) FINISH_SLOWLY(4, js_boolean(js_has_element(rt, R(1), R(2))));

OP(jump) JUMP(1);

OP(loop) {
    if (JS_UNLIKELY(atomic_load_explicit(&rt->interrupt, memory_order_relaxed))) {
        SAVE(3);
        js_throw(rt, JS_TERMINATION);
    }
    pc += INT(1);
    if (JS_UNLIKELY(--code->loop_budget < 0))
        goto stop;
    DISPATCH();
}

OP(jump_if_true) JUMP_IF(4, js_is_truthy(R(1)));
OP(jump_if_false) JUMP_UNLESS(4, js_is_truthy(R(1)));
OP(jump_if_nullish) JUMP_IF(4, js_is_nullish(R(1)));
OP(jump_unless_nullish) JUMP_UNLESS(4, js_is_nullish(R(1)));
OP(jump_if_special) JUMP_IF(5, R(1) == pc[2]);
OP(jump_unless_special) JUMP_UNLESS(5, R(1) == pc[2]);
OP(jump_if_type) JUMP_IF(5, js_passes_type_test(R(1), pc[2]));
OP(jump_unless_type) JUMP_UNLESS(5, js_passes_type_test(R(1), pc[2]));

OP(jump_table) {
    js_value value = R(1);
    if (JS_UNLIKELY(!js_is_int(value)) && js_is_number(value)) {
        SEEN(DOUBLE);
        value = js_number(js_as_double(value) + 0.0);
    }
    size_t count = js_wide_operand(pc + 4), choice = (uint32_t)value - js_wide_operand(pc + 2);
    if (JS_LIKELY(js_is_int(value) && choice < count))
        JUMP(6 + 2 * choice);
    NEXT(6 + 2 * count);
}
