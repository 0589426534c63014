/* Making and linking nodes and blocks. */
#include "jit/graph/graph.h"

enum { MOST_NODES = 200000 };

#define FLAGS(NAME, flags) flags,
const uint8_t jit_op_flags[JIT_OP_COUNT] = {JIT_OPS(FLAGS)};

void jit_give_up(jit_graph *graph)
{
    _longjmp(*graph->escape, 1);
}

void *jit_allocate(jit_graph *graph, size_t count, size_t size)
{
    void *block = tn_zone_calloc(graph->zone, count, size);
    if (!block)
        jit_give_up(graph);
    return block;
}

void *jit_make_room(jit_graph *graph, void *items, uint32_t count, uint32_t *capacity, size_t size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? count * 2 : 2;
    void *larger = jit_allocate(graph, *capacity, size);
    return count ? memcpy(larger, items, count * size) : larger;
}

/* ---- Nodes ---- */

jit_node *jit_new_node(jit_graph *graph, jit_op op, jit_rep rep, uint32_t input_count)
{
    if (graph->node_count == MOST_NODES)
        jit_give_up(graph);
    jit_node *node = jit_allocate(graph, 1, sizeof *node + input_count * sizeof(jit_node *));
    node->op = (uint8_t)op;
    node->rep = (uint8_t)rep;
    node->type = rep == JIT_INT ? JIT_IS_INT : rep == JIT_DOUBLE ? JIT_IS_NUMBER : JIT_IS_ANYTHING;
    node->known = JIT_IS_ANYTHING;
    node->id = graph->node_count++;
    node->input_count = input_count;
    node->inputs = (jit_node **)(node + 1);
    return node;
}

jit_node *jit_new_unary(jit_graph *graph, jit_op op, jit_rep rep, jit_node *input)
{
    jit_node *node = jit_new_node(graph, op, rep, 1);
    node->inputs[0] = input;
    return node;
}

static jit_type type_of_word(uint64_t bits)
{
    if (js_is_number(bits))
        return js_is_int(bits) ? JIT_IS_INT : JIT_IS_DOUBLE;
    return js_is_boolean(bits)    ? JIT_IS_BOOLEAN
           : bits == JS_NULL      ? JIT_IS_NULL
           : bits == JS_UNDEFINED ? JIT_IS_UNDEFINED
           : bits == JS_HOLE      ? JIT_IS_HOLE
                                  : JIT_IS_CELL;
}

static jit_node *constant(jit_graph *graph, jit_rep rep, uint64_t bits)
{
    jit_node **recent = &graph->constants[(bits + rep) * 0x9e3779b97f4a7c15 >> 56];
    if (!*recent || (*recent)->bits != bits || (*recent)->rep != rep) {
        *recent = jit_new_node(graph, JIT_CONSTANT, rep, 0);
        (*recent)->bits = bits;
        if (rep == JIT_TAGGED)
            (*recent)->type = (uint16_t)type_of_word(bits);
    }
    return *recent;
}

jit_node *jit_int(jit_graph *graph, int32_t number)
{
    return constant(graph, JIT_INT, (uint32_t)number);
}

jit_node *jit_double(jit_graph *graph, double number)
{
    return constant(graph, JIT_DOUBLE, js_foreign_double(number) - JS_DOUBLE_OFFSET);
}

jit_node *jit_word(jit_graph *graph, uint64_t bits)
{
    return constant(graph, JIT_TAGGED, bits);
}

jit_node *jit_immediate(jit_graph *graph, js_value value)
{
    return js_is_int(value)      ? jit_int(graph, js_as_int(value))
           : js_is_number(value) ? jit_double(graph, js_as_double(value))
                                 : jit_word(graph, value);
}

double jit_number_of(const jit_node *constant)
{
    return constant->rep == JIT_INT      ? (int32_t)constant->bits
           : constant->rep == JIT_DOUBLE ? js_as_double(constant->bits + JS_DOUBLE_OFFSET)
                                         : js_as_number(constant->bits);
}

jit_rep jit_input_rep(const jit_node *node, uint32_t index)
{
    if (jit_has(node, JIT_TESTS))
        return node->test == JIT_TEST_COMPARE && (index || !node->is_fused) ? node->compared
                                                                            : JIT_TAGGED;
    switch (node->op) {
    case JIT_PHI:
    case JIT_CHECKED:
    case JIT_FLOAT:
    case JIT_PURIFY:
    case JIT_INTEGER:
        return node->rep;
    case JIT_UNARY:
        return node->operation == JS_UNARY_LEADING_ZEROS ? JIT_INT : JIT_DOUBLE;
    case JIT_UNSIGNED_TO_DOUBLE:
    case JIT_WIDEN:
    case JIT_SWITCH:
        return JIT_INT;
    case JIT_STORE:
        if (index == JIT_VALUE)
            return node->compared;
        JS_FALLTHROUGH;
    case JIT_ADDRESS:
    case JIT_LOAD:
    case JIT_STRING_UNIT:
        return index == JIT_INDEX ? JIT_INT : JIT_TAGGED;
    case JIT_CALL_C:
        return node->rep == JIT_DOUBLE ? JIT_DOUBLE : JIT_TAGGED;
    case JIT_PUBLISH:
    case JIT_CALL:
    case JIT_RETURN:
        return JIT_TAGGED;
    default:
        return JIT_NONE;
    }
}

void jit_update_inputs(jit_node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        node->inputs[i] = jit_current(node->inputs[i]);
    node->after = jit_current(node->after);
}

/* ---- Blocks ---- */

jit_block *jit_new_block(jit_graph *graph)
{
    jit_block *block = JIT_NEW(graph, jit_block, 1);
    block->begin = block->end = jit_new_node(graph, JIT_BEGIN, JIT_NONE, 0);
    block->begin->block = block;
    return block;
}

void jit_add_block(jit_graph *graph, jit_block *block)
{
    graph->blocks = jit_make_room(graph, graph->blocks, graph->block_count, &graph->block_capacity,
                                  sizeof(jit_block *));
    block->number = graph->block_count;
    graph->blocks[graph->block_count++] = block;
}

void jit_append(jit_block *block, jit_node *node)
{
    node->block = block;
    node->previous = block->end;
    node->next = NULL;
    block->end = block->end->next = node;
}

void jit_insert_before(jit_node *next, jit_node *node)
{
    node->block = next->block;
    node->previous = next->previous;
    node->next = next;
    next->previous = next->previous->next = node;
}

void jit_unlink(jit_node *node)
{
    node->previous->next = node->next;
    *(node->next ? &node->next->previous : &node->block->end) = node->previous;
    node->block = NULL;
}

void jit_replace(jit_node *node, jit_node *replacement)
{
    jit_unlink(node);
    node->replacement = replacement;
}

void jit_end_block(jit_graph *graph, jit_block *block, jit_node *end, uint32_t successor_count)
{
    jit_append(block, end);
    block->successors = JIT_NEW(graph, jit_block *, successor_count);
    block->successor_count = 0;
}

void jit_link(jit_graph *graph, jit_block *from, jit_block *to)
{
    from->successors[from->successor_count++] = to;
    to->predecessors = jit_make_room(graph, to->predecessors, to->predecessor_count,
                                     &to->predecessor_capacity, sizeof(jit_block *));
    to->predecessors[to->predecessor_count++] = from;
}

void jit_remove_predecessor(jit_block *to, const jit_block *from)
{
    uint32_t at = 0, last = --to->predecessor_count;
    while (to->predecessors[at] != from)
        at++;
    to->predecessors[at] = to->predecessors[last];
    JIT_EACH_PHI (to, phi) {
        phi->inputs[at] = phi->inputs[last];
        phi->input_count = last;
    }
}

void jit_number_nodes(jit_graph *graph)
{
    uint32_t position = 0;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            node->position = ++position;
}
