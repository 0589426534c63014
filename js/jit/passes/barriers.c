/* A store needs no barrier if its value is no cell, or if its holder is the last cell to have been
 * allocated and nothing since could collect. A block's notes are that cell, at its end. */
#include "jit/passes/passes.h"

static jit_node *newest_on_entry(const jit_block *block)
{
    jit_node *newest = block->number && !block->is_header ? block->predecessors[0]->notes : NULL;
    for (uint32_t i = 1; i < block->predecessor_count; i++)
        if (block->predecessors[i]->notes != newest)
            return NULL;
    return newest;
}

void jit_remove_barriers(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block) {
        jit_node *newest = newest_on_entry(block);
        JIT_EACH_NODE (block, node) {
            if (node->effects || (jit_has(node, JIT_TESTS) && node->test == JIT_TEST_SAME))
                newest = node->op == JIT_ALLOCATE ? node : NULL;
            else if (node->op == JIT_STORE && (node->inputs[JIT_HOLDER] == newest ||
                                               !(node->inputs[JIT_VALUE]->type & JIT_IS_CELL)))
                node->inputs[JIT_HOLDER] = NULL;
        }
        block->notes = newest;
    }
}
