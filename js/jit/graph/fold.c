/* What can be told of a node from its inputs alone. */
#include "jit/graph/graph.h"
#include "runtime/convert.h"

static bool is_number_constant(const jit_node *node)
{
    return node->op == JIT_CONSTANT && jit_is(node, JIT_IS_NUMBER);
}

static jit_node *untagged(jit_node *node)
{
    return node->op == JIT_TAG ? node->inputs[0] : node;
}

/* ---- Conversions ---- */

static jit_node *convert_constant(jit_graph *graph, const jit_node *node, double number)
{
    int32_t whole;
    if (node->op == JIT_TO_DOUBLE)
        return jit_double(graph, number);
    if (node->op == JIT_TO_BITS)
        return jit_int(graph, js_double_to_int32(number));
    return js_double_is_int(number, &whole) ? jit_int(graph, whole) : NULL;
}

static jit_node *fold_conversion(jit_graph *graph, jit_node *node)
{
    jit_node *input = untagged(node->inputs[0]);
    if (input->op == JIT_TO_DOUBLE && input->inputs[0]->rep == JIT_INT && node->rep == JIT_INT)
        return input->inputs[0];
    if (input->op == JIT_UNSIGNED_TO_DOUBLE && node->op == JIT_TO_BITS)
        return input->inputs[0];
    if (input->rep == node->rep)
        return input;

    node->inputs[0] = input;
    node->known &= input->type;
    node->is_often_whole |= input->rep == JIT_INT;
    if (jit_is(input, node->op == JIT_TO_INT ? JIT_IS_INT : JIT_IS_NUMBER))
        node->state = NULL;
    return is_number_constant(input) ? convert_constant(graph, node, jit_number_of(input)) : NULL;
}

static jit_node *fold_tag(jit_graph *graph, jit_node *node)
{
    jit_node *input = node->inputs[0];
    if (input->op == JIT_TO_DOUBLE && input->inputs[0]->rep == JIT_INT)
        input = node->inputs[0] = input->inputs[0];
    node->type = input->type;
    if (input->op == JIT_CONSTANT && input->rep != JIT_TAGGED)
        return jit_word(graph, js_number(jit_number_of(input)));
    return input->rep == JIT_TAGGED ? input : NULL;
}

/* ---- Ints ---- */

static uint32_t compute(js_integer_op operation, uint32_t a, uint32_t b)
{
    switch (operation) {
    case JS_INTEGER_ADD:
        return a + b;
    case JS_INTEGER_SUBTRACT:
        return a - b;
    case JS_INTEGER_MULTIPLY:
        return a * b;
    case JS_INTEGER_AND:
        return a & b;
    case JS_INTEGER_OR:
        return a | b;
    case JS_INTEGER_XOR:
        return a ^ b;
    case JS_INTEGER_SHIFT_LEFT:
        return a << (b & 31);
    case JS_INTEGER_SHIFT_RIGHT:
        return (uint32_t)((int32_t)a >> (b & 31));
    default:
        return a >> (b & 31);
    }
}

static bool is_exact(js_integer_op operation, int64_t a, int64_t b)
{
    int64_t result = operation == JS_INTEGER_ADD        ? a + b
                     : operation == JS_INTEGER_SUBTRACT ? a - b
                                                        : a * b;
    return result == (int32_t)result && (result || (a >= 0 && b >= 0));
}

static void swap_inputs(jit_node *node)
{
    jit_node *first = node->inputs[0];
    node->inputs[0] = node->inputs[1];
    node->inputs[1] = first;
}

static jit_node *fold_integer(jit_graph *graph, jit_node *node)
{
    js_integer_op operation = node->operation;
    if (node->rep != JIT_INT || operation >= JS_INTEGER_DIVIDE)
        return NULL;
    bool commutes = operation <= JS_INTEGER_XOR && operation != JS_INTEGER_SUBTRACT;
    if (commutes && node->inputs[0]->op == JIT_CONSTANT)
        swap_inputs(node);
    jit_node *left = node->inputs[0], *right = node->inputs[1];
    if (right->op != JIT_CONSTANT)
        return NULL;

    uint32_t a = (uint32_t)left->bits, b = (uint32_t)right->bits;
    if (b == (operation == JS_INTEGER_MULTIPLY ? 1 : operation == JS_INTEGER_AND ? UINT32_MAX : 0))
        return left;
    if (left->op != JIT_CONSTANT ||
        (node->op == JIT_CHECKED && !is_exact(operation, (int32_t)a, (int32_t)b)))
        return NULL;
    return jit_int(graph, (int32_t)compute(operation, a, b));
}

/* ---- Memory ---- */

static void fold_index(jit_node *node)
{
    enum { LARGEST_FOLDED = 1 << 24 };
    const jit_node *index = node->inputs[JIT_INDEX];
    if (index && index->op == JIT_CONSTANT && index->bits < LARGEST_FOLDED) {
        node->offset += (int32_t)(index->bits << node->shift);
        node->shift = 0;
        node->inputs[JIT_INDEX] = NULL;
    }
}

static jit_node *fold_load(jit_graph *graph, jit_node *node)
{
    fold_index(node);
    const jit_node *base = node->inputs[JIT_BASE];
    bool reads_class = node->offset < 0 && node->field == JIT_FIELD_IMMUTABLE;
    return reads_class && base->class ? jit_int(graph, base->class) : NULL;
}

jit_node *jit_fold(jit_graph *graph, jit_node *node)
{
    jit_answer answer;
    switch (node->op) {
    case JIT_TAG:
        return fold_tag(graph, node);
    case JIT_TO_INT:
    case JIT_TO_DOUBLE:
    case JIT_TO_BITS:
        return fold_conversion(graph, node);
    case JIT_INTEGER:
    case JIT_CHECKED:
        return fold_integer(graph, node);
    case JIT_WIDEN:
        return node->inputs[0]->op == JIT_CONSTANT ? jit_word(graph, node->inputs[0]->bits) : NULL;
    case JIT_BOOLEAN:
        answer = jit_fold_test(graph, node);
        return answer == JIT_UNKNOWN ? NULL : jit_word(graph, js_boolean(answer == node->sense));
    case JIT_ADDRESS:
        fold_index(node);
        return node->inputs[JIT_INDEX] || node->offset ? NULL : node->inputs[JIT_BASE];
    case JIT_LOAD:
        return fold_load(graph, node);
    case JIT_STORE:
        fold_index(node);
        return NULL;
    default:
        return NULL;
    }
}

/* ---- Tests ---- */

static bool compare_ints(js_condition condition, int32_t a, int32_t b)
{
    bool holds;
    switch (condition & ~1u) {
    case JS_IF_EQUAL:
        holds = a == b;
        break;
    case JS_IF_LESS:
        holds = a < b;
        break;
    case JS_IF_GREATER:
        holds = a > b;
        break;
    case JS_IF_BELOW:
        holds = (uint32_t)a < (uint32_t)b;
        break;
    case JS_IF_ABOVE:
        holds = (uint32_t)a > (uint32_t)b;
        break;
    default:
        holds = a & b;
    }
    return holds != (condition & 1);
}

static bool is_never_negative(const jit_node *node)
{
    if (node->op == JIT_LOAD)
        return node->access == JS_ACCESS_UINT8 || node->access == JS_ACCESS_UINT16;
    if (node->op != JIT_INTEGER || node->inputs[1]->op != JIT_CONSTANT)
        return node->op == JIT_STRING_UNIT;
    int32_t right = (int32_t)node->inputs[1]->bits;
    return node->operation == JS_INTEGER_AND
               ? right >= 0
               : node->operation == JS_INTEGER_SHIFT_UNSIGNED && right & 31;
}

static bool is_fixed(const jit_node *node)
{
    return node->op == JIT_CONSTANT || node->op == JIT_CELL;
}

/* Whether two tagged words have the same bits. */
static jit_answer are_identical(const jit_node *a, unsigned type_of_a, const jit_node *b)
{
    if (a == b)
        return JIT_TRUE;
    if (!(type_of_a & b->type))
        return JIT_FALSE;
    if (a->op == b->op && a->rep == b->rep && is_fixed(a))
        return a->bits == b->bits;
    bool is_new = a->op == JIT_ALLOCATE && (is_fixed(b) || b->op == JIT_ALLOCATE);
    return is_new ? JIT_FALSE : JIT_UNKNOWN;
}

static jit_answer fold_compare(jit_node *node)
{
    bool is_symmetric = node->condition == JS_IF_EQUAL;
    if (is_symmetric && is_fixed(node->inputs[0]) && !is_fixed(node->inputs[1])) {
        swap_inputs(node);
        node->known = node->inputs[0]->type;
    }
    const jit_node *a = node->inputs[0], *b = node->inputs[1];
    if (node->compared == JIT_TAGGED && is_symmetric)
        return are_identical(a, node->known, b);
    if (node->compared != JIT_INT || b->op != JIT_CONSTANT)
        return JIT_UNKNOWN;
    if (node->condition == JS_IF_LESS && !b->bits && is_never_negative(a))
        return JIT_FALSE;
    return a->op == JIT_CONSTANT ? compare_ints(node->condition, (int32_t)a->bits, (int32_t)b->bits)
                                 : JIT_UNKNOWN;
}

static jit_answer fold_one_of(const jit_node *node)
{
    if (node->inputs[0]->op != JIT_CONSTANT)
        return JIT_UNKNOWN;
    for (uint32_t i = 1; i < node->input_count; i++)
        if (node->inputs[i]->bits == node->inputs[0]->bits)
            return JIT_TRUE;
    return JIT_FALSE;
}

/* Makes the test of `node` another, which passes when its own does, or when it does not. */
static jit_answer become(jit_graph *graph, jit_node *node, jit_node model, bool agrees)
{
    node->inputs = memcpy(JIT_NEW(graph, jit_node *, model.input_count), model.inputs,
                          model.input_count * sizeof(jit_node *));
    node->input_count = model.input_count;
    node->test = model.test;
    node->condition = model.condition;
    node->compared = model.compared;
    node->bits = model.bits;
    node->known = JIT_IS_ANYTHING;
    node->sense = node->sense == agrees;
    jit_update_inputs(node);
    return jit_fold_test(graph, node);
}

static jit_answer become_equality(jit_graph *graph, jit_node *node, jit_rep rep, jit_node *a,
                                  jit_node *b, bool agrees)
{
    jit_node model = {.test = JIT_TEST_COMPARE,
                      .condition = JS_IF_EQUAL,
                      .compared = (uint8_t)rep,
                      .input_count = 2,
                      .inputs = (jit_node *[]){a, b}};
    return become(graph, node, model, agrees);
}

static jit_answer fold_truthy(jit_graph *graph, jit_node *node)
{
    jit_node *input = untagged(node->inputs[0]);
    if (input->op == JIT_BOOLEAN)
        return become(graph, node, *input, input->sense);
    if (input->rep == JIT_INT)
        return become_equality(graph, node, JIT_INT, input, jit_int(graph, 0), false);
    if (jit_is(input, JIT_IS_BOOLEAN))
        return become_equality(graph, node, JIT_TAGGED, input, jit_word(graph, JS_TRUE), true);
    return !(node->known & ~JIT_IS_OBJECT)    ? JIT_TRUE
           : !(node->known & ~JIT_IS_NULLISH) ? JIT_FALSE
                                              : JIT_UNKNOWN;
}

static jit_answer fold_same(jit_graph *graph, jit_node *node)
{
    const unsigned by_content = JIT_IS_NUMBER | JIT_IS_PRIMITIVE_CELL;
    jit_node *a = untagged(node->inputs[0]), *b = untagged(node->inputs[1]);
    if (a->rep == b->rep && a->rep != JIT_TAGGED)
        return become_equality(graph, node, a->rep, a, b, true);
    if (a->type & by_content && b->type & by_content)
        return JIT_UNKNOWN;
    return become_equality(graph, node, JIT_TAGGED, node->inputs[0], node->inputs[1], true);
}

jit_answer jit_fold_test(jit_graph *graph, jit_node *node)
{
    node->known &= node->inputs[0]->type;
    switch (node->test) {
    case JIT_TEST_COMPARE:
        return fold_compare(node);
    case JIT_TEST_ONE_OF:
        return fold_one_of(node);
    case JIT_TEST_TYPE:
        return !(node->known & node->bits) ? JIT_FALSE
               : node->known & ~node->bits ? JIT_UNKNOWN
                                           : JIT_TRUE;
    case JIT_TEST_TRUTHY:
        return fold_truthy(graph, node);
    default:
        return fold_same(graph, node);
    }
}
