/* The graph's invariants, checked between stages. */
#include <stdlib.h>

#include "jit/graph/graph.h"

typedef struct checker {
    jit_graph *graph;
    const char *stage;
    bool has_reps;
} checker;

static void require(const checker *c, bool holds, const jit_node *node, const char *rule)
{
    if (holds)
        return;
    jit_print(c->graph, c->stage, stderr);
    (void)fprintf(stderr, "tenure: after %s, v%u breaks the rule that %s\n", c->stage, node->id,
                  rule);
    abort();
}

static bool is_available(const jit_node *value, const jit_node *at)
{
    if (jit_has(value, JIT_FLOATS))
        return true;
    return value->block && jit_dominates(value->block, at->block) && value->position < at->position;
}

static bool is_described(const jit_node *value, const jit_state *state)
{
    while (state && state->object != value)
        state = state->outer;
    return state;
}

static void check_state(const checker *c, const jit_node *node)
{
    bool must_exit = node->op == JIT_GUARD || node->op == JIT_EXIT || node->op == JIT_CHECKED;
    require(c, node->state || !must_exit, node, "an exit has a state");
    for (const jit_state *state = node->state; state; state = state->outer)
        for (uint32_t i = 0; i < state->count; i++) {
            const jit_node *value = state->values[i];
            require(c,
                    value->rep && (is_available(value, node) || is_described(value, node->state)),
                    node, "the values of its state dominate it");
        }
}

static void check_node(const checker *c, const jit_node *node)
{
    const jit_block *block = node->block;
    require(c, jit_has(node, JIT_ENDS) == (node == block->end), node, "one node ends a block");
    require(c, !node->after || is_available(node->after, node), node, "`after` dominates it");
    if (node->op == JIT_PHI)
        require(c,
                node->input_count == block->predecessor_count &&
                    (node->previous == block->begin || node->previous->op == JIT_PHI),
                node, "phis come first, with an input for each predecessor");
    for (uint32_t i = 0; i < node->input_count; i++) {
        const jit_node *input = node->inputs[i];
        if (!input)
            continue;
        require(c, is_available(input, node->op == JIT_PHI ? block->predecessors[i]->end : node),
                node, "its inputs dominate it");
        jit_rep wanted = jit_input_rep(node, i);
        require(c, !wanted || input->rep == wanted || (wanted == JIT_TAGGED && !c->has_reps), node,
                "its inputs are held as it needs");
    }
    check_state(c, node);
}

static void check_edges(const checker *c, const jit_block *block)
{
    for (uint32_t i = 0; i < block->successor_count; i++) {
        const jit_block *successor = block->successors[i];
        require(c, block->successor_count == 1 || successor->predecessor_count == 1, block->end,
                "no edge runs from a branch to a join");
        require(c,
                block->end->op == JIT_LOOP ? successor->is_header && jit_dominates(successor, block)
                                           : successor->number > block->number,
                block->end, "only a loop goes back, to a header that dominates it");
    }
    require(c, !block->is_header || block->predecessors[0]->end->state, block->begin,
            "the way into a loop has a state");
}

void jit_verify(jit_graph *graph, const char *stage, bool has_reps)
{
    const checker c = {graph, stage, has_reps};
    jit_number_nodes(graph);
    JIT_EACH_BLOCK (graph, block) {
        check_edges(&c, block);
        JIT_EACH_NODE (block, node) {
            require(&c, node->block == block, node, "it knows its block");
            check_node(&c, node);
        }
    }
}
