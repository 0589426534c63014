/* Marks what the nodes with effects need, and removes the rest. */
#include "jit/passes/passes.h"

typedef struct marker {
    jit_node **stack;
    uint32_t count, visit;
} marker;

static void need(marker *m, jit_node *node)
{
    if (node && node->block && node->mark != m->visit) {
        node->mark = m->visit;
        m->stack[m->count++] = node;
    }
}

static bool is_needed_anyway(const jit_node *node)
{
    if (node->op == JIT_CALL_C)
        return node->effects;
    return node->state || !jit_has(node, JIT_DROPPED);
}

static void need_all_of(marker *m, const jit_node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        need(m, node->inputs[i]);
    need(m, node->after);
    for (jit_state *state = node->state; state && state->visit != m->visit; state = state->outer) {
        state->visit = m->visit;
        for (uint32_t i = 0; i < state->count; i++)
            need(m, state->values[i]);
    }
}

void jit_remove_dead_code(jit_graph *graph)
{
    marker m = {.stack = JIT_NEW(graph, jit_node *, graph->node_count), .visit = ++graph->visit};
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            node->mark = 0;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            if (is_needed_anyway(node))
                need(&m, node);
    while (m.count)
        need_all_of(&m, m.stack[--m.count]);
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            if (node->mark != m.visit)
                jit_unlink(node);
}
