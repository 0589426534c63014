/* Choosing how each phi is held. A phi's `mark` is first the form that its users ask for, as a set,
 * and its `position` the least form that holds all its inputs so far. */
#include "jit/passes/passes.h"

static bool is_open(const jit_node *node)
{
    return node && node->op == JIT_PHI && node->rep == JIT_TAGGED;
}

static void find_wishes(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_PHI (block, phi) {
            phi->mark = 0;
            phi->position = JIT_NONE;
        }
    for (uint32_t at = graph->block_count; at--;)
        for (const jit_node *node = graph->blocks[at]->end; node; node = node->previous) {
            bool converts = node->op >= JIT_TO_INT && node->op <= JIT_TO_BITS;
            unsigned wish = converts ? 1u << node->rep : is_open(node) ? node->mark : 0;
            for (uint32_t i = 0; wish && i < node->input_count; i++)
                if (is_open(node->inputs[i]))
                    node->inputs[i]->mark |= wish;
        }
}

/* What enters a loop may be checked on the way in, if the loop uses it as a number. */
static jit_rep rep_of_input(const jit_node *phi, uint32_t index)
{
    const jit_node *input = phi->inputs[index];
    jit_rep rep = is_open(input) ? input->position : input->rep;
    const jit_node *way_in = phi->block->predecessors[0]->end;
    if (rep != JIT_TAGGED || index || !phi->block->is_header || way_in->stays || !phi->mark ||
        !(input->type & JIT_IS_NUMBER))
        return rep;
    return phi->mark >> JIT_DOUBLE & 1 ? JIT_DOUBLE : JIT_INT;
}

static bool widen(jit_node *phi)
{
    uint32_t old = phi->position;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        const jit_node *input = phi->inputs[i];
        phi->position = JS_MAX(phi->position, rep_of_input(phi, i));
        phi->is_often_whole |= input->is_often_whole;
    }
    return phi->position != old;
}

static bool add_types(jit_node *phi)
{
    uint16_t old = phi->type;
    for (uint32_t i = 0; i < phi->input_count; i++)
        phi->type |= phi->inputs[i]->type;
    return phi->type != old;
}

static void settle(jit_graph *graph, bool step(jit_node *phi))
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        JIT_EACH_BLOCK (graph, block)
            JIT_EACH_PHI (block, phi)
                has_changed |= is_open(phi) && step(phi);
    }
}

void jit_unbox_phis(jit_graph *graph)
{
    find_wishes(graph);
    settle(graph, widen);
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_PHI (block, phi) {
            if (!is_open(phi))
                continue;
            phi->rep = phi->position ? (uint8_t)phi->position : JIT_TAGGED;
            phi->type = phi->rep == JIT_INT      ? JIT_IS_INT
                        : phi->rep == JIT_DOUBLE ? JIT_IS_NUMBER
                                                 : 0;
        }
    settle(graph, add_types);
}
