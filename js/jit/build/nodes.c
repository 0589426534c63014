/* Constants, tests, guards and arithmetic. */
#include "jit/build/builder.h"

enum {
    MOST_CELLS = 4000,
    DISCARDS_TO_BUILD_ALL = 5, /* after that many, what has never run is built too */
    DEEPEST_WRAPPED_SUM = 8    /* so that the sum is exact as a double */
};

jit_node *jit_emit(jit_builder *b, jit_node *node)
{
    jit_node *equal = jit_fold(b->graph, node);
    if (equal)
        return equal;
    node->frame = b->at->frame;
    node->origin = b->at->offset;
    jit_append(b->path.block ? b->path.block : b->nowhere, node);
    return node;
}

jit_node *jit_may_exit(jit_builder *b, jit_node *node, js_guard_kind reason)
{
    node->state = jit_state_here(b);
    node->reason = (uint8_t)reason;
    node->stays = jit_note(b, JS_NOTE_FAILURES) & JS_NOTE_STAYS;
    return node;
}

static void always_exit(jit_builder *b, js_guard_kind reason)
{
    jit_node *exit = jit_may_exit(b, jit_new_node(b->graph, JIT_EXIT, JIT_NONE, 0), reason);
    jit_block *last = jit_end_path(b, exit, 0);
    if (last && last->number)
        last->is_cold = true;
}

bool jit_exit_unreached(jit_builder *b)
{
    if (jit_note(b, JS_NOTE_FAILURES) || b->outermost->code->discard_count >= DISCARDS_TO_BUILD_ALL)
        return false;
    always_exit(b, JS_GUARD_UNREACHED);
    return true;
}

void jit_guard(jit_builder *b, jit_node *test, js_guard_kind reason)
{
    jit_answer answer = jit_fold_test(b->graph, test);
    if (answer == JIT_UNKNOWN) {
        test->after = b->path.anchor;
        b->path.anchor = jit_emit(b, jit_may_exit(b, test, reason));
    } else if (answer != test->sense) {
        always_exit(b, reason);
    }
}

/* ---- Constants ---- */

static jit_node *node_for_cell(jit_builder *b, js_value cell, uint32_t number)
{
    js_class class = js_class_of(js_as_cell(cell));
    if (class == JS_CLASS_SHAPE || class == JS_CLASS_CODE || class == JS_CLASS_BOX ||
        class == JS_CLASS_REALM || cell == js_cell(b->rt->roots.no_elements))
        return jit_word(b->graph, cell);

    jit_node *node = jit_new_node(b->graph, JIT_CELL, JIT_TAGGED, 0);
    node->bits = number;
    node->class = (uint8_t) class;
    node->type = class >= JS_FIRST_CALLABLE_CLASS            ? JIT_IS_FUNCTION
                 : b->rt->library->classes[class]->is_object ? JIT_IS_OTHER_OBJECT
                 : class <= JS_CLASS_INDIRECT_STRING         ? JIT_IS_STRING
                 : class <= JS_CLASS_BIGINT                  ? JIT_IS_OTHER_PRIMITIVE
                                                             : JIT_IS_CELL;
    return node;
}

jit_node *jit_constant(jit_builder *b, js_value value)
{
    if (!value || !js_is_cell(value))
        return jit_immediate(b->graph, value);
    js_list *cells = &b->references->cells;
    for (uint32_t i = cells->count; i--;)
        if (cells->items[i] == value)
            return b->cell_nodes[i];
    if (cells->count == MOST_CELLS)
        jit_give_up(b->graph);
    b->cell_nodes =
        jit_make_room(b->graph, b->cell_nodes, cells->count, &b->cell_capacity, sizeof(jit_node *));
    jit_node *node = b->cell_nodes[cells->count] = node_for_cell(b, value, cells->count);
    js_list_add(b->rt, cells, value);
    return node;
}

void *jit_cell_of(const jit_builder *b, const jit_node *node)
{
    return node->op == JIT_CELL ? js_as_cell(b->references->cells.items[node->bits]) : NULL;
}

void jit_assume(jit_builder *b, const void *subject, js_key key)
{
    js_list *list = &b->references->assumptions;
    for (uint32_t i = 0; i < list->count; i += 2)
        if (list->items[i] == js_cell(subject) && list->items[i + 1] == key)
            return;
    js_list_add(b->rt, list, js_cell(subject));
    js_list_add(b->rt, list, key);
}

/* ---- Tests ---- */

jit_node *jit_test(jit_builder *b, jit_test_kind kind, uint32_t input_count)
{
    jit_node *test = jit_new_node(b->graph, JIT_GUARD, JIT_NONE, input_count);
    test->test = (uint8_t)kind;
    test->sense = true;
    return test;
}

static jit_node *compare_as(jit_builder *b, jit_rep rep, jit_node *left, js_condition condition,
                            jit_node *right)
{
    jit_node *test = jit_test(b, JIT_TEST_COMPARE, 2);
    test->inputs[0] = left;
    test->inputs[1] = right;
    test->compared = (uint8_t)rep;
    test->condition = (uint8_t)(condition & ~1u);
    test->sense = !(condition & 1);
    return test;
}

jit_node *jit_compare(jit_builder *b, jit_node *left, js_condition condition, jit_node *right)
{
    return compare_as(b, left->rep, left, condition, right);
}

jit_node *jit_compare_int(jit_builder *b, jit_node *left, js_condition condition, int32_t right)
{
    return compare_as(b, JIT_INT, left, condition, jit_int(b->graph, right));
}

jit_node *jit_identical(jit_builder *b, jit_node *left, jit_node *right)
{
    return compare_as(b, JIT_TAGGED, left, JS_IF_EQUAL, right);
}

jit_node *jit_is_word(jit_builder *b, jit_node *value, js_value bits)
{
    return jit_identical(b, value, jit_word(b->graph, bits));
}

jit_node *jit_has_type(jit_builder *b, jit_node *value, unsigned types)
{
    jit_node *test = jit_test(b, JIT_TEST_TYPE, 1);
    test->inputs[0] = value;
    test->bits = types;
    return test;
}

jit_node *jit_truthy(jit_builder *b, jit_node *value)
{
    jit_node *test = jit_test(b, JIT_TEST_TRUTHY, 1);
    test->inputs[0] = value;
    return test;
}

jit_node *jit_boolean(jit_builder *b, jit_node *test)
{
    test->op = JIT_BOOLEAN;
    test->rep = JIT_TAGGED;
    test->type = JIT_IS_BOOLEAN;
    return jit_emit(b, test);
}

/* ---- Numbers ---- */

static jit_node *convert(jit_builder *b, jit_op op, jit_rep rep, jit_node *value)
{
    if (value->rep == rep)
        return value;
    jit_node *node = jit_new_unary(b->graph, op, rep, value);
    return jit_emit(b, jit_may_exit(b, node, op == JIT_TO_INT ? JS_GUARD_INT : JS_GUARD_NUMBER));
}

jit_node *jit_to_int(jit_builder *b, jit_node *value)
{
    return convert(b, JIT_TO_INT, JIT_INT, value);
}

jit_node *jit_to_double(jit_builder *b, jit_node *value)
{
    return convert(b, JIT_TO_DOUBLE, JIT_DOUBLE, value);
}

static bool is_sum(const jit_node *node)
{
    return node->op == JIT_FLOAT && node->operation <= JS_FLOAT_SUBTRACT;
}

static bool is_sum_of_ints(const jit_node *node, int depth)
{
    if (is_sum(node))
        return depth && is_sum_of_ints(node->inputs[0], depth - 1) &&
               is_sum_of_ints(node->inputs[1], depth - 1);
    if (node->op == JIT_CONSTANT)
        return fabs(jit_number_of(node)) <= 0x1p32 &&
               jit_number_of(node) == floor(jit_number_of(node));
    return node->op == JIT_UNSIGNED_TO_DOUBLE ||
           (node->op == JIT_TO_DOUBLE && node->inputs[0]->rep == JIT_INT);
}

jit_node *jit_to_bits(jit_builder *b, jit_node *value)
{
    if (!is_sum(value) || !is_sum_of_ints(value, DEEPEST_WRAPPED_SUM))
        return convert(b, JIT_TO_BITS, JIT_INT, value);
    jit_node *left = jit_to_bits(b, value->inputs[0]), *right = jit_to_bits(b, value->inputs[1]);
    return jit_integer(
        b, left, value->operation == JS_FLOAT_ADD ? JS_INTEGER_ADD : JS_INTEGER_SUBTRACT, right);
}

static jit_node *binary(jit_builder *b, jit_op op, jit_rep rep, jit_node *left, unsigned operation,
                        jit_node *right)
{
    jit_node *node = jit_new_node(b->graph, op, rep, 2);
    node->inputs[0] = left;
    node->inputs[1] = right;
    node->operation = (uint8_t)operation;
    if (op == JIT_INTEGER && operation >= JS_INTEGER_DIVIDE)
        node->after = b->path.anchor;
    return jit_emit(b, node);
}

jit_node *jit_integer(jit_builder *b, jit_node *left, js_integer_op operation, jit_node *right)
{
    return binary(b, JIT_INTEGER, JIT_INT, left, operation, right);
}

jit_node *jit_on_words(jit_builder *b, jit_node *left, js_integer_op operation, jit_node *right)
{
    return binary(b, JIT_INTEGER, JIT_TAGGED, left, operation, right);
}

jit_node *jit_float(jit_builder *b, jit_node *left, js_float_op operation, jit_node *right)
{
    return binary(b, JIT_FLOAT, JIT_DOUBLE, left, operation, right);
}

jit_node *jit_unary(jit_builder *b, js_unary_op operation, jit_node *input)
{
    bool gives_int = operation == JS_UNARY_LEADING_ZEROS;
    jit_node *node = jit_new_unary(b->graph, JIT_UNARY, gives_int ? JIT_INT : JIT_DOUBLE, input);
    node->operation = (uint8_t)operation;
    node->is_often_whole = operation >= JS_UNARY_FLOOR && operation <= JS_UNARY_TRUNCATE;
    return jit_emit(b, node);
}

jit_node *jit_widen(jit_builder *b, jit_node *number)
{
    return jit_emit(b, jit_new_unary(b->graph, JIT_WIDEN, JIT_TAGGED, number));
}

jit_node *jit_unsigned(jit_builder *b, jit_node *bits, bool may_be_large)
{
    if (!may_be_large) {
        jit_guard(b, jit_compare_int(b, bits, JS_IF_NOT_LESS, 0), JS_GUARD_OVERFLOW);
        return bits;
    }
    jit_node *node = jit_new_unary(b->graph, JIT_UNSIGNED_TO_DOUBLE, JIT_DOUBLE, bits);
    node->is_often_whole = true;
    return jit_emit(b, node);
}
