/* A guard that is hoisted exits to the top of its loop. If it fails there though the loop would
 * never have reached it, it is told to stay the next time. */
#include "jit/passes/passes.h"

static bool is_outside(const jit_loop *loop, const jit_node *node)
{
    return !node || !jit_loop_has(loop, node->block);
}

static bool can_move(const jit_loop *loop, const jit_node *node)
{
    if (node->state && (node->stays || !jit_dominates(node->block, loop->last)))
        return false;
    if (node->op == JIT_LOAD)
        return node->field != JIT_FIELD_VOLATILE && !jit_loop_writes(loop, node->field);
    if (node->op == JIT_GUARD)
        return node->test != JIT_TEST_TRUTHY && node->test != JIT_TEST_SAME;
    return (jit_has(node, JIT_PURE) && !node->effects) || node->op == JIT_ANCHOR;
}

static bool is_invariant(const jit_loop *loop, const jit_node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        if (!is_outside(loop, node->inputs[i]))
            return false;
    return is_outside(loop, node->after);
}

static void hoist_from(const jit_loop *loop, jit_block *block)
{
    jit_node *way_in = loop->header->predecessors[0]->end;
    JIT_EACH_NODE (block, node) {
        if (!can_move(loop, node) || !is_invariant(loop, node))
            continue;
        jit_unlink(node);
        jit_insert_before(way_in, node);
        node->is_hoisted = true;
        if (node->state)
            node->state = way_in->state;
    }
}

void jit_hoist(jit_graph *graph)
{
    for (const jit_loop *loop = graph->loops; loop; loop = loop->next)
        for (uint32_t at = loop->header->number; at <= loop->last->number; at++) {
            jit_block *block = graph->blocks[at];
            if (block->loop == loop && !block->is_cold)
                hoist_from(loop, block);
        }
}
