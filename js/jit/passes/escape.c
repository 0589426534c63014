/* Escape analysis. A cell is left out if it is only read and written at fixed offsets, and it is
 * plain at each read which store came last. States describe it, so that an exit can make it. */
#include "jit/passes/passes.h"

enum { MOST_STORES = 40 };

typedef struct reader {
    struct reader *next;
    jit_node *node; /* a load, or anything with the cell in its state */
} reader;

/* The notes of an allocation. */
typedef struct usage {
    bool escapes;
    uint32_t store_count;
    jit_node *stores[MOST_STORES]; /* in order */
    reader *readers;
} usage;

static usage *usage_of(const jit_node *node)
{
    return node && node->op == JIT_ALLOCATE ? node->notes : NULL;
}

static void add_reader(jit_graph *graph, usage *use, jit_node *node)
{
    if (use->escapes || (use->readers && use->readers->node == node))
        return;
    reader *added = JIT_NEW(graph, reader, 1);
    *added = (reader){use->readers, node};
    use->readers = added;
}

static void note_input(jit_graph *graph, jit_node *node, uint32_t index)
{
    const jit_node *cell = node->inputs[index];
    usage *use = usage_of(cell);
    if (!use || (node->op == JIT_STORE && index == JIT_HOLDER && node->inputs[JIT_BASE] == cell))
        return;
    bool is_access = (node->op == JIT_LOAD || node->op == JIT_STORE) && index == JIT_BASE &&
                     !node->inputs[JIT_INDEX] && node->offset >= 0 &&
                     (node->access == JS_ACCESS_64 || node->access == JS_ACCESS_32);
    if (is_access && node->op == JIT_LOAD)
        add_reader(graph, use, node);
    else if (is_access && use->store_count < MOST_STORES && node->block->loop == cell->block->loop)
        use->stores[use->store_count++] = node;
    else
        use->escapes = true;
}

static bool find_usages(jit_graph *graph)
{
    bool has_any = false;
    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node)
            if (node->op == JIT_ALLOCATE) {
                node->notes = JIT_NEW(graph, usage, 1);
                has_any = true;
            }
    if (!has_any)
        return false;

    JIT_EACH_BLOCK (graph, block)
        JIT_EACH_NODE (block, node) {
            for (uint32_t i = 0; i < node->input_count; i++)
                note_input(graph, node, i);
            for (const jit_state *state = node->state; state; state = state->outer)
                for (uint32_t i = 0; i < state->count; i++)
                    if (usage_of(state->values[i]))
                        add_reader(graph, usage_of(state->values[i]), node);
        }
    return true;
}

/* The stores are in the cell's own loop, so one that lies later cannot have run. */
static bool is_plain(const usage *use)
{
    for (const reader *at = use->readers; at; at = at->next)
        for (uint32_t i = 0; i < use->store_count; i++)
            if (use->stores[i]->position < at->node->position &&
                !jit_dominates(use->stores[i]->block, at->node->block))
                return false;
    return true;
}

static jit_node *last_store(const usage *use, const jit_node *before, int32_t offset)
{
    for (uint32_t i = use->store_count; i--;)
        if (use->stores[i]->position < before->position && use->stores[i]->offset == offset)
            return use->stores[i];
    return NULL;
}

/* A load that suits no store lies behind a guard that will fail. */
static void replace_load(jit_graph *graph, const usage *use, jit_node *load)
{
    const jit_node *store = last_store(use, load, load->offset);
    if (store && store->access == load->access)
        jit_replace(load, store->inputs[JIT_VALUE]);
    else
        jit_replace(load, load->rep == JIT_INT ? jit_int(graph, 0) : jit_word(graph, JS_HOLE));
}

static void describe(jit_graph *graph, jit_node *cell, const usage *use, jit_node *node)
{
    jit_state *state = JIT_NEW(graph, jit_state, 1);
    *state = (jit_state){.outer = node->state,
                         .frame = node->state->frame,
                         .object = cell,
                         .offset = node->state->offset,
                         .values = JIT_NEW(graph, jit_node *, use->store_count),
                         .places = JIT_NEW(graph, uint16_t, use->store_count)};
    for (uint32_t i = 0; i < use->store_count; i++) {
        const jit_node *store = use->stores[i];
        if (last_store(use, node, store->offset) != store)
            continue;
        state->values[state->count] = store->inputs[JIT_VALUE];
        state->places[state->count++] = (uint16_t)(store->offset + (store->access == JS_ACCESS_32));
    }
    node->state = state;
}

static void leave_out(jit_graph *graph, jit_node *cell, const usage *use)
{
    for (const reader *at = use->readers; at; at = at->next)
        if (at->node->op == JIT_LOAD)
            replace_load(graph, use, at->node);
        else
            describe(graph, cell, use, at->node);
    for (uint32_t i = 0; i < use->store_count; i++)
        jit_unlink(use->stores[i]);
}

bool jit_remove_allocations(jit_graph *graph)
{
    if (!find_usages(graph))
        return false;
    jit_number_nodes(graph);
    bool has_changed = false;
    JIT_EACH_BLOCK (graph, block)
        for (jit_node *node = block->begin; node; node = node->next) {
            const usage *use = usage_of(node);
            if (use && !use->escapes && is_plain(use)) {
                leave_out(graph, node, use);
                jit_unlink(node); /* which leaves its `next` */
                has_changed = true;
            }
        }
    if (has_changed)
        jit_tidy(graph);
    return has_changed;
}
