/* Until this pass, a number may be given as it is to a node that needs a tagged value, and a phi
 * may have just changed its form. */
#include "jit/passes/passes.h"

static jit_node *convert(jit_graph *graph, jit_node *value, jit_rep rep, jit_node *before)
{
    static const uint8_t ops[] = {
        [JIT_INT] = JIT_TO_INT, [JIT_DOUBLE] = JIT_TO_DOUBLE, [JIT_TAGGED] = JIT_TAG};
    jit_node *node = jit_new_unary(graph, ops[rep], rep, value);
    if (rep != JIT_TAGGED) {
        node->state = before->state;
        node->frame = before->frame;
        node->origin = before->origin;
        node->reason = rep == JIT_INT ? JS_GUARD_INT : JS_GUARD_NUMBER;
        node->is_hoisted = true;
    }
    jit_node *equal = jit_fold(graph, node);
    if (equal)
        return equal;
    jit_insert_before(before, node);
    return node;
}

static void convert_inputs(jit_graph *graph, jit_node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++) {
        jit_node *input = node->inputs[i];
        jit_rep wanted = jit_input_rep(node, i);
        if (input && wanted && input->rep != wanted)
            node->inputs[i] =
                convert(graph, input, wanted,
                        node->op == JIT_PHI ? node->block->predecessors[i]->end : node);
    }
}

void jit_convert_inputs(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node) {
            jit_update_inputs(node);
            jit_node *equal = NULL;
            if (jit_has(node, JIT_TESTS) && jit_fold_test(graph, node) == node->sense &&
                node->op == JIT_GUARD)
                equal = block->begin;
            else if (node->op >= JIT_TO_INT && node->op <= JIT_TO_BITS)
                equal = jit_fold(graph, node);
            if (equal)
                jit_replace(node, equal);
            else if (node->op != JIT_PHI)
                convert_inputs(graph, node);
        }
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_PHI (block, phi) {
            jit_update_inputs(phi);
            convert_inputs(graph, phi);
        }
    jit_tidy(graph);
}
