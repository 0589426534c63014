/* Where each value is live and used, and the stack slots that follow from that. */
#include "jit/backend/placement.h"

enum { MOST_SET_WORDS = 1 << 20, MOST_SLOTS = 1000 };

typedef struct use {
    jit_node *value, *user; /* a phi's input is used by the end of its predecessor */
    bool wants_register;
} use;

typedef struct finder {
    jit_placement *placement;
    jit_block **stack;
} finder;

JS_INLINE void each_use(finder *f, void visit(finder *, use))
{
    JIT_EACH_BLOCK (f->placement->graph, block) {
        for (jit_node *node = block->begin; node; node = node->next) {
            for (uint32_t i = 0; node->op > JIT_PHI && i < node->input_count; i++)
                if (jit_is_value(node->inputs[i]))
                    visit(f, (use){node->inputs[i], node, !block->is_cold && node->op != JIT_KEEP});
            JIT_EACH_STATE_VALUE (node, value)
                if (jit_is_value(value))
                    visit(f, (use){value, node, false});
        }
        if (block->successor_count != 1)
            continue;
        uint32_t way = jit_way_into(block->successors[0], block);
        JIT_EACH_PHI (block->successors[0], phi)
            if (jit_is_value(phi->inputs[way]))
                visit(f, (use){phi->inputs[way], block->end, !block->is_cold});
    }
}

static void count_use(finder *f, use found)
{
    jit_placement *placement = f->placement;
    jit_placed *placed = jit_placed_of(placement, found.value);
    placed->use_count += found.wants_register;
    if (!placed->number && found.user->block != found.value->block)
        placement->numbered[placed->number = ++placement->number_count] = found.value;
}

/* Returns whether it is new there. */
static bool add(uint64_t *set, uint32_t number)
{
    bool is_new = !jit_set_has(set, number);
    jit_set_add(set, number);
    return is_new;
}

/* A value is live on every way back from a use to where it is made. */
static void spread_use(finder *f, use found)
{
    const jit_placement *placement = f->placement;
    jit_placed *placed = jit_placed_of(placement, found.value);
    if (found.wants_register)
        placed->uses[placed->use_count++] = found.user->position;
    placed->end = JS_MAX(placed->end, found.user->position);

    const jit_block *home = found.value->block;
    size_t count = 0;
    if (found.user->block != home &&
        add(placement->blocks[found.user->block->number].live_in, placed->number))
        f->stack[count++] = found.user->block;
    while (count) {
        const jit_block *block = f->stack[--count];
        for (uint32_t i = 0; i < block->predecessor_count; i++) {
            jit_block *before = block->predecessors[i];
            add(placement->blocks[before->number].live_out, placed->number);
            placed->end = JS_MAX(placed->end, before->end->position);
            if (before != home && add(placement->blocks[before->number].live_in, placed->number))
                f->stack[count++] = before;
        }
    }
}

static void prepare_node(jit_placement *placement, jit_node *node)
{
    jit_placed *placed = jit_placed_of(placement, node);
    if (placed->use_count)
        placed->uses = JIT_NEW(placement->graph, uint32_t, placed->use_count);
    placed->use_count = 0;
    placed->result = placed->now = JS_NO_REG;
    for (uint32_t i = 0; node->op == JIT_PHI && i < node->input_count; i++) {
        jit_placed *input = jit_placed_of(placement, node->inputs[i]);
        if (!input->phi || (node->block->is_header && i))
            input->phi = node;
        placed->end = JS_MAX(placed->end, node->block->predecessors[i]->end->position);
    }
}

void jit_find_lifetimes(jit_placement *placement)
{
    jit_graph *graph = placement->graph;
    finder f = {placement, JIT_NEW(graph, jit_block *, graph->block_count)};
    placement->nodes = JIT_NEW(graph, jit_placed, graph->node_count);
    placement->blocks = JIT_NEW(graph, jit_placed_block, graph->block_count);
    placement->numbered = JIT_NEW(graph, jit_node *, graph->node_count + 1);
    JIT_EACH_BLOCK (graph, block)
        if (block->end->op == JIT_JUMP)
            block->end->state = NULL;
    jit_number_nodes(graph);
    each_use(&f, count_use);

    size_t words = placement->number_count / 64 + 1;
    if (words * graph->block_count > MOST_SET_WORDS)
        jit_give_up(graph);
    JIT_EACH_BLOCK (graph, block) {
        placement->blocks[block->number].live_in = JIT_NEW(graph, uint64_t, words);
        placement->blocks[block->number].live_out = JIT_NEW(graph, uint64_t, words);
        JIT_EACH_NODE (block, node)
            prepare_node(placement, node);
    }
    each_use(&f, spread_use);
}

/* A phi may be written to its slot by its predecessors. */
static uint32_t start_of(const jit_node *value)
{
    uint32_t start = value->position;
    for (uint32_t i = 0; value->op == JIT_PHI && i < value->input_count; i++)
        start = JS_MIN(start, value->block->predecessors[i]->end->position);
    return start;
}

void jit_assign_slots(jit_placement *placement)
{
    uint32_t *ends = JIT_NEW(placement->graph, uint32_t, MOST_SLOTS);
    JIT_EACH_BLOCK (placement->graph, block)
        JIT_EACH_NODE (block, node) {
            jit_placed *placed = jit_placed_of(placement, node);
            if (!placed->has_slot)
                continue;
            for (uint32_t start = start_of(node); ends[placed->slot] >= start;)
                if (++placed->slot == MOST_SLOTS)
                    jit_give_up(placement->graph);
            ends[placed->slot] = JS_MAX(placed->end, node->position);
            placement->slot_count = JS_MAX(placement->slot_count, placed->slot + 1);
        }
}
