/* Where each value is, at each node that uses it. */
#ifndef JS_JIT_BACKEND_PLACEMENT_H
#define JS_JIT_BACKEND_PLACEMENT_H

#include "jit/graph/graph.h"

/* The registers that compiled code keeps for itself. A call may change the others, and the two
 * temporary ones hold nothing from one node to the next. */
typedef struct jit_registers {
    js_reg frame, runtime, int_tag;
    js_reg temporary, float_temporary;
    js_reg_set free;
} jit_registers;

jit_registers jit_choose_registers(void);

/* A value that is brought into a register before a node. */
typedef struct jit_reload {
    struct jit_reload *next;
    const jit_node *value;
    js_reg to;
} jit_reload;

/* What each register holds. */
typedef struct jit_holders {
    jit_node *of[JS_REG_COUNT];
} jit_holders;

/* JS_NO_REG, for a value, means its slot, or that it is a parameter or a constant. */
typedef struct jit_placed {
    /* As a value. One with a slot is written there as soon as it is made. */
    js_reg result;
    bool has_slot;
    uint32_t slot;

    /* As a user. */
    bool has_live_floats;
    js_reg *inputs, *state; /* the latter in the order of JIT_EACH_STATE_VALUE */
    jit_reload *reloads;

    /* From jit_find_lifetimes. Positions are those of jit_number_nodes. */
    uint32_t number;           /* among the values that outlive their blocks, from 1; or 0 */
    uint32_t end;              /* the last position at which it is live */
    uint32_t *uses, use_count; /* rising; without those in states and in cold blocks */
    jit_node *phi;             /* one that it goes into, or NULL */

    /* The allocator's own. */
    js_reg now;
    uint32_t next_use, last_use_here;
} jit_placed;

typedef struct jit_placed_block {
    uint64_t *live_in, *live_out; /* by `number` */
    jit_holders *entry, *exit;
} jit_placed_block;

typedef struct jit_placement {
    jit_graph *graph;
    jit_registers registers;
    jit_placed *nodes;        /* by id */
    jit_placed_block *blocks; /* by number */
    jit_node **numbered;
    uint32_t number_count, slot_count;
} jit_placement;

JS_INLINE jit_placed *jit_placed_of(const jit_placement *placement, const jit_node *node)
{
    return &placement->nodes[node->id];
}

/* Whether it has to be kept somewhere. A cell that was left out is in no block. */
JS_INLINE bool jit_is_value(const jit_node *node)
{
    return node && node->block;
}

/* A cold call goes through a stub that keeps every register. */
JS_INLINE bool jit_clobbers(const jit_node *node)
{
    return node->op == JIT_CALL ||
           (node->op == JIT_CALL_C && (!node->block->is_cold || node->rep == JIT_DOUBLE));
}

JS_INLINE uint32_t jit_way_into(const jit_block *block, const jit_block *predecessor)
{
    uint32_t way = 0;
    while (block->predecessors[way] != predecessor)
        way++;
    return way;
}

#define JIT_EACH_REG(set, reg)                                                    \
    for (js_reg_set reg##_left = (set); reg##_left; reg##_left &= reg##_left - 1) \
        for (js_reg reg = (js_reg)__builtin_ctzll(reg##_left), reg##_once = 1; reg##_once--;)

#define JIT_EACH_STATE_VALUE(node, value)                                 \
    for (const jit_state *value##_state = (node)->state; value##_state;   \
         value##_state = value##_state->outer)                            \
        for (jit_node * value, **value##_at = value##_state->values;      \
             value##_at < value##_state->values + value##_state->count && \
             (value = *value##_at, 1);                                    \
             value##_at++)

void jit_find_lifetimes(jit_placement *placement);
void jit_allocate_registers(jit_placement *placement);
void jit_assign_slots(jit_placement *placement);

#endif
