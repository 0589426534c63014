/* Comparisons and jumps. */
#include "jit/build/numbers.h"

static jit_node *has_bit(jit_builder *b, jit_node *result, int32_t mask)
{
    return jit_compare_int(b, result, JS_IF_ANY_BIT, mask);
}

/* `which` counts from JS_OP_less. */
static jit_node *order(jit_builder *b, unsigned which, jit_node *left, jit_node *right)
{
    static const uint8_t on_ints[] = {JS_IF_LESS, JS_IF_NOT_GREATER, JS_IF_GREATER, JS_IF_NOT_LESS};
    static const uint8_t on_doubles[] = {JS_IF_LESS, JS_IF_AT_MOST, JS_IF_GREATER, JS_IF_AT_LEAST};
    static const uint8_t orders[] = {JS_LESS, JS_LESS | JS_EQUAL, JS_GREATER,
                                     JS_GREATER | JS_EQUAL};
    jit_mode mode = jit_prepare_operands(b, &left, &right);
    if (mode == JIT_ON_ANYTHING)
        return has_bit(b, JIT_CALL_HELPER(b, JIT_SLOWLY(js_compare, JIT_INT), left, right),
                       orders[which]);
    bool are_ints = jit_is(left, JIT_IS_INT) && jit_is(right, JIT_IS_INT);
    if (!are_ints &&
        (mode == JIT_ON_DOUBLES || left->rep == JIT_DOUBLE || right->rep == JIT_DOUBLE)) {
        left = jit_to_double(b, left);
        return jit_compare(b, left, on_doubles[which], jit_to_double(b, right));
    }
    left = jit_to_int(b, left);
    return jit_compare(b, left, on_ints[which], jit_to_int(b, right));
}

/* ---- Equality ---- */

/* NULL unless only numbers have been seen. */
static jit_node *equal_numbers(jit_builder *b, jit_node *left, jit_node *right)
{
    unsigned seen = jit_seen(b);
    if (seen & ~(unsigned)JS_SEEN_DOUBLE || jit_failures(b) >= JIT_GENERIC ||
        !(left->type & JIT_IS_NUMBER) || !(right->type & JIT_IS_NUMBER))
        return NULL;
    jit_node *(*convert)(jit_builder *, jit_node *) =
        seen || jit_failures(b) || left->rep == JIT_DOUBLE || right->rep == JIT_DOUBLE
            ? jit_to_double
            : jit_to_int;
    left = convert(b, left);
    return jit_compare(b, left, JS_IF_EQUAL, convert(b, right));
}

static jit_node *same(jit_builder *b, jit_node *left, jit_node *right)
{
    jit_node *test = jit_test(b, JIT_TEST_SAME, 2);
    test->inputs[0] = left;
    test->inputs[1] = right;
    return test;
}

static jit_node *strictly_equal(jit_builder *b, jit_node *left, jit_node *right)
{
    jit_node *test = equal_numbers(b, left, right);
    return test ? test : same(b, left, right);
}

/* Makes undefined null, and leaves an object as it is. */
static jit_node *as_object_or_null(jit_builder *b, jit_node *value)
{
    _Static_assert((JS_UNDEFINED ^ JS_NULL) == JS_NULL << 2, "the two differ in one bit");
    jit_node *bit = jit_on_words(b, value, JS_INTEGER_AND, jit_word(b->graph, JS_NULL));
    bit = jit_on_words(b, bit, JS_INTEGER_SHIFT_LEFT, jit_word(b->graph, 2));
    return jit_on_words(b, value, JS_INTEGER_OR, bit);
}

static jit_node *equal_of_type(jit_builder *b, jit_node *left, jit_node *right, unsigned types)
{
    jit_guard_type(b, left, types);
    jit_guard_type(b, right, types);
    if (types == JIT_IS_STRING)
        return same(b, left, right);
    if (types & JIT_IS_NULLISH) {
        left = as_object_or_null(b, left);
        right = as_object_or_null(b, right);
    }
    return jit_identical(b, left, right);
}

static jit_node *loosely_equal(jit_builder *b, jit_node *left, jit_node *right)
{
    jit_node *test = equal_numbers(b, left, right);
    if (test)
        return test;
    unsigned seen = jit_seen(b) & ~(unsigned)JS_SEEN_IDENTITY;
    if (jit_failures(b) < JIT_GENERIC) {
        if (seen == JS_SEEN_STRING)
            return equal_of_type(b, left, right, JIT_IS_STRING);
        if (seen == JS_SEEN_SPECIAL)
            return equal_of_type(b, left, right, JIT_IS_OBJECT | JIT_IS_NULLISH);
        if (!seen && jit_seen(b))
            return equal_of_type(b, left, right, JIT_IS_OBJECT);
    }

    /* Where both are ints or booleans, their bits tell. */
    static const unsigned simple_types[] = {JIT_IS_INT, JIT_IS_BOOLEAN};
    jit_join join = {0};
    for (size_t i = 0; i < JS_COUNT_OF(simple_types); i++) {
        jit_join unlike = {0};
        jit_arrive_from(b, &unlike, jit_if(b, jit_has_type(b, left, simple_types[i])), NULL);
        jit_arrive_from(b, &unlike, jit_if(b, jit_has_type(b, right, simple_types[i])), NULL);
        jit_arrive(b, &join, jit_boolean(b, jit_identical(b, left, right)));
        jit_meet(b, &unlike);
    }
    jit_node *result = JIT_CALL_HELPER(b, JIT_SLOWLY(js_loosely_equal, JIT_INT), left, right);
    jit_arrive(b, &join, jit_boolean(b, has_bit(b, result, 1)));
    return jit_truthy(b, jit_meet(b, &join));
}

/* ---- instanceof ---- */

/* What the instances of a constructor inherit from, if that is all that counts; or NULL. */
static js_shape *root_of_instances(jit_builder *b, js_function *function)
{
    js_runtime *rt = b->rt;
    if (!function || js_class_of(function) != JS_CLASS_FUNCTION || jit_failures(b) >= JIT_GENERIC ||
        !(js_function_flags_of(function) & JS_FUNCTION_CONSTRUCTOR))
        return NULL;
    js_instance_shape(rt, &function->object);
    js_value method =
        jit_inherited_constant(b, function->object.shape, JS_KEY(rt, symbol_hasInstance));
    return js_has_role(method, JS_ROLE_HAS_INSTANCE) ? function->instance_shape : NULL;
}

static jit_node *instance_of(jit_builder *b, jit_node *value, jit_node *constructor)
{
    js_function *function = jit_cell_of(b, constructor);
    const js_shape *root = root_of_instances(b, function);
    if (!root)
        return jit_boolean(
            b,
            has_bit(b, JIT_CALL_HELPER(b, JIT_SLOWLY(js_instance_of, JIT_INT), value, constructor),
                    1));

    jit_guard_shape(b, constructor, function->object.shape);
    jit_guard(b,
              jit_identical(b,
                            jit_load(b, JIT_MEMBER(constructor, js_function, instance_shape, RARE)),
                            jit_pointer(b, root)),
              JS_GUARD_SHAPE);
    jit_join join = {0};
    jit_node *prototype = jit_pointer(b, root->prototype);
    jit_path primitive = jit_if(b, jit_has_type(b, value, JIT_IS_OBJECT));
    jit_node *shape = jit_shape_of(b, value);
    jit_path other =
        jit_if(b, jit_identical(b, jit_load(b, JIT_MEMBER(shape, js_shape, prototype, IMMUTABLE)),
                                prototype));
    jit_arrive(b, &join, jit_word(b->graph, JS_TRUE));

    jit_take(b, other);
    jit_node *answer =
        JIT_CALL_HELPER(b, JIT_ALLOCATING(jit_inherits, JIT_TAGGED, IMMUTABLE), shape, prototype);
    answer->type = JIT_IS_BOOLEAN | JIT_IS_HOLE;
    jit_arrive(b, &join, jit_guard_initialized(b, answer));
    jit_arrive_from(b, &join, primitive, jit_word(b->graph, JS_FALSE));
    answer = jit_meet(b, &join);
    answer->type &= (uint16_t) ~(answer->op == JIT_PHI ? JIT_IS_HOLE : 0);
    return answer;
}

/* ---- Jumps ---- */

static jit_node *type_test(jit_builder *b, jit_node *value, js_type_test test)
{
    static const uint16_t types[] = {[JS_TYPE_UNDEFINED] = JIT_IS_UNDEFINED,
                                     [JS_TYPE_OBJECT] = JIT_IS_OTHER_OBJECT | JIT_IS_NULL,
                                     [JS_TYPE_BOOLEAN] = JIT_IS_BOOLEAN,
                                     [JS_TYPE_NUMBER] = JIT_IS_NUMBER,
                                     [JS_TYPE_STRING] = JIT_IS_STRING,
                                     [JS_TYPE_FUNCTION] = JIT_IS_FUNCTION,
                                     [JS_TYPE_ANY_OBJECT] = JIT_IS_OBJECT};
    if (types[test])
        return jit_has_type(b, value, types[test]);
    return jit_identical(b, JIT_CALL_HELPER(b, JIT_PURELY(jit_type_name, JIT_TAGGED), value),
                         jit_constant(b, b->rt->roots.keys[JS_KEY_undefined + test]));
}

/* For the first of a pair of opposite jumps. */
static jit_node *test_of_jump(jit_builder *b, js_opcode opcode)
{
    jit_node *left = jit_operand(b, 1);
    switch (opcode) {
    case JS_OP_jump_if_true:
        return jit_truthy(b, left);
    case JS_OP_jump_if_nullish:
        return jit_has_type(b, left, JIT_IS_NULLISH);
    case JS_OP_jump_if_special:
        return jit_is_word(b, left, b->at->pc[2]);
    case JS_OP_jump_if_type:
        return type_test(b, left, b->at->pc[2]);
    case JS_OP_jump_if_same_string:
        return same(b, left, jit_constant(b, *jit_pool_word(b, 2)));
    default:
        break;
    }
    bool has_int = opcode >= JS_OP_jump_if_equal_int;
    unsigned which = (opcode - (has_int ? JS_OP_jump_if_equal_int : JS_OP_jump_if_equal)) / 2;
    jit_node *right = has_int ? jit_int_operand(b, 2) : jit_operand(b, 2);
    return which == 0   ? loosely_equal(b, left, right)
           : which == 1 ? strictly_equal(b, left, right)
                        : order(b, which - 2, left, right);
}

static void build_table(jit_builder *b)
{
    const uint16_t *pc = b->at->pc;
    const uint32_t count = js_wide_operand(pc + 4);
    int32_t size = (int32_t)(b->at->next_offset - b->at->offset);
    jit_node *value = jit_operand(b, 1);
    if (jit_failures(b) || jit_seen(b)) {
        value = JIT_CALL_HELPER(b, JIT_PURELY(jit_as_case, JIT_TAGGED), value);
        jit_path is_int = jit_if(b, jit_not(jit_has_type(b, value, JIT_IS_INT)));
        jit_jump(b, size);
        jit_take(b, is_int);
    }
    jit_node *choice =
        jit_integer(b, jit_to_int(b, value), JS_INTEGER_SUBTRACT, jit_int_operand(b, 2));
    jit_node *end = jit_new_unary(b->graph, JIT_SWITCH, JIT_NONE, choice);
    end->bits = count;
    jit_path path = b->path;
    jit_block *from = jit_end_path(b, end, count + 1);
    if (!from)
        return;

    uint32_t *cases = JIT_NEW(b->graph, uint32_t, count + 1);
    uint32_t *successor_for = JIT_NEW(b->graph, uint32_t, b->at->flow->count); /* plus 1 */
    from->cases = cases;
    for (uint32_t i = 0; i <= count; i++) {
        int32_t distance = i < count ? (int32_t)js_wide_operand(pc + 6 + 2 * (size_t)i) : size;
        uint32_t *known = &successor_for[b->at->flow->index_at[b->at->offset + (uint32_t)distance]];
        if (!*known) {
            path.block = jit_new_block(b->graph);
            jit_link(b->graph, from, path.block);
            *known = from->successor_count;
            jit_take(b, path);
            jit_jump(b, distance);
        }
        cases[i] = *known - 1;
    }
}

static jit_node *test_of_operator(jit_builder *b, js_opcode opcode, jit_node *left, jit_node *right)
{
    if (opcode >= JS_OP_less)
        return order(b, opcode - JS_OP_less, left, right);
    jit_node *test =
        opcode < JS_OP_same ? loosely_equal(b, left, right) : strictly_equal(b, left, right);
    return opcode == JS_OP_not_equal || opcode == JS_OP_not_same ? jit_not(test) : test;
}

bool jit_build_comparison(jit_builder *b, js_opcode opcode)
{
    switch (opcode) {
    case JS_OP_equal ... JS_OP_greater_equal:
        jit_finish(
            b, jit_boolean(b, test_of_operator(b, opcode, jit_operand(b, 1), jit_operand(b, 2))));
        break;
    case JS_OP_instance_of:
        jit_finish(b, instance_of(b, jit_operand(b, 1), jit_operand(b, 2)));
        break;
    case JS_OP_has_property: {
        jit_node *result = JIT_CALL_HELPER(b, JIT_SLOWLY(js_has_element, JIT_INT),
                                           jit_operand(b, 1), jit_operand(b, 2));
        jit_finish(b, jit_boolean(b, has_bit(b, result, 1)));
        break;
    }
    case JS_OP_jump:
        jit_jump(b, (int32_t)js_wide_operand(b->at->pc + 1));
        break;
    case JS_OP_loop:
        jit_build_loop(b);
        break;
    case JS_OP_jump_table:
        build_table(b);
        break;
    default: {
        bool is_opposite = (opcode - JS_OP_jump_if_true) & 1;
        jit_node *test = test_of_jump(b, opcode - is_opposite);
        jit_jump_if(b, is_opposite ? jit_not(test) : test, b->at->next_offset - b->at->offset - 2);
    }
    }
    return true;
}
