/* Putting the graph in order after a stage has changed it. */
#include "jit/graph/graph.h"

/* Only a loop's last block lies after its successor, so one walk finds all that is cut off. */
static void remove_unreachable(jit_graph *graph)
{
    uint32_t kept = 0;
    JIT_EACH_BLOCK (graph, block) {
        bool is_reached = !kept;
        for (uint32_t i = 0; i < block->predecessor_count; i++)
            is_reached |= block->predecessors[i]->end->op != JIT_LOOP;
        if (is_reached) {
            block->number = kept;
            graph->blocks[kept++] = block;
            continue;
        }
        for (uint32_t i = 0; i < block->successor_count; i++)
            jit_remove_predecessor(block->successors[i], block);
    }
    graph->block_count = kept;
}

static void mark_headers_and_cold(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block) {
        if (block->is_header && block->predecessor_count < 2) {
            block->is_header = false;
            block->predecessors[0]->end->state = NULL;
        }
        bool is_cold = block->number;
        for (uint32_t i = 0; i < block->predecessor_count - block->is_header; i++)
            is_cold &= block->predecessors[i]->is_cold;
        block->is_cold |= is_cold;
    }
}

static bool remove_if_trivial(jit_node *phi)
{
    jit_node *only = NULL;
    jit_update_inputs(phi);
    for (uint32_t i = 0; i < phi->input_count; i++) {
        if (phi->inputs[i] == phi || phi->inputs[i] == only)
            continue;
        if (only)
            return false;
        only = phi->inputs[i];
    }
    jit_replace(phi, only);
    return true;
}

static void remove_trivial_phis(jit_graph *graph)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        JIT_EACH_BLOCK (graph, block)
            JIT_EACH_PHI (block, phi)
                has_changed |= remove_if_trivial(phi);
    }
}

static void update_users(jit_graph *graph)
{
    graph->visit++;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node) {
            jit_update_inputs(node);
            for (jit_state *state = node->state; state && state->visit != graph->visit;
                 state = state->outer) {
                state->visit = graph->visit;
                for (uint32_t i = 0; i < state->count; i++)
                    state->values[i] = jit_current(state->values[i]);
            }
        }
}

/* ---- Dominators ---- */

static jit_block *common_dominator(jit_block *a, jit_block *b)
{
    while (a != b) {
        JS_ASSERT(a && b); /* the first block dominates all */
        if (a->number > b->number)
            a = a->dominator;
        else
            b = b->dominator;
    }
    return a;
}

/* The blocks that one dominates get consecutive numbers, after its own. */
static void find_dominators(jit_graph *graph)
{
    uint32_t *sizes = JIT_NEW(graph, uint32_t, graph->block_count);
    JIT_EACH_BLOCK (graph, block) {
        block->dominator = block->number ? block->predecessors[0] : NULL;
        for (uint32_t i = 1; i < block->predecessor_count - block->is_header; i++)
            block->dominator = common_dominator(block->dominator, block->predecessors[i]);
    }
    for (uint32_t i = graph->block_count; --i;)
        sizes[graph->blocks[i]->dominator->number] += sizes[i] + 1;
    JIT_EACH_BLOCK (graph, block) {
        jit_block *upper = block->dominator;
        block->first_dominated = block->last_dominated = upper ? upper->last_dominated + 1 : 0;
        if (upper)
            upper->last_dominated += sizes[block->number] + 1;
    }
}

/* ---- Loops ---- */

static jit_loop *outermost(jit_loop *loop)
{
    while (loop->outer)
        loop = loop->outer;
    return loop;
}

/* A loop is the blocks from which its last is reached without passing its header. */
static void gather_loop(jit_graph *graph, jit_loop *loop)
{
    loop->last->notes = loop;
    for (uint32_t at = loop->last->number + 1; at-- > loop->header->number;) {
        jit_block *block = graph->blocks[at];
        if (block->notes != loop && !(block->loop && outermost(block->loop) == loop))
            continue;
        if (!block->loop)
            block->loop = loop;
        else if (outermost(block->loop) != loop)
            outermost(block->loop)->outer = loop;
        for (uint32_t i = 0; block != loop->header && i < block->predecessor_count; i++)
            block->predecessors[i]->notes = loop;
    }
}

/* A cell that a loop makes is none of those that were there before it. */
static void note_writes(const jit_node *node)
{
    const jit_node *base = node->op == JIT_STORE ? node->inputs[JIT_BASE] : NULL;
    for (jit_loop *loop = node->block->loop; loop; loop = loop->outer) {
        loop->has_any_effect |= node->effects == JIT_ANY_EFFECT;
        if (!base || base->op != JIT_ALLOCATE || !jit_loop_has(loop, base->block))
            jit_set_add(loop->written, node->field);
    }
}

static void find_loops(jit_graph *graph)
{
    JIT_EACH_BLOCK (graph, block)
        block->loop = block->notes = NULL;
    jit_loop **link = &graph->loops;
    *link = NULL;
    for (uint32_t at = graph->block_count; at--;) {
        if (!graph->blocks[at]->is_header)
            continue;
        jit_loop *loop = *link = JIT_NEW(graph, jit_loop, 1);
        loop->header = graph->blocks[at];
        loop->last = loop->header->predecessors[1];
        gather_loop(graph, loop);
        link = &loop->next;
    }
    JIT_EACH_BLOCK (graph, block) {
        block->notes = NULL;
        for (jit_node *node = block->loop ? block->begin : NULL; node; node = node->next)
            if (node->op == JIT_STORE || node->op == JIT_CALL_C || node->op == JIT_CALL)
                note_writes(node);
    }
}

void jit_tidy(jit_graph *graph)
{
    remove_unreachable(graph);
    mark_headers_and_cold(graph);
    remove_trivial_phis(graph);
    update_users(graph);
    find_dominators(graph);
    find_loops(graph);
}
