/* Merging a load into the comparison that alone uses it. A node's `mark` counts its uses. */
#include "jit/passes/passes.h"

static void count_uses(jit_graph *graph)
{
    graph->visit++;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            node->mark = 0;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node) {
            for (uint32_t i = 0; i < node->input_count; i++)
                if (node->inputs[i])
                    node->inputs[i]->mark++;
            for (jit_state *state = node->state; state && state->visit != graph->visit;
                 state = state->outer) {
                state->visit = graph->visit;
                for (uint32_t i = 0; i < state->count; i++)
                    state->values[i]->mark++;
            }
        }
}

static bool suits(const jit_node *test, const jit_node *load)
{
    const jit_node *right = test->inputs[1];
    if (load->access == JS_ACCESS_32 || load->access == JS_ACCESS_64)
        return test->compared != JIT_DOUBLE;
    uint64_t end = load->access == JS_ACCESS_UINT8    ? 1 << 8
                   : load->access == JS_ACCESS_UINT16 ? 1 << 16
                                                      : 0;
    return right->op == JIT_CONSTANT && right->bits < end && test->condition == JS_IF_EQUAL;
}

static void fuse(jit_node *test)
{
    jit_node *load = test->inputs[0];
    if (load->op != JIT_LOAD || load->mark != 1 || load->block != test->block ||
        load->inputs[JIT_INDEX] || !suits(test, load))
        return;
    for (const jit_node *between = load->next; between != test; between = between->next)
        if (between->effects || between->op == JIT_STORE)
            return;
    test->is_fused = true;
    test->fused = load->access;
    test->offset = load->offset;
    test->inputs[0] = load->inputs[JIT_BASE];
    jit_unlink(load);
}

void jit_fuse_loads(jit_graph *graph)
{
    count_uses(graph);
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            if (jit_has(node, JIT_TESTS) && node->test == JIT_TEST_COMPARE)
                fuse(node);
}
