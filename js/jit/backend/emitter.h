/* Writing out the nodes. What seldom runs is put off until after the blocks. */
#ifndef JS_JIT_BACKEND_EMITTER_H
#define JS_JIT_BACKEND_EMITTER_H

#include "jit/backend/backend.h"
#include "jit/backend/placement.h"
#include "jit/exits.h"
#include "jit/helpers.h"

typedef struct jit_emitter jit_emitter;
typedef struct jit_detour jit_detour;
typedef void jit_detour_writer(jit_emitter *e, const jit_detour *detour);

struct jit_detour {
    jit_detour *next;
    jit_detour_writer *write;
    const jit_node *node;
    js_label start;
    js_label back, other; /* the writer's to use */
};

typedef struct jit_exit_table {
    jit_exit_point *points;
    js_label *labels;
    uint16_t *data;
    uint64_t *words;
    uint32_t point_count, point_capacity, label_capacity, data_count, data_capacity, word_count,
        word_capacity;

    /* The last node's, so that its exits share them. */
    const jit_node *node;
    uint32_t node_data;
} jit_exit_table;

struct jit_emitter {
    js_asm *a;
    jit_graph *graph;
    const jit_target *target;
    jit_placement placement;
    js_reg frame, runtime, int_tag, temporary, float_temporary;
    js_label *block_labels;
    js_label keeping[2], interrupted; /* 0 until used */
    jit_detour *detours;
    struct jit_move *moves; /* room for jit_plan_edge */
    size_t move_capacity;
    jit_exit_table exits;
    js_label node_end; /* 0 until jit_node_end is asked for it */
};

JS_INLINE const jit_placed *jit_placed_in(const jit_emitter *e, const jit_node *node)
{
    return jit_placed_of(&e->placement, node);
}

JS_INLINE js_reg jit_result(const jit_emitter *e, const jit_node *node)
{
    return jit_placed_in(e, node)->result;
}

JS_INLINE js_reg jit_input(const jit_emitter *e, const jit_node *node, uint32_t index)
{
    return jit_placed_in(e, node)->inputs[index];
}

/* For an input that may be an immediate. */
JS_INLINE js_operand jit_input_operand(const jit_emitter *e, const jit_node *node, uint32_t index)
{
    const jit_node *input = node->inputs[index];
    if (input->op != JIT_CONSTANT || input->rep == JIT_DOUBLE)
        return js_in(jit_input(e, node, index));
    return js_immediate(input->rep == JIT_INT ? (int32_t)input->bits : (int64_t)input->bits);
}

JS_INLINE js_address jit_slot_address(uint32_t slot)
{
    return js_at(js_this_machine.stack, (ptrdiff_t)slot * 8);
}

JS_INLINE js_address jit_stub_word(const jit_emitter *e, size_t index)
{
    return js_at(e->runtime, (ptrdiff_t)(offsetof(js_runtime, stub_words) + index * 8));
}

/* ---- blocks.c ---- */

/* Returns its start. */
js_label jit_put_off(jit_emitter *e, const jit_node *node, jit_detour_writer *write, js_label back,
                     js_label other);

/* Just after the node that is being written. */
js_label jit_node_end(jit_emitter *e);

void jit_emit_return(jit_emitter *e);

/* ---- moves.c. A value is in `reg`, or with JS_NO_REG wherever else it is kept. ---- */

void jit_load_value(jit_emitter *e, js_reg to, const jit_node *value, js_reg reg);
void jit_store_value(jit_emitter *e, js_address to, const jit_node *value, js_reg reg);

/* A place is a register, or JS_REG_COUNT plus a slot. */
typedef struct jit_move {
    const jit_node *value;
    uint32_t to, from; /* JIT_NO_PLACE for a parameter or a constant */
} jit_move;

enum { JIT_NO_PLACE = INT32_MAX };

jit_move jit_plan_move(const jit_emitter *e, uint32_t to, const jit_node *value, js_reg reg);

/* Makes them as if all at once. */
void jit_emit_moves(jit_emitter *e, jit_move *moves, uint32_t count);

/* Returns those that the way out of a block with one successor needs. */
jit_move *jit_plan_edge(jit_emitter *e, const jit_block *block, uint32_t *count);

/* ---- exit_table.c ---- */

/* Where to jump for `node` to exit. */
js_label jit_exit_label(jit_emitter *e, const jit_node *node, js_guard_kind reason);

/* For `exit_period`. */
void jit_emit_forced_exit(jit_emitter *e, const jit_node *node);

void jit_emit_exits(jit_emitter *e, jit_output *output);

/* ---- tests.c ---- */

/* Jumps if the test of `node` gives `truth`. */
void jit_emit_test(jit_emitter *e, const jit_node *node, bool truth, js_label target);
void jit_emit_boolean(jit_emitter *e, const jit_node *node);
void jit_branch_unless_cell(jit_emitter *e, js_reg value, js_label target);

/* ---- numbers.c, accesses.c and calls.c. Each writes the ops of its subject. ---- */

void jit_emit_number(jit_emitter *e, const jit_node *node);
void jit_emit_access(jit_emitter *e, const jit_node *node);
void jit_emit_call(jit_emitter *e, const jit_node *node);

/* Calls through a stub that keeps the registers, with the stub's words as they have been stored. */
void jit_call_keeping(jit_emitter *e, bool keeps_floats, uintptr_t function);

/* The same for the first inputs of `node`. */
void jit_call_with_inputs(jit_emitter *e, const jit_node *node, uint32_t count, uintptr_t function);

/* These go around a call for `node` that may allocate, so that a profile sees the frames that it
 * has not published. They change no register. */
void jit_begin_allocating(jit_emitter *e, const jit_node *node);
void jit_end_allocating(jit_emitter *e);

#endif
